//! The empty houses and their neighbours, kept up to date through one pass of moves.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    shortlist::Shortlist,
    wish::{HappyTallies, Wanted},
};
use crate::{
    city::{Houses, Tally, index::houses::index_of},
    grid::{Colour, Position, Size},
};

/// Past this, every shortlist is dropped and made again when it is next needed.
const MOST_SHORTLIST_BYTES: u64 = 256 << 20;
const NOT_EMPTY: u32 = u32::MAX;

/// An empty house.
#[derive(Clone, Copy)]
pub(super) struct Vacancy {
    pub(super) house: Position,
    by_colour: [u16; Colour::ALL.len()],
    occupied: u16,
    /// Set only in the change log, for a house that is no longer empty.
    is_taken: bool,
}

impl Vacancy {
    fn of(house: Position, houses: &Houses) -> Self {
        let mut vacancy = Self { house, by_colour: default(), occupied: 0, is_taken: false };
        for colour in houses.around(house).filter_map(|house| houses.colour_at(house)) {
            vacancy.by_colour[colour.index()] += 1;
            vacancy.occupied += 1;
        }
        vacancy
    }

    #[inline]
    pub(super) fn tally(&self, colour: Colour) -> Tally {
        Tally::new(self.by_colour[colour.index()].into(), self.occupied.into())
    }
}

/// Movers of one kind accept the same houses, except those next to their own home.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub(super) colour: Colour,
    pub(super) wanted: Wanted,
    pub(super) as_asker: Vec<usize>,
}

/// Holds the index during one pass of moves. It is then dropped, since conditions may change their answers.
#[derive(Resource, Default)]
pub(super) struct VacancyCache {
    pub(super) index: Option<Box<VacancyIndex>>,
    passes: u64,
    pub(super) happy_tallies: HappyTallies,
}

impl VacancyCache {
    /// Lists the empty houses, unless that has been done for the board as it stands.
    pub(super) fn open(&mut self, houses: &Houses) -> &mut VacancyIndex {
        self.index.take_if(|index| index.revision != houses.revision());
        self.index.get_or_insert_with(|| {
            self.passes += 1;
            Box::new(VacancyIndex::new(houses, self.passes))
        })
    }
}

pub(super) struct VacancyIndex {
    /// A number that differs each time the index is built.
    pub(super) pass: u64,
    pub(super) vacancies: Vec<Vacancy>,
    /// Whether the last search for any house found none.
    pub(super) was_fruitless: bool,
    size: Size,
    /// The revision of the houses that this describes.
    revision: u64,
    /// For each house, its place among the vacancies.
    places: Vec<u32>,
    /// Every vacancy that has changed, in order, after the first `forgotten`.
    change_log: Vec<Vacancy>,
    forgotten: usize,
    /// Each with the number of entries in the change log that it has read.
    shortlists: HashMap<Option<Kind>, (Shortlist, usize)>,
}

impl VacancyIndex {
    fn new(houses: &Houses, pass: u64) -> Self {
        let size = houses.size();
        let vacancies: Vec<_> = houses.vacant().map(|house| Vacancy::of(house, houses)).collect();
        let mut places = vec![NOT_EMPTY; size.area() as usize];
        (0..)
            .zip(&vacancies)
            .for_each(|(place, vacancy)| places[index_of(vacancy.house, size.width()) as usize] = place);
        let (revision, change_log, shortlists) = (houses.revision(), Vec::new(), default());
        Self {
            pass,
            vacancies,
            was_fruitless: false,
            size,
            revision,
            places,
            change_log,
            forgotten: 0,
            shortlists,
        }
    }

    #[inline]
    pub(super) fn vacancy(&self, house: Position) -> Option<&Vacancy> {
        self.vacancies.get(self.places[index_of(house, self.size.width()) as usize] as usize)
    }

    /// Follows one move, made on the board of revision `before`.
    pub(super) fn note_move(
        &mut self,
        houses: &Houses,
        before: u64,
        (from, to): (Position, Position),
        colour: Colour,
    ) {
        if self.revision != before {
            return;
        }
        self.revision = houses.revision();
        let Self { size, vacancies, places, change_log, forgotten, .. } = self;
        let number = |house| index_of(house, size.width()) as usize;
        // Reading a log much longer than the list of vacancies is slower than rebuilding a shortlist.
        if change_log.len() > 2 * vacancies.len() {
            *forgotten += change_log.drain(..change_log.len() - vacancies.len()).len();
        }

        let place = std::mem::replace(&mut places[number(to)], NOT_EMPTY);
        for (centre, change) in [(from, -1), (to, 1)] {
            for house in houses.around(centre) {
                if let Some(vacancy) = vacancies.get_mut(places[number(house)] as usize) {
                    vacancy.by_colour[colour.index()] =
                        vacancy.by_colour[colour.index()].wrapping_add_signed(change);
                    vacancy.occupied = vacancy.occupied.wrapping_add_signed(change);
                    change_log.push(*vacancy);
                }
            }
        }
        let vacated = Vacancy::of(from, houses);
        let taken = std::mem::replace(&mut vacancies[place as usize], vacated);
        places[number(from)] = place;
        change_log.extend([Vacancy { is_taken: true, ..taken }, vacated]);
    }

    /// The vacancies that suit a `kind` of mover. With `None`, the list is built afresh and not shared.
    pub(super) fn shortlist(
        &mut self,
        kind: Option<Kind>,
        suits: impl Fn(&Vacancy) -> bool,
    ) -> &mut Shortlist {
        let Self { size, vacancies, change_log, forgotten, shortlists, .. } = self;
        if shortlists.len() as u64 * size.area() / 8 > MOST_SHORTLIST_BYTES {
            shortlists.clear();
        }
        let is_shared = kind.is_some();
        let (list, read) = shortlists.entry(kind).or_insert_with(|| (Shortlist::new(*size), usize::MAX));
        let unread =
            read.checked_sub(*forgotten).and_then(|first| change_log.get(first..)).filter(|_| is_shared);
        if unread.is_none() {
            list.clear();
        }
        for vacancy in unread.unwrap_or(vacancies) {
            list.set(vacancy.house, !vacancy.is_taken && suits(vacancy));
        }
        *read = *forgotten + change_log.len();
        list
    }
}
