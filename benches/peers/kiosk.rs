//! The memory of a real kiosk, under random taps and drags.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use anyhow::Result;
use neighbours::rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    running::Running,
    timing::{SCRATCH, neighbours, timed},
};

pub fn run() -> Result<()> {
    let home = tempfile::tempdir_in(SCRATCH)?;
    let _manager = Running::start(&mut Command::new("openbox"))?;
    let kiosk = Running::start(
        neighbours("--kiosk --idle 10").env("XDG_CONFIG_HOME", home.path()).env("XDG_DATA_HOME", home.path()),
    )?;
    let xdotool = |script: &str| timed(Command::new("xdotool").args(script.split_whitespace()));
    let mut random = StdRng::seed_from_u64(1);
    println!("A kiosk that is used for 45 seconds of each minute");
    for minute in 1..=8 {
        let began = Instant::now();
        while began.elapsed() < Duration::from_secs(45) {
            // The way to other scenes is along the top.
            let height = if random.random_ratio(1, 6) { 90 } else { 1000 };
            let mut point = || {
                format!(
                    "mousemove {} {} sleep 0.1",
                    random.random_range(0..1600),
                    random.random_range(0..height)
                )
            };
            let (from, to) = (point(), point());
            xdotool(&format!(
                "{from} mousedown 1 sleep 0.1 {} mouseup 1",
                if random.random_ratio(1, 4) { &to } else { "" }
            ))?;
        }
        xdotool("sleep 15")?;
        println!("  after minute {minute}: {:.0} MB", kiosk.resident_megabytes()?);
    }
    Ok(())
}
