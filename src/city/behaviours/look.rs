//! `look`: movers take only a house where they would be happy.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("look", "Movers take a random empty house among those where they would be happy")
            .title("Look before moving")
            .destination(any_happy_house)
            .rests_when(|| true),
    );
}

fn any_happy_house(In(mut mover): In<Mover>, mut search: Search) -> Option<Position> {
    search.any(&mut mover, Wish::Happiness)
}
