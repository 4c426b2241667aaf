//! The window: sprites draw the board, and egui holds the controls.
//!
//! A frame goes: intents are applied (`PreUpdate`), steps are made (`FixedUpdate`), the panels are
//! laid out and send new intents ([`UiSet`]), and the board is drawn from what they left.

mod autosave;
pub(crate) mod axes;
pub(crate) mod behaviours;
pub(crate) mod board;
mod chords;
pub(crate) mod close_up;
pub(crate) mod errands;
pub(crate) mod fields;
pub(crate) mod files;
pub(crate) mod gauges;
mod help;
pub(crate) mod history;
mod key_repeat;
mod kiosk;
mod lab;
mod launch;
pub(crate) mod layout;
mod lock;
pub(crate) mod looks;
pub(crate) mod notice;
pub(crate) mod playback;
pub(crate) mod plot;
pub(crate) mod preferences;
mod screenshot;
mod share;
pub(crate) mod shortcuts;
mod shutdown;
mod standard;
pub(crate) mod tabs;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod theme;
mod top_bar;
mod touch;
mod transport;
pub(crate) mod wakefulness;
pub(crate) mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(crate) use launch::{Launch, WindowError, run};
use tabs::{PerTab, Tab, open};

fn plugin(app: &mut App) {
    use UiSet::*;
    app.configure_sets(
        EguiPrimaryContextPass,
        (Prepare, TopBar, Settings, Stage, Tools, Transport, Readout, Overlays).chain(),
    )
    .configure_sets(EguiPrimaryContextPass, (Stage, Transport).run_if(playback::has_clock))
    .add_plugins((
        tabs::plugin,
        theme::plugin,
        looks::plugin,
        layout::plugin,
        shortcuts::plugin,
        playback::plugin,
        board::plugin,
        top_bar::plugin,
        transport::plugin,
        notice::plugin,
        help::plugin,
        wakefulness::plugin,
        chords::plugin,
        errands::plugin,
        files::plugin,
    ))
    .add_plugins((
        history::pin_plugin,
        share::plugin,
        story::plugin,
        kiosk::plugin,
        key_repeat::plugin,
        touch::plugin,
    ))
    .add_plugins((
        city::plugin,
        cells::plugin,
        life::plugin,
        survival::plugin,
        census::plugin,
        lab::plugin,
    ));
}

/// The parts of the interface, in the order that they are laid out and that Tab visits them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum UiSet {
    Prepare,
    TopBar,
    Settings,
    /// Panning and zooming, which every model shares.
    Stage,
    /// What a model does with the pointer on its board.
    Tools,
    Transport,
    Readout,
    Overlays,
}
