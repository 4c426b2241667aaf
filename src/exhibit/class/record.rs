//! What a pupil has done in one lesson, or in the usual story, as it is stored.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::exhibit::{Line, page::Answer};

/// Everything is by the name of its scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    /// The first of each.
    pub(super) answers: BTreeMap<String, SeededAnswer>,
    /// The latest of each.
    pub(super) recaps: BTreeMap<String, Line>,
    /// Only a lesson's are here.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) finished: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SeededAnswer {
    pub(super) answer: Answer,
    pub(super) seed: u64,
}

impl Record {
    /// A replay changes nothing, except that it gives a result to a guess whose run was left.
    pub(super) fn note_answer(&mut self, scene: &str, answer: Answer, seed: u64) {
        let first = self.answers.entry(scene.into()).or_insert(SeededAnswer { answer, seed });
        if first.answer.truth.is_none() {
            (first.answer.truth, first.seed) = (answer.truth, seed);
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.answers.values().all(|it| it.answer.given.max(it.answer.truth.unwrap_or(0)) <= 100)
    }
}

/// Adds to the `stored` records what a window has changed between `before` and `now`. An answer that another
/// window stored first stays.
pub(crate) fn add_record_changes(
    stored: &mut BTreeMap<String, Record>,
    before: &BTreeMap<String, Record>,
    now: &BTreeMap<String, Record>,
) {
    stored.retain(|lesson, _| now.contains_key(lesson) || !before.contains_key(lesson));
    for (lesson, now) in now.iter().filter(|&(lesson, now)| before.get(lesson) != Some(now)) {
        let (stored, before) = (stored.entry(lesson.clone()).or_default(), before.get(lesson));
        for (scene, &answer) in &now.answers {
            let known = before.and_then(|before| before.answers.get(scene));
            if stored.answers.get(scene).is_none_or(|stored| Some(stored) == known) {
                stored.answers.insert(scene.clone(), answer);
            }
        }
        stored.recaps.extend(now.recaps.clone());
        stored.finished.extend(now.finished.iter().cloned());
    }
}
