use std::fs;

use image::RgbImage;

use super::Desktop;

/// Whether the panel has the green badge of a chapter that is complete.
fn is_complete(screen: &RgbImage) -> bool {
    screen
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| x < 100 && y > 100 && pixel.0 == [0x45, 0xd9, 0xa6])
        .count()
        > 600
}

/// Whether the bar of buttons over a scene is there, as it is not in the attract loop.
fn has_buttons(screen: &RgbImage) -> bool {
    (1300..1400).any(|x| screen.get_pixel(x, 20).0 == [0x30, 0x36, 0x46])
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_first_chapter_is_finished_by_keyboard_alone() {
    let mut desktop = Desktop::open("--scene story-meet");
    assert!(!is_complete(&desktop.screen()));
    desktop.xdotool("sleep 1 key --delay 600 Up Return Right Right Return Return");
    desktop.wait_for("the chapter's badge", is_complete);
    let path = desktop.folder.path().join("neighbours/scores.json");
    let scores = fs::read_to_string(&path).unwrap();
    assert!(scores.contains("\"knows_story\": true"));
    let has_chapter = || fs::read_to_string(&path).unwrap().contains("story-meet");
    desktop.wait_for("the chapter to be kept", |_| has_chapter());
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_kiosk_ignores_shortcuts_starts_over_when_left_and_quits_only_on_its_chord() {
    let mut desktop = Desktop::open("--kiosk --idle 8");
    assert!(!has_buttons(&desktop.screen()));
    desktop.click((900, 400));
    desktop.wait_for("the first chapter", has_buttons);
    desktop.xdotool("key --delay 300 1 ctrl+o F1 F11 ctrl+q Escape");
    assert!(has_buttons(&desktop.screen()));
    desktop.wait_for("the attract loop", |screen| !has_buttons(screen));
    desktop.xdotool("key ctrl+alt+shift+q");
    desktop.wait_for("the end", |screen| screen.get_pixel(5, 5).0 == [0; 3]);
    assert!(desktop.program().wait().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_still_kiosk_page_sleeps_and_wakes_to_start_over() {
    let mut desktop = Desktop::open("--kiosk --idle 30 --scene story-life");
    desktop.wait_for_sleep();
    assert!(has_buttons(&desktop.screen()));
    let has_question = |screen: &RgbImage| {
        (300..600).filter(|&y| screen.get_pixel(720, y).0 == [0xf4, 0xc4, 0x4e]).count() > 20
    };
    desktop.wait_for("the question whether anyone is there", has_question);
    desktop.wait_for("the attract loop", |screen| !has_buttons(screen));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_level_of_the_planner_is_built_played_and_kept() {
    const SCHOOL_PARK_AND_FIELD: [(u32, u32); 3] = [(641, 403), (215, 420), (1113, 525)];
    let mut desktop = Desktop::open("--scene planner-4");
    SCHOOL_PARK_AND_FIELD.into_iter().for_each(|point| desktop.click(point));
    desktop.xdotool("sleep 1 key Return");
    let path = desktop.folder.path().join("neighbours/scores.json");
    desktop.wait_for("the score", |_| fs::read_to_string(&path).is_ok_and(|it| it.contains("planner-4")));
}
