//! The empty houses and their neighbours, kept up to date through one pass of moves.

use std::ops::RangeInclusive;

use bevy::{platform::collections::HashMap, prelude::*};

use super::shortlist::Shortlist;
use crate::{
    city::{CityRule, Houses, Tally, index::houses::index_of},
    grid::{Colour, Neighbourhood, Position, Share, Size},
};

/// Past this, every shortlist is dropped and made again when it is next needed.
const MOST_SHORTLIST_BYTES: u64 = 256 << 20;
const NOT_EMPTY: u32 = u32::MAX;

/// An empty house.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub(super) house: Position,
    by_colour: [u8; Colour::ALL.len()],
    occupied: u8,
    /// Only an entry in the news can be taken.
    is_taken: bool,
}

impl Offer {
    fn of(house: Position, houses: &Houses, offsets: &[IVec2]) -> Self {
        let mut offer = Self { house, by_colour: default(), occupied: 0, is_taken: false };
        for colour in offsets.iter().filter_map(|&offset| houses.colour_at(houses.beside(house, offset)?)) {
            offer.by_colour[colour.index()] += 1;
            offer.occupied += 1;
        }
        offer
    }

    #[inline]
    pub(super) fn tally(&self, colour: Colour) -> Tally {
        Tally { alike: self.by_colour[colour.index()], occupied: self.occupied }
    }
}

/// For each number of occupied neighbours, the least and the most that may be alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wanted([[u8; 2]; Neighbourhood::MOST_CELLS + 1]);

impl Wanted {
    const NOTHING: [u8; 2] = [u8::MAX, 0];

    fn new(cells: u8, range: impl Fn(u64) -> [u8; 2]) -> Self {
        let mut wanted = Self([Self::NOTHING; _]);
        (0..=cells).for_each(|occupied| wanted.0[usize::from(occupied)] = range(occupied.into()));
        wanted
    }

    pub(super) fn by_rule(rule: &CityRule, threshold: Share, cells: u8) -> Self {
        Self::new(cells, |occupied| [least_of(occupied, threshold).max(rule.min_alike), u8::MAX])
    }

    pub(super) fn alike(shares: RangeInclusive<Share>, cells: u8) -> Self {
        // A share is rounded down, so it is too high only from the next billionth on.
        let too_high = u64::from(shares.end().billionths()) + 1;
        Self::new(cells, |occupied| match occupied {
            0 => Self::NOTHING,
            _ => [
                least_of(occupied, *shares.start()),
                ((too_high * occupied - 1) / u64::from(Share::BILLION)) as u8,
            ],
        })
    }

    #[inline]
    pub(super) fn allows(&self, tally: Tally) -> bool {
        let [least, most] = self.0[usize::from(tally.occupied)];
        (least..=most).contains(&tally.alike)
    }
}

fn least_of(occupied: u64, share: Share) -> u8 {
    (occupied * u64::from(share.billionths())).div_ceil(Share::BILLION.into()) as u8
}

/// Movers of one kind like the same houses, but for those next door to them.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub(super) colour: Colour,
    pub(super) wanted: Wanted,
    pub(super) as_asker: Vec<usize>,
}

/// Closed between passes, since conditions may answer otherwise by the next.
#[derive(Resource, Default)]
pub(super) struct Market {
    pub(super) listings: Option<Box<Listings>>,
    passes: u64,
}

impl Market {
    /// Lists the empty houses, unless that has been done for the board as it stands.
    pub(super) fn open(&mut self, houses: &Houses) -> &mut Listings {
        self.listings.take_if(|listings| listings.revision != houses.revision());
        self.listings.get_or_insert_with(|| {
            self.passes += 1;
            Box::new(Listings::new(houses, self.passes))
        })
    }
}

pub(super) struct Listings {
    /// A number that differs each time the market opens.
    pub(super) pass: u64,
    pub(super) offers: Vec<Offer>,
    /// Whether the last search for any house found none.
    pub(super) was_fruitless: bool,
    size: Size,
    offsets: Vec<IVec2>,
    /// The revision of the houses that this is true of.
    revision: u64,
    /// For each house, its place among the offers.
    places: Vec<u32>,
    /// Every offer that has changed, in order, after the first `forgotten`.
    news: Vec<Offer>,
    forgotten: usize,
    /// Each with how much of the news it has heard.
    shortlists: HashMap<Option<Kind>, (Shortlist, usize)>,
}

impl Listings {
    fn new(houses: &Houses, pass: u64) -> Self {
        let (size, offsets): (_, Vec<_>) = (houses.size(), houses.neighbourhood().offsets().collect());
        let offers: Vec<_> = houses.vacant().map(|house| Offer::of(house, houses, &offsets)).collect();
        let mut places = vec![NOT_EMPTY; size.area() as usize];
        (0..)
            .zip(&offers)
            .for_each(|(place, offer)| places[index_of(offer.house, size.width()) as usize] = place);
        let (revision, news, shortlists) = (houses.revision(), Vec::new(), default());
        Self {
            pass,
            offers,
            was_fruitless: false,
            size,
            offsets,
            revision,
            places,
            news,
            forgotten: 0,
            shortlists,
        }
    }

    #[inline]
    pub(super) fn offer(&self, house: Position) -> Option<&Offer> {
        self.offers.get(self.places[index_of(house, self.size.width()) as usize] as usize)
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
        let Self { size, offsets, offers, places, news, forgotten, .. } = self;
        let index = |house| index_of(house, size.width()) as usize;
        // Hearing much more news than there are offers is slower than starting again.
        if news.len() > 2 * offers.len() {
            *forgotten += news.drain(..news.len() - offers.len()).len();
        }

        let place = std::mem::replace(&mut places[index(to)], NOT_EMPTY);
        for (centre, change) in [(from, -1), (to, 1)] {
            for house in offsets.iter().filter_map(|&offset| houses.beside(centre, offset)) {
                if let Some(offer) = offers.get_mut(places[index(house)] as usize) {
                    offer.by_colour[colour.index()] =
                        offer.by_colour[colour.index()].wrapping_add_signed(change);
                    offer.occupied = offer.occupied.wrapping_add_signed(change);
                    news.push(*offer);
                }
            }
        }
        let vacated = Offer::of(from, houses, offsets);
        let taken = std::mem::replace(&mut offers[place as usize], vacated);
        places[index(from)] = place;
        news.extend([Offer { is_taken: true, ..taken }, vacated]);
    }

    /// The offers that suit a `kind` of mover. One of no kind gets a list that is theirs alone.
    pub(super) fn shortlist(&mut self, kind: Option<Kind>, suits: impl Fn(&Offer) -> bool) -> &mut Shortlist {
        let Self { size, offers, news, forgotten, shortlists, .. } = self;
        if shortlists.len() as u64 * size.area() / 8 > MOST_SHORTLIST_BYTES {
            shortlists.clear();
        }
        let is_shared = kind.is_some();
        let (list, heard) = shortlists.entry(kind).or_insert_with(|| (Shortlist::new(*size), usize::MAX));
        let unheard = heard.checked_sub(*forgotten).and_then(|first| news.get(first..)).filter(|_| is_shared);
        if unheard.is_none() {
            list.clear();
        }
        for offer in unheard.unwrap_or(offers) {
            list.set(offer.house, !offer.is_taken && suits(offer));
        }
        *heard = *forgotten + news.len();
        list
    }
}
