//! How the exhibit opens a lesson, and notes a pupil's answers.

use std::{mem, sync::Arc};

use super::{Quiz, record::Record};
use crate::exhibit::{Exhibit, Lesson, Place, lesson::LessonOpening};

impl Exhibit {
    pub(crate) fn open_lesson(&mut self, LessonOpening { lesson, seed, scene }: LessonOpening) {
        self.close_lesson();
        self.scenes.extend(lesson.own_scenes());
        let chapters = lesson.chapters.iter().filter_map(|(name, _)| self.scene_named(name)).collect();
        self.course.story = (mem::replace(&mut self.chapters, chapters), mem::take(&mut self.finished));
        lesson.word(&mut self.script);
        (self.course.lesson, self.seed) = (Some(lesson), seed);
        self.recall();
        self.go(scene.and_then(|name| self.scene_named(&name)).map_or(Place::Contents, Place::Scene));
    }

    /// Goes back to the usual story.
    pub(crate) fn close_lesson(&mut self) {
        let Some(lesson) = self.course.lesson.take() else { return };
        self.go(Place::Contents);
        // Scenes that were added after the lesson's keep their names, but not their places.
        let is_own = |name: &str| lesson.chapters.iter().any(|(known, own)| known == name && own.is_some());
        self.scenes.retain(|scene| !is_own(&scene.name));
        (self.chapters, self.finished) = mem::take(&mut self.course.story);
        self.script.lesson.clear();
        self.recall();
    }

    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        self.course.lesson.as_ref().map(Arc::as_ref)
    }

    /// Brings the recaps, and a lesson's finished chapters, up to date with the record.
    pub(crate) fn recall(&mut self) {
        let record = self.course.record().cloned().unwrap_or_default();
        let recap = |&index: &usize| record.recaps.get(&self.scenes[index].name).cloned();
        self.recaps = self.chapters.iter().filter_map(recap).enumerate().collect();
        self.finished.extend(record.finished);
    }

    /// Records what the page says of the scene at `index`.
    pub(in crate::exhibit) fn note_page(&mut self, index: usize) {
        let (name, page) = (&self.scenes[index].name, &self.page);
        if !self.chapters.contains(&index) || page.answer.is_none() && !page.is_done {
            return;
        }
        let mut record = self.course.record().cloned().unwrap_or_default();
        page.answer.into_iter().for_each(|answer| record.note_answer(name, answer, self.seed));
        record.recaps.extend(page.recap.clone().map(|recap| (name.clone(), recap)));
        record.finished.extend((page.is_done && self.course.lesson.is_some()).then(|| name.clone()));
        if record != Record::default() {
            self.course.records.insert(self.course.record_name(), record);
        }
        self.recall();
    }

    /// The pupil's result code, once they have answered something.
    pub(crate) fn result_code(&self) -> Option<String> {
        Some(Quiz::of(self.lesson()).code(self.course.record()?)?.to_string())
    }
}
