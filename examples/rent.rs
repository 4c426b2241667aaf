//! Residents have incomes, and houses have rents that are highest in the middle of the city.
//!
//!     cargo run --release --example rent -- city --with rent --with nearest --window
//!     cargo run --release --example rent -- sweep --with nearest --vary rent.peak=0..20:2

use neighbours::prelude::*;

fn main() -> ExitCode {
    neighbours::run_with(plugin)
}

/// Registers the behaviour.
pub fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("rent", "Nobody is happy in a house that they cannot afford")
            .resource(Market { peak: 9 })
            .parameter("peak", "Rent in the middle", 0..=20, |own| &mut own.peak)
            .component("income", draw_income)
            .house_data("rent", set_rent)
            .condition("I cannot afford the rent", is_affordable)
            .measure(Measure::city("priced_out", "Residents who cannot afford their house", priced_out)),
    );
}

#[derive(Resource, Clone, Reflect)]
struct Market {
    peak: u32,
}

/// What a resident can pay.
#[derive(Component, Clone, Copy, PartialEq, Reflect)]
pub struct Income(pub u32);

/// What a house costs.
#[derive(Clone, Copy, Reflect)]
pub struct Rent(pub u32);

fn draw_income(In(mut newcomer): In<Newcomer>) -> Income {
    Income(1 + newcomer.random.below(10))
}

fn set_rent(In(Lot { house, size, .. }): In<Lot>, market: Res<Market>) -> Rent {
    let half = vec2(size.width() as f32, size.height() as f32) / 2.0;
    let from_the_middle = ((vec2(house.x as f32, house.y as f32) + 0.5 - half) / half).length();
    Rent((market.peak as f32 * (1.0 - from_the_middle / 1.2)).round() as u32)
}

fn is_affordable(In(question): In<Question<Income>>, rents: Res<PerHouse<Rent>>) -> bool {
    question.resident.0 >= rents[question.house].0
}

fn priced_out(rents: Res<PerHouse<Rent>>, residents: Query<(&Position, &Income)>) -> usize {
    residents.iter().filter(|&(&home, income)| income.0 < rents[home].0).count()
}
