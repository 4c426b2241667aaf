//! The dialog that a dropped map opens: ticking its columns, and choosing a scale.

use std::{num::NonZeroU32, path::Path, sync::Arc};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Color32, RichText, Ui, vec2},
};

use crate::{
    behaviour::message_of,
    city::{
        CitySettings,
        flags::CityFile,
        geography::looks_like_map,
        map_city::{MapPlan, NamedMap},
    },
    grid::{Colour, fresh_seed},
    language::{number, tr, trf},
    model::RunOptions,
    picture::art::{Art, Face},
    text::FormatError,
    window::{
        FollowUp,
        kit::{
            UiSet,
            layout::Regions,
            looks::Looks,
            modal::{above_buttons_ui, modal_ui, scroll_beyond},
            notice::Notice,
            theme::ALARM,
            widgets::{button_ui, labelled_stops_ui, muted, share_of_row, toggle_ui},
        },
        session::{
            opening::{apply_options, try_to_open},
            tasks::spawn_task,
        },
    },
    words::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        dialog_ui.in_set(UiSet::Overlays).run_if(resource_exists::<MapDialog>),
    );
}

const SCALES: &[u32] = &[
    1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000, 20_000, 50_000, 100_000,
    1_000_000,
];
/// The most cells on a board whose faces can be seen in an ordinary window.
const CELLS_WITH_FACES: u64 = 7000;

#[derive(Resource)]
struct MapDialog {
    map: Arc<NamedMap>,
    file: CityFile,
    /// Each with its total.
    columns: Vec<(String, f64)>,
    plan: MapPlan,
    is_scale_chosen: bool,
    is_working: bool,
    fault: Option<String>,
}

/// If `text` is a map, gives what opens the dialog on it.
pub(crate) fn ask_about_map(text: &str, path: &Path) -> Option<Result<FollowUp, FormatError>> {
    let ask = |map: NamedMap| -> FollowUp {
        let dialog = MapDialog {
            columns: map.file.count_columns(),
            map: Arc::new(map),
            file: CityFile { path: path.into(), vacant: None, plan: None },
            plan: MapPlan {
                groups: Vec::new(),
                scale: NonZeroU32::MIN,
                empty: CitySettings::classic(0).empty,
            },
            is_scale_chosen: false,
            is_working: false,
            fault: None,
        };
        Box::new(|world| world.insert_resource(dialog))
    };
    looks_like_map(text).then(|| NamedMap::read(text, path).map(ask))
}

fn dialog_ui(mut regions: Regions, mut dialog: ResMut<MapDialog>, looks: Res<Looks>, mut commands: Commands) {
    let modal = modal_ui(&regions.context(), "map", 420.0, |ui| {
        let is_ready = above_buttons_ui(ui, |ui| {
            ui.add_enabled_ui(!dialog.is_working, |ui| dialog.ui(ui, &looks)).inner
        });
        let row = ui.horizontal(|ui| {
            let (width, can_found) = (share_of_row(ui, 2), is_ready && !dialog.is_working);
            let label = if dialog.is_working { tr("Laying it out…") } else { tr("Found the city") };
            let found = ui.add_enabled_ui(can_found, |ui| button_ui(ui, label, width, can_found)).inner;
            (found.clicked(), button_ui(ui, tr("Cancel"), width, false).clicked())
        });
        row.inner
    });
    if modal.inner.1 || modal.should_close() {
        commands.remove_resource::<MapDialog>();
    } else if modal.inner.0 {
        dialog.is_working = true;
        let (map, plan) = (dialog.map.clone(), dialog.plan.clone());
        commands.queue(|world: &mut World| found(world, map, plan));
    }
}

impl MapDialog {
    /// Returns whether a city can be founded on the choices.
    fn ui(&mut self, ui: &mut Ui, looks: &Looks) -> bool {
        ui.heading(trf!("Who lives in {place}?", place = &self.map.title[..]));
        ui.label(muted(trf!(
            "It has {zones} {zones|zone|zones}. Choose two to six columns that count different people. Leave out \
             totals and percentages.",
            zones = self.map.file.names().len(),
        )));
        scroll_beyond(310.0).id_salt("columns").show(ui, |ui| {
            // Clear of the scroll bar.
            ui.set_width(ui.available_width() - 14.0);
            self.columns_ui(ui, looks);
        });
        if self.columns.len() < 2 {
            self.fault = Some(
                tr("this map has fewer than two columns of counts: join a table of counts to it first")
                    .into(),
            );
        }

        let ticked = self.columns.iter().filter(|(name, _)| self.plan.groups.contains(name));
        let people = ticked.fold(0.0, |sum, (_, total)| sum + total);
        let least = self.plan.scale_for(people, CELLS_WITH_FACES);
        let usual = SCALES.iter().copied().find(|&scale| f64::from(scale) >= least).unwrap_or(1);
        let before = if self.is_scale_chosen { self.plan.scale.get() } else { usual };
        let scale = labelled_stops_ui(ui, tr("People for each resident"), before, SCALES);
        (self.plan.scale, self.is_scale_chosen) =
            (scale.try_into().unwrap_or(NonZeroU32::MIN), self.is_scale_chosen || scale != before);
        let residents = (people / f64::from(scale)).round() as u64;
        ui.label(muted(trf!(
            "{people} people, as {n} {n|resident|residents}.",
            people = number(people),
            n = residents
        )));

        let room = self.plan.check_room(people);
        if let Some(fault) = room.as_ref().err().or(self.fault.as_ref()) {
            ui.label(RichText::new(format!("{}.", capitalised(fault))).color(ALARM));
        }
        room.and(self.plan.check_groups()).is_ok()
    }

    fn columns_ui(&mut self, ui: &mut Ui, looks: &Looks) {
        let groups = &mut self.plan.groups;
        for (name, total) in &self.columns {
            let place = groups.iter().position(|group| group == name);
            let mut is_ticked = place.is_some();
            ui.horizontal(|ui| {
                let (_, face) = ui.allocate_space(vec2(20.0, 20.0));
                place.into_iter().for_each(|it| {
                    looks.paint(ui, Art::Person(Colour::ALL[it], Face::Smiling), face, Color32::WHITE)
                });

                let label = format!("{name}  ({})", number(*total));
                ui.add_enabled_ui(is_ticked || groups.len() < Colour::ALL.len(), |ui| {
                    toggle_ui(ui, &label, &mut is_ticked)
                });
            });
            match (place, is_ticked) {
                (Some(place), false) => _ = groups.remove(place),
                (None, true) => groups.push(name.clone()),
                _ => continue,
            }
            self.fault = None;
        }
    }
}

fn found(world: &mut World, map: Arc<NamedMap>, plan: MapPlan) {
    let lay_out = async move || (map.lay_out(&plan), map, plan);
    spawn_task(world, lay_out, |world, (board, map, plan)| {
        // Meanwhile it may have been cancelled, or another map dropped.
        let is_waiting = world.get_resource::<MapDialog>().is_some_and(|it| Arc::ptr_eq(&it.map, &map));
        let Some(dialog) = is_waiting.then(|| world.remove_resource::<MapDialog>()).flatten() else { return };
        let notes = map.notes(&plan.groups);
        let opened = board.map_err(|error| error.to_string()).and_then(|board| {
            let settings = CitySettings::classic(fresh_seed()).on_census(board);
            let source = CityFile { plan: Some(plan), ..dialog.file.clone() }.command(&settings);
            try_to_open(world, settings.into()).map_err(|error| message_of(&error))?;
            apply_options(world, RunOptions { source, ..default() });
            Ok(())
        });
        match opened {
            Ok(()) if notes.is_empty() => (),
            Ok(()) => world.resource_mut::<Notice>().tell(notes.join("; ")),
            Err(fault) => {
                world.insert_resource(MapDialog { is_working: false, fault: Some(fault), ..dialog })
            }
        }
    });
}
