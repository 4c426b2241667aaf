//! What the model on screen is, and how to work the window.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{RichText, Ui},
};

use crate::{
    language::{tr, tr_noop},
    window::{
        kit::prelude::*,
        session::{
            keyboard::{Pressed, shortcuts_in},
            tabs::{TabInfo, Tabs},
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Help>().add_systems(EguiPrimaryContextPass, help_ui.in_set(UiSet::Overlays));
}

#[derive(Resource, Default)]
pub(crate) struct Help {
    pub(crate) is_open: bool,
}

const BOARD_GESTURES: &[(&str, &str)] =
    &[(tr_noop("Wheel or pinch"), tr_noop("Zoom")), (tr_noop("Right-drag, arrows"), tr_noop("Pan"))];

const SHARED_GESTURES: &[(&str, &str)] = &[
    (tr_noop("Tab, then Enter"), tr_noop("Work any control by keyboard")),
    (tr_noop("Esc"), tr_noop("Close, or let go")),
];

const DROP_GESTURE: (&str, &str) = (tr_noop("Drop a file"), tr_noop("Open it"));

/// winit takes Wayland where there is one, and gets no dropped files from it.
fn drop_gesture() -> Option<&'static (&'static str, &'static str)> {
    let is_named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    (!["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_named)).then_some(&DROP_GESTURE)
}

fn help_ui(
    mut regions: Regions,
    (shown, tabs): (Res<TabInfo>, Res<Tabs>),
    pressed: Res<Pressed>,
    mut help: ResMut<Help>,
) {
    help.is_open ^= pressed.has(Action::Help);
    if !help.is_open {
        return;
    }
    let context = regions.context();
    let modal = modal_ui(&context, "help", 740.0, |ui| {
        above_buttons_ui(ui, |ui| {
            let (title, story) = shown.about;
            ui.heading(tr(title));
            ui.label(emphasised(tr(story), 15.0));
            let visits = (0..10).zip(tabs.iter()).map(|(digit, info)| (format!("{digit}"), info.about.0));
            let keys: Vec<_> = shortcuts_in(&shown).map(|it| (it.keys(), it.meaning)).chain(visits).collect();
            heading_ui(ui, tr("Getting about"));
            let on_board = BOARD_GESTURES.iter().filter(|_| shown.driver().is_some());
            let pointer = shown.gestures.iter().chain(on_board).chain(drop_gesture()).chain(SHARED_GESTURES);
            table_ui(
                ui,
                &pointer.map(|&(gesture, meaning)| (tr(gesture).into(), meaning)).collect::<Vec<_>>(),
            );
            heading_ui(ui, tr("Keys"));
            table_ui(ui, &keys);
        });
        button_ui(ui, tr("Close"), 100.0, true).clicked()
    });
    help.is_open = !(modal.inner || modal.should_close());
}

/// Things to do and what they mean, in two columns if there is room.
fn table_ui(ui: &mut Ui, rows: &[(String, &str)]) {
    let count = if ui.available_width() < 640.0 { 1 } else { 2 };
    ui.columns(count, |columns| {
        for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(count))) {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, CONTROL_HEIGHT);
            let widest = rows.iter().map(|(input, _)| width_of(ui, input, &bold(14.0))).fold(134.0, f32::max);
            let indent = if ui.available_width() < 320.0 { 0.0 } else { widest };
            for (input, meaning) in rows {
                ui.horizontal_wrapped(|ui| {
                    let used = ui.label(RichText::new(input).font(bold(14.0)).color(TEXT)).rect.width();
                    ui.add_space((indent - used).max(0.0));
                    ui.label(muted(tr(meaning)));
                });
            }
        }
    });
}
