//! The gallery of rules: a card for each, with a picture of what it makes.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, ColorImage, Rect, TextureHandle, Ui, pos2, vec2};

use super::session::LifeIntent;
use crate::{
    language::tr,
    life::{
        Life, LifeBoard,
        families::gallery::{GALLERY, Showpiece},
        picture::board_image,
    },
    picture::{Painter, Style},
    window::kit::prelude::*,
};

#[derive(Resource, Default)]
pub(super) struct Gallery {
    pub(super) is_open: bool,
    /// One is made in each frame, until each rule has its own.
    pictures: Vec<TextureHandle>,
}

fn picture_of(piece: &Showpiece, style: Style) -> Result<ColorImage> {
    let mut life = Life::set_up(&piece.settings(1)?)?;
    life.run(60)?;
    let ground = life.board().size().map(Into::into);
    let image = Painter::new(if life.board().cell_rule().is_hexagonal() { 1000 } else { 400 }, style)
        .paint(&board_image::<LifeBoard>(life.world(), ground, false));
    Ok(ColorImage::from_rgb([image.width(), image.height()].map(|side| side as usize), &image))
}

pub(super) fn gallery_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    mut gallery: ResMut<Gallery>,
    mut intents: MessageWriter<LifeIntent>,
) -> Result {
    if !gallery.is_open {
        return Ok(());
    }
    let context = regions.context();
    if let Some(piece) = GALLERY.get(gallery.pictures.len()) {
        let picture = picture_of(piece, Style { palette: looks.palette, is_by_age: false })?;
        gallery.pictures.push(context.load_texture(piece.name, picture, egui::TextureOptions::LINEAR));
        context.request_repaint();
    }
    let room = room_in_modal(&context).min(vec2(900.0, 640.0));
    let modal = modal_ui(&context, "gallery", room.x, |ui| {
        let mut chosen = None;
        scroll_beyond(room.y - 50.0).show(ui, |ui| {
            let in_row = ((ui.available_width() / 170.0) as usize).clamp(1, 4);
            let size = vec2(share_of_row(ui, in_row), 184.0);
            for first in (0..GALLERY.len()).step_by(in_row) {
                ui.horizontal(|ui| {
                    for (index, piece) in GALLERY.iter().enumerate().skip(first).take(in_row) {
                        let paint = |ui: &Ui, rect: Rect, _| {
                            card_ui(ui, rect.shrink(8.0), piece, gallery.pictures.get(index))
                        };
                        chosen = choice_ui(ui, piece.name, size, false, paint)
                            .clicked()
                            .then_some(index)
                            .or(chosen);
                    }
                });
            }
        });
        (chosen, button_ui(ui, tr("Close"), ui.available_width(), false).clicked())
    });
    let (chosen, is_closed) = modal.inner;
    intents.write_batch(chosen.map(LifeIntent::Show));
    gallery.is_open = chosen.is_none() && !is_closed && !modal.should_close();
    Ok(())
}

fn card_ui(ui: &Ui, rect: Rect, piece: &Showpiece, picture: Option<&TextureHandle>) {
    let (frame, below) = rect.split_top_bottom_at_y(rect.top() + 108.0);
    if let Some(picture) = picture {
        // A board of hexagons is a rhombus, of which the middle is shown.
        let across = if picture.aspect_ratio() > 1.0 { 0.4 } else { 0.7 };
        let part = Rect::from_center_size(
            pos2(0.5, 0.5),
            vec2(across, across * picture.aspect_ratio() / frame.aspect_ratio()),
        );
        ui.painter().image(picture.id(), frame, part, Color32::WHITE);
    }
    let name = ui.painter().text(below.min + vec2(0.0, 5.0), Align2::LEFT_TOP, piece.name, bold(15.0), TEXT);
    let words = ui.painter().layout(tr(piece.description).into(), regular(13.0), MUTED, below.width());
    ui.painter().galley(name.left_bottom() + vec2(0.0, 2.0), words, MUTED);
}
