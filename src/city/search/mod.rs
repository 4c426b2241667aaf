//! Searches for an empty house, for behaviours whose movers choose where to go.

mod shortlist;
mod vacancy_index;
mod wish;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use self::wish::Wish;
use self::{
    shortlist::{Nearest, Shortlist},
    vacancy_index::{Kind, Vacancy, VacancyCache, VacancyIndex},
    wish::Wanted,
};
use super::{Happiness, Houses, Metric, Preference, Question, Tally, moves::rehouse, questions::NewKinds};
use crate::grid::{Colour, Position, Random};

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
        self.nearest_by(mover, wish, Metric::King)
    }

    /// As [`nearest`](Self::nearest), by any `metric`.
    pub fn nearest_by(&mut self, mover: &mut Mover, wish: Wish, metric: Metric) -> Option<Position> {
        let (index, seeker) = self.begin(mover, wish)?;
        let houses = &*seeker.happiness.houses;
        // Rings are of king's moves. By either metric, no house is nearer than the number of its ring.
        let within = |index: &VacancyIndex, rings: u32| {
            let mut nearest = Nearest::default();
            (1..=rings).find_map(|ring| {
                let vacancies = houses.ring(seeker.home, ring).filter_map(|house| index.vacancy(house));
                for vacancy in vacancies.filter(|vacancy| seeker.likes(vacancy)) {
                    nearest.offer(vacancy.house, houses.distance_by(seeker.home, vacancy.house, metric));
                }
                (nearest.distance <= ring).then(|| std::mem::take(&mut nearest.tied))
            })
        };
        let mut tied = within(index, FIRST_FEW.isqrt() / 2).unwrap_or_else(|| {
            let kind = seeker.kind(index, NewKinds::Add);
            let rings = if kind.is_none() { (index.vacancies.len() as u32).isqrt() / 2 } else { 0 };
            within(index, rings).unwrap_or_else(|| {
                seeker.with_shortlist(index, kind, |list| list.nearest(seeker.home, houses, metric))
            })
        });
        tied.sort_unstable();
        mover.random.pick(&tied).copied()
    }

    /// A uniformly random empty house, whatever it is like.
    pub fn at_random(&mut self, mover: &mut Mover) -> Option<Position> {
        mover.random.pick(&self.cache.open(&self.happiness.houses).vacancies).map(|vacancy| vacancy.house)
    }

    /// The house with the highest `score`, among those that meet every added condition. Ties are broken at random.
    ///
    /// It scores every empty house, and so is slow in a large city.
    pub fn highest(&mut self, mover: &mut Mover, score: impl Fn(Position) -> f64) -> Option<Position> {
        let (happiness, mut highest, mut tied) = (&self.happiness, f64::NEG_INFINITY, Vec::new());
        let is_allowed = |house| {
            let question = happiness.question(mover.resident, house);
            question.is_some_and(|(question, _)| happiness.conditions.check(question).is_ok())
        };
        for house in self.cache.open(&happiness.houses).vacancies.iter().map(|vacancy| vacancy.house) {
            let score = score(house);
            if score >= highest && is_allowed(house) {
                if score > std::mem::replace(&mut highest, score) {
                    tied.clear();
                }
                tied.push(house);
            }
        }
        mover.random.pick(&tied).copied()
    }

    /// The mover's neighbours at home, after the moves made so far.
    pub fn at_home(&self, mover: &Mover) -> Tally {
        let houses = &self.happiness.houses;
        houses.tally(mover.home, mover.colour)
    }

    fn begin(&mut self, mover: &Mover, wish: Wish) -> Option<(&mut VacancyIndex, Seeker<'_, 'w, 's>)> {
        let happiness = &self.happiness;
        let (neighbourhood, preference) =
            (happiness.houses.neighbourhood(), happiness.preference_of(mover.resident)?);
        let wanted = match (wish, neighbourhood.is_wide()) {
            (Wish::Happiness, true) => Wanted::Happiness(preference),
            (Wish::Alike(shares), true) => Wanted::Alike(*shares.start(), *shares.end()),
            (Wish::Happiness, false) => Wanted::Listed(self.cache.happy_tallies.get(
                *happiness.rule,
                preference,
                neighbourhood.cells(),
            )),
            (Wish::Alike(shares), false) => {
                Wanted::Listed(wish::tallies_within(shares, neighbourhood.cells()))
            }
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
    wanted: Wanted,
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
        self.wanted.contains(tally, &self.happiness.rule)
            && (!self.has_conditions || self.happiness.conditions.check(question).is_ok())
    }

    #[inline]
    fn likes(&self, vacancy: &Vacancy) -> bool {
        let tally = vacancy.tally(self.colour);
        let is_next_door = self.happiness.houses.are_neighbours(self.home, vacancy.house);
        self.suits(vacancy.house, if is_next_door { tally.less_one(true) } else { tally })
    }

    fn kind(&self, index: &VacancyIndex, new_kinds: NewKinds) -> Option<Kind> {
        // A shortlist for each resident's own threshold would never be used twice.
        if matches!(self.wanted, Wanted::Happiness(own) if own != Preference::COMMON) {
            return None;
        }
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

/// Moves a resident from one house to an empty one, and keeps what searches have learnt up to date.
pub(super) fn move_in(
    world: &mut World,
    (resident, colour): (Entity, Colour),
    (home, house): (Position, Position),
) {
    let before = world.resource::<Houses>().revision();
    rehouse(world, &[(resident, home, house)]);
    if let Some(mut index) = world.resource_mut::<VacancyCache>().index.take() {
        index.note_move(world.resource(), before, (home, house), colour);
        world.resource_mut::<VacancyCache>().index = Some(index);
    }
}

/// Forgets what searches have learnt, once everyone has had their turn.
pub(super) fn end_pass(world: &mut World) {
    world.resource_mut::<VacancyCache>().index = None;
}
