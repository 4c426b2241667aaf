//! `nearest`: movers take the closest house where they would be happy.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("nearest", "Movers take the closest empty house where they would be happy")
            .title("Move close by")
            .destination(nearest_happy_house)
            .rests_when(|| true),
    );
}

fn nearest_happy_house(In(mut mover): In<Mover>, mut search: Search) -> Option<Position> {
    search.nearest(&mut mover, Wish::Happiness)
}
