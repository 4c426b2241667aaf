//! `on-foot`: movers take the first house that suits them of those that they can walk to.

use super::walking::Walks;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city(
            "on-foot",
            "Movers walk to the closest house where they would be happy, and cannot cross water",
        )
        .title("Move on foot")
        .settings(OnFoot { steps: 20 })
        .parameter("steps", "Longest walk", 1..=60, |own| &mut own.steps)
        .destination(first_happy_house)
        .rests_when(|| true),
    );
}

#[derive(Resource, Clone)]
struct OnFoot {
    steps: u32,
}

fn first_happy_house(
    In(mover): In<Mover>,
    (on_foot, houses): (Res<OnFoot>, Res<Houses>),
    walks: Walks,
    happiness: Happiness,
) -> Option<Position> {
    let suits = |house| happiness.at(mover.resident, house).is_some_and(|verdict| verdict.is_happy());
    // Home comes first, since those who moved earlier in the step may have made it suit.
    walks
        .from(mover.home, on_foot.steps)
        .find(|&house| (house == mover.home || houses.is_vacant(house)) && suits(house))
}
