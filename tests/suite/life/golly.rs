//! The program against Golly's own `bgolly`, on the patterns that Debian's `golly` package holds and on random rules.

use std::{
    fs,
    path::{Path, PathBuf},
};

use neighbours::formats::{read_pattern, read_text};
use proptest::{prelude::*, sample::subsequence};

use super::{
    families::{any_near_case, any_ranged_case},
    naive::seeded,
};
use crate::child::{NEIGHBOURS, timed};

const GOLLY: &str = "/usr/share/golly";

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn algorithm_for(rule: &str) -> &'static str {
    // A `MAP` may have a / among its letters.
    let slashes =
        rule.get(89..).filter(|_| rule.starts_with("MAP")).map(|rest| 2 * rest.matches('/').count());
    match slashes.unwrap_or(rule.matches('/').count()) {
        _ if rule.starts_with('R') => "Larger than Life",
        2 => "Generations",
        _ => "QuickLife",
    }
}

/// The file that Golly makes of one by a `generation`, and its population.
fn by_golly(path: &Path, generation: u64, algorithm: &str) -> (String, u64) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join(if algorithm == "HashLife" { "out.mc" } else { "out.rle" });
    let mut golly = timed("bgolly");
    golly.args(["-s", &format!("{GOLLY}/Rules/"), "-a", algorithm, "-m", &generation.to_string(), "-o"]);
    let output = golly.arg(&out).args(["-i", "1"]).arg(path).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{}: {said}{}", path.display(), String::from_utf8_lossy(&output.stderr));
    let population =
        said.lines().rev().find_map(|line| line.split_once(": ")?.1.replace(',', "").parse().ok());
    (read_text(&out).unwrap(), population.unwrap())
}

/// Each cell from the top left, with its state.
fn shape(file: &str) -> Vec<(i64, i64, u8)> {
    let cells = read_pattern(file).unwrap().cells;
    let corner = (cells.bounds().columns.start, cells.bounds().rows.start);
    cells
        .cells()
        .map(|it| (i64::from(it.x) - corner.0, i64::from(it.y) - corner.1, cells.state(it)))
        .collect()
}

fn neighbours(path: Option<&Path>, flags: &str) -> Result<String, String> {
    let output = timed(NEIGHBOURS).arg("life").args(path).args(flags.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn each_of_gollys_patterns_runs_as_it_does_there_unless_it_needs_a_rule_table() {
    let mut patterns = files_in(&Path::new(GOLLY).join("Patterns"));
    patterns.retain(|path| !["zip", "lua", "py"].iter().any(|&other| path.extension().unwrap() == other));
    let (mut matched, mut different) = (0, Vec::new());
    for path in &patterns {
        let text = read_text(path).unwrap();
        let is_tree = text.starts_with("[M2]");
        let run = neighbours(Some(path), "--steps 64 --format json --print last");
        let Ok(run) = run.inspect_err(|it| assert!(it.contains("rule tables") || it.contains("B0"), "{it}"))
        else {
            continue;
        };
        let run: serde_json::Value = serde_json::from_str(&run).unwrap();
        let algorithm = match run["settings"]["rule"].as_str().unwrap() {
            _ if text.contains("rule = LifeHistory") => "RuleLoader",
            _ if is_tree => "HashLife",
            _ if text.contains("#RULE R") => "Larger than Life",
            rule => algorithm_for(rule),
        };
        let start = text.split_once(if is_tree { "\n#G " } else { " Gen=" });
        let start = start.map_or(0, |(_, rest)| rest.split_whitespace().next().unwrap().parse().unwrap());
        let (theirs, population) = by_golly(path, start + 64, algorithm);
        let is_alike = if is_tree {
            let as_ours = |text: &str| {
                let run = timed(NEIGHBOURS)
                    .args(["life", "-", "--steps", "0", "--format", "mc"])
                    .write_stdin(text)
                    .unwrap();
                String::from_iter(
                    String::from_utf8(run.stdout).unwrap().lines().filter(|it| !it.starts_with('#')),
                )
            };
            as_ours(&neighbours(Some(path), "--steps 64 --format mc").unwrap()) == as_ours(&theirs)
        } else {
            shape(&neighbours(Some(path), "--steps 64 --format rle").unwrap()) == shape(&theirs)
        };
        // Golly also counts LifeHistory's marks.
        if is_alike && (run["population"] == population || algorithm == "RuleLoader") {
            matched += 1;
        } else {
            different.push(path);
        }
    }
    // Beside the 234 that need no table in Golly, there are five of LifeHistory and one of Wolfram's.
    assert!(matched == 240 && different.is_empty(), "{matched} matched, but not {different:?}");
}

/// Checks that Golly reads a soup of ours under `rule`, and makes of it what we do.
fn check_soup(rule: &str, flags: &str) {
    let folder = tempfile::tempdir().unwrap();
    let run = |steps| {
        neighbours(None, &format!("--rule {rule} {flags}--seed 1 --steps {steps} --format rle")).unwrap()
    };
    // Golly is given the rule as it was typed, so that a rule that we misread cannot agree with itself.
    let start = run(2);
    let (before, after) = start.split_once("rule = ").unwrap();
    let (ours, cells) = after.split_once('\n').unwrap();
    for spelling in [rule, ours] {
        let path = folder.path().join("ours.rle");
        fs::write(&path, format!("{before}rule = {spelling}\n{cells}")).unwrap();
        assert!(
            shape(&by_golly(&path, 14, algorithm_for(spelling)).0) == shape(&run(14)),
            "{rule} as {spelling}"
        );
    }
}

fn any_hensel_list(first: usize) -> impl Strategy<Value = String> {
    let letters = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];
    let item = |count: usize| {
        let known = Vec::from_iter(letters[count.min(8 - count)].chars());
        (0..4, subsequence(known.clone(), 0..=known.len())).prop_map(move |(form, chosen)| match form {
            0 if !chosen.is_empty() => format!("{count}-{}", String::from_iter(chosen)),
            1 => format!("{count}{}", String::from_iter(chosen)),
            _ => String::new(),
        })
    };
    Vec::from_iter((first..=8).map(item)).prop_map(|items| items.concat())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    #[ignore = "needs Debian's golly package"]
    fn random_rules_on_every_surface_have_gollys_future(
        (rule, states, world) in prop_oneof![3 => any_near_case(), 1 => any_ranged_case()],
    ) {
        // Golly's Larger than Life has a state fewer.
        let rule = rule.spelling(states.min(255)) + &world.suffix();
        check_soup(&rule, if world.suffix().is_empty() { "--edges open " } else { "" });
    }

    #[test]
    #[ignore = "needs Debian's golly package"]
    fn random_rules_in_hensels_notation_have_gollys_future(
        (birth, survival, states) in (any_hensel_list(1), any_hensel_list(0), 2..5),
    ) {
        let rule = if states == 2 { format!("B{birth}/S{survival}") } else { format!("{survival}/{birth}/{states}") };
        check_soup(&format!("{rule}:T50,50"), "");
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn golly_reads_what_we_write_and_carries_on_alike() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, extension, algorithm) in [
        ("--edges open --fill 6 --size 90", "cells", "QuickLife"),
        ("--edges open --rule HighLife", "rle", "QuickLife"),
        ("--edges walls --size 71x30 --fill 15", "rle", "QuickLife"),
        ("--size 65x33 --rule B2/S013V", "rle", "QuickLife"),
        ("--size 65x33 --rule B013568/S01", "rle", "QuickLife"),
        ("--size 65x33 --rule AntiLife", "rle", "QuickLife"),
        ("--size 30x70 --rule B01/S14V", "rle", "QuickLife"),
        ("--size 30 --rule R2,C0,M0,S4..9,B0..5,NM", "rle", "Larger than Life"),
        ("--size 1 --fill 100 --rule B3/S8", "rle", "QuickLife"),
        ("--size 2x3 --rule B34/S2456", "rle", "QuickLife"),
        ("--size 40x67 --neighbourhood diamond", "rle", "Larger than Life"),
        ("--edges open --rule B2/S --neighbourhood diamond --fill 5", "rle", "Larger than Life"),
        ("--edges walls --rule R2,C0,M1,S7..12,B7..9,NM", "rle", "Larger than Life"),
        ("--edges open --rule B2-a/S12", "mc", "HashLife"),
        ("--edges open --rule B2/S34H", "mc", "HashLife"),
        ("--edges open --engine hash", "mc", "HashLife"),
    ] {
        let path = folder.path().join("ours").with_extension(extension);
        fs::write(
            &path,
            neighbours(None, &format!("{flags} --seed 1 --steps 3 --format {extension}")).unwrap(),
        )
        .unwrap();
        // Golly runs up to a generation, which plaintext does not keep.
        let last = if extension == "cells" { 40 } else { 43 };
        let ours = neighbours(None, &format!("{flags} --seed 1 --steps 43 --format rle")).unwrap();
        assert!(shape(&ours) == shape(&by_golly(&path, last, algorithm).0), "{flags}");
    }
}
