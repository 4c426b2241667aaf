//! A town to plan, and what comes of a plan for it.

use bevy::prelude::*;

use super::tool::{Building, Tool, cost_of};
use crate::{
    behaviour::{Choice, Places},
    city::{City, CityMap, CitySettings, Land, Mood},
    exhibit::page::Goals,
    grid::{Colour, Edges, Position, Random, Share, Size},
};

/// A town that has not settled by then is judged as it stands.
pub(super) const MOST_STEPS: u64 = 30;

#[derive(Clone)]
pub(in crate::exhibit) struct Level {
    map: CityMap,
    /// The middles of the districts where rents are high.
    dear: Places,
    pub(in crate::exhibit) tools: Vec<Tool>,
    /// A plan that wins three stars. The budget is what it costs.
    pub(in crate::exhibit) solution: Vec<Building>,
    pub(in crate::exhibit) goals: Goals,
}

impl Level {
    /// Reads a `map` of `R`, `G`, `.` for an empty house, `~` for water, `^` for woods and `_` for outside. `$` is an
    /// empty house where rents are high, and a [tool's letter](Tool::letter) is where the solution builds.
    pub(in crate::exhibit) fn new(map: &str, tools: &[Tool], goals: [u64; 3]) -> Result<Self> {
        let rows: Vec<_> = map.split_whitespace().collect();
        let size = Size::new(rows.first().map_or(0, |row| row.len()) as u32, rows.len() as u32);
        let mut map = CityMap::empty(size.ok_or("the level has no map")?)?;
        let (mut dear, mut solution) = (Vec::new(), Vec::new());
        for (y, row) in (0..).zip(rows) {
            for (site, letter) in (0..).map(|x| Position::new(x, y)).zip(row.chars()) {
                let tool = Tool::ALL.into_iter().find(|tool| tool.letter() == letter);
                solution.extend(tool.map(|tool| Building { tool, site }));
                dear.extend((letter == '$').then_some(site));
                let land = if tool == Some(Tool::Bridge) {
                    Some(Land::Water)
                } else {
                    Land::unbuilt_from_letter(letter)
                };
                map.set_land(site, land.unwrap_or_default())?;
                map.set(site, [Colour::Red, Colour::Green].into_iter().find(|it| it.letter() == letter))?;
            }
        }
        solution.sort_unstable();
        Ok(Self { map, dear: Places::new(dear)?, tools: tools.into(), solution, goals: Goals(goals) })
    }

    pub(in crate::exhibit) fn budget(&self) -> u32 {
        cost_of(&self.solution)
    }

    /// Everyone wants more than half of their neighbours to be like them, and walks to the closest house where they are.
    pub(in crate::exhibit) fn settings(&self, buildings: &[Building]) -> Result<CitySettings> {
        let mut settings =
            CitySettings { start: Some(self.map.clone()), edges: Edges::Walls, ..CitySettings::classic(0) };
        (settings.rule.threshold, settings.rule.min_alike) = (Share::percent(55), 0);
        settings.behaviours = self.behaviours(buildings)?;
        Ok(settings)
    }

    pub(super) fn behaviours(&self, buildings: &[Building]) -> Result<Vec<Choice>> {
        let mut behaviours = vec!["on-foot:steps=60".parse()?];
        if !self.dear.is_empty() {
            behaviours.push(format!("high-rent:at={}", self.dear).parse()?);
        } else if self.tools.contains(&Tool::RentHelp) {
            behaviours.push("high-rent".parse()?);
        }
        for tool in Tool::ALL {
            behaviours.extend(tool.behaviour(buildings)?);
        }
        Ok(behaviours)
    }

    /// Plays `buildings` to the end in `city`, whatever that held.
    pub(in crate::exhibit) fn outcome(&self, buildings: &[Building], city: &mut City) -> Result<Outcome> {
        city.reset(&self.settings(buildings)?)?;
        city.run(MOST_STEPS)?;
        Ok(Outcome::of(city))
    }

    /// Spends the budget on tools and sites that are drawn by lot. It leaves `city` at the start.
    pub(in crate::exhibit) fn random_plan(
        &self,
        random: &mut Random,
        city: &mut City,
    ) -> Result<Vec<Building>> {
        city.reset(&self.settings(&[])?)?;
        let mut buildings = Vec::new();
        loop {
            let left = self.budget() - cost_of(&buildings);
            let tools: Vec<_> = self.tools.iter().copied().filter(|tool| tool.cost() <= left).collect();
            let Some(&tool) = random.pick(&tools) else { return Ok(buildings) };
            let is_free = |&site: &Position| {
                tool.fits(site, city.houses()) && buildings.iter().all(|it| it.site != site)
            };
            let sites: Vec<_> = self.map.size().positions().filter(is_free).collect();
            let Some(&site) = random.pick(&sites) else { return Ok(buildings) };
            buildings.push(Building { tool, site });
        }
    }
}

/// How happy and mixed a town is.
#[derive(Clone, Debug)]
pub(in crate::exhibit) struct Outcome {
    /// The houses of those who are happy, and have at least a third of their neighbours unlike them.
    pub(in crate::exhibit) hearts: Vec<Position>,
    pub(in crate::exhibit) frowns: u32,
}

impl Outcome {
    pub(super) fn of(city: &City) -> Self {
        let houses = city.houses();
        let has_heart = |&(home, resident): &(Position, Entity)| {
            let tally = houses.colour_at(home).map(|colour| houses.tally(home, colour)).unwrap_or_default();
            let is_mixed = tally.occupied > 0 && 3 * tally.alike <= 2 * tally.occupied;
            is_mixed && city.world().get::<Mood>(resident).is_some_and(|mood| mood.is_happy())
        };
        Self {
            hearts: houses.residents().filter(has_heart).map(|(home, _)| home).collect(),
            frowns: city.measures().unhappy,
        }
    }

    /// Each frown cancels a heart.
    pub(in crate::exhibit) fn score(&self) -> u64 {
        (self.hearts.len() as u64).saturating_sub(self.frowns.into())
    }
}
