//! What a screen reader needs beyond what egui tells it.

use bevy_egui::egui::{
    Rect, Response, Sense, Ui, WidgetInfo, WidgetType,
    accesskit::{Live, Role},
};

/// Has this widget's words read out when it appears, and whenever they change.
pub(crate) fn announce(response: &Response) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
}

pub(crate) fn mark_as_heading(response: &Response, title: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_role(Role::Heading);
        node.set_label(title);
    });
}

/// Gives `text`, which was painted in `rect`, a widget that can be read.
pub(crate) fn painted_text_ui(
    ui: &Ui,
    name: impl std::hash::Hash + std::fmt::Debug,
    rect: Rect,
    text: &str,
) -> Response {
    let response = ui.interact(rect, ui.id().with(name), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    response
}
