//! The class's answers to one question as bars, beside the truth.

use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

use crate::{
    exhibit::{
        Script,
        class::{Question, Summary},
    },
    window::kit::{axes::Axes, prelude::*, spoken::painted_text_ui},
};

pub(super) fn histogram_ui(ui: &Ui, card: Rect, summary: &Summary, script: &Script, scale: f32) {
    let (painter, down, Summary { bars, truth, .. }) = (ui.painter(), vec2(0.0, scale), summary);
    let across = match summary.question {
        Question::Guess => script.word("class.guess.across"),
        Question::Drag => script.word("class.drag.across"),
        Question::Choice => "",
    };
    painter.rect_filled(card, 14, BACKDROP);
    let across = painter.layout(across.into(), regular(18.0 * scale), MUTED, card.width() - 24.0 * scale);
    let foot = Align2::CENTER_BOTTOM.anchor_size(card.center_bottom() - down * 12.0, across.size());
    painter.galley(foot.min, across, MUTED);
    let corner = pos2(card.right() - 24.0 * scale, foot.top() - 40.0 * scale);
    let area = Rect::from_min_max(card.min + vec2(24.0, 88.0) * scale, corner);

    let mut axes = Axes::new(painter, area, 18.0 * scale);
    let most = bars.iter().map(|bar| bar.1).fold(3, usize::max);
    (axes.x_range, axes.y_range) = ([-0.5, bars.len() as f64 - 0.5], [0.0, most as f64]);
    axes.rule(0.0);
    axes.marks_below((0..).zip(bars).map(|(bar, (label, _))| (f64::from(bar), label.clone())).collect());
    let is_choice = summary.question == Question::Choice;
    if let Some(truth) = truth {
        let (x, top) = (axes.at([truth.place, 0.0]).x, card.top() + 14.0 * scale);
        let label = painter.layout_no_wrap(truth.label.clone(), bold(22.0 * scale), BACKDROP);
        let size = label.size() + vec2(24.0, 10.0) * scale;
        let left = (x - size.x / 2.0).min(card.right() - size.x - 6.0).max(card.left() + 6.0);
        let flag = Rect::from_min_size(pos2(left, top), size);
        let range = if is_choice { [-0.42, 0.42].map(|side| truth.place + side) } else { truth.range };
        let band = axes.block(range, axes.y_range).with_min_y(flag.center().y);
        painter.rect_filled(band, 0, MINT.gamma_multiply(0.14));
        if !is_choice {
            painter.vline(x, band.y_range(), (3.0 * scale, MINT));
        }
        painter.rect_filled(flag, size.y / 2.0, MINT);
        painter.galley(flag.center() - label.size() / 2.0, label, BACKDROP);
    }
    let (half, mut spoken) = (if is_choice { 0.3 } else { 0.42 }, Vec::new());
    for (bar, (label, pupils)) in (0..).zip(bars).filter(|(_, bar)| bar.1 > 0) {
        let block = axes.block([-half, half].map(|side| f64::from(bar) + side), [0.0, *pupils as f64]);
        painter.rect_filled(block, 4.0 * scale, ACCENT);
        let size = (22.0 * scale).min(1.7 * block.width() / pupils.to_string().len() as f32);
        let count = painter.layout_no_wrap(pupils.to_string(), bold(size), TEXT);
        let above = Align2::CENTER_BOTTOM.anchor_size(block.center_top() - down * 3.0, count.size());
        // The truth's line passes behind the number.
        let is_crossed = truth.as_ref().is_some_and(|it| (it.place - f64::from(bar)).abs() < 0.35);
        if is_crossed && !is_choice {
            painter.rect_filled(above, 2, BACKDROP);
        }
        painter.galley(above.min, count, TEXT);
        spoken.push(format!("{label}: {pupils}"));
    }
    painted_text_ui(ui, "histogram", card, &spoken.join(", "));
}
