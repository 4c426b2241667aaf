//! `mixed-block`: the houses of a block are kept for each colour in turn, like the squares of a chessboard.

use super::{
    ease::easing,
    invite::Invitations,
    sites::{Blocks, draw, houses_about},
};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(easing(
        Behaviour::city(
            "mixed-block",
            "The houses of a block are kept for each colour in turn, and its tenants are at ease",
        )
        .title("Blocks kept mixed")
        .settings(Blocks { at: default(), reach: 2, colours: 2 })
        .places("at", "Where they are", |own| &mut own.at)
        .parameter("reach", "Reach", 1..=10, |own| &mut own.reach)
        .parameter("colours", "Colours that share it", 2..=6, |own| &mut own.colours)
        .condition("the block's office stands here", is_not_on_site)
        .condition("this house is kept for another colour", is_kept_for_me)
        .systems(CitySet::Decide, find_tenants)
        .marks("mixed block", mark),
    ));
}

fn is_not_on_site(In(question): In<Question>, blocks: Res<Blocks>) -> bool {
    !blocks.at.contains(&question.house)
}

fn is_kept_for_me(In(Question { house, colour, .. }): In<Question>, blocks: Res<Blocks>) -> bool {
    !blocks.contain(house) || (house.x + house.y) as usize % blocks.colours as usize == colour.index()
}

fn find_tenants(blocks: Res<Blocks>, houses: Res<Houses>, mut invitations: Invitations) {
    invitations.fill(houses_about(&blocks.at, blocks.reach, &houses));
}

fn mark(blocks: Res<Blocks>, houses: Res<Houses>) -> Vec<Mark> {
    draw(&blocks.at, Sign::Flats, &houses_about(&blocks.at, blocks.reach, &houses), [0xc9, 0xa4, 0xff])
}
