//! What panels are built from: the theme, widgets, plots, regions and messages. It knows no tab.

pub(crate) mod arrows;
pub(crate) mod axes;
pub(crate) mod behaviours;
mod chords;
pub(crate) mod close_up;
pub(crate) mod fields;
pub(crate) mod file_field;
pub(crate) mod fitting;
pub(crate) mod key;
pub(crate) mod kiosk;
pub(crate) mod layout;
pub(crate) mod looks;
pub(crate) mod modal;
pub(crate) mod notice;
pub(crate) mod places_field;
pub(crate) mod plot;
pub(crate) mod prelude;
pub(crate) mod redraw;
pub(crate) mod shortcuts;
pub(crate) mod spoken;
pub(crate) mod theme;
mod touch;
mod touch_slider;
pub(crate) mod widgets;

use bevy::prelude::*;
pub(crate) use layout::UiSet;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        theme::plugin,
        looks::plugin,
        notice::plugin,
        redraw::plugin,
        chords::plugin,
        touch::plugin,
    ));
}
