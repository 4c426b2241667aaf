//! Life beside Golly's QuickLife and lifelib, and Survival alone.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use neighbours::formats::read_pattern;

use crate::timing::{SCRATCH, last_figure, median, neighbours, print_ratios, timed};

const ROUNDS: usize = 15;

pub fn run() -> Result<()> {
    timed(&mut neighbours("life --size 2048 --edges open --seed 1 --steps 0 --out soup.rle"))?;
    println!(
        "A 2048x2048 soup at 35% on the open plane, 1,000 steps, RLE to RLE (median of {ROUNDS} rounds)"
    );
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        let ours = || neighbours("life soup.rle --steps 1000 --out ours.rle");
        let mut golly = Command::new("bgolly");
        golly.args("-a QuickLife -m 1000 -q -q -o golly.rle soup.rle".split(' ')).current_dir(SCRATCH);
        times[0].push(timed(&mut golly)?.0);
        times[1].push(timed(&mut ours())?.0);
        times[2].push(timed(ours().env("RAYON_NUM_THREADS", "1"))?.0);
    }
    let shape = |name| {
        anyhow::Ok(read_pattern(&fs::read_to_string(Path::new(SCRATCH).join(name))?)?.cells.to_string())
    };
    ensure!(shape("ours.rle")? == shape("golly.rle")?, "the two did different work");
    print_ratios("QuickLife", times);
    beside_lifelib()?;

    println!("Survival, 100 million tests");
    for (world, flags) in
        [("the classic open world", ""), ("a 4096x4096 torus, far from frozen", "--size 4096 --edges torus")]
    {
        let run = || {
            timed(&mut neighbours(&format!(
                "survival --seed 1 --steps 100000000 --print last --format csv {flags}"
            )))
        };
        let seconds = median((0..3).map(|_| Ok(run()?.0)).collect::<Result<_>>()?);
        println!("  {world}: {:.0} million a second", 100.0 / seconds);
    }
    Ok(())
}

/// lifelib times its own stepping. Ours is a whole run, less one that makes no step.
fn beside_lifelib() -> Result<()> {
    let headers = std::env::var("LIFELIB").context("LIFELIB must name the folder of lifelib's headers")?;
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline/lifelib.cpp");
    let flags = ["-O3", "-march=native", "-isystem", &headers, source, "-o", "lifelib"];
    timed(Command::new("c++").args(flags).current_dir(SCRATCH))?;

    let mut times = [const { Vec::new() }; 2];
    for _ in 0..ROUNDS {
        let mut lifelib = Command::new(Path::new(SCRATCH).join("lifelib"));
        let said = timed(lifelib.args(["soup.rle", "1000"]).current_dir(SCRATCH))?.1;
        let ours = |steps| {
            let mut run = neighbours(&format!("life soup.rle --steps {steps} --print last --format csv"));
            timed(run.env("RAYON_NUM_THREADS", "1"))
        };
        let (whole, idle) = (ours(1000)?, ours(0)?);
        ensure!(last_figure(&whole.1)? == last_figure(&said)?, "the two did different work");
        let seconds = said.lines().last().and_then(|line| line.split_once(',')).context("no time")?.0;
        times[0].push(seconds.parse()?);
        times[1].push(whole.0 - idle.0);
    }
    let [theirs, ours] = times.map(median);
    println!("  the stepping alone, on one core: lifelib {theirs:.3} s");
    println!("    ours: {ours:.3} s, {:.1} times as fast", theirs / ours);
    Ok(())
}
