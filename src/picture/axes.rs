//! The frame, labels and marks of every chart in a report, as SVG. All text is escaped here.

use std::fmt::Display;

use super::svg::{FAINT, GREY, INK, escaped, picture, put};

/// About how wide a letter is, in pixels.
const LETTER: f64 = 7.0;

/// A chart being drawn. A point is `[x, y]`, each from 0 to 1 until [`levels`](Self::levels) scales y.
/// A `style` is SVG attributes, and must hold no user's text.
pub(crate) struct Axes {
    size: [u32; 2],
    /// The top left corner of the plotted area, in pixels.
    corner: [f64; 2],
    /// The width and height of the plotted area, in pixels.
    pub(crate) extent: [f64; 2],
    y_range: [f64; 2],
    key_width: f64,
    svg: String,
}

impl Axes {
    /// `across` and `up` name the axes. They and the `title` may be empty.
    pub(crate) fn new(size: [u32; 2], corner: [f64; 2], title: &str, [across, up]: [&str; 2]) -> Self {
        let extent = [f64::from(size[0]) - corner[0] - 16.0, f64::from(size[1]) - corner[1] - 48.0];
        let mut axes = Self { size, corner, extent, y_range: [0.0, 1.0], key_width: 0.0, svg: String::new() };
        let ([x, y], style) = (axes.at([0.5, 0.5]), format!(r#"text-anchor="middle" fill="{INK}""#));
        axes.text([corner[0], 18.0], format!(r#"font-size="14" font-weight="600" fill="{INK}""#), title);
        axes.text([x, f64::from(size[1]) - 8.0], &style, across);
        axes.text([-y, 12.0], format!(r#"transform="rotate(-90)" {style}"#), up);
        axes
    }

    /// The `label` is for screen readers.
    pub(crate) fn finish(self, label: &str) -> String {
        picture(self.size[0], self.size[1], label, &self.svg)
    }

    /// The pixel at which a point lies.
    pub(crate) fn at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let ([left, top], [width, height], [low, high]) = (self.corner, self.extent, self.y_range);
        [left + width * x, top + height * ((high - y) / (high - low)).clamp(0.0, 1.0)]
    }

    pub(crate) fn text(&mut self, [x, y]: [f64; 2], style: impl Display, text: &str) {
        if !text.is_empty() {
            put!(self.svg, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escaped(text));
        }
    }

    pub(crate) fn say_why_empty(&mut self, text: &str) {
        self.text(self.at([0.5, 0.5]), r#"font-size="15" text-anchor="middle""#, text);
    }

    /// Rules and labels each of the rising `levels`, and scales y to run from the first to the last.
    pub(crate) fn levels(&mut self, levels: &[f64], label: impl Fn(f64) -> String) {
        self.y_range = [levels[0], levels[levels.len() - 1]];
        levels.iter().for_each(|&y| self.line([[0.0, y], [1.0, y]], format!(r#"stroke="{FAINT}""#)));
        self.marks_left(levels.iter().map(|&y| (y, label(y))).collect());
    }

    /// Labels as many of the evenly spaced `marks` as there is room for.
    pub(crate) fn marks_left(&mut self, marks: Vec<(f64, String)>) {
        for (y, label) in marks.iter().step_by(stride(marks.len(), 16.0, self.extent[1])) {
            let [x, y] = self.at([0.0, *y]);
            self.text([x - 6.0, y + 4.0], r#"text-anchor="end""#, label);
        }
    }

    /// Labels as many of the evenly spaced `marks` as there is room for.
    pub(crate) fn marks_below(&mut self, marks: Vec<(f64, String)>) {
        let widest = marks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max);
        for (x, label) in marks.iter().step_by(stride(marks.len(), widest + 8.0, self.extent[0])) {
            let [x, y] = self.at([*x, self.y_range[0]]);
            put!(self.svg, r#"<path d="M{x:.1} {y:.1}v4" stroke="{GREY}"/>"#);
            let x = x.min(f64::from(self.size[0]) - width_of(label) / 2.0 - 4.0);
            self.text([x, y + 18.0], r#"text-anchor="middle""#, label);
        }
    }

    /// Adds a stroke of some `length` and its `name` to the key above the chart.
    pub(crate) fn key(&mut self, length: f64, style: impl Display, name: &str) {
        let [x, y] = [self.corner[0] + self.key_width, self.corner[1] - 17.0];
        put!(self.svg, r#"<path d="M{x:.1} {y}h{length}" {style}/>"#);
        self.text([x + length + 4.0, y + 4.0], "", name);
        self.key_width += length + if name.is_empty() { 0.0 } else { width_of(name) + 16.0 };
    }

    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = [f64; 2]>, style: impl Display) {
        let pixels = points.into_iter().map(|point| self.at(point));
        let points: String = pixels.map(|[x, y]| format!("{x:.1},{y:.1} ")).collect();
        put!(self.svg, r#"<polyline points="{points}" {style}/>"#);
    }

    pub(crate) fn dot(&mut self, point: [f64; 2], radius: f64, style: impl Display, tooltip: &str) {
        let ([x, y], tooltip) = (self.at(point), title(tooltip));
        put!(self.svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {style}>{tooltip}</circle>"#);
    }

    pub(crate) fn cross(&mut self, point: [f64; 2], style: impl Display) {
        let [x, y] = self.at(point).map(|middle| middle - 2.5);
        put!(self.svg, r#"<path d="M{x:.1} {y:.1}l5 5m0-5l-5 5" {style}/>"#);
    }

    /// A rectangle between two values of x and two of y.
    pub(crate) fn block(&mut self, x: [f64; 2], y: [f64; 2], style: impl Display, tooltip: &str) {
        let ([left, bottom], [right, top]) = (self.at([x[0], y[0]]), self.at([x[1], y[1]]));
        put!(self.svg, r#"<path d="M{left:.2} {top:.2}H{right:.2}V{bottom:.2}H{left:.2}z" {style}>"#);
        put!(self.svg, "{}</path>", title(tooltip));
    }
}

/// Divides 0 to 1 into equal `slots`, and gives the place that is some fraction of the way through one.
pub(crate) fn slot(index: usize, slots: usize) -> impl Fn(f64) -> f64 {
    move |fraction| (index as f64 + fraction) / slots as f64
}

/// Marks that put each of the `labels` in the middle of its [`slot`].
pub(crate) fn centred(labels: impl ExactSizeIterator<Item = String>) -> Vec<(f64, String)> {
    let slots = labels.len();
    labels.enumerate().map(|(index, label)| (slot(index, slots)(0.5), label)).collect()
}

fn title(tooltip: &str) -> String {
    if tooltip.is_empty() { String::new() } else { format!("<title>{}</title>", escaped(tooltip)) }
}

fn width_of(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER
}

/// Every how many of `labels` can be shown, if each takes `each` of the `room`.
fn stride(labels: usize, each: f64, room: f64) -> usize {
    (labels as f64 * each / room).ceil().max(1.0) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_text_is_escaped() {
        let text = "<b>";
        let mut axes = Axes::new([400, 300], [50.0, 50.0], text, [text, text]);
        axes.levels(&[0.0, 1.0], |_| text.into());
        axes.marks_below(vec![(0.5, text.into())]);
        axes.key(20.0, "", text);
        axes.dot([0.5, 0.5], 3.0, "", text);
        axes.block([0.0, 1.0], [0.0, 1.0], "", text);
        let svg = axes.finish(text);
        assert_eq!((svg.matches(text).count(), svg.matches("&lt;b&gt;").count()), (0, 10));
    }
}
