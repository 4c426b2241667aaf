//! Figures over time, kept in flat memory and drawn as lines.

use bevy_egui::egui::{self, Color32, RichText, Ui, vec2};
use egui_plot::{
    GridInput, GridMark, HLine, HoverPosition, Line, LineStyle, Plot, PlotPoints, Points, VLine,
};

use super::theme::{self, bold};
use crate::words::{count, number, percent, round_step};

/// One figure at each step of a run. A long run keeps fewer of its steps.
#[derive(Clone, Default)]
pub(crate) struct Trace {
    /// The last point is always the latest, however close it is to the one before.
    points: Vec<[f64; 2]>,
    spacing: f64,
    /// Whether a step is plotted at its logarithm.
    is_logarithmic: bool,
    /// The step that is on show and its figure, if that is not the last.
    cursor: Option<(f64, Option<f64>)>,
}

impl Trace {
    pub(super) const LINEAR: Self =
        Self { points: Vec::new(), spacing: 0.0, is_logarithmic: false, cursor: None };
    /// Its spacing leaves room for every step that can be counted.
    pub(super) const LOGARITHMIC: Self =
        Self { points: Vec::new(), spacing: 0.035, is_logarithmic: true, cursor: None };
    const MOST_POINTS: usize = 600;

    fn place_of(&self, step: u64) -> f64 {
        if self.is_logarithmic { (step.max(1) as f64).log10() } else { step as f64 }
    }

    /// As [`record`](Self::record), but in the past it keeps what came later, and sets the cursor.
    pub(super) fn note(&mut self, step: u64, figure: Option<f64>, is_past: bool) {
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

pub(super) struct Series<'a> {
    /// Empty for a line that stays out of the key.
    pub(super) name: &'a str,
    pub(super) colour: Color32,
    pub(super) trace: &'a Trace,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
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
    let (scale, suffix) = [(1e9, "B"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(scale, _)| number.abs() >= scale)
        .unwrap_or((1.0, ""));
    format!("{}{suffix}", (number / scale * 1000.0).round() / 1000.0 + 0.0)
}

/// About four marks at round numbers, none closer than `least` apart.
fn round_marks(input: GridInput, least: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let step_size = round_step(((high - low) / 5.0).max(least));
    let marks = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    marks.take(12).map(|index| GridMark { value: index as f64 * step_size, step_size }).collect()
}

/// A plot and its key. `level` is a dashed line to compare with.
pub(super) fn plot_ui(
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

    egui::Frame::NONE.fill(theme::BACKDROP).corner_radius(10).inner_margin(vec2(10.0, 8.0)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
            let key = series
                .iter()
                .map(|series| (series.name, series.colour))
                .chain(level.map(|(name, _)| (name, theme::MUTED)));
            for (name, colour) in key.filter(|(name, _)| !name.is_empty()) {
                ui.add(egui::Label::new(RichText::new(name).font(bold(12.0)).color(colour)).extend());
            }
        });
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        ui.style_mut().text_styles.insert(egui::TextStyle::Body, theme::regular(11.5));
        ui.visuals_mut().override_text_color = Some(theme::MUTED);

        let axis = |hints: egui_plot::AxisHints<'static>| vec![hints.label_spacing(4.0..=8.0)];
        let figure_label = move |figure| {
            if matches!(unit, Unit::Count | Unit::Number) { abbreviated(figure) } else { percent(figure, 0) }
        };
        let plot = Plot::new(name)
            .height(height)
            .min_size(vec2(20.0, 20.0))
            .sense(egui::Sense::hover())
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .show_background(false)
            .show_crosshair(false)
            .show_grid([false, true])
            .grid_color(theme::HOVERED)
            .grid_spacing(4.0..=30.0)
            .x_grid_spacer(|input| {
                round_marks(GridInput { bounds: (input.bounds.0.max(0.0), input.bounds.1), ..input }, 1.0)
            })
            .y_grid_spacer(move |input| {
                // A low plot has room for few labels.
                let least = (input.bounds.1 - input.bounds.0) * 22.0 / f64::from(height);
                let finest = match unit {
                    Unit::Share | Unit::WholeShare => 0.2,
                    Unit::Count => 1.0,
                    Unit::Number => 0.001,
                };
                round_marks(input, least.max(finest))
            })
            .custom_x_axes(axis(
                egui_plot::AxisHints::new_x().formatter(move |mark, _| abbreviated(step_at(mark.value))),
            ))
            .custom_y_axes(axis(
                egui_plot::AxisHints::new_y()
                    .min_thickness(34.0)
                    .formatter(move |mark, _| figure_label(mark.value)),
            ))
            .label_formatter(move |hovered| match hovered {
                HoverPosition::NearDataPoint { plot_name, position, .. } => {
                    // A name may begin with its latest figure.
                    let name = plot_name.trim_start_matches(|letter: char| !letter.is_alphabetic());
                    Some(format!("{} {name} at {}", unit.show(position.y), count(step_at(position.x) as u64)))
                }
                HoverPosition::Elsewhere { .. } => None,
            });
        plot.show(ui, |plot| {
            let margin = (top - bottom) * 0.06;
            plot.set_plot_bounds_x(first - span * 0.03..=first + span * 1.06);
            plot.set_plot_bounds_y(bottom - margin..=top + margin);
            if let Some((name, level)) = level {
                plot.hline(
                    HLine::new(name, level)
                        .color(theme::MUTED)
                        .style(LineStyle::dashed_dense())
                        .allow_hover(false),
                );
            }
            if let Some((step, _)) = series.iter().rev().find_map(|series| series.trace.cursor) {
                plot.vline(VLine::new("", step).color(theme::MUTED).width(1.0).allow_hover(false));
            }
            for (index, Series { name, colour, trace }) in series.iter().enumerate() {
                plot.line(
                    Line::new(*name, PlotPoints::new(trace.points.clone()))
                        .id(egui::Id::new(index))
                        .color(*colour)
                        .width(2.0),
                );
                let shown =
                    trace.cursor.map_or(trace.points.last().copied(), |(step, figure)| Some([step, figure?]));
                let latest: Vec<_> = shown.into_iter().collect();
                plot.points(Points::new(*name, latest).color(*colour).radius(3.0).allow_hover(false));
            }
        });
    });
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
