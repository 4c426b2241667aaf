//! The bar under the board: play, step, replay and speed.

use bevy::prelude::*;
use bevy_egui::{
    EguiInput, EguiPrimaryContextPass,
    egui::{self, Align, Align2, UiBuilder, vec2},
};

use super::{
    PerTab, Tab, UiSet,
    layout::{Layout, Regions},
    playback::{ApplyIntents, Pace, Playback, PlaybackIntent, driver},
    shortcuts::{Action, Pressed, ReadKeys},
    theme::{self, bold, regular},
    widgets::{button_ui, track_ui},
};
use crate::words::{capitalised, count, plural};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, transport_ui.in_set(UiSet::Transport)).add_systems(
        PreUpdate,
        (obey_keys.after(ReadKeys).before(ApplyIntents), notice_clicks.in_set(ReadKeys)),
    );
}

fn transport_ui(
    mut regions: Regions,
    tab: Res<Tab>,
    playbacks: Res<PerTab<Playback>>,
    pace: Res<Pace>,
    mut intents: MessageWriter<PlaybackIntent>,
) {
    let (playback, Some(driver)) = (&playbacks[*tab], driver(*tab)) else { return };
    let mut ui = regions.ui("transport", |layout| layout.transport);
    let bar = ui.max_rect().shrink2(vec2(12.0, 0.0)).with_max_y(ui.max_rect().bottom() - 12.0);
    ui.painter().rect_filled(bar, 14, theme::PANEL);
    let ui = &mut ui.new_child(
        UiBuilder::new().max_rect(bar.shrink(12.0)).layout(egui::Layout::left_to_right(Align::Center)),
    );

    let width = if bar.width() < 620.0 { 68.0 } else { 84.0 };
    for (label, action, meaning, intent) in [
        (
            if playback.is_playing { "Pause" } else { "Play" },
            Action::PlayOrPause,
            "Play or pause",
            PlaybackIntent::PlayOrPause,
        ),
        ("Step", Action::Step, "One step", PlaybackIntent::Step),
        ("Replay", Action::Replay, "The same start again, under the present rule", PlaybackIntent::Replay),
    ] {
        if button_ui(ui, label, width, action == Action::PlayOrPause)
            .on_hover_text(action.hint(meaning))
            .clicked()
        {
            intents.write(intent);
        }
    }

    ui.add_space(6.0);
    let (mut speed, fastest) = (playback.speed as u32, driver.speeds.len() as u32 - 1);
    if track_ui(ui, "Speed", &mut speed, 0..=fastest, (ui.available_width() - 172.0).max(40.0)) {
        intents.write(PlaybackIntent::SetSpeed(speed as usize));
    }

    let noun = pace.step_noun;
    let step = format!("{} {}", capitalised(noun), count(pace.step));
    let corner = ui.max_rect().right_center();
    ui.painter().text(corner, Align2::RIGHT_BOTTOM, step, bold(15.0), theme::TEXT);
    let speed = speed_in_words(driver.speeds[playback.speed], pace.measured, noun);
    ui.painter().text(corner + vec2(0.0, 2.0), Align2::RIGHT_TOP, speed, regular(13.0), theme::MUTED);
}

/// The speed asked for, or the real one where that falls short of it.
fn speed_in_words(wanted: f64, measured: Option<f64>, noun: &str) -> String {
    match measured.filter(|&measured| wanted > 8.0 && measured < 0.75 * wanted).unwrap_or(wanted) {
        f64::INFINITY => "as fast as possible".into(),
        speed if speed < 0.75 => format!("1 {noun} in {:.0} seconds", 1.0 / speed),
        speed if speed >= 1e6 => format!("{:.0} million a second", speed / 1e6),
        speed if speed >= 1e4 => format!("{} a second", count((speed / 1e3).round() as u64 * 1000)),
        speed => format!("{} a second", plural(speed.round() as u64, noun)),
    }
}

fn notice_clicks(inputs: Query<&EguiInput>, layout: Res<Layout>, mut pace: ResMut<Pace>) {
    let mut events = inputs.iter().flat_map(|input| &input.events);
    pace.has_click_waiting = events.any(
        |event| matches!(event, egui::Event::PointerButton { pos, .. } if layout.transport.contains(*pos)),
    );
}

fn obey_keys(
    pressed: Res<Pressed>,
    tab: Res<Tab>,
    playbacks: Res<PerTab<Playback>>,
    mut intents: MessageWriter<PlaybackIntent>,
) {
    let mut speed = playbacks[*tab].speed;
    for action in pressed.iter() {
        intents.write(match action {
            Action::PlayOrPause => PlaybackIntent::PlayOrPause,
            Action::Step => PlaybackIntent::Step,
            Action::Replay => PlaybackIntent::Replay,
            Action::Slower | Action::Faster => {
                speed = speed.saturating_add_signed(if *action == Action::Faster { 1 } else { -1 });
                PlaybackIntent::SetSpeed(speed)
            }
            _ => continue,
        });
    }
}
