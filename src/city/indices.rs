//! The indices of segregation over zones or blocks, and what chance alone would make them.
//!
//! Where there is nobody to measure, a division by zero gives a figure that is not finite.

use std::collections::BTreeMap;

use super::zone_counts::{ByColour, Districts};
use crate::grid::{Colour, Random};

/// Two colours to compare. Isolation is that of the first.
pub(crate) type Pair = [Colour; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Index {
    Dissimilarity,
    Isolation,
    Theil,
    Gini,
}

impl Index {
    pub(crate) const ALL: [Self; 4] = [Self::Dissimilarity, Self::Isolation, Self::Theil, Self::Gini];
    /// What the measures compare.
    pub(crate) const USUAL_PAIR: Pair = [Colour::Red, Colour::Green];

    pub(crate) const fn name(self) -> &'static str {
        ["dissimilarity", "isolation", "theil", "gini"][self as usize]
    }

    pub(crate) fn of(self, districts: &Districts, pair: Pair) -> f64 {
        match self {
            Self::Dissimilarity => dissimilarity(&districts.pairs(pair)),
            Self::Isolation => isolation(districts, pair[0]),
            Self::Theil => theil(districts),
            Self::Gini => gini(districts.pairs(pair)),
        }
    }

    /// Its mean over every way of shuffling the residents whom it counts among their houses.
    pub(crate) fn by_chance(self, districts: &Districts, pair: Pair) -> f64 {
        match self {
            Self::Dissimilarity => chance_dissimilarity(&districts.pairs(pair)),
            Self::Isolation => chance_isolation(districts, pair[0]),
            Self::Theil => chance_theil(districts),
            Self::Gini => chance_gini(&districts.pairs(pair)),
        }
    }
}

/// The residents of two colours in a district, and how many districts are like it.
type Counted = ([i64; 2], i64);

impl Districts {
    fn each(&self) -> impl Iterator<Item = (&ByColour, i64)> {
        self.0.iter().map(|(residents, &like_it)| (residents, like_it.into()))
    }

    fn pairs(&self, pair: Pair) -> Vec<Counted> {
        self.each()
            .map(|(residents, like_it)| (pair.map(|it| residents[it.index()].into()), like_it))
            .collect()
    }

    fn population_of(&self, colour: Colour) -> i64 {
        self.each().map(|(residents, like_it)| like_it * i64::from(residents[colour.index()])).sum()
    }

    fn population(&self) -> i64 {
        self.each().map(|(residents, like_it)| like_it * everyone(residents)).sum()
    }
}

fn everyone(residents: &ByColour) -> i64 {
    residents.iter().copied().map(i64::from).sum()
}

fn totals(districts: &[Counted]) -> [i64; 2] {
    [0, 1].map(|which| districts.iter().map(|(pair, like_it)| pair[which] * like_it).sum())
}

/// How many districts there are of each size but 0.
fn by_size(sizes: impl Iterator<Item = (i64, i64)>) -> BTreeMap<i64, i64> {
    let mut counts = BTreeMap::new();
    sizes
        .filter(|&(size, _)| size > 0)
        .for_each(|(size, like_it)| *counts.entry(size).or_default() += like_it);
    counts
}

fn sizes_of_pairs(districts: &[Counted]) -> BTreeMap<i64, i64> {
    by_size(districts.iter().map(|&([one, other], like_it)| (one + other, like_it)))
}

/// A district's share of one colour less its share of the other, times both totals, which keeps it whole.
fn gap([one, other]: [i64; 2], totals: [i64; 2]) -> i64 {
    (one * totals[1] - other * totals[0]).abs()
}

fn dissimilarity(districts: &[Counted]) -> f64 {
    let totals = totals(districts);
    let gaps: i64 = districts.iter().map(|&(pair, like_it)| like_it * gap(pair, totals)).sum();
    gaps as f64 / (2 * totals[0] * totals[1]) as f64
}

fn chance_dissimilarity(districts: &[Counted]) -> f64 {
    let totals = totals(districts);
    let gaps = sizes_of_pairs(districts)
        .into_iter()
        .map(|(size, count)| count as f64 * mean(size, totals, |one| gap([one, size - one], totals) as f64));
    gaps.sum::<f64>() / (2 * totals[0] * totals[1]) as f64
}

fn isolation(districts: &Districts, colour: Colour) -> f64 {
    let met = districts.each().map(|(residents, like_it)| {
        let own = f64::from(residents[colour.index()]);
        like_it as f64 * own * own / everyone(residents).max(1) as f64
    });
    met.sum::<f64>() / districts.population_of(colour) as f64
}

fn chance_isolation(districts: &Districts, colour: Colour) -> f64 {
    let (own, all) = (districts.population_of(colour), districts.population());
    let peopled: i64 = districts.each().filter(|(it, _)| everyone(it) > 0).map(|(_, like_it)| like_it).sum();
    // A resident meets themself for certain, and each of the others in their district by chance.
    let others = (all - peopled) as f64 * (own - 1) as f64 / (all - 1).max(1) as f64;
    if own > 0 { (peopled as f64 + others) / all as f64 } else { f64::NAN }
}

/// What `some` of one colour add to the entropy of a district of this `size`, times that size.
fn entropy(some: i64, size: i64) -> f64 {
    if some == 0 { 0.0 } else { some as f64 * libm::log(size as f64 / some as f64) }
}

/// Theil's H, given the entropy that the districts have between them.
fn entropy_lost(districts: &Districts, within: impl Fn(Colour) -> f64) -> f64 {
    let whole = Colour::ALL.map(|colour| entropy(districts.population_of(colour), districts.population()));
    1.0 - Colour::ALL.map(within).iter().sum::<f64>() / whole.iter().sum::<f64>()
}

fn theil(districts: &Districts) -> f64 {
    entropy_lost(districts, |colour| {
        let of_district = |it: &ByColour| entropy(it[colour.index()].into(), everyone(it));
        districts.each().map(|(residents, like_it)| like_it as f64 * of_district(residents)).sum()
    })
}

fn chance_theil(districts: &Districts) -> f64 {
    let sizes = by_size(districts.each().map(|(residents, like_it)| (everyone(residents), like_it)));
    entropy_lost(districts, |colour| {
        let own = districts.population_of(colour);
        let totals = [own, districts.population() - own];
        sizes
            .iter()
            .map(|(&size, &count)| count as f64 * mean(size, totals, |some| entropy(some, size)))
            .sum()
    })
}

fn gini(mut districts: Vec<Counted>) -> f64 {
    districts.retain(|&(pair, _)| pair != [0, 0]);
    // By falling share of the first colour, so that no gap between two districts is below 0.
    districts.sort_unstable_by(|([a, b], _), ([c, d], _)| (c * b).cmp(&(a * d)));
    let (mut before, mut gaps) = ([0, 0], 0);
    for (pair, like_it) in districts {
        gaps += like_it * (before[0] * pair[1] - before[1] * pair[0]);
        before = [before[0] + like_it * pair[0], before[1] + like_it * pair[1]];
    }
    gaps as f64 / (before[0] * before[1]) as f64
}

/// It has no formula, so this is the mean of some shuffles, which are the same at every call.
fn chance_gini(districts: &[Counted]) -> f64 {
    /// Sets how many shuffles are made. It keeps the error near 1% of the figure, and the time to milliseconds.
    const WORK: i64 = 400_000;

    let (sizes, mut random) = (sizes_of_pairs(districts), Random::keyed("chance gini", &[]));
    let work_of_one: i64 = sizes.iter().map(|(size, count)| count * (4 + size.isqrt())).sum();
    let shuffles = (WORK / work_of_one.max(1)).clamp(1, 4000);
    let shuffle = |_| {
        let mut left = totals(districts);
        let deal = |size| {
            let one = draw(size, left, &mut random);
            left = [left[0] - one, left[1] - (size - one)];
            ([one, size - one], 1)
        };
        gini(sizes.iter().flat_map(|(&size, &count)| (0..count).map(move |_| size)).map(deal).collect())
    };
    (0..shuffles).map(shuffle).sum::<f64>() / shuffles as f64
}

/// How many of the first colour a district of `size` might get from a shuffle, each with a weight in proportion to
/// its chance. That is the hypergeometric distribution, built outwards from its mode so that no weight overflows.
fn chances(size: i64, [own, others]: [i64; 2]) -> impl Iterator<Item = (i64, f64)> + Clone {
    const NEGLIGIBLE: f64 = 1e-18;

    let odds_of_one_more = move |some: i64| {
        ((own - some) * (size - some)) as f64 / ((some + 1) * (others - size + some + 1)) as f64
    };
    let likeliest = (size + 1) * (own + 1) / (own + others + 2);
    let above = (likeliest..size.min(own)).scan(1.0, move |weight, some| {
        *weight *= odds_of_one_more(some);
        (*weight > NEGLIGIBLE).then_some((some + 1, *weight))
    });
    let below = ((size - others).max(0)..likeliest).rev().scan(1.0, move |weight, some| {
        *weight /= odds_of_one_more(some);
        (*weight > NEGLIGIBLE).then_some((some, *weight))
    });
    above.chain(below).chain([(likeliest, 1.0)])
}

fn mean(size: i64, totals: [i64; 2], value: impl Fn(i64) -> f64) -> f64 {
    let add = |(sum, weights), (some, weight)| (sum + weight * value(some), weights + weight);
    let (sum, weights) = chances(size, totals).fold((0.0, 0.0), add);
    sum / weights
}

fn draw(size: i64, totals: [i64; 2], random: &mut Random) -> i64 {
    let (chances, mut drawn) = (chances(size, totals), 0);
    let mut ticket = random.fraction() * chances.clone().map(|(_, weight)| weight).sum::<f64>();
    for (some, weight) in chances {
        (drawn, ticket) = (some, ticket - weight);
        if ticket < 0.0 {
            break;
        }
    }
    drawn
}
