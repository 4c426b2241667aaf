//! `--residents` and `--houses`, and the notebook that reads them.

use std::{collections::HashMap, fs, path::Path};

use super::{assert_refused, neighbours, stdout, table};
use crate::child::{NEIGHBOURS, example, timed};

fn rows_of(path: &Path) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_small_board_is_written_as_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "city --from - --edges walls --steps 0 --residents who.csv --houses where.csv";
    neighbours(flags).current_dir(&folder).write_stdin("RR.\nG..").assert().success();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        read("who.csv"),
        "step,id,x,y,colour,happy\n0,0,0,0,red,true\n0,1,1,0,red,true\n0,2,0,1,green,false\n"
    );
    assert_eq!(read("where.csv"), "step,x,y\n0,0,0\n0,1,0\n0,2,0\n0,0,1\n0,1,1\n0,2,1\n");
}

#[test]
fn the_rows_are_of_the_steps_shown_and_agree_with_the_figures() {
    let folder = tempfile::tempdir().unwrap();
    let (path, city) = (folder.path().join("who.csv"), "city --size 20 --seed 3 --with varied");
    for (flags, expected) in [
        ("", "0 2 10"),
        ("--every 4", "0 4 8 10"),
        ("--steps 2 --format csv", "0 1 2"),
        ("--format png", "10"),
        ("--format png --every 4", "0 4 8 10"),
    ] {
        neighbours(&format!("{city} {flags} --residents")).arg(&path).assert().success();
        let rows = rows_of(&path);
        assert_eq!(
            rows.chunks(320).map(|step| &step[319]["step"][..]).collect::<Vec<_>>().join(" "),
            expected
        );
    }

    let figures = table(&format!("{city} --residents {}", path.display()));
    let rows = rows_of(&path);
    let by_id = |step: usize| {
        rows.chunks(320).nth(step).unwrap().iter().map(|row| (&row["id"], row)).collect::<HashMap<_, _>>()
    };
    for (step, figures) in figures.iter().enumerate().skip(1) {
        let (before, now) = (by_id(step - 1), by_id(step));
        let has_moved = |id: &&&String| ["x", "y"].iter().any(|&it| before[*id][it] != now[*id][it]);
        assert_eq!(now.keys().filter(has_moved).count().to_string(), figures["moves"]);
        let happy = now.values().filter(|row| row["happy"] == "true").count();
        assert_eq!(format!("{:.6}", happy as f64 / 320.0), figures["happy_share"]);
        assert!(
            now.iter().all(|(id, row)| ["colour", "threshold"].iter().all(|&it| before[id][it] == row[it]))
        );
    }
    assert_eq!(stdout(&format!("{city} --residents {}", path.display())), stdout(city));
}

#[test]
fn a_table_that_would_replace_another_file_or_never_be_written_is_refused() {
    for (flags, code, causes) in [
        ("--residents a.csv --houses ./a.csv", 2, &["--residents", "--houses", "same file"][..]),
        ("--residents a.csv --out a.csv", 2, &["--residents", "--out", "same file"]),
        ("--houses a.csv --save a.csv", 2, &["--houses", "--save", "same file"]),
        ("--from city-letters.csv --residents city-letters.csv", 2, &["--residents", "would replace"]),
        ("--residents -", 2, &["--residents", "plain CSV"]),
        ("--houses a.csv.gz", 2, &["--houses", "plain CSV"]),
        ("--residents a.JSON", 2, &["--residents", "plain CSV"]),
        ("--residents a.csv --window", 2, &["--residents", "--window"]),
        ("--residents nowhere/a.csv", 1, &["no folder"]),
    ] {
        assert_refused(&format!("city {flags}"), code, causes);
    }
}

#[test]
#[ignore = "needs the examples built, as a plain `cargo test` leaves them"]
fn a_users_components_and_house_data_are_columns() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "city --with rent:peak=20 --steps 0 --residents who.csv --houses where.csv";
    timed(example("rent")).args(flags.split(' ')).current_dir(&folder).assert().success();
    assert!(rows_of(&folder.path().join("who.csv")).iter().all(|row| row["income"].parse::<u32>().is_ok()));
    assert_eq!(rows_of(&folder.path().join("where.csv"))[25 * 50 + 25]["rent"], "20");
}

#[test]
#[ignore = "needs Jupyter, pandas and Matplotlib"]
fn the_notebook_goes_from_the_command_line_to_its_figures() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pandas.ipynb"), folder.path().join("it.ipynb"))
        .unwrap();
    let mut paths = vec![Path::new(NEIGHBOURS).parent().unwrap().to_owned()];
    paths.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    timed("/usr/bin/python3")
        .args("-m nbconvert --to notebook --execute --inplace it.ipynb".split(' '))
        .env("PATH", std::env::join_paths(paths).unwrap())
        .current_dir(&folder)
        .assert()
        .success();
    let run = fs::read_to_string(folder.path().join("it.ipynb")).unwrap();
    assert_eq!(run.matches("\"image/png\"").count(), 2);
    let moves: u32 = table("city --seed 7 --threshold 50 --steps 30")
        .iter()
        .map(|row| row["moves"].parse::<u32>().unwrap())
        .sum();
    assert!(run.contains(&format!("{moves} moves")));
}
