//! `--map`, `--zones` and `--shuffle`.

use std::{collections::HashMap, fs, path::Path};

use serde_json::{Value, json};

use super::{assert_refused, neighbours, stderr, stdout, table};

/// Three squares in a row, and a fourth where nobody lives.
fn write_town(folder: &Path) -> String {
    let zone = |x: u32, name: &str, owners: Value, renters: Value| {
        let ring = [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]];
        json!({
            "type": "Feature",
            "properties": { "name": name, "owners": owners, "=renters": renters },
            "geometry": { "type": "Polygon", "coordinates": [ring] },
        })
    };
    let features = [
        zone(0, "West", json!(30), json!("10")),
        zone(1, "=Mid, town", json!(20), json!(20)),
        zone(2, "East", json!(null), json!(40)),
        zone(3, "Lake", json!(0), json!(0)),
    ];
    let path = folder.join("town.geojson");
    fs::write(&path, json!({ "type": "FeatureCollection", "features": features }).to_string()).unwrap();
    format!("--map {} --groups owners,=renters", path.display())
}

#[test]
fn sacramentos_indices_are_pysals_at_full_size() {
    let reference = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/sacramento.csv");
    for expected in csv::Reader::from_path(reference).unwrap().deserialize::<HashMap<String, String>>() {
        let (expected, measures) = (expected.unwrap(), "dissimilarity,isolation,theil,gini");
        let rows = table(&format!(
            "city --map sacramento --groups {} --steps 0 --measure {measures}",
            expected["groups"]
        ));
        for name in measures.split(',').filter(|&name| !expected[name].is_empty()) {
            assert_eq!(rows[0][name], expected[name], "{name} of {}", expected["groups"]);
        }
    }
}

#[test]
fn each_zone_gets_its_people_and_its_part_of_the_empty_houses_under_the_files_names() {
    let folder = tempfile::tempdir().unwrap();
    let flags =
        format!("city {} --steps 0 --threshold 0 --min-alike 0 --scale 10", write_town(folder.path()));
    neighbours(&format!("{flags} --zones z.csv --residents r.csv")).current_dir(&folder).assert().success();
    assert_eq!(
        fs::read_to_string(folder.path().join("z.csv")).unwrap(),
        "step,zone,houses,residents,unhappy,owners,'=renters,census_owners,census_=renters\n\
         0,West,5,4,0,3,1,3,1\n0,\"'=Mid, town\",5,4,0,2,2,2,2\n0,East,5,4,0,0,4,0,4\n0,Lake,0,0,0,0,0,0,0\n"
    );
    let residents = fs::read_to_string(folder.path().join("r.csv")).unwrap();
    assert_eq!(residents.lines().filter(|line| line.ends_with(",red,true,owners,West")).count(), 3);
}

#[test]
fn a_report_sets_the_indices_beside_the_census_and_chance_and_says_what_that_does_not_show() {
    let folder = tempfile::tempdir().unwrap();
    let city = format!("city {} --steps 0 --seed 1", write_town(folder.path()));
    let json = |flags: &str| {
        serde_json::from_str::<Value>(&stdout(&format!("{city} {flags} --format json"))).unwrap()
    };
    let (as_found, shuffled) = (json(""), json("--shuffle"));
    // Half of |30/50 - 10/70| + |20/50 - 20/70| + 40/70.
    let dissimilarity =
        |report: &Value, when: &str| report["over_zones"]["dissimilarity"][when].as_f64().unwrap();
    assert_eq!([dissimilarity(&as_found, "now"), dissimilarity(&shuffled, "census")], [0.571429; 2]);
    assert!(dissimilarity(&shuffled, "now") < 0.3 && dissimilarity(&shuffled, "chance") < 0.2);
    assert_eq!(as_found["borders"], json!({ "in_map": 2, "in_cartogram": 2 }));
    assert_eq!(as_found["settings"]["edges"], "walls");
    assert!(stdout(&city).contains("does not show what caused it"));
    assert!(stderr(&city).contains("100% of bordering zones still touch"));
}

#[test]
fn a_saved_map_goes_on_with_its_census_and_without_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (city, save) = (
        format!("city {} --threshold 60 --seed 2", write_town(folder.path())),
        folder.path().join("w.neighbours"),
    );
    let over_zones = |flags: String| {
        let report: Value = serde_json::from_str(&stdout(&format!("{flags} --format json"))).unwrap();
        (report["board"].clone(), report["over_zones"].clone())
    };
    let whole = over_zones(format!("{city} --steps 5"));
    stdout(&format!("{city} --steps 2 --save {}", save.display()));
    fs::remove_file(folder.path().join("town.geojson")).unwrap();
    assert_eq!(over_zones(format!("city --from {} --steps 3", save.display())), whole);
}

#[test]
fn a_sweep_shuffles_the_map_afresh_for_each_run_and_a_row_can_be_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let flags = format!("{} --shuffle --steps 3 --measure theil", write_town(folder.path()));
    let rows = table(&format!("sweep {flags} --vary threshold=0,60 --runs 2"));
    assert_ne!(rows[0]["theil"], rows[1]["theil"]);
    let replayed = table(&format!("city {flags} --threshold 60 --seed {} --print last", rows[3]["seed"]));
    assert_eq!(replayed[0]["theil"], rows[3]["theil"]);
}

#[test]
fn what_cannot_be_founded_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let town = write_town(folder.path());
    let (map, path) = (town.split(" --groups").next().unwrap(), folder.path().join("town.geojson"));
    for (flags, code, causes) in [
        (format!("{map} --groups owners,lodgers"), 1, &["lodgers", "owners", "=renters"][..]),
        (map.into(), 2, &["--groups", "\"owners\", \"=renters\""]),
        (format!("{map} --groups owners,owners"), 2, &["twice"]),
        (format!("{town} --scale 1000"), 1, &["120 people", "nobody"]),
        (format!("{town} --empty 100%"), 1, &["empty"]),
        (format!("{town} --empty 99.9999%"), 1, &["too many", "scale"]),
        (format!("{town} --scale 0"), 2, &["whole number"]),
        (format!("{town} --edges torus"), 2, &["walls"]),
        (format!("{town} --size 20"), 2, &["--size"]),
        (format!("--from {}", path.display()), 2, &["--map"]),
        ("--map city-example.txt --groups a,b".into(), 1, &["city-example.txt", "not GeoJSON"]),
        ("--shuffle".into(), 2, &["--shuffle", "--map"]),
    ] {
        assert_refused(&format!("city {flags}"), code, causes);
    }
    assert_refused(&path.display().to_string(), 2, &["--map", "--groups"]);
}

#[test]
fn at_any_scale_the_census_is_that_of_the_real_people() {
    let flags = "city --map sacramento --groups black,white --scale 500 --steps 0";
    let report: Value = serde_json::from_str(&stdout(&format!("{flags} --format json"))).unwrap();
    let dissimilarity = &report["over_zones"]["dissimilarity"];
    assert_eq!(
        (&dissimilarity["census"], &dissimilarity["rounded"]),
        (&json!(0.580048), &dissimilarity["now"])
    );
    assert!(!stdout(flags).contains("the city is"));
}

#[test]
fn a_columns_name_may_have_commas_and_a_total_among_the_groups_is_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    let (_, path) = (write_town(folder.path()), folder.path().join("town.geojson"));
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("owners", "Owners, outright")).unwrap();
    let mut command = neighbours("city --steps 0 --groups");
    let output = command.arg("Owners, outright,=renters").arg("--map").arg(&path).assert().success();
    assert!(
        String::from_utf8_lossy(&output.get_output().stdout).contains("Owners, outright against =renters")
    );

    assert!(
        stderr("city --map sacramento --groups total,black --scale 2000 --steps 0").contains("counted twice")
    );
}
