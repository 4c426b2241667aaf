use neighbours::prelude::*;

use super::{assert_refused, neighbours, stderr, stdout, table};

fn comment(flags: &str) -> String {
    stdout(&format!("city --seed 1 {flags}")).lines().filter(|line| line.starts_with('#')).collect()
}

#[test]
fn the_exercise_prints_three_full_boards_then_a_comment() {
    let mut city = City::set_up(&CitySettings::classic(7)).unwrap();
    let mut boards = String::new();
    for steps in [0, 2, 8] {
        city.run(steps).unwrap();
        boards += &format!("{city}\n");
    }
    let text = stdout("city --seed 7");
    let comment = text.strip_prefix(&boards).unwrap();
    assert!(comment.lines().count() > 2 && comment.lines().all(|line| line.starts_with("# ")));

    let lines: Vec<_> = text.lines().collect();
    assert_eq!(
        [lines[0], lines[51], lines[52], lines[104]],
        ["Step 0 (50x50)", "", "Step 2 (50x50)", "Step 10 (50x50)"]
    );
    assert!(
        lines[1..51].iter().all(|row| row.len() == 50 && row.chars().all(|letter| "RG ".contains(letter)))
    );
}

#[test]
fn the_comment_follows_the_run() {
    let cases = [
        (
            "--steps 50",
            &["Chance alone gives 50.0%", "is segregated", "more than 30%", "settled at step"][..],
        ),
        ("--threshold 80", &["about as mixed", "ask for 80%", "they have less", "has not settled"]),
        ("--empty 0", &["about as mixed", "no empty house"]),
        ("--mix 1:1:1", &["Chance alone gives 33.3%", "is segregated"]),
        ("--mix 1:0 --empty 0", &["same colour", "nobody moved"]),
        ("--empty 100", &["Nobody lives"]),
        ("--size 3 --empty 8/9", &["Nobody has a neighbour", "1 of 1 resident is unhappy"]),
        ("--steps 0", &["will move at the next step"]),
    ];
    for (flags, phrases) in cases {
        let comment = comment(flags);
        assert!(phrases.iter().all(|phrase| comment.contains(phrase)), "{flags}: {comment}");
    }
}

#[test]
fn a_table_has_a_row_for_every_step_even_after_settling() {
    let text = stdout("city --seed 1 --steps 60 --format csv");
    assert_eq!(text.lines().next(), Some("step,happy_share,similarity,moves"));
    let rows = table("city --seed 1 --steps 60");
    assert_eq!(rows.len(), 61);
    assert_eq!([&rows[60]["step"], &rows[60]["happy_share"], &rows[60]["moves"]], ["60", "1.000000", "0"]);
}

#[test]
fn a_settled_city_reaches_a_far_step_at_once() {
    let rows = table("city --seed 1 --steps 18446744073709551615 --print last");
    assert_eq!([&rows[0]["step"], &rows[0]["moves"]], ["18446744073709551615", "0"]);
}

#[test]
fn a_measure_of_nobody_is_blank() {
    assert!(stdout("city --empty 100 --steps 0 --format csv").ends_with("\n0,,,0\n"));
}

#[test]
fn a_table_of_a_full_city_still_says_why_nobody_moves() {
    assert!(stderr("city --from city-full.txt --format csv").contains("no empty house"));
}

#[test]
fn json_holds_the_settings_the_table_and_the_last_board() {
    let flags = "city --seed 5 --size 12x7 --threshold 1/2 --neighborhood cross --edges walls";
    let json: serde_json::Value = serde_json::from_str(&stdout(&format!("{flags} --format json"))).unwrap();
    assert_eq!((&json["settings"]["seed"], &json["settings"]["threshold"]), (&5.into(), &0.5.into()));
    assert_eq!(json["steps"][10]["similarity"], table(flags)[10]["similarity"].parse::<f64>().unwrap());
    let text = stdout(&format!("{flags} --print last"));
    assert_eq!(json["board"], serde_json::json!(text.lines().skip(1).take(7).collect::<Vec<_>>()));
}

#[test]
fn a_run_without_a_seed_reports_the_one_that_replays_it() {
    let output = neighbours("city").output().unwrap();
    let note = String::from_utf8(output.stderr).unwrap();
    let seed = note.split_whitespace().last().unwrap();
    assert_eq!(stdout(&format!("city --seed {seed}")).as_bytes(), output.stdout);
}

#[test]
fn its_own_output_reads_back_as_the_last_board() {
    let printed = stdout("city --seed 2 --size 9x6 --empty 70");
    let reread = neighbours("city --from - --steps 0").write_stdin(printed.clone()).output().unwrap();
    let rows = |text: &str, skipped| text.lines().skip(skipped).take(6).map(String::from).collect::<Vec<_>>();
    assert_eq!(rows(&String::from_utf8(reread.stdout).unwrap(), 1), rows(&printed, 17));
    assert!(String::from_utf8(reread.stderr).unwrap().contains("3 boards"));
}

#[test]
fn bad_flags_are_refused_by_name() {
    for (flags, cause) in [
        ("--threshold 1", "100%"),
        ("--threshold 101", "more than 100%"),
        ("--threshold -5", "0% to 100%"),
        ("--empty lots", "0.3"),
        ("--size 0", "at least 1"),
        ("--size 2", "too narrow"),
        ("--size 4 --neighbourhood diamond", "at least 5"),
        ("--size 100000", "too large"),
        ("--mix 1", "two to six"),
        ("--min-alike 9", "has 8 houses"),
        ("--edges open", "torus or walls"),
        ("--neighbourhood hex", "moore"),
        ("--steps -1", "invalid"),
        ("--print 11 --steps 10", "stops at 10"),
        ("--print some", "0,2,10"),
        ("--mix 1:2 --from city-full.txt", "--from"),
        ("--watch --format csv", "--format"),
        ("--fullscreen", "--window"),
    ] {
        assert_refused(&format!("city {flags}"), 2, &[flags.split(' ').next().unwrap(), cause]);
    }
}

#[test]
fn bad_files_are_refused_by_name() {
    assert_refused("city --from missing.txt", 1, &["cannot read missing.txt"]);
    assert_refused("city --from .", 1, &["cannot read ."]);
    assert_refused("city --from cross.rle", 1, &["cross.rle: line 1: this is the header of a Life pattern"]);
    assert_refused("city --from city-example.txt --size 4", 1, &["line 1", "4x4"]);
}

#[test]
fn an_ambiguous_grid_names_the_flag_and_the_window_names_the_command() {
    assert_refused("city --from city-spaced-rbo.txt", 1, &["line 1", "add --vacant O"]);
    assert_refused("sweep --from city-spaced-rbo.txt", 1, &["line 1", "add --vacant O"]);
    assert_refused(
        "city-spaced-rbo.txt",
        1,
        &["neighbours city --window --from city-spaced-rbo.txt --vacant O"],
    );
    assert_refused("city --vacant O", 2, &["--from"]);
    assert_refused("city --vacant O --from ../saved/city-1.neighbours", 2, &["--vacant", "saved world"]);
    assert_refused("city --vacant # --from city-xo.txt", 2, &["--vacant", "comment"]);
}

#[test]
fn a_sweep_of_a_separated_grid_prints_a_command_that_repeats_it() {
    let report =
        stdout("sweep --from city-spaced-rbo.txt --vacant O --runs 2 --steps 3 --seed 1 --format json");
    let json: serde_json::Value = serde_json::from_str(&report).unwrap();
    let arguments = json["settings"]["arguments"].as_str().unwrap();
    assert_eq!(stdout(&format!("{arguments} --format json")), report);

    let run = stdout("city --from city-spaced-rbo.txt --vacant O --steps 0 --format json");
    let json: serde_json::Value = serde_json::from_str(&run).unwrap();
    assert_eq!(json["settings"]["vacant"], "O");
    assert_eq!(json["board"], serde_json::json!(["RB R", "BBR ", " RRB", "B BR"]));
}
