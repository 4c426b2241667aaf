//! Searches for an empty house, for behaviours whose movers choose where to go.

mod shortlist;
mod vacancy_index;
mod wish;

use std::ops::RangeInclusive;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use self::wish::Wish;
use self::{
    shortlist::Shortlist,
    vacancy_index::{Kind, Vacancy, VacancyCache, VacancyIndex},
};
use super::{
    CityStep, Happiness, Houses, Mood, Question, Resident, Tally, conditions::NewKinds, index::sync,
    moves::rehouse, tally::TallySet,
};
use crate::{
    behaviour::{Dice, Subroutine},
    grid::{Colour, Position, Random},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<VacancyCache>();
}

/// Someone whose turn it is to choose a [`destination`](crate::behaviour::Behaviour::destination).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mover {
    /// Their entity.
    pub resident: Entity,
    /// The house that they are leaving.
    pub home: Position,
    /// Their colour.
    pub colour: Colour,
    /// Random numbers of their own.
    pub random: Random,
}

/// Finds a [`Mover`] an empty house, judged as if they had already left home.
///
/// No house is missed, and a search that can find nothing ends. Movers who want the same share what
/// they learn, which keeps it quick in a large city. See [`Question`] for when they cannot.
#[derive(SystemParam)]
pub struct Search<'w, 's> {
    cache: ResMut<'w, VacancyCache>,
    happiness: Happiness<'w, 's>,
}

/// Most searches end among the first few houses. Only the rest are worth a shortlist.
const FIRST_FEW: u32 = 24;

impl<'w, 's> Search<'w, 's> {
    /// A uniformly random house among those that grant `wish`.
    pub fn any(&mut self, mover: &mut Mover, wish: Wish) -> Option<Position> {
        let (index, seeker) = self.begin(mover, wish)?;
        let sample = |index: &VacancyIndex, random: &mut Random, tries| {
            (0..tries)
                .map_while(|_| random.pick(&index.vacancies))
                .find(|vacancy| seeker.likes(vacancy))
                .map(|it| it.house)
        };
        // Failed searches come in runs, and sampling a large city is slow, so try the shortlist first.
        let known_kind = index.was_fruitless.then(|| seeker.kind(index, NewKinds::Refuse)).flatten();
        if known_kind.is_some() && seeker.with_shortlist(index, known_kind, Shortlist::is_empty) {
            // Draw the same random numbers as sampling would, so that this short cut changes no result.
            (0..FIRST_FEW).map_while(|_| mover.random.pick(&index.vacancies)).for_each(drop);
            return None;
        }
        let found = sample(index, &mut mover.random, FIRST_FEW).or_else(|| {
            let kind = seeker.kind(index, NewKinds::Add);
            let further_tries = if kind.is_none() { index.vacancies.len() as u32 / 4 } else { 0 };
            sample(index, &mut mover.random, further_tries)
                .or_else(|| seeker.with_shortlist(index, kind, |list| list.any(&mut mover.random)))
        });
        index.was_fruitless = found.is_none();
        found
    }

    /// The closest house that grants `wish`, in king's moves. Ties are broken at random.
    pub fn nearest(&mut self, mover: &mut Mover, wish: Wish) -> Option<Position> {
        let (index, seeker) = self.begin(mover, wish)?;
        let houses = &*seeker.happiness.houses;
        let within = |index: &VacancyIndex, mut distances: RangeInclusive<u32>| {
            distances.find_map(|distance| {
                let ring = houses.ring(seeker.home, distance).filter_map(|house| index.vacancy(house));
                let found: Vec<_> =
                    ring.filter(|vacancy| seeker.likes(vacancy)).map(|vacancy| vacancy.house).collect();
                (!found.is_empty()).then_some(found)
            })
        };
        let first_rings = FIRST_FEW.isqrt() / 2;
        let mut tied = within(index, 1..=first_rings).unwrap_or_else(|| {
            let kind = seeker.kind(index, NewKinds::Add);
            let last_ring = if kind.is_none() { (index.vacancies.len() as u32).isqrt() / 2 } else { 0 };
            within(index, first_rings + 1..=last_ring).unwrap_or_else(|| {
                seeker.with_shortlist(index, kind, |list| list.nearest(seeker.home, houses))
            })
        });
        tied.sort_unstable();
        mover.random.pick(&tied).copied()
    }

    /// The mover's neighbours at home, after the moves made so far.
    pub fn at_home(&self, mover: &Mover) -> Tally {
        let houses = &self.happiness.houses;
        houses.tally(mover.home, mover.colour)
    }

    fn begin(&mut self, mover: &Mover, wish: Wish) -> Option<(&mut VacancyIndex, Seeker<'_, 'w, 's>)> {
        let happiness = &self.happiness;
        let cells = happiness.houses.neighbourhood().cells();
        let wanted = match wish {
            Wish::Happiness => {
                self.cache.happy_tallies.get(*happiness.rule, happiness.preference_of(mover.resident)?, cells)
            }
            Wish::Alike(shares) => wish::tallies_within(shares, cells),
        };
        let Mover { resident, home, colour, .. } = *mover;
        let has_conditions = !happiness.conditions.is_empty();
        Some((
            self.cache.open(&happiness.houses),
            Seeker { resident, home, colour, wanted, has_conditions, happiness },
        ))
    }
}

/// A mover and their wish.
struct Seeker<'a, 'w, 's> {
    resident: Entity,
    home: Position,
    colour: Colour,
    wanted: TallySet,
    has_conditions: bool,
    happiness: &'a Happiness<'w, 's>,
}

impl Seeker<'_, '_, '_> {
    /// Whether the house suits this kind of mover, ignoring that their own home may be next to it.
    #[inline]
    fn suits_kind(&self, vacancy: &Vacancy) -> bool {
        self.suits(vacancy.house, vacancy.tally(self.colour))
    }

    #[inline]
    fn suits(&self, house: Position, tally: Tally) -> bool {
        let question = Question { resident: self.resident, colour: self.colour, house, tally };
        self.wanted.contains(tally)
            && (!self.has_conditions || self.happiness.conditions.check(question).is_ok())
    }

    #[inline]
    fn likes(&self, vacancy: &Vacancy) -> bool {
        let own = u8::from(self.happiness.houses.are_neighbours(self.home, vacancy.house));
        let Tally { alike, occupied } = vacancy.tally(self.colour);
        self.suits(
            vacancy.house,
            Tally { alike: alike.saturating_sub(own), occupied: occupied.saturating_sub(own) },
        )
    }

    fn kind(&self, index: &VacancyIndex, new_kinds: NewKinds) -> Option<Kind> {
        let as_asker = self.happiness.conditions.kind_of(self.resident, index.pass, new_kinds)?;
        Some(Kind { colour: self.colour, wanted: self.wanted, as_asker })
    }

    /// Lets `choose` see exactly the houses that this mover likes.
    fn with_shortlist<T>(
        &self,
        index: &mut VacancyIndex,
        kind: Option<Kind>,
        choose: impl FnOnce(&Shortlist) -> T,
    ) -> T {
        let next_door: Vec<_> = self
            .happiness
            .houses
            .around(self.home)
            .filter_map(|house| index.vacancy(house).copied())
            .collect();
        let list = index.shortlist(kind, |vacancy| self.suits_kind(vacancy));
        next_door.iter().for_each(|vacancy| list.set(vacancy.house, self.likes(vacancy)));
        let chosen = choose(list);
        next_door.iter().for_each(|vacancy| list.set(vacancy.house, self.suits_kind(vacancy)));
        chosen
    }
}

/// Gives every mover their turn. Afterwards nobody is moving.
pub(super) fn take_turns(world: &mut World, choose: &mut Subroutine<In<Mover>, Option<Position>>) {
    let dice = *world.resource::<Dice>();
    let mut movers = world.run_system_cached(list_movers).unwrap_or_default();
    movers.sort_unstable_by_key(|&(home, ..)| home);
    for (home, colour, resident) in movers {
        let is_at_home = |world: &World| world.resource::<Houses>().resident_at(home) == Some(resident);
        let mover = Mover { resident, home, colour, random: dice.random_at(home) };
        let chosen = is_at_home(world).then(|| choose.call::<CityStep>(mover, world)).flatten().flatten();
        let Some(house) = chosen.filter(|&house| house != home && is_at_home(world)) else { continue };
        let houses = world.resource::<Houses>();
        if !houses.is_vacant(house) {
            let refusal = sync::refusal(houses, house);
            sync::report(world, refusal);
            continue;
        }
        let before = houses.revision();
        rehouse(world, &[(resident, home, house)]);
        if let Some(mut index) = world.resource_mut::<VacancyCache>().index.take() {
            index.note_move(world.resource(), before, (home, house), colour);
            world.resource_mut::<VacancyCache>().index = Some(index);
        }
    }
    world.resource_mut::<VacancyCache>().index = None;
}

fn list_movers(
    mut residents: Query<(Entity, &Position, &Colour, &mut Mood), With<Resident>>,
) -> Vec<(Position, Colour, Entity)> {
    let movers = residents.iter_mut().filter(|(.., mood)| mood.is_moving());
    movers
        .map(|(resident, &home, &colour, mut mood)| {
            mood.set_moving(false);
            (home, colour, resident)
        })
        .collect()
}
