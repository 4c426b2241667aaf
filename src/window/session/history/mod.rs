//! Going back: every step of the run on screen can be reached again, and every change undone.

mod bar;
mod changes;
mod drawn;
#[cfg(test)]
mod fault_tests;
mod replay;
mod stacks;
mod state;
mod steps;
#[cfg(test)]
mod tests;
mod timeline;
mod undo;

pub(crate) use bar::timeline_ui;
use bevy::prelude::*;
pub(crate) use changes::{act, begin, begin_again, begin_gesture};
pub(crate) use drawn::{Drawn, report_drawing};
pub(crate) use replay::{Audience, Progress, Replay};
pub(crate) use state::{History, is_past, present_step};
pub(crate) use steps::{advance, finish_seeking, seek};
pub(crate) use timeline::{Change, ChangeKind, Keyframe, Origin, Timeline};
pub(crate) use undo::travel;

use super::{
    PerTab,
    clock::{ApplyIntents, Seek},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PerTab<History>>().add_message::<Drawn>().add_systems(
        PreUpdate,
        (steps::go_on_seeking, drawn::report_finished_strokes).chain().in_set(Seek).after(ApplyIntents),
    );
}
