//! `City`: a city in a world of its own, for programs and tests that step it by plain calls.

use std::{fmt, io::Write};

use bevy::{app::Plugins, prelude::*};

use super::{
    CityClock, CityError, CityMap, CityMeasures, CityPlugin, CitySettings, CitySnapshot, CityStep, Houses,
    ResidentId, RunTotals, city_is_at_rest,
    fast::state::{Touched, has_direct_systems},
    founding::found,
    restore_city, set_city_behaviours,
    snapshot::restore_under,
    snapshot_city,
    step::advance,
    survey_city,
};
use crate::{
    behaviour::{BehaviourRegistry, Choice, all_rest, take_measure},
    grid::world_with,
};

/// A city in a world of its own, stepped by plain calls. It runs the same systems as the window.
///
/// The exercise's three functions are [`set_up`](Self::set_up), [`print`](Self::print) and
/// [`step`](Self::step).
///
/// ```
/// use neighbours::prelude::*;
///
/// let mut city = City::set_up(&CitySettings::classic(7))?;
/// city.step()?;
/// city.print()?;
/// assert_eq!(city.measures().residents, 2000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct City {
    world: World,
    touched: Touched,
}

impl City {
    /// Shuffles the residents into their houses.
    pub fn set_up(settings: &CitySettings) -> Result<Self, CityError> {
        Self::with_plugins((), settings)
    }

    /// As [`set_up`](Self::set_up), with plugins of your own added after [`CityPlugin`].
    /// Only the city's schedules run, not `Startup` or `Update`.
    pub fn with_plugins<Marker>(
        plugins: impl Plugins<Marker>,
        settings: &CitySettings,
    ) -> Result<Self, CityError> {
        let mut city = Self::unfounded(plugins);
        city.reset(settings)?;
        Ok(city)
    }

    /// A world in which nobody lives yet.
    pub(crate) fn unfounded<Marker>(plugins: impl Plugins<Marker>) -> Self {
        Self { world: world_with((CityPlugin, plugins)), touched: Touched::Perhaps }
    }

    /// Writes the step number and the board to standard output.
    pub fn print(&self) -> std::io::Result<()> {
        writeln!(std::io::stdout().lock(), "{self}")
    }

    /// Makes one step, in which the unhappy move.
    pub fn step(&mut self) -> Result<(), CityError> {
        self.run(1)
    }

    /// Makes `steps` steps. Once nothing can change, the rest cost nothing.
    pub fn run(&mut self, steps: u64) -> Result<(), CityError> {
        let touched = self.touched;
        if steps == 0 {
            return Ok(());
        }
        self.operate(|world| advance(world, touched, steps))
    }

    /// Starts another city in the same world. It runs exactly as it would in a fresh one.
    pub fn reset(&mut self, settings: &CitySettings) -> Result<(), CityError> {
        self.operate(|world| found(world, settings, true))
    }

    /// Lets `change` do anything to the world, then brings moods and measures up to date.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> Result<T, CityError> {
        self.operate(|world| {
            let result = change(world);
            survey_city(world).map(|()| result)
        })
    }

    /// Makes `choices` the behaviours that are on. Those that stay on keep their state.
    pub fn set_behaviours(&mut self, choices: &[Choice]) -> Result<(), CityError> {
        self.operate(|world| set_city_behaviours(world, choices))
    }

    /// Takes the registered measure called `name`, such as `freeman`. `None` if there is nothing to measure.
    pub fn measure(&mut self, name: &str) -> Result<Option<f64>, CityError> {
        let index = self.world.resource::<BehaviourRegistry<CityStep>>().catalogue.measure(name)?;
        Ok(take_measure::<CityStep>(&mut self.world, index)?)
    }

    /// Whether no step can change the city, as far as [can be known](city_is_at_rest).
    pub fn is_at_rest(&self) -> bool {
        city_is_at_rest(&self.world)
    }

    /// Takes a snapshot.
    pub fn snapshot(&mut self) -> CitySnapshot {
        snapshot_city(&mut self.world)
    }

    /// Goes on from a snapshot, under the rule, shape, behaviours and seed of `settings`.
    pub(crate) fn resume(
        &mut self,
        snapshot: &CitySnapshot,
        settings: &CitySettings,
    ) -> Result<(), CityError> {
        self.operate(|world| restore_under(world, snapshot, settings))?;
        self.set_behaviours(&settings.behaviours)
    }

    /// Finds out whether a city that has only just become calm will stay so, for a run that ends here.
    /// Under a behaviour only the next step can show that, so it is made and taken back.
    pub(crate) fn look_ahead(&mut self) -> Result<(), CityError> {
        let is_calm = self.measures().is_settled() || self.measures().is_stuck();
        let is_known = self.is_at_rest() || RunTotals::settled_at(&self.world).is_some();
        if !is_calm || is_known || has_direct_systems(&self.world) || !all_rest::<CityStep>(&mut self.world) {
            return Ok(());
        }
        let mut snapshot = self.snapshot();
        snapshot.had_quiet_step = Some(self.step().is_ok() && self.is_at_rest());
        self.restore(&snapshot)
    }

    /// Goes back, or forward, to a snapshot.
    pub fn restore(&mut self, snapshot: &CitySnapshot) -> Result<(), CityError> {
        self.operate(|world| restore_city(world, snapshot))
    }

    /// How many steps have been made.
    pub fn steps_made(&self) -> u64 {
        self.world.resource::<CityClock>().step()
    }

    /// Figures about the board as it stands.
    pub fn measures(&self) -> CityMeasures {
        *self.world.resource()
    }

    /// A copy of the board.
    pub fn map(&self) -> CityMap {
        self.houses().map()
    }

    /// Who lives where.
    pub fn houses(&self) -> &Houses {
        self.world.resource()
    }

    /// Whoever has the [`ResidentId`] of this `number`. A system can use [`ResidentsById`](super::ResidentsById),
    /// which is quicker for many.
    pub fn resident(&self, number: u32) -> Option<Entity> {
        let mut residents = self.houses().residents().map(|(_, resident)| resident);
        residents.find(|&resident| self.world.get(resident) == Some(&ResidentId(number)))
    }

    /// The world that holds the residents. To change it, use [`edit`](Self::edit).
    pub fn world(&self) -> &World {
        &self.world
    }

    /// For reads that need `&mut World`, such as making a query. The caller must not change the city.
    pub(crate) fn world_to_read(&mut self) -> &mut World {
        &mut self.world
    }

    /// Runs something that ends with a survey when it succeeds.
    fn operate<T>(
        &mut self,
        operation: impl FnOnce(&mut World) -> Result<T, CityError>,
    ) -> Result<T, CityError> {
        let result = operation(&mut self.world);
        self.touched = if result.is_ok() { Touched::No } else { Touched::Perhaps };
        // An app does this every frame. Without it the record of despawns grows for ever.
        self.world.clear_trackers();
        result
    }
}

/// A title such as `Step 2 (50x50)`, then the board.
impl fmt::Display for City {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step {} ({})\n{}", self.steps_made(), self.houses().size(), self.map())
    }
}
