//! The city beside the plain C program, with and without behaviours, and at a great size.

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use neighbours::prelude::{City, CitySettings, Share};

use crate::timing::{compile_baseline, last_figure, median, neighbours, print_ratios, timed, weighed};

const ROUNDS: usize = 7;

pub fn run() -> Result<()> {
    let baseline = compile_baseline("city")?;

    println!("A step of a 1000x1000 city at 30%, over its first 20 (median of {ROUNDS} rounds)");
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (our_time, _, our_similarity) = run_ours(&settings(30, Share::percent(20))?, 20)?;
        let ((with_steps, similarity), (set_up, _)) = (run_c(&baseline, 30, 20)?, run_c(&baseline, 30, 0)?);
        ensure!((our_similarity - similarity).abs() < 0.005, "the two did different work");
        ours.push(our_time.as_secs_f64() * 1e3 / 20.0);
        theirs.push((with_steps - set_up) * 1e3 / 20.0);
    }
    let (small, theirs) = (median(ours), median(theirs));
    println!("  {small:.1} ms, against {theirs:.1} ms in C: {:.1} times as fast", theirs / small);

    println!("The same with a behaviour that changes nothing (median of {ROUNDS} rounds)");
    idle_behaviours(&baseline, 30, &["restless:chance=0", "want-mix:limit=100%"])?;
    idle_behaviours(&baseline, 50, &["restless:chance=0", "want-mix:limit=100%", "varied:low=50%,high=50%"])?;

    println!("5 steps of best with want-mix:limit=50%, where most searches fail (median of 3 rounds)");
    for side in ["250", "500", "1000"] {
        let mut settings = settings(30, Share::percent(20))?;
        settings.size = side.parse()?;
        settings.behaviours = vec!["best".parse()?, "want-mix:limit=50%".parse()?];
        let seconds =
            median((0..3).map(|_| Ok(run_ours(&settings, 5)?.0.as_secs_f64())).collect::<Result<_>>()?);
        let for_each_house = seconds * 1e6 / settings.size.area() as f64;
        println!("  {side:>4} a side: {seconds:.2} s, {for_each_house:.2} µs a house");
    }

    println!("A step of a 4096x4096 city at 30% (median of 3 rounds)");
    let mut large = settings(30, Share::percent(20))?;
    large.size = "4096".parse()?;
    let step = median(
        (0..3).map(|_| Ok(run_ours(&large, 20)?.0.as_secs_f64() * 1e3 / 20.0)).collect::<Result<_>>()?,
    );
    let houses = large.size.area() as f64;
    println!("  {step:.0} ms: {:.2} times the cost for each resident", step / houses * 1e6 / small);
    for percent in [30, 80] {
        let (_, bytes) = weighed(&format!("city --size 4096 --threshold {percent} --format csv"))?;
        println!(
            "  at {percent}%, the whole process peaks at {:.0} bytes a resident",
            bytes / (0.8 * houses)
        );
    }

    println!("A 1000x1000 city at 80%, 100 steps, whole process (median of 3 rounds)");
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..3 {
        let ours = || neighbours("city --size 1000 --threshold 80 --steps 100 --print last --format csv");
        let ((in_c, similarity), (seconds, table)) = (run_c(&baseline, 80, 100)?, timed(&mut ours())?);
        let our_similarity = last_figure(table.rsplit_once(',').unwrap_or_default().0)?;
        ensure!((our_similarity - similarity).abs() < 0.005, "the two did different work");
        times[0].push(in_c);
        times[1].push(seconds);
        times[2].push(timed(ours().env("RAYON_NUM_THREADS", "1"))?.0);
    }
    print_ratios("C", times);

    println!("A step of a 1000x1000 city at 80%, divided by its moves");
    for vacancies in [1, 5_000, 200_000] {
        let mut costs = Vec::new();
        for _ in 0..3 {
            let (time, moves, _) = run_ours(&settings(80, Share::of(vacancies, 1_000_000))?, 10)?;
            costs.push(time.as_secs_f64() * 1e9 / moves as f64);
        }
        println!("  {vacancies:6} empty: {:4.1} ns a move", median(costs));
    }
    Ok(())
}

/// Times a step with no behaviour and with each of `behaviours`, which must all end in the same city.
fn idle_behaviours(baseline: &Path, percent: u32, behaviours: &[&str]) -> Result<()> {
    let choices: Vec<_> = [None].into_iter().chain(behaviours.iter().map(Some)).collect();
    let (mut ours, mut theirs) = (vec![Vec::new(); choices.len()], Vec::new());
    for _ in 0..ROUNDS {
        let ((with_steps, similarity), (set_up, _)) =
            (run_c(baseline, percent, 20)?, run_c(baseline, percent, 0)?);
        theirs.push((with_steps - set_up) * 1e3 / 20.0);
        let mut first_outcome = None;
        for (choice, times) in choices.iter().zip(&mut ours) {
            let mut settings = settings(percent, Share::percent(20))?;
            settings.behaviours.extend(choice.map(|choice| choice.parse()).transpose()?);
            let (time, moves, our_similarity) = run_ours(&settings, 20)?;
            let is_same = *first_outcome.get_or_insert((moves, our_similarity)) == (moves, our_similarity);
            ensure!(is_same && (our_similarity - similarity).abs() < 0.005, "{choice:?} did different work");
            times.push(time.as_secs_f64() * 1e3 / 20.0);
        }
    }
    let theirs = median(theirs);
    println!("  at {percent}%, C takes {theirs:.1} ms");
    for (choice, step) in choices.into_iter().zip(ours.into_iter().map(median)) {
        println!("    {step:4.1} ms, {:.2} times as fast, with {}", theirs / step, choice.unwrap_or(&"none"));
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
    Ok((seconds, last_figure(&output)?))
}
