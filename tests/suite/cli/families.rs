//! The further families of Life, HashLife and `identify`, from the terminal.

use std::fs;

use serde_json::{Value, json};

use super::{assert_refused, neighbours, stdout, table};
use crate::life::hashlife::{BLOCK, wallpaper};

fn identify(arguments: &str) -> Value {
    serde_json::from_str(&stdout(&format!("identify {arguments} --format json"))).unwrap()
}

/// The codes are lifelib's.
#[test]
fn identify_gives_the_kind_period_speed_code_and_name() {
    for (pattern, expected) in [
        ("block", json!(["still life", 1, null, "xs4_33", "block"])),
        ("blinker", json!(["oscillator", 2, null, "xp2_7", "blinker"])),
        ("glider", json!(["spaceship", 4, "c/4", "xq4_153", "glider"])),
        ("xq4_6frc", json!(["spaceship", 4, "c/2", "xq4_6frc", "lightweight spaceship"])),
        ("pentadecathlon", json!(["oscillator", 15, null, "xp15_4r4z4r4", "pentadecathlon"])),
        ("pulsar", json!(["oscillator", 3, null, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"])),
        ("xs6_653", json!(["still life", 1, null, "xs6_356", "ship"])),
        ("glider --rule HighLife", json!(["spaceship", 4, "c/4", "xq4_153", null])),
        ("gosper-gun --steps 500", json!(["other", null, null, null, null])),
    ] {
        let found = identify(pattern);
        assert_eq!(json!(["kind", "period", "speed", "apgcode", "name"].map(|key| &found[key])), expected);
    }
    assert_refused("identify xs4_3?", 1, &["no apgcode"]);
    assert_refused("identify glider --steps 0", 2, &["--steps"]);
}

/// The R-pentomino's ash is well known, and Diehard vanishes at step 130.
#[test]
fn identify_and_the_census_say_what_a_pattern_ends_as() {
    let ash = "It ends as eight blocks, six gliders, four beehives, four blinkers, a boat, a ship and a loaf";
    assert!(stdout("identify r-pentomino").contains(&format!("{ash}, from step 1,103.")));
    assert!(stdout("identify diehard").contains("It ends as nothing, from step 130."));
    assert!(stdout("identify r-pentomino --rule Bosco").contains("It died out at step 1."));
    assert!(stdout("census --box 2 --neighbourhood moore --objects").contains("it ends as a block."));
}

#[test]
fn a_census_under_hensels_letters_counts_what_life_counts() {
    let rows = table("census --box 3 --size 20 --steps 30 --rule B2-a/S12");
    for number in [5, 27, 186, 341, 402, 511] {
        let letter = |place: usize| if number >> (8 - place) & 1 == 1 { 'O' } else { '.' };
        let cells = [0, 3, 6].map(|row| String::from_iter((row..row + 3).map(letter))).join("\n");
        let mut run = neighbours("life - --size 20 --steps 30 --rule B2-a/S12 --format json --print last");
        let run: Value = serde_json::from_slice(&run.write_stdin(cells).unwrap().stdout).unwrap();
        assert_eq!(rows[number]["final"], run["population"].to_string(), "pattern {number}");
    }
    assert_refused("census --rule /2/3", 2, &["two states"]);
    assert_refused("census --rule B2/S34H", 2, &["Hensel"]);
    assert_refused("survival --rule /2/3", 2, &["for Life only"]);
}

#[test]
fn every_family_and_surface_carries_on_from_a_file_as_if_it_had_not_stopped() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, extension) in [
        ("--rule 2/13/200 --fill 10", "rle"),
        ("--rule Bosco --fill 50", "rle"),
        ("--rule 12/2/7H:K30*,20", "rle"),
        ("--rule B2-a/S12:S25", "rle"),
        ("--rule B36/S23:T0,20", "rle"),
        ("--rule B3/S23:T31+4,21", "mc"),
        ("--edges open --engine hash", "mc"),
    ] {
        for (writing, extension) in [("--out", extension), ("--save", "neighbours")] {
            let path = folder.path().join("half").with_extension(extension);
            neighbours(&format!("life --seed 2 {flags} --steps 30 {writing}")).arg(&path).assert().success();
            let carried_on = neighbours("life --steps 20 --format rle").arg(&path).unwrap().stdout;
            let whole = stdout(&format!("life --seed 2 {flags} --steps 50 --format rle"));
            assert_eq!(String::from_utf8(carried_on).unwrap(), whole, "{flags} as {extension}");
        }
    }
}

#[test]
fn a_vast_world_is_saved_as_a_tree_and_refused_as_anything_else() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let output = neighbours(arguments).current_dir(&folder).output().unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    fs::write(folder.path().join("vast.mc"), wallpaper(BLOCK, 30)).unwrap();
    assert!(run("life vast.mc --steps 1000 --save vast.neighbours").0);
    assert!(fs::metadata(folder.path().join("vast.neighbours")).unwrap().len() < 4000);
    assert!(
        run("life vast.neighbours --print last --format csv").1.contains(&format!("1100,{}", 1u64 << 56))
    );
    assert!(run("life vast.mc --out vast.png").0);
    for refused in [
        "life vast.mc --format rle",
        "life vast.mc --format cells",
        "life vast.mc --engine tiles",
        "life vast.mc --size 100",
        "life vast.mc --rule /2/3",
        "survival --from vast.mc",
        "identify vast.mc",
    ] {
        let (is_done, said) = run(refused);
        assert!(!is_done && said.contains("too vast"), "{refused}: {said}");
    }
}

#[test]
fn a_glider_that_has_left_the_plane_is_still_drawn() {
    let [near, far] = ["4", "10000000000"].map(|steps| format!("life glider --steps {steps}"));
    let board = |run: &str| String::from_iter(stdout(&format!("{run} --print last")).lines().skip(1).take(3));
    assert_eq!(board(&far), board(&near));
    let picture = neighbours(&format!("{far} --format png")).unwrap().stdout;
    let picture = image::load_from_memory(&picture).unwrap().into_rgb8();
    assert!(picture.pixels().any(|pixel| pixel.0[1] > 200));
}

#[test]
fn within_a_small_budget_hashlife_gets_the_same_cells_and_past_it_stops_and_still_writes() {
    let soup = "life --edges open --size 200 --seed 1 --steps 3000 --format rle";
    assert!(stdout(&format!("{soup} --engine hash --memory 1")) == stdout(soup));

    let folder = tempfile::tempdir().unwrap();
    let mut run = neighbours("life --edges open --size 3000 --seed 1 --engine hash --memory 1 --out last.mc");
    let output = run.current_dir(&folder).output().unwrap();
    assert!(!output.status.success() && String::from_utf8(output.stderr).unwrap().contains("1 MB of memory"));
    let kept = neighbours("life last.mc --steps 0 --format csv").current_dir(&folder).unwrap().stdout;
    assert!(String::from_utf8(kept).unwrap().contains("0,3150000"));
}

#[test]
fn a_damaged_file_of_a_newer_format_is_refused_with_its_line() {
    for (text, cause) in [
        ("[M2]\n$*$\n4 1 0 0 2\n", "line 3: square 2 has not been given"),
        ("[M2]\n$*$\n5 1 0 0 1\n", "line 3: square 1 is not a quarter"),
        ("[M2]\n.........*$\n", "line 2: a square that is drawn has only 8"),
        ("[M2]\n$*$\n4 1 0 0 1\n**$\n", "cut short"),
        ("[M2]\n$*$\n4 1 0 0 1\n4 0 1 0 0\n", "cut short"),
        ("[M2]\n#R WireWorld\n1 0 1 2 3\n", "rule tables"),
        ("#MCell 4.00\n#RULE /2/3\n#L A.C\n", "line 3"),
        ("#MCell 4.00\n#BOARD wide\n#WRAP 1\n", "line 2: write the board"),
        (
            "#MCell 4.00\n#GAME 1D totalistic\n#RULE R2,C0,M1,S2,B2\n#L A\n",
            "line 2: the game \"1D totalistic\"",
        ),
        ("x = 1, y = 1, rule = 2/13/30\np\nA!", "line 2: 'p' in column 1 begins a state above 24"),
        ("x = 3, y = 3\nbo$2bo$", "only 2 of its 3 rows, so it may have been cut short"),
        ("x = 1, y = 1, rule = 2/13/30\npG!", "state, 31, but the file's rule has only 0 to 29"),
    ] {
        let said =
            String::from_utf8(neighbours("life -").write_stdin(text).output().unwrap().stderr).unwrap();
        assert!(said.contains(cause), "{text}: {said}");
    }
}

#[test]
fn a_vast_line_is_drawn_without_visiting_its_cells() {
    let doublings: String = (4..=60).map(|power| format!("{power} {0} {0} 0 0\n", power - 3)).collect();
    let mut run = neighbours("life - --steps 0 --format png");
    let png = run.write_stdin(format!("[M2]\n********$\n{doublings}")).unwrap().stdout;
    let picture = image::load_from_memory(&png).unwrap().into_rgb8();
    let middle = picture.get_pixel(picture.width() / 2, picture.height() / 2);
    assert!(middle[1] > middle[0] + 20, "{middle:?} is not a live cell's green");
}

#[test]
fn a_run_that_tries_hashlife_and_has_too_little_memory_goes_on_with_tiles() {
    let soup = "life --edges open --size 2000 --seed 1 --steps 36000 --print last";
    assert_eq!(table(&format!("{soup} --memory 1")), table(&format!("{soup} --engine tiles")));
}

#[test]
fn a_glider_costs_no_more_on_an_enormous_klein_bottle() {
    let rows = table("life glider --rule B3/S23:K1000000000*,1000000000 --steps 100 --print last");
    assert_eq!(rows[0]["population"], "5");
}

#[test]
fn identify_says_when_it_gave_up_and_follows_a_large_pattern_that_settles() {
    assert!(
        stdout("identify block --rule R500,C0,M1,S1..9,B1..9,NC").contains("too large to follow further")
    );
    assert_eq!(identify("gosper-gun --steps 500")["watched_in_vain"], 500);

    // A single cell is gone after a step, and leaves 10,000 blocks.
    let row = format!("{}$", "2o2b".repeat(100));
    let file = format!("{}o!", format!("{row}{row}2$").repeat(100));
    let said = neighbours("identify - --format json").write_stdin(file).unwrap().stdout;
    let found: Value = serde_json::from_slice(&said).unwrap();
    assert_eq!((&found["settles_at"], &found["final_period"]), (&json!(1), &json!(1)));
}

#[test]
fn a_saved_world_that_loses_states_to_a_new_rule_says_so() {
    let folder = tempfile::tempdir().unwrap();
    neighbours("life --rule 345/2/4 --seed 1 --steps 5 --save a.neighbours").current_dir(&folder).unwrap();
    let said = neighbours("life a.neighbours --rule Life").current_dir(&folder).unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("B3/S23 has only 2 states"));
}

#[test]
fn a_world_that_dies_during_a_leap_is_said_to_have_died() {
    let report = stdout("life diehard --engine hash --steps 1000 --print last --format json");
    assert!(report.contains(r#""fate": "died""#), "{report}");
}

#[test]
fn a_rule_that_macrocell_cannot_hold_is_refused_before_the_run() {
    assert_refused(
        "life --rule 345/2/4 --seed 1 --size 500 --steps 1000000000 --format mc",
        2,
        &["macrocell holds only"],
    );
}

#[test]
fn an_apgcode_that_cannot_be_right_is_refused() {
    assert_refused("life xs5_33", 1, &["5 cells, but the code has 4"]);
    assert_refused("life xq4_", 1, &["no cells"]);
    assert_refused("life yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 1, &["only xs, xp and xq"]);
}

#[test]
fn a_sweep_says_how_to_list_a_rule_with_commas() {
    let sweep = "sweep --model life --runs 1 --seed 4 --steps 1 --vary rule=R5,C0,M1,S34..58,B34..45,NM";
    assert_refused(sweep, 2, &["needs a ; after it"]);
    assert_eq!(table(&format!("{sweep};")).len(), 1);
}

#[test]
fn a_generation_past_64_bits_is_written_exactly() {
    let file = "#CXRLE Gen=18446744073709551615\nx = 3, y = 1\n3o!";
    let written = neighbours("life - --steps 5 --format rle").write_stdin(file).unwrap().stdout;
    assert!(String::from_utf8(written).unwrap().contains("Gen=18446744073709551620"));
}

#[test]
fn a_run_that_its_budget_has_slowed_says_so() {
    let soup = "life --edges open --size 200 --seed 1 --steps 3000 --print last --engine hash";
    assert!(stdout(&format!("{soup} --memory 1")).contains("filled its 1 MB"));
    assert!(!stdout(soup).contains("filled its"));
}

#[test]
fn a_file_of_very_many_steps_comes_with_advice() {
    // The folder is missing, so that the run is refused before it begins.
    assert_refused(
        "life gosper --steps 100000 --out no/such/folder.gif",
        1,
        &["--every or --print writes fewer"],
    );
}

#[test]
fn a_sweep_runs_any_family() {
    let rows = table(
        "sweep --model life --vary rule=/2/3:T20,20;R5,C0,M1,S34..58,B34..45,NM --fill 50 --runs 1 --seed 4 --steps 9",
    );
    let alone =
        table(&format!("life --rule Bosco --fill 50 --seed {} --steps 9 --print last", rows[1]["seed"]));
    assert_eq!(rows[1]["population"], alone[0]["population"]);
}
