//! The choices for a picture or an animation, and the news that no command replays the screen.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::{
    export::{Export, ask_for},
    save_world,
};
use crate::{
    language::{tr, trf},
    picture::{Extras, Painter, Poster},
    window::{
        board::pin::Pins,
        kit::prelude::*,
        session::{
            PerTab, Tab,
            history::{History, Replay, Timeline},
            tabs::{TabInfo, shown_driver},
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>()
        .add_systems(EguiPrimaryContextPass, read_offer.pipe(dialog_ui).in_set(UiSet::Overlays));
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
    /// The caption, the plot and the pinned moment.
    switches: [bool; 3],
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            picture_pixels: Painter::USUAL_PICTURE,
            frame_pixels: Painter::USUAL_FRAME,
            most_frames: 200,
            frames_a_second: default(),
            switches: [false; 3],
        }
    }
}

/// All that a picture of the tab on screen could have around its board.
fn read_offer(world: &World) -> Extras {
    let is_open = matches!(world.resource::<Dialog>(), Dialog::Picture | Dialog::Animation);
    shown_driver(world).filter(|_| is_open).map_or_else(default, |driver| Extras {
        has_caption: true,
        plot: Some(driver.main_plot(world)).filter(|plot| plot.has_steps()),
        pinned: world.resource::<Pins>().of(driver.tab()),
    })
}

fn dialog_ui(
    In(offer): In<Extras>,
    mut regions: Regions,
    (tab, shown, histories): (Res<Tab>, Res<TabInfo>, Res<PerTab<History>>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    mut choices: Local<Choices>,
    mut commands: Commands,
) {
    let context = regions.context();
    if let Dialog::Copy(command) = &*dialog {
        context.copy_text(command.clone());
        notice.tell(trf!("copied “{command}”", command = command.as_str()));
    }
    let Some(driver) = shown.driver().filter(|_| !matches!(*dialog, Dialog::Closed | Dialog::Copy(_))) else {
        return *dialog = Dialog::Closed;
    };
    let modal = modal_ui(&context, "share", 380.0, |ui| {
        let export = above_buttons_ui(ui, |ui| match &*dialog {
            Dialog::NoCommand(reason) => {
                ui.heading(tr("No command replays this"));
                ui.label(trf!(
                    "That is because {reason}. A saved world keeps it just as it is, and opens in the terminal too.",
                    reason = tr(reason)
                ));
                None
            }
            Dialog::Picture => {
                ui.heading(tr("A picture of the board"));
                pixels_ui(ui, &mut choices.picture_pixels);
                let pixels = choices.picture_pixels;
                Some(Export::Picture { pixels, extras: extras_ui(ui, offer, pixels, &mut choices.switches) })
            }
            _ => {
                let Choices { frame_pixels, most_frames, frames_a_second, switches, .. } = &mut *choices;
                let rate = frames_a_second[*tab].get_or_insert(driver.model().usual_look().1);
                animation_ui(ui, &histories[*tab].timeline, [frame_pixels, most_frames, rate]);
                let (pixels, most_frames, frames_a_second) = (*frame_pixels, *most_frames, *rate);
                Some(Export::Animation {
                    pixels,
                    extras: extras_ui(ui, offer, pixels, switches),
                    most_frames,
                    frames_a_second,
                })
            }
        });
        refusal_ui(ui);
        let buttons = ui.horizontal(|ui| {
            let label = if export.is_some() { tr("Export…") } else { tr("Save the world…") };
            let is_chosen = apply_button_ui(ui, label, 140.0, true).clicked();
            if is_chosen {
                commands.queue(move |world: &mut World| match export {
                    Some(export) => ask_for(world, export),
                    None => save_world(world),
                });
            }
            is_chosen | button_ui(ui, tr("Cancel"), 90.0, false).clicked()
        });
        buttons.inner
    });
    if modal.inner || modal.should_close() {
        *dialog = Dialog::Closed;
    }
}

fn animation_ui(ui: &mut Ui, timeline: &Timeline, [pixels, most_frames, rate]: [&mut u32; 3]) {
    ui.heading(tr("An animation of the run"));
    pixels_ui(ui, pixels);
    *most_frames =
        labelled_stops_ui(ui, tr("Frames, at most"), *most_frames, &[10, 20, 50, 100, 200, 500, 1000, 5000]);
    *rate = labelled_stops_ui(ui, tr("Frames a second"), *rate, &[1, 2, 4, 5, 10, 20, 25, 50]);
    let (first, steps) = (timeline.first(), timeline.end - timeline.first());
    let frames = 1 + steps.div_ceil(Replay::gap_for(steps, (*most_frames).into()));
    ui.label(muted(trf!(
        "From {first} to {last}, in {frames} {frames|frame|frames}.",
        first = first,
        last = timeline.end,
        frames = frames
    )));
}

/// A switch for each part of the `offer`, if there is room for any. Returns those that are on.
fn extras_ui(ui: &mut Ui, offer: Extras, pixels: u32, [caption, plot, pinned]: &mut [bool; 3]) -> Extras {
    if pixels < Poster::SMALLEST {
        ui.label(muted(trf!("From {pixels} pixels there is room for a caption.", pixels = Poster::SMALLEST)));
        return default();
    }
    let mut switch_ui = |label, is_on: &mut bool| {
        toggle_ui(ui, label, is_on);
        *is_on
    };
    Extras {
        has_caption: switch_ui(tr("Caption: rule, step and figures"), caption),
        plot: offer.plot.filter(|_| switch_ui(tr("The plot"), plot)),
        pinned: offer.pinned.filter(|_| switch_ui(tr("The pinned moment beside it"), pinned)),
    }
}

fn pixels_ui(ui: &mut Ui, pixels: &mut u32) {
    field_ui(ui, tr("Longer side, in pixels"), pixels, Commit::AsTyped, |text| {
        let sides = Painter::SIDES;
        let typed = text.trim().parse().ok().filter(|side| sides.contains(side));
        typed.ok_or_else(|| {
            trf!(
                "write a whole number from {least} to {most}",
                least = sides.start().to_string(),
                most = sides.end().to_string()
            )
        })
    });
    *pixels =
        stops_ui(ui, tr("Pixels"), *pixels, &[200, 300, 400, 500, 600, 800, 1000, 1500, 2000, 3000, 4000])
            .unwrap_or(*pixels);
}
