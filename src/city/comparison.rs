//! A city's indices of segregation, beside its census's and beside chance.

use super::{
    Houses,
    census_map::NO_PROOF,
    indices::{Index, Pair},
    zone_counts::Districts,
};
use crate::picture::Palette;

/// A figure is `None` where there is nobody to measure.
#[derive(Clone, Copy)]
pub(crate) struct Compared {
    pub(crate) index: Index,
    pub(crate) now: Option<f64>,
    /// At the city's own scale, so that the two can be compared.
    pub(crate) census: Option<f64>,
    pub(crate) chance: Option<f64>,
}

/// For a city that has zones.
pub(crate) fn compare(houses: &Houses, pair: Pair) -> [Compared; 4] {
    let now = Districts::of_zones(houses);
    let then = houses.terrain.census.as_ref().map(|it| it.zones.iter().map(|zone| zone.residents).collect());
    let finite = |figure: f64| figure.is_finite().then_some(figure);
    Index::ALL.map(|index| Compared {
        index,
        now: finite(index.of(&now, pair)),
        census: then.as_ref().and_then(|then| finite(index.of(then, pair))),
        chance: finite(index.by_chance(&now, pair)),
    })
}

/// The comparison as lines of a report.
pub(crate) fn comparison_lines(houses: &Houses) -> Vec<String> {
    let has_census = houses.terrain.census.is_some();
    let [first, second] = Index::USUAL_PAIR.map(|colour| houses.terrain.name_of(colour, Palette::default()));
    let row = |name: &str, [now, census, chance]: [String; 3]| {
        let census = if has_census { format!("{census:>8}") } else { String::new() };
        format!("  {name:<14}{now:>6}{census}{chance:>8}")
    };
    let shown = |figure: Option<f64>| figure.map_or("-".into(), |figure| format!("{:.3}", figure.max(0.0)));

    // The names are a file's, and must not break the line.
    let heading = format!(
        "Over the zones, {} against {} (theil takes in everyone):",
        first.escape_debug(),
        second.escape_debug()
    );
    let mut lines = vec![heading, row("", ["now", "census", "chance"].map(String::from))];
    let compared = compare(houses, Index::USUAL_PAIR);
    lines.extend(compared.map(|it| row(it.index.name(), [it.now, it.census, it.chance].map(shown))));
    lines.extend(has_census.then(|| NO_PROOF.replacen(". ", ".\n", 1)));
    lines
}
