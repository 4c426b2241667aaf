use std::fs;

use serde_json::{Value, json};

use super::{assert_refused, neighbours, stdout, table};
use crate::child::timed;

#[test]
fn the_text_answers_the_three_tasks_and_states_its_limits() {
    let text = stdout("census");
    for wanted in [
        "50x50 torus",
        "100 steps",
        "58.16%",
        "37.53%",
        "7.55",
        "99.68%",
        "2.82",
        "84.78%",
        "4.68",
        "ob2o$4o$o2bo$4o!",
    ] {
        assert!(text.contains(wanted), "{wanted}");
    }
    assert_eq!((text.matches("Final population").count(), text.matches("Steps to die").count()), (3, 3));
    assert!(text.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn csv_has_a_row_for_each_pattern_in_order() {
    let rows = table("census --box 3 --neighborhood diamond,moore,moore --steps 5");
    assert_eq!(rows.len(), 2 * 512);
    assert!(rows.iter().enumerate().all(|(index, row)| row["pattern"] == (index % 512).to_string()));
    let row = |number: usize| {
        ["neighbourhood", "initial", "final", "died_at", "fate", "period"]
            .map(|name| &rows[512 + number][name][..])
    };
    assert_eq!(row(0), ["moore", "0", "0", "", "still", "1"]);
    assert_eq!(row(0b100_010_001), ["moore", "3", "0", "2", "died", ""]);
    assert_eq!(row(0b000_111_000), ["moore", "3", "3", "", "oscillating", "2"]);
    assert_eq!(row(0b010_001_111), ["moore", "5", "5", "", "travelling", "4"]);
}

#[test]
fn when_nothing_died_every_report_says_so() {
    let immortal = "census --rule B3/S012345678 --box 2";
    for format in ["text", "html", "ipynb"] {
        let report = stdout(&format!("{immortal} --format {format}"));
        assert!(
            report.contains("Nothing died") && report.contains("nothing died") && !report.contains("NaN"),
            "{format}"
        );
    }
    let summary: Value = serde_json::from_str(&stdout(&format!("{immortal} --format json"))).unwrap();
    let moore = &summary["neighbourhoods"][0];
    assert_eq!(
        (&moore["died"], &moore["mean_steps_to_die"], &moore["histograms"]["died_at"]),
        (&json!(0), &Value::Null, &json!({}))
    );
}

#[test]
fn the_page_needs_nothing_else_and_its_command_takes_the_same_census() {
    let page = stdout(
        "census --rule B36/S23 --size 9x12 --steps 7 --box 3 --neighbourhood von-neumann,diamond --format html",
    );
    assert!(["<script", "<link", "src=", "url("].iter().all(|reference| !page.contains(reference)));
    let command = page.split("<code>neighbours ").nth(1).unwrap().split('<').next().unwrap();
    assert_eq!(stdout(&format!("{command} --format html")), page);
}

#[test]
fn bad_settings_are_refused_by_flag() {
    assert_refused("census --box 6", 2, &["--box", "5"]);
    assert_refused("census --box 4000000000", 2, &["--box"]);
    assert_refused("census --size 3", 2, &["--box", "--size", "3x3"]);
    assert_refused("census --neighbourhood moore,hex", 2, &["hex"]);
    assert_refused("census --rule B5/S2 --neighbourhood von-neumann", 2, &["--rule", "5"]);
    assert_refused("census --rule B3/S23:P9,9", 2, &["--rule", "torus"]);
    assert_refused("census --rule B0/S --size 1000000", 2, &["too large"]);
    assert_refused("census --out census.pdf", 2, &[".ipynb"]);
    assert_refused("census --box 5 --out nowhere/census.csv", 1, &["nowhere"]);
}

#[test]
#[ignore = "needs Debian's Jupyter, numpy and matplotlib packages"]
fn notebooks_are_valid_and_their_code_prints_the_answers_that_they_came_with() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("census.ipynb");
    let python = |arguments: &[&str]| {
        timed("/usr/bin/python3").args(arguments).current_dir(&folder).assert().success();
    };
    // What each cell prints, and how many charts it draws.
    let outputs = |name: &str| -> Vec<(String, usize)> {
        let notebook: Value = serde_json::from_slice(&fs::read(folder.path().join(name)).unwrap()).unwrap();
        let cells =
            notebook["cells"].as_array().unwrap().iter().filter_map(|cell| cell["outputs"].as_array());
        let lines =
            |output: &Value| output["text"].as_array().cloned().unwrap_or(vec![output["text"].clone()]);
        let shown = |outputs: &Vec<Value>| {
            let printed = outputs.iter().filter(|output| output["name"] == "stdout").flat_map(lines);
            let charts = outputs.iter().filter(|output| output["output_type"] == "display_data").count();
            (printed.map(|line| line.as_str().unwrap().to_owned()).collect(), charts)
        };
        cells.map(shown).collect()
    };

    for (flags, charts) in [
        ("", 7),
        ("--box 5 --size 7x6 --steps 3 --neighbourhood von-neumann", 2),
        ("--box 2 --size 6 --rule B3/S012345678 --neighbourhood moore,diamond,square", 7),
    ] {
        neighbours(&format!("census {flags}")).arg("--out").arg(&path).assert().success();
        python(&[
            "-c",
            "import json, nbformat; nbformat.validate(json.load(open('census.ipynb', encoding='utf-8')))",
        ]);
        python(&[
            "-m",
            "nbconvert",
            "--to",
            "notebook",
            "--execute",
            "census.ipynb",
            "--output",
            "run.ipynb",
        ]);
        assert_eq!(outputs("run.ipynb"), outputs("census.ipynb"), "{flags}");
        assert_eq!(outputs("run.ipynb").iter().map(|(_, charts)| charts).sum::<usize>(), charts);
    }
}
