//! A slider for fingers. Only its knob can be dragged, so a swipe that starts on its rail scrolls the panel.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Rect, Sense, Ui, Vec2, WidgetInfo, lerp, pos2, remap_clamp, vec2};

use super::{
    arrows::take_arrows,
    theme::{ACCENT, FINGER, HOVERED, TEXT},
};

/// Returns whether it was moved.
pub(super) fn touch_slider_ui(
    ui: &mut Ui,
    label: &str,
    value: &mut u32,
    range: RangeInclusive<u32>,
    width: f32,
) -> bool {
    let (rect, rail) = ui.allocate_exact_size(vec2(width, ui.spacing().interact_size.y), Sense::click());
    rail.widget_info(|| WidgetInfo::slider(true, f64::from(*value), label));
    let (radius, (least, most), before) = (rect.height() / 2.5, range.into_inner(), *value);
    let span = rect.x_range().shrink(radius);
    let knob_at = |value: u32| {
        let along = value.saturating_sub(least) as f32 / (most - least).max(1) as f32;
        pos2(lerp(span, along.min(1.0)), rect.center().y)
    };

    let reach = Rect::from_center_size(knob_at(before), Vec2::splat(rect.height().max(FINGER)));
    let knob = ui.interact(reach, rail.id.with("knob"), Sense::DRAG);
    if let Some(finger) =
        knob.interact_pointer_pos().or(rail.interact_pointer_pos().filter(|_| rail.clicked()))
    {
        *value = remap_clamp(finger.x, span, least as f32..=most as f32).round() as u32;
    }
    if rail.has_focus() {
        *value = value.saturating_add_signed(take_arrows(ui, &rail, false).x).clamp(least, most);
    }

    let knob = knob_at(*value);
    let bar = Rect::from_center_size(rect.center(), vec2(width, ui.spacing().slider_rail_height));
    ui.painter().rect_filled(bar, 5, HOVERED);
    ui.painter().rect_filled(bar.with_max_x(knob.x), 5, ACCENT);
    ui.painter().circle(knob, radius + 1.0, TEXT, (if rail.has_focus() { 3.0 } else { 0.0 }, ACCENT));
    *value != before
}
