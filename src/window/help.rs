//! What the model on screen is, and how to work the window.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use super::{
    Tab, UiSet,
    layout::Regions,
    playback::driver,
    shortcuts::{Action, Pressed, Shortcut},
    theme::{self, bold},
    widgets::{button_ui, emphasised, heading_ui, muted},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Help>().add_systems(EguiPrimaryContextPass, help_ui.in_set(UiSet::Overlays));
}

#[derive(Resource, Default)]
pub(super) struct Help {
    pub(super) is_open: bool,
}

const fn about(tab: Tab) -> (&'static str, &'static str) {
    match tab {
        Tab::City => (
            "Schelling's city",
            "Each step has two passes. First *everyone looks* at their neighbours, and whoever has too few like \
             themselves frowns. Then *everyone who frowned moves* to a random empty house, without looking first.\n\
             Thomas Schelling showed with coins on a board that a mild wish, held by everyone, divides a city far \
             more than anyone wished.",
        ),
        Tab::Life => (
            "Conway's Life",
            "At each step every cell counts its live neighbours, and *all change at once*. A cell that smiles will \
             live, one that frowns will die, and a dot marks a birth to come.\n\
             John Conway chose the numbers so that nobody could tell what a pattern will do, short of running it. \
             Change them, or who counts as a neighbour, and see how few choices are as lively.",
        ),
        Tab::Survival => (
            "Survival",
            "Life, *one cell at a time*. Each test picks a cell at random, which dies of loneliness with no live \
             neighbour, dies of crowding with more than four, and otherwise lives or is born. The founders wear \
             crowns, and cannot die until the first birth.\n\
             Speed it up, then start again sparse or crowded: the plot keeps each run, and they *end alike*.",
        ),
        Tab::Census => (
            "The census",
            "Life is run from *every pattern that fits a small box*, each alone on a torus, and judged at the last \
             step. Each neighbourhood has two histograms: how many cells were left, and how long those that died \
             took to do it.\n\
             Nothing is looked up. Change a setting, and all of them are run again.",
        ),
        Tab::Story => (
            "The story",
            "Ten short chapters, each with *one thing to do*, and then some challenges. Every figure in them comes from \
             the run that you see.",
        ),
        Tab::Lab => (
            "The lab",
            "One run is an anecdote. The lab runs the city *many times at each value* of a setting, every time from a \
             new shuffle, and plots the mean. The band around it is the 95% confidence interval.\n\
             A hollow point or a dotted square has runs that *had not settled* by the last step, so more steps \
             might change it.",
        ),
    }
}

const fn gestures(tab: Tab) -> &'static [(&'static str, &'static str)] {
    match tab {
        Tab::City => {
            &[("Point or tap", "Ask a resident why"), ("Drag a resident", "Move them to an empty house")]
        }
        Tab::Life | Tab::Survival => &[("Point", "Learn a cell's fate"), ("Drag", "Draw, erase or select")],
        Tab::Story => {
            &[("Tap or drag", "As the chapter says"), ("Tab, arrows, Enter", "The same, by keyboard")]
        }
        Tab::Lab => &[("Point", "Read the figures"), ("Click", "Watch that run in the City tab")],
        Tab::Census => {
            &[("Click a bar", "See its patterns"), ("Click a pattern", "Watch it in the Life tab")]
        }
    }
}

const BOARD_GESTURES: &[(&str, &str)] = &[("Wheel or pinch", "Zoom"), ("Right-drag, arrows", "Pan")];

const SHARED_GESTURES: &[(&str, &str)] =
    &[("Tab, then Enter", "Work any control by keyboard"), ("Esc", "Close, or let go")];

/// winit takes Wayland where there is one, and gets no dropped files from it.
fn drop_gesture() -> Option<&'static (&'static str, &'static str)> {
    let is_named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    (!["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_named)).then_some(&("Drop a file", "Open it"))
}

fn help_ui(mut regions: Regions, tab: Res<Tab>, pressed: Res<Pressed>, mut help: ResMut<Help>) {
    help.is_open ^= pressed.has(Action::Help);
    if !help.is_open {
        return;
    }
    let context = regions.context();
    let room = context.viewport_rect().size();
    let frame = egui::Frame::menu(&context.global_style()).inner_margin(24);
    let modal = egui::Modal::new("help".into()).frame(frame).show(&context, |ui| {
        ui.set_width((room.x - 100.0).clamp(100.0, 740.0));
        let height = (room.y - 150.0).max(50.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            let (title, story) = about(*tab);
            ui.heading(title);
            ui.label(emphasised(story, 15.0));
            let keys: Vec<_> =
                Shortcut::in_tab(*tab).map(|shortcut| (shortcut.keys(), shortcut.meaning)).collect();
            heading_ui(ui, "Getting about");
            let on_board = BOARD_GESTURES.iter().filter(|_| driver(*tab).is_some());
            let pointer = gestures(*tab).iter().chain(on_board).chain(drop_gesture()).chain(SHARED_GESTURES);
            table_ui(ui, &pointer.map(|&(gesture, meaning)| (gesture.into(), meaning)).collect::<Vec<_>>());
            heading_ui(ui, "Keys");
            table_ui(ui, &keys);
        });
        ui.add_space(6.0);
        button_ui(ui, "Close", 100.0, true).clicked()
    });
    help.is_open = !(modal.inner || modal.should_close());
}

/// Things to do and what they mean, in two columns.
fn table_ui(ui: &mut Ui, rows: &[(String, &str)]) {
    ui.columns(2, |columns| {
        for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(2))) {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (input, meaning) in rows {
                ui.horizontal(|ui| {
                    let used =
                        ui.label(RichText::new(input).font(bold(14.0)).color(theme::TEXT)).rect.width();
                    ui.add_space((134.0 - used).max(0.0));
                    ui.label(muted(*meaning));
                });
            }
        }
    });
}
