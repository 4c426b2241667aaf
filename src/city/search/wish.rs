//! What a mover wants of a house, and the table of tallies that grant it.

use std::ops::RangeInclusive;

use crate::{
    city::{CityRule, Preference, Tally, tally::TallySet},
    grid::Share,
};

/// What a mover wants of a house. It must meet every added condition as well.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wish {
    /// That they would be happy there.
    Happiness,
    /// That it has neighbours, of whom such a share are alike.
    Alike(RangeInclusive<Share>),
}

/// The tallies that grant one mover's wish.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Wanted {
    Listed(TallySet),
    /// In a wide neighbourhood there are too many to list, so the rule is asked each time.
    Happiness(Preference),
    /// Likewise, with the least and the greatest share alike.
    Alike(Share, Share),
}

impl Wanted {
    #[inline]
    pub(super) fn contains(&self, tally: Tally, rule: &CityRule) -> bool {
        match *self {
            Self::Listed(ref set) => set.contains(tally),
            Self::Happiness(preference) => rule.check(preference, tally).is_ok(),
            Self::Alike(low, high) => tally.share_alike().is_some_and(|share| (low..=high).contains(&share)),
        }
    }
}

/// The tallies that the happiness rule accepts. The last answer is kept, since movers mostly ask the same.
#[derive(Default)]
pub(super) struct HappyTallies(Option<((CityRule, Preference, u8), TallySet)>);

impl HappyTallies {
    pub(super) fn get(&mut self, rule: CityRule, preference: Preference, cells: u8) -> TallySet {
        let asked = (rule, preference, cells);
        self.0.take_if(|(known, _)| *known != asked);
        let ask_the_rule = || {
            let mut set = TallySet::default();
            for occupied in 0..=cells {
                let tallies = (0..=occupied).map(|alike| Tally::new(alike.into(), occupied.into()));
                tallies.filter(|&tally| rule.check(preference, tally).is_ok()).for_each(|it| set.insert(it));
            }
            (asked, set)
        };
        self.0.get_or_insert_with(ask_the_rule).1
    }
}

/// The tallies of up to `cells` neighbours whose share alike is within `shares`.
pub(super) fn tallies_within(shares: RangeInclusive<Share>, cells: u8) -> TallySet {
    let [low, high, whole] =
        [*shares.start(), *shares.end(), Share::ALL].map(|it| u64::from(it.billionths()));
    let mut set = TallySet::default();
    for occupied in 1..=cells {
        // A share is rounded down, so it is too high only from the next billionth on.
        let [least, too_many] =
            [low, high + 1].map(|share| (share * u64::from(occupied)).div_ceil(whole) as u8);
        (least..too_many).for_each(|alike| set.insert(Tally::new(alike.into(), occupied.into())));
    }
    set
}
