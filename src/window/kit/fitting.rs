//! Makes a label fit its control, since a translation may be half as long again.

use std::sync::Arc;

use bevy_egui::egui::{Color32, FontId, Galley, Ui, text::LayoutJob};

use super::theme::SMALLEST_TEXT;

pub(crate) fn width_of(ui: &Ui, text: &str, font: &FontId) -> f32 {
    ui.painter().layout_no_wrap(text.into(), font.clone(), Color32::PLACEHOLDER).size().x
}

/// `text` within `width`: in `font` if it fits, or else smaller, or else in so many `rows`, or else cut short.
pub(crate) fn fitted(
    ui: &Ui,
    text: &str,
    mut font: FontId,
    colour: Color32,
    width: f32,
    rows: usize,
) -> Arc<Galley> {
    while font.size > SMALLEST_TEXT && width_of(ui, text, &font) > width {
        // In whole points, since each new size draws every letter again.
        font.size = (font.size.ceil() - 1.0).max(SMALLEST_TEXT);
    }
    let mut job = LayoutJob::simple(text.into(), font, colour, width.max(1.0));
    (job.wrap.max_rows, job.wrap.break_anywhere) = (rows, rows == 1);
    ui.painter().layout_job(job)
}
