//! Every chapter and challenge, to choose from.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Rect, RichText, Ui, pos2, vec2};

use super::{
    controls::{is_unclaimed, scales},
    panel::{stars_ui, tick_ui},
};
use crate::{
    exhibit::{Exhibit, Place, SceneKind},
    grid::Colour,
    picture::art::{Art, Face},
    window::kit::prelude::*,
};

pub(super) fn contents_ui(mut regions: Regions, looks: Res<Looks>, mut exhibit: ResMut<Exhibit>) {
    if exhibit.place != Place::Contents {
        return;
    }
    let (scale, text_scale) = scales(&mut regions, &looks);
    let (mut whole, mut chosen) = (regions.ui("contents", |layout| layout.page), None);
    let mut is_forgetting = false;
    let say = |key, font, colour| RichText::new(exhibit.script.word(key)).font(font).color(colour);
    let margin = vec2(if regions.layout.is_compact { 16.0 } else { 48.0 }, 18.0) * scale;
    let sections = [("contents.story", false, 6), ("contents.challenges", true, 3)];
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(10.0 * scale);
        ui.label(say("contents.heading", bold(30.0 * text_scale), TEXT));
        for (heading, is_challenge, most) in
            sections.into_iter().filter(|it| !it.1 || exhibit.lesson().is_none())
        {
            let narrowest = if is_challenge { 290.0 } else { 175.0 } * text_scale;
            let in_row = ((ui.available_width() / narrowest) as usize).clamp(1, most);
            ui.add_space(4.0 * scale);
            ui.label(say(heading, bold(18.0 * text_scale), ACCENT));

            let size = vec2(share_of_row(ui, in_row), if is_challenge { 84.0 } else { 144.0 } * text_scale);
            let scenes =
                if is_challenge { exhibit.scenes_of(SceneKind::Challenge) } else { exhibit.chapters.clone() };
            for row in scenes.chunks(in_row) {
                ui.horizontal(|ui| {
                    let is_chosen = |&index: &usize| card_ui(ui, &exhibit, &looks, index, size, text_scale);
                    chosen = row.iter().copied().filter(is_chosen).last().or(chosen);
                });
            }
        }
        ui.add_space(4.0 * scale);
        super::class::class_buttons_ui(ui, &exhibit, text_scale);
        ui.label(say("contents.credit", regular(14.0 * text_scale), MUTED));
        let can_forget = exhibit.patience.is_none() && !exhibit.finished.is_empty();
        is_forgetting =
            can_forget && ui.button(say("contents.forget", regular(14.0 * text_scale), TEXT)).clicked();
    };
    let scroll = egui::ScrollArea::vertical().auto_shrink(false);
    scroll.show(&mut whole, |ui| egui::Frame::NONE.inner_margin(margin).show(ui, contents));
    if is_forgetting {
        exhibit.forget_story();
    }
    if let Some(index) = chosen {
        exhibit.go(Place::Scene(index));
    }
}

/// Returns whether it was chosen.
fn card_ui(
    ui: &mut Ui,
    exhibit: &Exhibit,
    looks: &Looks,
    index: usize,
    size: egui::Vec2,
    scale: f32,
) -> bool {
    let (scene, key) = (&exhibit.scenes[index], format!("{}.title", exhibit.scenes[index].name));
    let title = exhibit.script.word(&key);
    let is_next = exhibit.chapters.iter().find(|&&chapter| !exhibit.has_finished(chapter)) == Some(&index);
    let paint = |ui: &Ui, rect: Rect, _| {
        let inner = rect.shrink(12.0 * scale);
        let emblem = Rect::from_min_size(inner.min, egui::Vec2::splat(inner.height().min(72.0 * scale)));
        emblem_ui(ui, looks, emblem, scene.emblem);
        let words = |width| ui.painter().layout(title.into(), bold(17.0 * scale), TEXT, width);
        let place = exhibit.chapters.iter().position(|&chapter| chapter == index);
        if place.is_none() {
            let beside = inner.with_min_x(emblem.right() + 14.0 * scale);
            ui.painter().galley(beside.min, words(beside.width()), TEXT);
            let stars = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(92.0, 28.0) * scale, beside);
            stars_ui(ui, stars, exhibit.stars(index));
        } else {
            ui.painter().text(
                inner.right_top(),
                Align2::RIGHT_TOP,
                place.unwrap_or(index) + 1,
                bold(26.0 * scale),
                ACCENT,
            );
            ui.painter().galley(emblem.left_bottom() + vec2(0.0, 10.0 * scale), words(inner.width()), TEXT);
            if exhibit.has_finished(index) {
                let centre = pos2(inner.right() - 12.0 * scale, emblem.bottom() - 16.0 * scale);
                tick_ui(ui, centre, 10.0 * scale, MINT);
            }
        }
    };
    choice_ui(ui, title, size, is_next, paint).clicked() || is_next && is_unclaimed(ui, egui::Key::Enter)
}

fn emblem_ui(ui: &Ui, looks: &Looks, rect: Rect, emblem: &str) {
    let side = (rect.width() / 3.0).floor();
    for (place, letter) in emblem.chars().filter(|&letter| letter != ' ').enumerate() {
        let face = Face::of(letter.is_uppercase());
        let (art, tint) = match letter.to_ascii_uppercase() {
            'R' => (Art::Resident(Colour::Red, face), Color32::WHITE),
            'G' => (Art::Resident(Colour::Green, face), Color32::WHITE),
            'O' => (Art::Cell(face), colour32(looks.palette.paint(Colour::Green))),
            _ => (Art::Tile, BACKDROP.gamma_multiply(0.5)),
        };
        let corner = rect.min.round() + side * vec2((place % 3) as f32, (place / 3) as f32);
        looks.paint(ui, art, Rect::from_min_size(corner, egui::Vec2::splat(side)), tint);
    }
}
