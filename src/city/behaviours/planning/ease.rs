//! Those who live by a school or a park, or in a mixed block, are at ease with any neighbours.

use bevy::ecs::system::SystemParam;

use super::sites::{Blocks, Parks, Schools};
use crate::prelude::*;

pub(super) const AT_EASE: Preference = Preference::own(Share::NONE);

#[derive(SystemParam)]
pub(super) struct MeetingPlaces<'w> {
    schools: Option<Res<'w, Schools>>,
    parks: Option<Res<'w, Parks>>,
    blocks: Option<Res<'w, Blocks>>,
}

impl MeetingPlaces<'_> {
    fn reach(&self, house: Position) -> bool {
        self.schools.as_ref().is_some_and(|schools| schools.at.reach(house, schools.reach))
            || self.parks.as_ref().is_some_and(|parks| parks.at.reach(house, parks.reach))
            || self.blocks.as_ref().is_some_and(|blocks| blocks.contain(house))
    }
}

/// Whoever has moved away asks again for what the city asks.
pub(super) fn put_at_ease(places: MeetingPlaces, mut residents: Query<(&Position, &mut Preference)>) {
    for (&home, mut preference) in &mut residents {
        if places.reach(home) {
            preference.set_if_neq(AT_EASE);
        } else if *preference == AT_EASE {
            *preference = Preference::COMMON;
        }
    }
}

/// Adds the systems that keep ease up to date, for a behaviour whose places are in the resource `R`.
pub(super) fn easing<R: Resource>(behaviour: Behaviour<CityStep, R>) -> Behaviour<CityStep, R> {
    let close = |mut commands: Commands| commands.remove_resource::<R>();
    behaviour
        .on_arrival(put_at_ease)
        .systems(CitySet::React, put_at_ease)
        .tear_down((close, put_at_ease))
        .rests_when(|| true)
}
