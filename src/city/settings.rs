//! The settings that a city is founded on, and their checks.

use std::{borrow::Cow, iter, num::NonZeroU32};

use bevy::prelude::*;

use super::{
    CityError, CityMap, CityRule, Mix, UpdateOrder, Zone,
    error::{LONGEST_SIDE, MOST_HOUSES, check_size},
};
use crate::{
    behaviour::Choice,
    grid::{Clock, Colour, Edges, Neighbourhood, Share, Size},
};

/// All that decides how a city starts and runs. Change what you need in [`CitySettings::classic`].
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CitySettings {
    /// The size of the board.
    pub size: Size,
    /// The share of houses that start empty.
    pub empty: Share,
    /// The ratio between the colours.
    pub mix: Mix,
    /// A board to start from. It takes the place of `size`, `empty` and `mix`.
    pub start: Option<CityMap>,
    /// Whether the residents of `start` keep their houses.
    pub shuffle: Shuffle,
    /// A torus or walls.
    pub edges: Edges,
    /// Who counts as a neighbour.
    pub neighbourhood: Neighbourhood,
    /// What residents ask of their neighbours.
    pub rule: CityRule,
    /// Who has a turn to move, and when.
    pub order: UpdateOrder,
    /// The behaviours that are on.
    pub behaviours: Vec<Choice>,
    /// The side of the square blocks over which segregation is measured in a city that has no zones.
    pub block: NonZeroU32,
    /// The seed of the shuffle and of every move.
    pub seed: u64,
}

/// What is done to the board that a city [starts](CitySettings::start) from. The seed decides who lands where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shuffle {
    /// Everyone keeps their house.
    #[default]
    No,
    /// Everyone keeps their zone, as in a census, which does not say who has which house.
    WithinZones,
    /// Anyone may get any house.
    Everywhere,
}

impl CitySettings {
    /// The most houses that a city may have.
    pub const MOST_HOUSES: u64 = MOST_HOUSES;
    /// The most houses along one side.
    pub const LONGEST_SIDE: u32 = LONGEST_SIDE;

    /// The classroom exercise: a 50×50 torus of 1,000 red, 1,000 green and 500 empty houses.
    pub fn classic(seed: u64) -> Self {
        Self {
            size: Size::CLASSIC,
            empty: Share::percent(20),
            mix: Mix::default(),
            start: None,
            shuffle: Shuffle::No,
            edges: Edges::Torus,
            neighbourhood: Neighbourhood::Moore,
            rule: CityRule::default(),
            order: UpdateOrder::Reading,
            behaviours: Vec::new(),
            block: NonZeroU32::MIN.saturating_add(4),
            seed,
        }
    }

    /// The size that the city will have.
    pub fn board_size(&self) -> Size {
        self.start.as_ref().map_or(self.size, CityMap::size)
    }

    /// How many residents of each colour the city starts with, in the order of [`Colour::ALL`].
    pub fn first_populations(&self) -> [u32; Colour::ALL.len()] {
        let mut populations = [0; _];
        if let Some(start) = &self.start {
            start.residents().for_each(|(_, colour)| populations[colour.index()] += 1);
        } else {
            let residents = self.size.area() - self.empty.part_of(self.size.area());
            populations
                .iter_mut()
                .zip(self.mix.divide(residents as u32))
                .for_each(|(all, count)| *all = count);
        }
        populations
    }

    /// Whether a city can be founded on these settings, behaviours aside. Nothing is allocated.
    pub fn check(&self) -> Result<(), CityError> {
        Self::check_size(self.board_size())?;
        Self::check_shape(self.board_size(), self.edges, self.neighbourhood)?;
        if self.rule.min_alike > self.neighbourhood.cells() {
            return Err(CityError::MinAlikeTooHigh(self.rule.min_alike, self.neighbourhood));
        }
        Ok(())
    }

    pub(crate) fn check_size(size: Size) -> Result<(), CityError> {
        check_size(size)
    }

    pub(crate) fn check_shape(
        size: Size,
        edges: Edges,
        neighbourhood: Neighbourhood,
    ) -> Result<(), CityError> {
        match edges {
            Edges::Open => Err(CityError::OpenEdges),
            Edges::Torus if size.width().min(size.height()) <= 2 * neighbourhood.radius() => {
                Err(CityError::TorusTooNarrow(size, neighbourhood))
            }
            Edges::Torus | Edges::Walls => Ok(()),
        }
    }

    /// The board at step 0. The settings must have passed [`check`](Self::check).
    pub(super) fn first_map(&self) -> Cow<'_, CityMap> {
        let mut random = Clock::new(self.seed, 0).random("city shuffle");
        if let Some(start) = &self.start {
            let mut map = Cow::Borrowed(start);
            match self.shuffle {
                Shuffle::No => (),
                Shuffle::WithinZones => map.to_mut().shuffle(Zone::index, &mut random),
                Shuffle::Everywhere => map.to_mut().shuffle(|_| 0, &mut random),
            }
            return map;
        }
        let area = self.size.area();
        let mut houses = Vec::with_capacity(area as usize);
        for (colour, count) in Colour::ALL.into_iter().zip(self.first_populations()) {
            houses.extend(iter::repeat_n(Some(colour), count as usize));
        }
        houses.resize(area as usize, None);
        random.shuffle(&mut houses);
        Cow::Owned(CityMap::from_houses(self.size, houses, default()))
    }
}
