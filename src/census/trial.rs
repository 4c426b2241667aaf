//! Running one pattern to the step limit, or until it dies or repeats.

use std::fmt;

use super::{
    CensusError, CensusSettings, Progress,
    torus::{Repeat, SmallTorus, Torus},
};
use crate::{
    life::{
        LifeRule, Space,
        engine::{TileEngine, kernel::Kernel},
    },
    words::count,
};

/// What became of one pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trial {
    /// Its population at step 0.
    pub initial: u64,
    /// Its population at the step limit.
    pub last: u64,
    /// The first step with population 0. The empty pattern has none.
    pub died_at: Option<u64>,
    /// What it was doing by the limit.
    pub ending: Ending,
}

/// What a pattern is doing by the step limit, judged by the latest earlier step that it repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// Nothing is left, and nothing can be born.
    Died,
    /// It is as it was a step before.
    Still,
    /// It is as it was some steps before.
    Oscillating {
        /// The period, in steps.
        period: u64,
    },
    /// It is as it was some steps before, but all of it has moved.
    Travelling {
        /// The period, in steps.
        period: u64,
    },
    /// It repeats no earlier step.
    Changing,
}

impl Ending {
    pub(crate) const NAMES: [&str; 5] = ["died", "still", "oscillating", "travelling", "changing"];

    /// The spelling in CSV and JSON.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// The period, if the pattern is alive and repeats.
    pub const fn period(self) -> Option<u64> {
        match self {
            Self::Still => Some(1),
            Self::Oscillating { period } | Self::Travelling { period } => Some(period),
            Self::Died | Self::Changing => None,
        }
    }

    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Died => 0,
            Self::Still => 1,
            Self::Oscillating { .. } => 2,
            Self::Travelling { .. } => 3,
            Self::Changing => 4,
        }
    }

    fn of(repeat: Repeat, period: u64) -> Self {
        match (repeat, period) {
            (Repeat::InPlace, 1) => Self::Still,
            (Repeat::InPlace, _) => Self::Oscillating { period },
            (Repeat::Shifted, _) => Self::Travelling { period },
        }
    }
}

/// Such as "dies at step 12" or "ends with 5, travelling with period 4".
impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = count(self.last);
        match self.ending {
            Ending::Died => write!(f, "dies at step {}", count(self.died_at.unwrap_or_default())),
            Ending::Still => write!(f, "ends with {last}, at rest"),
            Ending::Changing => write!(f, "ends with {last}, still changing"),
            Ending::Oscillating { period } | Ending::Travelling { period } => {
                write!(f, "ends with {last}, {} with period {}", self.ending.name(), count(period))
            }
        }
    }
}

/// A function from a pattern's number to its trial under `rule`.
pub(super) fn follow(
    settings: &CensusSettings,
    rule: LifeRule,
    progress: &Progress,
) -> impl Fn(u32) -> Result<Trial, CensusError> + Sync {
    let (kernel, size) =
        (Kernel::of(settings.in_force(rule)).unwrap_or_else(|| Kernel::new(rule)), settings.size);
    let rule = settings.in_force(rule);
    let run = Run { limit: settings.steps, can_revive: rule.has_birth_from_nothing(), progress };
    move |number| {
        let cells = settings.cells_of(number);
        if SmallTorus::holds(size) {
            return run.follow(&SmallTorus::new(&kernel, rule, size, settings.box_side, cells));
        }
        // In the middle of a tile, most patterns never need a second one.
        let margin =
            |side: u32| ((side - settings.box_side) / 2 / 64 * 64 + 30).min(side - settings.box_side) as i32;
        let start =
            cells.map(|cell| cell.offset((margin(size.width()), margin(size.height())).into())).collect();
        run.follow(&TileEngine::new(rule, Space::Torus(size), &start)?)
    }
}

struct Run<'a> {
    limit: u64,
    can_revive: bool,
    progress: &'a Progress,
}

impl Run<'_> {
    /// Compares each step with one saved world, which is replaced at ever longer intervals. That finds any
    /// period while storing only one world.
    fn follow<T: Torus>(&self, start: &T) -> Result<Trial, CensusError> {
        let (initial, mut died_at) = (start.population(), None);
        let (mut world, mut mark, mut marked_at) = (start.clone(), start.clone(), 0);
        for step in 1..=self.limit {
            self.step(&mut world)?;
            if world.population() == 0 && initial > 0 {
                died_at.get_or_insert(step);
                if !self.can_revive {
                    return Ok(Trial { initial, last: 0, died_at, ending: Ending::Died });
                }
            }
            if let Some(repeat) = repeat_of(&world, &mark) {
                let period = step - marked_at;
                (0..(self.limit - step) % period).try_for_each(|_| self.step(&mut world))?;
                let ending = Ending::of(repeat, period);
                return Ok(Trial { initial, last: world.population(), died_at, ending });
            }
            if step - marked_at >= 2 + step / 4 {
                mark.clone_from(&world);
                marked_at = step;
            }
        }
        Ok(Trial { initial, last: world.population(), died_at, ending: self.late_ending(start, &world)? })
    }

    /// Finds a cycle that began too late for `follow` to see, by running again and comparing with `last`.
    fn late_ending<T: Torus>(&self, start: &T, last: &T) -> Result<Ending, CensusError> {
        let (mut world, mut ending) = (start.clone(), Ending::Changing);
        for step in 0..self.limit {
            ending = repeat_of(last, &world).map_or(ending, |repeat| Ending::of(repeat, self.limit - step));
            self.step(&mut world)?;
        }
        Ok(ending)
    }

    fn step(&self, world: &mut impl Torus) -> Result<(), CensusError> {
        if self.progress.is_cancelled() { Err(CensusError::Cancelled) } else { Ok(world.step()?) }
    }
}

fn repeat_of<T: Torus>(world: &T, earlier: &T) -> Option<Repeat> {
    (world.population() == earlier.population()).then(|| world.repeats(earlier)).flatten()
}

impl CensusSettings {
    /// What becomes of pattern `number` under `rule`, without taking the whole census.
    pub fn trial(&self, rule: LifeRule, number: u32) -> Result<Trial, CensusError> {
        self.check_pattern(number)?;
        follow(self, rule, &Progress::default())(number)
    }
}
