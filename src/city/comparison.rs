//! A city's indices of segregation, beside its census's and beside chance.

use super::{
    Houses,
    census_map::NO_PROOF,
    indices::{Index, Pair},
    zone_counts::Districts,
};
use crate::{
    language::{tr, tr_noop, trf},
    picture::Palette,
};

/// A figure is `None` where there is nobody to measure.
#[derive(Clone, Copy)]
pub(crate) struct Compared {
    pub(crate) index: Index,
    pub(crate) now: Option<f64>,
    /// Of the real people.
    pub(crate) census: Option<f64>,
    /// Of the census as it was rounded to the city's scale, which is the one to set beside `now` and `chance`.
    pub(crate) rounded: Option<f64>,
    pub(crate) chance: Option<f64>,
}

/// A column of the comparison: its heading, and its figure.
type Column = (&'static str, fn(&Compared) -> Option<f64>);

impl Compared {
    /// The columns that mean something in this city.
    pub(crate) fn columns(houses: &Houses) -> Vec<Column> {
        let scale = houses.terrain.census.as_ref().map_or(0, |census| census.scale.get());
        let columns: [(Column, bool); 4] = [
            ((tr_noop("census"), |it| it.census), scale > 0),
            ((tr_noop("rounded"), |it| it.rounded), scale > 1),
            ((tr_noop("chance"), |it| it.chance), true),
            ((tr_noop("now"), |it| it.now), true),
        ];
        columns.into_iter().filter_map(|(column, applies)| applies.then_some(column)).collect()
    }
}

/// For a city that has zones.
pub(crate) fn compare(houses: &Houses, pair: Pair) -> [Compared; 4] {
    let (now, census) = (Districts::of_zones(houses), houses.terrain.census.as_ref());
    let people = census.map(|it| it.zones.iter().map(|zone| zone.people).collect());
    let rounded = census.map(|it| it.zones.iter().map(|zone| zone.residents).collect());
    let finite = |figure: f64| figure.is_finite().then_some(figure);
    Index::ALL.map(|index| Compared {
        index,
        now: finite(index.of(&now, pair)),
        census: people.as_ref().and_then(|then| finite(index.of(then, pair))),
        rounded: rounded.as_ref().and_then(|then| finite(index.of(then, pair))),
        chance: finite(index.by_chance(&now, pair)),
    })
}

/// How to read the comparison, a sentence at a time.
pub(crate) fn explanation(houses: &Houses, pair: Pair, palette: Palette) -> Vec<String> {
    // The names are a file's, and must not break a line.
    let [first, second] =
        pair.map(|it| tr(houses.terrain.name_of(it, palette)).replace(char::is_control, " "));
    let mut sentences = vec![trf!(
        "Dissimilarity and Gini set {first} against {second}, and isolation is of {first}.",
        first = first,
        second = second
    )];
    if let Some(census) = &houses.terrain.census {
        let rounding = tr("Smaller zones push every index up, so compare now with the rounded census.");
        sentences.extend((census.scale.get() > 1).then(|| rounding.into()));
        sentences.extend(NO_PROOF.map(|sentence| tr(sentence).into()));
    }
    sentences
}

/// The comparison as lines of a report.
pub(crate) fn comparison_lines(houses: &Houses) -> Vec<String> {
    let columns = Compared::columns(houses);
    let row = |name: &str, cell: &dyn Fn(&Column) -> String| {
        columns.iter().fold(format!("{name:<15}"), |row, column| format!("{row}{:>9}", cell(column)))
    };
    let shown = |figure: Option<f64>| figure.map_or("-".into(), |figure| format!("{:.3}", figure.max(0.0)));
    let figures =
        compare(houses, Index::USUAL_PAIR).map(|it| row(it.index.name(), &|column| shown(column.1(&it))));
    let heading = row("Over the zones", &|column| column.0.into());
    [&[heading][..], &figures, &explanation(houses, Index::USUAL_PAIR, Palette::default())].concat()
}
