//! Many small runs, beside the plain C program and Mesa.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::timing::{compile_baseline, last_figure, median, neighbours, print_ratios, timed};

const ROUNDS: usize = 5;

pub fn run() -> Result<()> {
    let baseline = compile_baseline("city")?;
    let python = std::env::var("MESA_PYTHON").context("MESA_PYTHON must name a Python that has Mesa")?;
    let in_mesa = [concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline/city.py"), "20", "20"];
    println!("A sweep of 2,000 runs of 50x50 for 20 steps, whole process (median of {ROUNDS} rounds)");
    let (mut times, mut mesa) = ([const { Vec::new() }; 3], Vec::new());
    for _ in 0..ROUNDS {
        let ours =
            |flags| timed(&mut neighbours(&format!("sweep --runs 2000 --steps 20 --format csv {flags}")));
        let (in_c, their_rows) =
            timed(Command::new(&baseline).args(["50", "20", "30", "2000"]).env("QUIET", "1"))?;
        let (one_core, our_rows) = ours("--threads 1")?;
        let (_, of_mesa) = timed(Command::new(&python).args(in_mesa))?;
        let (seconds, mesas) = of_mesa.trim().split_once(' ').context("Mesa printed no figures")?;

        let mut table = csv::Reader::from_reader(our_rows.as_bytes());
        let column =
            table.headers()?.iter().position(|name| name == "similarity").context("no similarity")?;
        let similarity =
            table.records().map(|row| Ok(row?[column].parse::<f64>()?)).sum::<Result<f64>>()? / 2000.0;
        let theirs = their_rows.lines().map(last_figure).sum::<Result<f64>>()? / 2000.0;
        let agrees = (similarity - theirs).abs() < 0.002 && (similarity - mesas.parse::<f64>()?).abs() < 0.01;
        ensure!(agrees, "they did different work: {similarity}, against {theirs} and {mesas}");
        times[0].push(in_c);
        times[1].push(ours("")?.0);
        times[2].push(one_core);
        mesa.push(seconds.parse()?);
    }
    let (mesa, ours) = (median(mesa) * 1e3, median(times[2].clone()) / 2.0);
    print_ratios("C", times);
    println!(
        "  a run on one core: {ours:.2} ms, against {mesa:.0} ms in Mesa: {:.0} times as fast",
        mesa / ours
    );
    Ok(())
}
