//! The Lab tab's chart: a curve with its band, a heat map, or lines over time.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, Mesh, Pos2, Rect, RichText, Sense, StrokeKind, UiBuilder, pos2,
    text::{LayoutJob, TextFormat},
    vec2,
};

use super::{
    session::LabIntent,
    settings::title_of,
    state::{Experiment, Lab},
};
use crate::{
    lab::{
        Axis, Column,
        time_series::{MOST_LINES, TimeLine, step_marks},
    },
    language::{localised, tr},
    picture::{centred, heat, slot},
    window::kit::{arrows::take_arrows, axes::Axes, prelude::*},
};

pub(super) fn chart_ui(mut regions: Regions, mut lab: ResMut<Lab>, mut intents: MessageWriter<LabIntent>) {
    let mut middle = regions.ui("lab chart", |layout| layout.middle);
    let is_compact = regions.layout.is_compact;
    let (margin, title_size) = if is_compact { (6.0, 15.0) } else { (14.0, 20.0) };
    let ui = &mut middle.new_child(UiBuilder::new().max_rect(middle.max_rect().shrink(margin)));
    let Lab { experiment: Some(experiment), figure, pointed, .. } = &mut *lab else {
        ui.centered_and_justified(|ui| ui.label(muted(tr("These settings cannot be run."))));
        return;
    };
    let (sweep, index) = (&experiment.sweep, experiment.column(figure));
    let column = sweep.columns()[index];
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(RichText::new(tr(column.description)).font(bold(title_size)));
    // Over an open sheet the chart needs all the room.
    if ui.available_height() > 300.0 {
        ui.label(muted(match (sweep.axes.len(), sweep.can_settle()) {
            _ if sweep.every.is_some() => {
                tr("Each line is a mean, and its band the 95% interval. Pick one to watch a run.")
            }
            (1, true) => tr("Each dot is a run, and a cross one that had not settled. Pick one to watch it."),
            (1, false) => tr("Each dot is a run. Pick one to watch it."),
            (_, true) => {
                tr("Each square is a mean, dotted if some runs had not settled. Pick one to watch a run.")
            }
            (_, false) => tr("Each square is a mean. Pick one to watch one of its runs."),
        }));
        ui.add_space(10.0);
    }

    let (card, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
    let painter = ui.painter();
    painter.rect(card, 14, PANEL, (1.5, if response.has_focus() { TEXT } else { PANEL }), StrokeKind::Inside);
    let has_key = sweep.axes.len() > 1 || sweep.every.is_some();
    let (before, after) = match is_compact {
        true => (vec2(56.0, if has_key { 54.0 } else { 12.0 }), vec2(16.0, 50.0)),
        false => (vec2(84.0, 44.0), vec2(28.0, 62.0)),
    };
    // An area with no height would turn the chart upside down.
    let area = Rect::from_min_size(card.min + before, (card.size() - before - after).max(vec2(20.0, 20.0)));
    let title = |axis: &Axis| title_of(axis.setting, &sweep.catalogue);
    let below = pos2(area.center().x, card.bottom() - after.y / 3.0);
    let across = if sweep.every.is_some() { tr("Step").into() } else { title(&sweep.axes[0]) };
    painter.text(below, Align2::CENTER_CENTER, across, bold(14.0), TEXT);
    let chart = Chart { experiment, index, column, pointer: response.hover_pos(), pointed: *pointed };
    let axes = Axes::new(painter, area, 13.0);
    let hovered = match &sweep.axes[..] {
        [varied, ..] if sweep.every.is_some() => {
            chart.over_time(axes, card.shrink2(vec2(16.0, 12.0)), &title(varied))
        }
        [across, up] => {
            let corner = card.min + vec2(16.0, if is_compact { 14.0 } else { 22.0 });
            painter.text(corner, Align2::LEFT_CENTER, title(up), bold(14.0), TEXT);
            chart.heat_map(axes, across, up)
        }
        _ => chart.curve(axes, &sweep.axes[0]),
    };

    let has_moved = ui.input(|input| input.pointer.is_moving() || input.pointer.any_click());
    *pointed = hovered.filter(|_| has_moved).or(*pointed);
    if response.has_focus() {
        let way = take_arrows(ui, &response, true);
        let rows = sweep.axes.get(1).map_or(1, |axis| axis.stops.len()) as isize;
        let shift = way.x as isize * rows - way.y as isize;
        let (point, run) = pointed.unwrap_or((0, 0));
        let moved = point.checked_add_signed(shift).filter(|&moved| moved < sweep.points() && shift != 0);
        *pointed = Some(moved.map_or((point, run), |moved| (moved, 0)));
    }
    if hovered.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    let is_aimed = hovered.is_some() || !response.clicked_by(egui::PointerButton::Primary);
    if let Some((point, run)) = pointed.filter(|_| response.clicked() && is_aimed) {
        intents.write(LabIntent::Watch { point, run });
    }
}

const LINE_COLOURS: [Color32; MOST_LINES] = [
    ACCENT,
    SKY,
    ALARM,
    MINT,
    TEXT,
    Color32::from_rgb(0xc7, 0x9b, 0xff),
    Color32::from_rgb(0xff, 0x9f, 0x43),
    Color32::from_rgb(0xff, 0x9e, 0xd2),
];

fn localised_marks(marks: Vec<(f64, String)>) -> Vec<(f64, String)> {
    marks.into_iter().map(|(place, label)| (place, localised(label))).collect()
}

/// Fills between the lower and the upper `ends` of some intervals, which are in order from left to right.
fn draw_band(painter: &egui::Painter, ends: impl Iterator<Item = [Pos2; 2]>, colour: Color32) {
    let mut band = Mesh::default();
    ends.flatten().for_each(|end| band.colored_vertex(end, colour));
    (2..band.vertices.len() as u32).for_each(|last| band.add_triangle(last - 2, last - 1, last));
    painter.add(band);
}

struct Chart<'a> {
    experiment: &'a Experiment,
    index: usize,
    column: Column,
    pointer: Option<Pos2>,
    /// The point and run to highlight.
    pointed: Option<(usize, u32)>,
}

impl Chart<'_> {
    /// Returns the point and run that are nearest to the pointer.
    fn curve(&self, mut axes: Axes, across: &Axis) -> Option<(usize, u32)> {
        let (summary, painter, scale) = (&self.experiment.summary, axes.painter, across.scale());
        let levels = summary.levels(self.index, self.column.unit, true).unwrap_or(vec![0.0, 1.0]);
        axes.y_range = [levels[0], levels[levels.len() - 1]];
        axes.levels(&levels, |level| localised(self.column.unit.on_axis(level)));
        axes.marks_below(localised_marks(scale.marks));

        let means = scale.stops.iter().filter_map(|&(x, point)| {
            let mean = summary.points[point].figure(self.index);
            Some((point, [x, mean.value()?], mean.band()?.map(|end| axes.at([x, end]))))
        });
        let means: Vec<_> = means.collect();
        let band_colour = ACCENT.gamma_multiply(0.3);
        if scale.is_continuous {
            draw_band(painter, means.iter().map(|&(.., ends)| ends), band_colour);
            axes.line(means.iter().map(|&(_, mean, _)| mean), (2.0, ACCENT));
        } else {
            means.iter().for_each(|&(.., ends)| _ = painter.line_segment(ends, (22.0, band_colour)));
        }

        // Runs are spread a little, so that equal ones can each be pointed at.
        let spread = (axes.area.width() / scale.stops.len() as f32 * 0.45).min(40.0);
        let mut dots = Vec::new();
        for &(x, point) in &scale.stops {
            for row in &summary.points[point].samples {
                let Some(y) = row.figures[self.index] else { continue };
                let dot =
                    axes.at([x, y]) + vec2(spread * ((row.run as f32 * 0.618 + 0.5).fract() - 0.5), 0.0);
                if !self.experiment.sweep.is_unsettled(row.ending) {
                    painter.circle_filled(dot, 1.8, TEXT.gamma_multiply(0.45));
                } else {
                    for arm in [vec2(2.5, 2.5), vec2(2.5, -2.5)] {
                        painter.line_segment([dot - arm, dot + arm], (1.0, ALARM.gamma_multiply(0.7)));
                    }
                }
                dots.push((dot, (point, row.run)));
            }
        }
        for &(point, mean, _) in &means {
            let fill = if summary.points[point].has_unsettled() { PANEL } else { ACCENT };
            painter.circle(axes.at(mean), 4.0, fill, (2.0, ACCENT));
        }
        for &(dot, _) in dots.iter().filter(|&&(_, run)| Some(run) == self.pointed) {
            painter.circle_stroke(dot, 8.0, (2.0, TEXT));
        }
        let pointer = self.pointer.filter(|&pointer| axes.area.expand(20.0).contains(pointer))?;
        let gap = |dot: Pos2| ((dot - pointer) * vec2(3.0, 1.0)).length();
        dots.into_iter().min_by(|one, other| gap(one.0).total_cmp(&gap(other.0))).map(|(_, run)| run)
    }

    /// Returns the point whose line is nearest to the pointer, and its first run. The key goes at the top of `card`.
    fn over_time(&self, mut axes: Axes, card: Rect, varied: &str) -> Option<(usize, u32)> {
        let Experiment { sweep, summary, .. } = self.experiment;
        let (painter, lines) = (axes.painter, TimeLine::all(sweep, summary, self.index));
        let mut key = LayoutJob::simple(format!("{varied}:"), bold(14.0), TEXT, card.width());
        for (line, colour) in lines.iter().zip(LINE_COLOURS) {
            key.append(&localised(line.name(sweep)), 14.0, TextFormat::simple(bold(14.0), colour));
        }
        painter.galley(card.min, painter.layout_job(key), TEXT);

        let levels = summary.levels_over_time(self.index, self.column.unit).unwrap_or(vec![0.0, 1.0]);
        axes.y_range = [levels[0], levels[levels.len() - 1]];
        axes.levels(&levels, |level| localised(self.column.unit.on_axis(level)));
        axes.marks_below(localised_marks(step_marks(sweep)));
        for (TimeLine { point, means }, colour) in lines.iter().zip(LINE_COLOURS) {
            let ends = means.iter().map(|&(x, _, band)| band.map(|end| axes.at([x, end])));
            draw_band(painter, ends, colour.gamma_multiply(0.3));
            let width = if self.pointed.is_some_and(|(pointed, _)| pointed == *point) { 4.0 } else { 2.0 };
            axes.line(means.iter().map(|&(x, mean, _)| [x, mean]), (width, colour));
        }
        let pointer = self.pointer.filter(|&pointer| axes.area.expand(20.0).contains(pointer))?;
        let means =
            lines.iter().flat_map(|line| line.means.iter().map(|&(x, mean, _)| (line.point, [x, mean])));
        let gap = |mean| axes.at(mean).distance(pointer);
        means.min_by(|one, other| gap(one.1).total_cmp(&gap(other.1))).map(|(point, _)| (point, 0))
    }

    /// Returns the point under the pointer, and its first run.
    fn heat_map(&self, axes: Axes, across: &Axis, up: &Axis) -> Option<(usize, u32)> {
        let (summary, painter) = (&self.experiment.summary, axes.painter);
        let (rows, [low, high]) = (up.stops.len(), summary.range(self.index).unwrap_or([0.0; 2]));
        let edges = |index, slots| [0.0, 1.0].map(slot(index, slots));
        let square = |point| axes.block(edges(point / rows, across.stops.len()), edges(point % rows, rows));
        for (point, runs) in summary.points.iter().enumerate() {
            let (square, mean) = (square(point), runs.figure(self.index).value());
            let along = mean.map(|mean| if high > low { (mean - low) / (high - low) } else { 0.5 });
            painter.rect_filled(square.shrink(0.5), 2, along.map_or(LOT, |along| colour32(heat(along))));
            if runs.has_unsettled() {
                let ink = if along.is_some_and(|along| along > 0.6) { BACKDROP } else { Color32::WHITE };
                painter.circle_filled(square.center(), (square.size().min_elem() / 6.0).min(2.5), ink);
            }
        }
        axes.marks_below(centred(across.stops.iter().map(|stop| localised(stop.in_words()))));
        axes.marks_left(centred(up.stops.iter().map(|stop| localised(stop.in_words()))));

        // On a narrow chart the key goes under the title of the upright axis.
        let (width, rise) = if axes.area.width() < 300.0 { (100.0, 22.0) } else { (140.0, 28.0) };
        let key = Rect::from_min_size(axes.area.right_top() - vec2(width + 60.0, rise), vec2(width, 12.0));
        for swatch in 0..20u8 {
            let corner = key.min + vec2(width / 20.0 * f32::from(swatch), 0.0);
            let rect = Rect::from_min_size(corner, vec2(width / 20.0 + 0.5, 12.0));
            painter.rect_filled(rect, 0, colour32(heat(f64::from(swatch) / 19.0)));
        }
        axes.label(
            key.left_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            localised(self.column.unit.in_words(low)),
        );
        axes.label(
            key.right_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            localised(self.column.unit.in_words(high)),
        );
        if let Some((point, _)) = self.pointed {
            painter.rect_stroke(square(point), 2, (2.0, TEXT), StrokeKind::Outside);
        }
        let pointer = self.pointer?;
        (0..summary.points.len()).find(|&point| square(point).contains(pointer)).map(|point| (point, 0))
    }
}
