//! The scales, labels and marks of every chart in the window.

use bevy_egui::egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::theme::{CONTROL, MUTED, regular};

/// Draws points `[x, y]` in an `area` of the screen. Labels go around it.
pub(crate) struct Axes<'a> {
    pub(crate) painter: &'a Painter,
    pub(crate) area: Rect,
    pub(crate) x_range: [f64; 2],
    pub(crate) y_range: [f64; 2],
    text_size: f32,
}

impl<'a> Axes<'a> {
    /// Both ranges start as 0 to 1.
    pub(crate) fn new(painter: &'a Painter, area: Rect, text_size: f32) -> Self {
        Self { painter, area, x_range: [0.0, 1.0], y_range: [0.0, 1.0], text_size }
    }

    /// Where a point lies on the screen. One that is out of range lies on the edge.
    pub(crate) fn at(&self, [x, y]: [f64; 2]) -> Pos2 {
        let along = |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)).clamp(0.0, 1.0) as f32;
        self.area.lerp_inside(vec2(along(x, self.x_range), 1.0 - along(y, self.y_range)))
    }

    /// The rectangle between two values of x and two of y.
    pub(crate) fn block(&self, x: [f64; 2], y: [f64; 2]) -> Rect {
        Rect::from_two_pos(self.at([x[0], y[0]]), self.at([x[1], y[1]]))
    }

    pub(crate) fn line(&self, points: impl IntoIterator<Item = [f64; 2]>, stroke: impl Into<Stroke>) {
        self.painter
            .add(Shape::line(points.into_iter().map(|point| self.at(point)).collect(), stroke.into()));
    }

    pub(crate) fn rule(&self, y: f64) {
        self.painter.hline(self.area.x_range(), self.at([0.0, y]).y, (1.0, CONTROL));
    }

    pub(crate) fn label(&self, place: Pos2, anchor: Align2, text: impl ToString) {
        self.painter.text(place, anchor, text, regular(self.text_size), MUTED);
    }

    /// Rules and labels each of the `levels`.
    pub(crate) fn levels(&self, levels: &[f64], label: impl Fn(f64) -> String) {
        levels.iter().for_each(|&y| self.rule(y));
        self.marks_left(levels.iter().map(|&y| (y, label(y))).collect());
    }

    pub(crate) fn marks_left(&self, marks: Vec<(f64, String)>) {
        let place = |y| self.at([self.x_range[0], y]) - vec2(self.text_size / 2.0, 0.0);
        self.marks(marks, place, Align2::RIGHT_CENTER, self.text_size * 1.2);
    }

    pub(crate) fn marks_below(&self, marks: Vec<(f64, String)>) {
        let width =
            |text: &str| self.painter.layout_no_wrap(text.into(), regular(self.text_size), MUTED).size().x;
        let widest = marks.iter().map(|(_, label)| width(label)).fold(0.0, f32::max);
        let place = |x| self.at([x, self.y_range[0]]) + vec2(0.0, self.text_size / 2.0);
        self.marks(marks, place, Align2::CENTER_TOP, widest + self.text_size / 2.0);
    }

    /// Labels as many of the evenly spaced `marks` as can each have `room`.
    fn marks(&self, marks: Vec<(f64, String)>, place: impl Fn(f64) -> Pos2, anchor: Align2, room: f32) {
        let stride = marks.iter().position(|mark| place(mark.0).distance(place(marks[0].0)) >= room);
        for (value, label) in marks.iter().step_by(stride.unwrap_or(usize::MAX).max(1)) {
            self.label(place(*value), anchor, label);
        }
    }
}
