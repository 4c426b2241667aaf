//! Life and Survival as registered models.

use std::{marker::PhantomData, sync::Arc};

use bevy::prelude::*;

use super::{
    BoardSnapshot, CellEntities, CellRule, Fate, Founders, LifeBoard, LifeCell, LifeError, LifePlugin,
    LifeRule, LifeSettings, RuleText, SurvivalBoard, SurvivalCell, SurvivalSettings, mirror_board,
    restore_board,
    saved::{self, Saveable},
    snapshot_board,
    step::{are_cells_read, has_user_systems, is_one_by_one, start_board_with},
    step_board,
};
use crate::{
    behaviour::{
        BehaviourError, BehaviourRegistry, Catalogue, Extensions, SettingListing, Unit, ValueKind,
        take_measure,
    },
    grid::{Neighbourhood, Share, Size, world_with},
    language::{percent, tr, trf},
    model::{Column, Definition, Engine, Figure, Model, ModelId, Opening, Saved, Setup, saved::Unread},
    picture::{BoardImage, Caption, Palette, Style},
    words::name_as_title,
};

pub(crate) const LIFE: ModelId = ModelId(&CellEngine::<LifeBoard>(PhantomData));
pub(crate) const SURVIVAL: ModelId = ModelId(&CellEngine::<SurvivalBoard>(PhantomData));

pub(crate) struct LifeModel;
pub(crate) struct SurvivalModel;

impl Model for LifeModel {
    const NAME: &str = "life";
    const DESCRIPTION: &str = "Conway's Life, and its variants";
    type Agent = LifeCell;

    fn define(self) -> impl Into<Definition> {
        definition::<LifeBoard>()
    }
}

impl Model for SurvivalModel {
    const NAME: &str = "survival";
    const DESCRIPTION: &str = "Survival, which is Life one cell at a time";
    type Agent = SurvivalCell;

    fn define(self) -> impl Into<Definition> {
        definition::<SurvivalBoard>()
    }
}

fn definition<B: CellKind>() -> Definition {
    let install = |app: &mut App| {
        if !app.is_plugin_added::<LifePlugin>() {
            app.add_plugins(LifePlugin);
        }
        let shared = [
            ("size", "Size", ValueKind::Number, "50x50", "10..100:10"),
            (
                "neighbourhood",
                "Neighbourhood",
                ValueKind::Word,
                "moore",
                "von-neumann,moore,cross,diamond,square",
            ),
        ];
        let listing = |(name, label, kind, usual, offered): Setting| {
            SettingListing::new(name, label, kind, usual.into(), offered)
        };
        app.world_mut().resource_mut::<BehaviourRegistry<B::Step>>().catalogue.settings =
            B::SETTINGS.iter().copied().chain(shared).map(listing).collect();
    };
    Definition { engine: B::ID, install: Box::new(install) }
}

/// A name, a label, a kind, the usual value, and the values that the lab offers.
type Setting = (&'static str, &'static str, ValueKind, &'static str, &'static str);

/// What tells Life from Survival.
pub(crate) trait CellKind: Saveable {
    type Model: Model;
    const ID: ModelId;
    const SETTINGS: &[Setting];
    const COLUMNS: (&[Column], usize);
    const SETTLING: &str;
    const HAS_AGES: bool;
    const FILE_FLAG: Option<&str>;

    fn settings(setup: &Setup) -> Result<Self::Settings, String>;
    fn check(settings: &Self::Settings) -> Result<(), LifeError>;
    fn rested_since(&self) -> Option<u64>;
    fn figures(&self) -> Vec<Figure>;
    /// The step and the main figures, in words.
    fn moment(&self) -> Vec<String>;

    /// Its settings beyond the rule, the edges and the size, where they are not as usual.
    fn further_values(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

const fn counted(name: &'static str, description: &'static str) -> Column {
    Column { name, description, unit: Unit::Count }
}

fn rule_of(setup: &Setup, usual: LifeRule) -> Result<CellRule, String> {
    let rule: CellRule = setup.get("rule")?.unwrap_or(usual.into());
    rule.on(setup.get("neighbourhood")?).map_err(|error| error.to_string())
}

impl CellKind for LifeBoard {
    type Model = LifeModel;
    const ID: ModelId = LIFE;
    const SETTINGS: &[Setting] = &[
        ("fill", "Alive at the start", ValueKind::Share, "35%", "0..100:5"),
        ("rule", "Rule", ValueKind::Word, "B3/S23", "Life,HighLife,Maze,Morley,Coral"),
        ("edges", "Edges", ValueKind::Word, "torus", "torus,walls,open"),
    ];
    const COLUMNS: (&[Column], usize) = (&[counted("population", "The number of live cells")], 0);
    const SETTLING: &str = "it has died out, frozen or begun to repeat itself in place";
    const HAS_AGES: bool = true;
    const FILE_FLAG: Option<&str> = None;

    fn settings(setup: &Setup) -> Result<LifeSettings, String> {
        let usual = LifeSettings::classic(setup.seed);
        // A world may come after the rule, as it does in a file. A surface has no other setting.
        let written = setup.get::<RuleText>("rule")?;
        let (rule, space) = match written.zip(written.and_then(|it| it.space)) {
            Some((written, space)) => {
                (written.on(setup.get("neighbourhood")?).map_err(|error| error.to_string())?, space)
            }
            None => (rule_of(setup, usual.rule)?, usual.space()),
        };
        Ok(LifeSettings {
            edges: setup.get("edges")?.unwrap_or(space.edges()),
            size: setup.get("size")?.or(space.stated_size()).unwrap_or(usual.size),
            surface: space.surface(),
            fill: setup.get("fill")?.unwrap_or(usual.fill),
            ..usual.under(rule)
        })
    }

    fn check(settings: &LifeSettings) -> Result<(), LifeError> {
        settings.check()
    }

    fn rested_since(&self) -> Option<u64> {
        match self.fate()? {
            Fate::Died { at: since } | Fate::Frozen { since } | Fate::Periodic { since, .. } => Some(since),
            Fate::Travelling { .. } => None,
        }
    }

    fn figures(&self) -> Vec<Figure> {
        vec![Figure::Count(self.population())]
    }

    fn moment(&self) -> Vec<String> {
        vec![
            trf!("Step {step}", step = self.clock().step()),
            trf!("{number} alive", number = self.population()),
        ]
    }
}

impl CellKind for SurvivalBoard {
    type Model = SurvivalModel;
    const ID: ModelId = SURVIVAL;
    const SETTINGS: &[Setting] = &[
        ("fill", "Alive at the start", ValueKind::Share, "50%", "0..100:5"),
        ("picks", "Tests in a step", ValueKind::Number, "1", "25..500:25"),
        ("founders", "Founders", ValueKind::Number, "", "1..10"),
        ("rule", "Rule", ValueKind::Word, "B1234/S1234", "B1234/S1234,B234/S234,Life"),
        ("edges", "Edges", ValueKind::Word, "open", "open,torus,walls"),
    ];
    const COLUMNS: (&[Column], usize) = (
        &[
            counted("population", "The number of live cells"),
            Column { name: "density", description: "The share of cells that are alive", unit: Unit::Share },
            counted("births", "Births in the whole run"),
            counted("deaths_lonely", "Deaths of loneliness in the whole run"),
            counted("deaths_crowded", "Deaths of crowding in the whole run"),
            counted("width", "The columns that cells are picked from"),
            counted("height", "The rows that cells are picked from"),
        ],
        1,
    );
    const SETTLING: &str = "no test can change it";
    const HAS_AGES: bool = false;
    const FILE_FLAG: Option<&str> = Some("--from");

    fn settings(setup: &Setup) -> Result<SurvivalSettings, String> {
        let usual = SurvivalSettings::classic(setup.seed);
        let founders = match (setup.get("founders")?, setup.get::<Share>("fill")?) {
            (Some(_), Some(_)) => {
                return Err("founders and fill both say how many start alive: leave one out".into());
            }
            (Some(count), None) => Founders::Count(count),
            (None, fill) => fill.map_or(usual.founders.clone(), Founders::Share),
        };
        Ok(SurvivalSettings {
            rule: rule_of(setup, usual.rule)?.try_into().map_err(|error: LifeError| error.to_string())?,
            edges: setup.get("edges")?.unwrap_or(usual.edges),
            size: setup.get("size")?.unwrap_or(usual.size),
            picks: setup.get("picks")?.unwrap_or(usual.picks),
            founders,
            ..usual
        })
    }

    fn check(settings: &SurvivalSettings) -> Result<(), LifeError> {
        settings.check()
    }

    fn further_values(&self) -> Vec<(&'static str, String)> {
        Vec::from_iter((self.picks() != 1).then(|| ("picks", self.picks().to_string())))
    }

    fn rested_since(&self) -> Option<u64> {
        self.frozen_since().map(|test| test.div_ceil(self.picks()))
    }

    fn figures(&self) -> Vec<Figure> {
        let (toll, area) = (self.toll(), self.area());
        let rest = [toll.births, toll.lonely, toll.crowded, area.width(), area.height()].map(Figure::Count);
        [Figure::Count(self.population()), Figure::Measured(Unit::Share, Some(self.density()))]
            .into_iter()
            .chain(rest)
            .collect()
    }

    fn moment(&self) -> Vec<String> {
        vec![
            trf!("{number} {number|test|tests}", number = self.tests()),
            trf!("{number} alive", number = self.population()),
            trf!("{share} of the cells", share = percent(self.density(), 1)),
        ]
    }
}

struct CellEngine<B>(PhantomData<B>);

impl<B: CellKind> Engine for CellEngine<B> {
    fn name(&self) -> &'static str {
        B::Model::NAME
    }

    fn description(&self) -> &'static str {
        B::Model::DESCRIPTION
    }

    fn catalogue<'a>(&self, world: &'a World) -> &'a Catalogue {
        &world.resource::<BehaviourRegistry<B::Step>>().catalogue
    }

    fn start(&self, world: &mut World, setup: &Setup) -> Result {
        let (board, catalogue) = (B::new(&B::settings(setup)?)?, self.catalogue(world));
        let selection = catalogue.select(&setup.behaviours)?;
        // Cells have entities only if a user's system could read them.
        let is_read = selection.on().next().is_some() || are_cells_read::<B>(world);
        world.resource_mut::<CellEntities<B>>().limit =
            if is_read { CellEntities::<B>::USUAL_LIMIT } else { 0 };
        start_board_with(world, board, &selection);
        Ok(world.resource_mut::<BehaviourRegistry<B::Step>>().take_fault()?)
    }

    fn step(&self, world: &World) -> u64 {
        world.resource::<B>().steps_made()
    }

    fn advance(&self, world: &mut World, most: u64) -> Result {
        let steps = if is_one_by_one::<B>(world) { 1 } else { world.resource::<B>().quick_steps(most) };
        Ok(step_board::<B>(world, steps)?)
    }

    fn rested_since(&self, world: &World) -> Option<u64> {
        world.resource::<B>().rested_since().filter(|_| !has_user_systems::<B>(world))
    }

    fn population(&self, world: &World) -> u64 {
        world.resource::<B>().live_count()
    }

    fn figures(&self, world: &World) -> Vec<(&'static str, Figure)> {
        B::COLUMNS.0.iter().map(|column| column.name).zip(world.resource::<B>().figures()).collect()
    }

    fn measure(&self, world: &mut World, index: usize) -> Result<Option<f64>, BehaviourError> {
        take_measure::<B::Step>(world, index)
    }

    fn snapshot(&self, world: &mut World) -> Saved {
        Saved::new(snapshot_board::<B>(world))
    }

    fn accepts(&self, world: &World, saved: &Saved) -> Result {
        Ok(saved.downcast_ref::<BoardSnapshot<B>>()?.accepted_by(world).map(drop)?)
    }

    fn restore(&self, world: &mut World, saved: &Saved) -> Result {
        Ok(restore_board(world, saved.downcast_ref::<BoardSnapshot<B>>()?)?)
    }

    fn board_image(&self, world: &World) -> BoardImage {
        let board = world.resource::<B>();
        super::picture::board_image::<B>(world, board.ground(), board.is_immune())
    }

    fn own_caption(&self, world: &World) -> Option<Caption> {
        let (board, name) = (world.resource::<B>(), name_as_title(self.name()));
        Some(Caption {
            rule: vec![tr(&name).into(), trf!("rule {rule}", rule = board.cell_rule().to_string())],
            moment: board.moment(),
        })
    }

    fn usual_look(&self) -> (Style, u32) {
        (Style { is_by_age: B::HAS_AGES, ..default() }, 10)
    }

    /// Cell entities are slow, and a picture needs them only for ages, which look alike from
    /// [`Palette::OLD_AGE`] on. So it has them only within that many steps of a picture.
    fn ready_for_picture(&self, world: &mut World, steps_left: u64) -> u64 {
        if has_user_systems::<B>(world) {
            return steps_left;
        }
        let is_near = steps_left <= Palette::OLD_AGE;
        let limit = if is_near && B::HAS_AGES { CellEntities::<B>::USUAL_LIMIT } else { 0 };
        if (limit > 0) != (world.resource::<CellEntities<B>>().limit > 0) {
            world.resource_mut::<CellEntities<B>>().limit = limit;
            mirror_board::<B>(world);
        }
        if is_near { steps_left } else { steps_left - Palette::OLD_AGE }
    }

    fn present_setup(&self, world: &World) -> Setup {
        let (board, registry) = (world.resource::<B>(), world.resource::<BehaviourRegistry<B::Step>>());
        let (space, seed) = (board.space(), board.clock().seed());
        let size = space.stated_size().unwrap_or(Size::CLASSIC).to_string();
        let values = [("rule", board.spelling()), ("edges", space.edges().to_string()), ("size", size)];
        let setup = Setup { behaviours: registry.choices(), ..Setup::usual(seed) };
        setup.with_values(values.into_iter().chain(board.further_values()), &registry.catalogue)
    }

    fn check(&self, setup: &Setup, _: &Catalogue) -> Result<(), String> {
        B::check(&B::settings(setup)?).map_err(|error| error.to_string())
    }

    fn columns(&self) -> (&'static [Column], usize) {
        B::COLUMNS
    }

    fn settling(&self) -> &'static str {
        B::SETTLING
    }

    fn file_flag(&self) -> Option<&'static str> {
        B::FILE_FLAG
    }

    fn read_saved(&self, unread: Unread) -> Result<Saved, String> {
        saved::read::<B>(unread)
    }

    fn new_world(&self, extensions: &Extensions) -> World {
        world_with((LifePlugin, extensions.clone()))
    }
}

/// Life on these settings, beside the same start under each of some further neighbourhoods.
#[derive(Clone)]
pub(crate) struct Comparison(pub(crate) LifeSettings, pub(crate) Vec<Neighbourhood>);

impl From<Comparison> for Opening {
    fn from(comparison: Comparison) -> Self {
        Self::Own(LifeModel::NAME, Arc::new(comparison))
    }
}

impl From<LifeSettings> for Opening {
    fn from(settings: LifeSettings) -> Self {
        Comparison(settings, Vec::new()).into()
    }
}

impl From<SurvivalSettings> for Opening {
    fn from(settings: SurvivalSettings) -> Self {
        Self::Own(SurvivalModel::NAME, Arc::new(settings))
    }
}
