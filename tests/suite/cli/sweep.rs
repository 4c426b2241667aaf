use std::fs;

use super::{assert_refused, neighbours, stderr, stdout, table};

const SMALL: &str =
    "sweep --vary threshold=20..80:30 --vary restless.chance=0,5 --size 12 --runs 3 --steps 30";

#[test]
fn the_curve_matches_the_reference_and_marks_what_had_not_settled() {
    let rows = table("sweep --vary threshold=0..100:10 --runs 10 --seed 1");
    let reference =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/city.csv")).unwrap();
    for line in
        reference.lines().map(|line| line.split(',').collect::<Vec<_>>()).filter(|line| line[1] == "200")
    {
        let runs: Vec<_> = rows.iter().filter(|row| row["threshold"] == line[0]).collect();
        let mean = runs.iter().map(|row| row["similarity"].parse::<f64>().unwrap()).sum::<f64>() / 10.0;
        let [expected, deviation] = [line[5], line[6]].map(|cell| cell.parse::<f64>().unwrap());
        assert!((mean - expected).abs() < 4.0 * deviation / 10f64.sqrt(), "{mean} at {}", line[0]);
        let should_settle = line[3] == "1.0000";
        assert!(runs.iter().all(|row| row["settled_at"].is_empty() != should_settle
            && (row["state"] == "settled") == should_settle));
    }
}

#[test]
fn rows_come_in_a_fixed_order_at_any_thread_count_and_each_replays_in_city() {
    let arguments = format!("{SMALL} --seed 9 --measure moran");
    let csv = stdout(&format!("{arguments} --format csv --threads 1"));
    assert_eq!(csv, stdout(&format!("{arguments} --format csv --threads 5")));
    assert!(csv.starts_with("threshold,restless.chance,run,seed,step,settled_at,happy_share,similarity,"));
    let rows = table(&arguments);
    let order: Vec<_> = rows
        .iter()
        .map(|row| format!("{} {} {}", row["threshold"], row["restless.chance"], row["run"]))
        .collect();
    assert_eq!(
        (order.len(), &order[2..7]),
        (18, &["20 0 2", "20 5 0", "20 5 1", "20 5 2", "50 0 0"].map(String::from)[..])
    );
    assert_eq!(rows.iter().map(|row| &row["seed"]).collect::<std::collections::HashSet<_>>().len(), 18);

    for row in &rows {
        let (threshold, chance, seed) = (&row["threshold"], &row["restless.chance"], &row["seed"]);
        let city = format!(
            "city --size 12 --steps 30 --threshold {threshold} --with restless:chance={chance} --seed {seed} --measure moran"
        );
        let replay: serde_json::Value =
            serde_json::from_str(&stdout(&format!("{city} --format json"))).unwrap();
        for name in ["similarity", "happy_share", "moran"] {
            assert_eq!(replay["steps"][30][name].as_f64(), row[name].parse().ok());
        }
        assert_eq!(replay["settled_at"].as_u64(), row["settled_at"].parse().ok());
        assert_eq!(replay["total_moves"].as_u64(), row["total_moves"].parse().ok());
    }
}

#[test]
fn runs_stop_early_once_nothing_can_change() {
    let rows = table(
        "sweep --vary with=none,nearest,swap --vary empty=0,20 --threshold 40 --size 15 --runs 2 --steps 9000000000000000000 --seed 1",
    );
    assert_eq!((rows.len(), &rows[0]["state"][..], &rows[2]["state"][..]), (12, "stuck", "settled"));
}

#[test]
fn shards_merge_into_the_same_report_and_a_wrong_set_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let shard = |number: u32| folder.path().join(format!("{number}.csv")).display().to_string();
    for number in 1..=4 {
        stdout(&format!("{SMALL} --seed 9 --shard {number}/4 --out {}", shard(number)));
    }
    let files = |numbers: &[u32]| numbers.iter().map(|&number| shard(number)).collect::<Vec<_>>().join(" ");
    for format in ["csv", "text", "json", "html"] {
        let whole = stdout(&format!("{SMALL} --seed 9 --format {format}"));
        assert_eq!(stdout(&format!("{SMALL} --format {format} --merge {}", files(&[3, 1, 4, 2]))), whole);
    }
    assert_refused(&format!("{SMALL} --merge {}", files(&[1, 2, 4])), 1, &["4 of the 18 rows are missing"]);
    assert_refused(&format!("{SMALL} --merge {}", files(&[1, 2, 2, 3, 4])), 1, &["in both", "2.csv"]);
    assert_refused(&format!("{SMALL} --empty 10 --merge {}", files(&[1, 2, 3, 4])), 1, &["another sweep"]);
    assert_eq!(table(&format!("{SMALL} --seed 9 --shard 20/20")).len(), 0);
}

#[test]
fn an_interrupted_sweep_resumes_wherever_it_was_cut() {
    let folder = tempfile::tempdir().unwrap();
    let whole = stdout(&format!("{SMALL} --seed 9 --format csv"));
    let (rows, page) = (folder.path().join("rows.csv"), folder.path().join("page.html"));
    for cut in [0, 30, 150, whole.len() / 2, whole.len() - 1, whole.len()] {
        fs::write(&rows, &whole[..cut]).unwrap();
        stdout(&format!("{SMALL} --seed 9 --resume --out {}", rows.display()));
        assert_eq!(fs::read_to_string(&rows).unwrap(), whole, "cut at {cut}");
    }

    // The kept rows are not run again, so a figure that was changed in them stays changed.
    let marked = whole[..whole.len() / 2].replacen(",1.000000,", ",0.123456,", 1);
    fs::write(&rows, &marked).unwrap();
    assert_refused(&format!("{SMALL} --out {}", rows.display()), 1, &["--resume"]);
    assert_refused(&format!("{SMALL} --seed 8 --resume --out {}", rows.display()), 1, &["another sweep"]);
    assert_eq!(fs::read_to_string(&rows).unwrap(), marked);
    assert!(stderr(&format!("{SMALL} --resume --out {}", rows.display())).contains("--seed 9"));
    assert_eq!(fs::read_to_string(&rows).unwrap(), whole.replacen(",1.000000,", ",0.123456,", 1));

    fs::write(folder.path().join("page.html.partial"), &whole[..whole.len() / 2]).unwrap();
    stdout(&format!("{SMALL} --resume --out {}", page.display()));
    assert_eq!(fs::read_to_string(&page).unwrap(), stdout(&format!("{SMALL} --seed 9 --format html")));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn the_means_are_those_of_the_rows() {
    let report: serde_json::Value =
        serde_json::from_str(&stdout(&format!("{SMALL} --seed 9 --format json"))).unwrap();
    let first: Vec<_> = (0..3).map(|run| report["rows"][run]["similarity"].as_f64().unwrap()).collect();
    let mean = first.iter().sum::<f64>() / 3.0;
    let margin = 4.3027 * (first.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 6.0).sqrt();
    assert!((report["means"][0]["similarity"]["margin"].as_f64().unwrap() - margin).abs() < 1e-9);
    assert!(stdout(&format!("{SMALL} --seed 9")).contains(&format!("{mean:.3} ± {margin:.3}")));
}

#[test]
#[cfg(unix)]
fn a_file_name_stays_text_in_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("<script>&.txt");
    fs::write(&path, "RG.\nGR.\n...\n").unwrap();
    let page = neighbours("sweep --runs 2 --format html --from").arg(&path).output().unwrap().stdout;
    let page = String::from_utf8(page).unwrap();
    assert!(page.contains("&lt;script&gt;&amp;.txt") && !page.contains("<script"));
}

#[test]
fn bad_flags_are_refused_before_any_run() {
    for (flags, causes) in [
        ("--vary threshold=0..100:0", &["--vary", "step"][..]),
        ("--vary threshold=0..150:50", &["threshold=150", "100%"]),
        ("--vary threshold=1", &["1%", "100%"]),
        ("--vary colour=1,2", &["colour", "min-alike"]),
        ("--vary threshold", &["0..100:5"]),
        ("--vary size=50,2", &["size=2", "too narrow"]),
        ("--vary size=50,99999", &["too large"]),
        ("--vary empty=5,5", &["twice"]),
        ("--vary empty=5 --vary empty=10", &["twice"]),
        ("--vary empty=5,10 --empty 20", &["--empty"]),
        ("--vary restless.speed=5", &["speed", "chance"]),
        ("--vary with=look --with swap", &["look", "swap"]),
        ("--vary threshold=0..100:0.01 --vary empty=0..100:0.01", &["limit"]),
        ("--shard 0/4 --seed 1", &["K from 1"]),
        ("--shard 2/4", &["--seed"]),
        ("--runs 0", &["--runs"]),
        ("--measure atkinson", &["atkinson", "freeman"]),
        ("--resume", &["--out"]),
    ] {
        assert_refused(&format!("sweep {flags}"), 2, causes);
    }
    assert_refused("sweep --out nowhere/rows.csv", 1, &["no folder"]);
}

#[test]
fn behaviours_are_listed_and_with_and_measure_are_checked_for_every_model() {
    let listing = stdout("behaviours");
    assert!(
        ["want-mix", "limit=80%", "Not with look, best, walk, logit, swap", "freeman"]
            .iter()
            .all(|it| listing.contains(it))
    );
    assert_refused("city --with look --with best", 2, &["--with", "look", "best"]);
    assert_refused("life --with nearest", 2, &["--with", "no life behaviour"]);
    assert_refused("survival --measure moran", 2, &["--measure", "moran"]);
    let header = stdout("city --measure all --steps 0 --format csv");
    assert!(header.lines().next().unwrap().ends_with("largest_cluster,similarity_red,similarity_green"));
}

#[test]
#[cfg(unix)]
#[ignore = "needs zsh and GNU parallel"]
fn the_manuals_cluster_recipes_work_in_bash_and_zsh() {
    use crate::child::{NEIGHBOURS, timed};

    // It answers as Slurm does where there are several clusters, and runs each task at once.
    let sbatch = r#"sbatch() {
        for wrapped; do :; done
        case "$1" in
            --parsable) for task in $(seq 8); do SLURM_ARRAY_TASK_ID=$task sh -c "$wrapped"; done; echo '42;west' ;;
            --dependency=afterok:42) sh -c "$wrapped" ;;
            *) return 1 ;;
        esac
    }"#;
    let smaller = "--runs 2 --size 8 --steps 5";
    let whole = stdout(&format!("sweep --vary threshold=0..100:5 {smaller} --seed 7 --format html"));
    let manual = include_str!("../../../docs/lab.md").split_once("## On a cluster").unwrap().1;
    let recipes: Vec<_> =
        manual.split("```sh").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    assert_eq!(recipes.len(), 2);
    for (shell, recipe) in
        ["bash", "zsh"].into_iter().flat_map(|shell| recipes.iter().map(move |it| (shell, it)))
    {
        let (folder, programs) =
            (tempfile::tempdir().unwrap(), std::path::Path::new(NEIGHBOURS).parent().unwrap());
        timed(shell)
            .args(["-ec", &format!("{sbatch}\n{}", recipe.replace("--runs 100", smaller))])
            .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
            .current_dir(&folder)
            .assert()
            .success();
        assert_eq!(
            fs::read_to_string(folder.path().join("report.html")).unwrap(),
            whole,
            "{shell}: {recipe}"
        );
    }
}
