//! What a frame costs with a great world running, and what a window costs at rest.

use std::{
    fs,
    path::Path,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::Result;
use neighbours::{
    bevy::{
        core_pipeline::tonemapping::Tonemapping, render::pipelined_rendering::PipelinedRenderingPlugin,
        winit::WinitSettings,
    },
    prelude::*,
};

use crate::{
    running::Running,
    timing::{SCRATCH, median, neighbours, timed},
};

/// Has this program run [`timed_window`].
pub const TIME_FRAMES: &str = "NEIGHBOURS_TIME_FRAMES";

/// In place of a command, it asks for Bevy's own window with one sprite.
const BARE: &str = "bare";

const ROUNDS: usize = 3;

pub fn run() -> Result<()> {
    let settings = Path::new(SCRATCH).join("neighbours");
    fs::create_dir_all(&settings)?;
    let _manager = Running::start(&mut Command::new("openbox"))?;
    let in_scratch = |mut command: Command, has_motion: bool| {
        fs::write(settings.join("preferences.json"), format!(r#"{{"version": 1, "motion": {has_motion}}}"#))?;
        command.env("XDG_CONFIG_HOME", SCRATCH).env("XDG_DATA_HOME", tempfile::tempdir_in(SCRATCH)?.keep());
        anyhow::Ok(command)
    };

    println!("The mean frame at 1440x900, at the usual speed (median of {ROUNDS} rounds)");
    let worlds = [BARE, "city", "life --fill 0", "city --size 1000 --threshold 80", "life --size 4096"];
    let mut times = [const { Vec::new() }; 5];
    for _ in 0..ROUNDS {
        for (world, times) in worlds.iter().zip(&mut times) {
            let mut command = in_scratch(Command::new(std::env::current_exe()?), true)?;
            times.push(
                timed(command.args(world.split(' ')).arg("--window").env(TIME_FRAMES, "1"))?
                    .1
                    .trim()
                    .parse()?,
            );
        }
    }
    let times = times.map(median);
    for (world, time) in worlds.iter().zip(times) {
        println!("  {time:5.1} ms, {:.2} times the bare window's: {world}", time / times[0]);
    }

    println!("The share of a core that a window takes");
    for (state, flags, is_minimised) in
        [("paused, with motion off", "--steps 0", false), ("running, but minimised", "--threshold 80", true)]
    {
        let window =
            Running::start(&mut in_scratch(neighbours(&format!("city --window {flags}")), is_minimised)?)?;
        timed(
            Command::new("xdotool")
                .args("search --sync --onlyvisible --name ^Neighbours$".split(' '))
                .args(is_minimised.then_some(["sleep", "3", "windowminimize"]).into_iter().flatten()),
        )?;
        sleep(Duration::from_secs(8));
        let before = window.hundredths_of_a_second()?;
        sleep(Duration::from_secs(20));
        println!("  {state}: {:.1}%", (window.hundredths_of_a_second()? - before) / 20.0);
    }
    Ok(())
}

pub fn timed_window() -> ExitCode {
    if std::env::args().nth(1).as_deref() != Some(BARE) {
        return neighbours::run_with(time_frames);
    }
    let window = Window { resolution: (1440, 900).into(), ..default() };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    let spawn = |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
        commands.spawn(Sprite::sized(Vec2::splat(64.0)));
    };
    App::new()
        .add_plugins((plugins.disable::<PipelinedRenderingPlugin>(), time_frames))
        .add_systems(Startup, spawn)
        .run();
    ExitCode::SUCCESS
}

/// Draws without a pause, prints the mean of six seconds' frames in milliseconds, and exits.
fn time_frames(app: &mut App) {
    const WARMING: u32 = 20;
    app.add_systems(
        Last,
        |mut frames: Local<u32>, mut began: Local<Option<Instant>>, mut commands: Commands| {
            commands.insert_resource(WinitSettings::continuous());
            *frames += 1;
            if *frames == WARMING {
                *began = Some(Instant::now());
            }
            if let Some(began) = began.take_if(|began| began.elapsed() > Duration::from_secs(6)) {
                println!("{}", began.elapsed().as_secs_f64() * 1e3 / f64::from(*frames - WARMING));
                commands.write_message(AppExit::Success);
            }
        },
    );
}
