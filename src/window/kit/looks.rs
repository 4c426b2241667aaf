//! How the viewer likes things shown, and the residents' art for use in panels.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use serde::{Deserialize, Serialize};

use super::widgets::{heading_ui, muted, segments_ui, toggle_ui};
use crate::{
    grid::Position,
    language::{Language, tr},
    picture::{Palette, Style, art::Art},
    window::kit::modal::fit_width,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Looks>();
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Looks {
    pub(crate) palette: Palette,
    /// Whether residents travel and fidget.
    #[serde(rename = "motion")]
    pub(crate) has_motion: bool,
    /// The size of text and controls, in percent.
    #[serde(rename = "text_size")]
    pub(crate) scale: u32,
    /// The one that was chosen in the menu. The [`Language`] resource is the one in force.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) language: Option<Language>,
    #[serde(rename = "sound", skip_serializing_if = "is_on")]
    pub(crate) has_sound: bool,
}

const fn is_on(switch: &bool) -> bool {
    *switch
}

impl Default for Looks {
    fn default() -> Self {
        Self { palette: default(), has_motion: true, scale: 100, language: None, has_sound: true }
    }
}

impl Looks {
    pub(crate) fn next_palette(&mut self) {
        self.palette = match self.palette {
            Palette::RedAndGreen => Palette::BlueAndAmber,
            Palette::BlueAndAmber | Palette::Neutral => Palette::RedAndGreen,
        };
    }

    pub(crate) fn style(&self, cells: &CellLooks) -> Style {
        Style { palette: self.palette, is_by_age: cells.is_by_age }
    }

    /// Returns the language that was chosen.
    pub(crate) fn menu_ui(&mut self, ui: &mut Ui) -> Option<Language> {
        fit_width(ui, 270.0);
        heading_ui(ui, tr("Colours"));
        segments_ui(
            ui,
            &mut self.palette,
            &[(Palette::RedAndGreen, tr("Red, green")), (Palette::BlueAndAmber, tr("Blue, amber"))],
        );
        ui.label(muted(tr("The people of a census keep neutral colours.")).size(12.5));
        heading_ui(ui, tr("Size of text"));
        segments_ui(ui, &mut self.scale, &[(85, tr("Small")), (100, tr("Normal")), (120, tr("Large"))]);
        ui.add_space(4.0);
        toggle_ui(ui, tr("Motion"), &mut self.has_motion);
        toggle_ui(ui, tr("Sound"), &mut self.has_sound);

        heading_ui(ui, tr("Language"));
        let mut language = Language::in_force();
        let is_chosen = segments_ui(ui, &mut language, &Language::ALL.map(|it| (it, it.name())));
        ui.label(muted(tr("French, Spanish and German are model-translated.")).size(12.5));
        is_chosen.then(|| *self.language.insert(language))
    }

    /// Paints `art` in a panel, as the board would.
    pub(crate) fn paint(&self, ui: &Ui, art: Art, rect: Rect, tint: Color32) {
        type Textures = HashMap<(Art, Palette, u32), TextureHandle>;
        let context = ui.ctx();
        let side = (rect.width() * context.pixels_per_point()).round().clamp(1.0, 512.0) as u32;
        let key = (art, self.palette, side);

        let known = context
            .data_mut(|data| data.get_temp_mut_or_default::<Textures>(egui::Id::NULL).get(&key).cloned());
        let texture = known.unwrap_or_else(|| {
            let image = ColorImage::from_rgba_unmultiplied([side as usize; 2], &art.draw(self.palette, side));
            let texture = context.load_texture("art", image, TextureOptions::LINEAR);
            context.data_mut(|data| {
                let textures = data.get_temp_mut_or_default::<Textures>(egui::Id::NULL);
                // Dragging a corner of the window passes through a great many sizes.
                if textures.len() > 256 {
                    textures.clear();
                }
                textures.insert(key, texture.clone());
            });
            texture
        });
        ui.painter().image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
    }
}

/// How one tab's cells are drawn.
#[derive(Default)]
pub(crate) struct CellLooks {
    pub(crate) is_by_age: bool,
    /// A cell that the tab draws for itself.
    pub(crate) left_out: Option<Position>,
}
