//! The sentences and table cells that the text and the page share.

use crate::{
    behaviour::Unit,
    lab::{Mean, Shard, Summary, Sweep},
    words::{count, plural},
};

pub(super) fn scope(sweep: &Sweep, shard: Shard) -> String {
    let part = match shard {
        Shard::WHOLE => String::new(),
        Shard { number, out_of } => {
            format!(" This is shard {number} of {out_of}, and has only its own runs.")
        }
    };
    let settings = if sweep.points() > 1 {
        format!(" at each of {} settings", count(sweep.points() as u64))
    } else {
        String::new()
    };
    let (runs, steps) = (plural(sweep.runs, "run"), plural(sweep.steps, "step"));
    format!("{runs} of {steps}{settings}, from seed {}.{part}", sweep.base.seed)
}

pub(super) fn settling(sweep: &Sweep, summary: &Summary) -> String {
    match (summary.unsettled(), count(sweep.last_step())) {
        (_, steps) if !sweep.can_settle() => format!("Every run went on to step {steps}."),
        (0, steps) => format!("Every run had settled by step {steps}."),
        (some, steps) => {
            format!("{} of {} had not settled by step {steps}.", count(some), plural(summary.runs(), "run"))
        }
    }
}

/// Such as "0.742 ± 0.005".
pub(super) fn with_margin(mean: Mean, unit: Unit) -> String {
    let Some(value) = mean.value() else { return String::new() };
    let decimals = match (unit, value.abs()) {
        (Unit::Share, _) | (Unit::Number, ..10.0) => 3,
        (_, ..100.0) => 1,
        _ => 0,
    };
    let margin = mean.margin().map(|margin| format!(" ± {margin:.decimals$}")).unwrap_or_default();
    format!("{value:.decimals$}{margin}")
}

/// The headings of the table of means, after the varied settings.
pub(super) fn headings(sweep: &Sweep) -> impl Iterator<Item = &'static str> {
    let settling = sweep.can_settle().then_some(["settled", "settled_at"]);
    settling.into_iter().flatten().chain(sweep.columns().into_iter().map(|column| column.name))
}

pub(super) fn means(sweep: &Sweep, summary: &Summary, point: usize) -> Vec<String> {
    let point = &summary.points[point];
    let settled =
        format!("{}{}/{}", if point.has_unsettled() { "* " } else { "" }, point.settled(), point.runs);
    let figures =
        (0..).zip(sweep.columns()).map(|(index, column)| with_margin(point.figure(index), column.unit));
    let settling = sweep.can_settle().then(|| [settled, with_margin(point.settled_at, Unit::Count)]);
    settling.into_iter().flatten().chain(figures).collect()
}
