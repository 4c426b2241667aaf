//! Parses GeoJSON into features, one at a time, and names the formats that are mistaken for it.

use std::fmt;

use geojson::{Geometry, GeometryValue};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::text::FormatError;

/// The longest map file.
pub(crate) const MOST_BYTES: usize = 64 << 20;

/// The most features in a map file.
pub(crate) const MOST_ZONES: usize = 20_000;

/// The most columns in a map file, and members in any one of its objects.
pub(super) const MOST_COLUMNS: usize = 10_000;

const CONVERT: &str = "convert it with: ogr2ogr -f GeoJSON town.geojson FILE";

/// A ring of a polygon, in the file's own coordinates.
pub(super) type Ring = Vec<[f64; 2]>;

/// One feature, with its values still as JSON text.
pub(super) struct Feature<'a> {
    pub id: Option<&'a str>,
    pub properties: Vec<(String, &'a str)>,
    /// The rings of all its polygons. Points and lines are left out.
    pub rings: Vec<Ring>,
}

/// Whether `text` starts like GeoJSON, or like a format that is mistaken for it.
pub(crate) fn looks_like_map(text: &str) -> bool {
    const SIGNS: [&str; 9] = [
        "\"FeatureCollection\"",
        "\"Feature\"",
        "\"features\"",
        "\"coordinates\"",
        "\"Topology\"",
        "\"arcs\"",
        "\"geometryType\"",
        "\"spatialReference\"",
        "\"displayFieldName\"",
    ];
    let start = text[..text.floor_char_boundary(1 << 16)].trim_start_matches('\u{feff}');
    start.trim_start().strip_prefix('{').is_some_and(|members| {
        !members.trim_start().starts_with("\"format\"") && SIGNS.iter().any(|sign| members.contains(sign))
    })
}

/// The features of a file, in order. Each is parsed only when it is reached, to save memory.
pub(super) fn features(
    text: &str,
) -> Result<impl Iterator<Item = Result<Feature<'_>, FormatError>>, FormatError> {
    if text.len() > MOST_BYTES {
        return Err(FormatError::whole(format!(
            "a map may be up to {} MiB: simplify its outlines, or leave out zones or columns",
            MOST_BYTES >> 20
        )));
    }
    let file = File(text.trim_start_matches('\u{feff}'));
    let top = file.members(file.0)?;
    let features = match (member(&top, "type"), member(&top, "features")) {
        (Some("\"Topology\""), _) => Err(format!("this is TopoJSON, not GeoJSON: {CONVERT}")),
        (None, _) if member(&top, "geometryType").or(member(&top, "spatialReference")).is_some() => {
            Err(format!("this is Esri JSON, not GeoJSON: {CONVERT}"))
        }
        (Some("\"Feature\""), _) => Ok(vec![file.0]),
        (_, Some(list)) => Ok(file.items(list)?),
        _ => Err("a map is a GeoJSON FeatureCollection, with a feature for each zone".into()),
    };
    Ok(features.map_err(FormatError::whole)?.into_iter().map(move |feature| file.feature(feature)))
}

/// The value of a member, unless it is missing or null.
fn member<'a>(members: &[(String, &'a str)], name: &str) -> Option<&'a str> {
    members.iter().find(|(key, value)| key == name && *value != "null").map(|member| member.1)
}

/// The whole text. Its methods parse a slice of it, and give an error its line in the whole.
#[derive(Clone, Copy)]
struct File<'a>(&'a str);

impl<'a> File<'a> {
    fn feature(self, part: &'a str) -> Result<Feature<'a>, FormatError> {
        let members = self.members(part)?;
        if member(&members, "attributes").is_some() && member(&members, "type").is_none() {
            return Err(FormatError::whole(format!("this is Esri JSON, not GeoJSON: {CONVERT}")));
        }
        let mut rings = Vec::new();
        if let Some(part) = member(&members, "geometry") {
            let geometry = serde_json::from_str(part).map_err(|error| self.refusal(part, &error))?;
            add_rings(&geometry, &mut rings).ok_or_else(|| {
                FormatError::at(self.line_of(part), "a position of this polygon has fewer than two numbers")
            })?;
        }
        let properties = match member(&members, "properties") {
            None | Some("[]") => Vec::new(),
            Some(part) => self.members(part)?,
        };
        Ok(Feature { id: member(&members, "id"), properties, rings })
    }

    fn members(self, part: &'a str) -> Result<Vec<(String, &'a str)>, FormatError> {
        let mut parser = serde_json::Deserializer::from_str(part);
        let members = parser.deserialize_map(Members).map_err(|error| self.refusal(part, &error))?;
        parser.end().map_err(|error| {
            FormatError::at(error.line(), "more text follows the map, which must be one FeatureCollection")
        })?;
        Ok(members)
    }

    fn items(self, part: &'a str) -> Result<Vec<&'a str>, FormatError> {
        let items = serde_json::Deserializer::from_str(part).deserialize_seq(Items);
        items.map_err(|error| self.refusal(part, &error))
    }

    fn line_of(self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.0.as_ptr().addr();
        1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn refusal(self, part: &str, error: &serde_json::Error) -> FormatError {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let cause = match error.classify() {
            serde_json::error::Category::Eof => "the map is cut short".into(),
            serde_json::error::Category::Syntax => format!("the map is not valid JSON: {cause}"),
            _ => format!("the map cannot be read: {}", &cause[..cause.floor_char_boundary(200)]),
        };
        FormatError::at(self.line_of(part) + error.line().saturating_sub(1), cause)
    }
}

/// `None` if a position is too short.
fn add_rings(geometry: &Geometry, rings: &mut Vec<Ring>) -> Option<()> {
    let polygons = match &geometry.value {
        GeometryValue::Polygon { coordinates } => std::slice::from_ref(coordinates),
        GeometryValue::MultiPolygon { coordinates } => coordinates,
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.iter().try_for_each(|part| add_rings(part, rings));
        }
        _ => &[],
    };
    for ring in polygons.iter().flatten().filter(|ring| !ring.is_empty()) {
        let points = ring.iter().map(|position| position.as_slice().first_chunk().copied());
        rings.push(points.collect::<Option<_>>()?);
    }
    Some(())
}

/// Splits an object into its members, in order, up to a limit.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a GeoJSON object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
            if members.len() == MOST_COLUMNS {
                return Err(de::Error::custom(format!("it has more than {MOST_COLUMNS} columns")));
            }
            members.push((key, value.get()));
        }
        Ok(members)
    }
}

/// Splits the list of features, up to a limit.
struct Items;

impl<'a> Visitor<'a> for Items {
    type Value = Vec<&'a str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of features")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element::<&RawValue>()? {
            if items.len() == MOST_ZONES {
                let cause =
                    format!("it has more than {MOST_ZONES} zones, so use larger zones or a smaller area");
                return Err(de::Error::custom(cause));
            }
            items.push(item.get());
        }
        Ok(items)
    }
}
