//! The program against Golly's own `bgolly`, on the patterns that Debian's `golly` package holds.

use std::{
    fs,
    path::{Path, PathBuf},
};

use neighbours::formats::{read_pattern, read_text};

use crate::child::{NEIGHBOURS, timed};

const PATTERNS: &str = "/usr/share/golly/Patterns/Life";

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The shape that Golly makes of a file in so many steps.
fn by_golly(path: &Path, steps: u64, algorithm: &str) -> Vec<(i64, i64)> {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.rle");
    let mut golly = timed("bgolly");
    golly.args(["-q", "-q", "-a", algorithm, "-m", &steps.to_string(), "-o"]).arg(&out).arg(path);
    assert!(golly.output().unwrap().status.success(), "{}", path.display());
    shape(&read_text(&out).unwrap())
}

fn shape(rle: &str) -> Vec<(i64, i64)> {
    let cells = read_pattern(rle).unwrap().cells;
    let bounds = cells.bounds();
    cells
        .cells()
        .map(|cell| (i64::from(cell.x) - bounds.columns.start, i64::from(cell.y) - bounds.rows.start))
        .collect()
}

fn neighbours(path: Option<&Path>, flags: &str) -> Result<String, String> {
    let output = timed(NEIGHBOURS).arg("life").args(path).args(flags.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn each_of_gollys_patterns_runs_as_it_does_there_or_is_refused_by_name() {
    let mut patterns = files_in(Path::new(PATTERNS));
    patterns.retain(|path| !["zip", "lua", "py"].iter().any(|&other| path.extension().unwrap() == other));
    let mut matched = 0;
    for path in &patterns {
        match neighbours(Some(path), "--steps 101 --format rle") {
            Ok(_) if read_text(path).unwrap().contains("rule = LifeHistory") => (),
            Ok(ours) => {
                assert!(shape(&ours) == by_golly(path, 101, "QuickLife"), "{}", path.display());
                matched += 1;
            }
            Err(refusal) => assert!(refusal.contains("not implemented"), "{refusal}"),
        }
    }
    assert!(matched * 10 > patterns.len() * 9, "{matched} of {}", patterns.len());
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
    ] {
        let path = folder.path().join("ours").with_extension(extension);
        fs::write(
            &path,
            neighbours(None, &format!("{flags} --seed 1 --steps 3 --format {extension}")).unwrap(),
        )
        .unwrap();
        // Golly runs up to a generation, which plaintext does not keep.
        let last = if extension == "rle" { 43 } else { 40 };
        let ours = neighbours(None, &format!("{flags} --seed 1 --steps 43 --format rle")).unwrap();
        assert!(shape(&ours) == by_golly(&path, last, algorithm), "{flags}");
    }
}
