//! The timeline as a slider, with a mark wherever something was changed.

use bevy_egui::egui::{self, Key, Rect, Sense, Shape, Ui, WidgetInfo, lerp, pos2, vec2};

use super::{ChangeKind, History};
use crate::{
    language::{tr, trf},
    window::kit::{
        arrows::take_arrows,
        theme::{ACCENT, ALARM, HOVERED, SKY, TEXT},
        widgets::target_height,
    },
};

/// Returns the step that was asked for. A logarithmic one has as much room for 1 to 10 as for 10 to 100.
pub(crate) fn timeline_ui(
    ui: &mut Ui,
    history: &History,
    step: u64,
    width: f32,
    is_logarithmic: bool,
) -> Option<u64> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, target_height(ui, 24.0)), Sense::click_and_drag());
    let (timeline, wanted) = (&history.timeline, history.target.unwrap_or(step));
    response.widget_info(|| WidgetInfo::slider(true, wanted as f64, tr("Timeline")));
    let (first, rail) = (timeline.first(), rect.x_range().shrink(9.0));
    let warp = |steps: f64| if is_logarithmic { steps.ln_1p() } else { steps };
    let span = warp((timeline.end - first).max(10) as f64);
    let x_of = |step: u64| lerp(rail, (warp(step.saturating_sub(first) as f64) / span) as f32);
    let step_at = |x: f32| {
        let along = f64::from((x - rail.min) / rail.span()).clamp(0.0, 1.0) * span;
        first
            .saturating_add(if is_logarithmic { along.exp_m1() } else { along }.round() as u64)
            .min(timeline.end)
    };

    let (painter, y) = (ui.painter(), rect.center().y + 3.0);
    let bar = |to: f32, colour| {
        painter.rect_filled(Rect::from_x_y_ranges(rail.min..=to, y - 2.5..=y + 2.5), 3, colour)
    };
    bar(rail.max, HOVERED.gamma_multiply(0.5));
    bar(x_of(timeline.end), HOVERED.lerp_to_gamma(ACCENT, 0.3));
    bar(x_of(step), ACCENT);
    let mut marks: Vec<_> =
        timeline.changes.iter().map(|(step, change)| (x_of(*step).round(), change.kind, *step)).collect();
    marks.dedup_by_key(|&mut (x, kind, _)| (x, kind));
    for &(x, kind, _) in &marks {
        let top = y - 11.0;
        match kind {
            ChangeKind::Edit => painter.circle_filled(pos2(x, top), 3.0, ALARM),
            _ => painter.add(Shape::convex_polygon(
                vec![pos2(x - 4.0, top - 3.0), pos2(x + 4.0, top - 3.0), pos2(x, top + 4.0)],
                SKY,
                egui::Stroke::NONE,
            )),
        };
    }
    painter.circle_filled(pos2(x_of(wanted), y), if response.hovered() { 8.5 } else { 7.5 }, TEXT);

    // Near a mark, the pointer means the mark's own step.
    let aimed_at = |x: f32| {
        let near = marks
            .iter()
            .filter(|mark| (mark.0 - x).abs() <= 3.0)
            .min_by_key(|mark| (mark.0 - x).abs() as u32);
        near.map_or((step_at(x), None), |&(_, kind, step)| (step, Some(kind)))
    };
    let mut asked = response.interact_pointer_pos().map(|pointer| aimed_at(pointer.x).0);
    if response.has_focus() {
        painter.circle_stroke(pos2(x_of(wanted), y), 11.0, (1.5, ACCENT));
        take_arrows(ui, &response, false);
        let stride = rail.span() / 50.0;
        if ui.input(|input| input.key_pressed(Key::ArrowLeft)) {
            asked = Some(step_at(x_of(wanted) - stride).min(wanted.saturating_sub(1)));
        } else if ui.input(|input| input.key_pressed(Key::ArrowRight)) {
            asked = Some(step_at(x_of(wanted) + stride).max(wanted.saturating_add(1)));
        }
    }
    if let Some((step, kind)) = response.hover_pos().map(|pointer| aimed_at(pointer.x)) {
        let words = match kind {
            None => trf!("Go to {step}", step = step),
            Some(ChangeKind::Edit) => trf!("Go to {step}, where the board was edited", step = step),
            Some(ChangeKind::Rule) => trf!("Go to {step}, where the rule was changed", step = step),
            Some(ChangeKind::Behaviours) => trf!("Go to {step}, where behaviours were changed", step = step),
        };
        response.on_hover_text_at_pointer(words).on_hover_cursor(egui::CursorIcon::PointingHand);
    }
    asked
}
