//! The middle of the Census tab: each neighbourhood's histograms, and the patterns behind a bar.

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};

use super::{
    pad::{Pad, thumbnail_ui},
    session::{CensusIntent, CensusSession},
};
use crate::{
    census::{
        Census, CensusSettings, Task, Trial,
        histogram::{Bar, Measure},
    },
    language::{count, localised, percent, tr, trf, with_article},
    picture::slot,
    window::kit::{axes::Axes, prelude::*},
};

const THUMBNAIL: f32 = 52.0;

/// The bar that was clicked, and one pattern of each shape in it.
pub(super) struct Chosen {
    /// The census that it was chosen in.
    census: Weak<Census>,
    task: usize,
    measure: Measure,
    bar: Bar,
    shapes: Vec<u32>,
}

pub(super) fn explorer_ui(
    mut regions: Regions,
    state: Res<CensusSession>,
    mut pad: ResMut<Pad>,
    (mut choice, mut shown_task): (Local<Option<Chosen>>, Local<usize>),
    mut intents: MessageWriter<CensusIntent>,
) {
    let is_short = regions.layout.is_short();
    let mut middle = regions.ui("census explorer", |layout| layout.middle);
    let ui = &mut middle.new_child(UiBuilder::new().max_rect(middle.max_rect().shrink(14.0)));
    let Some(census) = &state.census else {
        ui.centered_and_justified(|ui| ui.label(muted(tr("No census has been finished yet."))));
        return;
    };
    choice.take_if(|chosen| !std::ptr::eq(chosen.census.as_ptr(), &**census));
    if *census.settings() != state.draft && state.taking.as_ref().is_none_or(|job| job.is_slow()) {
        ui.multiply_opacity(0.45);
    }

    // Over an open sheet the results need all the room.
    if ui.available_height() > 300.0 {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let CensusSettings { size, steps, .. } = census.settings();
            let (patterns, side) = (census.settings().patterns(), census.settings().box_size().to_string());
            let title = trf!("The fate of all {n} patterns in a {size} box", n = patterns, size = side);
            let conditions = trf!(
                "Each runs alone on {size} torus, and is judged after {n} {n|step|steps}.",
                size = with_article(size),
                n = *steps
            );
            let (large, small) = if is_short { (16.0, 13.0) } else { (20.0, 14.0) };
            ui.label(RichText::new(title).font(bold(large)));
            ui.label(muted(conditions).size(small));
        });
    }
    let clicked = if regions.layout.is_compact {
        // There is room for one neighbourhood at a time.
        let options: Vec<_> =
            census.tasks().iter().map(|task| tr(task.rule().neighbourhood().title())).enumerate().collect();
        *shown_task = (*shown_task).min(options.len() - 1);
        let scroll = egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (7.0, 2.0);
                for (index, title) in options {
                    ui.selectable_value(&mut *shown_task, index, title);
                }
            });
            choice.take_if(|chosen| chosen.task != *shown_task);
            results_ui(ui, census, *shown_task..*shown_task + 1, &mut choice)
        });
        scroll.inner
    } else {
        results_ui(ui, census, 0..census.tasks().len(), &mut choice)
    };
    if let Some((task, pattern)) = clicked {
        pad.cells = census.settings().pattern(pattern);
        intents.write(CensusIntent::Watch { task, pattern });
    }
}

/// Shows the `tasks` side by side. Returns the task and the pattern that was clicked.
fn results_ui(
    ui: &mut Ui,
    census: &Arc<Census>,
    tasks: Range<usize>,
    choice: &mut Option<Chosen>,
) -> Option<(usize, u32)> {
    let chart_height =
        ((ui.available_height() - 400.0) / 2.0).clamp(if is_compact(ui) { 100.0 } else { 60.0 }, 220.0);
    let bar_of = |chosen: &Chosen| (chosen.measure, chosen.bar.clone());
    let was_chosen = choice.as_ref().map(bar_of);
    ui.columns(tasks.len(), |columns| {
        for (ui, index) in columns.iter_mut().zip(tasks.clone()) {
            let task = &census.tasks()[index];
            let chosen = choice.as_ref().filter(|chosen| chosen.task == index);
            if let Some((measure, bar)) = task_ui(ui, task, chart_height, chosen) {
                let is_again = chosen.is_some_and(|chosen| (chosen.measure, &chosen.bar) == (measure, &bar));
                let is_in_bar =
                    |trial: &Trial| measure.of(trial).is_some_and(|value| bar.values.contains(&value));
                let (shapes, census) = (task.shapes_where(is_in_bar), Arc::downgrade(census));
                *choice = (!is_again).then_some(Chosen { census, task: index, measure, bar, shapes });
            }
        }
    });
    ui.add_space(2.0);
    if is_compact(ui) && choice.as_ref().is_some_and(|chosen| was_chosen != Some(bar_of(chosen))) {
        ui.scroll_to_cursor(Some(egui::Align::Center));
    }
    match &*choice {
        Some(chosen) => shapes_ui(ui, census, chosen).map(|pattern| (chosen.task, pattern)),
        None => records_ui(ui, census, tasks),
    }
}

/// The least height of a list under the charts. In a compact layout the whole tab scrolls to make room.
fn least_height(ui: &Ui) -> f32 {
    if is_compact(ui) { 220.0 } else { 0.0 }
}

/// Returns the bar that was clicked.
fn task_ui(ui: &mut Ui, task: &Task, chart_height: f32, chosen: Option<&Chosen>) -> Option<(Measure, Bar)> {
    let (summary, neighbourhood) = (task.summary(), task.rule().neighbourhood());
    let colour = neighbourhood_colour(neighbourhood);
    let margin = if ui.available_width() < 170.0 { 7 } else { 12 };
    let card = egui::Frame::NONE.fill(PANEL).corner_radius(12).inner_margin(margin);
    let shown = card.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let size = if ui.available_width() < 130.0 { 11.0 } else { 13.5 };
        ui.label(RichText::new(tr(neighbourhood.title())).font(bold(size + 2.0)).color(colour));
        let share = |patterns| percent(summary.share(patterns), 2);
        let mean = summary.mean_steps_to_die().map_or("–".into(), |mean| localised(format!("{mean:.2}")));
        let figures = [
            (tr("Shrank"), share(summary.shrank)),
            (tr("Grew"), share(summary.grew)),
            (tr("Died"), share(summary.died)),
            (if ui.available_width() < 170.0 { tr("Mean steps") } else { tr("Mean steps to die") }, mean),
        ];
        for (name, figure) in figures {
            let (_, row) = ui.allocate_space(vec2(ui.available_width(), size + 4.0));
            let figure =
                ui.painter().text(row.right_center(), Align2::RIGHT_CENTER, figure, bold(size), TEXT);
            let name = fitted(ui, name, regular(size), MUTED, figure.left() - row.left() - 2.0, 1);
            ui.painter().galley(
                Align2::LEFT_CENTER.align_size_within_rect(name.size(), row).min,
                name,
                MUTED,
            );
        }
        Measure::BOTH.map(|measure| {
            ui.add_space(8.0);
            ui.label(RichText::new(tr(measure.title())).font(bold(size - 1.0)));
            let chosen = chosen.filter(|chosen| chosen.measure == measure).map(|chosen| &chosen.bar);
            let bars = measure.bars(summary);
            let clicked = histogram_ui(ui, measure, &bars, chart_height, colour, chosen);
            let stepped = if is_compact(ui) { bar_steps_ui(ui, &bars, chosen) } else { None };
            clicked.or(stepped).map(|bar| (measure, bar.clone()))
        })
    });
    shown.inner.into_iter().flatten().next()
}

/// Buttons that choose the bar before or after the `chosen` one, since bars are narrower than a finger.
fn bar_steps_ui<'a>(ui: &mut Ui, bars: &'a [Bar], chosen: Option<&Bar>) -> Option<&'a Bar> {
    let filled = || bars.iter().filter(|bar| bar.patterns > 0);
    let start = chosen.map(|bar| bar.values.start());
    let before = filled().rfind(|bar| start.is_none_or(|start| bar.values.start() < start));
    let after = filled().find(|bar| start.is_none_or(|start| bar.values.start() > start));
    let width = share_of_row(ui, 2);
    let step_ui = |ui: &mut Ui, label, bar: Option<&'a Bar>| {
        let is_clicked = button_if_ui(ui, bar.is_some(), label, width).clicked();
        bar.filter(|_| is_clicked)
    };
    ui.horizontal(|ui| step_ui(ui, tr("‹ Bar"), before).or(step_ui(ui, tr("Bar ›"), after))).inner
}

fn histogram_ui<'a>(
    ui: &mut Ui,
    measure: Measure,
    bars: &'a [Bar],
    height: f32,
    colour: Color32,
    chosen: Option<&Bar>,
) -> Option<&'a Bar> {
    let (id, whole) = ui.allocate_space(vec2(ui.available_width(), height));
    let axes = Axes::new(ui.painter(), whole.shrink2(vec2(0.0, 15.0)), 11.0);
    axes.rule(0.0);
    let (Some(tallest), Some(first), Some(last)) =
        (bars.iter().map(|bar| bar.patterns).max(), bars.first(), bars.last())
    else {
        axes.label(whole.center(), Align2::CENTER_CENTER, tr("Nothing died"));
        return None;
    };
    axes.rule(1.0);
    axes.label(whole.left_bottom(), Align2::LEFT_BOTTOM, count(*first.values.start()));
    axes.label(whole.right_bottom(), Align2::RIGHT_BOTTOM, count(*last.values.end()));
    axes.label(axes.area.right_top(), Align2::RIGHT_BOTTOM, count(tallest));

    let slots = bars.len();
    let clicked = bars.iter().enumerate().filter(|(_, bar)| bar.patterns > 0).filter(|&(index, bar)| {
        // The whole column takes clicks, since a rare fate's bar is too low to hit.
        let column = axes.block([0.0, 1.0].map(slot(index, slots)), [0.0, 1.0]);
        let about = trf!(
            "{measure} {bar}: {n} {n|pattern|patterns}",
            measure = tr(measure.title()),
            bar = label_of(bar),
            n = bar.patterns
        );
        let response = ui.interact(column, id.with(index), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &about));
        let is_chosen = chosen == Some(bar);
        if is_chosen || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(column, 2, CONTROL);
        }
        let height = (column.height() * bar.patterns as f32 / tallest as f32).max(2.0);
        let gap = vec2((column.width() * 0.08).max(0.5), 0.0);
        let body = column.with_min_y(column.bottom() - height).shrink2(gap);
        ui.painter().rect_filled(body, 1, if is_chosen { TEXT } else { colour });
        response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(about).clicked()
    });
    clicked.reduce(|first, _| first).map(|(_, bar)| bar)
}

/// Returns the pattern that was clicked.
fn shapes_ui(ui: &mut Ui, census: &Census, chosen: &Chosen) -> Option<u32> {
    let (task, Chosen { measure, bar, shapes, .. }) = (&census.tasks()[chosen.task], chosen);
    let (label, patterns) = (label_of(bar), bar.patterns);
    let title = tr(task.rule().neighbourhood().title());
    let found = trf!(
        "Under {title}, *{n} {n|pattern|patterns}* in {shapes} {shapes|shape|shapes}",
        title = title,
        n = patterns,
        shapes = shapes.len()
    );
    let words = match measure {
        Measure::FinalPopulation => {
            trf!("{found} end with *{bar}* alive. Pick one to watch it.", found = found, bar = label)
        }
        Measure::StepsToDie => {
            trf!("{found} die at step *{bar}*. Pick one to watch it.", found = found, bar = label)
        }
    };
    ui.label(emphasised(&words, 14.0));

    ui.spacing_mut().item_spacing = egui::Vec2::splat(5.0);
    let across = (((ui.available_width() - 6.0) / (THUMBNAIL + 5.0)) as usize).max(1);
    let scroll = egui::ScrollArea::vertical()
        .id_salt((measure, &bar.values, title))
        .auto_shrink(false)
        .min_scrolled_height(least_height(ui));
    let mut clicked = None;
    scroll.show_rows(ui, THUMBNAIL, shapes.len().div_ceil(across), |ui, rows| {
        for row in shapes.chunks(across).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                for &pattern in row {
                    if thumbnail_ui(ui, census.settings(), task, pattern, THUMBNAIL) {
                        clicked = Some(pattern);
                    }
                }
            });
        }
    });
    clicked
}

/// Returns the task and the pattern that was clicked.
fn records_ui(ui: &mut Ui, census: &Census, tasks: Range<usize>) -> Option<(usize, u32)> {
    ui.label(emphasised(tr("*Pick a bar* to see its patterns, or a record holder to watch it."), 14.0));
    let mut clicked = None;
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(least_height(ui)).show(ui, |ui| {
        ui.columns(tasks.len(), |columns| {
            for (ui, index) in columns.iter_mut().zip(tasks) {
                let task = &census.tasks()[index];
                ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
                for (title, record) in task.summary().records() {
                    let (side, text_size) =
                        if ui.available_width() < 170.0 { (34.0, 11.0) } else { (44.0, 13.5) };
                    ui.horizontal(|ui| {
                        if thumbnail_ui(ui, census.settings(), task, record.pattern, side) {
                            clicked = Some((index, record.pattern));
                        }
                        let label =
                            muted(trf!("{title}: {n}", title = tr(title), n = record.figure)).size(text_size);
                        ui.add(egui::Label::new(label).wrap());
                    });
                }
            }
        });
    });
    clicked
}

fn label_of(bar: &Bar) -> String {
    bar.label().split('–').map(localised).collect::<Vec<_>>().join("–")
}
