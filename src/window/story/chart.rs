use bevy_egui::egui::{Align2, Rect, Shape, Ui, pos2, vec2};

use crate::{
    exhibit::{Chart, Script},
    window::theme::{ACCENT, CONTROL, MUTED, PANEL, TEXT, bold, regular},
    words::percent,
};

pub(super) fn chart_ui(ui: &Ui, card: Rect, chart: &Chart, script: &Script, scale: f32) {
    let painter = ui.painter();
    let area = Rect::from_min_max(card.min + vec2(56.0, 56.0) * scale, card.max - vec2(30.0, 60.0) * scale);
    let (Chart::Curve { up, .. } | Chart::Bars { up, .. }) = chart;
    // Chance alone makes neighbours half alike, so a curve has nothing to show far below that.
    let lowest = if matches!(chart, Chart::Curve { .. }) { 0.4 } else { 0.0 };
    let at = |[x, y]: [f64; 2]| area.lerp_inside(vec2(x as f32, ((1.0 - y) / (1.0 - lowest)) as f32));
    let label = |place, anchor, text: &str| painter.text(place, anchor, text, regular(14.0 * scale), MUTED);
    painter.rect_filled(card, 14, PANEL);
    painter.text(
        card.center_top() + vec2(0.0, 14.0 * scale),
        Align2::CENTER_TOP,
        script.word(up),
        bold(16.0 * scale),
        TEXT,
    );
    let quarters = [0.0, 0.25, 0.5, 0.75, 1.0];
    for level in (0..=5).map(|fifth| f64::from(fifth) / 5.0).filter(|&level| level >= lowest) {
        painter.hline(area.x_range(), at([0.0, level]).y, (1.0, CONTROL));
        label(at([0.0, level]) - vec2(8.0 * scale, 0.0), Align2::RIGHT_CENTER, &percent(level, 0));
    }
    let below = vec2(0.0, 8.0 * scale);
    match chart {
        Chart::Curve { across, line, tries, .. } => {
            quarters.into_iter().for_each(|mark| {
                _ = label(at([mark, lowest]) + below, Align2::CENTER_TOP, &percent(mark, 0))
            });
            label(
                pos2(area.center().x, card.bottom() - 10.0 * scale),
                Align2::CENTER_BOTTOM,
                script.word(across),
            );
            painter.add(Shape::line(line.iter().copied().map(at).collect(), (2.5 * scale, TEXT)));
            tries.iter().for_each(|&point| _ = painter.circle(at(point), 7.0 * scale, ACCENT, (2.0, PANEL)));
        }
        Chart::Bars { bars, .. } => {
            for (&(name, share), middle) in bars.iter().zip([1.0 / 6.0, 0.5, 5.0 / 6.0]) {
                painter.rect_filled(
                    Rect::from_two_pos(at([middle - 0.11, 0.0]), at([middle + 0.11, share.max(0.004)])),
                    3,
                    ACCENT,
                );
                painter.text(
                    at([middle, share]) - below / 2.0,
                    Align2::CENTER_BOTTOM,
                    percent(share, 1),
                    bold(17.0 * scale),
                    TEXT,
                );
                label(at([middle, 0.0]) + below, Align2::CENTER_TOP, script.word(name));
            }
        }
    }
}
