//! `high-rent`: only the first colour can afford some houses. `rent-help`: near its office, anyone can.

use bevy::ecs::system::SystemParam;

use super::sites::{Parks, draw, houses_near};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city(
            "high-rent",
            "Only the first colour can afford the houses near these places, or near a park",
        )
        .title("High rents")
        .settings(HighRent { at: default(), reach: 3 })
        .places("at", "Where they are", |own| &mut own.at)
        .parameter("reach", "Reach", 1..=20, |own| &mut own.reach)
        .condition("I cannot afford the rent", is_affordable)
        .marks("high rent", mark_dear),
    );
    app.add_behaviour(
        Behaviour::city("rent-help", "Anyone can afford the houses near an office that helps with rent")
            .title("Help with rent")
            .needs("high-rent")
            .settings(RentHelp { at: default(), reach: 3 })
            .places("at", "Where they are", |own| &mut own.at)
            .parameter("reach", "Reach", 1..=20, |own| &mut own.reach)
            .condition("the rent office stands here", is_not_on_site)
            .marks("help with rent", mark_help),
    );
}

#[derive(Resource, Clone)]
struct HighRent {
    at: Places,
    reach: u32,
}

#[derive(Resource, Clone)]
struct RentHelp {
    at: Places,
    reach: u32,
}

#[derive(SystemParam)]
struct Rents<'w> {
    high: Res<'w, HighRent>,
    parks: Option<Res<'w, Parks>>,
    help: Option<Res<'w, RentHelp>>,
}

impl Rents<'_> {
    /// The places that raise rents, and how far. A park does so a street beyond the houses that it fills.
    fn causes(&self) -> impl Iterator<Item = (&Places, u32)> {
        let parks = self.parks.iter().map(|parks| (&parks.at, parks.reach + 1));
        parks.chain([(&self.high.at, self.high.reach)])
    }

    fn is_dear(&self, house: Position) -> bool {
        self.causes().any(|(places, reach)| places.reach(house, reach))
            && !self.help.as_ref().is_some_and(|help| help.at.reach(house, help.reach))
    }
}

fn is_affordable(In(question): In<Question>, rents: Rents) -> bool {
    question.colour.index() == 0 || !rents.is_dear(question.house)
}

fn is_not_on_site(In(question): In<Question>, help: Res<RentHelp>) -> bool {
    !help.at.contains(&question.house)
}

fn mark_dear(rents: Rents, houses: Res<Houses>) -> Vec<Mark> {
    let near = rents.causes().flat_map(|(places, reach)| houses_near(places, reach, &houses));
    near.filter(|&house| rents.is_dear(house)).map(|house| Mark::sign(house, Sign::Coin)).collect()
}

fn mark_help(help: Res<RentHelp>, houses: Res<Houses>) -> Vec<Mark> {
    draw(&help.at, Sign::Key, &houses_near(&help.at, help.reach, &houses), [0xff, 0xd2, 0x4a])
}
