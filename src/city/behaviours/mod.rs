//! The behaviours that come with the city. Each uses only the prelude, as a user's would.

mod adapting;
mod best;
mod logit;
mod look;
mod nearest;
pub(super) mod planning;
mod restless;
mod swap;
pub(super) mod turnover;
mod varied;
mod walk;
mod want_mix;

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        want_mix::plugin,
        varied::plugin,
        look::plugin,
        nearest::plugin,
        best::plugin,
        walk::plugin,
        logit::plugin,
        swap::plugin,
        restless::plugin,
        turnover::plugin,
        adapting::plugin,
        planning::plugin,
    ));
}
