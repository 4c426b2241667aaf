//! Conditions: what behaviours ask of a house, besides the happiness rule.

use bevy::{ecs::query::FilteredAccessSet, prelude::*};

use super::{
    CityMeasures, CityStep, Mood, Question, Reason,
    questions::{Answer, Answers, QuestionRegistry},
};
use crate::behaviour::{BehaviourRegistry, ExplainConflict};

pub(super) type ConditionRegistry = QuestionRegistry<bool>;
pub(super) type TermRegistry = QuestionRegistry<f64>;
pub(super) type Conditions<'w, 's> = Answers<'w, 's, bool>;

pub(super) fn plugin(app: &mut App) {
    let explain = ExplainConflict(|world, initialize| {
        ConditionRegistry::explain_conflict(world, initialize, "`Happiness` or `Search`, which read")
            .or_else(|| TermRegistry::explain_conflict(world, initialize, "`Utility`, which reads"))
    });
    app.init_resource::<ConditionRegistry>().init_resource::<TermRegistry>().insert_resource(explain);
}

impl Answer for bool {
    const ROLE: &str = "condition";
    const ASKED_BY: &str = "Happiness";
    const NEUTRAL: Self = true;

    fn refusal(access: &FilteredAccessSet, world: &mut World) -> Option<&'static str> {
        let judged = [world.register_component::<Mood>(), world.register_component::<CityMeasures>()];
        judged.into_iter().any(|id| access.combined_access().has_read(id)).then_some(
            "reads `Mood` or `CityMeasures`, which are being worked out from its answer. Copy what it needs to a \
             component or resource of your own, in `CitySet::First`",
        )
    }
}

impl Answer for f64 {
    const ROLE: &str = "term";
    const ASKED_BY: &str = "Utility";
    const NEUTRAL: Self = 0.0;
}

impl Conditions<'_, '_> {
    /// Asks each condition in turn, and gives the complaint of the first that fails.
    pub(super) fn check(&self, question: Question<Entity>) -> Result<(), Reason> {
        let complaint = self.find_map(question, |condition, holds| (!holds).then_some(condition.label));
        complaint.map_or(Ok(()), |complaint| Err(Reason::Condition(complaint)))
    }
}

/// Whether a house may get better or worse merely because time passes.
pub(super) fn any_reads_clock(world: &World) -> bool {
    let behaviours = world.resource::<BehaviourRegistry<CityStep>>();
    let terms = world.resource::<TermRegistry>().applying(behaviours);
    world.resource::<ConditionRegistry>().applying(behaviours).chain(terms).any(|it| it.reads_clock)
}
