//! The chart that a page of the story shows beside its boards: a curve, or bars.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use crate::{
    exhibit::{Chart, Script},
    language::Figure,
    picture::slot,
    window::kit::{
        axes::Axes,
        theme::{ACCENT, PANEL, TEXT, bold},
    },
};

pub(super) fn chart_ui(ui: &Ui, card: Rect, chart: &Chart, script: &Script, scale: f32) {
    let (painter, down) = (ui.painter(), vec2(0.0, scale));
    let area = Rect::from_min_max(card.min + vec2(56.0, 56.0) * scale, card.max - vec2(30.0, 60.0) * scale);
    let mut axes = Axes::new(painter, area, 14.0 * scale);
    let (Chart::Curve { up, .. } | Chart::Bars { up, .. }) = chart;
    painter.rect_filled(card, 14, PANEL);
    let top = card.center_top() + down * 14.0;
    painter.text(top, Align2::CENTER_TOP, script.word(up), bold(16.0 * scale), TEXT);
    match chart {
        Chart::Curve { across, line, tries, .. } => {
            // Chance alone makes neighbours half alike, so a curve has nothing to show far below that.
            // A lesson's city of many colours has.
            let is_low = line.iter().chain(tries).any(|point| point[1] < 0.4);
            let levels = &[0.0, 0.2, 0.4, 0.6, 0.8, 1.0][if is_low { 0 } else { 2 }..];
            axes.y_range = [levels[0], 1.0];
            axes.levels(levels, |level| script.percent(level));
            axes.marks_below([0.0, 0.25, 0.5, 0.75, 1.0].map(|mark| (mark, script.percent(mark))).into());
            axes.label(area.center_bottom() + down * 50.0, Align2::CENTER_BOTTOM, script.word(across));
            axes.line(line.iter().copied(), (2.5 * scale, TEXT));
            tries
                .iter()
                .for_each(|&point| _ = painter.circle(axes.at(point), 7.0 * scale, ACCENT, (2.0, PANEL)));
        }
        Chart::Bars { bars, .. } => {
            axes.levels(&[0.0, 0.2, 0.4, 0.6, 0.8, 1.0], |level| script.percent(level));
            // There is room for both bars from the start, and each is named however narrow it is.
            for (index, &(name, share)) in bars.iter().enumerate() {
                let bar = axes.block([0.17, 0.83].map(slot(index, 2)), [0.0, share.max(0.004)]);
                painter.rect_filled(bar, 3, ACCENT);
                let above = bar.center_top() - down * 4.0;
                let figure = script.language.write(&Figure::small_percent(share));
                painter.text(above, Align2::CENTER_BOTTOM, figure, bold(17.0 * scale), TEXT);
                axes.label(bar.center_bottom() + down * 8.0, Align2::CENTER_TOP, script.word(name));
            }
        }
    }
}
