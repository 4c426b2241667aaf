//! A model of a user's, run as the Sugarscape example, and sweeps of models other than the city.

#[path = "../../examples/sugarscape.rs"]
#[expect(dead_code, reason = "its `main` is run as a program")]
mod sugarscape;

use std::{collections::HashMap, fs, path::PathBuf, process::Output};

use neighbours::prelude::Simulation;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::child::{NEIGHBOURS, example, timed};

/// Two foragers fill the board, so neither moves. Each has 5 sugar and burns 1 a step. One stands on a
/// cell that holds 4, and the other on bare ground.
const PAIR: &str = "--map pair.txt --founders 2 --vision 1 --metabolism 1 --seed 1";

type Row = HashMap<String, String>;

/// A program, and a folder of its own to run in.
struct Program(PathBuf, TempDir);

impl Program {
    fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into(), TempDir::new().unwrap())
    }

    fn sugarscape() -> Self {
        let program = Self::new(example("sugarscape"));
        program.write("pair.txt", "40\n");
        program
    }

    fn path(&self, name: &str) -> PathBuf {
        self.1.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn output(&self, arguments: &str) -> Output {
        timed(&self.0).args(arguments.split_whitespace()).current_dir(&self.1).output().unwrap()
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let output = self.output(arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn table(&self, arguments: &str) -> Vec<Row> {
        let text = self.run(&format!("{arguments} --format csv"));
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, causes: &[&str]) {
        let output = self.output(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {message}");
        assert!(output.stdout.is_empty(), "{arguments} printed a result");
        assert!(causes.iter().all(|cause| message.contains(cause)), "{arguments}: {message}");
    }

    /// Sweeps two `values` of a `setting`, and replays each row as a single run.
    #[track_caller]
    fn assert_rows_replay(&self, model: &str, (setting, values): (&str, &str), columns: &[&str]) {
        let rows = self.table(&format!("sweep --model {model} --vary {setting}={values} --runs 2 --seed 7"));
        assert_eq!(rows.len(), 4);
        for row in rows {
            let single = format!("{model} --{setting} {} --seed {} --print last", row[setting], row["seed"]);
            let single = &self.table(&single)[0];
            for &name in columns {
                assert_eq!(row[name], single[name], "{name} in {row:?}");
            }
        }
    }
}

fn column(rows: &[Row], name: &str) -> Vec<f64> {
    rows.iter().map(|row| row[name].parse().unwrap()).collect()
}

#[test]
fn gini_is_as_worked_by_hand() {
    // The gaps between all ordered pairs of 1, 2, 3 and 4 add up to 20, and 20 / (2 × 4 × 10) is a quarter.
    assert_eq!(sugarscape::gini(vec![3, 1, 4, 2]), Some(0.25));
    assert_eq!(sugarscape::gini(vec![0, 8, 0, 0]), Some(0.75));
    assert_eq!(sugarscape::gini(vec![7; 3]), Some(0.0));
    assert_eq!(sugarscape::gini(vec![]), None);
}

#[test]
fn the_subcommand_gives_the_figures_worked_by_hand() {
    let rows = Program::sugarscape().table(&format!("sugarscape {PAIR} --steps 5"));
    // One has 8 from the first step on, and the other 4, 3, 2, 1 and then starves.
    assert_eq!(column(&rows, "wealth"), [10.0, 12.0, 11.0, 10.0, 9.0, 8.0]);
    assert_eq!(column(&rows, "foragers"), [2.0, 2.0, 2.0, 2.0, 2.0, 1.0]);
    for (gini, expected) in
        column(&rows, "gini").iter().zip([0.0, 4.0 / 24.0, 5.0 / 22.0, 0.3, 7.0 / 18.0, 0.0])
    {
        assert!((gini - expected).abs() < 1e-6, "{gini} is not {expected}");
    }
}

#[test]
fn text_has_the_board_and_its_legend_and_json_has_the_settings() {
    let program = Program::sugarscape();
    let text = program.run(&format!("sugarscape {PAIR} --steps 5"));
    assert!(text.starts_with("Step 0 (2x1)\nRR\n") && text.contains("R is a forager"), "{text}");

    let report = program.run(&format!("sugarscape {PAIR} --steps 5 --growback instant --format json"));
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!((&report["model"], &report["population"]), (&json!("sugarscape"), &json!(1)));
    assert_eq!(report["settings"]["growback"], "instant");
    assert_eq!(report["settings"]["map"], "pair.txt");
    assert_eq!(report["settings"]["replace"], false);
    assert_eq!(report["settings"]["vision"], 1);
}

#[test]
fn saving_and_going_on_gives_the_world_of_a_straight_run() {
    let (program, start) = (Program::sugarscape(), "sugarscape --seed 3 --replace on");
    program.run(&format!("{start} --steps 20 --save straight.neighbours"));
    program.run(&format!("{start} --steps 8 --save half.neighbours"));
    program.run("sugarscape --from half.neighbours --steps 12 --save resumed.neighbours");
    assert!(program.read("resumed.neighbours") == program.read("straight.neighbours"));
}

#[test]
fn a_saved_world_keeps_its_switch_choice_and_file_and_flags_override_them() {
    let program = Program::sugarscape();
    program
        .run(&format!("sugarscape {PAIR} --growback instant --replace on --steps 1 --save pair.neighbours"));
    fs::remove_file(program.path("pair.txt")).unwrap();
    let wealth_at_5 = |flags: &str| {
        let rows =
            program.table(&format!("sugarscape --from pair.neighbours --steps 4 --print last {flags}"));
        column(&rows, "wealth")
    };
    // The lucky one gains 3 a step, and a newborn with 5 takes the other's place.
    assert_eq!(wealth_at_5(""), [25.0]);
    assert_eq!(wealth_at_5("--replace off"), [20.0]);
    assert_eq!(wealth_at_5("--growback gradual"), [13.0]);
}

#[test]
fn a_sweep_varies_a_switch_a_choice_and_a_file() {
    let program = Program::sugarscape();
    let sweep = "sweep --model sugarscape --runs 1 --steps 5";
    let rows =
        program.table(&format!("{sweep} {PAIR} --vary growback=gradual,instant --vary replace=off,on"));
    assert_eq!(column(&rows, "wealth"), [8.0, 13.0, 20.0, 25.0]);

    program.write("rich.txt", "44\n");
    let rows = program.table(&format!("{sweep} --founders 2 --metabolism 1 --vary map=pair.txt,rich.txt"));
    assert_eq!(column(&rows, "wealth"), [8.0, 16.0]);
    assert_eq!(rows[1]["map"], "rich.txt");
}

#[test]
fn bad_values_are_refused_with_what_would_do() {
    let program = Program::sugarscape();
    program.write("ragged.txt", "40\n4\n");
    program.run(&format!("sugarscape {PAIR} --steps 1 --save pair.neighbours"));
    program.assert_refused("sugarscape --vision 11", &["--vision", "from 1 to 10"]);
    program.assert_refused("sugarscape --growback slow", &["--growback", "gradual, instant"]);
    program.assert_refused("sugarscape --replace maybe", &["--replace", "off, on"]);
    program.assert_refused("sugarscape --map missing.txt", &["--map", "missing.txt"]);
    program.assert_refused("sugarscape --map ragged.txt", &["ragged.txt", "equal rows"]);
    program.assert_refused("sugarscape --from pair.neighbours --founders 9", &["--founders", "new world"]);
    program.assert_refused("city --from pair.neighbours", &["pair.neighbours", "sugarscape"]);
    program.assert_refused("sweep --model sugarscape --vary growback=slow", &["gradual, instant"]);
    program.assert_refused("sweep --model sugarscape --vary threshold=30", &["threshold", "vision"]);
    program.assert_refused("sweep --model spice", &["spice", "sugarscape"]);
}

#[test]
fn a_sweep_of_a_users_model_has_the_rows_of_single_runs() {
    let columns = ["step", "gini", "foragers", "wealth"];
    Program::sugarscape().assert_rows_replay("sugarscape --steps 10", ("vision", "1,6"), &columns);
}

#[test]
fn a_sweep_of_life_has_the_rows_of_single_runs() {
    let columns = ["step", "population"];
    Program::new(NEIGHBOURS).assert_rows_replay("life --size 20 --steps 40", ("fill", "5,35"), &columns);
}

#[test]
fn a_sweep_of_survival_has_the_rows_of_single_runs() {
    let columns = ["step", "population", "density", "width", "height"];
    let model = "survival --size 12 --picks 20 --steps 30";
    Program::new(NEIGHBOURS).assert_rows_replay(model, ("fill", "20,70"), &columns);
}

#[test]
fn a_simulation_has_the_figures_of_the_subcommand() {
    let rows = Program::sugarscape().table("sugarscape --seed 5 --steps 12 --print last");
    let mut run = Simulation::start(sugarscape::USUAL, 5).unwrap();
    run.run(12).unwrap();
    assert_eq!((run.steps_made(), run.rested_since()), (12, None));
    for name in ["foragers", "wealth"] {
        assert_eq!(run.figure(name).unwrap(), Some(column(&rows, name)[0]), "{name}");
    }
    assert!(run.figure("spice").unwrap_err().to_string().contains("gini"));
}

#[test]
fn reports_do_not_speak_of_settling_for_a_model_that_never_rests() {
    for format in ["text", "html"] {
        let sweep = format!(
            "sweep --model sugarscape {PAIR} --vary replace=on,off --runs 2 --steps 3 --format {format}"
        );
        let report = Program::sugarscape().run(&sweep);
        assert!(report.contains("went on to step 3") && !report.contains("settled"), "{report}");
    }
}
