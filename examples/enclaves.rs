//! A new measure: the share of residents who never meet anyone unlike them.
//!
//!     cargo run --release --example enclaves
//!     cargo run --release --example enclaves -- sweep --vary threshold=0..70:10

use neighbours::prelude::*;

fn main() -> ExitCode {
    neighbours::run_with(plugin)
}

/// Registers the measure.
pub fn plugin(app: &mut App) {
    app.add_measure(Measure::city("enclosed", "Residents whose neighbours are all like them", enclosed));
}

fn enclosed(neighbours: Neighbours, residents: Query<(&Position, &Colour), With<Resident>>) -> Option<Share> {
    let shares = residents.iter().filter_map(|(&home, &colour)| neighbours.tally(home, colour).share_alike());
    let (enclosed, counted) = shares
        .fold((0, 0), |(enclosed, counted), share| (enclosed + u64::from(share == Share::ALL), counted + 1));
    (counted > 0).then(|| Share::of(enclosed, counted))
}
