//! A census's summary as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::wording;
use crate::census::{Census, CensusSettings, Record, Task};

pub(super) fn write(census: &Census, out: &mut dyn Write) -> io::Result<()> {
    let settings = census.settings();
    let report = json!({
        "model": "census",
        "settings": { "size": settings.size.to_string(), "steps": settings.steps, "box": settings.box_side },
        "patterns": settings.patterns(),
        "neighbourhoods": census.tasks().iter().map(|task| task_json(settings, task)).collect::<Vec<_>>(),
    });
    writeln!(out, "{report:#}")
}

fn task_json(settings: &CensusSettings, task: &Task) -> Value {
    let summary = task.summary();
    let record = |record: Option<Record>| {
        record.map(|Record { figure, pattern, .. }| json!({ "value": figure, "pattern": pattern, "rle": wording::rle(settings, pattern) }))
    };
    json!({
        "neighbourhood": task.rule().neighbourhood().name(),
        "rule": task.cell_rule().to_string(),
        "shrank": summary.shrank,
        "grew": summary.grew,
        "same": summary.same,
        "died": summary.died,
        "mean_steps_to_die": summary.mean_steps_to_die(),
        "fates": summary.endings().map(|(name, patterns)| (name.into(), patterns.into())).collect::<Map<_, _>>(),
        "histograms": { "final": summary.final_populations, "died_at": summary.steps_to_die, "period": summary.periods },
        "records": {
            "longest_to_die": record(summary.longest_to_die),
            "largest": record(summary.largest),
            "longest_period": record(summary.longest_period),
        },
    })
}
