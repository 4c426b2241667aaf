//! No flag is ignored in silence, and no result says what is not so.

use std::fs;

use serde_json::Value;

use super::{assert_refused, neighbours, stderr, stdout, table};

const SWEEP: &str = "sweep --size 12 --runs 2 --steps 20 --seed 1";

#[test]
fn a_flag_with_no_effect_says_so_and_one_with_an_effect_does_not() {
    let saved = "--from ../saved/city-behaviours-1.neighbours";
    for (idle, flag, effective) in [
        ("city --with varied --threshold 70", "--threshold", "city --with adapting --threshold 70"),
        (
            &format!("city {saved} --threshold 70"),
            "--threshold",
            &format!("city {saved} --threshold 70 --with none"),
        ),
        ("life glider --seed 3", "--seed", "life --seed 3"),
        ("life glider --edges open --size 9", "--size", "life glider --size 9"),
        ("city --block 3", "--block", "city --block 3 --measure dissimilarity"),
        ("city --measure moran --format png --pixels 16", "--measure", "city --measure moran --format json"),
        ("life --fps 5 --format png --pixels 16", "--fps", "life --fps 5 --format gif --pixels 16 --steps 1"),
        (
            &format!("{SWEEP} --with varied --vary threshold=10,20"),
            "--vary threshold",
            &format!("{SWEEP} --vary threshold=10,20"),
        ),
        (
            &format!("{SWEEP} --vary with=none,varied --threshold 10"),
            "--threshold",
            &format!("{SWEEP} --vary with=none,look --threshold 10"),
        ),
        (
            &format!("{SWEEP} --vary block=2,3"),
            "--vary block",
            &format!("{SWEEP} --vary block=2,3 --measure all"),
        ),
    ] as [(&str, &str, &str); _]
    {
        neighbours(idle).assert().success();
        assert!(stderr(idle).contains(&format!("{flag} has no effect: ")), "{idle}: {}", stderr(idle));
        assert!(!stderr(effective).contains("warning"), "{effective}: {}", stderr(effective));
    }
    assert_refused("city --pixels 99", 2, &["--pixels has no effect: "]);
    assert_refused("city --fullscreen", 2, &["--fullscreen has no effect: "]);
    assert_refused("city --language fr", 2, &["--language has no effect: "]);
    assert_refused("--language it", 2, &["write one of en, fr, es, de"]);
}

#[test]
fn a_threshold_that_is_overridden_is_not_reported_as_the_rule() {
    let report: Value =
        serde_json::from_str(&stdout("city --with varied --threshold 77 --format json")).unwrap();
    assert!(report["settings"]["threshold"].is_null());
    let comment = report["comment"].to_string();
    assert!(comment.contains("The rule is each resident's own") && !comment.contains("77%"), "{comment}");
}

#[test]
fn a_range_that_runs_backwards_is_refused_unless_it_was_saved_so() {
    assert_refused("city --with varied:low=90%,high=10%", 2, &["varied", "low is 90%", "10%"]);
    assert_refused("city --with varied:green-low=70", 2, &["varied", "for green", "50%"]);
    assert_refused(&format!("{SWEEP} --vary varied.low=40,60"), 2, &["varied.low=60"]);
    let saved = "--from ../saved/city-backwards-1.neighbours";
    assert_eq!(table(&format!("city {saved} --steps 2 --with look")).len(), 3);
    assert_eq!(table(&format!("sweep {saved} --runs 2 --steps 2")).len(), 2);
}

#[test]
fn a_control_group_runs_without_the_behaviour_that_is_being_compared() {
    let results = |flags: &str, with: &str| -> Vec<_> {
        let rows = table(&format!("{SWEEP} {flags}")).into_iter();
        let rows = rows.filter(|row| row.get("with").is_none_or(|label| label == with));
        rows.map(|row| ["seed", "similarity", "total_moves"].map(|column| row[column].clone())).collect()
    };
    let (plain, compared) = (results("", ""), "--vary with=none,want-mix --vary want-mix.limit=50,90");
    assert_eq!(results(compared, "none"), [&plain[..], &plain[..]].concat());
    assert_eq!(results(compared, "want-mix"), results("--vary want-mix.limit=50,90", ""));
    assert_eq!(results("--with want-mix:limit=50 --vary with=none,want-mix", "none"), plain);
    assert_eq!(
        results("--vary with=look,want-mix --vary want-mix.limit=50", "look"),
        results("--with look", "")
    );

    assert!(!stderr(&format!("{SWEEP} {compared}")).contains("warning"));
    assert!(
        stderr(&format!("{SWEEP} --vary with=none,look --vary restless.chance=5"))
            .contains("still have restless on")
    );
    let from_saved =
        "sweep --runs 1 --steps 1 --from ../saved/city-behaviours-1.neighbours --vary with=none,restless";
    assert!(stderr(from_saved).contains("drop the saved world's"));
}

#[test]
fn a_behaviour_that_does_nothing_changes_no_verdict_even_at_the_last_step() {
    let verdict = |flags: &str| {
        let report: Value =
            serde_json::from_str(&stdout(&format!("city --size 20 --format json {flags}"))).unwrap();
        (report["settled_at"].as_u64(), report["steps"].clone())
    };
    let settled_at = verdict("--seed 3 --steps 99").0.unwrap();
    let plain = verdict(&format!("--seed 3 --steps {settled_at}"));
    for with in ["restless:chance=0", "turnover:share=0", "adapting:amount=0"] {
        assert_eq!(verdict(&format!("--seed 3 --steps {settled_at} --with {with}")), plain, "{with}");
    }
    assert_eq!(verdict("--threshold 0 --min-alike 0 --steps 1 --with restless:chance=50").0, None);

    let rows = table("sweep --vary restless.chance=0 --runs 30 --size 20 --steps 9 --seed 1");
    assert!(rows.iter().all(|row| (row["state"] == "settled") == (row["happy_share"] == "1.000000")));
    assert!(rows.iter().any(|row| row["settled_at"] == "9"));
    assert_eq!(table("sweep --with restless:chance=0 --empty 0 --steps 0 --runs 1")[0]["state"], "stuck");
}

#[test]
fn an_edited_world_has_its_verdict_worked_out_again() {
    let report = |command: &str| {
        serde_json::from_str::<Value>(&stdout(&format!("{command} --steps 3 --format json"))).unwrap()
    };
    assert_eq!(report("life stale-fate.neighbours")["fate"], "changing");
    assert_eq!(report("city --from calm-in-future.neighbours")["settled_at"], 2);
}

#[test]
fn dissimilarity_comes_with_the_level_that_chance_gives() {
    // Of the six ways to put RRGG in two blocks, two have a dissimilarity of 1 and the rest of 0.
    let tiny = "city --from - --edges walls --block 2 --steps 0 --measure dissimilarity";
    let output = neighbours(&format!("{tiny} --format csv")).write_stdin("RRGG\n").output().unwrap();
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("Chance alone gives a dissimilarity of 0.333, not 0.")
    );
    assert!(stdout("city --measure dissimilarity").contains("# Chance alone gives a dissimilarity of 0.1"));
    assert!(stderr(&format!("{SWEEP} --measure dissimilarity")).contains("--measure chance_dissimilarity"));

    for flags in ["--size 50", "--size 23x31 --mix 5:1:2 --block 7", "--size 60 --block 30"] {
        let rows = table(&format!(
            "sweep {flags} --runs 400 --steps 0 --seed 1 --measure dissimilarity,chance_dissimilarity"
        ));
        let gaps: Vec<f64> = (rows.iter())
            .map(|row| {
                row["dissimilarity"].parse::<f64>().unwrap()
                    - row["chance_dissimilarity"].parse::<f64>().unwrap()
            })
            .collect();
        let spread = (gaps.iter().map(|gap| gap * gap).sum::<f64>() / 400.0).sqrt();
        assert!((gaps.iter().sum::<f64>() / 400.0).abs() < 4.0 * spread / 20.0, "{flags}");
    }
}

#[test]
fn a_chance_level_of_0_is_not_remarked_on() {
    // One block holds all of both colours, however they are shuffled.
    let report = stdout("city --size 5 --block 5 --seed 1 --measure dissimilarity");
    assert!(report.to_lowercase().contains("dissimilarity") && !report.contains("not 0"), "{report}");
}

#[test]
fn an_animation_plays_at_the_speed_that_was_asked_for() {
    for fps in [3, 7, 30, 40, 50] {
        let gif = neighbours(&format!("life glider --format gif --pixels 16 --fps {fps} --steps {fps}"))
            .output()
            .unwrap()
            .stdout;
        let frames = gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter();
        let delays: Vec<_> = frames.take(fps).map(|frame| frame.unwrap().delay).collect();
        assert!(delays.iter().sum::<u16>() == 100 && delays.iter().all(|&delay| delay >= 2), "{delays:?}");
    }
}

#[test]
fn shards_that_a_spreadsheet_has_saved_again_merge_or_are_refused_with_the_cause() {
    let sweep = format!("{SWEEP} --vary threshold=0.30,0.90 --vary edges=torus,walls --measure moran");
    let (whole, folder) = (stdout(&format!("{sweep} --format csv")), tempfile::tempdir().unwrap());
    let path = folder.path().join("shard.csv");
    let merge = format!("{sweep} --format csv --threads 1 --merge {}", path.display());
    let each_line =
        |change: &dyn Fn(&str) -> String| whole.lines().map(|line| change(line) + "\n").collect::<String>();
    let (heading, rows) = whole.split_once('\n').unwrap();
    for resaved in [
        whole.replace(',', ";").replace('.', ","),
        whole.replace(',', "\t").replace('\n', "\r"),
        format!("\u{feff}sep=;\r\n{}", whole.replace(',', ";").replace('\n', "\r\n")),
        format!("My results,,\n\n{}\n{rows},,,\n\n{}\n", heading.to_uppercase(), heading.to_uppercase()),
        each_line(&|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(&|line| format!("\"{}\",,", line.replace(',', "\",\"").replace('.', ","))),
        each_line(&|line| format!("{},{line}", if line == heading { "" } else { "7" })),
        whole
            .replace("0.30,", "0.3,")
            .replace(",20,", ",20.0,")
            .replace(",,", ",NA,")
            .replace("1.000000", "1"),
    ] {
        fs::write(&path, &resaved).unwrap();
        assert_eq!(stdout(&merge), whole, "{resaved}");
    }
    assert!(stderr(&merge).contains("--threads has no effect"));

    let first: Vec<_> = rows.lines().next().unwrap().split(',').collect();
    for (spoilt, causes) in [
        (whole.replace(first[3], "1.23457E+14"), &["line 2", "seed has been rounded", "spreadsheet"][..]),
        (whole.replacen(first[7], "74.20%", 1), &["line 2", "similarity", "74.20%"]),
        (whole.replacen(first[7], "1000000", 1), &["line 2", "similarity is 1000000", "from 0 to 1"]),
        (whole.replacen(first[6], "-0.1", 1), &["line 2", "happy_share is -0.1", "from 0 to 1"]),
        (whole.replace("moran", "mine"), &["no column moran"]),
        (each_line(&|line| format!("{line},x")), &["a column x"]),
        (format!("Title\n{heading}\n\n0.30,torus,0\n"), &["line 4", "cut short"]),
        (rows.to_owned(), &["no line of headings"]),
    ] {
        fs::write(&path, spoilt).unwrap();
        assert_refused(&merge, 1, causes);
    }
}
