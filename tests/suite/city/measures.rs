//! The measures of segregation, on boards worked out by hand.

use neighbours::prelude::*;

use super::settings_for;

fn city(board: &str, edges: Edges, neighbourhood: Neighbourhood) -> City {
    let mut settings = settings_for(board);
    (settings.edges, settings.neighbourhood, settings.block) = (edges, neighbourhood, 2.try_into().unwrap());
    City::set_up(&settings).unwrap()
}

#[track_caller]
fn assert_measures(city: &mut City, expected: &[(&str, f64)]) {
    for &(name, value) in expected {
        let found = city.measure(name).unwrap().unwrap();
        assert!((found - value).abs() < 1e-12, "{name} is {found}, not {value}");
    }
}

#[test]
fn two_solid_bands_on_a_torus() {
    // Everyone has 5 of 8 alike. Of 64 pairs 24 are unlike, and a shuffle would make 64 × 8/15 so.
    let mut city = city(&"RRGG\n".repeat(4), Edges::Torus, Neighbourhood::Moore);
    assert_measures(
        &mut city,
        &[
            ("similarity_red", 5.0 / 8.0),
            ("freeman", 1.0 - 24.0 / (64.0 * 8.0 / 15.0)),
            ("dissimilarity", 1.0),
            ("moran", (5.0 - 3.0) / 8.0),
            ("clusters", 2.0),
            ("cluster_size", 8.0),
            ("cluster_weight", 1.0),
            ("pooled_similarity", 5.0 / 8.0),
        ],
    );
}

#[test]
fn a_chessboard_is_more_mixed_than_chance_and_its_clusters_depend_on_the_neighbourhood() {
    let board = "RGRG\nGRGR\n".repeat(2);
    assert_measures(
        &mut city(&board, Edges::Torus, Neighbourhood::VonNeumann),
        &[("freeman", 1.0 - 15.0 / 8.0), ("dissimilarity", 0.0), ("moran", -1.0), ("clusters", 16.0)],
    );
    assert_measures(
        &mut city(&board, Edges::Torus, Neighbourhood::Moore),
        &[("clusters", 2.0), ("moran", 0.0), ("cluster_weight", 2.0 * 16.0 / 256.0)],
    );
}

#[test]
fn an_uneven_street_with_an_empty_house_and_a_cut_block() {
    // The pairs are RR, RR, RG and GR. The last green is alone. The blocks are RR, RG, R. and G.
    let mut city = city("RRRGR.G", Edges::Walls, Neighbourhood::Moore);
    // Being red is 1/3 above the mean and green 2/3 below, so the pairs' products are 1/9, 1/9, -2/9, -2/9.
    let moran = 6.0 / 8.0 * (2.0 * -2.0 / 9.0) / (4.0 / 9.0 + 2.0 * 4.0 / 9.0);
    assert_measures(
        &mut city,
        &[
            ("similarity_red", (1.0 + 1.0 + 0.5 + 0.0) / 4.0),
            ("similarity_green", 0.0),
            ("freeman", 1.0 - 2.0 / (4.0 * 16.0 / 30.0)),
            ("dissimilarity", (0.5 + 0.25 + 0.25 + 0.5) / 2.0),
            ("moran", moran),
            ("clusters", 4.0),
            ("cluster_size", 1.5),
            ("largest_cluster", 3.0),
            ("cluster_weight", 2.0 * (9.0 + 1.0 + 1.0 + 1.0) / 36.0),
            ("pooled_similarity", 4.0 / 8.0),
        ],
    );
}

#[test]
fn clusters_join_across_the_edges_of_a_torus_alone() {
    let board = "RGGR\n".repeat(3);
    for (edges, clusters) in [(Edges::Torus, 2.0), (Edges::Walls, 3.0)] {
        assert_measures(&mut city(&board, edges, Neighbourhood::Moore), &[("clusters", clusters)]);
    }
}

#[test]
fn a_measure_of_nobody_is_blank() {
    let mut one_colour = city("RR.", Edges::Walls, Neighbourhood::Moore);
    for name in ["freeman", "dissimilarity", "moran", "similarity_green"] {
        assert_eq!(one_colour.measure(name), Ok(None), "{name}");
    }
    let mut nobody = city("...", Edges::Walls, Neighbourhood::Moore);
    assert_eq!(
        ["clusters", "cluster_size", "largest_cluster", "cluster_weight", "pooled_similarity"]
            .map(|name| nobody.measure(name).unwrap()),
        [Some(0.0), None, None, None, None]
    );
}

#[test]
fn a_shuffled_city_is_near_zero() {
    let mut city = City::set_up(&CitySettings::classic(3)).unwrap();
    assert!(["freeman", "moran"].iter().all(|name| city.measure(name).unwrap().unwrap().abs() < 0.05));
}
