//! Counts the residents of each colour by any one thing that they have.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    behaviour::describe::{Scale, in_words, present_number},
    city::{Houses, Preference, Resident, columns::resident_columns, zone_counts::ByColour},
    grid::{Colour, Position},
    language::{number, percent, tr, tr_noop, trf},
    words::{name_as_title, round_step},
};

const SHARE_ALIKE: &str = tr_noop("Share of neighbours alike");
const THRESHOLD: &str = tr_noop("Threshold");
/// There are about this many bars at most.
const BARS: usize = 20;

#[derive(Debug, PartialEq)]
pub(super) struct Bar {
    /// Its value, or the least that it holds.
    pub(super) mark: String,
    /// All that it holds, in words.
    pub(super) span: String,
    pub(super) counts: ByColour,
}

/// The titles of all that residents can be counted by.
pub(super) fn subjects(world: &World) -> Vec<String> {
    let added = resident_columns(world).into_iter().map(|column| name_as_title(&column.name));
    [SHARE_ALIKE, THRESHOLD].map(String::from).into_iter().chain(added).collect()
}

/// Residents who have no value are left out.
pub(super) fn bars_of(world: &World, subject: &str) -> Vec<Bar> {
    let houses = world.resource::<Houses>();
    let mut query = world.try_query_filtered::<(Entity, &Position, &Colour, &Preference), With<Resident>>();
    let residents = query.iter_mut().flat_map(|query| query.iter(world));
    let Some(column) = resident_columns(world).into_iter().find(|it| name_as_title(&it.name) == subject)
    else {
        let shares = residents.filter_map(|(_, &house, &colour, preference)| match subject {
            SHARE_ALIKE => Some((houses.tally(house, colour).share_alike()?.fraction(), colour)),
            _ => Some((preference.threshold(world.resource()).fraction(), colour)),
        });
        return bars_of_numbers(&shares.collect::<Vec<_>>(), true);
    };
    let values =
        residents.filter_map(|(resident, _, &colour, _)| Some((column.value(world, resident)?, colour)));
    let values: Vec<_> = values.collect();
    let scale = Scale::of(values.iter().map(|&(value, _)| value));
    if scale == Scale::Names {
        return bars_of_names(values.iter().map(|&(value, colour)| (in_words(value), colour)));
    }
    let numbers = values.iter().filter_map(|&(value, colour)| Some((present_number(value)?, colour)));
    bars_of_numbers(&numbers.collect::<Vec<_>>(), scale == Scale::Shares)
}

fn bars_of_numbers(values: &[(f64, Colour)], are_shares: bool) -> Vec<Bar> {
    let numbers = || values.iter().map(|&(number, _)| number);
    let Some((low, high)) = numbers().reduce(f64::min).zip(numbers().reduce(f64::max)) else {
        return Vec::new();
    };
    let are_whole = !are_shares && numbers().all(|number| number.fract() == 0.0);
    let (low, high, width) = match round_step((high - low) / BARS as f64) {
        _ if are_shares => (0.0, 1.0, 0.1),
        width if are_whole || high == low => (low, high, width.max(1.0)),
        width => (low, high, width),
    };
    // The nudge keeps 0.3 out of the bar that ends there.
    let place = |number: f64| (number / width + 1e-9).floor();
    let show = |number_: f64| if are_shares { percent(number_, 0) } else { number(number_) };
    let bar = |index: usize| {
        let from = (place(low) + index as f64) * width;
        let span = match (are_whole, width == 1.0 || are_shares && from >= 1.0) {
            (_, true) if are_whole || are_shares => show(from),
            (true, _) => trf!("{low} to {high}", low = show(from), high = show(from + width - 1.0)),
            _ => trf!("{low} to under {high}", low = show(from), high = show(from + width)),
        };
        Bar { mark: show(from), span, counts: default() }
    };
    let last = ((place(high) - place(low)) as usize).min(2 * BARS);
    let mut bars: Vec<_> = (0..=last).map(bar).collect();
    for &(number, colour) in values {
        bars[((place(number) - place(low)) as usize).min(last)].counts[colour.index()] += 1;
    }
    bars
}

/// In alphabetical order. Those that there is no room for share the last bar.
fn bars_of_names(values: impl Iterator<Item = (String, Colour)>) -> Vec<Bar> {
    let mut by_name = BTreeMap::<String, ByColour>::new();
    values.for_each(|(name, colour)| by_name.entry(name).or_default()[colour.index()] += 1);
    let mut bars: Vec<_> =
        by_name.into_iter().map(|(name, counts)| Bar { mark: name.clone(), span: name, counts }).collect();
    if bars.len() > BARS {
        let rest = bars.split_off(BARS - 1);
        let counts = std::array::from_fn(|colour| rest.iter().map(|bar| bar.counts[colour]).sum());
        bars.push(Bar { mark: tr("others").into(), span: tr("all others").into(), counts });
    }
    bars
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{city::formats::read_city, prelude::*};

    #[derive(Component, Clone, Reflect)]
    struct Household {
        income: f64,
        children: u32,
        has_car: bool,
    }

    #[test]
    fn a_row_of_five_is_counted_as_by_hand() {
        let make = |In(it): In<Newcomer>| {
            let x = it.position.x as u32;
            Household { income: f64::from(x) * 24.5, children: x % 3, has_car: x == 0 }
        };
        let plugin =
            move |app: &mut App| _ = app.add_behaviour(Behaviour::city("homes", "").component("home", make));
        let start = Some(read_city("RRRGG", None).unwrap().map);
        let behaviours = vec!["homes".parse().unwrap()];
        let settings = CitySettings { start, edges: Edges::Walls, behaviours, ..CitySettings::classic(0) };
        let city = City::with_plugins(plugin, &settings).unwrap();
        let filled = |subject| {
            let bars = bars_of(city.world(), subject).into_iter().filter(|bar| bar.counts != [0; 6]);
            bars.map(|bar| format!("{}: {}+{}", bar.span, bar.counts[0], bar.counts[1]))
                .collect::<Vec<_>>()
                .join(", ")
        };
        assert_eq!(subjects(city.world())[2..], ["Home income", "Home children", "Home has car"]);
        assert_eq!(filled(SHARE_ALIKE), "50% to under 60%: 1+1, 100%: 2+1");
        assert_eq!(filled(THRESHOLD), "30% to under 40%: 3+2");
        assert_eq!(filled("Home children"), "0: 1+1, 1: 1+1, 2: 1+0");
        assert_eq!(filled("Home has car"), "no: 2+2, yes: 1+0");
        assert!(
            filled("Home income").ends_with("45 to under 50: 1+0, 70 to under 75: 0+1, 95 to under 100: 0+1")
        );
    }
}
