//! Divides the window into regions, so that each panel can be a system of its own.

use bevy::{ecs::system::SystemParam, prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, LayerId, Rect, ScrollArea, Ui, UiBuilder, vec2},
};

use super::{Tab, UiSet, fields::refusal_ui, looks::Looks, theme};
use crate::exhibit::Exhibit;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>().add_systems(EguiPrimaryContextPass, lay_out.in_set(UiSet::Prepare));
}

/// A window smaller than this shrinks the interface, rather than crowd it.
const SMALLEST: Vec2 = Vec2::new(1024.0, 640.0);
/// A window larger than this enlarges the interface, rather than leave it lost in a corner.
const ROOMY: Vec2 = Vec2::new(1600.0, 1000.0);

const PANEL_PADDING: f32 = 20.0;

/// The regions of the window, in egui's points.
#[derive(Resource)]
pub(super) struct Layout {
    pub(super) top_bar: Rect,
    pub(super) settings: Rect,
    pub(super) readout: Rect,
    pub(super) toolbar: Rect,
    /// Where the board is seen. Everything else is painted over.
    pub(super) stage: Rect,
    /// A line under the board that says what is happening.
    pub(super) caption: Rect,
    pub(super) transport: Rect,
    /// What the story has instead of all those but the top bar.
    pub(super) exhibit: Rect,
}

impl Default for Layout {
    fn default() -> Self {
        Self::within(Rect::ZERO)
    }
}

impl Layout {
    fn within(window: Rect) -> Self {
        // In a window too small for them the regions run off the edge, but none is inside out.
        let window = Rect::from_min_size(window.min, window.size().max(vec2(800.0, 400.0)));
        let side = (window.width() * 0.21).clamp(250.0, 320.0).round();
        let (top_bar, rest) = window.split_top_bottom_at_y(window.top() + 54.0);
        let exhibit = rest;
        let (settings, rest) = rest.split_left_right_at_x(rest.left() + side);
        let (middle, readout) = rest.split_left_right_at_x(rest.right() - side);
        let (rest, transport) = middle.split_top_bottom_at_y(middle.bottom() - 94.0);
        let (rest, caption) = rest.split_top_bottom_at_y(rest.bottom() - 32.0);
        let (toolbar, stage) = rest.split_left_right_at_x(rest.left() + 62.0);
        Self { top_bar, settings, readout, toolbar, stage, caption, transport, exhibit }
    }

    /// Whether panels should save on height.
    pub(super) fn is_short(&self) -> bool {
        self.readout.height() < 760.0
    }
}

fn lay_out(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (looks, tab, exhibit): (Res<Looks>, Res<Tab>, Res<Exhibit>),
    mut layout: ResMut<Layout>,
) {
    let context = context.get_mut();
    let size = window.size();
    let wanted = (size / ROOMY).min_element().max(1.0) * looks.scale as f32 / 100.0;
    let zoom = wanted.min((size / SMALLEST).min_element() * (looks.scale as f32 / 100.0).max(1.0)).max(0.4);
    // In steps, since each new zoom draws every letter again.
    context.set_zoom_factor((zoom * 20.0 + 0.01).floor() / 20.0);

    *layout = Layout::within(context.viewport_rect());
    let painter = context.layer_painter(LayerId::background());
    if exhibit.patience.is_some() {
        layout.exhibit = layout.exhibit.union(layout.top_bar);
        return;
    }
    if *tab == Tab::Story {
        painter.rect_filled(layout.top_bar.with_max_y(layout.top_bar.bottom() - 1.0), 0.0, theme::PANEL);
        return;
    }
    for region in [layout.toolbar, layout.caption, layout.transport] {
        painter.rect_filled(region, 0.0, theme::BACKDROP);
    }
    for region in [layout.top_bar, layout.settings, layout.readout] {
        painter.rect_filled(region, 0.0, theme::PANEL);
    }
    painter.hline(layout.top_bar.x_range(), layout.top_bar.bottom(), (1.0, theme::BACKDROP));
}

/// What a system needs in order to put controls in one region.
#[derive(SystemParam)]
pub(super) struct Regions<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
    pub(super) layout: Res<'w, Layout>,
}

impl Regions<'_, '_> {
    pub(super) fn context(&mut self) -> egui::Context {
        self.context.get_mut().clone()
    }

    pub(super) fn ui(&mut self, name: &str, region: impl FnOnce(&Layout) -> Rect) -> Ui {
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
pub(super) fn panel_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Frame::NONE.inner_margin(vec2(PANEL_PADDING, 14.0)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
    });
}

/// The foot of a side panel, which stays in view. Add it before the body.
pub(super) fn footer_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::NONE.inner_margin(vec2(PANEL_PADDING, 14.0)).fill(theme::PANEL);
    egui::Panel::bottom(ui.id().with("footer")).resizable(false).frame(frame).show(ui, |ui| {
        refusal_ui(ui);
        contents(ui);
    });
}
