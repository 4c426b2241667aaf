//! The ways that the window can end.

use std::fs;

use neighbours::formats::read_world;

use super::{Board, Desktop, STEP_BUTTON};

const BOARD: Board = Board { cells: 20 };

/// A window in which a lone cell was drawn, and has died at step 1.
fn dead_drawing() -> Desktop {
    let mut desktop = Desktop::open("life --window --size 20 --fill 0 --steps 0");
    let has_cell =
        |screen: &_| BOARD.read(screen, '.', |pixel| (pixel[1] > 185).then_some('O')).contains('O');
    desktop.click(BOARD.middle_of(3, 4));
    desktop.point_at(STEP_BUTTON);
    desktop.wait_for("the cell", has_cell);
    desktop.click(STEP_BUTTON);
    desktop.wait_for("its death", |screen| !has_cell(screen));
    desktop
}

#[track_caller]
fn assert_all_is_kept(desktop: &Desktop) {
    let folder = desktop.folder.path().join("neighbours");
    let step_of = |name| read_world(&fs::read_to_string(folder.join(name)).unwrap()).unwrap().step();
    assert_eq!((step_of("edited-life.neighbours"), step_of("last.neighbours")), (0, 1));
    let mut names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!names.any(|name| name.to_string_lossy().starts_with(".neighbours-")));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_signal_closes_a_sleeping_window_and_keeps_its_drawing_and_its_last_world() {
    for (signal, status) in [("HUP", 129), ("INT", 130), ("TERM", 143)] {
        let mut desktop = dead_drawing();
        desktop.wait_for_sleep();
        desktop.program().signal(signal);
        assert_eq!(desktop.program().wait().code(), Some(status));
        assert_all_is_kept(&desktop);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_lost_display_keeps_the_drawing_and_the_last_world() {
    let mut desktop = dead_drawing();
    desktop.server.signal("TERM");
    assert!(!desktop.program().wait().success());
    assert_all_is_kept(&desktop);
}
