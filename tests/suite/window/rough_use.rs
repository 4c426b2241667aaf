use std::fs;

use neighbours::rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::Desktop;

const KEYS: &str = "0 1 2 3 4 5 space s comma Home End k r n bracketleft bracketright plus minus f h d e b l t x y a p m F1 \
                    Escape Escape Return Tab Up Down Left Right Delete ctrl+a ctrl+c ctrl+x ctrl+v ctrl+z ctrl+y ctrl+s ctrl+o";

/// `ROUGH_SEED` and `ROUGH_ACTIONS` make another run, or a longer one.
#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn damaged_settings_random_input_and_a_window_of_no_size_end_nothing() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let mut random = StdRng::seed_from_u64(setting("ROUGH_SEED", 1));
    let mut desktop = Desktop::new();
    let kept = desktop.folder.path().join("neighbours");
    fs::create_dir(&kept).unwrap();
    for name in ["preferences.json", "scores.json", "edited-city.neighbours"] {
        fs::write(kept.join(name), b"{\"version\": 1, \xff").unwrap();
    }
    desktop.start("--seed 1");
    assert!(kept.join("preferences.json.damaged").exists() && kept.join("scores.json.damaged").exists());

    let keys: Vec<_> = KEYS.split_whitespace().collect();
    for action in 0..setting("ROUGH_ACTIONS", 360) {
        let [from, to] = [(); 2]
            .map(|()| format!("mousemove {} {}", random.random_range(0..1440), random.random_range(0..900)));
        let script = match random.random_range(0..8) {
            _ if action % 30 == 0 => {
                format!("key Escape sleep 0.2 key Escape sleep 0.2 key {}", action / 30 % 6)
            }
            0..3 => format!("{from} sleep 0.05 click 1"),
            3 => format!(
                "{from} mousedown {0} sleep 0.1 {to} sleep 0.1 mouseup {0}",
                random.random_range(1..=3)
            ),
            4 => format!("{from} click --repeat 3 --delay 5 {}", random.random_range(4..=5)),
            _ => format!("key {}", keys.choose(&mut random).unwrap()),
        };
        desktop.xdotool(&format!("{script} sleep 0.05"));
        desktop.assert_is_running(&script);
    }
    for size in ["1 1", "1440 1", "30 900", "1440 900"] {
        desktop.xdotool(&format!(
            "search --name ^Neighbours$ windowsize {size} sleep 0.5 key 0 sleep 0.5 key 1 sleep 0.5"
        ));
        desktop.assert_is_running(size);
    }
    desktop.xdotool("key --delay 300 Escape Escape Escape");
    desktop.wait_for("the whole window again", |screen| screen.get_pixel(1435, 5).0 == [0x1c, 0x20, 0x29]);
}
