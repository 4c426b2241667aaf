//! The choices for a picture or an animation, and the news that no command replays the screen.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::{
    export::{Export, ask_for},
    save_world,
};
use crate::{
    picture::Painter,
    window::{
        kit::prelude::*,
        session::{
            PerTab, Tab,
            history::{History, Replay, Timeline},
            tabs::TabInfo,
        },
    },
    words::{count, plural},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>().add_systems(EguiPrimaryContextPass, dialog_ui.in_set(UiSet::Overlays));
}

#[derive(Resource, Default, PartialEq)]
pub(crate) enum Dialog {
    #[default]
    Closed,
    Picture,
    Animation,
    /// No dialog, but only egui can reach the clipboard.
    Copy(String),
    /// With the reason.
    NoCommand(String),
}

/// What was last chosen.
struct Choices {
    picture_pixels: u32,
    frame_pixels: u32,
    most_frames: u32,
    frames_a_second: PerTab<Option<u32>>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            picture_pixels: Painter::USUAL_PICTURE,
            frame_pixels: Painter::USUAL_FRAME,
            most_frames: 200,
            frames_a_second: default(),
        }
    }
}

fn dialog_ui(
    mut regions: Regions,
    (tab, shown, histories): (Res<Tab>, Res<TabInfo>, Res<PerTab<History>>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    mut choices: Local<Choices>,
    mut commands: Commands,
) {
    let context = regions.context();
    if let Dialog::Copy(command) = &*dialog {
        context.copy_text(command.clone());
        notice.tell(format!("copied “{command}”"));
    }
    let Some(driver) = shown.driver().filter(|_| !matches!(*dialog, Dialog::Closed | Dialog::Copy(_))) else {
        return *dialog = Dialog::Closed;
    };
    let modal = modal_ui(&context, "share", 380.0, |ui| {
        let export = above_buttons_ui(ui, |ui| match &*dialog {
            Dialog::NoCommand(reason) => {
                ui.heading("No command replays this");
                ui.label(format!("That is because {reason}. A saved world keeps it just as it is, and opens in the terminal too."));
                None
            }
            Dialog::Picture => {
                ui.heading("A picture of the board");
                pixels_ui(ui, &mut choices.picture_pixels);
                Some(Export::Picture { pixels: choices.picture_pixels })
            }
            _ => {
                let Choices { frame_pixels, most_frames, frames_a_second, .. } = &mut *choices;
                let rate = frames_a_second[*tab].get_or_insert(driver.model().usual_look().1);
                Some(animation_ui(ui, &histories[*tab].timeline, [frame_pixels, most_frames, rate]))
            }
        });
        refusal_ui(ui);
        let buttons = ui.horizontal(|ui| {
            let label = if export.is_some() { "Export…" } else { "Save the world…" };
            let is_chosen = apply_button_ui(ui, label, 140.0, true).clicked();
            if is_chosen {
                commands.queue(move |world: &mut World| match export {
                    Some(export) => ask_for(world, export),
                    None => save_world(world),
                });
            }
            is_chosen | button_ui(ui, "Cancel", 90.0, false).clicked()
        });
        buttons.inner
    });
    if modal.inner || modal.should_close() {
        *dialog = Dialog::Closed;
    }
}

fn animation_ui(ui: &mut Ui, timeline: &Timeline, [pixels, most_frames, rate]: [&mut u32; 3]) -> Export {
    ui.heading("An animation of the run");
    pixels_ui(ui, pixels);
    *most_frames =
        labelled_stops_ui(ui, "Frames, at most", *most_frames, &[10, 20, 50, 100, 200, 500, 1000, 5000]);
    *rate = labelled_stops_ui(ui, "Frames a second", *rate, &[1, 2, 4, 5, 10, 20, 25, 50]);
    let (first, steps) = (timeline.first(), timeline.end - timeline.first());
    let frames = plural(1 + steps.div_ceil(Replay::gap_for(steps, (*most_frames).into())), "frame");
    ui.label(muted(format!("From {} to {}, in {frames}.", count(first), count(timeline.end))));
    Export::Animation { pixels: *pixels, most_frames: *most_frames, frames_a_second: *rate }
}

fn pixels_ui(ui: &mut Ui, pixels: &mut u32) {
    field_ui(ui, "Longer side, in pixels", pixels, Commit::AsTyped, |text| {
        let sides = Painter::SIDES;
        let typed = text.trim().parse().ok().filter(|side| sides.contains(side));
        typed.ok_or_else(|| format!("write a whole number from {} to {}", sides.start(), sides.end()))
    });
    *pixels = stops_ui(ui, "Pixels", *pixels, &[200, 300, 400, 500, 600, 800, 1000, 1500, 2000, 3000, 4000])
        .unwrap_or(*pixels);
}
