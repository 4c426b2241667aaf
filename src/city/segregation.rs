//! The measures of segregation that are taken only when asked for.

use bevy::prelude::*;

use super::{CityMeasures, CitySettings, CityStep, Houses, indices::Index, zone_counts::Districts};
use crate::{
    behaviour::{BehaviourApp, Measure},
    grid::{Colour, Neighbourhood},
};

pub(super) fn plugin(app: &mut App) {
    let largest = |houses: Res<Houses>| cluster_sizes(&houses).into_iter().max();
    let mean_size =
        |houses: Res<Houses>| f64::from(houses.population()) / cluster_sizes(&houses).len() as f64;
    let whole_city = [
        Measure::city(
            "freeman",
            "Freeman's index: 0 when mixed by chance, 1 when no unlike pair meets",
            freeman,
        ),
        index_measure(
            Index::Dissimilarity,
            "The share of red who would have to change zone or block to match green. Chance alone gives more than 0",
        ),
        Measure::city("moran", "Moran's I of being red: 0 when mixed by chance", moran),
        Measure::city("clusters", "How many groups of one colour there are", |houses: Res<Houses>| {
            cluster_sizes(&houses).len()
        }),
        Measure::city("cluster_size", "The mean number of residents in a group", mean_size),
        Measure::city("largest_cluster", "The residents in the largest group", largest),
    ];
    let by_colour = Colour::ALL.into_iter().zip(BY_COLOUR).map(|(colour, (name, description))| {
        Measure::city(name, description, move |houses: Res<Houses>| similarity(&houses, colour)).in_percent()
    });
    for measure in whole_city.into_iter().chain(by_colour) {
        app.add_measure(measure.costly());
    }
    let about = "The dissimilarity to expect if red and green were shuffled over their houses";
    app.add_measure(chance_measure(Index::Dissimilarity, "chance_dissimilarity", about));
    let weight = "2 x the sum of squared cluster sizes / residents squared: 1 for two equal bands";
    let pooled = "Alike neighbours over all neighbours, both summed over the residents, as NetLogo shows it";
    app.add_measure(Measure::city("cluster_weight", weight, cluster_weight).only_by_name()).add_measure(
        Measure::city("pooled_similarity", pooled, pooled_similarity).in_percent().only_by_name(),
    );

    for (index, about, chance, about_chance) in [
        (
            Index::Isolation,
            "The share of red in the average red resident's zone or block",
            "chance_isolation",
            "The isolation to expect if everyone were shuffled over their houses",
        ),
        (
            Index::Theil,
            "Theil's H, over all colours: 0 when every zone or block has the city's mix, 1 when none is mixed",
            "chance_theil",
            "The Theil's H to expect if everyone were shuffled over their houses",
        ),
        (
            Index::Gini,
            "The Gini index of red against green: 0 when spread alike, 1 when they share no zone or block",
            "chance_gini",
            "The Gini index to expect if red and green were shuffled over their houses",
        ),
    ] {
        app.add_measure(index_measure(index, about).only_by_name());
        app.add_measure(chance_measure(index, chance, about_chance));
    }
}

fn index_measure(index: Index, about: &'static str) -> Measure<CityStep> {
    Measure::city(index.name(), about, districts.map(move |it| index.of(&it, Index::USUAL_PAIR)))
}

fn chance_measure(index: Index, name: &'static str, about: &'static str) -> Measure<CityStep> {
    Measure::city(name, about, districts.map(move |it| index.by_chance(&it, Index::USUAL_PAIR)))
        .chance_of(index.name())
}

fn districts(houses: Res<Houses>, settings: Res<CitySettings>) -> Districts {
    Districts::of(&houses, settings.block.get())
}

const BY_COLOUR: [(&str, &str); Colour::ALL.len()] = [
    ("similarity_red", "The share of neighbours who are alike, for red residents"),
    ("similarity_green", "The share of neighbours who are alike, for green residents"),
    ("similarity_blue", "The share of neighbours who are alike, for blue residents"),
    ("similarity_yellow", "The share of neighbours who are alike, for yellow residents"),
    ("similarity_purple", "The share of neighbours who are alike, for purple residents"),
    ("similarity_orange", "The share of neighbours who are alike, for orange residents"),
];

/// The colour without which the measure called `name` is blank.
pub(crate) fn colour_measured_by(name: &str) -> Option<Colour> {
    Colour::ALL.into_iter().find(|colour| BY_COLOUR[colour.index()].0 == name)
}

/// Calls `visit` with each resident's colour, and how many neighbours they have of each colour.
fn for_each_resident(houses: &Houses, mut visit: impl FnMut(Colour, [u32; Colour::ALL.len()])) {
    let offsets: Vec<_> = houses.neighbourhood().offsets().collect();
    for (house, colour) in
        houses.size().positions().filter_map(|house| Some((house, houses.colour_at(house)?)))
    {
        let mut neighbours = [0; _];
        for theirs in offsets.iter().filter_map(|&offset| houses.colour_at(houses.beside(house, offset)?)) {
            neighbours[theirs.index()] += 1;
        }
        visit(colour, neighbours);
    }
}

/// Counts of ordered pairs of neighbours: all, those alike, those whose first is red, and those both red.
#[derive(Default)]
struct Pairs {
    all: f64,
    alike: f64,
    from_red: f64,
    both_red: f64,
}

fn pairs(houses: &Houses) -> Pairs {
    let mut pairs = Pairs::default();
    for_each_resident(houses, |colour, neighbours| {
        let (all, alike) = (f64::from(neighbours.iter().sum::<u32>()), f64::from(neighbours[colour.index()]));
        pairs.all += all;
        pairs.alike += alike;
        if colour == Colour::Red {
            pairs.from_red += all;
            pairs.both_red += alike;
        }
    });
    pairs
}

// A division by zero below gives a number that is not finite, and such a measure is blank.

fn similarity(houses: &Houses, of: Colour) -> f64 {
    let (mut sum, mut counted) = (0.0, 0.0);
    for_each_resident(houses, |colour, neighbours| {
        let occupied = neighbours.iter().sum::<u32>();
        if colour == of && occupied > 0 {
            sum += f64::from(neighbours[colour.index()]) / f64::from(occupied);
            counted += 1.0;
        }
    });
    sum / counted
}

fn freeman(houses: Res<Houses>, measures: Res<CityMeasures>) -> Option<f64> {
    let Pairs { all, alike, .. } = pairs(&houses);
    Some(1.0 - (all - alike) / (all * (1.0 - measures.chance_similarity?)))
}

fn pooled_similarity(houses: Res<Houses>) -> f64 {
    let Pairs { all, alike, .. } = pairs(&houses);
    alike / all
}

fn cluster_weight(houses: Res<Houses>) -> f64 {
    let sizes = clusters_joined_by(&houses, Neighbourhood::VonNeumann);
    let squares: u64 = sizes.into_iter().map(|size| u64::from(size).pow(2)).sum();
    2.0 * squares as f64 / u64::from(houses.population()).pow(2) as f64
}

fn moran(houses: Res<Houses>) -> f64 {
    let Pairs { all, from_red, both_red, .. } = pairs(&houses);
    let red = f64::from(houses.population_of(Colour::Red)) / f64::from(houses.population());
    let covariance = (both_red - 2.0 * red * from_red) / all + red * red;
    covariance / (red * (1.0 - red))
}

fn cluster_sizes(houses: &Houses) -> Vec<u32> {
    clusters_joined_by(houses, houses.neighbourhood())
}

fn clusters_joined_by(houses: &Houses, neighbourhood: Neighbourhood) -> Vec<u32> {
    let offsets: Vec<_> = neighbourhood.offsets().collect();
    let mut is_seen = vec![false; houses.size().area() as usize];
    let mut is_new =
        |house| houses.index(house).is_some_and(|index| !std::mem::replace(&mut is_seen[index], true));
    let (mut sizes, mut frontier) = (Vec::new(), Vec::new());
    for first in houses.size().positions() {
        let Some(colour) = houses.colour_at(first).filter(|_| is_new(first)) else { continue };
        let mut size = 0;
        frontier.push(first);
        while let Some(house) = frontier.pop() {
            size += 1;
            let around = offsets.iter().filter_map(|&offset| houses.beside(house, offset));
            frontier.extend(around.filter(|&next| houses.colour_at(next) == Some(colour) && is_new(next)));
        }
        sizes.push(size);
    }
    sizes
}
