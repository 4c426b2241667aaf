//! The controls that panels are built from.

use std::{fmt::Display, ops::RangeInclusive};

use bevy::math::IVec2;
use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, Layout, Rect, Response, RichText, Sense, Slider, StrokeKind,
    TextFormat, Ui, Vec2, WidgetInfo, WidgetType, lerp, pos2, text::LayoutJob, vec2,
};

use super::{
    fitting::{fitted, width_of},
    modal::fit_menu,
    theme::{self, ACCENT, BACKDROP, CONTROL, HOVERED, MUTED, ROUNDING, TEXT, bold, regular},
    touch_slider::touch_slider_ui,
};
use crate::{
    grid::{Neighbourhood, Share},
    language::{count, localised, tr, trf},
    text::ReportFormat,
};

pub(crate) const BUTTON_HEIGHT: f32 = 36.0;

/// `height`, or more if the layout is for fingers.
pub(crate) fn target_height(ui: &Ui, height: f32) -> f32 {
    height.max(ui.spacing().interact_size.y)
}

/// What tells someone to tap the board, or to point at it, as suits their screen.
pub(crate) fn tap_or_point<'a>(ui: &Ui, tap: &'a str, point: &'a str) -> &'a str {
    if ui.input(|input| input.has_touch_screen()) { tap } else { point }
}

pub(crate) fn both(one: String, other: String) -> String {
    trf!("{one} and {other}", one = one, other = other)
}

pub(crate) fn heading_ui(ui: &mut Ui, title: &str) {
    let is_first = ui.min_rect().height() < 1.0;
    ui.add_space(if is_first || ui.ctx().viewport_rect().height() < 820.0 { 4.0 } else { 14.0 });
    ui.label(RichText::new(title.to_uppercase()).font(bold(11.5)).color(MUTED).extra_letter_spacing(0.6));
}

pub(crate) fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(MUTED)
}

/// Text in which whatever stands between asterisks is picked out. Not for users' own text.
pub(crate) fn emphasised(text: &str, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in text.split('*').enumerate() {
        let (font_id, color) = if index % 2 == 1 { (bold(size), ACCENT) } else { (regular(size), TEXT) };
        let line_height = Some((size * 1.38).round());
        job.append(part, 0.0, TextFormat { font_id, color, line_height, ..TextFormat::default() });
    }
    job
}

/// A large live number with a line or two beneath it.
pub(crate) fn figure_ui(ui: &mut Ui, figure: &str, colour: Color32, size: f32, meaning: &str) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(fitted(ui, figure, bold(size), colour, ui.available_width(), 2));
        ui.label(muted(meaning).line_height(Some(19.0)));
    });
}

/// A button of a given width. A leading one is the thing to press next.
pub(crate) fn button_ui(ui: &mut Ui, label: &str, width: f32, is_leading: bool) -> Response {
    let ink = if is_leading { BACKDROP } else { Color32::PLACEHOLDER };
    let button = Button::new(fitted(ui, label, bold(14.0), ink, width - 6.0, 2));
    let usual = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(2.0, 2.0));
    let response =
        ui.add_sized([width, BUTTON_HEIGHT], if is_leading { button.fill(ACCENT) } else { button });
    ui.spacing_mut().button_padding = usual;
    response
}

/// A plain button that can be off.
pub(crate) fn button_if_ui(ui: &mut Ui, is_on: bool, label: &str, width: f32) -> Response {
    ui.add_enabled_ui(is_on, |ui| button_ui(ui, label, width, false)).inner
}

/// What long work is doing, how much of it is `done`, and a button. Returns whether that was clicked.
pub(crate) fn progress_ui(ui: &mut Ui, words: String, done: f32, button: &str) -> bool {
    ui.label(muted(words).size(13.0));
    ui.add(egui::ProgressBar::new(done).fill(ACCENT).desired_height(6.0));
    button_ui(ui, button, ui.available_width(), false).clicked()
}

/// A menu, under `button`, of the kinds of file. Returns the one that was clicked.
pub(crate) fn export_menu_ui<F: ReportFormat>(button: &Response) -> Option<F> {
    let menu = egui::Popup::from_toggle_button_response(button).gap(6.0).show(|ui| {
        fit_menu(ui, 240.0);
        let clicked =
            F::ALL.iter().filter(|(_, end, title)| menu_item_ui(ui, tr(title), &format!(".{end}")).clicked());
        clicked.last().map(|&(format, ..)| format)
    });
    menu?.inner
}

/// A line of a menu, with something quieter on its right.
pub(crate) fn menu_item_ui(ui: &mut Ui, title: &str, aside: &str) -> Response {
    let button =
        Button::new(RichText::new(title).font(regular(14.0))).right_text(muted(aside).font(regular(13.0)));
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| ui.add(button.frame_when_inactive(false)))
        .inner
}

/// The width of each of `count` things that share a row.
pub(crate) fn share_of_row(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() + ui.spacing().item_spacing.x) / count as f32 - ui.spacing().item_spacing.x)
        .floor()
        .max(1.0)
}

/// A label on the left, and whatever `value_ui` adds on the right.
pub(crate) fn row_ui<T>(ui: &mut Ui, label: &str, height: f32, value_ui: impl FnOnce(&mut Ui) -> T) -> T {
    row_with_room_ui(ui, label, height, 64.0, value_ui)
}

/// A [`row_ui`] whose label leaves so much `room` for the value.
fn row_with_room_ui<T>(
    ui: &mut Ui,
    label: &str,
    height: f32,
    room: f32,
    value_ui: impl FnOnce(&mut Ui) -> T,
) -> T {
    let size = vec2(ui.available_width(), height);
    let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.label(fitted(ui, label, regular(14.0), MUTED, size.x - room - ui.spacing().item_spacing.x, 2));
        ui.with_layout(Layout::right_to_left(Align::Center), value_ui).inner
    });
    row.inner
}

/// A slider under its label and value. Returns whether it was moved.
pub(crate) fn slider_ui(
    ui: &mut Ui,
    label: &str,
    shown: impl Display,
    value: &mut u32,
    range: RangeInclusive<u32>,
) -> bool {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        // The least room keeps the label still while the value changes.
        let shown = shown.to_string();
        let room = width_of(ui, &shown, &bold(14.0)).max(44.0);
        row_with_room_ui(ui, label, 20.0, room, |ui| ui.label(RichText::new(shown).font(bold(14.0))));
        track_ui(ui, label, value, range, ui.available_width())
    })
    .inner
}

/// A bare slider. Returns whether it was moved.
pub(crate) fn track_ui(
    ui: &mut Ui,
    label: &str,
    value: &mut u32,
    range: RangeInclusive<u32>,
    width: f32,
) -> bool {
    if ui.input(|input| input.has_touch_screen()) {
        return touch_slider_ui(ui, label, value, range, width);
    }
    let response = ui
        .scope(|ui| {
            ui.spacing_mut().slider_width = width;
            let visuals = ui.visuals_mut();
            visuals.selection.bg_fill = ACCENT;
            visuals.handle_shape = egui::style::HandleShape::Circle;
            visuals.widgets.inactive.bg_fill = HOVERED;
            let slider =
                Slider::new(value, range.clone()).clamping(egui::SliderClamping::Edits).smart_aim(false);
            ui.add(slider.show_value(false).trailing_fill(true))
        })
        .inner;
    response.widget_info(|| WidgetInfo::slider(true, f64::from(*value), label));

    // egui paints the knob in the colour of the rail, so a bright one goes on top.
    let radius = response.rect.height() / 2.5;
    let along = value.saturating_sub(*range.start()) as f32 / (range.end() - range.start()).max(1) as f32;
    let knob = pos2(lerp(response.rect.x_range().shrink(radius), along.min(1.0)), response.rect.center().y);
    ui.painter().circle_filled(knob, radius + if response.hovered() { 2.0 } else { 1.0 }, TEXT);
    if response.has_focus() {
        ui.painter().circle_stroke(knob, radius + 4.0, (1.5, ACCENT));
    }
    response.changed()
}

/// A labelled switch.
pub(crate) fn toggle_ui(ui: &mut Ui, label: &str, is_on: &mut bool) -> Response {
    let (rect, mut response) =
        ui.allocate_exact_size(vec2(ui.available_width(), target_height(ui, 24.0)), Sense::click());
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *is_on, label));

    let along = ui.ctx().animate_bool_responsive(response.id, *is_on);
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(38.0, 22.0), rect);
    let painter = ui.painter();
    let galley = fitted(ui, label, regular(14.0), TEXT, rect.width() - 44.0, 2);
    painter.galley(Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min, galley, TEXT);
    let outline = ui.style().interact(&response).bg_stroke;
    painter.rect(track, 11, HOVERED.lerp_to_gamma(ACCENT, along), outline, StrokeKind::Outside);
    let knob = pos2(lerp(track.x_range().shrink(11.0), along), track.center().y);
    painter.circle_filled(knob, 8.0, MUTED.lerp_to_gamma(BACKDROP, along));
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A button that paints its own face, in the colour that it is given.
pub(crate) fn choice_ui(
    ui: &mut Ui,
    label: &str,
    size: Vec2,
    is_chosen: bool,
    paint: impl FnOnce(&Ui, Rect, Color32),
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size.x, target_height(ui, size.y)), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, is_chosen, label));
    let (fill, outline) = if is_chosen { (CONTROL, ACCENT) } else { (theme::LOT, Color32::TRANSPARENT) };
    let fill = if response.hovered() { HOVERED } else { fill };
    let outline = if response.has_focus() { TEXT } else { outline };
    ui.painter().rect(rect, ROUNDING, fill, (1.5, outline), StrokeKind::Inside);
    paint(ui, rect, if is_chosen { ACCENT } else { MUTED });
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A [`choice_ui`] whose face is `text`.
pub(crate) fn text_choice_ui(ui: &mut Ui, label: &str, text: &str, size: Vec2, is_on: bool) -> Response {
    choice_ui(ui, label, size, is_on, |ui, rect, colour| {
        let galley = fitted(ui, text, bold(13.0), colour, rect.width() - 4.0, 2);
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    })
}

/// A row of options of which one is chosen. Returns whether the choice changed.
pub(crate) fn segments_ui<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) -> bool {
    let before = *chosen;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        let size = vec2(share_of_row(ui, options.len()), 30.0);
        for &(option, label) in options {
            if text_choice_ui(ui, label, label, size, option == before).clicked() {
                *chosen = option;
            }
        }
    });
    *chosen != before
}

/// The neighbourhoods as a row of pictures. Returns the one that was clicked.
pub(crate) fn neighbourhoods_ui(
    ui: &mut Ui,
    is_chosen: impl Fn(Neighbourhood) -> bool,
) -> Option<Neighbourhood> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        let size = vec2(share_of_row(ui, Neighbourhood::ALL.len()), 42.0);
        for &neighbourhood in Neighbourhood::ALL {
            let paint = |ui: &Ui, rect: Rect, colour| {
                let centre =
                    |offset: IVec2| rect.center().round() + 6.0 * vec2(offset.x as f32, offset.y as f32);
                let dot = |offset| Rect::from_center_size(centre(offset), Vec2::splat(4.5));
                ui.painter().rect_filled(dot(IVec2::ZERO), 3, TEXT);
                for offset in neighbourhood.offsets() {
                    ui.painter().rect_filled(dot(offset), 1, colour);
                }
            };
            let label = trf!(
                "{title}: {cells} neighbours",
                title = tr(neighbourhood.title()),
                cells = neighbourhood.cells()
            );
            if choice_ui(ui, &label, size, is_chosen(neighbourhood), paint).on_hover_text(&label).clicked() {
                clicked = Some(neighbourhood);
            }
        }
    });
    clicked
}

/// A bare slider over `stops`, which are in order. Returns the one that it was moved to.
pub(crate) fn stops_ui<T: Copy + Ord>(ui: &mut Ui, label: &str, value: T, stops: &[T]) -> Option<T> {
    let last = stops.len() as u32 - 1;
    let mut index = (stops.partition_point(|&stop| stop < value) as u32).min(last);
    track_ui(ui, label, &mut index, 0..=last, ui.available_width()).then(|| stops[index as usize])
}

/// A slider in whole percent. Returns whether it was moved.
pub(crate) fn share_slider_ui(ui: &mut Ui, label: &str, share: &mut Share) -> bool {
    let mut percent = share.part_of(100) as u32;
    let moved = slider_ui(ui, label, localised(*share), &mut percent, 0..=100);
    if moved {
        *share = Share::percent(percent);
    }
    moved
}

/// Shows `text` in as much room as `longest` would take.
pub(crate) fn reserved_text_ui(ui: &mut Ui, text: LayoutJob, mut longest: LayoutJob) {
    longest.wrap.max_width = ui.available_width();
    let height = ui.painter().layout_job(longest).size().y;
    ui.scope(|ui| {
        ui.set_min_height(height);
        ui.label(text);
    });
}

/// A slider over `stops`, under its label and value. Returns the value.
pub(crate) fn labelled_stops_ui<T: Copy + Ord + Into<u64>>(
    ui: &mut Ui,
    label: &str,
    value: T,
    stops: &[T],
) -> T {
    let last = stops.len() as u32 - 1;
    let mut index = (stops.partition_point(|&stop| stop < value) as u32).min(last);
    if slider_ui(ui, label, count(value), &mut index, 0..=last) { stops[index as usize] } else { value }
}
