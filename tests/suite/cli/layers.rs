//! Land, layers and marks in pictures.

use image::RgbImage;

use super::assert_refused;
use crate::child::{NEIGHBOURS, example, timed};

fn picture(program: impl AsRef<std::ffi::OsStr>, flags: &str, board: &str) -> RgbImage {
    let mut command = timed(program);
    command.args(format!("city --seed 1 --steps 0 --pixels 600 --format png {flags}").split_whitespace());
    image::load_from_memory(&command.write_stdin(board).assert().success().get_output().stdout)
        .unwrap()
        .into_rgb8()
}

fn lightness(image: &RgbImage, x: u32, y: u32) -> u32 {
    image[(x, y)].0.into_iter().map(u32::from).sum()
}

#[test]
fn water_is_blue_a_park_green_and_outside_bare_from_near_and_afar() {
    for side in [1, 100] {
        let row = ["~", "^", "_"].map(|land| land.repeat(side)).concat() + "\n";
        let image = picture(NEIGHBOURS, "--from - --edges walls", &row.repeat(side));
        let [water, park, outside] = [100, 300, 500].map(|x| image[(x, 4)].0);
        assert!(water[2] > water[1] && water[1] > water[0], "{water:?}");
        assert!(park[1] > park[0] + 20 && park[1] > park[2] + 20, "{park:?}");
        assert!(outside.iter().all(|&channel| channel < 40), "{outside:?}");
    }
}

#[test]
fn a_price_map_is_in_the_picture_unasked_and_is_lightest_where_rents_are_highest() {
    let (rent, flags) = (example("rent"), "--with rent --size 21");
    let bare = picture(&rent, &format!("{flags} --hide-residents"), "");
    let along = [300, 400, 480, 570].map(|x| lightness(&bare, x, 285));
    assert!(along.is_sorted_by(|inner, outer| inner > outer), "{along:?}");

    // With the residents, the same ground shows between them.
    let (usual, none) = (picture(&rent, flags, ""), picture(&rent, &format!("{flags} --layer none"), ""));
    let shared =
        |image: &RgbImage| image.pixels().zip(bare.pixels()).filter(|(one, other)| one == other).count();
    assert!(
        shared(&usual) > 600 * 600 / 2 && shared(&none) < 600 * 600 / 10,
        "{} {}",
        shared(&usual),
        shared(&none)
    );
    assert_ne!(picture(&rent, &format!("{flags} --layer income"), ""), usual);
}

#[test]
fn named_values_get_a_colour_each() {
    // Only the green is unhappy.
    let image = picture(NEIGHBOURS, "--from - --edges walls --layer happy --hide-residents", "RRG");
    let [left, middle, right] = [100, 300, 500].map(|x| image[(x, 100)]);
    assert!(left == middle && middle != right);
}

#[test]
fn a_behaviours_marks_are_drawn_only_while_it_is_on() {
    let marked =
        |flags| picture(example("commute"), flags, "").pixels().filter(|it| it.0 == [255, 150, 220]).count();
    assert!(marked("--size 20 --with commute") > 1000);
    assert_eq!(marked("--size 20"), 0);
}

#[test]
fn a_layer_that_cannot_be_shown_is_refused() {
    assert_refused("city --layer rent --format png", 2, &["rent", "share_alike, happy"]);
    assert_refused("city --layer happy", 2, &["--layer", "pictures"]);
    assert_refused("city --hide-residents", 2, &["--hide-residents", "pictures"]);
}
