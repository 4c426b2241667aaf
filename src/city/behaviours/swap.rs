//! `swap`: movers trade houses with each other.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("swap", "Movers pair up at random, and a pair of different colours trades houses")
            .title("Swap houses")
            .decides(WHERE_MOVERS_GO)
            .systems(CitySet::Relocate, swap)
            .rests_when(the_unhappy_are_all_alike),
    );
}

fn swap(dice: Res<Dice>, mut residents: Query<(Entity, &Position, &Colour, &mut Mood)>, mut moves: Moves) {
    let mut movers = Vec::new();
    for (resident, &home, &colour, mut mood) in residents.iter_mut().filter(|(.., mood)| mood.is_moving()) {
        mood.set_moving(false);
        movers.push((home, colour, resident));
    }
    // A query has no set order, so the shuffle starts from reading order.
    movers.sort_unstable();
    dice.random().shuffle(&mut movers);
    for [(_, colour, one), (_, other_colour, other)] in movers.as_chunks().0 {
        if colour != other_colour {
            moves.swap(*one, *other);
        }
    }
}

fn the_unhappy_are_all_alike(residents: Query<(&Colour, &Mood)>) -> bool {
    let mut colours = residents.iter().filter(|(_, mood)| !mood.is_happy()).map(|(colour, _)| colour);
    colours.next().is_none_or(|first| colours.all(|colour| colour == first))
}
