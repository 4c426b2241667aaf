//! Many small runs, beside the plain C program and Mesa.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::timing::{
    compile_baseline, last_figure, mean_similarity, median, mesa, neighbours, print_ratios, timed,
};

const ROUNDS: usize = 5;

pub fn run() -> Result<()> {
    let baseline = compile_baseline("city")?;
    println!("A sweep of 2,000 runs of 50x50 for 20 steps, whole process (median of {ROUNDS} rounds)");
    let (mut times, mut in_mesa) = ([const { Vec::new() }; 3], Vec::new());
    for _ in 0..ROUNDS {
        let ours =
            |flags| timed(&mut neighbours(&format!("sweep --runs 2000 --steps 20 --format csv {flags}")));
        let (in_c, their_rows) =
            timed(Command::new(&baseline).args(["50", "20", "30", "2000"]).env("QUIET", "1"))?;
        let (one_core, our_rows) = ours("--threads 1")?;
        let (_, of_mesa) = timed(mesa("city")?.args(["20", "20"]))?;
        let (seconds, mesas) = of_mesa.trim().split_once(' ').context("Mesa printed no figures")?;

        let similarity = mean_similarity(&our_rows)?;
        let theirs = their_rows.lines().map(last_figure).sum::<Result<f64>>()? / 2000.0;
        let agrees = (similarity - theirs).abs() < 0.002 && (similarity - mesas.parse::<f64>()?).abs() < 0.01;
        ensure!(agrees, "they did different work: {similarity}, against {theirs} and {mesas}");
        times[0].push(in_c);
        times[1].push(ours("")?.0);
        times[2].push(one_core);
        in_mesa.push(seconds.parse()?);
    }
    let (mesa, ours) = (median(in_mesa) * 1e3, median(times[2].clone()) / 2.0);
    print_ratios("C", times);
    println!(
        "  a run on one core: {ours:.2} ms, against {mesa:.0} ms in Mesa: {:.0} times as fast",
        mesa / ours
    );
    Ok(())
}
