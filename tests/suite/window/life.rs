use std::{fs, io::Write, process::Stdio};

use image::RgbImage;
use neighbours::{formats::read_pattern, prelude::*};

use super::{Board, Desktop, STEP_BUTTON};
use crate::child::Running;

const BOARD: Board = Board { cells: 20 };

/// Live cells are bright, and the dots that mark births are not.
fn shows(board: Board, cells: &Pattern) -> impl Fn(&RgbImage) -> bool + use<> {
    let size = Size::new(board.cells, board.cells).unwrap();
    let expected: String =
        size.positions().map(|cell| if cells.contains(cell) { 'O' } else { '.' }).collect();
    move |screen| {
        board
            .read(screen, '.', |pixel| pixel.iter().any(|&level| level > 185).then_some('O'))
            .replace('\n', "")
            == expected
    }
}

fn at(text: &str, x: i32, y: i32) -> Vec<Position> {
    read_pattern(text).unwrap().cells.cells().map(|cell| cell.offset(IVec2::new(x, y))).collect()
}

/// Waits with the pointer off the board, where it outlines nothing.
fn wait_for_cells(desktop: &mut Desktop, what: &str, cells: &[Vec<Position>]) {
    desktop.point_at((150, 780));
    desktop.wait_for(what, shows(BOARD, &cells.concat().into_iter().collect()));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and a Vulkan driver"]
fn cells_are_drawn_turned_copied_pasted_and_undone() {
    let mut desktop = Desktop::open("life --window --size 20 --fill 0 --steps 0");
    desktop.drag(BOARD.middle_of(3, 4), BOARD.middle_of(5, 4));
    desktop.click(BOARD.middle_of(3, 5));
    wait_for_cells(&mut desktop, "a drawing", &[at("3o$o!", 3, 4)]);

    desktop.xdotool("key b");
    desktop.drag(BOARD.middle_of(2, 2), BOARD.middle_of(6, 6));
    desktop.xdotool("key t sleep 0.5 key ctrl+c sleep 0.5");
    let copied = desktop.output_of("xclip", "-o -selection clipboard");
    assert_eq!(copied, "x = 2, y = 3, rule = B3/S23\n2o$bo$bo!\n");

    let mut xclip = desktop.command("xclip", "-selection clipboard");
    let mut xclip = Running::start(xclip.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()));
    xclip.0.stdin.take().unwrap().write_all(b"x = 3, y = 3\nbo$2bo$3o!").unwrap();
    xclip.wait();
    desktop.xdotool("sleep 0.5 key ctrl+v sleep 0.5 key x");
    desktop.click(BOARD.middle_of(12, 10));
    desktop.xdotool("key Escape key d");
    let turned = at("2o$bo$bo!", 3, 3);
    wait_for_cells(
        &mut desktop,
        "a turned drawing and a mirrored glider",
        &[turned.clone(), at("bo$o$3o!", 11, 9)],
    );

    desktop.xdotool("key ctrl+z");
    wait_for_cells(&mut desktop, "the glider undone", &[turned]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_tab_keeps_its_world_through_a_visit_to_another_and_a_bad_file() {
    let mut settings = LifeSettings::classic(7);
    settings.size = "20".parse().unwrap();
    let mut life = Life::set_up(&settings).unwrap();
    let mut desktop = Desktop::open("life --window --size 20 --seed 7 --steps 0");
    desktop.click(STEP_BUTTON);
    life.step().unwrap();
    desktop.wait_for("step 1", shows(BOARD, &life.board().pattern()));

    // With no desktop session there is no dialog, so the path is typed.
    fs::write(desktop.folder.path().join("bad.rle"), "x = 3, y = 3\n3o$?!").unwrap();
    fs::write(desktop.folder.path().join("good.rle"), "x = 2, y = 2, rule = B3/S23:T20,20\n2o$2o!").unwrap();
    let open = |desktop: &Desktop, name: &str| {
        desktop.xdotool(&format!("key ctrl+o sleep 2 type {name}"));
        desktop.xdotool("sleep 0.5 key Return sleep 1");
    };
    desktop.xdotool("key 1 sleep 1 key 3 sleep 1 key 2 sleep 1");
    open(&desktop, "bad.rle");
    desktop.wait_for("a complaint", |screen| {
        screen.pixels().filter(|pixel| pixel.0 == [0xff, 0x8f, 0x7a]).count() > 200
    });
    desktop.xdotool("key Escape");
    desktop.wait_for("step 1 still", shows(BOARD, &life.board().pattern()));
    open(&desktop, "good.rle");
    wait_for_cells(&mut desktop, "the file's block", &[at("2o$2o!", 9, 9)]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn survival_at_full_speed_freezes_into_the_librarys_maze() {
    let mut settings = SurvivalSettings::classic(7);
    (settings.size, settings.edges) = ("20".parse().unwrap(), Edges::Torus);
    let mut survival = Survival::set_up(&settings).unwrap();
    survival.run(1_000_000).unwrap();
    let mut desktop = Desktop::open("survival --window --size 20 --edges torus --seed 7");
    desktop.xdotool("key --repeat 12 --delay 100 bracketright");
    desktop.wait_for("the maze", shows(BOARD, survival.board().pattern()));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_censuss_largest_pattern_plays_to_the_world_that_it_counted() {
    const LARGEST_UNDER_MOORE: (u32, u32) = (338, 758);
    let mut settings = CensusSettings::default();
    (settings.size, settings.steps) = ("20".parse().unwrap(), 25);
    let record = Census::take(&settings).unwrap().tasks()[0].summary().largest.unwrap();
    let mut life = Life::set_up(&settings.life_settings(LifeRule::CONWAY, record.pattern).unwrap()).unwrap();
    life.run(25).unwrap();
    assert_eq!(life.board().population(), record.figure);

    let mut desktop = Desktop::open("census --window --size 20 --steps 25");
    desktop.wait_for("the histograms", |screen| screen.get_pixel(320, 300).0 == [0x1c, 0x20, 0x29]);
    desktop.click(LARGEST_UNDER_MOORE);
    desktop.wait_for("the last step", shows(BOARD, &life.board().pattern()));
    desktop.xdotool("sleep 1");
    desktop.wait_for("the last step, a second later", shows(BOARD, &life.board().pattern()));
}
