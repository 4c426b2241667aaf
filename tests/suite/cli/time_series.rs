//! Sweeps with `--every` and `--interleave`.

use std::fs;

use super::{assert_refused, neighbours, stdout, table};

const SWEEP: &str = "sweep --vary threshold=20,50,80 --size 12 --runs 4 --steps 25 --seed 9 --measure moran";

#[test]
fn each_line_is_what_the_city_prints_at_that_step_even_after_it_has_settled() {
    let rows = table(&format!("{SWEEP} --every 10"));
    assert_eq!(rows.len(), 12 * 4);
    for (lines, last) in rows.chunks(4).zip(table(SWEEP)) {
        assert_eq!(lines[3], last);
        let (threshold, seed) = (&last["threshold"], &last["seed"]);
        let city = table(&format!(
            "city --size 12 --steps 25 --threshold {threshold} --seed {seed} --measure moran"
        ));
        for (line, step) in lines.iter().zip([0, 10, 20, 25]) {
            for name in ["step", "similarity", "happy_share", "moran"] {
                assert_eq!(line[name], city[step][name]);
            }
            let moves: u32 = city[..=step].iter().map(|row| row["moves"].parse::<u32>().unwrap()).sum();
            assert_eq!(line["total_moves"], moves.to_string());
        }
    }
    for model in ["life", "survival"] {
        assert_eq!(table(&format!("sweep --model {model} --runs 2 --steps 6 --every 3 --size 8")).len(), 6);
    }
}

#[test]
fn the_reports_give_the_means_of_each_step() {
    let report = |format| stdout(&format!("{SWEEP} --every 10 --format {format}"));
    let json: serde_json::Value = serde_json::from_str(&report("json")).unwrap();
    let mean = (0..4).map(|run| json["rows"][4 * run + 1]["similarity"].as_f64().unwrap()).sum::<f64>() / 4.0;
    let at_10 = &json["means"][0]["series"][1];
    assert!(at_10["step"] == 10 && (at_10["similarity"]["mean"].as_f64().unwrap() - mean).abs() < 1e-9);
    assert!(report("text").split_once("over time").unwrap().1.contains(&format!("{mean:.3} ±")));
    let page = report("html");
    let charts = page.split_once("Over time").unwrap().1.split_once("</section>").unwrap().0;
    // A band for each of three settings, in each of four charts.
    assert_eq!(charts.matches(r#"opacity="0.2""#).count(), 12);
}

#[test]
fn a_series_resumes_wherever_it_was_cut_and_merges() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for flags in ["--every 10", "--every 10 --interleave"] {
        let sweep = format!("{SWEEP} {flags}");
        let whole = stdout(&format!("{sweep} --format csv"));
        for cut in (100..whole.len()).step_by(331) {
            fs::write(path("rows.csv"), &whole[..cut]).unwrap();
            stdout(&format!("{sweep} --resume --out {}", path("rows.csv")));
            assert_eq!(fs::read_to_string(path("rows.csv")).unwrap(), whole, "cut at {cut}");
        }
        for shard in ["1", "2"] {
            fs::write(path(shard), stdout(&format!("{sweep} --shard {shard}/2 --format csv"))).unwrap();
        }
        let shards = format!("--merge {} {}", path("2"), path("1"));
        assert_eq!(
            stdout(&format!("{sweep} --format json {shards}")),
            stdout(&format!("{sweep} --format json"))
        );
        assert_refused(&format!("{SWEEP} --every 5 {shards}"), 1, &["--every"]);
        assert_refused(&format!("{SWEEP} {shards}"), 1, &["--every"]);
        assert_refused(&format!("{sweep} --merge {}", path("2")), 1, &["6 of the 12 runs"]);
    }
    assert_refused("sweep --every 1 --steps 9000000000000", 2, &["--every"]);
    assert_refused("sweep --every 0", 2, &["--every"]);
}

#[test]
fn an_interleaved_sweep_has_the_same_runs_and_any_start_of_it_covers_the_settings_evenly() {
    let (plain, interleaved) = (table(SWEEP), table(&format!("{SWEEP} --interleave")));
    assert!((0..12).all(|job| interleaved[job] == plain[job % 3 * 4 + job / 3]));

    let file = tempfile::NamedTempFile::new().unwrap();
    let whole = stdout(&format!("{SWEEP} --interleave --format csv"));
    fs::write(&file, whole.split_inclusive('\n').take(1 + 7).collect::<String>()).unwrap();
    let merged = neighbours(&format!("{SWEEP} --interleave --merge")).arg(file.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&merged.stderr).contains("2 of the 4 runs"));
    assert_eq!(String::from_utf8_lossy(&merged.stdout), stdout(&SWEEP.replace("--runs 4", "--runs 2")));
}

#[test]
fn a_run_is_stuck_on_every_line_from_its_last_move() {
    let sweep = "sweep --size 10 --with look --threshold 100 --runs 8 --steps 40 --every 1 --seed 1";
    let rows = table(sweep);
    let stuck: Vec<_> = rows.chunks(41).filter(|run| run[40]["state"] == "stuck").collect();
    assert!(stuck.iter().any(|run| run[40]["total_moves"] != "0"));
    for run in stuck {
        for line in run {
            assert_eq!(line["state"] == "stuck", line["total_moves"] == run[40]["total_moves"], "{line:?}");
        }
    }
}
