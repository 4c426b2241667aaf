//! The two pages that scenes are chosen from: the story's contents, and the Planner's levels.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::{
    cards::{CardShape, cards_ui},
    class::class_buttons_ui,
    controls::{big_button_ui, scales, shrinking_ui},
    way::languages_ui,
};
use crate::{
    exhibit::{Exhibit, Place, SceneKind},
    language::Language,
    window::kit::prelude::*,
};

pub(super) fn contents_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    (mut exhibit, mut language): (ResMut<Exhibit>, ResMut<Language>),
) {
    if !matches!(exhibit.place, Place::Contents | Place::Levels) {
        return;
    }
    let ((scale, text_scale), page) = (scales(&mut regions, &looks), regions.layout.page);
    let (is_kiosk, mut wanted) = (exhibit.patience.is_some(), *language);
    let (mut chosen, mut is_forgetting) = (None, false);
    let margin = vec2(if regions.layout.is_compact { 16.0 } else { 48.0 }, 16.0) * scale;
    shrinking_ui(&mut regions.ui("contents", |_| page), &exhibit, margin, |ui, fit| {
        let (scale, text_scale) = (scale * fit, text_scale * fit);
        let say = |key, font, colour| RichText::new(exhibit.script.word(key)).font(font).color(colour);
        let mut section_ui = |ui: &mut Ui, heading: Option<_>, places: Vec<Place>, shape| {
            heading
                .into_iter()
                .for_each(|heading| _ = ui.label(say(heading, bold(18.0 * text_scale), ACCENT)));
            chosen = cards_ui(ui, &exhibit, &looks, (&places, shape), text_scale).or(chosen);
        };
        let of_kind = |kind| exhibit.scenes_of(kind).into_iter().map(Place::Scene);
        // The top of an upright kiosk is beyond a child's reach.
        if is_kiosk && page.height() > page.width() {
            ui.add_space(0.14 * page.height());
        }
        ui.spacing_mut().item_spacing = egui::Vec2::splat(9.0 * scale);
        if exhibit.place == Place::Levels {
            ui.label(say("planner.heading", bold(30.0 * text_scale), TEXT));
            ui.label(say("planner.about", regular(18.0 * text_scale), TEXT));
            section_ui(ui, None, of_kind(SceneKind::Level).collect(), CardShape::Map);
            ui.label(say("planner.toys", regular(16.0 * text_scale), MUTED));
        } else {
            ui.label(say("contents.heading", bold(30.0 * text_scale), TEXT));
            let chapters = exhibit.chapters.iter().copied().map(Place::Scene).collect();
            section_ui(ui, Some("contents.story"), chapters, CardShape::Tall);
            let games = [Place::Levels]
                .into_iter()
                .chain(of_kind(SceneKind::FreePlay))
                .chain(of_kind(SceneKind::Challenge));
            if exhibit.lesson().is_none() {
                section_ui(ui, Some("contents.challenges"), games.collect(), CardShape::Wide);
            }
            class_buttons_ui(ui, &exhibit, text_scale);
            ui.label(say("contents.credit", regular(14.0 * text_scale), MUTED));
            let can_forget = !is_kiosk && !exhibit.finished.is_empty();
            is_forgetting =
                can_forget && ui.button(say("contents.forget", regular(14.0 * text_scale), TEXT)).clicked();
        }
        if is_kiosk {
            let back = exhibit.script.word("contents");
            if exhibit.place == Place::Levels && big_button_ui(ui, back, text_scale, false).clicked() {
                chosen = Some(Place::Contents);
            }
            languages_ui(ui, &mut wanted, text_scale);
        }
    });
    language.set_if_neq(wanted);
    if is_forgetting {
        exhibit.forget_story();
    }
    chosen.into_iter().for_each(|place| exhibit.go(place));
}
