//! The census beside the plain C program in `benches/baseline`, and the figures that it gave.

use std::collections::BTreeMap;

use neighbours::prelude::*;

use crate::child::timed;

fn four_tasks() -> CensusSettings {
    let mut settings = CensusSettings::default();
    settings.rules.push(LifeRule::CONWAY.on(Neighbourhood::Diamond).unwrap());
    settings
}

#[test]
fn the_exercise_and_the_diamond_give_the_reference_figures() {
    let census = Census::take(&four_tasks()).unwrap();
    let (mut summaries, mut histograms) = (Vec::new(), Vec::new());
    for task in census.tasks() {
        let (name, summary) = (task.rule().neighbourhood(), task.summary());
        summaries.push(format!(
            "{name},{},{},{},{},{:.4},{},{}",
            summary.shrank,
            summary.grew,
            summary.same,
            summary.died,
            summary.mean_steps_to_die().unwrap(),
            summary.longest_to_die.unwrap().figure,
            summary.largest.unwrap().figure
        ));
        for (measure, counts) in [("final", &summary.final_populations), ("died_at", &summary.steps_to_die)] {
            histograms.extend(
                counts.iter().map(|(value, patterns)| format!("{name},{measure},{value},{patterns}")),
            );
        }
    }
    assert_eq!(
        summaries,
        include_str!("../../reference/census-summary.csv").lines().skip(1).collect::<Vec<_>>()
    );
    assert_eq!(
        histograms,
        include_str!("../../reference/census-histograms.csv").lines().skip(1).collect::<Vec<_>>()
    );
}

#[test]
fn the_summary_is_what_its_patterns_add_up_to() {
    let census = Census::take(&super::settings("B3/S23", "12x9", 33, 4)).unwrap();
    let task = &census.tasks()[0];
    let trials: Vec<_> = (0..).map_while(|number| task.trial(number)).collect();
    let mut endings = BTreeMap::new();
    trials.iter().for_each(|trial| *endings.entry(trial.ending.name()).or_default() += 1);
    assert_eq!(task.summary().endings().collect::<BTreeMap<_, _>>(), endings);

    let slowest = (0..)
        .zip(&trials)
        .min_by_key(|&(number, trial)| (std::cmp::Reverse(trial.died_at), trial.initial, number));
    assert_eq!(task.summary().longest_to_die.map(|record| record.pattern), slowest.map(|(number, _)| number));
}

#[test]
#[ignore = "needs a C compiler"]
fn every_pattern_ends_as_it_does_in_the_c_program() {
    let program = format!("{}/census-baseline", env!("CARGO_TARGET_TMPDIR"));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline/census.c");
    timed("cc").args(["-O3", "-march=native", source, "-o", &program]).assert().success();

    for (size, steps) in [(4, 9), (5, 20), (6, 31), (7, 0), (9, 1), (17, 45), (64, 11), (65, 7), (224, 1)] {
        let mut settings = four_tasks();
        (settings.size, settings.steps) = (Size::new(size, size).unwrap(), steps);
        for task in Census::take(&settings).unwrap().tasks() {
            let arguments = [task.rule().neighbourhood().to_string(), size.to_string(), steps.to_string()];
            let theirs =
                String::from_utf8(timed(&program).args(&arguments).output().unwrap().stdout).unwrap();
            assert_eq!(theirs.lines().count(), 1 + 65_536);
            for (number, row) in (0..).zip(theirs.lines().skip(1)) {
                let trial = task.trial(number).unwrap();
                let died_at = trial.died_at.map_or(String::new(), |step| step.to_string());
                assert_eq!(
                    format!("{number},{},{},{died_at}", trial.initial, trial.last),
                    row,
                    "{arguments:?}"
                );
            }
        }
    }
}
