//! `bridge`: people on foot can cross the water there. `walking.rs` takes it into account.

use super::{sites::Bridges, walking::span};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("bridge", "People on foot can cross the water at a bridge")
            .title("Bridges")
            .needs("on-foot")
            .settings(Bridges::default())
            .places("at", "Where they are", |own| &mut own.at)
            .marks("bridge", mark),
    );
}

/// One that has no water to cross is only a ring.
fn mark(bridges: Res<Bridges>, houses: Res<Houses>) -> Vec<Mark> {
    let marks = |&site: &Position| match &span(site, &houses)[..] {
        [] => vec![Mark::ring(site)],
        cells => cells.iter().map(|&cell| Mark::sign(cell, Sign::Bridge)).collect(),
    };
    bridges.at.iter().flat_map(marks).collect()
}
