//! `Happiness`: how the inspector and users' systems ask whether a resident would be happy in a house.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{CityRule, Houses, Preference, Question, Resident, Verdict, conditions::Conditions};
use crate::grid::{Colour, Position};

/// Asks whether a resident is, or would be, happy in any house. Asking changes nothing.
///
/// Judging gives the same answers, added conditions included.
#[derive(SystemParam)]
pub struct Happiness<'w, 's> {
    pub(super) houses: Res<'w, Houses>,
    pub(super) rule: Res<'w, CityRule>,
    residents: Query<'w, 's, (&'static Position, &'static Colour, &'static Preference), With<Resident>>,
    pub(super) conditions: Conditions<'w, 's>,
}

impl Happiness<'_, '_> {
    /// How `resident` feels where they live. `None` if the entity is not a resident.
    pub fn at_home(&self, resident: Entity) -> Option<Verdict> {
        self.at(resident, *self.residents.get(resident).ok()?.0)
    }

    /// How `resident` would feel in `house`, having left home and taken the place of anyone there.
    /// `None` if the entity is not a resident, or there is no such house.
    pub fn at(&self, resident: Entity, house: Position) -> Option<Verdict> {
        let (question, preference) = self.question(resident, house)?;
        let reason =
            self.rule.check(preference, question.tally).and_then(|()| self.conditions.check(question));
        Some(Verdict {
            tally: question.tally,
            threshold: preference.threshold(&self.rule),
            reason: reason.err(),
        })
    }

    /// Whether every added condition holds for `resident` in `house`, whatever the rule makes of the neighbours.
    pub fn meets_conditions(&self, resident: Entity, house: Position) -> bool {
        self.question(resident, house).is_some_and(|(question, _)| self.conditions.check(question).is_ok())
    }

    #[inline]
    pub(super) fn question(
        &self,
        resident: Entity,
        house: Position,
    ) -> Option<(Question<Entity>, Preference)> {
        let (&home, &colour, &preference) = self.residents.get(resident).ok()?;
        if !self.houses.is_house(house) {
            return None;
        }
        let tally = self.houses.tally(house, colour);
        let leaver = self.houses.colour_at(home).filter(|_| self.houses.are_neighbours(home, house));
        let tally = leaver.map_or(tally, |leaver| tally.less_one(leaver == colour));
        Some((Question { resident, colour, house, tally }, preference))
    }

    pub(super) fn preference_of(&self, resident: Entity) -> Option<Preference> {
        Some(*self.residents.get(resident).ok()?.2)
    }
}
