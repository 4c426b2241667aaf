//! The right panel: draw a pattern in the box, and read its fate under every neighbourhood.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Rect, RichText, Ui, vec2};

use super::session::{CensusIntent, CensusSession, trial_in_words};
use crate::{
    census::{CensusSettings, Task, Trial},
    grid::Position,
    language::{Language, tr, trf},
    life::{
        Pattern,
        formats::library_pattern,
        objects::Ash,
        ui::cells::{drawing::live_paint, library::paint_pattern},
    },
    picture::art::{Art, Face},
    window::kit::prelude::*,
    words::capitalised,
};

#[derive(Resource)]
pub(super) struct Pad {
    pub(super) cells: Pattern,
}

impl Default for Pad {
    fn default() -> Self {
        Self { cells: library_pattern("r-pentomino").map(|file| file.cells.clone()).unwrap_or_default() }
    }
}

/// The settings and the pattern that were last asked about, and what it ends as in each task.
#[derive(Default)]
pub(super) struct Endings(Option<(CensusSettings, u32)>, Vec<Option<Ash>>);

fn ash_in_words(ash: &Ash) -> String {
    let objects = match Language::in_force() {
        Language::English => ash.to_string(),
        _ => {
            Vec::from_iter(ash.titles().map(|(title, number)| format!("{} × {number}", tr(title)))).join(", ")
        }
    };
    trf!("On the open plane it ends as {objects}.", objects = objects)
}

pub(super) fn pad_ui(
    mut regions: Regions,
    state: Res<CensusSession>,
    looks: Res<Looks>,
    mut pad: ResMut<Pad>,
    mut endings: Local<Endings>,
    mut intents: MessageWriter<CensusIntent>,
) {
    let Some(census) = &state.census else { return };
    let (settings, is_short) = (census.settings(), regions.layout.is_short());
    panel_ui(&mut regions.ui("census pad", |layout| layout.readout), |ui| {
        heading_ui(ui, tr("Draw your own"));
        cells_ui(ui, settings, &mut pad.cells, &looks, if is_short { 170.0 } else { 260.0 });
        let alive = settings.box_size().positions().filter(|&cell| pad.cells.contains(cell));
        let pattern = alive.map(|cell| settings.bit_of(cell)).sum();
        let about = trf!(
            "Pattern {id}, {n} {n|cell|cells}",
            id = u32::to_string(&pattern),
            n = u32::count_ones(pattern)
        );
        if row_ui(ui, &about, 29.0, |ui| ui.button(tr("Clear"))).clicked() {
            pad.cells = Pattern::default();
        }

        heading_ui(ui, tr("Its fate"));
        if endings.0.as_ref().is_none_or(|(known, of)| (known, *of) != (settings, pattern)) {
            let ashes = census.tasks().iter().map(|task| settings.ash(task.rule(), pattern));
            *endings = Endings(Some((settings.clone(), pattern)), ashes.collect());
        }
        for (index, task) in census.tasks().iter().enumerate() {
            let Some(trial) = task.trial(pattern) else { continue };
            let neighbourhood = task.rule().neighbourhood();
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.horizontal(|ui| {
                    let title = RichText::new(tr(neighbourhood.title())).font(bold(15.0));
                    ui.label(title.color(neighbourhood_colour(neighbourhood)));
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        ui.spacing_mut().button_padding.y = 3.0;
                        if ui.button(tr("Watch")).on_hover_text(tr("Play it in the Life tab")).clicked() {
                            intents.write(CensusIntent::Watch { task: index, pattern });
                        }
                    });
                });
                ui.label(format!("{}.", capitalised(&trial_in_words(trial))));
                if let Some(ash) = endings.1[index].as_ref().filter(|ash| !ash.objects.is_empty()) {
                    ui.label(muted(ash_in_words(ash)).size(13.0));
                }
                ui.label(muted(standing(task, trial)).size(13.0));
            });
            ui.add_space(2.0);
        }
    });
}

/// Says how many patterns die later than this one, or end larger.
fn standing(task: &Task, trial: Trial) -> String {
    let summary = task.summary();
    let (counts, figure, betters) = match trial.died_at {
        Some(step) => (&summary.steps_to_die, step, tr("Slower to die")),
        None => (&summary.final_populations, trial.last, tr("Larger at the end")),
    };
    match counts.range(figure + 1..).map(|(_, patterns)| patterns).sum::<u64>() {
        0 => trf!("{betters}: none. A record!", betters = betters),
        others => trf!("{betters}: {n} {n|pattern|patterns}", betters = betters, n = others),
    }
}

fn cells_ui(ui: &mut Ui, settings: &CensusSettings, cells: &mut Pattern, looks: &Looks, side: f32) {
    let (count, side) = (settings.box_side as i32, side.min(ui.available_width()));
    let (pitch, indent) = ((side / count as f32).floor(), (ui.available_width() - side) / 2.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        for y in 0..count {
            ui.horizontal(|ui| {
                ui.add_space(indent);
                for cell in (0..count).map(|x| Position::new(x, y)) {
                    let is_alive = cells.contains(cell);
                    let paint = |ui: &Ui, rect: Rect, _: Color32| {
                        if is_alive {
                            looks.paint(ui, Art::Cell(Face::Smiling), rect, live_paint(looks));
                        }
                    };
                    if choice_ui(ui, &cell.to_string(), egui::Vec2::splat(pitch - 4.0), false, paint)
                        .clicked()
                    {
                        cells.set(cell, !is_alive);
                    }
                }
            });
        }
    });
}

/// A pattern as a small button. Returns whether it was clicked.
pub(super) fn thumbnail_ui(
    ui: &mut Ui,
    settings: &CensusSettings,
    task: &Task,
    pattern: u32,
    side: f32,
) -> bool {
    let about = task.trial(pattern).map_or(String::new(), |trial| {
        trf!("Pattern {id} {fate}", id = pattern.to_string(), fate = trial_in_words(trial))
    });
    let paint = |ui: &Ui, rect: Rect, _| {
        let (cells, colour) = (settings.pattern(pattern), neighbourhood_colour(task.rule().neighbourhood()));
        paint_pattern(ui, &cells, &settings.box_size().into(), rect.shrink(side / 9.0), colour);
    };
    choice_ui(ui, &about, vec2(side, side), false, paint).on_hover_text(&about).clicked()
}
