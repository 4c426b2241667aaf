//! The city beside the plain C program in `baseline/`, in alternating rounds on one machine.
//!
//! Run with `cargo bench --no-default-features --bench city`. It needs `cc`.

mod common;

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use common::{compile_baseline, median, timed};
use neighbours::prelude::{City, CitySettings, Share};

const ROUNDS: usize = 7;

fn main() -> Result<()> {
    let baseline = compile_baseline("city")?;

    println!("A step of a 1000x1000 city, over its first 20 (median of {ROUNDS} rounds)");
    for percent in [30, 80] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let (our_time, _, our_similarity) = run_ours(&settings(percent, Share::percent(20))?, 20)?;
            let ((with_steps, similarity), (set_up, _)) =
                (run_c(&baseline, percent, 20)?, run_c(&baseline, percent, 0)?);
            ensure!((our_similarity - similarity).abs() < 0.005, "the two did different work");
            ours.push(our_time.as_secs_f64() * 1e3 / 20.0);
            theirs.push((with_steps - set_up) * 1e3 / 20.0);
        }
        let (ours, theirs) = (median(ours), median(theirs));
        println!(
            "  at {percent}%: {ours:5.2} ms, against {theirs:5.2} ms in C: {:.1} times as fast",
            theirs / ours
        );
    }

    println!("A step of a 1000x1000 city at 80%, divided by its moves");
    for vacancies in [1, 5_000, 200_000] {
        let mut costs = Vec::new();
        for _ in 0..ROUNDS {
            let (time, moves, _) = run_ours(&settings(80, Share::of(vacancies, 1_000_000))?, 10)?;
            costs.push(time.as_secs_f64() * 1e9 / moves as f64);
        }
        println!("  {vacancies:6} empty: {:4.1} ns a move", median(costs));
    }
    Ok(())
}

fn settings(percent: u32, empty: Share) -> Result<CitySettings> {
    let mut settings = CitySettings::classic(1);
    settings.size = "1000".parse()?;
    settings.empty = empty;
    settings.rule.threshold = Share::percent(percent);
    Ok(settings)
}

/// The time that the steps took, the moves made and the final similarity.
fn run_ours(settings: &CitySettings, steps: u32) -> Result<(Duration, u64, f64)> {
    let mut city = City::set_up(settings)?;
    let (began, mut moves) = (Instant::now(), 0);
    for _ in 0..steps {
        city.step()?;
        moves += city.measures().moves;
    }
    Ok((began.elapsed(), moves, city.measures().similarity.unwrap_or_default()))
}

/// The seconds that the whole process took, and the final similarity.
fn run_c(program: &Path, percent: u32, steps: u32) -> Result<(f64, f64)> {
    let arguments = [1000, steps, percent, 1].map(|number| number.to_string());
    let (seconds, output) = timed(Command::new(program).args(arguments).env("QUIET", "1"))?;
    Ok((seconds, output.trim().rsplit(',').next().unwrap_or_default().parse()?))
}
