//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark compiles all of it and uses a part")]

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

/// The seconds that a whole process takes, and what it prints.
pub fn timed(command: &mut Command) -> Result<(f64, String)> {
    let began = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = began.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok((seconds, String::from_utf8(output.stdout)?))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
