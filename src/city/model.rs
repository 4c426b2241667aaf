//! The city as a registered model.

use std::{num::NonZeroU32, sync::Arc};

use bevy::prelude::*;

use super::{
    City, CityClock, CityMap, CityMeasures, CityPlugin, CitySettings, CitySnapshot, CityStep, Houses,
    Parallelism, Resident, RunTotals, Shuffle, colour_measured_by,
    flags::CityFile,
    found_city,
    map_city::{MapPlan, NamedMap, SACRAMENTO},
    present_settings, restore_city, snapshot_city, step_city,
    tables::{HOUSES, RESIDENTS, ZONES},
    terrain::Terrain,
    turns::check_order,
};
use crate::{
    behaviour::{
        BehaviourError, BehaviourRegistry, Catalogue, Extensions, SettingListing, Unit, ValueKind,
        take_measure,
    },
    grid::{Neighbourhood, key_of, world_with},
    model::{
        Column, DataTable, Definition, Ending, Engine, Figure, Model, ModelId, Opening, Runner, Saved, Setup,
        Source, saved::Unread,
    },
    picture::{BoardImage, Caption, Style},
    text::CommandLine,
};

pub(crate) const CITY: ModelId = ModelId(&CityModel);

pub(crate) struct CityModel;

impl Model for CityModel {
    const NAME: &str = "city";
    const DESCRIPTION: &str = "Schelling's city";
    type Agent = Resident;

    fn define(self) -> impl Into<Definition> {
        let install = |app: &mut App| {
            let usual = spelt_out(&CitySettings::classic(0));
            let listing = |(&(label, kind, offered), (name, usual))| {
                SettingListing::new(name, label, kind, usual, offered)
            };
            let world = app.add_plugins(CityPlugin).world_mut();
            let catalogue = &mut world.resource_mut::<BehaviourRegistry<CityStep>>().into_inner().catalogue;
            catalogue.settings = SETTINGS.iter().zip(usual).map(listing).collect();
            let radius = SettingListing::new("radius", "Radius", ValueKind::Number, String::new(), "1..6");
            catalogue.settings.push(SettingListing { stands_for: Some("neighbourhood"), ..radius });
            catalogue.always_reported = &["happy_share", "similarity", "moves"];
        };
        Definition { engine: CITY, install: Box::new(install) }
    }
}

/// For each setting of [`spelt_out`]: its label, its kind, and the values that the lab offers.
const SETTINGS: [(&str, ValueKind, &str); 9] = [
    ("Share alike, at least", ValueKind::Share, "0..100:5"),
    ("Number alike, at least", ValueKind::Number, "0..4"),
    ("Empty houses", ValueKind::Share, "5..60:5"),
    ("Size", ValueKind::Number, "10..100:10"),
    ("Mix of colours", ValueKind::Word, "1:1,2:1,4:1,9:1"),
    ("Edges", ValueKind::Word, "torus,walls"),
    ("Neighbourhood", ValueKind::Word, "von-neumann,moore,cross,diamond,square"),
    ("Blocks, for the indices", ValueKind::Number, "1..10"),
    ("Order of turns", ValueKind::Word, "reading,shuffled,in-turn,random"),
];

fn spelt_out(settings: &CitySettings) -> [(&'static str, String); 9] {
    [
        ("threshold", settings.rule.threshold.exact()),
        ("min-alike", settings.rule.min_alike.to_string()),
        ("empty", settings.empty.exact()),
        ("size", settings.size.to_string()),
        ("mix", settings.mix.to_string()),
        ("edges", settings.edges.to_string()),
        ("neighbourhood", settings.neighbourhood.to_string()),
        ("block", settings.block.to_string()),
        ("order", settings.order.to_string()),
    ]
}

/// The content of a file that a city starts from.
struct Start {
    file: CityFile,
    board: Option<CityMap>,
    shuffle: Shuffle,
    saved: Option<CitySnapshot>,
    /// A hash of the board.
    key: u64,
}

/// The setup of `settings`, which came from `file` and any `saved` world in it.
pub(crate) fn city_setup(
    mut settings: CitySettings,
    file: Option<CityFile>,
    saved: Option<CitySnapshot>,
) -> Setup {
    let source = file.map(|file| {
        let board = settings.start.take();
        let is_map = board.as_ref().is_some_and(|board| board.terrain.census.is_some());
        let key = saved
            .as_ref()
            .map(CitySnapshot::map)
            .or(board.as_ref())
            .map_or(0, |it| key_of(&it.to_string(), &[]));
        Arc::new(Source {
            path: file.path.display().to_string(),
            first_step: saved.as_ref().map_or(0, CitySnapshot::step),
            saved_behaviours: saved.as_ref().map(|saved| saved.settings().behaviours.clone()),
            fixes: ["size", "empty", "mix"].into_iter().chain(is_map.then_some("edges")).collect(),
            content: Box::new(Start { file, board, shuffle: settings.shuffle, saved, key }),
        })
    });
    Setup {
        values: spelt_out(&settings).into(),
        behaviours: settings.behaviours,
        seed: settings.seed,
        source,
    }
}

/// The saved city that `setup` goes on from.
pub(crate) fn saved_city(setup: &Setup) -> Option<&CitySnapshot> {
    setup.content::<Start>()?.saved.as_ref()
}

/// The land and zones that `setup` starts with, if it starts from a file.
pub(crate) fn terrain_of(setup: &Setup) -> Option<&Terrain> {
    let start = setup.content::<Start>()?;
    Some(&start.saved.as_ref().map(CitySnapshot::map).or(start.board.as_ref())?.terrain)
}

/// All but the board to start from, which may be large.
fn settings_without_board(setup: &Setup) -> Result<CitySettings, String> {
    let mut settings =
        CitySettings { behaviours: setup.behaviours.clone(), ..CitySettings::classic(setup.seed) };
    let whole = |name| move |_| format!("{name}: it must be a small whole number");
    settings.rule.threshold = setup.get("threshold")?.unwrap_or(settings.rule.threshold);
    settings.rule.min_alike =
        setup.get("min-alike").map_err(whole("min-alike"))?.unwrap_or(settings.rule.min_alike);
    settings.empty = setup.get("empty")?.unwrap_or(settings.empty);
    settings.size = setup.get("size")?.unwrap_or(settings.size);
    settings.mix = setup.get("mix")?.unwrap_or(settings.mix);
    settings.edges = setup.get("edges")?.unwrap_or(settings.edges);
    settings.neighbourhood = setup.get("neighbourhood")?.unwrap_or(settings.neighbourhood);
    if let Some(radius) = setup.values.get("radius") {
        settings.neighbourhood = square_of(radius).map_err(|cause| format!("radius: {cause}"))?;
    }
    settings.order = setup.get("order")?.unwrap_or(settings.order);
    settings.block =
        setup.get("block").map_err(|_| "block: it must be a whole number above 0")?.unwrap_or(settings.block);
    Ok(settings)
}

pub(super) fn square_of(radius: &str) -> Result<Neighbourhood, &'static str> {
    radius.trim().parse().ok().and_then(Neighbourhood::of_radius).ok_or("write a whole number from 1 to 10")
}

pub(crate) fn city_settings(setup: &Setup) -> Result<CitySettings, String> {
    if let Some(map) = setup.values.get("map") {
        return on_built_in_map(map, setup);
    }
    let (start, shuffle) =
        setup.content::<Start>().map(|it| (it.board.clone(), it.shuffle)).unwrap_or_default();
    Ok(CitySettings { start, shuffle, ..settings_without_board(setup)? })
}

/// A city on a census, from the settings that only links and scenes have.
fn on_built_in_map(map: &str, setup: &Setup) -> Result<CitySettings, String> {
    if !map.eq_ignore_ascii_case(SACRAMENTO) {
        return Err(format!("map: a link can name only the map that is built in, {SACRAMENTO}"));
    }
    let settings = settings_without_board(setup)?;
    let groups = setup.values.get("groups").into_iter().flat_map(|names| names.split(','));
    let scale = setup.get("scale")?.unwrap_or(NonZeroU32::MIN);
    let plan = MapPlan { groups: groups.map(Into::into).collect(), scale, empty: settings.empty };
    let board = NamedMap::sacramento().and_then(|map| map.lay_out(&plan));
    let settings = settings.on_census(board.map_err(|error| format!("map: {error}"))?);
    let is_shuffled = setup.get("shuffle")? == Some(true);
    Ok(if is_shuffled { CitySettings { shuffle: Shuffle::Everywhere, ..settings } } else { settings })
}

/// The built-in city as a scene, with a resident for each `scale` people. It is laid out only when it is opened.
pub(crate) fn sacramento(scale: u32, seed: u64) -> Opening {
    let values =
        [("map", SACRAMENTO), ("groups", "black,white,asian,hispanic,other"), ("scale", &scale.to_string())];
    Opening::Run(
        CITY,
        Setup { values: values.map(|(name, text)| (name, text.into())).into(), ..Setup::usual(seed) },
    )
}

impl Engine for CityModel {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn description(&self) -> &'static str {
        Self::DESCRIPTION
    }

    fn catalogue<'a>(&self, world: &'a World) -> &'a Catalogue {
        &world.resource::<BehaviourRegistry<CityStep>>().catalogue
    }

    fn start(&self, world: &mut World, setup: &Setup) -> Result {
        Ok(found_city(world, &city_settings(setup)?)?)
    }

    fn step(&self, world: &World) -> u64 {
        world.resource::<CityClock>().step()
    }

    fn advance(&self, world: &mut World, _: u64) -> Result {
        Ok(step_city(world)?)
    }

    fn rested_since(&self, world: &World) -> Option<u64> {
        RunTotals::settled_at(world)
    }

    fn population(&self, world: &World) -> u64 {
        world.resource::<Houses>().population().into()
    }

    fn figures(&self, world: &World) -> Vec<(&'static str, Figure)> {
        let measures = world.resource::<CityMeasures>();
        vec![
            ("happy_share", Figure::Measured(Unit::Share, measures.happy_share())),
            ("similarity", Figure::Measured(Unit::Share, measures.similarity)),
            ("moves", Figure::Count(measures.moves)),
        ]
    }

    fn measure(&self, world: &mut World, index: usize) -> Result<Option<f64>, BehaviourError> {
        take_measure::<CityStep>(world, index)
    }

    fn snapshot(&self, world: &mut World) -> Saved {
        Saved::new(snapshot_city(world))
    }

    fn accepts(&self, world: &World, saved: &Saved) -> Result {
        Ok(saved.downcast_ref::<CitySnapshot>()?.accepted_by(world).map(drop)?)
    }

    fn restore(&self, world: &mut World, saved: &Saved) -> Result {
        Ok(restore_city(world, saved.downcast_ref::<CitySnapshot>()?)?)
    }

    fn draw_marks(&self, world: &mut World) -> Result<(), BehaviourError> {
        super::marks::take_marks(world)
    }

    fn board_image(&self, world: &World) -> BoardImage {
        super::picture::board_image(world)
    }

    fn own_caption(&self, world: &World) -> Option<Caption> {
        Some(super::caption::caption(world))
    }

    fn data_tables(&self) -> &'static [&'static DataTable] {
        &[&RESIDENTS, &HOUSES, &ZONES]
    }

    fn usual_look(&self) -> (Style, u32) {
        (Style::default(), 2)
    }

    fn present_setup(&self, world: &World) -> Setup {
        let city = present_settings(world);
        let values = spelt_out(&CitySettings { size: city.board_size(), start: None, ..city.clone() });
        let is_census = world.resource::<Houses>().terrain.census.is_some();
        let shuffle = (is_census && city.shuffle == Shuffle::Everywhere).then(|| ("shuffle", "true".into()));
        Setup { behaviours: city.behaviours, ..Setup::usual(city.seed) }
            .with_values(values.into_iter().chain(shuffle), self.catalogue(world))
    }

    fn link_settings(&self) -> &'static [&'static str] {
        &["map", "groups", "scale", "shuffle"]
    }

    fn check(&self, setup: &Setup, catalogue: &Catalogue) -> Result<(), String> {
        let mut settings = settings_without_board(setup)?;
        settings.size =
            setup.content::<Start>().and_then(|it| it.board.as_ref()).map_or(settings.size, CityMap::size);
        // A fault in the behaviours themselves is the caller's to report.
        let on = catalogue.select_amended(setup.saved_behaviours().unwrap_or_default(), &setup.behaviours);
        let checked = settings.check().and(check_order(settings.order, catalogue, &on.unwrap_or_default()));
        checked.map_err(|error| error.to_string())
    }

    fn flags(&self, setup: &Setup, line: CommandLine) -> CommandLine {
        let (Ok(settings), usual) = (city_settings(setup), CitySettings::classic(0)) else { return line };
        let line = line.city_board(&settings, setup.content::<Start>().map(|start| &start.file));
        if saved_city(setup).is_some() { line } else { line.city_shuffle(&settings) }
            .city_rule(&settings, Some(saved_city(setup).map_or(&usual, CitySnapshot::settings)))
    }

    fn run_key(&self, setup: &Setup, run: u32) -> u64 {
        let usual = CitySettings::classic(0);
        let settings = settings_without_board(setup).unwrap_or_else(|_| usual.clone());
        let line = CommandLine::new("city").city_board(&settings, None).city_rule(&settings, Some(&usual));
        let board = setup.content::<Start>().map_or(0, |start| start.key);
        key_of(&line.with(&setup.behaviours, false).arguments(), &[board, run.into()])
    }

    fn columns(&self) -> (&'static [Column], usize) {
        const COLUMNS: [Column; 3] = [
            Column {
                name: "happy_share",
                description: "The share of residents who are happy",
                unit: Unit::Share,
            },
            Column {
                name: "similarity",
                description: "The share of neighbours who are alike",
                unit: Unit::Share,
            },
            Column { name: "total_moves", description: "Moves made in the whole run", unit: Unit::Count },
        ];
        (&COLUMNS, 1)
    }

    fn settling(&self) -> &'static str {
        "everyone is happy and nobody moves"
    }

    fn can_measure(&self, setup: &Setup, name: &str) -> bool {
        let has = |colour: crate::grid::Colour| {
            city_settings(setup).is_ok_and(|it| it.first_populations()[colour.index()] > 0)
        };
        colour_measured_by(name).is_none_or(has)
    }

    fn is_swept_by_default(&self) -> bool {
        true
    }

    fn read_saved(&self, unread: Unread) -> Result<Saved, String> {
        super::saved::read(unread)
    }

    fn new_world(&self, extensions: &Extensions) -> World {
        world_with((CityPlugin, extensions.clone()))
    }

    fn own_runner(&self, extensions: &Extensions) -> Option<Box<dyn Runner>> {
        let work_alone = |app: &mut App| _ = app.insert_resource(Parallelism::OneThread);
        Some(Box::new(City::unfounded((extensions.clone(), work_alone))))
    }
}

/// Nothing else can touch a [`City`]'s world, so it skips many checks.
impl Runner for City {
    fn world(&mut self) -> &mut World {
        self.world_to_read()
    }

    fn start(&mut self, setup: &Setup) -> anyhow::Result<()> {
        let settings = city_settings(setup).map_err(anyhow::Error::msg)?;
        Ok(match saved_city(setup) {
            Some(saved) => self.resume(saved, &settings),
            None => self.reset(&settings),
        }?)
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        Ok(self.run(if self.is_at_rest() { most } else { 1 })?)
    }

    fn figures(&mut self) -> Vec<Option<f64>> {
        let total_moves = City::world(self).resource::<RunTotals>().total_moves;
        vec![self.measures().happy_share(), self.measures().similarity, Some(total_moves as f64)]
    }

    fn ending(&mut self) -> anyhow::Result<Ending> {
        self.look_ahead()?;
        let unsettled = if self.is_at_rest() { Ending::Stuck } else { Ending::Moving };
        Ok(RunTotals::settled_at(City::world(self)).map_or(unsettled, Ending::Settled))
    }
}

impl From<CitySettings> for Opening {
    fn from(settings: CitySettings) -> Self {
        Self::Own(CityModel::NAME, Arc::new(settings))
    }
}
