//! `school`: those who live near one are at ease with any neighbours.

use super::{
    ease::easing,
    sites::{Schools, draw, houses_near},
};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(easing(
        Behaviour::city("school", "Those who live near a school are at ease with any neighbours")
            .title("Schools")
            .settings(Schools { at: default(), reach: 3 })
            .places("at", "Where they are", |own| &mut own.at)
            .parameter("reach", "Reach", 1..=20, |own| &mut own.reach)
            .condition("a school stands here", is_not_on_site)
            .marks("school", mark),
    ));
}

fn is_not_on_site(In(question): In<Question>, schools: Res<Schools>) -> bool {
    !schools.at.contains(&question.house)
}

fn mark(schools: Res<Schools>, houses: Res<Houses>) -> Vec<Mark> {
    draw(&schools.at, Sign::School, &houses_near(&schools.at, schools.reach, &houses), [0x6c, 0xb4, 0xff])
}
