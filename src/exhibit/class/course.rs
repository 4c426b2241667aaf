//! Which lesson is open, and what the pupil has done in each.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::record::Record;
use crate::exhibit::Lesson;

#[derive(Default)]
pub(crate) struct Course {
    pub(crate) lesson: Option<Arc<Lesson>>,
    /// By [`record_name`](Self::record_name).
    pub(crate) records: BTreeMap<String, Record>,
    /// While a lesson is open, the usual story's chapters and which of them are finished.
    pub(super) story: (Vec<usize>, BTreeSet<String>),
}

impl Course {
    /// A lesson that is given a new seed, as for the next class, starts a new record.
    pub(super) fn record_name(&self) -> String {
        let Some(lesson) = &self.lesson else { return "story".into() };
        format!("{:016x}{}", lesson.key(), lesson.seed.map_or(String::new(), |seed| format!("-{seed}")))
    }

    pub(super) fn record(&self) -> Option<&Record> {
        self.records.get(&self.record_name())
    }

    pub(crate) fn forget(&mut self) {
        self.records.remove(&self.record_name());
    }

    pub(crate) fn has_seed(&self) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| lesson.seed.is_some())
    }
}
