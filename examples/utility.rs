//! Three terms of utility: alikeness, which comes with the chooser, the price of a house, and friends near it.
//!
//!     cargo run --release --example utility -- city --with logit --with price --with friends --window

use neighbours::prelude::*;

fn main() -> ExitCode {
    neighbours::run_with(plugin)
}

/// Registers the two behaviours.
pub fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("price", "Houses cost more near the centre")
            .resource(Thrift(0.5))
            .parameter("weight", "How much price counts", 0.0..=2.0, |thrift| &mut thrift.0)
            .house_data("price", price_of)
            .term("price", cheapness),
    )
    .add_behaviour(
        Behaviour::city("friends", "Everyone likes to live near three friends")
            .component("friends", make_friends)
            .term("friends", company),
    );
}

#[derive(Resource, Clone, Reflect)]
struct Thrift(f64);

#[derive(Clone, Reflect)]
struct Price(f64);

/// The numbers of their ids.
#[derive(Component, Clone, PartialEq, Reflect)]
struct Friends([u32; 3]);

fn price_of(In(lot): In<Lot>, houses: Res<Houses>) -> Price {
    let centre = Position::new(lot.size.width() as i32 / 2, lot.size.height() as i32 / 2);
    Price(1.0 / (1.0 + f64::from(houses.distance(lot.house, centre)) / 8.0))
}

fn cheapness(In(question): In<Question>, thrift: Res<Thrift>, prices: Res<PerHouse<Price>>) -> f64 {
    -thrift.0 * prices[question.house].0
}

fn make_friends(In(mut newcomer): In<Newcomer>, houses: Res<Houses>) -> Friends {
    Friends([(); 3].map(|()| newcomer.random.below(houses.population())))
}

fn company(
    In(it): In<Question<Friends>>,
    ids: ResidentsById,
    homes: Query<&Position>,
    city: Res<Houses>,
) -> f64 {
    let homes = it.resident.0.into_iter().filter_map(|friend| homes.get(ids.get(friend)?).ok());
    0.25 * homes.filter(|&&home| city.distance(home, it.house) <= 5).count() as f64
}
