//! The largest work that must be possible, and a tenth of it, under caps on memory and time.

use std::{fs, path::Path};

use anyhow::Result;

use crate::timing::{SCRATCH, weighed};

pub fn run() -> Result<()> {
    fs::write(
        Path::new(SCRATCH).join("far.lif"),
        "#Life 1.06\n-1000000000 -1000000000\n1000000000 1000000000\n",
    )?;
    println!("Seconds and peak megabytes, for a tenth of the work and for all of it");
    for (command, sizes) in [
        ("city --size N --format csv", ["1295", "4096"]),
        ("city --size N --with look --threshold 80 --format csv", ["316", "1000"]),
        ("city --size N --with nearest --threshold 80 --format csv", ["316", "1000"]),
        ("city --size N --with best --threshold 80 --format csv", ["316", "1000"]),
        ("city --size N --with nearest --min-alike 8 --threshold 100 --format csv", ["316", "1000"]),
        (
            "city --map sacramento --groups white,black,asian,hispanic,other --scale N --steps 0 --format csv",
            ["10", "1"],
        ),
        ("life --size N --steps 10 --format csv", ["10362", "32768"]),
        ("life --size N --steps 0 --out N.rle", ["3950", "12500"]),
        ("life N.rle --steps 1 --format csv", ["3950", "12500"]),
        ("life glider --steps N --format csv", ["100000", "1000000"]),
        ("survival --size N --steps 0 --format csv", ["1295", "4096"]),
        ("sweep --runs N --steps 20 --format csv", ["2000", "20000"]),
    ] {
        let [small, large] = sizes.map(|size| weighed(&command.replace('N', size)));
        let ((small_time, small_peak), (time, peak)) = (small?, large?);
        let (small_peak, peak) = (small_peak / 1e6, peak / 1e6);
        println!("  {small_time:5.2} {time:5.2} s {small_peak:5.0} {peak:5.0} MB  {command}, for {sizes:?}");
    }
    println!(
        "  The larger file has {} MB",
        fs::metadata(Path::new(SCRATCH).join("12500.rle"))?.len() / 1_000_000
    );
    for command in ["life far.lif --format rle", "census --neighbourhood moore --box 5"] {
        let (time, peak) = weighed(command)?;
        println!("  {time:11.2} s {:11.0} MB  {command}", peak / 1e6);
    }
    Ok(())
}
