//! One figure of a sweep, against its first axis or two, as SVG.

use crate::{
    lab::{Axis, Column, PointSummary, Scale, Summary, Sweep},
    picture::{
        heat,
        svg::{FAINT, GREY, INK, RUST, TEAL, escaped, picture, put},
    },
};

/// A second axis with more stops than this makes a heat map.
pub(super) const MOST_CURVES: usize = 5;
/// Each has its own dashes too, for print.
const CURVES: [(&str, &str); MOST_CURVES] =
    [(TEAL, "none"), (RUST, "7 3"), ("#2f6fd0", "2 3"), ("#9a6a00", "9 3 2 3"), ("#8348b5", "4 4")];

const SIZE: (u32, u32) = (480, 330);
const LEFT: f64 = 62.0;
const RIGHT: f64 = 464.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 282.0;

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
    fn point(&self, across: usize, up: usize) -> (usize, &PointSummary) {
        let rows = self.sweep.axes.get(1).map_or(1, |axis| axis.stops.len());
        let point = (across * rows + up) * self.facets + self.facet;
        (point, &self.summary.points[point])
    }

    fn tooltip(&self, point: usize, summary: &PointSummary, mean: f64) -> String {
        let (place, mean) = (escaped(&self.sweep.point_in_words(point)), self.column.unit.in_words(mean));
        format!("<title>{place}: {mean}; {} of {} settled</title>", summary.settled(), summary.runs)
    }

    fn framed(&self, mut svg: String) -> String {
        let name = self.column.name;
        put!(svg, r#"<text x="{LEFT}" y="18" font-size="14" font-weight="600" fill="{INK}">{name}</text>"#);
        if let Some(axis) = self.sweep.axes.first() {
            put!(
                svg,
                r#"<text x="{}" y="322" text-anchor="middle" fill="{INK}">{}</text>"#,
                (LEFT + RIGHT) / 2.0,
                escaped(&axis.name)
            );
        }
        picture(SIZE.0, SIZE.1, self.column.description, &svg)
    }

    pub(super) fn curves(&self) -> String {
        let (first, second) = (self.sweep.axes.first(), self.sweep.axes.get(1));
        let alone = || Scale { stops: vec![(0.5, 0)], marks: Vec::new(), is_continuous: false };
        let Scale { stops, marks, is_continuous: is_numbered } = first.map_or_else(alone, Axis::scale);
        let x_of = |along: f64| LEFT + (RIGHT - LEFT) * along;

        let rows = second.map_or(1, |axis| axis.stops.len());
        let samples = |point: &PointSummary| -> Vec<_> {
            let shown = point.samples.iter().filter(|_| rows == 1);
            shown
                .filter_map(|row| Some((row.figures[self.index]?, row.ending.settled_at().is_some())))
                .collect()
        };
        let Some(levels) = self.summary.levels(self.index, self.column.unit, rows == 1) else {
            return self.framed(
                r#"<text x="263" y="170" text-anchor="middle">It is blank in every run.</text>"#.into(),
            );
        };
        let (low, high) = (levels[0], levels[levels.len() - 1]);
        let y_of = |figure: f64| BOTTOM - (BOTTOM - TOP) * ((figure - low) / (high - low)).clamp(0.0, 1.0);

        let mut svg = String::new();
        for &level in &levels {
            let y = y_of(level);
            put!(svg, r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="{FAINT}"/>"#);
            put!(
                svg,
                r#"<text x="{}" y="{:.1}" text-anchor="end">{}</text>"#,
                LEFT - 6.0,
                y + 4.0,
                self.column.unit.on_axis(level)
            );
        }
        marks_below(
            &mut svg,
            &marks.into_iter().map(|(along, label)| (x_of(along), label)).collect::<Vec<_>>(),
        );

        let mut key_x = LEFT;
        for (up, (colour, dashes)) in CURVES.into_iter().enumerate().take(rows) {
            let points = stops.iter().filter_map(|&(along, across)| {
                let (point, summary) = self.point(across, up);
                let mean = summary.figure(self.index);
                Some((x_of(along), point, summary, mean.value()?, mean.band()?))
            });
            let points: Vec<_> = points.collect();
            let stroke = format!(r#"stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#);
            let trail = |end: Option<usize>| {
                points.iter().map(move |&(x, _, _, mean, band)| {
                    format!("{x:.1},{:.1} ", y_of(end.map_or(mean, |end| band[end])))
                })
            };
            if is_numbered {
                let outline: String = trail(Some(0)).chain(trail(Some(1)).rev()).collect();
                put!(svg, r#"<polygon points="{outline}" fill="{colour}" opacity="0.2"/>"#);
                put!(svg, r#"<polyline points="{}" fill="none" {stroke}/>"#, trail(None).collect::<String>());
            }
            for &(x, point, summary, mean, [under, over]) in &points {
                // Side by side where there is no line to tell them apart.
                let x = if is_numbered { x } else { x + 9.0 * (up as f64 - (rows - 1) as f64 / 2.0) };
                for (figure, is_settled) in samples(summary) {
                    let y = y_of(figure);
                    if is_settled {
                        put!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="1.5" fill="{GREY}" opacity="0.4"/>"#);
                    } else {
                        put!(
                            svg,
                            r#"<path d="M{:.1} {:.1}l5 5m0-5l-5 5" stroke="{RUST}" opacity="0.6"/>"#,
                            x - 2.5,
                            y - 2.5
                        );
                    }
                }
                if !is_numbered {
                    put!(
                        svg,
                        r#"<path d="M{x:.1} {:.1}V{:.1}" stroke="{colour}" stroke-width="10" opacity="0.25"/>"#,
                        y_of(under),
                        y_of(over)
                    );
                }
                let (fill, radius) = (
                    if summary.has_unsettled() { "white" } else { colour },
                    if points.len() > 60 { 1.5 } else { 3.0 },
                );
                put!(
                    svg,
                    r#"<circle cx="{x:.1}" cy="{:.1}" r="{radius}" fill="{fill}" stroke="{colour}" stroke-width="1.5">{}</circle>"#,
                    y_of(mean),
                    self.tooltip(point, summary, mean)
                );
            }
            if let Some(axis) = second {
                let name = axis.stops[up].in_words();
                let name = if up == 0 { format!("{} {name}", axis.name) } else { name };
                put!(
                    svg,
                    r#"<path d="M{key_x} 35h20" {stroke}/><text x="{}" y="39">{}</text>"#,
                    key_x + 24.0,
                    escaped(&name)
                );
                key_x += 34.0 + 6.2 * name.len() as f64;
            }
        }
        self.framed(svg)
    }

    pub(super) fn heat_map(&self) -> String {
        let ([across, up, ..], Some([low, high])) = (&self.sweep.axes[..], self.summary.range(self.index))
        else {
            return self.framed(String::new());
        };
        let width = (RIGHT - LEFT) / across.stops.len() as f64;
        let height = (BOTTOM - TOP) / up.stops.len() as f64;
        let paint = |along| {
            let [red, green, blue] = heat(along);
            format!("#{red:02x}{green:02x}{blue:02x}")
        };
        let mut svg = String::new();
        for (column, row) in
            (0..across.stops.len()).flat_map(|column| (0..up.stops.len()).map(move |row| (column, row)))
        {
            let (point, summary) = self.point(column, row);
            let Some(mean) = summary.figure(self.index).value() else { continue };
            let (x, y) = (LEFT + width * column as f64, BOTTOM - height * (row + 1) as f64);
            let along = if high > low { (mean - low) / (high - low) } else { 0.5 };
            put!(
                svg,
                r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" shape-rendering="crispEdges" fill="{}">{}</rect>"#,
                paint(along),
                self.tooltip(point, summary, mean)
            );
            if summary.has_unsettled() {
                let (ink, radius) =
                    (if along > 0.6 { INK } else { "white" }, (width.min(height) / 5.0).min(2.5));
                put!(
                    svg,
                    r#"<circle cx="{:.1}" cy="{:.1}" r="{radius:.1}" fill="{ink}" pointer-events="none"/>"#,
                    x + width / 2.0,
                    y + height / 2.0
                );
            }
        }
        let marks: Vec<_> = (0..)
            .zip(&across.stops)
            .map(|(at, stop)| (LEFT + width * (f64::from(at) + 0.5), stop.in_words()))
            .collect();
        marks_below(&mut svg, &marks);
        for (row, stop) in up.stops.iter().enumerate().step_by((16.0 / height).ceil() as usize) {
            let y = BOTTOM - height * (row as f64 + 0.5) + 4.0;
            put!(
                svg,
                r#"<text x="{}" y="{y:.1}" text-anchor="end">{}</text>"#,
                LEFT - 5.0,
                escaped(&stop.in_words())
            );
        }
        put!(
            svg,
            r#"<text transform="translate(12 167) rotate(-90)" text-anchor="middle" fill="{INK}">{}</text>"#,
            escaped(&up.name)
        );
        for swatch in 0..20 {
            put!(
                svg,
                r#"<rect x="{}" y="29" width="6" height="11" shape-rendering="crispEdges" fill="{}"/>"#,
                280 + 6 * swatch,
                paint(f64::from(swatch) / 19.0)
            );
        }
        let [low, high] = [low, high].map(|end| self.column.unit.in_words(end));
        put!(svg, r#"<text x="275" y="39" text-anchor="end">{low}</text><text x="405" y="39">{high}</text>"#);
        self.framed(svg)
    }
}

/// Labels along the bottom: as many, evenly spaced, as there is room for.
fn marks_below(svg: &mut String, marks: &[(f64, String)]) {
    let longest = marks.iter().map(|(_, label)| label.len()).max().unwrap_or(0) as f64 * 6.4 + 6.0;
    let stride = (longest * marks.len() as f64 / (RIGHT - LEFT)).ceil().max(1.0) as usize;
    for (x, label) in marks.iter().step_by(stride) {
        put!(*svg, r#"<path d="M{x:.1} {BOTTOM}v4" stroke="{GREY}"/>"#);
        put!(
            *svg,
            r#"<text x="{x:.1}" y="{}" text-anchor="middle">{}</text>"#,
            BOTTOM + 18.0,
            escaped(label)
        );
    }
}
