//! A behaviour of Life: cells die of old age, so that no still life lasts.
//!
//!     cargo run --release --example old_age -- life --with old-age --window
//!     cargo run --release --example old_age -- life --with old-age:span=5 --format csv

use neighbours::prelude::*;

fn main() -> ExitCode {
    neighbours::run_with(plugin)
}

/// Registers the behaviour.
pub fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::life("old-age", "A cell dies once it has lived so many steps")
            .resource(OldAge { span: 30 })
            .parameter("span", "Steps that a cell can live", 1..=100, |own| &mut own.span)
            .systems(LifeSet::React, die_of_old_age)
            .measure(Measure::life("oldest", "The age of the oldest cell", oldest)),
    );
}

#[derive(Resource, Clone, Reflect)]
struct OldAge {
    span: u32,
}

fn die_of_old_age(
    old_age: Res<OldAge>,
    cells: Query<(&Position, &Age), With<LifeCell>>,
    mut board: ResMut<LifeBoard>,
) -> Result {
    for (&cell, age) in &cells {
        if age.0 >= old_age.span.into() {
            board.set(cell, false)?;
        }
    }
    Ok(())
}

fn oldest(ages: Query<&Age, With<LifeCell>>) -> Option<u64> {
    ages.iter().map(|age| age.0).max()
}
