//! The cities and boards that scenes are played on.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::{Line, Meter, PageBoard, script::percent};
use crate::{
    city::{CITY, City, CityRule, CitySettings, Happiness, Houses, Mood, RunTotals},
    grid::{Edges, Position, Share, Size},
    language::Figure,
    life::{
        Founders, LIFE, Life, LifeSettings, Pattern, SURVIVAL, Survival, SurvivalSettings,
        picture::image_of_drawing,
    },
};

pub(super) fn square(side: u32) -> Size {
    Size::new(side, side).unwrap_or(Size::CLASSIC)
}

pub(super) fn city_settings(side: u32, threshold: u32, seed: u64) -> CitySettings {
    let mut settings = CitySettings { size: square(side), ..CitySettings::classic(seed) };
    settings.rule.threshold = Share::percent(threshold);
    settings
}

/// A city, and how its last movers got where they are.
#[derive(Deref, DerefMut)]
pub(super) struct Town {
    #[deref]
    city: City,
    journeys: Vec<(Position, Position)>,
    /// The steps that the next [`hurry`](Self::hurry) makes.
    pace: u64,
    /// As in [`PageBoard`]. Only a village knows them.
    happy_moves: Vec<[Position; 2]>,
}

impl Town {
    pub(super) fn new(city: City) -> Self {
        Self { city, journeys: Vec::new(), pace: 1, happy_moves: Vec::new() }
    }

    pub(super) fn found(settings: &CitySettings) -> Result<Self> {
        Ok(Self::new(City::set_up(settings)?))
    }

    /// Founds another city in the same world, which is much quicker than making one.
    pub(super) fn start_over(&mut self, settings: &CitySettings) -> Result {
        (self.journeys, self.pace) = (Vec::new(), 1);
        Ok(self.city.reset(settings)?)
    }

    /// Ends the journeys of the last step.
    pub(super) fn stand_still(&mut self) {
        self.journeys.clear();
    }

    /// A city that is small enough to sort by hand, with walls so that every neighbour is in sight.
    pub(super) fn village(seed: u64) -> Result<Self> {
        let settings =
            CitySettings { edges: Edges::Walls, empty: Share::percent(25), ..city_settings(8, 30, seed) };
        let mut town = Self::found(&settings)?;
        town.list_happy_moves().map(|()| town)
    }

    /// The first village from `seed` on that has enough unhappy residents to move by hand, and not too many.
    pub(super) fn troubled_village(seed: u64) -> Result<Self> {
        let mut town = Self::village(seed)?;
        for retry in 1..100 {
            if (8..=12).contains(&town.measures().unhappy) {
                break;
            }
            town = Self::village(seed.wrapping_add(retry << 32))?;
        }
        Ok(town)
    }

    pub(super) fn list_happy_moves(&mut self) -> Result {
        fn list(houses: Res<Houses>, happiness: Happiness) -> Vec<[Position; 2]> {
            let moves = houses.residents().flat_map(|mover| houses.vacant().map(move |to| (mover, to)));
            let happy = moves
                .filter(|&((_, resident), to)| happiness.at(resident, to).is_some_and(|it| it.is_happy()));
            happy.map(|((from, _), to)| [from, to]).collect()
        }
        self.happy_moves = self.city.world_to_read().run_system_cached(list)?;
        Ok(())
    }

    /// How many moves it takes to make everyone happy by always making the one that leaves fewest unhappy, if that
    /// works in `most`. The town is left as it was.
    pub(super) fn greedy_moves(&mut self, most: usize) -> Result<Option<usize>> {
        let mut made = Vec::new();
        while !self.measures().is_settled() && made.len() < most {
            let mut best = None;
            for [from, to] in self.happy_moves.clone() {
                self.shift(from, to)?;
                best = best.into_iter().chain([(self.measures().unhappy, from, to)]).min();
                self.shift(to, from)?;
            }
            let Some((_, from, to)) = best else { break };
            self.carry(from, to)?;
            made.push((from, to));
        }
        let moves = self.measures().is_settled().then_some(made.len());
        made.into_iter().rev().try_for_each(|(from, to)| self.carry(to, from).map(drop))?;
        Ok(moves)
    }

    /// A city that has already run until it is segregated.
    pub(super) fn divided(side: u32, seed: u64) -> Result<Self> {
        let mut town = Self::found(&city_settings(side, 50, seed))?;
        town.run(1000)?;
        Ok(town)
    }

    pub(super) fn similarity(&self) -> f64 {
        self.measures().similarity.unwrap_or(0.0)
    }

    pub(super) fn alike(&self) -> Figure {
        percent(self.similarity())
    }

    pub(super) fn meter(&self, marks: &[(&'static str, f64)]) -> Option<Meter> {
        Some(Meter { alike: self.similarity(), marks: marks.into() })
    }

    pub(super) fn total_moves(&self) -> u64 {
        self.world().resource::<RunTotals>().total_moves
    }

    pub(super) fn set_threshold(&mut self, threshold: u32) -> Result {
        Ok(self.edit(|world| world.resource_mut::<CityRule>().threshold = Share::percent(threshold))?)
    }

    /// Makes one step, whose movers are seen to travel.
    pub(super) fn stroll(&mut self) -> Result {
        let before: Vec<_> = self.houses().residents().collect();
        self.step()?;
        let journey = |(from, resident)| {
            Some((*self.world().get::<Position>(resident)?, from)).filter(|(to, from)| to != from)
        };
        self.journeys = before.into_iter().filter_map(journey).collect();
        Ok(())
    }

    /// Makes more steps at each call, as far as step `last`. Returns whether the run is over.
    pub(super) fn hurry(&mut self, last: u64) -> Result<bool> {
        let steps = self.pace.min(last - self.steps_made());
        self.pace = (self.pace + self.pace.div_ceil(2)).min(last.max(1));
        self.run_briefly(self.steps_made() + steps, Instant::now())?;
        Ok(self.is_at_rest() || self.steps_made() == last)
    }

    /// Runs towards step `last`, for as long as a frame that `began` can wait. Returns whether it got there.
    pub(super) fn run_briefly(&mut self, last: u64, began: Instant) -> Result<bool> {
        self.journeys.clear();
        while self.steps_made() < last && began.elapsed() < Duration::from_millis(100) {
            let steps = if self.is_at_rest() { last - self.steps_made() } else { 1 };
            self.run(steps)?;
        }
        Ok(self.steps_made() >= last)
    }

    /// Returns whether there was someone to move, and room for them.
    pub(super) fn carry(&mut self, from: Position, to: Position) -> Result<bool> {
        let has_moved = self.shift(from, to)?;
        self.list_happy_moves().map(|()| has_moved)
    }

    /// As [`carry`](Self::carry), without finding out which moves would suit.
    pub(super) fn shift(&mut self, from: Position, to: Position) -> Result<bool> {
        let Some(resident) = self.houses().resident_at(from).filter(|_| self.houses().is_vacant(to)) else {
            return Ok(false);
        };
        self.edit(|world| _ = world.entity_mut(resident).insert(to))?;
        Ok(true)
    }

    pub(super) fn is_happy(&self, house: Position) -> bool {
        self.houses()
            .resident_at(house)
            .and_then(|it| self.world().get::<Mood>(it))
            .is_some_and(|mood| mood.is_happy())
    }

    pub(super) fn page_board(&self) -> PageBoard {
        self.captioned(
            Line::new("alike").with("alike", self.alike()).with("unhappy", self.measures().unhappy),
        )
    }

    pub(super) fn captioned(&self, caption: Line) -> PageBoard {
        let houses = self.houses();
        let tally = |house| Some(houses.tally(house, houses.colour_at(house)?));
        PageBoard {
            journeys: self.journeys.clone(),
            happy_moves: self.happy_moves.clone(),
            tallies: houses.size().positions().map(tally).collect(),
            ..PageBoard::new(CITY.board_image(self.world()), caption)
        }
    }
}

pub(super) fn life_on_torus(side: u32, cells: Pattern) -> Result<Life> {
    Ok(Life::set_up(&LifeSettings { size: square(side), start: Some(cells), ..LifeSettings::classic(0) })?)
}

pub(super) fn survival_on(side: u32, edges: Edges, founders: Founders, seed: u64) -> Result<Survival> {
    let usual = SurvivalSettings::classic(seed);
    Ok(Survival::set_up(&SurvivalSettings { size: square(side), edges, founders, ..usual })?)
}

pub(super) fn life_board(life: &Life) -> PageBoard {
    let caption =
        Line::new("cells").with("step", life.board().clock().step()).with("alive", life.board().population());
    PageBoard::new(LIFE.board_image(life.world()), caption)
}

pub(super) fn survival_board(survival: &Survival) -> PageBoard {
    let board = survival.board();
    let tests = board.frozen_since().unwrap_or(board.tests());
    PageBoard::new(
        SURVIVAL.board_image(survival.world()),
        Line::new("tests").with("tests", tests).with("alive", board.population()),
    )
}

/// Some cells to look at or to tap, on a board that does not run.
pub(super) fn pad_board(side: u32, cells: Pattern, caption: Line) -> PageBoard {
    PageBoard::new(image_of_drawing(cells, square(side)), caption)
}
