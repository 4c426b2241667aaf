//! Sound, through the real ALSA, whose default device is made a file.

use std::fs;

use super::Desktop;

const CORNER_RESIDENT: (u32, u32) = (800, 290);

/// Each time that the device is opened, what is written to it is added to the file `heard`.
fn with_speaker() -> Desktop {
    let desktop = Desktop::new();
    let folder = desktop.folder.path();
    let file = format!("|/bin/cat >>{}/heard", folder.display());
    let config = format!(r#"pcm.default {{ type file slave.pcm {{ type null }} format raw file "{file}" }}"#);
    fs::write(folder.join("alsa.conf"), config).unwrap();
    desktop
}

#[test]
#[ignore = "needs Xvfb, xdotool, ALSA and a Vulkan driver"]
fn a_tap_is_heard_softly_then_the_window_sleeps_and_a_mute_holds_in_a_kiosk() {
    let mut desktop = with_speaker();
    let folder = desktop.folder.path().to_owned();
    let heard = || fs::read(folder.join("heard")).unwrap_or_default();
    desktop.start("--scene story-meet");
    assert!(!folder.join("heard").exists());
    desktop.click(CORNER_RESIDENT);
    desktop.wait_for("a sound", |_| !heard().is_empty());
    desktop.wait_for_sleep();
    let tap = heard();
    let peak = tap.as_chunks().0.iter().map(|&bytes| i16::from_ne_bytes(bytes).unsigned_abs()).max().unwrap();
    assert!((500..6500).contains(&peak) && tap.len() < 2 * 2 * 48_000, "{peak} {}", tap.len());

    desktop.xdotool("key u");
    let preferences = || fs::read_to_string(folder.join("neighbours/preferences.json")).unwrap_or_default();
    desktop.wait_for("the mute being kept", |_| preferences().contains("\"sound\": false"));
    for arguments in ["--scene story-meet", "--scene story-meet --kiosk"] {
        desktop.start(arguments);
        // The screen has the pointer on it, so this looks just above.
        let is_green = |screen: &image::RgbImage| {
            screen[(CORNER_RESIDENT.0, CORNER_RESIDENT.1 - 20)].0 == [0x45, 0xd9, 0xa6]
        };
        desktop.click(CORNER_RESIDENT);
        desktop.wait_for("the tap's effect", is_green);
        desktop.wait_for_sleep();
        assert!(heard() == tap, "{arguments}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ALSA and a Vulkan driver"]
fn with_no_device_nothing_is_printed() {
    let mut desktop = Desktop::new();
    let folder = desktop.folder.path().to_owned();
    fs::write(folder.join("alsa.conf"), "pcm.default { type hw card nowhere }").unwrap();
    let mut command = desktop.command(crate::child::NEIGHBOURS, "--scene story-meet");
    desktop.start_command(command.stderr(fs::File::create(folder.join("errors")).unwrap()));
    desktop.click(CORNER_RESIDENT);
    let maps = format!("/proc/{}/maps", desktop.program().0.id());
    desktop.wait_for("ALSA being loaded", |_| fs::read_to_string(&maps).unwrap().contains("libasound"));
    desktop.wait_for_sleep();
    assert_eq!(fs::read_to_string(folder.join("errors")).unwrap(), "");
}
