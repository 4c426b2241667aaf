//! A program that is watched through `/proc`, and stopped when it is dropped.

use std::{
    fs,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result};

pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        Ok(Self(command.stderr(Stdio::null()).spawn().with_context(|| format!("cannot run {command:?}"))?))
    }

    /// The processor time that it has had.
    pub fn hundredths_of_a_second(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.0.id()))?;
        status.split(' ').skip(13).take(2).map(|ticks| Ok(ticks.parse::<f64>()?)).sum()
    }

    pub fn resident_megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let figure = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
        Ok(figure.context("the program has stopped")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
