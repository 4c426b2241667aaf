//! A teacher's lesson: which scenes in which order, and chapters of their own. The format is in `docs/lessons.md`.

mod chapter;
mod kind;
mod life_watch;
mod plan;
mod read;
mod settings;

pub(super) use self::kind::Kind;
pub(crate) use self::{
    plan::{Lesson, LessonOpening},
    read::looks_like_lesson,
};

/// A lesson to start from, with comments.
pub(crate) const SAMPLE_LESSON: &str = include_str!("../../../assets/lesson.txt");
