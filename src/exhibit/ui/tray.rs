//! The Planner's tools, its coins, and the hearts that its stars need.

use bevy_egui::egui::{self, Align2, Color32, Rect, Ui, lerp, pos2, vec2};

use super::{
    badges::{sign_ui, star_ui},
    controls::fitted_text,
};
use crate::{
    exhibit::{
        Line, Script,
        page::{Scoreboard, Tray},
    },
    picture::Sign,
    window::kit::{prelude::*, spoken::painted_text_ui},
};

const HEART: Color32 = Color32::from_rgb(0xff, 0xa8, 0xd2);
const DIMMED: Color32 = Color32::from_gray(110);

/// Returns the name of the tool that was chosen.
pub(super) fn tray_ui(
    ui: &mut Ui,
    tray: &Tray,
    script: &Script,
    looks: &Looks,
    scale: f32,
) -> Option<&'static str> {
    let mut chosen = None;
    // A phone has room for no more than the pictures.
    let is_brief = is_compact(ui) && ui.ctx().viewport_rect().size().min_elem() < 400.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0 * scale;
        let slots = tray.cards.len() + usize::from(is_brief && tray.coins.is_some());
        let size =
            vec2(share_of_row(ui, slots).min(124.0 * scale), if is_brief { 42.0 } else { 96.0 * scale });
        for card in &tray.cards {
            let (label, tint) =
                (script.word(card.name), if card.is_affordable { Color32::WHITE } else { DIMMED });
            let paint = |ui: &Ui, rect: Rect, colour| {
                let (side, coin) = if is_brief { (26.0, 8.0) } else { (38.0 * scale, 13.0 * scale) };
                let middle =
                    rect.center_top() + vec2(0.0, side / 2.0 + if is_brief { 4.0 } else { 7.0 * scale });
                sign_ui(ui, looks, card.sign, (middle, side), tint);
                let cost = card.cost.unwrap_or(0);
                for place in 0..cost {
                    let across = (place as f32 - (cost - 1) as f32 / 2.0) * coin;
                    sign_ui(
                        ui,
                        looks,
                        Sign::Coin,
                        (middle + vec2(across, side / 2.0 + if is_brief { 2.0 } else { 0.6 * coin }), coin),
                        tint,
                    );
                }
                if !is_brief {
                    let room = rect.with_min_y(middle.y + side / 2.0 + 13.0 * scale).shrink(2.0);
                    let words =
                        fitted_text(ui, label, bold(14.0 * scale), colour, room.size(), egui::Align::Center);
                    ui.painter().galley(room.center() - vec2(0.0, words.size().y / 2.0), words, colour);
                }
            };
            if choice_ui(ui, label, size, card.name == tray.chosen, paint).clicked() {
                chosen = Some(card.name);
            }
        }
        if let Some((left, _)) = tray.coins.filter(|_| is_brief) {
            let (_, rect) = ui.allocate_space(size);
            sign_ui(ui, looks, Sign::Coin, (rect.left_center() + vec2(11.0, 0.0), 16.0), Color32::WHITE);
            ui.painter().text(
                rect.left_center() + vec2(22.0, 0.0),
                Align2::LEFT_CENTER,
                left,
                bold(16.0),
                TEXT,
            );
        }
    });
    if let Some((left, all)) = tray.coins.filter(|_| !is_brief) {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), 22.0 * scale));
        let pitch = 21.0 * scale;
        for coin in 0..all {
            let centre = row.left_center() + vec2((coin as f32 + 0.5) * pitch, 0.0);
            match coin < left {
                true => sign_ui(ui, looks, Sign::Coin, (centre, pitch), Color32::WHITE),
                false => _ = ui.painter().circle_stroke(centre, 0.38 * pitch, (1.5, HOVERED)),
            }
        }
        let (words, at) =
            (script.say(&Line::new("planner.coins").with("coins", left)), all as f32 * pitch + 8.0 * scale);
        let rect = ui.painter().text(
            row.left_center() + vec2(at, 0.0),
            Align2::LEFT_CENTER,
            &words,
            regular(16.0 * scale),
            MUTED,
        );
        painted_text_ui(ui, "coins", rect, &words);
    }
    chosen
}

/// A bar that fills with hearts, and has a star over each goal.
pub(super) fn scoreboard_ui(ui: &mut Ui, board: &Scoreboard, script: &Script, looks: &Looks, scale: f32) {
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), 66.0 * scale));
    let (label, track) = rect.split_left_right_at_x(rect.left() + 86.0 * scale);
    let bar = Rect::from_x_y_ranges(track.x_range(), track.top() + 30.0 * scale..=track.top() + 44.0 * scale);
    let heart = pos2(label.left() + 15.0 * scale, bar.center().y);
    sign_ui(ui, looks, Sign::Heart, (heart, 32.0 * scale), Color32::WHITE);
    let figure = board.score.map_or("?".into(), |score| score.to_string());
    ui.painter().text(
        heart + vec2(21.0 * scale, 0.0),
        Align2::LEFT_CENTER,
        figure,
        bold(28.0 * scale),
        HEART,
    );

    // The goals lie close together, so the bar gives each an equal share of its length.
    let ([one, two, three], score) = (board.goals.map(|goal| goal as f32), board.score.unwrap_or(0) as f32);
    let stops = [(0.0, 0.0), (one, 0.45), (two, 0.68), (three, 0.91), (three * 1.1, 1.0)];
    let along = stops
        .windows(2)
        .find(|pair| score < pair[1].0)
        .map_or(1.0, |pair| egui::remap(score, pair[0].0..=pair[1].0, pair[0].1..=pair[1].1));
    let shown = ui.ctx().animate_value_with_time(id, along, if looks.has_motion { 0.3 } else { 0.0 });
    ui.painter().rect_filled(bar, 5, CONTROL);
    ui.painter().rect_filled(bar.with_max_x(lerp(bar.x_range(), shown)), 5, HEART);
    for &(goal, along) in &stops[1..4] {
        let x = lerp(bar.x_range(), along);
        star_ui(ui, pos2(x, track.top() + 13.0 * scale), 26.0 * scale, board.is_final && score >= goal);
        ui.painter().vline(x, bar.y_range().expand(2.0), (2.0, TEXT));
        ui.painter().text(
            pos2(x, bar.bottom() + 4.0 * scale),
            Align2::CENTER_TOP,
            goal,
            bold(15.0 * scale),
            TEXT,
        );
    }
    painted_text_ui(ui, "goals", rect, &script.say(&board.line()));
}
