//! Held keys, typed fields, and the size of the first window.

use std::fs;

use image::RgbImage;

use super::Desktop;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_held_key_repeats_a_step_but_not_a_toggle() {
    let mut desktop = Desktop::open("life --window --size 20 --seed 1 --steps 0");
    let kept = desktop.folder.path().join("neighbours");
    let written = || fs::metadata(kept.join("preferences.json")).and_then(|file| file.modified()).ok();
    desktop.xdotool("keydown p");
    desktop.wait_for("the other palette being stored", |_| written().is_some());
    let first = written();
    desktop.xdotool("sleep 3 keyup p keydown s sleep 3 keyup s");
    desktop.wait_for_sleep();
    assert_eq!(written(), first);
    assert!(fs::read_to_string(kept.join("preferences.json")).unwrap().contains("blue-and-amber"));

    desktop.program().signal("TERM");
    desktop.program().wait();
    let last = fs::read_to_string(kept.join("last.neighbours")).unwrap();
    assert!(neighbours::formats::read_world(&last).unwrap().step() > 3);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_small_screen_holds_the_whole_window_and_shows_why_a_size_is_refused() {
    const SIZE_FIELD: (u32, u32) = (200, 638);
    const NEW_CITY: (u32, u32) = (130, 688);
    let has_reason = |screen: &RgbImage| {
        let is_in_footer = |x, y| x < 95 && (560..670).contains(&y);
        let reason = screen.enumerate_pixels().filter(|&(x, y, pixel)| {
            is_in_footer(x, y) && matches!(pixel.0, [230..=255, 125..=150, 110..=130])
        });
        reason.count() > 100
    };
    let mut desktop = Desktop::of_size(1280, 720);
    desktop.start("city --window --seed 1 --steps 0");
    let geometry = || desktop.output_of("xdotool", "search --name ^Neighbours$ getwindowgeometry");
    crate::child::wait_until("a window that fits", || geometry().contains("1280x720"));

    desktop.click(SIZE_FIELD);
    desktop.xdotool("key ctrl+a sleep 0.5 type --delay 300 6000");
    desktop.wait_for("the reason", has_reason);
    desktop.click(NEW_CITY);
    desktop.xdotool("key n sleep 1");
    assert!(has_reason(&desktop.screen()));

    desktop.program().signal("TERM");
    desktop.program().wait();
    let printed =
        desktop.neighbours("city --from neighbours/last.neighbours --steps 0").output().unwrap().stdout;
    assert!(printed == desktop.neighbours("city --seed 1 --steps 0").output().unwrap().stdout);
}
