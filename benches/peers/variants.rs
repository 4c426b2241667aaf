//! Other programs' Schelling models, beside those programs and C, and how their cost grows.

use std::{process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use neighbours::prelude::{City, CitySettings, UpdateOrder};

use crate::timing::{compile_baseline, mean_similarity, median, mesa, neighbours, timed};

const ROUNDS: usize = 5;

pub fn run() -> Result<()> {
    let in_c = compile_baseline("in_turn")?;
    let in_krabmaga = std::env::var("KRABMAGA").context("KRABMAGA must name the krABMaga program")?;
    // Our flags, the peers' side, residents, least alike and radius, and how many runs.
    let cases = [
        ("--like agents-jl", "40 1000 3 1", 4000),
        ("--like agents-jl --size 100 --empty 20 --min-alike 8 --radius 2", "100 8000 8 2", 400),
    ];
    for (flags, settings, runs) in cases {
        let peers = [
            ("C", Command::new(&in_c), runs),
            ("krABMaga", Command::new(&in_krabmaga), runs / 10),
            ("Mesa", mesa("in_turn")?, runs / 100),
        ];
        let peers = peers.map(|(name, mut command, runs)| {
            command.args(format!("{settings} 20 {runs}").split(' '));
            (name, command)
        });
        compare(flags, runs, 0.015, peers)?;
    }

    let mut example = mesa("mesa_example")?;
    example.args(["20", "200"]);
    // It fills each house by chance, which adds about 0.002.
    compare("--like mesa", 4000, 0.007, [("Mesa's own example", example)])?;
    growth()
}

/// Each peer prints its seconds for a run and its mean similarity, which must be within `margin` of ours.
fn compare<const N: usize>(
    flags: &str,
    runs: u32,
    margin: f64,
    mut peers: [(&str, Command); N],
) -> Result<()> {
    println!("A run of {flags} for 20 steps, on one thread (median of {ROUNDS} rounds)");
    let (mut ours, mut theirs) = ((Vec::new(), 0.0), [const { (Vec::new(), 0.0) }; N]);
    for _ in 0..ROUNDS {
        let sweep = format!("sweep {flags} --steps 20 --runs {runs} --threads 1 --format csv");
        let (seconds, rows) = timed(&mut neighbours(&sweep))?;
        ours.0.push(seconds * 1e3 / f64::from(runs));
        ours.1 = mean_similarity(&rows)?;
        for ((name, command), (times, similarity)) in peers.iter_mut().zip(&mut theirs) {
            let (_, output) = timed(command)?;
            let figures =
                output.trim().split_once(',').with_context(|| format!("{name} printed {output}"))?;
            times.push(figures.0.parse::<f64>()? * 1e3);
            *similarity = figures.1.parse()?;
            ensure!(
                (ours.1 - *similarity).abs() < margin,
                "{name} did different work: {similarity}, {}",
                ours.1
            );
        }
    }
    let (our_time, our_similarity) = (median(ours.0), ours.1);
    println!("  {our_time:.3} ms, similarity {our_similarity:.3}");
    for ((name, _), (times, similarity)) in peers.iter().zip(theirs) {
        let time = median(times);
        println!("  {name}: {time:.3} ms, similarity {similarity:.3}: {:.2} times as fast", time / our_time);
    }
    Ok(())
}

fn growth() -> Result<()> {
    println!("A step in turn, over the first 3, for each resident (median of 3 rounds)");
    for behaviour in [None, Some("logit")] {
        for side in ["112", "354", "1118"] {
            let mut settings = CitySettings::classic(1);
            (settings.size, settings.order) = (side.parse()?, UpdateOrder::InTurn);
            settings.behaviours.extend(behaviour.map(str::parse).transpose()?);
            let (mut times, mut residents) = (Vec::new(), 0);
            for _ in 0..3 {
                let mut city = City::set_up(&settings)?;
                let began = Instant::now();
                city.run(3)?;
                residents = city.measures().residents;
                times.push(began.elapsed().as_secs_f64() * 1e9 / 3.0 / f64::from(residents));
            }
            println!("  {residents:7} with {}: {:.0} ns", behaviour.unwrap_or("none"), median(times));
        }
    }
    Ok(())
}
