//! Fills the empty houses of a park or a block with people from the rest of the town.

use bevy::ecs::system::SystemParam;

use super::{ease::AT_EASE, walking::Walks};
use crate::prelude::*;

/// How many cells people walk to take up an offer.
const FARTHEST: u32 = 40;

#[derive(SystemParam)]
pub(super) struct Invitations<'w, 's> {
    houses: Res<'w, Houses>,
    dice: Res<'w, Dice>,
    walks: Walks<'w>,
    happiness: Happiness<'w, 's>,
    preferences: Query<'w, 's, &'static Preference>,
    moves: Moves<'w, 's>,
}

impl Invitations<'_, '_> {
    /// Each empty one of `offered` goes to someone who can walk there, may live there, and is not yet at ease where
    /// they are. The lot is drawn among those with the fewest of their own colour next to it.
    pub(super) fn fill(&mut self, offered: Vec<Position>) {
        let mut invited: Vec<(Entity, Colour, Position)> = Vec::new();
        for house in offered.into_iter().filter(|&house| self.houses.is_vacant(house)) {
            let would_come = |&(resident, _): &(Entity, Colour)| {
                self.preferences.get(resident).is_ok_and(|&preference| preference != AT_EASE)
                    && invited.iter().all(|&(other, ..)| other != resident)
                    && self.happiness.meets_conditions(resident, house)
            };
            let living_at = |home| self.houses.resident_at(home).zip(self.houses.colour_at(home));
            let mut applicants: Vec<_> =
                self.walks.from(house, FARTHEST).filter_map(living_at).filter(would_come).collect();

            let coming_to = |next| invited.iter().find(|it| it.2 == next).map(|it| it.1);
            let next_door: Vec<_> = self
                .houses
                .around(house)
                .filter_map(|it| self.houses.colour_at(it).or(coming_to(it)))
                .collect();
            let alike =
                |&(_, colour): &(Entity, Colour)| next_door.iter().filter(|&&it| it == colour).count();
            let fewest = applicants.iter().map(alike).min();
            applicants.retain(|applicant| Some(alike(applicant)) == fewest);

            if let Some(&(winner, colour)) = self.dice.random_at(house).pick(&applicants) {
                self.moves.move_to(winner, house);
                invited.push((winner, colour, house));
            }
        }
    }
}
