//! One object, written piece by piece so that a long sweep needs no more memory than a short one.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::lab::{Mean, Row, Shard, Summary, Sweep};

pub(super) fn write_opening(sweep: &Sweep, shard: Shard, out: &mut dyn Write) -> io::Result<()> {
    let mut settings = json!({
        "arguments": sweep.command().arguments(),
        "varied": sweep.axes.iter().map(|axis| &axis.name).collect::<Vec<_>>(),
        "runs": sweep.runs,
        "steps": sweep.steps,
        "seed": sweep.base.seed,
        "shard": [shard.number, shard.out_of],
    });
    sweep.every.into_iter().for_each(|gap| settings["every"] = gap.get().into());
    write!(out, "{{\n  \"model\": \"sweep\",\n  \"settings\": {settings},\n  \"rows\": [")
}

/// A cell of a table as a number, a word or `null`.
fn value(cell: &str) -> Value {
    if cell.is_empty() { Value::Null } else { cell.parse().map_or_else(|_| cell.into(), Value::Number) }
}

pub(super) fn write_row(sweep: &Sweep, row: &Row, is_first: bool, out: &mut dyn Write) -> io::Result<()> {
    row.lines(sweep).enumerate().try_for_each(|(index, cells)| {
        let object: Value =
            Row::header(sweep).into_iter().zip(cells).map(|(name, cell)| (name, value(&cell))).collect();
        write!(out, "{}\n    {object}", if is_first && index == 0 { "" } else { "," })
    })
}

pub(super) fn write_closing(sweep: &Sweep, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "\n  ],\n  \"means\": [")?;
    let interval =
        |mean: Mean| json!({ "mean": mean.value(), "margin": mean.margin(), "runs": mean.count() });
    let mut separator = "";
    for (index, point) in summary.points.iter().enumerate().filter(|(_, point)| point.runs > 0) {
        let varied = sweep.axes.iter().zip(sweep.labels_at(index));
        let mut object: Map<_, _> = varied.map(|(axis, label)| (axis.name.clone(), value(label))).collect();
        let (settled, stuck) = (point.settled(), point.stuck);
        let states = json!({ "settled": settled, "stuck": stuck, "moving": point.runs - settled - stuck });
        object.insert("states".into(), states);
        object.insert("settled_at".into(), interval(point.settled_at));
        object.extend(
            (0..).zip(sweep.columns()).map(|(at, column)| (column.name.into(), interval(point.figure(at)))),
        );
        if sweep.every.is_some() {
            let at = |(step, means): (u64, &[Mean])| -> Value {
                let figures =
                    sweep.columns().into_iter().zip(means).map(|(column, &it)| (column.name, interval(it)));
                [("step", step.into())].into_iter().chain(figures).collect()
            };
            object.insert("series".into(), point.series(sweep).map(at).collect());
        }
        write!(out, "{}\n    {}", std::mem::replace(&mut separator, ","), Value::from(object))?;
    }
    writeln!(out, "\n  ]\n}}")
}
