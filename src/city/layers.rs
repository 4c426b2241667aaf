//! Layers: any one thing that houses or residents have, as a colour for each house.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    Houses, Mood, Preference, Zone,
    columns::{DataColumn, has_own_thresholds, house_columns, resident_columns},
    zone_counts::count_zones,
};
use crate::{
    behaviour::describe::{Scale, as_number, in_words, is_absent, present_number},
    grid::{Colour, Position},
    language::tr_noop,
    picture::{KeyEntry, LayerChoice, Rgb, heat},
    words::{name_as_title, number, percent},
};

/// In a larger city, reading house data at every step would slow the window, so it waits to be asked.
const MOST_HOUSES_UNASKED: u64 = 250_000;

/// For values that have names. Any further ones share the last.
const NAMED_PAINTS: [Rgb; 9] = [
    [0x39, 0x4b, 0x7d],
    [0xe3, 0xb5, 0x52],
    [0x3f, 0x8f, 0x83],
    [0xb5, 0x62, 0x94],
    [0x8f, 0xb8, 0xe0],
    [0x8a, 0x5a, 0x3c],
    [0xa9, 0xc4, 0x6c],
    [0x7a, 0x62, 0xc4],
    [0x6b, 0x70, 0x7b],
];

#[derive(Clone, PartialEq)]
pub(crate) struct Layer {
    pub(crate) name: String,
    /// In reading order. A cell that has no value has none.
    pub(crate) paints: Vec<Option<Rgb>>,
    pub(crate) key: Vec<KeyEntry>,
}

enum Source {
    OfHouse(DataColumn<Position>),
    OfResident(DataColumn<Entity>),
    ShareAlike,
    Happy,
    Threshold,
    Zones,
    /// The share of each zone's residents who have this colour.
    ShareOf(Colour),
}

fn sources(world: &World) -> Vec<(String, Source)> {
    let houses = world.resource::<Houses>();
    let mut sources: Vec<_> =
        house_columns(world).into_iter().map(|it| (it.name.clone(), Source::OfHouse(it))).collect();
    let mut own = vec![("share_alike".into(), Source::ShareAlike), ("happy".into(), Source::Happy)];
    own.extend(has_own_thresholds(world).then(|| ("threshold".into(), Source::Threshold)));
    if houses.terrain.has_zones() {
        own.push(("zones".into(), Source::Zones));
        for colour in Colour::ALL.into_iter().filter(|&colour| houses.population_of(colour) > 0) {
            let group = houses.terrain.group_name(colour).unwrap_or(colour.name());
            own.push((format!("share_{group}"), Source::ShareOf(colour)));
        }
    }
    let of_residents =
        resident_columns(world).into_iter().map(|it| (it.name.clone(), Source::OfResident(it)));
    for (name, source) in of_residents.chain(own) {
        let is_taken = sources.iter().any(|(other, _)| is_same_name(other, &name));
        sources.push((if is_taken { format!("resident_{name}") } else { name }, source));
    }
    sources
}

fn is_same_name(one: &str, other: &str) -> bool {
    name_as_title(one).eq_ignore_ascii_case(&name_as_title(other))
}

pub(crate) fn layer_names(world: &World) -> Vec<String> {
    sources(world).into_iter().map(|(name, _)| name).collect()
}

impl Layer {
    /// `None` if none is chosen, or the city has no such layer.
    pub(crate) fn chosen(world: &World, choice: &LayerChoice) -> Option<Self> {
        match choice {
            LayerChoice::None => None,
            LayerChoice::Named(wanted) => {
                let (name, source) =
                    sources(world).into_iter().find(|(name, _)| is_same_name(name, wanted))?;
                Some(Self::of(world, name, source))
            }
            LayerChoice::Usual => {
                let is_small = world.resource::<Houses>().size().area() <= MOST_HOUSES_UNASKED;
                let columns = house_columns(world).into_iter().filter(|_| is_small);
                columns.map(|it| Self::of(world, it.name.clone(), Source::OfHouse(it))).find(Self::varies)
            }
        }
    }

    fn varies(&self) -> bool {
        let mut paints = self.paints.iter().flatten();
        paints.next().is_some_and(|first| paints.any(|paint| paint != first))
    }

    fn of(world: &World, name: String, source: Source) -> Self {
        let houses = world.resource::<Houses>();
        let each_house =
            || houses.size().positions().map(|cell| Some(cell).filter(|&it| houses.is_house(it)));
        let each_resident = || each_house().map(|house| houses.resident_at(house?));
        let (paints, mut key) = match source {
            Source::OfHouse(column) => of_values(each_house().map(|it| column.value(world, it?)).collect()),
            Source::OfResident(column) => {
                of_values(each_resident().map(|it| column.value(world, it?)).collect())
            }
            Source::ShareAlike => {
                let share =
                    |house| Some(houses.tally(house, houses.colour_at(house)?).share_alike()?.fraction());
                in_ramp(each_house().map(|house| share(house?)).collect(), Scale::Shares, Some([0.0, 1.0]))
            }
            Source::Threshold => {
                let threshold =
                    |it| Some(world.get::<Preference>(it)?.threshold(world.resource()).fraction());
                in_ramp(each_resident().map(|it| threshold(it?)).collect(), Scale::Shares, None)
            }
            Source::Happy => {
                let paint = |it| Some(NAMED_PAINTS[usize::from(!world.get::<Mood>(it)?.is_happy())]);
                let key = NAMED_PAINTS
                    .into_iter()
                    .zip([tr_noop("yes"), tr_noop("no")])
                    .map(|(it, word)| KeyEntry::Swatch(it, word.into()));
                (each_resident().map(|it| paint(it?)).collect(), key.collect())
            }
            Source::Zones => {
                let paint = |zone: Zone| NAMED_PAINTS[usize::from(zone.number() - 1) % NAMED_PAINTS.len()];
                (each_house().map(|house| houses.zone_at(house?).map(paint)).collect(), Vec::new())
            }
            Source::ShareOf(colour) => {
                let shares: Vec<_> = count_zones(houses).iter().map(|zone| zone.share_of(colour)).collect();
                let shares = each_house().map(|house| shares[Zone::index(houses.zone_at(house?))]);
                in_ramp(shares.collect(), Scale::Shares, None)
            }
        };
        key.insert(0, KeyEntry::Words(name_as_title(&name)));
        Self { name, paints, key }
    }
}

type Painted = (Vec<Option<Rgb>>, Vec<KeyEntry>);

fn of_values(values: Vec<Option<&dyn PartialReflect>>) -> Painted {
    match Scale::of(values.iter().flatten().copied()) {
        Scale::Names => by_name(&values),
        scale => in_ramp(values.into_iter().map(|value| present_number(value?)).collect(), scale, None),
    }
}

/// The ramp runs between `ends`, or else from the least value to the greatest.
fn in_ramp(values: Vec<Option<f64>>, scale: Scale, ends: Option<[f64; 2]>) -> Painted {
    let widen = |[low, high]: [f64; 2], &value: &f64| [low.min(value), high.max(value)];
    let [low, high] = ends.unwrap_or_else(|| values.iter().flatten().fold([f64::MAX, f64::MIN], widen));
    let show = |value| if scale == Scale::Shares && value <= 1.0 { percent(value, 0) } else { number(value) };
    let key = match () {
        () if low < high => KeyEntry::Ramp(show(low), show(high)),
        () if low == high => KeyEntry::Swatch(heat(0.0), show(low)),
        () => KeyEntry::Words(tr_noop("has no values").into()),
    };
    // Halved, so that the width of the range cannot overflow. Few steps leave a GIF colours for the residents.
    let along = |value: f64| ((value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) * 63.0).round() as usize;
    let ramp: [_; 64] = std::array::from_fn(|step| heat(step as f64 / 63.0));
    (values.into_iter().map(|value| Some(ramp[along(value?).min(63)])).collect(), vec![key])
}

fn by_name(values: &[Option<&dyn PartialReflect>]) -> Painted {
    let names: Vec<_> = values.iter().map(|value| value.filter(|&it| !is_absent(it)).map(in_words)).collect();
    let mut places = BTreeMap::new();
    for (name, value) in names.iter().zip(values).filter_map(|(name, &value)| name.as_ref().zip(value)) {
        places.entry(name).or_insert_with(|| as_number(value).map(|place| place as usize));
    }
    // A variant of an enum keeps its colour whichever others there are. Other names go in alphabetical order.
    let are_variants = places.values().all(Option::is_some);
    let last = NAMED_PAINTS.len() - 1;
    let places: BTreeMap<_, _> = (0..)
        .zip(places)
        .map(|(rank, (name, place))| (name, place.filter(|_| are_variants).unwrap_or(rank).min(last)))
        .collect();

    let mut key = BTreeMap::new();
    for (&name, &place) in &places {
        key.entry(place).and_modify(|shared| *shared = tr_noop("others").into()).or_insert(name.clone());
    }
    let paints = names.iter().map(|name| Some(NAMED_PAINTS[places[name.as_ref()?]])).collect();
    (paints, key.into_iter().map(|(place, name)| KeyEntry::Swatch(NAMED_PAINTS[place], name)).collect())
}
