//! Figures over time, kept in flat memory and drawn as lines.

use bevy_egui::egui::{self, Color32, PopupAnchor, Rect, Response, RichText, Sense, Shape, Ui, vec2};

use super::{
    axes::Axes,
    theme::{BACKDROP, MUTED, TEXT, bold},
};
use crate::{
    language::{count, localised, number, percent, tr_in, trf},
    picture::PlotLine,
    words::round_step,
};

/// One figure at each step of a run. A long run keeps fewer of its steps.
#[derive(Clone, Default)]
pub(crate) struct Trace {
    /// The last point is always the latest, however close it is to the one before.
    points: Vec<[f64; 2]>,
    spacing: f64,
    /// Whether a step is plotted at its logarithm.
    pub(crate) is_logarithmic: bool,
    /// The step that is on show and its figure, if that is not the last.
    cursor: Option<(f64, Option<f64>)>,
}

impl Trace {
    pub(crate) const LINEAR: Self =
        Self { points: Vec::new(), spacing: 0.0, is_logarithmic: false, cursor: None };
    /// Its spacing leaves room for every step that can be counted.
    pub(crate) const LOGARITHMIC: Self =
        Self { points: Vec::new(), spacing: 0.035, is_logarithmic: true, cursor: None };
    const MOST_POINTS: usize = 600;

    fn place_of(&self, step: u64) -> f64 {
        if self.is_logarithmic { (step.max(1) as f64).log10() } else { step as f64 }
    }

    pub(crate) fn as_line(&self, name: &str, colour: Color32) -> PlotLine {
        PlotLine {
            name: name.into(),
            paint: [colour.r(), colour.g(), colour.b()],
            points: self.points.clone(),
        }
    }

    /// As [`record`](Self::record), but in the past it keeps what came later, and sets the cursor.
    pub(crate) fn note(&mut self, step: u64, figure: Option<f64>, is_past: bool) {
        if is_past && self.points.last().is_some_and(|last| last[0] > self.place_of(step)) {
            self.cursor = Some((self.place_of(step), figure));
        } else {
            self.record(step, figure);
        }
    }

    /// Notes the figure at `step`, in place of any noted for that step or a later one.
    fn record(&mut self, step: u64, figure: Option<f64>) {
        let step = self.place_of(step);
        self.cursor = None;
        self.points.truncate(self.points.partition_point(|point| point[0] < step));
        if let [.., before, last] = self.points[..]
            && last[0] - before[0] < self.spacing
        {
            self.points.pop();
        }
        self.points.extend(figure.map(|figure| [step, figure]));

        if self.points.len() > Self::MOST_POINTS {
            self.points = self.points.iter().copied().step_by(2).collect();
            // An odd spacing shows both phases of a figure that alternates.
            self.spacing = (((step - self.points[0][0]) / self.points.len() as f64) as u64 | 1) as f64;
        }
    }
}

pub(crate) struct Series<'a> {
    /// Empty for a line that stays out of the key.
    pub(crate) name: &'a str,
    pub(crate) colour: Color32,
    pub(crate) trace: &'a Trace,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    /// A share, on an axis that starts a little below the lowest.
    Share,
    /// A share, on an axis from none to all.
    WholeShare,
    Count,
    /// Any number, on an axis that includes 0.
    Number,
}

impl Unit {
    fn show(self, figure: f64) -> String {
        match self {
            Self::Share | Self::WholeShare => percent(figure, 0),
            Self::Count => count(figure.round() as u64),
            Self::Number => number(figure),
        }
    }
}

/// A number short enough for an axis.
fn abbreviated(number: f64) -> String {
    if number.abs() >= 1e12 {
        let power = number.abs().log10().floor();
        return format!("{}e{power}", abbreviated(number / 10f64.powf(power)));
    }
    let (scale, suffix) = [(1e9, tr_in("billions", "B")), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(scale, _)| number.abs() >= scale)
        .unwrap_or((1.0, ""));
    localised((number / scale * 1000.0).round() / 1000.0 + 0.0) + suffix
}

/// About four round numbers in a range, none closer than `least` apart.
fn round_marks([low, high]: [f64; 2], least: f64) -> Vec<f64> {
    let step = round_step(((high - low) / 5.0).max(least));
    ((low / step).ceil() as i64..=(high / step).floor() as i64)
        .take(12)
        .map(|index| index as f64 * step)
        .collect()
}

/// A plot and its key. `level` is a dashed line to compare with.
pub(crate) fn plot_ui(
    ui: &mut Ui,
    name: &str,
    height: f32,
    unit: Unit,
    series: &[Series],
    level: Option<(&str, f64)>,
) {
    let points = || series.iter().flat_map(|series| &series.trace.points);
    let range = |axis: usize| {
        points()
            .fold((f64::INFINITY, 0.0f64), |(low, high), point| (low.min(point[axis]), high.max(point[axis])))
    };
    let ((first, last), (lowest, highest)) = (range(0), range(1));
    let first = first.min(last);
    let is_logarithmic = series.iter().any(|series| series.trace.is_logarithmic);
    let step_at = move |x: f64| if is_logarithmic { 10f64.powf(x).round() } else { x };
    let span = (last - first).max(if is_logarithmic { 2.0 } else { 10.0 });
    let (bottom, top) = match unit {
        Unit::Share => (
            (lowest.min(level.map_or(0.75, |level| level.1)).min(0.75) * 10.0 - 0.5).floor().max(0.0) / 10.0,
            1.0,
        ),
        Unit::WholeShare => (0.0, 1.0),
        Unit::Count => (0.0, highest.max(4.0) * 1.05),
        Unit::Number => (lowest.min(0.0), if highest > lowest.min(0.0) { highest * 1.05 } else { 1.0 }),
    };

    let margin = (top - bottom) * 0.06;
    let (finest, label): (_, fn(f64) -> String) = match unit {
        Unit::Share | Unit::WholeShare => (0.2, |share| percent(share, 0)),
        Unit::Count => (1.0, abbreviated),
        Unit::Number => (0.001, abbreviated),
    };

    egui::Frame::NONE.fill(BACKDROP).corner_radius(10).inner_margin(vec2(10.0, 8.0)).show(ui, |ui| {
        let key = series.iter().map(|series| (series.name, series.colour));
        key_ui(ui, key.chain(level.map(|(name, _)| (name, MUTED))));

        let y_range = [bottom - margin, top + margin];
        // A low plot has room for few labels.
        let levels = round_marks(y_range, ((y_range[1] - y_range[0]) * 22.0 / f64::from(height)).max(finest));
        let longest = levels.iter().map(|&level| label(level).chars().count()).max().unwrap_or(0).max(4);
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
        let indent = vec2(7.0 * longest as f32 + 8.0, 0.0);
        let area = Rect::from_min_max(whole.min + indent, whole.max - vec2(0.0, 17.0));
        let mut axes = Axes::new(ui.painter(), area, 11.5);
        (axes.x_range, axes.y_range) = ([first - span * 0.03, first + span * 1.06], y_range);
        axes.levels(&levels, label);
        let steps = round_marks([axes.x_range[0].max(0.0), axes.x_range[1]], 1.0);
        axes.marks_below(steps.into_iter().map(|x| (x, abbreviated(step_at(x)))).collect());
        draw_series(&axes, series, level.map(|(_, level)| level));

        let response = ui.interact(area, ui.id().with(name), Sense::hover());
        if let Some((name, [x, y])) = mark_hovered(&axes, series, &response) {
            // A name may begin with its latest figure.
            let name = name.trim_start_matches(|letter: char| !letter.is_alphabetic());
            let text = trf!(
                "{figure} {name} at {step}",
                figure = unit.show(y),
                name = name,
                step = step_at(x) as u64
            );
            egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, PopupAnchor::Pointer)
                .gap(12.0)
                .show(|ui| ui.add(egui::Label::new(text).extend()));
        }
    });
}

fn key_ui<'a>(ui: &mut Ui, key: impl Iterator<Item = (&'a str, Color32)>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
        for (name, colour) in key.filter(|(name, _)| !name.is_empty()) {
            ui.add(egui::Label::new(RichText::new(name).font(bold(12.0)).color(colour)).extend());
        }
    });
}

fn draw_series(axes: &Axes, series: &[Series], level: Option<f64>) {
    if let Some(y) = level {
        axes.painter.add(Shape::dashed_line(&axes.x_range.map(|x| axes.at([x, y])), (1.0, MUTED), 5.0, 3.0));
    }
    if let Some((x, _)) = series.iter().rev().find_map(|series| series.trace.cursor) {
        axes.line(axes.y_range.map(|y| [x, y]), (1.0, MUTED));
    }
    for &Series { colour, trace, .. } in series {
        axes.line(trace.points.iter().copied(), (2.0, colour));
        if let Some(shown) = trace.cursor.map_or(trace.points.last().copied(), |(x, y)| Some([x, y?])) {
            axes.painter.circle_filled(axes.at(shown), 3.0, colour);
        }
    }
}

/// Puts a dot on the point that is near the pointer, and returns it with the name of its series.
fn mark_hovered<'a>(axes: &Axes, series: &[Series<'a>], response: &Response) -> Option<(&'a str, [f64; 2])> {
    let pointer = response.hover_pos()?;
    let gap = |point| axes.at(point).distance(pointer);
    let points =
        series.iter().flat_map(|series| series.trace.points.iter().map(|&point| (series.name, point)));
    let nearest =
        points.filter(|it| gap(it.1) < 12.0).min_by(|one, other| gap(one.1).total_cmp(&gap(other.1)))?;
    axes.painter.circle_filled(axes.at(nearest.1), 3.0, TEXT);
    Some(nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_stays_small_and_keeps_both_its_ends() {
        let mut trace = Trace::default();
        for step in 0..=200_000 {
            trace.record(step, Some(step as f64));
            assert!(trace.points.len() <= Trace::MOST_POINTS);
            assert_eq!((trace.points[0][0], trace.points.last().unwrap()[0]), (0.0, step as f64));
        }
        assert!(trace.points.windows(2).all(|pair| pair[1][0] - pair[0][0] < 2000.0));
    }

    #[test]
    fn an_edit_replaces_its_step() {
        let mut trace = Trace::default();
        for (step, figure) in [(0, 0.5), (1, 0.6), (1, 0.7)] {
            trace.record(step, Some(figure));
        }
        assert_eq!(trace.points, [[0.0, 0.5], [1.0, 0.7]]);
    }
}
