//! The right panel and the caption: a model's figures, its legend, and what is under the pointer.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, RichText, Ui, vec2},
};

use super::{
    board::Inspected,
    session::{Record, is_shown},
};
use crate::{
    behaviour::Unit,
    language::{localised, number, tr, trf},
    model::Legend,
    picture::{
        art::{Art, Face},
        ground_paint,
    },
    window::{
        kit::{
            UiSet,
            layout::{Regions, footer_ui, panel_ui},
            looks::Looks,
            notice::caption_ui,
            plot::{self, Series, plot_ui},
            theme::{ACCENT, MINT, SKY, TEXT, bold, colour32},
            widgets::{heading_ui, muted, row_ui, tap_or_point},
        },
        session::{PerTab, Tab, tabs::shown_driver},
    },
    words::name_as_title,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        read_model.pipe(readout_ui).in_set(UiSet::Readout).run_if(is_shown),
    );
}

#[derive(Default)]
struct Readout {
    figures: Vec<(&'static str, Unit)>,
    legend: Legend,
    facts: Vec<(String, Vec<(String, String)>)>,
    population: u64,
    rested_since: Option<u64>,
}

fn read_model(world: &World) -> Readout {
    let Some(model) = shown_driver(world).map(|driver| driver.model()) else { return default() };
    Readout {
        figures: model.catalogue(world).measures.iter().map(|it| (it.name, it.unit)).collect(),
        legend: model.legend(world),
        facts: world.resource::<Inspected>().cell().map_or(Vec::new(), |cell| model.facts_at(world, cell)),
        population: model.population(world),
        rested_since: model.rested_since(world),
    }
}

fn readout_ui(
    In(readout): In<Readout>,
    mut regions: Regions,
    (tab, records, looks): (Res<Tab>, Res<PerTab<Record>>, Res<Looks>),
) {
    let is_tight = regions.layout.is_short() || readout.figures.len() > 2;
    let (ui, has_footer) =
        (&mut regions.ui("model readout", |layout| layout.readout), !regions.layout.is_compact);
    // However many plots there are, it stays in view.
    if has_footer {
        let height = ui.available_height() * 0.4;
        footer_ui(ui, |ui| {
            _ = egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| inspector_ui(ui, &readout.facts))
        });
    }
    panel_ui(ui, |ui| {
        let colours = [ACCENT, SKY, MINT, TEXT].into_iter().cycle();
        for ((&(name, unit), (latest, trace)), colour) in
            readout.figures.iter().zip(&records[*tab].figures).zip(colours)
        {
            let shown = latest.map_or("–".into(), |figure| localised(unit.in_words(figure)));
            row_ui(ui, &name_as_title(name), 24.0, |ui| {
                ui.label(RichText::new(shown).font(bold(20.0)).color(colour))
            });
            let unit = if unit == Unit::Share { plot::Unit::Share } else { plot::Unit::Number };
            plot_ui(
                ui,
                name,
                if is_tight { 70.0 } else { 120.0 },
                unit,
                &[Series { name: "", colour, trace }],
                None,
            );
        }
        legend_ui(ui, &readout.legend, &looks);
        if !has_footer {
            inspector_ui(ui, &readout.facts);
        }
    });
    let caption = match readout.rested_since {
        Some(step) => trf!("*At rest* since step {step}.", step = step),
        None => trf!("*{n} {n|agent|agents}* on the board", n = readout.population),
    };
    caption_ui(&mut regions, &caption, readout.rested_since.is_some());
}

fn inspector_ui(ui: &mut Ui, facts: &[(String, Vec<(String, String)>)]) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if facts.is_empty() {
        let tap = tr("Tap the board to see who and what is there.");
        ui.label(muted(tap_or_point(ui, tap, tr("Point at the board to see who and what is there."))));
    }
    for (heading, facts) in facts {
        heading_ui(ui, heading);
        for (name, value) in facts {
            row_ui(ui, name, 16.0, |ui| ui.label(RichText::new(value).font(bold(14.0))));
        }
    }
}

fn legend_ui(ui: &mut Ui, legend: &Legend, looks: &Looks) {
    for &(colour, meaning) in &legend.colours {
        ui.horizontal(|ui| {
            let (_, rect) = ui.allocate_space(vec2(18.0, 18.0));
            looks.paint(ui, Art::Resident(colour, Face::Smiling), rect, Color32::WHITE);
            ui.add(egui::Label::new(muted(meaning)).wrap());
        });
    }
    let Some((name, [low, high])) = legend.ramp else { return };
    ui.horizontal(|ui| {
        ui.label(muted(format!("{}  {}", name_as_title(name), number(low))));
        let (_, ramp) = ui.allocate_space(vec2(96.0, 12.0));
        for part in 0..=15 {
            let rect =
                egui::Rect::from_min_size(ramp.min + vec2(6.0 * f32::from(part), 0.0), vec2(6.0, 12.0));
            ui.painter().rect_filled(rect, 0, colour32(ground_paint(part * 17)));
        }
        ui.label(muted(number(high)));
    });
}
