use std::fs;

use super::{assert_refused, stderr, stdout, table};

#[test]
fn n_steps_a_save_and_m_more_are_n_plus_m_and_the_numbers_carry_on() {
    let folder = tempfile::tempdir().unwrap();
    let [half, resumed, whole] =
        ["half", "resumed", "whole"].map(|name| folder.path().join(name).display().to_string());
    for (start, from) in [
        ("city --threshold 70 --with varied --with turnover", "city --from"),
        ("city --from city-example.txt --edges walls", "city --from"),
        ("life --edges open --rule B36/S23", "life"),
        ("life --neighbourhood cross --size 70x9", "life"),
        ("life blinker", "life"),
        ("survival --founders 3 --size 5 --picks 40", "survival --from"),
    ] {
        stdout(&format!("{start} --seed 4 --steps 7 --save {half}"));
        let rows = table(&format!("{from} {half} --steps 9 --save {resumed}"));
        assert_eq!(rows, table(&format!("{start} --seed 4 --steps 16 --save {whole}"))[7..], "{start}");
        assert_eq!(fs::read_to_string(&resumed).unwrap(), fs::read_to_string(&whole).unwrap());
        assert!(stdout(&format!("{from} {half}")).starts_with("Step 7 ("));
    }
}

#[test]
fn flags_override_a_saved_city_and_a_sweep_goes_on_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let divided = folder.path().join("divided").display().to_string();
    let settled =
        table(&format!("city --seed 1 --steps 40 --with want-mix:limit=100 --print last --save {divided}"));
    let similarity = |flags: &str| {
        table(&format!("city --from {divided} --threshold 10 --steps 200 --print last {flags}"))[0]["similarity"].clone()
    };
    assert_eq!(similarity(""), settled[0]["similarity"]);
    assert!(similarity("--with want-mix:limit=80").parse::<f64>().unwrap() < 0.52);

    let rows = table(&format!(
        "sweep --from {divided} --threshold 10 --vary want-mix.limit=80,100 --runs 2 --seed 3"
    ));
    assert_eq!((&rows[3]["step"][..], &rows[3]["similarity"]), ("240", &settled[0]["similarity"]));
    assert_ne!(rows[0]["similarity"], rows[1]["similarity"]);
    assert_eq!(
        similarity(&format!("--with want-mix:limit=80 --seed {}", rows[1]["seed"])),
        rows[1]["similarity"]
    );
}

#[test]
fn drawing_a_saved_citys_thresholds_again_comes_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let town = folder.path().join("town").display().to_string();
    stdout(&format!("city --size 10 --seed 1 --with varied --with adapting --save {town}"));
    // A fifth of the 100 houses are empty.
    let warning = "draws every threshold again, in place of the 80 in the saved city";
    for (command, warns) in [
        ("city --with varied:high=60", true),
        ("sweep --runs 1 --with varied:high=60", true),
        ("sweep --runs 1 --vary varied.high=50,60", true),
        ("city", false),
        ("city --with varied:high=50", false),
        ("city --with adapting:amount=2", false),
        ("city --with none", false),
        ("sweep --runs 1 --vary adapting.amount=1,2", false),
    ] {
        let message = stderr(&format!("{command} --from {town} --steps 1"));
        assert!(message.contains(warning) == warns && !message.contains("error"), "{command}: {message}");
    }
}

#[test]
fn what_cannot_be_opened_or_saved_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let sample = fs::read_to_string(format!("{}/../saved/city-1.neighbours", super::INPUTS)).unwrap();
    for (content, causes) in [
        (sample.replace("\"version\": 1", "\"version\": 2"), &["version 2", "newer"][..]),
        (sample[..sample.len() / 2].to_owned(), &["damaged", "cut short"]),
        (sample.replacen("RG", "GR", 1), &["damaged", "checksum"]),
        (stdout("city --format json"), &["not a saved world"]),
    ] {
        let path = folder.path().join("world");
        fs::write(&path, content).unwrap();
        for command in ["city --from", "life", "survival --from", "sweep --from", ""] {
            assert_refused(&format!("{command} {}", path.display()), 1, causes);
        }
    }
    assert_refused("city --from ../saved/city-rent-1.neighbours", 1, &["city-rent-1", "\"rent\""]);
    assert_refused("../saved/life-old-age-1.neighbours", 1, &["\"old-age\""]);
    assert_refused("life ../saved/city-1.neighbours", 1, &["neighbours city --from"]);
    assert_refused("city --from ../saved/city-1.neighbours --size 99", 2, &["--size"]);
    assert_refused("city --from ../saved/city-1.neighbours --print 2", 2, &["--print", "at step 5"]);
    assert_refused("survival --from ../saved/survival-1.neighbours --picks 3", 2, &["--picks"]);
    assert_refused("city --save nowhere/world", 1, &["no folder"]);
}

#[test]
fn a_saved_world_of_survival_is_a_pattern_to_life() {
    let population = |command: &str| {
        table(&format!("{command} ../saved/survival-1.neighbours --steps 0"))[0]["population"].clone()
    };
    assert_eq!(population("life"), population("survival --from"));
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_still_saves_and_an_interruption_leaves_only_the_old_file() {
    use std::process::Stdio;

    use crate::child::{NEIGHBOURS, Running, command, wait_until};

    let folder = tempfile::tempdir().unwrap();
    let start = |arguments: &str| {
        Running::start(
            command(NEIGHBOURS).args(arguments.split(' ')).current_dir(&folder).stdout(Stdio::piped()),
        )
    };
    let mut piped = start("city --seed 1 --threshold 80 --steps 200 --print all --save world");
    drop(piped.0.stdout.take());
    assert!(piped.wait().success());
    assert!(fs::read_to_string(folder.path().join("world")).unwrap().contains("\"step\": 200,"));

    fs::rename(folder.path().join("world"), folder.path().join("run.gif")).unwrap();
    let before = fs::read(folder.path().join("run.gif")).unwrap();
    let mut endless = start("city --seed 1 --threshold 80 --steps 9999999 --out run.gif");
    wait_until("a temporary file", || fs::read_dir(&folder).unwrap().count() == 2);
    std::thread::sleep(std::time::Duration::from_millis(200));
    endless.signal("INT");
    assert_eq!(endless.wait().code(), Some(130));
    assert_eq!(
        (fs::read_dir(&folder).unwrap().count(), fs::read(folder.path().join("run.gif")).unwrap()),
        (1, before)
    );
}
