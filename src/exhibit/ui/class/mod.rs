//! A pupil's result code, the way out of a lesson, and the teacher's view of a class's results.

mod buttons;
mod histogram;
mod view;

pub(super) use self::{
    buttons::{class_buttons_ui, code_ui},
    view::plugin,
};
