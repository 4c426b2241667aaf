//! Divides the window into regions, so that each panel can be a system of its own.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{self, LayerId, Rect, ScrollArea, Ui, UiBuilder, vec2},
};

use super::{fields::refusal_ui, theme};

const PANEL_PADDING: f32 = 20.0;

/// The regions of the window, in egui's points.
#[derive(Resource)]
pub(crate) struct Layout {
    pub(crate) top_bar: Rect,
    pub(crate) settings: Rect,
    pub(crate) readout: Rect,
    pub(crate) toolbar: Rect,
    /// Where the board is seen. Everything else is painted over.
    pub(crate) stage: Rect,
    /// A line under the board that says what is happening.
    pub(crate) caption: Rect,
    pub(crate) transport: Rect,
    /// What a tab with no side panels has instead of all those but the top bar.
    pub(crate) page: Rect,
}

impl Default for Layout {
    fn default() -> Self {
        Self::within(Rect::ZERO)
    }
}

impl Layout {
    pub(crate) fn within(window: Rect) -> Self {
        // In a window too small for them the regions run off the edge, but none is inside out.
        let window = Rect::from_min_size(window.min, window.size().max(vec2(800.0, 400.0)));
        let side = (window.width() * 0.21).clamp(250.0, 320.0).round();
        let (top_bar, rest) = window.split_top_bottom_at_y(window.top() + 54.0);
        let page = rest;
        let (settings, rest) = rest.split_left_right_at_x(rest.left() + side);
        let (middle, readout) = rest.split_left_right_at_x(rest.right() - side);
        let (rest, transport) = middle.split_top_bottom_at_y(middle.bottom() - 94.0);
        let (rest, caption) = rest.split_top_bottom_at_y(rest.bottom() - 32.0);
        let (toolbar, stage) = rest.split_left_right_at_x(rest.left() + 62.0);
        Self { top_bar, settings, readout, toolbar, stage, caption, transport, page }
    }

    /// Whether panels should save on height.
    pub(crate) fn is_short(&self) -> bool {
        self.readout.height() < 760.0
    }
}

/// What a system needs in order to put controls in one region.
#[derive(SystemParam)]
pub(crate) struct Regions<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
    pub(crate) layout: Res<'w, Layout>,
}

impl Regions<'_, '_> {
    pub(crate) fn context(&mut self) -> egui::Context {
        self.context.get_mut().clone()
    }

    pub(crate) fn ui(&mut self, name: &str, region: impl FnOnce(&Layout) -> Rect) -> Ui {
        let rect = region(&self.layout);
        let mut ui = Ui::new(
            self.context(),
            egui::Id::new(name),
            UiBuilder::new().layer_id(LayerId::background()).max_rect(rect),
        );
        ui.set_clip_rect(rect);
        ui
    }
}

/// The body of a side panel: padded, and scrolling if the window is too short for it.
pub(crate) fn panel_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Frame::NONE.inner_margin(vec2(PANEL_PADDING, 14.0)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
    });
}

/// The foot of a side panel, which stays in view. Add it before the body.
pub(crate) fn footer_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::NONE.inner_margin(vec2(PANEL_PADDING, 14.0)).fill(theme::PANEL);
    egui::Panel::bottom(ui.id().with("footer")).resizable(false).frame(frame).show(ui, |ui| {
        refusal_ui(ui);
        contents(ui);
    });
}

/// The parts of the interface, in the order that they are laid out and that Tab visits them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UiSet {
    Prepare,
    TopBar,
    Settings,
    /// Panning and zooming, which every model shares.
    Stage,
    /// What a model does with the pointer on its board.
    Tools,
    Transport,
    Readout,
    Overlays,
}
