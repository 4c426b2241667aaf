//! Describes a run in a few sentences.

use std::fmt;

use super::{City, CityMeasures, CityRule, CityStep, RunTotals};
use crate::{
    behaviour::{BehaviourRegistry, Choice},
    words::{count, percent, plural},
};

/// A brief comment on a run, worked out from its figures.
///
/// Begin it at the start, [`observe`](Self::observe) each step, and display it: a few sentences,
/// one a line.
#[derive(Clone, Debug)]
pub struct Commentary {
    rule: CityRule,
    first_step: u64,
    first: CityMeasures,
    last: CityMeasures,
    last_step: u64,
    total_moves: u64,
    settled_at: Option<u64>,
    is_at_rest: bool,
    /// The behaviours that are on. With any, the rule alone does not explain the run.
    behaviours: Vec<Choice>,
    /// Whether one of them takes the place of the rule's threshold.
    overrides_threshold: bool,
    /// A real city is not to be called mixed or segregated on this one figure.
    is_census: bool,
}

/// Similarity this close to chance is what shuffling a classroom-sized city gives.
const ABOUT_THE_SAME: f64 = 0.03;

impl Commentary {
    /// Begins with the city as it stands.
    pub fn begin(city: &City) -> Self {
        let (step, measures) = (city.steps_made(), city.measures());
        let registry = city.world().resource::<BehaviourRegistry<CityStep>>();
        Self {
            rule: *city.world().resource(),
            first_step: step,
            first: measures,
            last: measures,
            last_step: step,
            total_moves: city.world().resource::<RunTotals>().total_moves,
            settled_at: RunTotals::settled_at(city.world()),
            is_at_rest: city.is_at_rest(),
            behaviours: registry.choices(),
            overrides_threshold: registry.overrides("threshold"),
            is_census: city.houses().terrain.census.is_some(),
        }
    }

    /// Takes note of the step just made.
    pub fn observe(&mut self, city: &City) {
        (self.last, self.rule) = (city.measures(), *city.world().resource());
        let registry = city.world().resource::<BehaviourRegistry<CityStep>>();
        (self.behaviours, self.overrides_threshold) = (registry.choices(), registry.overrides("threshold"));
        (self.last_step, self.is_at_rest) = (city.steps_made(), city.is_at_rest());
        self.total_moves = city.world().resource::<RunTotals>().total_moves;
        self.settled_at = RunTotals::settled_at(city.world());
    }

    /// The step since which everyone has been happy, and nobody has moved.
    pub fn settled_at(&self) -> Option<u64> {
        self.settled_at
    }

    /// How many moves have been made since the city was founded.
    pub fn total_moves(&self) -> u64 {
        self.total_moves
    }

    fn on_similarity(&self) -> String {
        let (Some(now), Some(chance)) = (self.last.similarity, self.last.chance_similarity) else {
            return "Nobody has a neighbour, so there is no likeness to measure.".into();
        };
        let summary = match self
            .first
            .similarity
            .filter(|_| self.total_moves > 0 && self.last_step > self.first_step)
        {
            Some(before) => format!(
                "The share of neighbours who are alike went from {} at step {} to {} at step {}.",
                percent(before, 1),
                self.first_step,
                percent(now, 1),
                self.last_step
            ),
            None => format!("On average {} of a resident's neighbours are alike.", percent(now, 1)),
        };
        let state = match now - chance {
            _ if chance == 1.0 => "everyone has the same colour",
            gap if gap > 5.0 * ABOUT_THE_SAME => "the city is segregated",
            gap if gap > ABOUT_THE_SAME => "the city is somewhat segregated",
            gap if gap < -ABOUT_THE_SAME => "the city is more mixed than that",
            _ => "the city is about as mixed as that",
        };
        let asked = self.rule.threshold;
        let against_wishes = match now - asked.fraction() {
            _ if !self.behaviours.is_empty() => {
                let names: Vec<_> = self.behaviours.iter().map(Choice::to_string).collect();
                let rule =
                    if self.overrides_threshold { "each resident's own".into() } else { asked.to_string() };
                format!("The rule is {rule}{}, with {}.", self.minimum(), names.join(" and "))
            }
            gap if gap > ABOUT_THE_SAME && now - chance > ABOUT_THE_SAME && self.total_moves() > 0 => {
                format!(
                    "Nobody asked for more than {asked}{}, yet together they made it {}.",
                    self.minimum(),
                    percent(now, 1)
                )
            }
            gap if gap < 0.0 => {
                format!("Residents ask for {asked}{}, and on average they have less.", self.minimum())
            }
            _ => format!(
                "Residents ask for {asked}{}, and on average they have at least that share.",
                self.minimum()
            ),
        };
        let state = if self.is_census { String::new() } else { format!(": {state}") };
        format!("{summary}\nChance alone gives {}{state}.\n{against_wishes}", percent(chance, 1))
    }

    fn minimum(&self) -> String {
        match self.rule.min_alike {
            0 => String::new(),
            least => format!(" (and at least {} alike)", count(least)),
        }
    }

    fn on_happiness(&self) -> String {
        let CityMeasures { residents, unhappy, .. } = self.last;
        let moves = plural(self.total_moves(), "move");
        match self.settled_at() {
            Some(0) => "Everyone was happy from the start, so nobody moved.".into(),
            Some(step) => format!("Everyone is happy: the city settled at step {step}, after {moves}."),
            None if unhappy == 0 => format!("Everyone is happy for now, after {moves}."),
            None => {
                let verb = if unhappy == 1 { "is" } else { "are" };
                let who = format!("{} of {} {verb} unhappy", count(unhappy), plural(residents, "resident"));
                if self.is_at_rest && self.last.is_stuck() {
                    format!("{who}, but nobody can move: there is no empty house.")
                } else if self.is_at_rest {
                    format!("{who} after {moves}, but there is nowhere better for them to go.")
                } else if !self.behaviours.is_empty() {
                    format!("{who} after {moves}, so the city has not settled.")
                } else if self.total_moves() == 0 {
                    format!("{who} and will move at the next step.")
                } else if unhappy > residents / 2 && residents > 1 {
                    format!(
                        "{who} after {moves}, and the city has not settled.\nMovers do not look first, and few houses meet the rule, so most move again."
                    )
                } else {
                    format!("{who} after {moves}, so the city has not settled.")
                }
            }
        }
    }
}

impl fmt::Display for Commentary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.last.residents == 0 {
            return f.write_str("Nobody lives in this city, so nothing happens.");
        }
        write!(f, "{}\n{}", self.on_similarity(), self.on_happiness())
    }
}
