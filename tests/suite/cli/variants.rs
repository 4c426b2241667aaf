//! Other programs' and papers' models, against the means that `benches/baseline/variants.c` gives.

use std::collections::HashMap;

use super::{assert_refused, stderr, stdout, table};

type Row = HashMap<String, String>;

fn reference() -> Vec<Row> {
    csv::Reader::from_reader(&include_bytes!("../../reference/variants.csv")[..])
        .deserialize()
        .flatten()
        .collect()
}

#[test]
fn every_variant_has_the_means_and_spreads_of_the_reference() {
    let cases = reference();
    assert_eq!(cases.len(), 15);
    for case in cases {
        let number = |row: &Row, name: &str| row[name].parse::<f64>().unwrap();
        let (their_runs, flags, steps) = (number(&case, "runs"), &case["flags"], &case["steps"]);
        let runs = (their_runs / 2.0).min(200.0);
        let rows =
            table(&format!("sweep {flags} --steps {steps} --runs {runs} --seed 1 --measure cluster_weight"));
        for name in ["happy_share", "similarity", "cluster_weight"] {
            let mean = rows.iter().map(|row| number(row, name)).sum::<f64>() / runs;
            let squares: f64 = rows.iter().map(|row| (number(row, name) - mean).powi(2)).sum();
            let (ours, theirs) = ((squares / (runs - 1.0)).sqrt(), number(&case, &format!("{name}_sd")));
            const ROUNDING: f64 = 0.00001;
            let standard_error = (ours.powi(2) / runs + theirs.powi(2) / their_runs).sqrt();
            let is_near = (mean - number(&case, name)).abs() <= 4.0 * standard_error + ROUNDING;
            assert!(is_near, "{}: {name} is {mean}", case["case"]);
            // The other two are far from normal, so that their spreads vary too much to compare.
            if name == "similarity" {
                assert!(
                    (ours - theirs).abs() <= 4.0 * standard_error / 2f64.sqrt(),
                    "{}: {ours}",
                    case["case"]
                );
            }
        }
    }
}

#[test]
fn like_sets_the_flags_of_its_row_and_other_flags_override_it() {
    let cases = reference();
    let flags = |name| &cases.iter().find(|case| case["case"] == name).unwrap()["flags"];
    let run = |flags: &str| stdout(&format!("city {flags} --seed 5 --steps 3"));
    for (like, row) in [
        ("mesa", "mesa"),
        ("netlogo", "netlogo"),
        ("agents-jl", "agents-jl"),
        ("schelling", "schelling"),
        ("gauvin", "gauvin-50"),
        ("gauvin --threshold 70", "gauvin-70"),
        ("agents-jl --size 100 --empty 20 --min-alike 8 --radius 2", "agents-jl-large"),
    ] {
        assert_eq!(run(&format!("--like {like}")), run(flags(row)), "{like}");
        let sweep = |flags: &str| table(&format!("sweep {flags} --seed 5 --steps 3 --runs 2"));
        assert_eq!(sweep(&format!("--like {like}")), sweep(flags(row)), "{like}");
    }
    let without_walk = flags("netlogo").replace("--with walk", "");
    assert_eq!(run("--like netlogo --with none"), run(&without_walk));
    assert_eq!(run("--like netlogo --with look"), run(&format!("{without_walk} --with look")));
    assert!(
        stderr("city --like mesa").contains("by chance")
            && stderr("city --like gauvin").contains("second-hand")
    );
}

#[test]
fn a_varied_order_or_radius_replays_in_city() {
    let rows = table(
        "sweep --vary order=reading,shuffled,in-turn,random --vary radius=1,3 --size 15 --runs 1 --steps 2",
    );
    assert_eq!(rows.len(), 8);
    for row in rows {
        let (order, radius, seed) = (&row["order"], &row["radius"], &row["seed"]);
        let city =
            table(&format!("city --order {order} --radius {radius} --seed {seed} --size 15 --steps 2"));
        assert_eq!(city[2]["similarity"], row["similarity"]);
    }
}

#[test]
fn settings_that_cannot_go_together_are_refused_by_name() {
    for (arguments, causes) in [
        ("city --order in-turn --with swap", &["in-turn", "swap"][..]),
        ("city --like agents-jl --with swap", &["in-turn", "swap"]),
        ("sweep --vary order=reading,random --with swap", &["random", "swap"]),
        ("city --order backwards", &["backwards", "in-turn"]),
        ("city --like repast", &["repast", "netlogo"]),
        ("city --like mesa --from ../saved/city-1.neighbours", &["--like", "--from"]),
        ("city --radius 0", &["--radius", "10"]),
        ("city --radius 11", &["--radius", "10"]),
        ("city --radius 2 --neighbourhood cross", &["--radius", "--neighbourhood"]),
        ("sweep --vary radius=1,2 --neighbourhood cross", &["radius", "--neighbourhood"]),
        ("sweep --vary radius=1,2 --vary neighbourhood=moore,cross", &["radius", "neighbourhood"]),
        ("city --radius 10 --size 20", &["too narrow", "21"]),
        ("life --neighbourhood radius-3", &["radius"]),
        ("census --neighbourhood radius-3", &["radius"]),
        ("city --with logit --with best", &["logit", "best"]),
        ("city --with walk --with nearest", &["walk", "nearest"]),
        ("city --with logit:utility=cubic", &["cubic", "peaked"]),
        ("city --with nearest:metric=crow", &["crow", "manhattan"]),
    ] {
        assert_refused(arguments, 2, causes);
    }
}

#[test]
fn a_sweep_over_what_a_preset_sets_is_repeated_by_the_command_that_it_reports() {
    for (like, vary) in [
        ("mesa", "threshold=30,50"),
        ("mesa", "size=8,12"),
        ("mesa", "edges=torus,walls"),
        ("mesa", "order=reading,random"),
        ("mesa --radius 2", "empty=10,30"),
        ("netlogo", "empty=10,30"),
        ("netlogo", "with=none,look"),
        ("agents-jl", "min-alike=1,2"),
        ("gauvin", "restless.chance=0,50"),
    ] {
        let report = stdout(&format!("sweep --like {like} --vary {vary} --runs 1 --steps 2 --format json"));
        let json: serde_json::Value = serde_json::from_str(&report).unwrap();
        assert_eq!(
            stdout(&format!("{} --format json", json["settings"]["arguments"].as_str().unwrap())),
            report
        );
    }
}

#[test]
fn a_turnover_that_rounds_to_nobody_is_warned_of() {
    // Half of one of the 320 residents is 0.156%.
    for (share, is_warned) in [("0", false), ("0.15%", true), ("0.16%", false)] {
        let notes = stderr(&format!("city --size 20 --with turnover:share={share}"));
        assert_eq!(notes.contains("turnover has no effect"), is_warned, "{share}");
    }
}
