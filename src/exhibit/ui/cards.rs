//! A card for each scene, with its emblem, its title and how far the visitor has got.

use bevy_egui::egui::{self, Align, Align2, Color32, Rect, Ui, pos2, vec2};

use super::{
    badges::{sign_ui, stars_ui, tick_ui},
    controls::{fitted_text, is_unclaimed},
};
use crate::{
    city::Land,
    exhibit::{Exhibit, Place, SceneKind},
    grid::Colour,
    picture::{
        Sign,
        art::{Art, Face},
    },
    window::kit::prelude::*,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CardShape {
    /// Numbered, with the title under the emblem.
    Tall,
    /// With the title and the stars beside the emblem.
    Wide,
    /// Numbered, and large enough for a level's map.
    Map,
}

/// Returns the place that was chosen. Enter chooses the first numbered one that is not finished.
pub(super) fn cards_ui(
    ui: &mut Ui,
    exhibit: &Exhibit,
    looks: &Looks,
    (places, shape): (&[Place], CardShape),
    scale: f32,
) -> Option<Place> {
    let (narrowest, most, height) = match shape {
        CardShape::Tall => (155.0, 6, 136.0),
        CardShape::Wide => (230.0, 4, 84.0),
        CardShape::Map => (160.0, 5, 156.0),
    };
    let in_row = ((ui.available_width() / (narrowest * scale)) as usize).clamp(1, most);
    let size = vec2(share_of_row(ui, in_row), height * scale);
    let is_open = |place: &&Place| matches!(place, Place::Scene(index) if !exhibit.has_finished(*index));
    let next = places.iter().find(is_open).copied().filter(|_| shape != CardShape::Wide);
    let mut chosen = next.filter(|_| is_unclaimed(ui, egui::Key::Enter));
    for (row, places) in places.chunks(in_row).enumerate() {
        ui.horizontal(|ui| {
            for (number, &place) in (row * in_row + 1..).zip(places) {
                let card = Card { exhibit, looks, place, number, scale };
                let paint = |ui: &Ui, rect: Rect, _| card.paint(ui, rect.shrink(11.0 * scale), shape);
                if choice_ui(ui, &exhibit.title_of(place), size, Some(place) == next, paint).clicked() {
                    chosen = Some(place);
                }
            }
        });
    }
    chosen
}

struct Card<'a> {
    exhibit: &'a Exhibit,
    looks: &'a Looks,
    place: Place,
    number: usize,
    scale: f32,
}

impl Card<'_> {
    fn paint(&self, ui: &Ui, inner: Rect, shape: CardShape) {
        let Self { exhibit, looks, scale, .. } = *self;
        let emblem = match shape {
            CardShape::Map => vec2((inner.width() - 56.0 * scale).min(124.0 * scale), 88.0 * scale),
            _ => egui::Vec2::splat(inner.height().min(63.0 * scale)),
        };
        let emblem = Rect::from_min_size(inner.min, emblem);
        let beside = inner.with_min_x(emblem.right() + 12.0 * scale);
        let scene =
            if let Place::Scene(index) = self.place { Some((index, &exhibit.scenes[index])) } else { None };
        let has_stars =
            scene.is_some_and(|(_, it)| matches!(it.kind, SceneKind::Challenge | SceneKind::Level));

        let room = match shape {
            CardShape::Wide => {
                beside.with_max_y(beside.bottom() - if has_stars { 22.0 * scale } else { 0.0 })
            }
            _ => inner.with_min_y(emblem.bottom() + 6.0 * scale).expand2(vec2(0.0, 2.0)),
        };
        let title =
            fitted_text(ui, &exhibit.title_of(self.place), bold(17.0 * scale), TEXT, room.size(), Align::Min);
        ui.painter().galley(Align2::LEFT_CENTER.align_size_within_rect(title.size(), room).min, title, TEXT);
        let Some((index, scene)) = scene else {
            return sign_ui(ui, looks, Sign::School, (emblem.center(), emblem.width()), Color32::WHITE);
        };
        emblem_ui(ui, looks, emblem, scene.emblem);
        if shape == CardShape::Wide {
            let stars = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(72.0, 21.0) * scale, beside);
            if has_stars {
                stars_ui(ui, stars, exhibit.stars(index));
            }
            return;
        }
        ui.painter().text(inner.right_top(), Align2::RIGHT_TOP, self.number, bold(26.0 * scale), ACCENT);
        let corner = pos2(inner.right(), emblem.bottom());
        if has_stars {
            let stars = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(54.0, 17.0) * scale);
            stars_ui(ui, stars, exhibit.stars(index));
        } else if exhibit.has_finished(index) {
            tick_ui(ui, corner - vec2(12.0, 14.0) * scale, 10.0 * scale, MINT);
        }
    }
}

fn emblem_ui(ui: &Ui, looks: &Looks, rect: Rect, emblem: &str) {
    let rows: Vec<_> = emblem.split_whitespace().collect();
    let cells = vec2(rows.first().map_or(1, |row| row.len()) as f32, rows.len() as f32);
    let side =
        ((rect.size() / cells).min_elem() * ui.pixels_per_point()).floor().max(1.0) / ui.pixels_per_point();
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let corner = rect.min.round() + side * vec2(x as f32, y as f32);
            let (cell, face) =
                (Rect::from_min_size(corner, egui::Vec2::splat(side)), Face::of(letter.is_uppercase()));
            let (art, tint) = match letter.to_ascii_uppercase() {
                'R' => (Art::Resident(Colour::Red, face), Color32::WHITE),
                'G' => (Art::Resident(Colour::Green, face), Color32::WHITE),
                'O' => (Art::Cell(face), colour32(looks.palette.paint(Colour::Green))),
                '~' | '=' => (Art::Tile, SKY.gamma_multiply(0.7)),
                '^' => (Art::Tile, colour32(Land::Park.paint())),
                '_' => continue,
                _ => (Art::Tile, BACKDROP.gamma_multiply(0.5)),
            };
            looks.paint(ui, art, cell, tint);
        }
    }
}
