//! `nearest`: movers take the closest house where they would be happy.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let metrics = [("king", Metric::King), ("manhattan", Metric::Manhattan)];
    app.add_behaviour(
        Behaviour::city("nearest", "Movers take the closest empty house where they would be happy")
            .title("Move close by")
            .settings(Nearest { metric: None })
            .optional_choice("metric", "Distance (king's moves, unless set)", metrics, |own| &mut own.metric)
            .destination(nearest_happy_house)
            .rests_when(|| true),
    );
}

#[derive(Resource, Clone)]
struct Nearest {
    metric: Option<Metric>,
}

fn nearest_happy_house(
    In(mut mover): In<Mover>,
    nearest: Res<Nearest>,
    mut search: Search,
) -> Option<Position> {
    search.nearest_by(&mut mover, Wish::Happiness, nearest.metric.unwrap_or_default())
}
