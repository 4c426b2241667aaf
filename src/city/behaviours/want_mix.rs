//! `want-mix`: residents are also unhappy when too many neighbours are like them.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("want-mix", "Residents are also unhappy when too many of their neighbours are alike")
            .title("Want a mix")
            .resource(WantMix { limit: Share::percent(80) })
            .parameter("limit", "Share alike, at most", Share::NONE..=Share::ALL, |own| &mut own.limit)
            .condition("I want more of a mix", is_mixed),
    );
}

#[derive(Resource, Clone, Reflect)]
struct WantMix {
    limit: Share,
}

fn is_mixed(In(question): In<Question>, wish: Res<WantMix>) -> bool {
    question.tally.share_alike().is_none_or(|share| share <= wish.limit)
}
