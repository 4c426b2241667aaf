//! `park`: people come to fill the empty houses around one, and are at ease there.

use super::{
    ease::easing,
    invite::Invitations,
    sites::{Parks, draw, houses_near},
};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(easing(
        Behaviour::city(
            "park",
            "People who can walk to a park fill the empty houses around it, and are at ease there",
        )
        .title("Parks")
        .settings(Parks { at: default(), reach: 2 })
        .places("at", "Where they are", |own| &mut own.at)
        .parameter("reach", "Reach", 1..=10, |own| &mut own.reach)
        .condition("a park lies here", is_not_on_site)
        .systems(CitySet::Decide, draw_people)
        .marks("park", mark),
    ));
}

fn is_not_on_site(In(question): In<Question>, parks: Res<Parks>) -> bool {
    !parks.at.contains(&question.house)
}

fn draw_people(parks: Res<Parks>, houses: Res<Houses>, mut invitations: Invitations) {
    invitations.fill(houses_near(&parks.at, parks.reach, &houses));
}

fn mark(parks: Res<Parks>, houses: Res<Houses>) -> Vec<Mark> {
    draw(&parks.at, Sign::Park, &houses_near(&parks.at, parks.reach, &houses), [0xc6, 0xe8, 0x7a])
}
