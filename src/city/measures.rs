//! The figures that are worked out at every step, such as how many are unhappy.

use bevy::prelude::*;

use super::Houses;
use crate::grid::Colour;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CityMeasures>().init_resource::<MoveCount>();
}

/// Figures about the board when it was last judged. One with no residents to measure is `None`.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CityMeasures {
    /// How many residents there are.
    pub residents: u32,
    /// How many of them are unhappy.
    pub unhappy: u32,
    /// How many houses are empty.
    pub vacancies: u32,
    /// How many residents moved in the last step.
    pub moves: u64,
    /// The mean share of alike neighbours, over residents who have any.
    pub similarity: Option<f64>,
    /// The similarity to expect if the same residents were shuffled.
    pub chance_similarity: Option<f64>,
}

impl CityMeasures {
    /// Happy residents over all residents.
    pub fn happy_share(&self) -> Option<f64> {
        (self.residents > 0).then(|| f64::from(self.residents - self.unhappy) / f64::from(self.residents))
    }

    /// Whether nobody wants to move.
    pub fn is_settled(&self) -> bool {
        self.unhappy == 0
    }

    /// Whether someone wants to move and there is no empty house.
    pub fn is_stuck(&self) -> bool {
        self.unhappy > 0 && self.vacancies == 0
    }

    pub(super) fn record_judging(&mut self, houses: &Houses, unhappy: u32, similarity: Option<f64>) {
        let pairs = |count: u32| u64::from(count) * u64::from(count.saturating_sub(1));
        let alike_pairs: u64 =
            Colour::ALL.into_iter().map(|colour| pairs(houses.population_of(colour))).sum();
        let residents = houses.population();
        *self = Self {
            residents,
            unhappy,
            vacancies: houses.vacant_count(),
            moves: self.moves,
            similarity,
            chance_similarity: (residents > 1).then(|| alike_pairs as f64 / pairs(residents) as f64),
        };
    }
}

/// Moves made so far in the step that is running.
#[derive(Resource, Default)]
pub(super) struct MoveCount(pub(super) u64);
