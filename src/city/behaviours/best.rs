//! `best`: movers take the house with the highest share of alike neighbours.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("best", "Movers take the empty house with the highest share alike, if it beats home")
            .title("Take the best house")
            .destination(best_house)
            .rests_when(|| true),
    );
}

fn best_house(
    In(mut mover): In<Mover>,
    mut search: Search,
    houses: Res<Houses>,
    mut known: Local<(Neighbourhood, Vec<Share>)>,
) -> Option<Position> {
    if known.1.is_empty() || known.0 != houses.neighbourhood() {
        *known = (houses.neighbourhood(), houses.neighbourhood().shares());
    }
    let at_home = search.at_home(&mover).share_alike().unwrap_or(Share::NONE);
    let mut better = known.1.iter().rev().take_while(|&&share| share > at_home);
    better.find_map(|&share| search.any(&mut mover, Wish::Alike(share..=share)))
}
