use std::fs;

use super::{assert_refused, neighbours, stderr, stdout, table};

fn last(arguments: &str, column: &str) -> String {
    table(&format!("{arguments} --print last"))[0][column].clone()
}

#[test]
fn an_open_world_prints_its_bounding_box_first_and_last() {
    assert_eq!(
        stdout("life blinker --steps 3"),
        "Step 0 (3x1)\nOOO\n\nStep 3 (1x3)\nO\nO\nO\n\n\
         # The rule is B3/S23, on the open plane.\n\
         # In 3 steps the population went from 3 to 3.\n\
         # The world has been periodic since step 0, with period 2.\n"
    );
    assert!(stdout("life diehard --print 200").starts_with("Step 200 (0x0)\n\n# "));
    assert!(stdout("life acorn --print 9000").lines().nth(1).unwrap().contains("--format rle"));
}

#[test]
fn with_no_pattern_it_fills_a_torus_and_only_then_reports_a_seed() {
    let text = stdout("life --seed 1");
    assert!(
        text.starts_with("Step 0 (50x50)\n")
            && text.contains("\nStep 100 (50x50)\n")
            && text.contains("50x50 torus")
    );
    assert_eq!(last("life --steps 0", "population"), "875");
    assert!(stderr("life").contains("--seed") && stderr("life glider").is_empty());
}

#[test]
fn a_table_goes_on_after_the_end_and_says_what_the_end_was() {
    let rows = table("life diehard --steps 140");
    assert_eq!((rows.len(), &*rows[129]["population"], &*rows[140]["population"]), (141, "2", "0"));
    assert!(stderr("life diehard --steps 140 --format csv").contains("died out at step 130"));
    assert_eq!(last("life pulsar --steps 18446744073709551615", "population"), "48");

    let json: serde_json::Value =
        serde_json::from_str(&stdout("life glider --size 8 --format json")).unwrap();
    assert_eq!((&json["fate"], &json["period"]), (&"periodic".into(), &32.into()));
}

#[test]
fn flags_override_the_file() {
    for (flags, world) in [
        ("oblong-torus.rle", "B3/S23, on a 10x6 torus"),
        ("oblong-torus.rle --rule b36s23", "B36/S23, on a 10x6 torus"),
        ("oblong-torus.rle --edges walls", "B3/S23, within 10x6 walls"),
        ("oblong-torus.rle --size 9", "B3/S23, on a 9x9 torus"),
        ("oblong-torus.rle --edges open --neighborhood cross", "R2,C2,S2-3,B3,N+, on the open plane"),
        ("no-survival.rle --size 7x5", "B2/S, on a 7x5 torus"),
        ("no-header.rle --rule Life:P9,8", "B3/S23, within 9x8 walls"),
        ("no-header.rle --rule B9/S --neighbourhood square", "R2,C0,M1,S0..0,B9..9,NM, on the open plane"),
    ] {
        assert!(stdout(&format!("life {flags}")).contains(&format!("# The rule is {world}.")), "{flags}");
    }
    let table = "x = 3, y = 1, rule = WireWorld\n3o!";
    neighbours("life - --rule Life").write_stdin(table).assert().success();
    neighbours("life -").write_stdin(table).assert().code(1);
    assert!(stderr("life negative.lif --size 9").contains("so it was centred"));
}

#[test]
fn a_written_world_carries_on_as_if_it_had_not_stopped() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, name) in [
        ("--edges walls --size 33x20", "a.rle"),
        ("--edges open --rule B36/S23", "b.rle"),
        ("--edges open --rule B2/S", "c.cells"),
    ] {
        let path = folder.path().join(name);
        neighbours(&format!("life --seed 2 {flags} --steps 30 --out")).arg(&path).assert().success();
        let carried_on = neighbours("life - --steps 20 --print last")
            .write_stdin(fs::read(path).unwrap())
            .output()
            .unwrap();
        let board = |text: &str| text.lines().skip(1).take_while(|row| !row.is_empty()).collect::<String>();
        let whole = stdout(&format!("life --seed 2 {flags} --steps 50 --print last"));
        assert_eq!(board(&String::from_utf8(carried_on.stdout).unwrap()), board(&whole), "{name}");
    }
}

#[test]
fn a_world_that_cannot_go_on_is_still_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = neighbours("life - --steps 999 --out last.rle");
    let output =
        run.current_dir(&folder).write_stdin("#CXRLE Pos=1999999990,0\nbo$2bo$3o!").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("end of the plane"));
    assert!(fs::read_to_string(folder.path().join("last.rle")).unwrap().starts_with("#CXRLE Pos=199999999"));
}

#[test]
fn bad_flags_and_files_are_refused_by_name() {
    assert_refused("life --rule B5/S --neighbourhood von-neumann", 2, &["--rule", "has 4"]);
    assert_refused("life --rule WireWorld", 2, &["--rule", "rule tables"]);
    assert_refused("life glider --rule B0/S", 2, &["--rule", "open plane"]);
    assert_refused("life --size 1000000", 2, &["--size", "too large"]);
    assert_refused("life glider --fill 20", 2, &["--fill"]);
    assert_refused("life glider --format rle --print 3", 2, &["--print"]);
    assert_refused("city --format rle", 2, &["not a Life pattern"]);
    assert_refused("life gilder", 1, &["gilder", "neighbours patterns"]);
    assert_refused("life pulsar --size 12", 1, &["13x13", "12x12"]);
    assert_refused("life birth-from-nothing.rle --edges open", 1, &["line 1", "B0"]);
    assert_refused("life city-example.txt", 1, &["city-example.txt: line 1"]);

    assert_refused("survival --founders 2501", 2, &["--founders", "2500"]);
    assert_refused("survival --picks 0", 2, &["--picks"]);
    assert_refused("survival --size 20000", 2, &["--size", "too large"]);
    assert_refused("survival --rule B01/S", 2, &["--rule", "open plane"]);
    assert_refused("survival --from pulsar --size 5 --edges torus", 1, &["13x13", "5x5"]);
}

#[test]
fn survival_starts_half_alive_inside_a_dead_border() {
    let text = stdout("survival --seed 1 --steps 0");
    let rows: Vec<_> = text.lines().skip(1).take(52).collect();
    assert!(text.starts_with("Step 0 (52x52)\n") && rows.concat().matches('O').count() == 1250);
    assert!(
        !rows[0].contains('O')
            && !rows[51].contains('O')
            && rows.iter().all(|row| row.starts_with('.') && row.ends_with('.'))
    );
    assert!(stdout("survival --from glider --steps 0").starts_with("Step 0 (5x5)\n.....\n..O..\n"));
    assert!(stderr("survival --from no-survival.rle").contains("not its rule, B2/S"));
}

#[test]
fn survival_counts_steps_in_picks_and_shows_the_world_after_each() {
    assert_eq!(
        last("survival --seed 1 --picks 250 --steps 8", "births"),
        last("survival --seed 1 --steps 2000", "births")
    );
    assert_eq!(stdout("survival --size 4 --watch --steps 5").matches("Step ").count(), 6);
    assert!(stdout("survival --seed 1 --edges torus --size 20 --fill 99").contains("founders stay immune"));
}

/// What a command prints, and its notes, given `text` as its file.
fn on_text(flags: &str, text: &str) -> (String, String) {
    let run = neighbours(flags).write_stdin(text).assert().success();
    let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

#[test]
fn the_generation_is_carried_on_while_steps_count_from_the_file() {
    let blinker = "#CXRLE Pos=0,0 Gen=100\nx = 3, y = 1\n3o!";
    let (rle, notes) = on_text("life - --steps 5 --format rle", blinker);
    assert_eq!(rle, "#CXRLE Pos=1,-1 Gen=105\nx = 1, y = 3, rule = B3/S23\no$o$o!\n");
    assert!(notes.contains("generation 100, which is step 0"), "{notes}");
    assert_eq!(
        on_text("life - --steps 5 --print 0,5 --format csv", blinker).0,
        "step,population\n0,3\n5,3\n"
    );
    assert!(stdout("life blinker --steps 0 --format rle").starts_with("#CXRLE Pos=0,0\n"));
}

/// The cells are those that `bgolly` 3.3 writes.
#[test]
fn a_b0_file_has_the_future_that_it_has_in_golly() {
    for (rule, steps, cells) in [
        ("B03/S23:T8,8", 1, "2ob2o$2ob2o$2ob2o!"),
        ("B03/S23:T8,8", 2, "5o!"),
        ("B03/S23:T8,8", 3, "2o3b2o$2o3b2o$2o3b2o!"),
        ("AntiLife:T8,8", 1, "o$o$o!"),
        ("AntiLife:T8,8", 2, "3o!"),
    ] {
        let file = format!("x = 3, y = 1, rule = {rule}\n3o!");
        let (rle, _) = on_text(&format!("life - --steps {steps} --format rle"), &file);
        assert_eq!(rle.lines().last(), Some(cells), "{rule} at {steps}");

        let (true_cells, _) = on_text(&format!("life - --steps {steps} --print last"), &file);
        let (read_back, _) = on_text("life - --steps 0", &rle);
        let board = |text: &str| text.lines().skip(1).take(8).collect::<String>();
        assert_eq!(board(&read_back), board(&true_cells), "{rule} at {steps}");
    }
}

#[test]
fn a_b0_rule_within_walls_is_said_to_differ_from_golly() {
    assert!(on_text("life - --steps 0", "x = 1, y = 1, rule = B03/S23:P8,8\no!").1.contains("Golly's walls"));
    assert!(stderr("life --rule B03/S23 --edges walls --format rle").contains("Golly's walls"));
}
