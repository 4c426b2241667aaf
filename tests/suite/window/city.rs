use image::RgbImage;
use neighbours::prelude::*;

use super::{BACK_BUTTON, Board, Desktop, REPLAY_BUTTON, STEP_BUTTON};

const BOARD: Board = Board { cells: 20 };
const SHARE: (u32, u32) = (1172, 27);

fn shows(map: &CityMap) -> impl Fn(&RgbImage) -> bool + use<> {
    let expected = map.to_string();
    move |screen| {
        let letter_of = |pixel: [u8; 3]| match pixel {
            [200..=255, 0..100, 0..70] => Some('R'),
            [0..100, 200..=255, 140..190] => Some('G'),
            _ => None,
        };
        BOARD.read(screen, ' ', letter_of) == expected
    }
}

fn paused_city() -> (Desktop, City) {
    let mut settings = CitySettings::classic(7);
    settings.size = "20".parse().unwrap();
    let city = City::set_up(&settings).unwrap();
    let mut desktop = Desktop::open("city --window --size 20 --seed 7 --steps 0");
    desktop.wait_for("step 0", shows(&city.map()));
    (desktop, city)
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn keys_and_buttons_step_the_same_city_as_the_library() {
    let (mut desktop, mut city) = paused_city();
    let start = city.map();

    desktop.xdotool("key s");
    city.step().unwrap();
    desktop.wait_for("step 1, after the S key", shows(&city.map()));

    desktop.click(STEP_BUTTON);
    city.step().unwrap();
    desktop.wait_for("step 2, after the Step button", shows(&city.map()));

    desktop.click(REPLAY_BUTTON);
    desktop.wait_for("step 0, after the Replay button", shows(&start));

    desktop.xdotool("key bracketright key bracketright key space");
    city.run(100).unwrap();
    desktop.wait_for("the settled city, after Space", shows(&city.map()));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_pointer_carries_paints_and_erases_but_not_through_a_panel() {
    let (mut desktop, city) = paused_city();
    let mut map = city.map();
    let on_screen = |house: Position| BOARD.middle_of(house.x as u32, house.y as u32);

    let ((home, colour), vacancy) = (map.residents().next().unwrap(), city.houses().vacant().last().unwrap());
    desktop.drag(on_screen(home), on_screen(vacancy));
    map.set(home, None).unwrap();
    map.set(vacancy, Some(colour)).unwrap();
    desktop.wait_for("a resident carried to an empty house", shows(&map));

    for (key, row, colour) in [("d", 5, Some(Colour::Red)), ("e", 9, None)] {
        desktop.xdotool(&format!("key {key}"));
        desktop.drag(BOARD.middle_of(2, row), BOARD.middle_of(17, row));
        (2..=17).for_each(|x| map.set(Position::new(x, row as i32), colour).unwrap());
        desktop.wait_for("a stroke of the brush", shows(&map));
    }

    // With the eraser in hand: a drag that starts on a panel, and a click on Help over the board.
    desktop.drag((150, 780), BOARD.middle_of(3, 5));
    desktop.xdotool("key F1 sleep 0.5");
    desktop.click(BOARD.middle_of(10, 10));
    desktop.xdotool("key Escape sleep 0.5");
    desktop.click(BOARD.middle_of(10, 5));
    map.set(Position::new(10, 5), None).unwrap();
    desktop.wait_for("only the one house erased", shows(&map));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_rewound_moment_is_saved_and_exported_and_an_edit_is_offered_at_the_next_start() {
    const AN_ANIMATION: (u32, u32) = (1130, 139);
    const EXPORT: (u32, u32) = (605, 596);
    const THE_OFFER: (u32, u32) = (980, 712);

    let (mut desktop, mut city) = paused_city();
    desktop.xdotool("key --delay 400 s s s");
    city.run(2).unwrap();
    desktop.click(BACK_BUTTON);
    desktop.wait_for("step 2 again", shows(&city.map()));

    let folder = desktop.folder.path().to_owned();
    desktop.xdotool("key ctrl+s sleep 2 type saved");
    desktop.xdotool("sleep 0.5 key Return");
    desktop.wait_for("the saved world", |_| folder.join("saved").exists());
    let printed = desktop.neighbours("city --from saved --steps 0").output().unwrap().stdout;
    assert!(printed.starts_with(city.to_string().as_bytes()));

    [SHARE, AN_ANIMATION, EXPORT].into_iter().for_each(|button| desktop.click(button));
    desktop.xdotool("sleep 2 key Return");
    desktop.wait_for("the animation", |_| folder.join("city-run.gif").exists());
    let in_terminal =
        desktop.neighbours("city --size 20 --seed 7 --steps 3 --format gif").output().unwrap().stdout;
    assert!(std::fs::read(folder.join("city-run.gif")).unwrap() == in_terminal);

    let (house, _) = city.map().residents().nth(150).unwrap();
    let mut edited = city.map();
    edited.set(house, None).unwrap();
    desktop.xdotool("key e");
    desktop.click(BOARD.middle_of(house.x as u32, house.y as u32));
    desktop.wait_for("the edit being kept", |_| folder.join("neighbours/edited-city.neighbours").exists());
    desktop.start("");
    desktop.click(THE_OFFER);
    desktop.wait_for("the edited city, after a crash", shows(&edited));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn an_emptying_bottom_brings_an_offer_to_shuffle_and_residents_export_as_in_the_terminal() {
    const SHUFFLE: (u32, u32) = (570, 163);
    const EVERY_RESIDENT: (u32, u32) = (1130, 200);
    let is_offered = |screen: &RgbImage| matches!(screen[SHUFFLE].0, [230..=255, 180..220, 50..110]);

    let city = "city --threshold 91 --seed 1 --steps 2";
    let mut desktop = Desktop::open(&format!("{city} --window"));
    let folder = desktop.folder.path().to_owned();
    desktop.wait_for("the offer", is_offered);
    desktop.xdotool("sleep 4");
    [SHARE, EVERY_RESIDENT].into_iter().for_each(|button| desktop.click(button));
    desktop.xdotool("sleep 2 key Return");
    desktop.wait_for("the table", |_| folder.join("city-residents.csv").exists());
    desktop.neighbours(&format!("{city} --print all --residents expected.csv")).output().unwrap();
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    assert!(read("city-residents.csv") == read("expected.csv"));

    desktop.click(SHUFFLE);
    desktop.xdotool("sleep 1 key ctrl+s sleep 2 type saved");
    desktop.xdotool("sleep 0.5 key Return");
    desktop.wait_for("the saved world", |_| folder.join("saved").exists());
    assert!(read("saved").contains(r#""order": "shuffled""#));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_land_tool_paints_water_where_nobody_lives_and_undo_brings_them_back() {
    const LAND_TOOL: (u32, u32) = (337, 290);
    let is_wet = |screen: &RgbImage| {
        let (x, y) = BOARD.middle_of(14, 10);
        matches!(screen.get_pixel(x, y - 12).0, [..60, 60..100, 110..160])
    };

    let (mut desktop, city) = paused_city();
    desktop.click(LAND_TOOL);
    desktop.drag(BOARD.middle_of(14, 8), BOARD.middle_of(14, 12));
    desktop.point_at((5, 5));
    let mut map = city.map();
    let pond = CellRect { columns: 13..16, rows: 7..14 };
    pond.cells().for_each(|cell| map.set(cell, None).unwrap());
    desktop.wait_for("the pond", |screen| is_wet(screen) && shows(&map)(screen));

    desktop.xdotool("key ctrl+z");
    desktop.wait_for("the city as it was", |screen| !is_wet(screen) && shows(&city.map())(screen));
}
