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
        Tab::Model(driver) => driver.about,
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
            "One run is an anecdote. The lab runs a model *many times at each value* of a setting, every time from a \
             new seed, and plots the mean. The band around it is the 95% confidence interval.\n\
             A hollow point or a dotted square has runs that *had not settled* by the last step, so more steps \
             might change it.",
        ),
    }
}

const fn gestures(tab: Tab) -> &'static [(&'static str, &'static str)] {
    match tab {
        Tab::Model(driver) => driver.gestures,
        Tab::Story => {
            &[("Tap or drag", "As the chapter says"), ("Tab, arrows, Enter", "The same, by keyboard")]
        }
        Tab::Lab => &[("Point", "Read the figures"), ("Click", "Watch that run")],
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
