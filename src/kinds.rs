//! What can be done with a world without knowing which of the three models it holds.

use bevy::prelude::*;

use crate::{
    behaviour::{BehaviourError, Catalogue, Extensions, Roster, Unit, take_measure},
    city::{CityClock, CityMeasures, CityPlugin, CityStep, restore_city, snapshot_city, step_city},
    formats::SavedWorld,
    grid::world_with,
    life::{
        Board, CellEntities, LifeBoard, LifePlugin, LifeStep, SurvivalBoard, SurvivalStep, mirror_board,
        restore_board, snapshot_board, step::is_watched, step_board,
    },
    picture::{Palette, Portrait},
};

/// A world with every model installed, and none started.
pub(crate) fn empty_world(extensions: &Extensions) -> World {
    world_with((CityPlugin, LifePlugin, extensions.clone()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    City,
    Life,
    Survival,
}

/// One entry in a table.
#[derive(Clone, Copy)]
pub(crate) enum Figure {
    Count(u64),
    /// `None` for a measure of nobody.
    Measured(Unit, Option<f64>),
}

impl Figure {
    pub(crate) fn to_text(self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Measured(unit, figure) => unit.in_table(figure),
        }
    }
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::City, Self::Life, Self::Survival];

    /// Its subcommand.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::City => "city",
            Self::Life => "life",
            Self::Survival => "survival",
        }
    }

    /// How fast its animations play unless told otherwise.
    pub(crate) const fn frames_a_second(self) -> u32 {
        if matches!(self, Self::City) { 2 } else { 10 }
    }

    pub(crate) fn catalogue(self, world: &World) -> &Catalogue {
        match self {
            Self::City => &world.resource::<Roster<CityStep>>().catalogue,
            Self::Life => &world.resource::<Roster<LifeStep>>().catalogue,
            Self::Survival => &world.resource::<Roster<SurvivalStep>>().catalogue,
        }
    }

    pub(crate) fn step(self, world: &World) -> u64 {
        match self {
            Self::City => world.resource::<CityClock>().step(),
            Self::Life => world.resource::<LifeBoard>().clock().step(),
            Self::Survival => world.resource::<SurvivalBoard>().clock().step(),
        }
    }

    /// Makes from one step to `most`, taking no more than a moment if it can.
    pub(crate) fn advance(self, world: &mut World, most: u64) -> Result {
        fn advance_board<B: Board>(world: &mut World, quick: impl Fn(&B) -> u64) -> Result {
            let is_one_by_one = world.resource::<CellEntities<B>>().limit > 0 || is_watched::<B>(world);
            Ok(step_board::<B>(world, if is_one_by_one { 1 } else { quick(world.resource()) })?)
        }
        match self {
            Self::City => Ok(step_city(world)?),
            Self::Life => advance_board(world, |board: &LifeBoard| board.quick_steps(most)),
            Self::Survival => advance_board(world, |board: &SurvivalBoard| board.quick_steps(most)),
        }
    }

    /// Cell entities are slow, and a picture needs them only for ages, which look alike from
    /// [`Palette::OLD_AGE`] on. So this has them only within that many steps of the next picture, which is
    /// `steps_left` away, and returns how many steps to make before calling it again.
    pub(crate) fn ready_ages(self, world: &mut World, steps_left: u64) -> u64 {
        fn keep_entities<B: Board>(world: &mut World, are_wanted: bool) {
            let mut entities = world.resource_mut::<CellEntities<B>>();
            if are_wanted != (entities.limit > 0) {
                entities.limit = if are_wanted { CellEntities::<B>::USUAL_LIMIT } else { 0 };
                mirror_board::<B>(world);
            }
        }
        let is_near = steps_left <= Palette::OLD_AGE;
        match self {
            Self::Life if !is_watched::<LifeBoard>(world) => keep_entities::<LifeBoard>(world, is_near),
            Self::Survival if !is_watched::<SurvivalBoard>(world) => {
                keep_entities::<SurvivalBoard>(world, false)
            }
            _ => return steps_left,
        }
        if is_near { steps_left } else { steps_left - Palette::OLD_AGE }
    }

    /// The model's own row of a table, after `step`.
    pub(crate) fn figures(self, world: &World) -> Vec<(&'static str, Figure)> {
        let share = |share| Figure::Measured(Unit::Share, share);
        match self {
            Self::City => {
                let measures = world.resource::<CityMeasures>();
                vec![
                    ("happy_share", share(measures.happy_share())),
                    ("similarity", share(measures.similarity)),
                    ("moves", Figure::Count(measures.moves)),
                ]
            }
            Self::Life => vec![("population", Figure::Count(world.resource::<LifeBoard>().population()))],
            Self::Survival => {
                let board = world.resource::<SurvivalBoard>();
                vec![
                    ("population", Figure::Count(board.population())),
                    ("density", share(Some(board.density()))),
                    ("births", Figure::Count(board.toll().births)),
                    ("deaths_lonely", Figure::Count(board.toll().lonely)),
                    ("deaths_crowded", Figure::Count(board.toll().crowded)),
                    ("width", Figure::Count(board.area().width())),
                    ("height", Figure::Count(board.area().height())),
                ]
            }
        }
    }

    /// Takes the catalogue's `index`th measure.
    pub(crate) fn measure(self, world: &mut World, index: usize) -> Result<Option<f64>, BehaviourError> {
        match self {
            Self::City => take_measure::<CityStep>(world, index),
            Self::Life => take_measure::<LifeStep>(world, index),
            Self::Survival => take_measure::<SurvivalStep>(world, index),
        }
    }

    pub(crate) fn snapshot(self, world: &mut World) -> SavedWorld {
        match self {
            Self::City => SavedWorld::City(snapshot_city(world)),
            Self::Life => SavedWorld::Life(snapshot_board(world)),
            Self::Survival => SavedWorld::Survival(snapshot_board(world)),
        }
    }

    pub(crate) fn portrait(self, world: &World) -> Portrait {
        match self {
            Self::City => Portrait::of_city(world),
            Self::Life => Portrait::of_cells::<LifeBoard>(
                world,
                world.resource::<LifeBoard>().size().map(Into::into),
                false,
            ),
            Self::Survival => {
                let board = world.resource::<SurvivalBoard>();
                Portrait::of_cells::<SurvivalBoard>(
                    world,
                    Some(board.area().clone()),
                    board.founders_are_immune(),
                )
            }
        }
    }
}

impl SavedWorld {
    pub(crate) const fn kind(&self) -> Kind {
        match self {
            Self::City(_) => Kind::City,
            Self::Life(_) => Kind::Life,
            Self::Survival(_) => Kind::Survival,
        }
    }

    /// Whether `world` has every behaviour that this needs, and a place for all that they keep.
    pub(crate) fn check(&self, world: &World) -> Result {
        match self {
            Self::City(city) => Ok(city.accepted_by(world).map(drop)?),
            Self::Life(life) => Ok(life.accepted_by(world).map(drop)?),
            Self::Survival(survival) => Ok(survival.accepted_by(world).map(drop)?),
        }
    }

    /// A refused one leaves the world alone.
    pub(crate) fn restore(&self, world: &mut World) -> Result {
        match self {
            Self::City(city) => Ok(restore_city(world, city)?),
            Self::Life(life) => Ok(restore_board(world, life)?),
            Self::Survival(survival) => Ok(restore_board(world, survival)?),
        }
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        size_of::<Self>() as u64
            + match self {
                Self::City(city) => city.bytes(),
                Self::Life(life) => life.bytes(),
                Self::Survival(survival) => survival.bytes(),
            }
    }
}

/// An error's own message. A `BevyError` prints a backtrace after it.
pub(crate) fn message_of(error: &BevyError) -> String {
    let is_backtrace = |line: &str| {
        line.starts_with("note: Some \"noisy\"")
            || line
                .get(..6)
                .and_then(|start| start.strip_suffix(": "))
                .is_some_and(|frame| frame.trim_start().parse::<u16>().is_ok())
    };
    error.to_string().lines().take_while(|line| !is_backtrace(line)).collect::<Vec<_>>().join("\n")
}
