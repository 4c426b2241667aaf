//! `adapting`: each resident's threshold changes with their experience.

use super::varied::forget_own_preferences;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let any = || Share::NONE..=Share::ALL;
    let about = "A threshold falls after a happy step beside someone unlike, and rises after an unhappy one";
    app.init_resource::<PendingThresholds>().add_behaviour(
        Behaviour::city("adapting", about)
            .title("Learn from experience")
            .resource(Adapting {
                amount: Share::percent(1),
                low: Share::percent(10),
                high: Share::percent(60),
            })
            .parameter("amount", "Change at each step", any(), |own| &mut own.amount)
            .parameter("low", "Falls no lower than", any(), |own| &mut own.low)
            .parameter("high", "Rises no higher than", any(), |own| &mut own.high)
            .systems(
                CitySet::Decide,
                experience.pipe(|In(pending), mut kept: ResMut<PendingThresholds>| kept.0 = pending),
            )
            .systems(CitySet::React, learn)
            .tear_down(forget_own_preferences)
            .rests_when(experience.map(|pending: Vec<_>| pending.is_empty())),
    );
}

#[derive(Resource, Clone, Reflect)]
struct Adapting {
    amount: Share,
    low: Share,
    high: Share,
}

/// New thresholds. They come from the board that was judged, and count once the moves are made.
#[derive(Resource, Default)]
struct PendingThresholds(Vec<(Entity, Share)>);

fn experience(
    (adapting, rule): (Res<Adapting>, Res<CityRule>),
    neighbours: Neighbours,
    residents: Query<(Entity, &Position, &Colour, &Mood, &Preference)>,
) -> Vec<(Entity, Share)> {
    let lesson = |(resident, &home, &colour, mood, preference): (_, _, _, &Mood, &Preference)| {
        let old = preference.threshold(&rule);
        let has_unlike_neighbour = || neighbours.of(home).any(|neighbour| neighbour.colour != colour);
        let new = match mood.is_happy() {
            true if old > adapting.low && has_unlike_neighbour() => {
                old.saturating_sub(adapting.amount).max(adapting.low)
            }
            false if old < adapting.high => old.saturating_add(adapting.amount).min(adapting.high),
            _ => old,
        };
        (new != old).then_some((resident, new))
    };
    residents.iter().filter_map(lesson).collect()
}

fn learn(mut pending: ResMut<PendingThresholds>, mut preferences: Query<&mut Preference>) {
    for (resident, threshold) in pending.0.drain(..) {
        if let Ok(mut preference) = preferences.get_mut(resident) {
            *preference = Preference::own(threshold);
        }
    }
}
