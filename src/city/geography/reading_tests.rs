//! Tests of what a map file may hold, and of how the rest is refused.

use super::{
    features::{MOST_BYTES, MOST_ZONES},
    *,
};

const SQUARE: &str = r#"{"type": "Polygon", "coordinates": [[[0,0], [400,0], [400,400], [0,400], [0,0]]]}"#;

/// A file with each feature on a line of its own, from line 2. A feature is its properties and geometry.
fn file(features: &[(&str, &str)]) -> String {
    let feature = |(properties, geometry): &(&str, &str)| {
        format!(r#"{{"type": "Feature", "properties": {{{properties}}}, "geometry": {geometry}}}"#)
    };
    let features: Vec<String> = features.iter().map(feature).collect();
    format!("{{\"type\": \"FeatureCollection\", \"features\": [\n{}\n]}}", features.join(",\n"))
}

fn squares(properties: &[&str]) -> MapFile {
    MapFile::read(&file(&properties.iter().map(|&zone| (zone, SQUARE)).collect::<Vec<_>>())).unwrap()
}

fn counts(map: &MapFile, group: &str) -> Result<Vec<f64>, String> {
    map.counts(&[group.into()]).map(|counts| counts.concat()).map_err(|error| error.to_string())
}

#[test]
fn tells_maps_from_other_files() {
    let topology = r#"{"type": "Topology", "objects": {}, "arcs": []}"#;
    for map in [&file(&[]), topology, "\u{feff} {\"name\": \"town\", \"features\": ["] {
        assert!(looks_like_map(map), "{map}");
    }
    for other in [r#"{"format": "neighbours world", "features": 1}"#, r#"{"version": 1}"#, "RG.\n", ""] {
        assert!(!looks_like_map(other), "{other}");
    }
}

#[test]
fn reads_every_kind_of_area() {
    let holed = r#"{"type": "MultiPolygon", "coordinates":
        [[[[0,0,9], [0,800,9], [800,0,9]], [[100,100,9], [200,100,9], [100,200,9]]]]}"#;
    let point = r#"{"type": "Point", "coordinates": [9000, 9000]}"#;
    let collection = format!(r#"{{"type": "GeometryCollection", "geometries": [{point}, {SQUARE}]}}"#);
    let text = file(&[("", holed), ("", &collection), ("", "null")]);
    let text = text.replacen('{', "\u{feff}{\"crs\": {\"type\": \"name\"},", 1);
    let rings: Vec<_> =
        MapFile::read(&text).unwrap().outlines().iter().map(|zone| zone.rings.clone()).collect();
    assert_eq!(
        rings[0],
        [[[0.0, 1.0], [0.0, 0.0], [1.0, 1.0]], [[0.125, 0.875], [0.25, 0.875], [0.125, 0.75]]]
    );
    assert_eq!(rings[1], [[[0.0, 1.0], [0.5, 1.0], [0.5, 0.5], [0.0, 0.5], [0.0, 1.0]]]);
    assert!(rings[2].is_empty());
}

#[test]
fn names_zones_by_the_likeliest_column_that_tells_them_apart() {
    assert_eq!(squares(&[r#""id": 7, "NAME": "Elm""#, r#""id": 8, "NAME": "Oak""#]).names(), ["Elm", "Oak"]);
    let same_names = [r#""name": "Elm", "GEOID20": "06001""#, r#""name": "Elm", "GEOID20": "06002""#];
    assert_eq!(squares(&same_names).names(), ["06001", "06002"]);
    assert_eq!(squares(&[r#""LSOA21CD": "E01""#, r#""LSOA21CD": "E02""#]).names(), ["E01", "E02"]);
    assert_eq!(squares(&[r#""name": "Elm""#, ""]).names(), ["1", "2"]);
    let with_id = file(&[("", SQUARE)]).replace(r#""properties""#, r#""id": "007", "properties""#);
    assert_eq!(MapFile::read(&with_id).unwrap().names(), ["007"]);
}

#[test]
fn blanks_count_as_nobody_and_are_reported() {
    let map = squares(&[r#""a": 12.0"#, r#""a": " 7""#, r#""a": "1,234""#, r#""a": null"#, r#""a": """#, ""]);
    assert_eq!(counts(&map, "a").unwrap(), [12.0, 7.0, 1234.0, 0.0, 0.0, 0.0]);
    assert_eq!(
        map.notes(&["a".into()]),
        [r#"the column "a" is blank in 3 of 6 zones, and counts as 0 there"#]
    );
}

#[test]
fn offers_counts_but_not_codes_or_words() {
    let map = squares(&[
        r#""id": 1, "state": "06", "z": 1.5, "kind": "park", "lon": -121.5, "a": 2"#,
        r#""id": 2, "state": "06", "z": 2, "kind": "town", "lon": -121.4, "a": "3""#,
    ]);
    assert_eq!(map.count_columns(), [("z".into(), 3.5), ("a".into(), 5.0)]);
}

#[test]
fn a_bad_count_is_refused_by_zone_column_and_value() {
    let map = squares(&[r#""name": "Elm", "a": -666666666, "b": "n/a""#]);
    assert!(counts(&map, "a").unwrap_err().starts_with(r#"zone Elm has "-666666666" in the column "a""#));
    assert!(counts(&map, "b").unwrap_err().starts_with(r#"zone Elm has "n/a" in the column "b""#));
    let missing = r#"the map has no column "A" (did you mean "a"?): its columns are name, a, b"#;
    assert_eq!(counts(&map, "A").unwrap_err(), missing);
}

#[test]
fn only_a_zone_with_people_needs_an_outline() {
    let map = MapFile::read(&file(&[(r#""a": 1, "b": 1"#, SQUARE), (r#""a": 0, "b": 5"#, "null")])).unwrap();
    assert_eq!(counts(&map, "a").unwrap(), [1.0, 0.0]);
    assert!(counts(&map, "b").unwrap_err().starts_with("zone 2 has no polygon"));
}

#[test]
fn refuses_other_files_with_the_cause() {
    let short = r#"{"type": "Polygon", "coordinates": [[[0,0], [1]]]}"#;
    let whole = file(&[("", SQUARE), ("", SQUARE)]);
    let cases = [
        (r#"{"type": "Topology", "arcs": []}"#.into(), "TopoJSON"),
        (r#"{"geometryType": "esriGeometryPolygon", "features": []}"#.into(), "Esri JSON"),
        (r#"{"features": [{"attributes": {}, "geometry": {"rings": []}}]}"#.into(), "Esri JSON"),
        (SQUARE.into(), "FeatureCollection"),
        (file(&[]), "no features"),
        (file(&[("", r#"{"type": "Point", "coordinates": [1, 2]}"#)]), "no polygons"),
        (file(&[("", SQUARE), (r#""a": NaN"#, SQUARE)]), "line 3: the map is not valid JSON"),
        (file(&[("", SQUARE), ("", r#"{"type": "Blob"}"#)]), "line 3: the map cannot be read"),
        (file(&[("", SQUARE), ("", short)]), "line 3: a position"),
        (whole[..whole.len() - 9].into(), "line 3: the map is cut short"),
        (format!("{whole}\n{whole}"), "line 5: more text follows"),
        (file(&vec![("", "null"); MOST_ZONES + 1]), "more than 20000 zones"),
        (" ".repeat(MOST_BYTES + 1), "64 MiB"),
    ];
    for (text, cause) in cases {
        let error = MapFile::read(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
