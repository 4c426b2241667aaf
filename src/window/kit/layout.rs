//! Divides the window into regions, so that each panel can be a system of its own.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{self, Align, LayerId, Rect, ScrollArea, Ui, UiBuilder, vec2},
};

use super::{
    fields::refusal_ui,
    theme::{self, FINGER, is_compact},
};

/// The regions of the window, in egui's points. One that is not on show lies outside the window.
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
    /// What a tab with side panels and no board has instead of the last four.
    pub(crate) middle: Rect,
    /// What a tab with no side panels has instead of all those but the top bar.
    pub(crate) page: Rect,
    /// Whether this is the layout for phones, tablets and upright screens.
    pub(crate) is_compact: bool,
}

/// The side panel that is open in a compact layout.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Sheet {
    #[default]
    Closed,
    Settings,
    Figures,
}

impl Default for Layout {
    fn default() -> Self {
        Self::wide(Rect::ZERO)
    }
}

impl Layout {
    pub(crate) fn wide(window: Rect) -> Self {
        // In a window too small for them the regions run off the edge, but none is inside out.
        let window = Rect::from_min_size(window.min, window.size().max(vec2(800.0, 400.0)));
        let side = (window.width() * 0.21).clamp(250.0, 320.0).round();
        let (top_bar, page) = window.split_top_bottom_at_y(window.top() + 54.0);
        let (settings, rest) = page.split_left_right_at_x(page.left() + side);
        let (middle, readout) = rest.split_left_right_at_x(rest.right() - side);
        let (rest, transport) = middle.split_top_bottom_at_y(middle.bottom() - 94.0);
        let (rest, caption) = rest.split_top_bottom_at_y(rest.bottom() - 32.0);
        let (toolbar, stage) = rest.split_left_right_at_x(rest.left() + 62.0);
        Self {
            top_bar,
            settings,
            readout,
            toolbar,
            stage,
            caption,
            transport,
            middle,
            page,
            is_compact: false,
        }
    }

    /// The board comes first. Under it, or beside it, are its controls or else the open `sheet`.
    pub(crate) fn compact(window: Rect, sheet: Sheet, has_board: bool) -> Self {
        const CONTROLS: [f32; 3] = [34.0, 50.0, 2.0 * FINGER + 10.0];
        const LEAST_READOUT: f32 = 76.0;
        let window = Rect::from_min_size(window.min, window.size().max(vec2(260.0, 260.0)));
        let hidden = Rect::from_min_size(window.right_top() + vec2(1000.0, 0.0), vec2(300.0, 600.0));
        let (top_bar, page) = window.split_top_bottom_at_y(window.top() + FINGER + 4.0);
        let controls: f32 = CONTROLS.iter().sum();

        let (stage, rest) = if window.width() > window.height() {
            page.split_left_right_at_x(page.left() + page.height().min(page.width() - 264.0).max(100.0))
        } else if sheet == Sheet::Closed {
            let spare = page.height() - controls - page.width();
            let height = if spare >= LEAST_READOUT { page.width() } else { page.height() - controls };
            page.split_top_bottom_at_y(page.top() + height.round())
        } else {
            page.split_top_bottom_at_y(page.top() + page.width().min(page.height() * 0.38).round())
        };
        let [settings, readout, toolbar, caption, transport] = [hidden; 5];
        let bare = Self {
            top_bar,
            settings,
            readout,
            toolbar,
            stage,
            caption,
            transport,
            middle: stage,
            page,
            is_compact: true,
        };
        match sheet {
            Sheet::Settings => Self { settings: rest, ..bare },
            Sheet::Figures => Self { readout: rest, ..bare },
            Sheet::Closed if !has_board => Self { middle: page, ..bare },
            Sheet::Closed => {
                let (caption, rest) = rest.split_top_bottom_at_y(rest.top() + CONTROLS[0]);
                let (rest, transport) = rest.split_top_bottom_at_y(rest.bottom() - CONTROLS[2]);
                let (toolbar, spare) = rest.split_top_bottom_at_y(rest.top() + CONTROLS[1]);
                let readout = if spare.height() >= LEAST_READOUT { spare } else { hidden };
                let toolbar = if spare.height() >= LEAST_READOUT { toolbar } else { rest };
                Self { readout, toolbar, caption, transport, ..bare }
            }
        }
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
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(rect);
        let is_shown = self.context().viewport_rect().intersects(rect);
        let builder = if is_shown { builder } else { builder.invisible() };
        let mut ui = Ui::new(self.context(), egui::Id::new(name), builder);
        ui.set_clip_rect(rect);
        ui
    }
}

fn padding(ui: &Ui) -> egui::Vec2 {
    if is_compact(ui) { vec2(14.0, 6.0) } else { vec2(20.0, 14.0) }
}

/// The body of a side panel: padded, and scrolling if the window is too short for it.
pub(crate) fn panel_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    padded_ui(ui, ScrollArea::vertical(), padding(ui), contents);
}

/// Fills `ui` with a `scroll` area, in which the contents have a `margin`.
pub(crate) fn padded_ui(ui: &mut Ui, scroll: ScrollArea, margin: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    scroll.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        egui::Frame::NONE.inner_margin(margin).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
    });
}

/// The foot of a side panel, which stays in view. Add it before the body.
pub(crate) fn footer_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::NONE.inner_margin(padding(ui)).fill(theme::PANEL);
    egui::Panel::bottom(ui.id().with("footer")).resizable(false).frame(frame).show(ui, |ui| {
        refusal_ui(ui);
        contents(ui);
    });
}

/// A row of controls in `rect`, filled from the side that `layout` says.
pub(crate) fn row_in(ui: &mut Ui, rect: Rect, layout: fn(Align) -> egui::Layout) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout(Align::Center)))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compact_regions_tile_the_window_and_an_upright_board_has_its_whole_width() {
        let sizes =
            [(288.0, 512.0), (312.0, 675.0), (576.0, 768.0), (512.0, 288.0), (768.0, 576.0), (400.0, 399.0)];
        for ((width, height), sheet) in sizes
            .into_iter()
            .flat_map(|size| [Sheet::Closed, Sheet::Settings, Sheet::Figures].map(|sheet| (size, sheet)))
        {
            let window = Rect::from_min_size(egui::Pos2::ZERO, vec2(width, height));
            let Layout { top_bar, settings, readout, toolbar, stage, caption, transport, .. } =
                Layout::compact(window, sheet, true);
            let shown: Vec<_> = [top_bar, settings, readout, toolbar, stage, caption, transport]
                .into_iter()
                .filter(|region| window.intersects(*region))
                .collect();
            assert!(
                shown.iter().all(|region| window.contains_rect(*region) && region.is_positive()),
                "{window:?}"
            );
            assert_eq!(shown.iter().map(Rect::area).sum::<f32>(), window.area(), "{window:?}");
            if height > width && sheet == Sheet::Closed {
                assert!(stage.width() == width && stage.height() >= width.min(height - 210.0), "{window:?}");
            }
        }
    }
}
