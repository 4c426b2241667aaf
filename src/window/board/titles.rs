//! The title over one of several boards.

use bevy_egui::egui::{Align2, Color32, Ui, pos2, vec2};

use super::Projection;
use crate::window::kit::theme::{MUTED, bold, regular};

/// Writes `name` and `state` above the height `top`, in two lines if the pane is narrow.
pub(crate) fn pane_title_ui(
    ui: &Ui,
    projection: &Projection,
    top: f32,
    (name, colour): (&str, Color32),
    state: &str,
) {
    let (painter, pane) = (ui.painter(), projection.pane);
    let foot = pos2(pane.center().x, top.clamp(pane.top(), pane.bottom()));
    if pane.width() < 210.0 {
        painter.text(foot - vec2(0.0, 14.0), Align2::CENTER_BOTTOM, name, bold(11.5), colour);
        painter.text(foot - vec2(0.0, 1.0), Align2::CENTER_BOTTOM, state, regular(11.5), MUTED);
        return;
    }
    let name = painter.layout_no_wrap(name.into(), bold(14.0), colour);
    let state = painter.layout_no_wrap(state.into(), regular(14.0), MUTED);
    let size = vec2(name.size().x + 8.0 + state.size().x, name.size().y);
    let rect = Align2::CENTER_BOTTOM.anchor_size(foot - vec2(0.0, 4.0), size);
    painter.galley(pos2(rect.right() - state.size().x, rect.top()), state, MUTED);
    painter.galley(rect.min, name, colour);
}
