//! What the benchmarks share.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};

pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// Builds `benches/baseline/NAME.c` for this very processor.
pub fn compile_baseline(name: &str) -> Result<PathBuf> {
    let program = Path::new(SCRATCH).join(format!("{name}-baseline"));
    let source = format!("{}/benches/baseline/{name}.c", env!("CARGO_MANIFEST_DIR"));
    timed(Command::new("cc").args(["-O3", "-march=native", &source, "-o"]).arg(&program))?;
    Ok(program)
}

pub fn neighbours(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_neighbours"));
    command.args(arguments.split_whitespace()).current_dir(SCRATCH);
    command
}

/// Runs `benches/baseline/NAME.py` with a Python that has Mesa.
pub fn mesa(name: &str) -> Result<Command> {
    let python = std::env::var("MESA_PYTHON").context("MESA_PYTHON must name a Python that has Mesa")?;
    let mut command = Command::new(python);
    command.arg(format!("{}/benches/baseline/{name}.py", env!("CARGO_MANIFEST_DIR")));
    Ok(command)
}

/// The seconds that a whole process takes, and what it prints.
pub fn timed(command: &mut Command) -> Result<(f64, String)> {
    let began = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = began.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok((seconds, String::from_utf8(output.stdout)?))
}

/// The seconds and the peak bytes of memory that our program takes, if it keeps within 4 GB and five minutes.
pub fn weighed(arguments: &str) -> Result<(f64, f64)> {
    let (seconds, bytes, _) =
        weighed_run(env!("CARGO_BIN_EXE_neighbours"), &format!("{arguments} >/dev/null"))?;
    Ok((seconds, bytes))
}

/// The same for any `program`, and what it prints.
pub fn weighed_run(program: &str, arguments: &str) -> Result<(f64, f64, String)> {
    let script = format!("ulimit -d 4000000; ulimit -t 300; /usr/bin/time -f %M -o peak \"$0\" {arguments}");
    let (seconds, said) = timed(Command::new("sh").args(["-c", &script, program]).current_dir(SCRATCH))?;
    let kilobytes: f64 = std::fs::read_to_string(Path::new(SCRATCH).join("peak"))?.trim().parse()?;
    Ok((seconds, kilobytes * 1024.0, said))
}

/// The figure after the last comma.
pub fn last_figure(row: &str) -> Result<f64> {
    Ok(row.trim().rsplit(',').next().unwrap_or_default().parse()?)
}

/// Over the rows of a sweep's CSV.
pub fn mean_similarity(rows: &str) -> Result<f64> {
    let mut table = csv::Reader::from_reader(rows.as_bytes());
    let column = table.headers()?.iter().position(|name| name == "similarity").context("no similarity")?;
    let values = table.records().map(|row| Ok(row?[column].parse()?)).collect::<Result<Vec<f64>>>()?;
    Ok(values.iter().sum::<f64>() / values.len() as f64)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints the medians of a peer's seconds, ours on all cores, and ours on one.
pub fn print_ratios(peer: &str, times: [Vec<f64>; 3]) {
    let [theirs, all_cores, one_core] = times.map(median);
    println!("  {peer}: {theirs:.2} s");
    for (threads, seconds) in [("all cores", all_cores), ("one core", one_core)] {
        println!("  on {threads}: {seconds:.3} s, {:.1} times as fast", theirs / seconds);
    }
}
