//! `walk`: movers wander until they come to an empty house, as in NetLogo's model.

use std::f64::consts::TAU;

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("walk", "Movers wander off in random directions until they stop in an empty house")
            .title("Wander")
            .destination(wander)
            .rests_when(|measures: Res<CityMeasures>| measures.is_settled() || measures.is_stuck()),
    );
}

const LONGEST_LEG: f64 = 10.0;
/// Someone who has found nothing by then stays. Otherwise a large city that is nearly full would never finish a step.
const MOST_LEGS: u32 = 10_000;

fn wander(In(mut mover): In<Mover>, houses: Res<Houses>) -> Option<Position> {
    if houses.vacant_count() == 0 {
        return None;
    }
    let (mut x, mut y) = (0.0, 0.0);
    (0..MOST_LEGS).find_map(|_| {
        let (heading, length) = (TAU * mover.random.fraction(), LONGEST_LEG * mover.random.fraction());
        let (sine, cosine) = libm::sincos(heading);
        let (next_x, next_y) = (x + length * sine, y + length * cosine);
        // A leg that would cross a wall is drawn again.
        let house =
            houses.beside(mover.home, IVec2::new(f64::round(next_x) as i32, f64::round(next_y) as i32))?;
        (x, y) = (next_x, next_y);
        (house == mover.home || houses.is_vacant(house)).then_some(house)
    })
}
