//! Which steps are shown, and where they go.

use std::{fs, io::Read, process::Stdio};

use super::{assert_refused, neighbours, stdout};
use crate::child::{NEIGHBOURS, Running, command};

fn steps_shown(flags: &str) -> Vec<u64> {
    let text = stdout(&format!("city --size 5 {flags}"));
    text.lines().filter_map(|line| line.strip_prefix("Step ")?.split(' ').next()?.parse().ok()).collect()
}

#[test]
fn print_and_steps_choose_the_boards() {
    assert_eq!(steps_shown("--steps 0"), [0]);
    assert_eq!(steps_shown("--steps 5"), [0, 2, 5]);
    assert_eq!(steps_shown("--steps 30"), [0, 2, 10, 30]);
    assert_eq!(steps_shown("--steps 2 --print all"), [0, 1, 2]);
    assert_eq!(steps_shown("--print last"), [10]);
    assert_eq!(steps_shown("--print 7,1,7"), [1, 7]);
    assert_eq!(steps_shown("--print 0,25,last"), [0, 25]);
    assert_eq!(steps_shown("--watch --steps 2"), [0, 1, 2]);
}

#[test]
fn out_takes_its_format_from_the_extension() {
    let folder = tempfile::tempdir().unwrap();
    for (name, format) in [("run.txt", "text"), ("run.CSV", "csv"), ("run.json", "json")] {
        neighbours(&format!("city --seed 1 --out {name}")).current_dir(&folder).assert().success().stdout("");
        assert_eq!(
            fs::read_to_string(folder.path().join(name)).unwrap(),
            stdout(&format!("city --seed 1 --format {format}"))
        );
    }
}

#[test]
fn out_guesses_nothing_and_creates_no_folder() {
    assert_refused("city --out run.xlsx", 2, &["run.xlsx", ".csv"]);
    assert_refused("city --out run.csv --format json", 2, &["disagree"]);
    assert_refused("city --out nowhere/run.csv", 1, &["no folder nowhere"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    assert_refused("city --out /dev/full --format csv", 1, &["cannot write /dev/full", "No space"]);
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    for flags in [
        "--print all --steps 999999999999",
        "--format csv --steps 999999999999",
        "--format json --steps 999999999999",
        "--watch",
    ] {
        let mut run = Running::start(
            command(NEIGHBOURS)
                .args(format!("city --seed 1 --threshold 80 {flags}").split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
        );
        let mut pipe = run.0.stdout.take().unwrap();
        let reader = std::thread::spawn(move || pipe.read_exact(&mut [0; 10]));
        assert_eq!(run.wait().code(), Some(0), "{flags}");
        reader.join().unwrap().unwrap();
        assert_eq!(std::io::read_to_string(run.0.stderr.take().unwrap()).unwrap(), "", "{flags}");
    }
}
