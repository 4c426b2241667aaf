//! `Utility`: what a house is worth to a resident, as the sum of the terms that behaviours add.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{CityStep, Happiness, conditions::TermRegistry, questions::Answers};
use crate::{behaviour::BehaviourRegistry, grid::Position, platform::warn_once};

/// Asks what any house is worth to a resident. Asking changes nothing.
///
/// Behaviours add terms with [`term`](crate::behaviour::Behaviour::term), and one
/// [`chooser`](crate::behaviour::Behaviour::chooser), such as `best` or `logit`, acts on their sum.
#[derive(SystemParam)]
pub struct Utility<'w, 's> {
    happiness: Happiness<'w, 's>,
    terms: Answers<'w, 's, f64>,
}

impl Utility<'_, '_> {
    /// The sum of the terms for `resident` in `house`, having left home. It is 0 if the entity is not a
    /// resident, or there is no such house.
    pub fn at(&self, resident: Entity, house: Position) -> f64 {
        let mut sum = 0.0;
        self.for_each_term(resident, house, |_, value| sum += value);
        sum
    }

    /// The name and the value of each term of that sum.
    pub fn terms_at(&self, resident: Entity, house: Position) -> Vec<(&'static str, f64)> {
        let mut terms = Vec::new();
        self.for_each_term(resident, house, |name, value| terms.push((name, value)));
        terms
    }

    /// How many terms the behaviours that are on have added.
    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    fn for_each_term(&self, resident: Entity, house: Position, mut take: impl FnMut(&'static str, f64)) {
        let Some((question, _)) = self.happiness.question(resident, house) else { return };
        self.terms.find_map(question, |term, value| {
            if value.is_finite() {
                take(term.label, value);
                return None;
            }
            let advice = "Give a finite number, such as a large negative one to rule a house out";
            term.named.blame(self.terms.mistakes, format!("gave {value} for the house at {house}. {advice}"));
            Some(())
        });
    }
}

pub(super) fn warn_if_unused(world: &World) {
    let behaviours = world.resource::<BehaviourRegistry<CityStep>>();
    if !behaviours.selection().on().any(|behaviour| behaviours.catalogue.behaviours[behaviour].is_chooser) {
        for term in world.resource::<TermRegistry>().applying(behaviours) {
            warn_once(format!(
                "the term {} of {} has no effect, since nothing chooses by utility: switch on best or logit",
                term.label, term.named.owner
            ));
        }
    }
}
