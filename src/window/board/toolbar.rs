//! The strip beside the board: a model's tools at the top, and the zoom at the bottom.
//!
//! In a compact layout it is a row under the board.

use bevy::{
    ecs::system::SystemParam,
    prelude::{MessageWriter, Res},
};
use bevy_egui::egui::{self, Align, Align2, Color32, Pos2, Rect, Shape, Stroke, Ui, UiBuilder, vec2};

use super::BoardPointer;
use crate::{
    language::tr,
    picture::art::Art,
    window::{
        kit::{
            fitting::width_of,
            layout::Regions,
            looks::Looks,
            shortcuts::Action,
            theme::{FINGER, regular},
            widgets::choice_ui,
        },
        session::{PerTab, Tab, clock::PlaybackIntent, history::History},
    },
};

#[derive(Clone, Copy)]
pub(crate) enum Icon {
    Art(Art, Color32),
    /// Lines through points on a square from -1 to 1, with y down.
    Lines(&'static [&'static [(f32, f32)]]),
}

impl Icon {
    pub(crate) const HAND: Self = Self::Lines(&[
        &[(-1.0, 0.0), (1.0, 0.0)],
        &[(0.0, -1.0), (0.0, 1.0)],
        &[(-0.65, -0.35), (-1.0, 0.0), (-0.65, 0.35)],
        &[(0.65, -0.35), (1.0, 0.0), (0.65, 0.35)],
        &[(-0.35, -0.65), (0.0, -1.0), (0.35, -0.65)],
        &[(-0.35, 0.65), (0.0, 1.0), (0.35, 0.65)],
    ]);
    pub(crate) const ERASER: Self = Self::Lines(&[
        &[(1.0, 0.85), (-0.45, 0.85), (-1.0, 0.3), (0.2, -0.9), (1.0, -0.1), (0.05, 0.85)],
        &[(-0.5, -0.2), (0.3, 0.6)],
    ]);
    pub(crate) const SELECTION: Self = Self::Lines(&[
        &[(-0.9, -0.45), (-0.9, -0.9), (-0.45, -0.9)],
        &[(0.45, -0.9), (0.9, -0.9), (0.9, -0.45)],
        &[(0.9, 0.45), (0.9, 0.9), (0.45, 0.9)],
        &[(-0.45, 0.9), (-0.9, 0.9), (-0.9, 0.45)],
        &[(-0.18, -0.9), (0.18, -0.9)],
        &[(-0.18, 0.9), (0.18, 0.9)],
        &[(-0.9, -0.18), (-0.9, 0.18)],
        &[(0.9, -0.18), (0.9, 0.18)],
    ]);
    pub(crate) const STAMP: Self = Self::Lines(&[
        &[
            (-0.9, 0.5),
            (-0.9, 0.05),
            (-0.25, 0.05),
            (-0.4, -0.95),
            (0.4, -0.95),
            (0.25, 0.05),
            (0.9, 0.05),
            (0.9, 0.5),
            (-0.9, 0.5),
        ],
        &[(-0.75, 0.9), (0.75, 0.9)],
    ]);
    pub(crate) const UNDO: Self = Self::Lines(&[
        &[(-0.8, -0.3), (0.35, -0.3), (0.7, -0.12), (0.82, 0.2), (0.7, 0.52), (0.35, 0.7), (-0.2, 0.7)],
        &[(-0.35, -0.75), (-0.8, -0.3), (-0.35, 0.15)],
    ]);
    pub(crate) const REDO: Self = Self::Lines(&[
        &[(0.8, -0.3), (-0.35, -0.3), (-0.7, -0.12), (-0.82, 0.2), (-0.7, 0.52), (-0.35, 0.7), (0.2, 0.7)],
        &[(0.35, -0.75), (0.8, -0.3), (0.35, 0.15)],
    ]);
    pub(crate) const LAYERS: Self = Self::Lines(&[
        &[(0.0, -0.9), (1.0, -0.4), (0.0, 0.1), (-1.0, -0.4), (0.0, -0.9)],
        &[(-1.0, 0.0), (0.0, 0.5), (1.0, 0.0)],
        &[(-1.0, 0.4), (0.0, 0.9), (1.0, 0.4)],
    ]);
    const PLUS: Self = Self::Lines(&[&[(-0.7, 0.0), (0.7, 0.0)], &[(0.0, -0.7), (0.0, 0.7)]]);
    const MINUS: Self = Self::Lines(&[&[(-0.7, 0.0), (0.7, 0.0)]]);
    const FIT: Self = Self::Lines(&[
        &[(-0.8, -0.3), (-0.8, -0.8), (-0.3, -0.8)],
        &[(0.3, -0.8), (0.8, -0.8), (0.8, -0.3)],
        &[(0.8, 0.3), (0.8, 0.8), (0.3, 0.8)],
        &[(-0.3, 0.8), (-0.8, 0.8), (-0.8, 0.3)],
    ]);

    fn paint(self, ui: &Ui, looks: &Looks, centre: Pos2, colour: Color32) {
        match self {
            Self::Art(art, tint) => {
                looks.paint(ui, art, Rect::from_center_size(centre.round(), egui::Vec2::splat(22.0)), tint)
            }
            Self::Lines(lines) => ui.painter().extend(lines.iter().map(|line| {
                Shape::line(
                    line.iter().map(|&(x, y)| centre + 9.0 * vec2(x, y)).collect(),
                    Stroke::new(1.6, colour),
                )
            })),
        }
    }
}

/// One button of the strip. An empty `label` makes it a small one.
pub(crate) fn tool_ui(
    ui: &mut Ui,
    looks: &Looks,
    icon: Icon,
    label: &str,
    hint: &str,
    is_chosen: bool,
) -> bool {
    tool_button_ui(ui, looks, icon, label, hint, is_chosen).clicked()
}

/// The menu that a `button` of the strip opens. It closes when the board is pressed.
pub(crate) fn tool_menu_ui<T>(
    button: &egui::Response,
    stage_is_pressed: bool,
    contents: impl FnOnce(&mut Ui) -> T,
) -> Option<T> {
    let menu = egui::Popup::from_toggle_button_response(button).align(egui::RectAlign::RIGHT_START).gap(6.0);
    if stage_is_pressed {
        egui::Popup::close_id(&button.ctx, menu.get_id());
    }
    Some(menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(contents)?.inner)
}

/// As [`tool_ui`], for one that has a [menu](tool_menu_ui).
pub(crate) fn tool_button_ui(
    ui: &mut Ui,
    looks: &Looks,
    icon: Icon,
    label: &str,
    hint: &str,
    is_chosen: bool,
) -> egui::Response {
    let paint = |ui: &Ui, rect: Rect, colour| {
        icon.paint(ui, looks, rect.center() - vec2(0.0, if label.is_empty() { 0.0 } else { 7.0 }), colour);
        ui.painter().text(
            rect.center_bottom() - vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            label,
            regular(11.0),
            colour,
        );
    };
    let size = match (ui.layout().is_horizontal(), label.is_empty()) {
        (true, true) => vec2(FINGER, 46.0),
        (true, false) => vec2((width_of(ui, label, &regular(11.0)) + 4.0).max(40.0), 46.0),
        (false, is_small) => vec2(ui.available_width(), if is_small { 30.0 } else { 46.0 }),
    };
    choice_ui(ui, hint, size, is_chosen, paint).on_hover_text(hint)
}

pub(crate) fn toolbar_ui(
    regions: &mut Regions,
    looks: &Looks,
    stage: &mut BoardPointer,
    tools_ui: impl FnOnce(&mut Ui),
) {
    let mut ui = regions.ui("toolbar", |layout| layout.toolbar);
    if regions.layout.is_compact {
        // Fingers zoom by pinching.
        ui.spacing_mut().item_spacing.x = 2.0;
        let strip = ui.max_rect().shrink2(vec2(4.0, 1.0));
        let (tools, fit) = strip.split_left_right_at_x(strip.right() - FINGER);
        let tools = &mut ui.new_child(UiBuilder::new().max_rect(tools.with_max_x(tools.right() - 2.0)));
        egui::ScrollArea::horizontal().show(tools, |ui| ui.horizontal_top(tools_ui));
        ui.new_child(UiBuilder::new().max_rect(fit)).horizontal_top(|ui| {
            stage.requests.extend(
                tool_ui(ui, looks, Icon::FIT, "", tr("Show everything"), false).then_some(Action::Fit),
            );
        });
        return;
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    let strip = Rect::from_min_max(ui.max_rect().min + vec2(12.0, 12.0), ui.max_rect().max - vec2(4.0, 8.0));
    let (tools, zoom) = strip.split_top_bottom_at_y(strip.bottom() - 118.0);
    egui::ScrollArea::vertical().show(&mut ui.new_child(UiBuilder::new().max_rect(tools)), tools_ui);

    let ui = &mut ui.new_child(UiBuilder::new().max_rect(zoom).layout(egui::Layout::bottom_up(Align::Min)));
    for (icon, label, action, meaning) in [
        (Icon::FIT, tr("Fit"), Action::Fit, tr("Show everything")),
        (Icon::MINUS, "", Action::ZoomOut, tr("Zoom out")),
        (Icon::PLUS, "", Action::ZoomIn, tr("Zoom in")),
    ] {
        if tool_ui(ui, looks, icon, label, &action.hint(meaning), false) {
            stage.requests.push(action);
        }
    }
}

/// The buttons for undo and redo.
#[derive(SystemParam)]
pub(crate) struct Undoing<'w> {
    tab: Res<'w, Tab>,
    histories: Res<'w, PerTab<History>>,
    intents: MessageWriter<'w, PlaybackIntent>,
}

impl Undoing<'_> {
    /// Returns whether either was clicked.
    pub(crate) fn ui(&mut self, ui: &mut Ui, looks: &Looks) -> bool {
        let (history, mut is_clicked) = (&self.histories[*self.tab], false);
        for (intent, icon, hint, is_possible) in [
            (PlaybackIntent::Undo, Icon::UNDO, Action::Undo.hint(tr("Undo")), history.can_undo()),
            (PlaybackIntent::Redo, Icon::REDO, Action::Redo.hint(tr("Redo")), history.can_redo()),
        ] {
            if ui.add_enabled_ui(is_possible, |ui| tool_ui(ui, looks, icon, "", &hint, false)).inner {
                self.intents.write(intent);
                is_clicked = true;
            }
        }
        is_clicked
    }
}
