//! Who is happy: the first of Schelling's two rules, and the system that applies it.
//!
//! This is the only copy of the rule. Large cities, the searches and the inspector all ask it, so an
//! edit here changes them too. The second rule is in `moving.rs`.

use bevy::prelude::*;

use super::{
    CityRule, Mood, Neighbours, Preference, Question, Reason, Resident, Tally, conditions::Conditions,
};
use crate::grid::{Colour, Position, Share};

/// A resident is happy if enough of their neighbours are like them, both in number and as a share.
fn happiness_rule(neighbours: Tally, min_alike: u8, threshold: Share) -> Result<(), Reason> {
    if neighbours.alike < min_alike {
        Err(Reason::TooFewAlike(min_alike))
    } else if neighbours.share_alike_is_under(threshold) {
        Err(Reason::ShareTooLow(threshold))
    } else {
        Ok(())
    }
}

/// Sets every resident's [`Mood`]. Nobody moves until everyone has been judged.
///
/// `conditions` are further demands that behaviours add, such as a rent that one can afford. The
/// classic city has none.
pub(super) fn judge(
    rule: Res<CityRule>,
    neighbours: Neighbours,
    conditions: Conditions,
    mut residents: Query<(Entity, &Position, &Colour, &Preference, &mut Mood), With<Resident>>,
) {
    for (resident, &house, &colour, &preference, mut mood) in &mut residents {
        let tally = neighbours.tally(house, colour);
        let is_happy = rule.check(preference, tally).is_ok()
            && conditions.check(Question { resident, colour, house, tally }).is_ok();
        mood.set_if_neq(Mood::judged(is_happy));
    }
}

impl CityRule {
    /// Applies the rule with this city's settings, for a resident who may have a threshold of their own.
    #[inline]
    pub(super) fn check(&self, preference: Preference, neighbours: Tally) -> Result<(), Reason> {
        #[cfg(test)]
        let happiness_rule = super::tests::other_rules::chosen_by(self).unwrap_or(happiness_rule);
        happiness_rule(neighbours, self.min_alike, preference.threshold(self))
    }
}
