//! One figure of a sweep, against its first axis or two, as SVG.

use crate::{
    lab::{
        Axis, Column, PointSummary, Scale, Summary, Sweep,
        time_series::{MOST_LINES, TimeLine, step_marks},
    },
    picture::{
        Axes, centred, heat, slot,
        svg::{GREY, INK, RUST, TEAL, escaped},
    },
};

/// A second axis with more stops than this makes a heat map.
pub(super) const MOST_CURVES: usize = 5;
/// Each curve's colour and dash pattern. The dashes tell them apart in print.
const CURVES: [(&str, &str); MOST_LINES] = [
    (TEAL, "none"),
    (RUST, "7 3"),
    ("#2f6fd0", "2 3"),
    ("#9a6a00", "9 3 2 3"),
    ("#8348b5", "4 4"),
    (INK, "12 3"),
    ("#c2398a", "2 2 6 2"),
    ("#4f8a10", "1 5"),
];

/// The attributes of the line of the `index`th curve, and of its band.
fn styles(index: usize) -> [String; 2] {
    let (colour, dashes) = CURVES[index];
    [
        format!(r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#),
        format!(r#"fill="{colour}" opacity="0.2""#),
    ]
}

/// Draws the `index`th curve through `means`, each with its place and its interval.
fn draw_curve(axes: &mut Axes, index: usize, means: &[(f64, f64, [f64; 2])]) {
    let ([stroke, shade], edge) =
        (styles(index), |end: usize| means.iter().map(move |&(x, _, band)| [x, band[end]]));
    axes.line(edge(0).chain(edge(1).rev()), shade);
    axes.line(means.iter().map(|&(x, mean, _)| [x, mean]), stroke);
}

/// One column's means at each step, with a line for each setting.
pub(super) fn over_time(sweep: &Sweep, summary: &Summary, index: usize, column: Column) -> String {
    let mut axes = Axes::new([480, 330], [62.0, 32.0], column.name, ["step", ""]);
    let Some(levels) = summary.levels_over_time(index, column.unit) else {
        axes.say_why_empty("It is blank in every run.");
        return axes.finish(column.description);
    };
    axes.levels(&levels, |level| column.unit.on_axis(level));
    axes.marks_below(step_marks(sweep));
    for (line, TimeLine { means, .. }) in TimeLine::all(sweep, summary, index).iter().enumerate() {
        draw_curve(&mut axes, line, means);
    }
    axes.finish(column.description)
}

/// The key that the charts [`over_time`] share, as HTML. A chart has no room for so many names.
pub(super) fn key_over_time(sweep: &Sweep, summary: &Summary) -> String {
    let entry = |(index, line): (usize, &TimeLine)| {
        let swatch = format!(
            r#"<svg width="28" height="10" style="width:28px;display:inline" aria-hidden="true"><path d="M0 5h28" {}/></svg>"#,
            styles(index)[0]
        );
        format!(
            r#"<span style="white-space:nowrap;margin-right:1em">{swatch} {}</span>"#,
            escaped(&sweep.point_in_words(line.point))
        )
    };
    TimeLine::all(sweep, summary, 0).iter().enumerate().map(entry).collect::<Vec<_>>().join(" ")
}

pub(super) struct Chart<'a> {
    pub(super) sweep: &'a Sweep,
    pub(super) summary: &'a Summary,
    /// Which combination of the axes after the second, and how many there are.
    pub(super) facet: usize,
    pub(super) facets: usize,
    pub(super) index: usize,
    pub(super) column: Column,
}

impl Chart<'_> {
    fn rows(&self) -> usize {
        self.sweep.axes.get(1).map_or(1, |axis| axis.stops.len())
    }

    /// The runs at a stop of each of the first two axes, their mean, and its tooltip.
    fn point(&self, across: usize, up: usize) -> Option<(&PointSummary, f64, String)> {
        let point = (across * self.rows() + up) * self.facets + self.facet;
        let runs = &self.summary.points[point];
        let mean = runs.figure(self.index).value()?;
        let (place, figure) = (self.sweep.point_in_words(point), self.column.unit.in_words(mean));
        let settled =
            self.sweep.can_settle().then(|| format!("; {} of {} settled", runs.settled(), runs.runs));
        Some((runs, mean, format!("{place}: {figure}{}", settled.unwrap_or_default())))
    }

    fn axes(&self, up: &str) -> Axes {
        let across = self.sweep.axes.first().map_or("", |axis| &axis.name);
        Axes::new([480, 330], [62.0, 52.0], self.column.name, [across, up])
    }

    pub(super) fn curves(&self) -> String {
        let (mut axes, rows) = (self.axes(""), self.rows());
        let Some(levels) = self.summary.levels(self.index, self.column.unit, rows == 1) else {
            axes.say_why_empty("It is blank in every run.");
            return axes.finish(self.column.description);
        };
        let alone = || Scale { stops: vec![(0.5, 0)], marks: Vec::new(), is_continuous: false };
        let Scale { stops, marks, is_continuous } = self.sweep.axes.first().map_or_else(alone, Axis::scale);
        axes.levels(&levels, |level| self.column.unit.on_axis(level));
        axes.marks_below(marks);

        for (up, (colour, _)) in CURVES.into_iter().enumerate().take(rows) {
            // Means stand side by side where there is no line to tell them apart.
            let shift = if is_continuous { 0.0 } else { 0.022 * (up as f64 - (rows - 1) as f64 / 2.0) };
            let points = stops.iter().filter_map(|&(x, across)| {
                let (runs, mean, tooltip) = self.point(across, up)?;
                Some((x + shift, mean, runs.figure(self.index).band()?, runs, tooltip))
            });
            let points: Vec<_> = points.collect();
            let [stroke, shade] = styles(up);
            if is_continuous {
                let means: Vec<_> = points.iter().map(|&(x, mean, band, ..)| (x, mean, band)).collect();
                draw_curve(&mut axes, up, &means);
            }
            let radius = if points.len() > 60 { 1.5 } else { 3.0 };
            for (x, mean, band, runs, tooltip) in points {
                if rows == 1 {
                    self.draw_runs(&mut axes, x, runs);
                }
                if !is_continuous {
                    axes.block([x - 0.0125, x + 0.0125], band, &shade, "");
                }
                let fill = if runs.has_unsettled() { "white" } else { colour };
                let style = format!(r#"fill="{fill}" stroke="{colour}" stroke-width="1.5""#);
                axes.dot([x, mean], radius, style, &tooltip);
            }
            if let Some(axis) = self.sweep.axes.get(1) {
                let name = axis.stops[up].in_words();
                axes.key(20.0, stroke, &if up == 0 { format!("{} {name}", axis.name) } else { name });
            }
        }
        axes.finish(self.column.description)
    }

    fn draw_runs(&self, axes: &mut Axes, x: f64, runs: &PointSummary) {
        for row in &runs.samples {
            let Some(y) = row.figures[self.index] else { continue };
            if self.sweep.is_unsettled(row.ending) {
                axes.cross([x, y], format!(r#"stroke="{RUST}" opacity="0.6""#));
            } else {
                axes.dot([x, y], 1.5, format!(r#"fill="{GREY}" opacity="0.4""#), "");
            }
        }
    }

    pub(super) fn heat_map(&self) -> String {
        let ([across, up, ..], Some([low, high])) = (&self.sweep.axes[..], self.summary.range(self.index))
        else {
            return self.axes("").finish(self.column.description);
        };
        let (mut axes, columns, rows) = (self.axes(&up.name), across.stops.len(), up.stops.len());
        let paint = |attribute, along| {
            let [red, green, blue] = heat(along);
            format!(r##"shape-rendering="crispEdges" {attribute}="#{red:02x}{green:02x}{blue:02x}""##)
        };
        let radius = ((axes.extent[0] / columns as f64).min(axes.extent[1] / rows as f64) / 5.0).min(2.5);
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
            let Some((runs, mean, tooltip)) = self.point(column, row) else { continue };
            let along = if high > low { (mean - low) / (high - low) } else { 0.5 };
            let [x, y] = [slot(column, columns), slot(row, rows)];
            axes.block([x(0.0), x(1.0)], [y(0.0), y(1.0)], paint("fill", along), &tooltip);
            if runs.has_unsettled() {
                let ink = if along > 0.6 { INK } else { "white" };
                axes.dot([x(0.5), y(0.5)], radius, format!(r#"fill="{ink}" pointer-events="none""#), "");
            }
        }
        axes.marks_below(centred(across.stops.iter().map(|stop| stop.in_words())));
        axes.marks_left(centred(up.stops.iter().map(|stop| stop.in_words())));

        let [low, high] = [low, high].map(|end| self.column.unit.in_words(end));
        axes.key(0.0, "", &low);
        for swatch in 0..20 {
            let style = paint("stroke-width=\"11\" stroke", f64::from(swatch) / 19.0);
            axes.key(6.0, style, if swatch == 19 { &high } else { "" });
        }
        axes.finish(self.column.description)
    }
}
