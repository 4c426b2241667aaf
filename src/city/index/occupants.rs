//! The part of the index that says which entity lives in each house.

use std::sync::OnceLock;

use bevy::prelude::*;

/// The entity in each house. Meaningless where the house is empty, which spares a write for each move.
///
/// When most of a city moves, writing each mover to their new house would be most of the step. So it can
/// hold an unsorted list of all residents instead, and sort that by house on the first lookup.
#[derive(Debug)]
pub(crate) struct Occupants {
    houses: usize,
    by_house: OnceLock<Vec<Entity>>,
    unsorted: Unsorted,
}

/// Every resident and their house, in any order.
#[derive(Debug, Default)]
pub(crate) struct Unsorted {
    pub(crate) residents: Vec<Entity>,
    pub(crate) houses: Vec<u32>,
}

impl Occupants {
    pub(crate) fn new(houses: usize) -> Self {
        Self { houses, by_house: OnceLock::new(), unsorted: Unsorted::default() }
    }

    #[inline]
    pub(crate) fn by_house(&self) -> &[Entity] {
        self.by_house.get_or_init(|| {
            let mut by_house = vec![Entity::PLACEHOLDER; self.houses];
            for (&resident, &house) in self.unsorted.residents.iter().zip(&self.unsorted.houses) {
                by_house[house as usize] = resident;
            }
            by_house
        })
    }

    #[inline]
    pub(crate) fn by_house_mut(&mut self) -> &mut [Entity] {
        self.by_house();
        if !self.unsorted.residents.is_empty() {
            self.unsorted = Unsorted::default();
        }
        self.by_house.get_mut().map_or(&mut [], Vec::as_mut_slice)
    }

    /// Forgets who lives where, and returns the list for the caller to fill with every resident.
    pub(crate) fn replace_all(&mut self) -> &mut Unsorted {
        self.by_house.take();
        &mut self.unsorted
    }
}
