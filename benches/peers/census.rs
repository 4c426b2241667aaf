//! The census beside the plain C program.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::timing::{compile_baseline, neighbours, print_ratios, timed};

const ROUNDS: usize = 3;

pub fn run() -> Result<()> {
    let baseline = compile_baseline("census")?;
    println!("The three tasks, with a row printed for each pattern (median of {ROUNDS} rounds)");
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        let (mut seconds, mut theirs) = (0.0, Vec::new());
        for name in ["moore", "von-neumann", "cross"] {
            let (taken, rows) = timed(Command::new(&baseline).args([name, "50", "100"]))?;
            seconds += taken;
            theirs.extend(rows.lines().skip(1).map(|row| format!("{name},{row},")));
        }
        let (taken, ours) = timed(&mut neighbours("census --format csv"))?;
        let agreeing = ours.lines().skip(1).zip(&theirs).filter(|(ours, theirs)| ours.starts_with(*theirs));
        ensure!(agreeing.count() == 3 << 16, "the two did different work");
        times[0].push(seconds);
        times[1].push(taken);
        times[2].push(timed(neighbours("census --format csv").env("RAYON_NUM_THREADS", "1"))?.0);
    }
    print_ratios("C", times);
    Ok(())
}
