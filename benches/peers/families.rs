//! The further families of Life, and HashLife, each beside Golly's algorithm for it.

use anyhow::{Context, Result, ensure};

use crate::timing::{last_figure, median, neighbours, timed, weighed_run};

pub fn soups() -> Result<()> {
    const ROUNDS: usize = 15;
    println!("A 1024x1024 soup on the open plane (median of {ROUNDS} rounds)");
    for (rule, fill, steps, algorithm) in [
        ("B36/S2-i34q5", 35, 1000, "QuickLife"),
        ("B2-a/S12", 35, 1000, "QuickLife"),
        ("B3/S2-i34q", 35, 1000, "QuickLife"),
        ("B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8", 35, 1000, "QuickLife"),
        ("345/2/4", 35, 200, "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", 50, 200, "Larger than Life"),
    ] {
        let soup = "--size 1024 --edges open --seed 1 --steps 0 --out soup.rle";
        timed(&mut neighbours(&format!("life --rule {rule} --fill {fill} {soup}")))?;
        compare(rule, "soup.rle", steps, algorithm, ROUNDS)?;
    }
    Ok(())
}

pub fn giants() -> Result<()> {
    const ROUNDS: usize = 3;
    println!("Golly's patterns for HashLife (median of {ROUNDS} rounds)");
    for (name, power) in [
        ("metacatacryst.mc", 30),
        ("gotts-dots.mc", 30),
        ("metapixel-galaxy.mc.gz", 20),
        ("hexadecimal.mc.gz", 20),
    ] {
        let file = format!("/usr/share/golly/Patterns/HashLife/{name}");
        compare(name, &file, 1 << power, "HashLife", ROUNDS)?;
    }
    Ok(())
}

fn compare(title: &str, file: &str, steps: u64, algorithm: &str, rounds: usize) -> Result<()> {
    let (mut seconds, mut bytes) = ([Vec::new(), Vec::new()], [0.0; 2]);
    for _ in 0..rounds {
        let theirs =
            weighed_run("bgolly", &format!("-a '{algorithm}' -M 3000 -m {steps} -i {steps} {file}"))?;
        let ours = format!("life {file} --steps {steps} --print last --format csv");
        let ours = weighed_run(env!("CARGO_BIN_EXE_neighbours"), &ours)?;
        let population = theirs.2.trim().rsplit(' ').next().context("no population")?.replace(',', "");
        ensure!(last_figure(&ours.2)? == population.parse::<f64>()?, "the two did different work on {title}");
        for (side, run) in [theirs, ours].into_iter().enumerate() {
            seconds[side].push(run.0);
            bytes[side] = run.1;
        }
    }
    let ([theirs, ours], [their_peak, our_peak]) = (seconds.map(median), bytes.map(|bytes| bytes / 1e6));
    println!("  {title}, {steps} steps: {algorithm} {theirs:.3} s, {their_peak:.0} MB");
    println!("    ours: {ours:.3} s, {our_peak:.0} MB, {:.1} times as fast", theirs / ours);
    Ok(())
}
