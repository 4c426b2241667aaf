//! The real window under Xvfb. `.ci/run` installs what these need and runs them with `--ignored`.

mod city;
mod closing;
mod desktop;
mod input;
mod life;
mod rough_use;
mod screen_reader;
mod sound;
mod story;

use desktop::Desktop;
use image::RgbImage;

const REPLAY_BUTTON: (u32, u32) = (614, 864);
const BACK_BUTTON: (u32, u32) = (450, 864);
const STEP_BUTTON: (u32, u32) = (532, 864);

/// Where a square board that has been fitted lies on the screen.
#[derive(Clone, Copy)]
struct Board {
    cells: u32,
}

impl Board {
    const CENTRE: (u32, u32) = (751, 414);
    const ROOM: u32 = 704;

    fn pitch(self) -> u32 {
        Self::ROOM / self.cells
    }

    fn middle_of(self, x: u32, y: u32) -> (u32, u32) {
        let along = |centre: u32, cell| {
            centre - self.cells * self.pitch() / 2 + cell * self.pitch() + self.pitch() / 2
        };
        (along(Self::CENTRE.0, x), along(Self::CENTRE.1, y))
    }

    /// The board as rows of letters: for each cell, the one that `letter_of` finds most often in it.
    fn read(self, screen: &RgbImage, blank: char, letter_of: impl Fn([u8; 3]) -> Option<char>) -> String {
        let reach = self.pitch() / 4;
        let cell = |x, y| {
            let (x, y) = self.middle_of(x, y);
            let patch = (y - reach..=y + reach).flat_map(|y| (x - reach..=x + reach).map(move |x| (x, y)));
            let mut letters: Vec<_> =
                patch.filter_map(|(x, y)| letter_of(screen.get_pixel(x, y).0)).collect();
            letters.sort();
            letters.get(letters.len() / 2).copied().unwrap_or(blank)
        };
        (0..self.cells).flat_map(|y| (0..self.cells).map(move |x| cell(x, y)).chain(['\n'])).collect()
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn every_scene_takes_a_screenshot_with_its_panels_and_its_board() {
    let desktop = Desktop::new();
    let scenes = String::from_utf8(desktop.neighbours("scenes").output().unwrap().stdout).unwrap();
    for scene in scenes.lines() {
        desktop.neighbours(&format!("--scene {scene} --screenshot {scene}.png")).assert().success();
        let picture = image::open(desktop.folder.path().join(format!("{scene}.png"))).unwrap().to_rgb8();
        let bright_in = |columns: std::ops::Range<u32>| {
            picture
                .enumerate_pixels()
                .filter(|&(x, y, pixel)| {
                    columns.contains(&x) && (60..780).contains(&y) && pixel.0.iter().any(|&level| level > 180)
                })
                .count()
        };
        if ["story-", "challenge-", "planner-", "free-play"].iter().any(|start| scene.starts_with(start)) {
            // These have no readout, and some start on an empty board.
            let is_drawn =
                |&(x, y, pixel): &(u32, u32, _)| x > 500 && y > 150 && pixel != picture.get_pixel(1435, 895);
            assert!(
                bright_in(0..480) > 4000 && picture.enumerate_pixels().filter(is_drawn).count() > 100_000,
                "{scene}"
            );
            continue;
        }
        assert!([0..300, 380..1130, 1140..1440].into_iter().all(|part| bright_in(part) > 1000), "{scene}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_adapter_or_a_dead_display_is_a_message() {
    let desktop = Desktop::new();
    let output = desktop
        .neighbours("")
        .env("VK_DRIVER_FILES", "none")
        .env("VK_ICD_FILENAMES", "none")
        .env("WGPU_BACKEND", "vulkan")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers"));

    let output = desktop.neighbours("--seed 1").env("DISPLAY", "not a display").output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"Step 0 (50x50)"));
    assert_eq!(String::from_utf8_lossy(&output.stderr).lines().count(), 1);
}
