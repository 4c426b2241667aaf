//! A census map as it was read: the zones' names and outlines, and the columns of counts.

use std::collections::BTreeMap;

use super::{
    columns::{Column, count},
    features::{MOST_COLUMNS, features},
    outline::Outline,
    projection::project,
};
use crate::text::FormatError;

/// The most columns that an error lists.
const MOST_LISTED: usize = 40;

/// A GeoJSON file with a feature for each zone. At least one zone has an outline.
#[derive(Clone, Debug)]
pub(crate) struct MapFile {
    names: Vec<String>,
    outlines: Vec<Outline>,
    columns: Vec<Column>,
}

impl MapFile {
    pub(crate) fn read(text: &str) -> Result<Self, FormatError> {
        let (mut shapes, mut columns, mut ids) = (Vec::new(), Vec::new(), Column::default());
        let mut places = BTreeMap::new();
        for (zone, feature) in features(text)?.enumerate() {
            let feature = feature?;
            ids.add(zone, feature.id.unwrap_or("null"));
            for (name, value) in feature.properties {
                let place = *places.entry(name).or_insert_with_key(|name| {
                    columns.push(Column::new(name.clone()));
                    columns.len() - 1
                });
                columns[place].add(zone, value);
            }
            if columns.len() > MOST_COLUMNS {
                return Err(FormatError::whole(format!("the map has more than {MOST_COLUMNS} columns")));
            }
            shapes.push(feature.rings);
        }
        if shapes.is_empty() {
            return Err(FormatError::whole("the map has no features: it needs one for each zone"));
        }
        if shapes.iter().all(Vec::is_empty) {
            let cause =
                "the map has no polygons: each zone needs its outline, and points or lines will not do";
            return Err(FormatError::whole(cause));
        }
        Ok(Self { names: names(&columns, &ids, shapes.len()), outlines: project(shapes), columns })
    }

    /// The name of each zone. No two are the same.
    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// The outline of each zone. One without a polygon has no rings.
    pub(crate) fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    /// The columns that look like counts, in the file's order, with their totals.
    /// [`Self::counts`] still refuses one that has a bad value.
    pub(crate) fn count_columns(&self) -> Vec<(String, f64)> {
        self.columns.iter().filter_map(|column| Some((column.name.clone(), column.total()?))).collect()
    }

    /// The people of each zone, in each of the columns `groups`. A blank counts as 0.
    pub(crate) fn counts(&self, groups: &[String]) -> Result<Vec<Vec<f64>>, FormatError> {
        let mut counts = vec![vec![0.0; groups.len()]; self.names.len()];
        for (place, group) in groups.iter().enumerate() {
            let column = self.column(group).ok_or_else(|| self.lacks(group))?;
            for (zone, value) in column.values() {
                let refusal = |fault: &str| {
                    let (name, value) = (shortened(&self.names[zone]), shortened(value));
                    FormatError::whole(format!(
                        "zone {name} has {value:?} in the column {group:?}, which {fault}"
                    ))
                };
                counts[zone][place] = count(value).map_err(refusal)?;
                if counts[zone][place] > 0.0 && self.outlines[zone].rings.is_empty() {
                    let name = shortened(&self.names[zone]);
                    return Err(FormatError::whole(format!(
                        "zone {name} has no polygon, but has people in the column {group:?}: \
                         give it its outline, or remove it"
                    )));
                }
            }
        }
        Ok(counts)
    }

    /// A line for each of `groups` that has blanks, which may be the sign of a failed join.
    pub(crate) fn notes(&self, groups: &[String]) -> Vec<String> {
        let zones = self.names.len();
        let note = |group: &String| {
            let blanks = zones - self.column(group)?.values().len();
            (blanks > 0).then(|| {
                format!("the column {group:?} is blank in {blanks} of {zones} zones, and counts as 0 there")
            })
        };
        groups.iter().filter_map(note).collect()
    }

    fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name)
    }

    fn lacks(&self, group: &str) -> FormatError {
        let names = || self.columns.iter().map(|column| column.name.as_str());
        let mut list = names().take(MOST_LISTED).map(shortened).collect::<Vec<_>>().join(", ");
        if self.columns.len() > MOST_LISTED {
            list += &format!(" and {} more", self.columns.len() - MOST_LISTED);
        }
        let alike = names().find(|name| name.trim().to_lowercase() == group.trim().to_lowercase());
        let hint = alike.map(|name| format!(" (did you mean {name:?}?)")).unwrap_or_default();
        FormatError::whole(match self.columns.is_empty() {
            true => format!("the map has no column {group:?}, nor any other: join the counts to it first"),
            false => format!("the map has no column {group:?}{hint}: its columns are {list}"),
        })
    }
}

/// Columns come before the features' ids, which are often only row numbers.
fn names(columns: &[Column], ids: &Column, zones: usize) -> Vec<String> {
    let ranked = columns.iter().filter_map(|column| Some((column.rank_as_names()?, column.as_names(zones)?)));
    let best = ranked.min_by_key(|(rank, _)| *rank).map(|(_, names)| names);
    best.or_else(|| ids.as_names(zones)).unwrap_or_else(|| (1..=zones).map(|zone| zone.to_string()).collect())
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
