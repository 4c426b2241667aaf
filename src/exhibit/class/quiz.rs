//! Which chapters of a lesson, or of the usual story, go into a result code.

use super::{
    code::{Code, MARKS},
    record::Record,
};
use crate::{
    exhibit::{Lesson, lesson::Kind},
    grid::key_of,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// How alike will neighbours end up?
    Guess,
    /// How alike did the pupil make a town?
    Drag,
    /// Will more patterns grow, or fewer?
    Choice,
}

/// Codes hold these in this order, so a change needs a new version of the code.
const BUILT_IN: [(&str, Question); 3] =
    [("story-town", Question::Drag), ("story-guess", Question::Guess), ("story-census", Question::Choice)];

/// The usual story's codes begin with R73, as no word does. No lesson has this mark.
const STORY_MARK: u16 = 7 * 32 + 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Quiz {
    /// It tells this lesson's codes from another's.
    pub(super) mark: u16,
    /// Each with the name of its scene.
    pub(crate) questions: Vec<(String, Question)>,
}

impl Quiz {
    pub(crate) fn of(lesson: Option<&Lesson>) -> Self {
        let Some(lesson) = lesson else {
            return Self { mark: STORY_MARK, questions: BUILT_IN.map(|(name, it)| (name.into(), it)).into() };
        };
        let questions = lesson.chapters.iter().filter_map(|(name, own)| {
            let question = match own.as_ref().map(|own| own.kind) {
                Some(Kind::Guess) => Question::Guess,
                Some(Kind::Drag) => Question::Drag,
                _ => BUILT_IN.iter().find(|(known, _)| known == name)?.1,
            };
            Some((name.clone(), question))
        });
        let mark = (u64::from(STORY_MARK) + 1 + lesson.key() % (MARKS - 1)) % MARKS;
        Self { mark: mark as u16, questions: questions.collect() }
    }

    /// `None` until something has been answered.
    pub(super) fn code(&self, record: &Record) -> Option<Code> {
        let kept = Vec::from_iter(self.questions.iter().map(|(scene, _)| record.answers.get(scene)));
        let mut seeds = Vec::from_iter(kept.iter().flatten().map(|it| it.seed));
        seeds.dedup();
        (!seeds.is_empty()).then(|| Code {
            lesson: self.mark,
            towns: (key_of("towns", &seeds) % MARKS) as u16,
            answers: kept.iter().map(|kept| kept.map(|it| it.answer)).collect(),
        })
    }

    /// Whether a pupil of this lesson could have been given `code`.
    pub(super) fn accepts(&self, code: &Code) -> bool {
        let mut choices = self.questions.iter().zip(&code.answers).filter(|(it, _)| it.1 == Question::Choice);
        code.lesson == self.mark
            && choices.all(|(_, answer)| answer.is_none_or(|it| it.given.max(it.truth.unwrap_or(2)) < 2))
    }
}
