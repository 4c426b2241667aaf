//! The bar under the board: the timeline, play, back, step, replay, pin and speed.

use bevy::prelude::*;
use bevy_egui::{
    EguiInput, EguiPrimaryContextPass,
    egui::{self, Align2, vec2},
};

use crate::{
    language::{count, tr, trf},
    window::{
        board::View,
        kit::prelude::*,
        session::{
            PerTab, Tab,
            clock::{ApplyIntents, Pace, Playback, PlaybackIntent},
            history::{History, timeline_ui},
            keyboard::{Pressed, ReadKeys},
            tabs::TabInfo,
        },
    },
    words::capitalised,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, transport_ui.in_set(UiSet::Transport)).add_systems(
        PreUpdate,
        (obey_keys.after(ReadKeys).before(ApplyIntents), notice_clicks.in_set(ReadKeys)),
    );
}

fn transport_ui(
    mut regions: Regions,
    (tab, shown): (Res<Tab>, Res<TabInfo>),
    (playbacks, histories, views): (Res<PerTab<Playback>>, Res<PerTab<History>>, Res<PerTab<View>>),
    pace: Res<Pace>,
    mut intents: MessageWriter<PlaybackIntent>,
) {
    let (playback, history, Some(driver)) = (&playbacks[*tab], &histories[*tab], shown.driver()) else {
        return;
    };
    let mut ui = regions.ui("transport", |layout| layout.transport);
    let (whole, is_compact) = (ui.max_rect(), regions.layout.is_compact);
    let bar =
        if is_compact { whole } else { whole.shrink2(vec2(12.0, 0.0)).with_max_y(whole.bottom() - 10.0) };
    ui.painter().rect_filled(bar, if is_compact { 0 } else { 14 }, PANEL);
    let (padding, upper_height) =
        if is_compact { (vec2(6.0, 4.0), FINGER + 4.0) } else { (vec2(12.0, 8.0), 34.0) };
    let (upper, lower) = bar.shrink2(padding).split_top_bottom_at_y(bar.top() + upper_height);
    let mut row = |rect| row_in(&mut ui, rect, egui::Layout::left_to_right);

    let (noun, ui) = (pace.step_noun, &mut row(upper));
    let step = format!("{} {}", capitalised(tr(noun)), count(pace.step));
    let corner = upper.right_center() + vec2(0.0, 3.0);
    ui.painter().text(corner, Align2::RIGHT_CENTER, step, bold(15.0), TEXT);
    let digits = count(history.timeline.end).chars().count().max(5) as f32;
    let room = (width_of(ui, &capitalised(tr(noun)), &bold(15.0)) + 9.0).max(51.0) + 9.0 * digits;
    let asked = timeline_ui(ui, history, pace.step, upper.width() - room, driver.has_logarithmic_time());
    intents.write_batch(asked.map(PlaybackIntent::GoTo));

    let (width, ui) = (if bar.width() < 620.0 { 58.0 } else { 76.0 }, &mut row(lower));
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (6.0, 2.0);
    let width = if is_compact { share_of_row(ui, 5) } else { width };
    let play = if playback.is_playing { tr("Pause") } else { tr("Play") };
    let pin = if views[*tab].has_pin { tr("Unpin") } else { tr("Pin") };
    let buttons = [
        (play, Action::PlayOrPause, tr("Play or pause")),
        (tr("Back"), Action::Back, tr("One step back")),
        (tr("Step"), Action::Step, tr("One step")),
        (tr("Replay"), Action::Replay, tr("The same start again, under the present rule")),
        (pin, Action::Pin, tr("Keep this moment on show beside the present")),
    ];
    for (label, action, meaning) in buttons.into_iter().take(if is_compact { 4 } else { 5 }) {
        let is_of_use = action != Action::Back || pace.step > history.timeline.first();
        let button = ui
            .add_enabled_ui(is_of_use, |ui| button_ui(ui, label, width, action == Action::PlayOrPause))
            .inner;
        if button.on_hover_text(action.hint(meaning)).clicked() {
            intents.write_batch(intent_of(action));
        }
    }

    let (mut speed, fastest) = (playback.speed as u32, driver.speeds().len() as u32 - 1);
    let words = speed_in_words(driver.speeds()[playback.speed], &pace, noun);
    if is_compact {
        let more = egui::Popup::from_toggle_button_response(&button_ui(ui, tr("More"), width, false));
        more.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).gap(6.0).show(|ui| {
            fit_width(ui, 240.0);
            let is_moved = slider_ui(ui, tr("Speed"), words, &mut speed, 0..=fastest);
            intents.write_batch(is_moved.then_some(PlaybackIntent::SetSpeed(speed as usize)));
            if button_ui(ui, pin, ui.available_width(), false).clicked() {
                intents.write(PlaybackIntent::Pin);
                ui.close();
            }
        });
        return;
    }
    let is_narrow = ui.available_width() < 260.0;
    let label = ui.painter().layout_no_wrap(words, regular(if is_narrow { 12.0 } else { 13.0 }), MUTED);
    let corner = if is_narrow { lower.right_top() + vec2(0.0, 9.0) } else { lower.right_center() };
    ui.painter().galley(Align2::RIGHT_CENTER.anchor_size(corner, label.size()).min, label, MUTED);
    let rest = ui.available_rect_before_wrap().shrink2(vec2(4.0, 0.0));
    let rest =
        if is_narrow { rest.with_min_y(rest.top() + 16.0) } else { rest.with_max_x(rest.right() - 138.0) };
    if track_ui(&mut row(rest), tr("Speed"), &mut speed, 0..=fastest, rest.width().max(30.0)) {
        intents.write(PlaybackIntent::SetSpeed(speed as usize));
    }
}

const fn intent_of(action: Action) -> Option<PlaybackIntent> {
    Some(match action {
        Action::PlayOrPause => PlaybackIntent::PlayOrPause,
        Action::Step => PlaybackIntent::Step,
        Action::Back => PlaybackIntent::Back,
        Action::ToStart => PlaybackIntent::GoTo(0),
        Action::ToEnd => PlaybackIntent::GoTo(u64::MAX),
        Action::Replay => PlaybackIntent::Replay,
        Action::Pin => PlaybackIntent::Pin,
        Action::Undo => PlaybackIntent::Undo,
        Action::Redo => PlaybackIntent::Redo,
        _ => return None,
    })
}

/// The speed asked for, or the real one where that falls short of it.
fn speed_in_words(wanted: f64, pace: &Pace, noun: &str) -> String {
    let measured = pace.measured.map(|steps| steps / pace.stride.unwrap_or(1) as f64);
    match measured.filter(|&measured| wanted > 8.0 && measured < 0.75 * wanted).unwrap_or(wanted) {
        f64::INFINITY => tr("as fast as possible").into(),
        speed if pace.stride.is_some() => trf!("{n} {n|leap|leaps} a second", n = speed.ceil() as u64),
        speed if speed < 0.75 => {
            trf!("1 {noun} in {seconds} seconds", noun = tr(noun), seconds = (1.0 / speed).round() as u64)
        }
        speed if speed >= 1e6 => trf!("{n} {n|million|million} a second", n = (speed / 1e6).round() as u64),
        speed if speed >= 1e4 => trf!("{n} a second", n = (speed / 1e3).round() as u64 * 1000),
        speed if noun == "test" => trf!("{n} {n|test|tests} a second", n = speed.round() as u64),
        speed => trf!("{n} {n|step|steps} a second", n = speed.round() as u64),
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
    for &action in pressed.iter() {
        if let Action::Slower | Action::Faster = action {
            speed = speed.saturating_add_signed(if action == Action::Faster { 1 } else { -1 });
            intents.write(PlaybackIntent::SetSpeed(speed));
        }
        intents.write_batch(intent_of(action));
    }
}
