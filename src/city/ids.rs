//! A number for each resident, which lasts through moves, rewinding and saving.

use std::sync::OnceLock;

use bevy::{
    ecs::{entity_disabling::Disabled, query::Allow, system::SystemParam},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::grid::Position;

/// Tells a resident from every other of their run. Unlike an [`Entity`], it lasts through rewinding and saving.
///
/// The founders are numbered from 0 in reading order. A newcomer gets the next number before any other set or
/// behaviour sees them, and those who come together get theirs in reading order.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResidentId(pub(super) u32);

impl ResidentId {
    pub(super) const UNNUMBERED: Self = Self(u32::MAX);

    /// The `id` in tables, and what [`ResidentsById`] takes.
    pub const fn number(self) -> u32 {
        self.0
    }
}

#[derive(Resource, Default)]
pub(super) struct Numbering {
    pub(super) next: u32,
    pub(super) has_newcomers: bool,
    /// Everyone who had an id at the first lookup, sorted by it.
    by_id: OnceLock<Vec<(ResidentId, Entity)>>,
}

impl Numbering {
    pub(super) fn going_on_from(next: u32) -> Self {
        Self { next, ..default() }
    }
}

/// Finds residents by the [number](ResidentId::number) of their id.
#[derive(SystemParam)]
pub struct ResidentsById<'w, 's> {
    numbering: Res<'w, Numbering>,
    ids: Query<'w, 's, (&'static ResidentId, Entity), Allow<Disabled>>,
}

impl ResidentsById<'_, '_> {
    /// `None` if nobody has had that number, or they have been despawned.
    pub fn get(&self, number: u32) -> Option<Entity> {
        let all = self.numbering.by_id.get_or_init(|| {
            let mut all: Vec<_> = self.ids.iter().map(|(&id, resident)| (id, resident)).collect();
            all.sort_unstable();
            all
        });
        let found = all[all.binary_search_by_key(&number, |(id, _)| id.0).ok()?].1;
        self.ids.contains(found).then_some(found)
    }
}

pub(super) fn number_newcomers(
    mut numbering: ResMut<Numbering>,
    mut residents: Query<(&Position, &mut ResidentId), Allow<Disabled>>,
) {
    let mut newcomers: Vec<_> =
        residents.iter_mut().filter(|(_, id)| **id == ResidentId::UNNUMBERED).collect();
    // Sorted, since the order of spawning may follow a query's, which a rewind changes.
    newcomers.sort_by_key(|&(&house, _)| house);
    let mut next = numbering.next;
    for (_, mut id) in newcomers {
        (*id, next) = (ResidentId(next), next.saturating_add(1));
    }
    *numbering = Numbering::going_on_from(next);
}

/// The ids as a snapshot holds them, unless they are the founders' in reading order.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedIds {
    pub(super) next: u32,
    pub(super) in_reading_order: Vec<u32>,
}

impl SavedIds {
    pub(super) fn new(next: u32, in_reading_order: Vec<u32>) -> Option<Self> {
        (!in_reading_order.iter().copied().eq(0..next)).then_some(Self { next, in_reading_order })
    }

    /// Whether each of so many `residents` has a number of their own, below the next.
    pub(super) fn fit(&self, residents: usize) -> bool {
        let mut sorted = self.in_reading_order.clone();
        sorted.sort_unstable();
        sorted.len() == residents && sorted.iter().chain([&self.next]).is_sorted_by(|one, other| one < other)
    }
}
