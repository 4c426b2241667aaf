//! How the window runs the city, and the record of its run.

use bevy::prelude::*;

use crate::{
    city::{
        CityClock, CityMeasures, CityModel, CitySettings, CityStep, Houses, RunTotals, Shuffle,
        city_is_at_rest,
        flags::CityFile,
        found_city,
        map_city::{MapPlan, SACRAMENTO},
        model::{CITY, city_settings},
        present_settings,
    },
    grid::CellRect,
    language::{percent, tr, trf},
    model::{Model, ModelId, Opening, Saved},
    picture::Plot,
    text::CommandLine,
    window::{
        board::View,
        kit::{
            plot::Trace,
            theme::{ACCENT, TEXT},
        },
        session::{
            PerTab, Tab,
            driver::{Driver, Panels},
            history::{self, History, Origin},
            measures::{self, MeasurePlots},
        },
    },
};

pub(crate) const CITY_TAB: Tab = Tab(CityModel::NAME);

/// The settings in the panel, which the next new city will have.
#[derive(Resource, Clone, Deref, DerefMut)]
pub(super) struct Draft(pub(super) CitySettings);

#[derive(Resource, Clone, Default)]
pub(super) struct Record {
    pub(super) happy: Trace,
    pub(super) alike: Trace,
    /// This and `is_at_rest` describe the step on screen.
    pub(super) settled_at: Option<u64>,
    pub(super) is_at_rest: bool,
}

pub(crate) struct CityDriver;

impl Driver for CityDriver {
    fn model(&self) -> ModelId {
        CITY
    }

    fn open(&self, world: &mut World, opening: Opening) -> Result {
        let is_built_in_map = matches!(&opening, Opening::Run(_, setup) if setup.values.contains_key("map"));
        let settings = opening.into_settings(city_settings)?;
        let census = settings.start.as_ref().and_then(|board| board.terrain.census.as_ref());
        let source = census.filter(|_| is_built_in_map).and_then(|census| {
            let plan = MapPlan { groups: census.groups.clone(), scale: census.scale, empty: settings.empty };
            CityFile { path: SACRAMENTO.into(), vacant: None, plan: Some(plan) }.command(&settings)
        });
        open_from(world, settings, Origin { source, ..default() })
    }

    fn opens_paused(&self, world: &World) -> bool {
        world.resource::<Houses>().terrain.census.is_some()
    }

    fn resume(&self, world: &mut World, saved: &Saved) -> Result {
        start(world, Origin { is_saved: true, ..default() }, |world| CITY.restore(world, saved))?;
        show_settings(world);
        Ok(())
    }

    fn first_speed(&self) -> usize {
        1
    }

    fn is_at_rest(&self, world: &World) -> bool {
        city_is_at_rest(world)
    }

    fn headline(&self, world: &World) -> String {
        let similarity = world.resource::<CityMeasures>().similarity;
        similarity
            .map_or(tr("no neighbours").into(), |share| trf!("{share} alike", share = percent(share, 0)))
    }

    fn plot(&self, world: &mut World, measure: usize) {
        world.resource_mut::<MeasurePlots<CityStep>>().choose(measure, true);
    }

    fn plotted(&self, world: &World) -> Vec<usize> {
        world.resource::<MeasurePlots<CityStep>>().plotted()
    }

    fn main_plot(&self, world: &World) -> Plot {
        let Record { happy, alike, .. } = world.resource();
        Plot {
            lines: vec![happy.as_line(tr("happy"), TEXT), alike.as_line(tr("alike"), ACCENT)],
            level: world.resource::<CityMeasures>().chance_similarity.map(|it| (tr("chance").into(), it)),
            is_of_shares: true,
            ..default()
        }
    }

    fn replay(&self, world: &mut World) -> Result {
        let (mut settings, mut origin) =
            (present_settings(world), History::of(world, CITY_TAB).timeline.origin_again());
        // Land and zones stay, as the rule does, whenever they were painted.
        let terrain = &world.resource::<Houses>().terrain;
        if settings.start.as_ref().map_or(!terrain.is_plain(), |start| start.terrain != *terrain) {
            let board = settings.first_map().into_owned().on_terrain(terrain.clone());
            (settings.start, settings.shuffle, origin) =
                (Some(board), Shuffle::No, Origin { is_by_hand: true, ..default() });
        }
        start(world, origin, |world| Ok(found_city(world, &settings)?))
    }

    fn record(&self, world: &mut World, is_past: bool) {
        let (step, measures) = (world.resource::<CityClock>().step(), *world.resource::<CityMeasures>());
        let (settled_at, is_at_rest) = (RunTotals::settled_at(world), city_is_at_rest(world));
        measures::record::<CityStep>(world, is_past);
        let mut record = world.resource_mut::<Record>();
        record.happy.note(step, measures.happy_share(), is_past);
        record.alike.note(step, measures.similarity, is_past);
        (record.settled_at, record.is_at_rest) = (settled_at, is_at_rest);

        let board = CellRect::from(world.resource::<Houses>().size());
        let view = &mut world.resource_mut::<PerTab<View>>()[CITY_TAB];
        view.is_fitted |= view.subject != board;
        view.subject = board;
    }

    fn panels(&self, world: &World) -> Panels {
        let (record, draft) = (world.resource::<Record>().clone(), world.resource::<Draft>().clone());
        let readings = world.resource::<MeasurePlots<CityStep>>().readings.clone();
        Box::new(move |world| {
            world.insert_resource(record);
            world.insert_resource(draft);
            world.resource_mut::<MeasurePlots<CityStep>>().readings = readings;
        })
    }

    fn command(&self, world: &World, origin: &Origin) -> Option<CommandLine> {
        let settings = present_settings(world);
        let is_shuffled = settings.start.is_none() && !origin.is_saved;
        let line = origin
            .source
            .clone()
            .or_else(|| is_shuffled.then(|| CommandLine::new("city").city_board(&settings, None)))?;
        let usual = (!origin.is_saved).then(|| CitySettings::classic(0));
        let line = if origin.is_saved { line } else { line.city_shuffle(&settings) };
        Some(
            line.city_rule(&settings, usual.as_ref())
                .with(&settings.behaviours, origin.is_saved)
                .flag("seed", settings.seed),
        )
    }
}

/// Starts a new city, and shows its settings.
pub(super) fn open(world: &mut World, settings: CitySettings) -> Result {
    open_from(world, settings, Origin::default())
}

pub(super) fn open_from(world: &mut World, settings: CitySettings, origin: Origin) -> Result {
    settings.check()?;
    start(world, origin, |world| Ok(found_city(world, &settings)?))?;
    show_settings(world);
    Ok(())
}

fn start(world: &mut World, origin: Origin, found: impl FnOnce(&mut World) -> Result) -> Result {
    history::begin(world, &CityDriver, origin, |world| {
        found(world)?;
        world.insert_resource(Record::default());
        world.resource_mut::<MeasurePlots<CityStep>>().readings.clear();
        Ok(())
    })
}

fn show_settings(world: &mut World) {
    let settings = world.resource::<CitySettings>().clone();
    world.resource_mut::<PerTab<View>>()[CITY_TAB].is_fitted = true;
    world.insert_resource(Draft(CitySettings { size: settings.board_size(), start: None, ..settings }));
}
