//! The window: sprites draw the board, and egui holds the controls.
//!
//! A frame goes: intents are applied (`PreUpdate`), steps are made (`FixedUpdate`), the panels are
//! laid out and send new intents ([`UiSet`]), and the board is drawn from what they left.

mod board;
mod city;
mod close_up;
mod help;
mod launch;
mod layout;
mod looks;
mod notice;
mod playback;
mod plot;
mod screenshot;
mod shortcuts;
mod theme;
mod top_bar;
mod transport;
mod wakefulness;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(crate) use launch::{Launch, WindowError, run};

use crate::scenes::Opening;

fn plugin(app: &mut App) {
    use UiSet::*;
    app.init_resource::<Tab>()
        .configure_sets(
            EguiPrimaryContextPass,
            (Prepare, TopBar, Settings, Stage, Tools, Transport, Readout, Overlays).chain(),
        )
        .add_plugins((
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
            city::plugin,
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

/// The model on screen.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    City,
}

impl Tab {
    const ALL: [Self; 1] = [Self::City];

    const fn title(self) -> &'static str {
        match self {
            Self::City => "City",
        }
    }
}

/// One `T` for each tab, so that each keeps its state while another is on screen.
#[derive(Resource, Default)]
struct PerTab<T: Send + Sync + 'static>([T; Tab::ALL.len()]);

impl<T: Send + Sync> std::ops::Index<Tab> for PerTab<T> {
    type Output = T;

    fn index(&self, tab: Tab) -> &T {
        &self.0[tab as usize]
    }
}

impl<T: Send + Sync> std::ops::IndexMut<Tab> for PerTab<T> {
    fn index_mut(&mut self, tab: Tab) -> &mut T {
        &mut self.0[tab as usize]
    }
}

/// Switches to a model's tab, starts it afresh and sets it playing.
fn open(world: &mut World, opening: Opening) {
    let tab = match opening {
        Opening::City(settings) => {
            world.write_message(city::CityIntent::Open(settings));
            Tab::City
        }
    };
    world.insert_resource(tab);
    world.resource_mut::<PerTab<playback::Playback>>()[tab].is_playing = true;
}
