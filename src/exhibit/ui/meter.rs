//! The bar that shows how alike neighbours are, beside shares to compare that with.

use bevy_egui::egui::{Align2, Rect, Ui, lerp, pos2, vec2};

use crate::{
    exhibit::{Line, Meter, Script},
    window::kit::theme::{ACCENT, CONTROL, MUTED, TEXT, bold, regular},
};

/// A bar at the foot of the panel, with its marks pointing up at it.
pub(super) fn meter_ui(ui: &mut Ui, meter: &Meter, script: &Script, scale: f32) {
    let height = (62.0 + 22.0 * meter.marks.len() as f32) * scale;
    let spare = ui.clip_rect().height() - ui.min_rect().height() - height - 70.0 * scale.max(1.0);
    ui.add_space(spare.max(0.0));
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let painter = ui.painter();
    let down = vec2(0.0, scale);
    let (left, right) = (rect.left_top() + down * 28.0, rect.right_top() + down * 32.0);
    painter.text(left, Align2::LEFT_BOTTOM, script.word("meter"), regular(17.0 * scale), MUTED);
    painter.text(right, Align2::RIGHT_BOTTOM, script.percent(meter.alike), bold(30.0 * scale), ACCENT);

    let bar = Rect::from_min_size(rect.min + vec2(0.0, 38.0 * scale), vec2(rect.width(), 18.0 * scale));
    let shown = ui.ctx().animate_value_with_time(id, meter.alike as f32, 0.3);
    painter.rect_filled(bar, 4, CONTROL);
    painter.rect_filled(bar.with_max_x(lerp(bar.x_range(), shown)), 4, ACCENT);
    // From right to left, so that no mark's line crosses the words of another.
    let mut marks = meter.marks.clone();
    marks.sort_by(|one, other| other.1.total_cmp(&one.1));
    for (row, (name, share)) in marks.into_iter().enumerate() {
        let (x, y) = (lerp(bar.x_range(), share as f32), bar.bottom() + (18.0 + 22.0 * row as f32) * scale);
        painter
            .line_segment([pos2(x, bar.top() - 4.0 * scale), pos2(x, y + 7.0 * scale)], (2.0 * scale, TEXT));
        let words = script.say(&Line::new(name).with("share", script.percent(share)));
        let label = painter.layout_no_wrap(words, regular(15.0 * scale), TEXT);
        let beside = x + 7.0 * scale;
        let left =
            if beside + label.size().x <= rect.right() { beside } else { x - 7.0 * scale - label.size().x };
        painter.galley(pos2(left, y - label.size().y / 2.0), label, TEXT);
    }
}
