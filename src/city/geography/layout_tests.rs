//! Tests of borders and cartograms, on Sacramento and on awkward shapes.

use std::io::read_to_string;

use flate2::read::GzDecoder;

use super::*;

fn sacramento() -> MapFile {
    let packed = include_bytes!("../../../tests/maps/sacramento-2000.geojson.gz");
    MapFile::read(&read_to_string(GzDecoder::new(&packed[..])).unwrap()).unwrap()
}

fn square(x: f32, y: f32, side: f32) -> Outline {
    Outline { rings: vec![vec![[x, y], [x + side, y], [x + side, y + side], [x, y + side]]] }
}

/// Squares in reading order, each `fullness` as wide as the step between them.
fn grid(side: u16, fullness: f32) -> Vec<Outline> {
    let step = 1.0 / f32::from(side);
    let place = |n: u16| square(f32::from(n % side) * step, f32::from(n / side) * step, fullness * step);
    (0..side * side).map(place).collect()
}

/// How many pieces of equal `kind` the board falls into, when it is set in a frame of outside.
fn pieces(city: &Cartogram, kind: fn(u16) -> u16) -> usize {
    let width = city.size.width() as usize + 1;
    let rows = city.zones.chunks(width - 1).flat_map(|row| row.iter().copied().chain([0]));
    let mut cells: Vec<_> =
        vec![0; width].into_iter().chain(rows).chain(vec![0; width]).map(kind).map(Some).collect();
    let mut pieces = 0;
    for start in 0..cells.len() {
        let Some(own) = cells[start] else { continue };
        pieces += 1;
        let mut to_visit = vec![start];
        while let Some(cell) = to_visit.pop() {
            if cells.get_mut(cell).and_then(|cell| cell.take_if(|kind| *kind == own)).is_some() {
                to_visit.extend([cell + 1, cell + width, cell.wrapping_sub(1), cell.wrapping_sub(width)]);
            }
        }
    }
    pieces
}

/// Lays the city out, and checks that it is solid and that each zone is one piece of the right area.
fn sound_layout(outlines: &[Outline], houses: &[u32]) -> Cartogram {
    let city = Cartogram::new(outlines, &borders(outlines), houses);
    assert_eq!(city.zones.len() as u64, city.size.area());
    let mut areas = vec![0; houses.len() + 1];
    city.zones.iter().for_each(|&zone| areas[usize::from(zone)] += 1);
    assert_eq!(&areas[1..], houses);
    assert_eq!(pieces(&city, |zone| zone.min(1)), 2);
    assert_eq!(pieces(&city, |zone| zone), 1 + houses.iter().filter(|&&houses| houses > 0).count());
    city
}

#[test]
fn corners_are_not_borders_and_slivers_do_not_matter() {
    for fullness in [1.0, 0.98, 1.02] {
        assert_eq!(borders(&grid(2, fullness)), [(0, 1), (0, 2), (1, 3), (2, 3)], "{fullness}");
    }
    assert_eq!(borders(&grid(2, 0.8)), []);
}

#[test]
fn a_border_needs_no_shared_points() {
    assert_eq!(borders(&[square(0.0, 0.0, 0.9), square(0.9, 0.31, 0.001)]), [(0, 1)]);
    let enclave = square(0.4, 0.4, 0.2);
    let around = Outline { rings: [square(0.0, 0.0, 1.0).rings, enclave.rings.clone()].concat() };
    assert_eq!(borders(&[around, enclave]), [(0, 1)]);
}

#[test]
fn sacramento_has_the_borders_of_pysal() {
    // From libpysal's Rook weights: the number of pairs, and the sum of the products of their indices.
    let pairs = borders(sacramento().outlines());
    assert_eq!((pairs.len(), pairs.iter().map(|(a, b)| a * b).sum::<u32>()), (1064, 54_819_669));
}

#[test]
fn sacramento_keeps_most_of_its_borders() {
    let map = sacramento();
    let counts = map.counts(&["total".into()]).unwrap();
    assert_eq!((counts.len(), counts.concat().iter().sum()), (403, 1_796_857.0));
    for people_per_house in [200.0, 25.0] {
        let houses = scaled_counts(&counts, people_per_house).concat();
        let city = sound_layout(map.outlines(), &houses);
        let (kept, all) = city.borders_kept(&borders(map.outlines()));
        assert!(100 * kept >= 88 * all, "{kept} of {all}");
        assert!(2 * city.size.area() <= 3 * u64::from(houses.iter().sum::<u32>()), "{:?}", city.size);
    }
}

#[test]
fn north_stays_up_and_west_stays_left() {
    let city = sound_layout(&grid(2, 1.0), &[400; 4]);
    let (width, height) = (city.size.width() as usize, city.size.height() as usize);
    let at_quarters = |(x, y): (usize, usize)| city.zones[y * height / 4 * width + x * width / 4];
    assert_eq!([(1, 1), (3, 1), (1, 3), (3, 3)].map(at_quarters), [1, 2, 3, 4]);
}

#[test]
fn islands_and_lakes_make_one_solid_city() {
    sound_layout(&[square(0.0, 0.0, 0.01), square(0.5, 0.7, 0.3), square(0.99, 0.2, 0.001)], &[900, 40, 300]);
    sound_layout(&grid(3, 1.0), &[90, 90, 90, 90, 0, 90, 90, 90, 90]);
    sound_layout(&grid(8, 0.01), &[30; 64]);
}

#[test]
fn outlines_without_a_shape_still_get_their_houses() {
    sound_layout(&vec![square(0.0, 0.0, 1.0); 20], &[25; 20]);
    sound_layout(&vec![square(0.0, 0.0, 0.0); 20], &[25; 20]);
    sound_layout(&[Outline::default(), Outline { rings: vec![vec![[0.0, 0.0], [1.0, 0.0]]] }], &[7, 9]);
}

#[test]
fn there_may_be_more_zones_than_houses() {
    let houses: Vec<u32> = (0..400).map(|zone| u32::from(zone % 3 == 0)).collect();
    sound_layout(&grid(20, 1.0), &houses);
    assert_eq!(sound_layout(&grid(2, 1.0), &[0, 0, 1, 0]).zones, [3]);
    assert_eq!(Cartogram::new(&grid(2, 1.0), &[], &[0; 4]).zones, [0]);
}

#[test]
fn only_sides_count_as_kept_borders() {
    let city = Cartogram { size: crate::grid::Size::new(3, 2).unwrap(), zones: vec![1, 2, 5, 3, 4, 0] };
    // 1 and 4 meet at a corner, 5 and 3 only in reading order, and 6 has no houses.
    assert_eq!(city.borders_kept(&[(0, 1), (0, 2), (0, 3), (0, 5), (2, 4)]), (2, 4));
}
