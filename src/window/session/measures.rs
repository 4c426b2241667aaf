//! Registered measures: which are being taken, their traces, and their plots.

use std::marker::PhantomData;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Popup, PopupCloseBehavior, Ui};

use super::clock::{ApplyIntents, attempt};
use crate::{
    behaviour::{BehaviourRegistry, Catalogue, Model, Unit, take_measure},
    language::{localised, tr},
    window::kit::{
        plot::{self, Series, Trace, plot_ui},
        prelude::*,
    },
};

pub(crate) fn plugin<M: Model>(app: &mut App) {
    let plots =
        MeasurePlots::<M> { choices: Vec::new(), readings: Vec::new(), is_stale: false, model: PhantomData };
    let is_stale = |plots: Res<MeasurePlots<M>>| plots.is_stale;
    let refresh = |world: &mut World| record::<M>(world, true);
    app.insert_resource(plots).add_systems(PreUpdate, refresh.after(ApplyIntents).run_if(is_stale));
}

#[derive(Resource)]
pub(crate) struct MeasurePlots<M: Model> {
    /// Measures that have been switched on or off by hand.
    choices: Vec<(usize, bool)>,
    pub(crate) readings: Vec<Reading>,
    is_stale: bool,
    model: PhantomData<M>,
}

#[derive(Clone)]
pub(crate) struct Reading {
    /// Its place in the catalogue.
    pub(crate) measure: usize,
    latest: Option<f64>,
    pub(crate) trace: Trace,
}

impl<M: Model> MeasurePlots<M> {
    pub(crate) fn choose(&mut self, measure: usize, is_on: bool) {
        self.choices.retain(|&(other, _)| other != measure);
        self.choices.push((measure, is_on));
        self.is_stale = true;
    }

    /// The measures that are being taken, by their places in the catalogue.
    pub(crate) fn plotted(&self) -> Vec<usize> {
        self.readings.iter().map(|reading| reading.measure).collect()
    }

    fn wanted(&self, registry: &BehaviourRegistry<M>) -> Vec<usize> {
        let usual = registry.catalogue.usual_measures(|behaviour| registry.selection().is_on(behaviour));
        let chosen =
            |measure| self.choices.iter().find(|&&(other, _)| other == measure).map(|&(_, is_on)| is_on);
        let is_on = |measure| chosen(measure).unwrap_or(usual.contains(&measure));
        let on = registry.available_measures().filter(|&measure| is_on(measure));
        let chance_levels: Vec<_> =
            on.filter_map(|measure| registry.catalogue.chance_level(measure)).collect();
        let is_wanted = |&measure: &usize| {
            is_on(measure) || chosen(measure).is_none() && chance_levels.contains(&measure)
        };
        registry.available_measures().filter(is_wanted).collect()
    }

    /// Draws those that are being taken, and a menu of them all.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        registry: &BehaviourRegistry<M>,
        height: f32,
        is_offered: impl Fn(&str) -> bool,
    ) {
        let catalogue = &registry.catalogue;
        let is_share = |reading: &&Reading| catalogue.measures[reading.measure].unit == Unit::Share;
        let shares: Vec<_> = self.readings.iter().filter(is_share).collect();
        // A measure shares its plot with the level that chance gives it.
        let chance_level = |of: &Reading| {
            self.readings.iter().find(|it| catalogue.chance_level(of.measure) == Some(it.measure))
        };
        let is_level = |it: &Reading| {
            self.readings.iter().any(|of| catalogue.chance_level(of.measure) == Some(it.measure))
        };
        let others = self.readings.iter().filter(|reading| !is_share(reading) && !is_level(reading));
        let others = others.map(|reading| [reading].into_iter().chain(chance_level(reading)).collect());
        for readings in shares.chunks(COLOURS.len()).map(Vec::from).chain(others) {
            readings_ui(ui, catalogue, &readings, height);
        }

        let offered: Vec<_> =
            registry.available_measures().filter(|&it| is_offered(catalogue.measures[it].name)).collect();
        if offered.is_empty() {
            return;
        }
        let button =
            ui.add(egui::Button::new(muted(tr("Measures…")).font(regular(13.0))).frame_when_inactive(false));
        Popup::from_toggle_button_response(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                fit_width(ui, 230.0);
                for measure in offered {
                    let listing = &catalogue.measures[measure];
                    let mut is_on = self.readings.iter().any(|reading| reading.measure == measure);
                    let switch = toggle_ui(ui, tr(&listing.title()), &mut is_on);
                    if switch.on_hover_text(tr(listing.description)).changed() {
                        self.choose(measure, is_on);
                    }
                }
            });
    }
}

const COLOURS: [Color32; 4] = [SKY, ALARM, MINT, TEXT];

fn readings_ui(ui: &mut Ui, catalogue: &Catalogue, readings: &[&Reading], height: f32) {
    let listing = |reading: &Reading| &catalogue.measures[reading.measure];
    let name = |reading: &&Reading| {
        let latest =
            reading.latest.map_or("–".into(), |figure| localised(listing(reading).unit.in_words(figure)));
        let is_beside_its_measure = listing(reading).chance_of == Some(listing(readings[0]).name);
        let english = listing(reading).title();
        // A translation keeps its capitals, which German needs.
        let title = if tr(&english) == english { english.to_lowercase() } else { tr(&english).into() };
        format!("{latest} {}", if is_beside_its_measure { tr("by chance") } else { &title })
    };
    let names: Vec<_> = readings.iter().map(name).collect();
    let series = readings.iter().zip(&names).zip(COLOURS);
    let series: Vec<_> =
        series.map(|((reading, name), colour)| Series { name, colour, trace: &reading.trace }).collect();
    let first = listing(readings[0]);
    let unit = if first.unit == Unit::Share { plot::Unit::Share } else { plot::Unit::Number };
    plot_ui(ui, first.name, height, unit, &series, None);
}

/// Takes the wanted measures of the world as it stands.
pub(crate) fn record<M: Model>(world: &mut World, is_past: bool) {
    let wanted = world.resource::<MeasurePlots<M>>().wanted(world.resource());
    let step = M::clock(world).step();
    let mut readings = std::mem::take(&mut world.resource_mut::<MeasurePlots<M>>().readings);
    readings.retain(|reading| wanted.contains(&reading.measure));
    for (place, measure) in wanted.into_iter().enumerate() {
        if readings.get(place).is_none_or(|reading| reading.measure != measure) {
            readings.insert(place, Reading { measure, latest: None, trace: Trace::LINEAR });
        }
        let latest = take_measure::<M>(world, measure).unwrap_or_else(|error| {
            attempt(world, |_| Err(error.into()));
            world.resource_mut::<MeasurePlots<M>>().choose(measure, false);
            None
        });
        readings[place].latest = latest;
        readings[place].trace.note(step, latest, is_past);
    }
    // One that has just failed is no longer wanted.
    let wanted = world.resource::<MeasurePlots<M>>().wanted(world.resource());
    readings.retain(|reading| wanted.contains(&reading.measure));
    let mut plots = world.resource_mut::<MeasurePlots<M>>();
    (plots.readings, plots.is_stale) = (readings, false);
}
