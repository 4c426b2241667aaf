//! A run's figures over time, drawn beside its board.

use bevy::math::{Rect, Vec2, vec2};
use tiny_skia::{FillRule, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::{
    LOT, Rgb,
    art::brush,
    blend,
    lettering::{Lettering, MUTED},
    palette::BACKDROP,
};
use crate::{
    language::{number, percent},
    words::round_marks,
};

#[derive(Clone, Default)]
pub(crate) struct Plot {
    pub(crate) lines: Vec<PlotLine>,
    /// A dashed line to compare with, and its name.
    pub(crate) level: Option<(String, f64)>,
    pub(crate) is_of_shares: bool,
    /// Whether a step lies at its logarithm.
    pub(crate) is_logarithmic: bool,
}

#[derive(Clone)]
pub(crate) struct PlotLine {
    pub(crate) name: String,
    pub(crate) paint: Rgb,
    /// Where each step lies, and its figure.
    pub(crate) points: Vec<[f64; 2]>,
}

impl Plot {
    /// Whether it has a line to show.
    pub(crate) fn has_steps(&self) -> bool {
        self.lines.iter().any(|line| line.points.len() > 1)
    }

    /// What comes after `step` is faint. `size` is that of its text.
    pub(super) fn draw(&self, pixmap: &mut Pixmap, whole: Rect, size: f32, step: u64) {
        let range = |axis: usize| {
            let values = self.lines.iter().flat_map(|line| &line.points).map(|point| point[axis]);
            values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
        };
        let ([first, last], [lowest, highest]) = (range(0), range(1));
        let (lowest, last) =
            (lowest.min(self.level.as_ref().map_or(lowest, |it| it.1)), last.max(first + 1.0));
        let most_levels = (whole.height() / size / 4.0).clamp(2.0, 6.0) as u32;
        let levels = match self.is_of_shares {
            true => round_marks((lowest - 0.02).clamp(lowest.min(0.0), 0.7), highest.max(1.0), most_levels),
            false => round_marks(lowest.min(0.0), if highest > 0.0 { highest } else { 1.0 }, most_levels),
        };
        let label = |level| if self.is_of_shares { percent(level, 0) } else { number(level) };
        let text = Lettering::regular(size, MUTED);
        let indent =
            levels.iter().map(|&level| text.width_of(&label(level))).fold(0.0, f32::max) + size / 2.0;
        let area =
            Rect { min: whole.min + vec2(indent, 2.6 * size), max: whole.max - vec2(size / 2.0, 1.6 * size) };
        let (bottom, top) = (levels[0], levels[levels.len() - 1]);
        let at = |[x, y]: [f64; 2]| {
            area.min
                + area.size()
                    * vec2(((x - first) / (last - first)) as f32, ((top - y) / (top - bottom)) as f32)
        };
        let (thin, thick) = ((size / 14.0).max(1.0), size / 6.0);

        for &level in &levels {
            let ends = [first, last].map(|x| at([x, level]));
            stroke(pixmap, &ends, LOT, (thin, None));
            text.write(pixmap, &label(level), ends[0] + vec2(-0.5, 0.35) * size, 1.0);
        }
        let name_of = |x: f64| number(if self.is_logarithmic { 10f64.powf(x) } else { x });
        let most_steps = (area.width() / (text.width_of(&name_of(last.ceil())) + 2.0 * size)).clamp(1.0, 6.0);
        let steps = round_marks(first, last, most_steps as u32).into_iter();
        for x in steps.filter(|x| (first..=last).contains(x) && x.fract() == 0.0) {
            let (name, foot) = (name_of(x), at([x, bottom]));
            let middle = foot.x.min(whole.max.x - text.width_of(&name) / 2.0);
            text.write(pixmap, &name, vec2(middle, foot.y + 1.4 * size), 0.5);
        }

        let mut key = vec2(area.min.x, whole.min.y + 1.2 * size);
        let lines = self.lines.iter().map(|line| (&line.name, line.paint));
        for (name, paint) in lines.chain(self.level.iter().map(|(name, _)| (name, MUTED))) {
            let lettering = Lettering::bold(size, paint);
            lettering.write(pixmap, name, key, 0.0);
            key.x += lettering.width_of(name) + size;
        }
        if let Some((_, level)) = self.level {
            stroke(pixmap, &[first, last].map(|x| at([x, level])), MUTED, (thin, Some(size / 2.0)));
        }
        let now = if self.is_logarithmic { (step.max(1) as f64).log10() } else { step as f64 };
        for PlotLine { paint, points, .. } in &self.lines {
            let (pixels, past): (Vec<_>, _) =
                (points.iter().copied().map(at).collect(), points.partition_point(|point| point[0] <= now));
            stroke(pixmap, &pixels[past.saturating_sub(1)..], blend(BACKDROP, *paint, 56), (thick, None));
            stroke(pixmap, &pixels[..past], *paint, (thick, None));
            if let Some(dot) =
                pixels[..past].last().and_then(|it| PathBuilder::from_circle(it.x, it.y, 1.7 * thick))
            {
                pixmap.fill_path(&dot, &brush(*paint, 1.0), FillRule::Winding, Transform::identity(), None);
            }
        }
    }
}

fn stroke(pixmap: &mut Pixmap, points: &[Vec2], paint: Rgb, (width, dash): (f32, Option<f32>)) {
    let mut path = PathBuilder::new();
    points.iter().take(1).for_each(|point| path.move_to(point.x, point.y));
    points.iter().skip(1).for_each(|point| path.line_to(point.x, point.y));
    let dash = dash.and_then(|length| StrokeDash::new(vec![length, 0.6 * length], 0.0));
    let stroke = Stroke { width, dash, line_join: LineJoin::Round, ..Stroke::default() };
    if let Some(path) = path.finish() {
        pixmap.stroke_path(&path, &brush(paint, 1.0), &stroke, Transform::identity(), None);
    }
}
