//! A class's work: what each pupil answered, the codes that carry it, and what the teacher makes of those.

mod code;
mod course;
mod pupil;
mod quiz;
mod record;
mod report;
mod results;

pub(super) use self::course::Course;
#[cfg(any(test, feature = "window"))]
pub(super) use self::record::{Record, add_record_changes};
#[cfg(feature = "window")]
pub(super) use self::{quiz::Question, report::Summary};
pub(crate) use self::{quiz::Quiz, results::Results};
