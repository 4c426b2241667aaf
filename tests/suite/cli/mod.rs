//! The program, run as people and scripts run it.

mod census;
mod city;
mod class;
mod families;
#[cfg(unix)]
mod files;
mod layers;
mod life;
#[cfg(target_os = "linux")]
mod limits;
mod maps;
mod misreading;
mod output;
mod pictures;
mod saved;
#[cfg(unix)]
mod signals;
mod sweep;
mod tables;
mod time_series;
mod variants;

use std::collections::HashMap;

use assert_cmd::Command;

use crate::child::{NEIGHBOURS, timed};

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs");

/// The program with no display, in the folder of sample inputs.
fn neighbours(arguments: &str) -> Command {
    let mut command = timed(NEIGHBOURS);
    command.args(arguments.split_whitespace()).current_dir(INPUTS);
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    command
}

#[track_caller]
fn stdout(arguments: &str) -> String {
    String::from_utf8(neighbours(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

fn stderr(arguments: &str) -> String {
    String::from_utf8(neighbours(arguments).output().unwrap().stderr).unwrap()
}

#[track_caller]
fn table(arguments: &str) -> Vec<HashMap<String, String>> {
    let text = stdout(&format!("{arguments} --format csv"));
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Checks that a command fails with `code`, prints no result, and names every one of `causes`.
#[track_caller]
fn assert_refused(arguments: &str, code: i32, causes: &[&str]) {
    let output = neighbours(arguments).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{arguments}: {message}");
    assert!(causes.iter().all(|cause| message.contains(cause)), "{arguments}: {message}");
}

#[test]
fn every_sample_input_gives_its_expected_figure() {
    let mut cases =
        csv::ReaderBuilder::new().delimiter(b'\t').from_path(format!("{INPUTS}/expected.tsv")).unwrap();
    for case in cases.deserialize() {
        let (file, command, step, column, value, why): (String, String, u64, String, String, String) =
            case.unwrap();
        let rows = table(&format!("{command} {file} --steps {step} --print last"));
        assert_eq!(rows[0][&column], value, "{file}: {why}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_bare_command_prints_the_city_and_asking_for_the_window_fails() {
    assert_eq!(stdout("--seed 3"), stdout("city --seed 3"));
    assert_eq!(stderr("").lines().count(), 1);
    for asking in
        ["city-example.txt", "--scene city", "--fullscreen", "--screenshot shot.png", "city --window"]
    {
        assert_refused(asking, 1, &["cannot open the window"]);
    }
}

#[test]
fn scenes_are_listed_and_an_unknown_one_is_refused() {
    assert!(stdout("scenes").lines().any(|name| name == "city"));
    assert_refused("--scene atlantis", 2, &["atlantis", "neighbours scenes"]);
    assert_refused("ctiy", 2, &["ctiy", "--help"]);
    assert_refused("--screenshot shot.jpg", 2, &[".png"]);
}

#[test]
fn the_storys_words_are_printed_and_a_bad_copy_is_refused_with_its_line() {
    assert!(stdout("story-text").contains("\nnext = Next\n"));
    assert_refused("--text diamond.rle", 1, &["diamond.rle", "line 1"]);
    assert_refused("--kiosk --scene city", 2, &["kiosk"]);
    assert_refused("--idle 5", 2, &["--kiosk"]);
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_and_their_flags() {
    let ask = r#"COMP_WORDS=(neighbours city --thr); COMP_CWORD=2; _neighbours neighbours --thr city; echo "${COMPREPLY[@]}""#;
    timed("bash").write_stdin(stdout("completions bash") + ask).assert().success().stdout("--threshold\n");
}
