//! `best`: movers take the house with the highest share of alike neighbours, plus any other terms of utility.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("best", "Movers take the empty house with the highest share alike, if it beats home")
            .title("Take the best house")
            .term("alikeness", |In(it): In<Question>| it.tally.share_alike().map_or(0.0, Share::fraction))
            .chooser(best_house)
            .rests_when(|| true),
    );
}

fn best_house(
    In(mut mover): In<Mover>,
    mut search: Search,
    (houses, utility): (Res<Houses>, Utility),
    mut known: Local<(Neighbourhood, Vec<Share>)>,
) -> Option<Position> {
    if utility.term_count() > 1 || houses.neighbourhood().radius() > 2 {
        let (resident, home) = (mover.resident, mover.home);
        let score = |house| utility.at(resident, house);
        return search.highest(&mut mover, score).filter(|&house| score(house) > score(home));
    }
    // With so few scores, a search for each is far quicker than scoring every house.
    if known.1.is_empty() || known.0 != houses.neighbourhood() {
        *known = (houses.neighbourhood(), houses.neighbourhood().shares());
    }
    let at_home = search.at_home(&mover).share_alike().unwrap_or(Share::NONE);
    let mut better = known.1.iter().rev().take_while(|&&share| share > at_home);
    better.find_map(|&share| search.any(&mut mover, Wish::Alike(share..=share)))
}
