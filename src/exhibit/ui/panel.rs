//! A scene's text and controls, and the buttons that lead to other scenes.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Color32, Key, Pos2, Rect, RichText, Shape, Ui, pos2, vec2};

use super::{
    board_input::BoardInput,
    controls::{big_button_ui, is_unclaimed, scales},
    meter::meter_ui,
};
use crate::{
    city::ui::CITY_TAB,
    exhibit::{Exhibit, Input, Line, Place, SANDBOX, SceneKind, Script},
    window::{
        board::Backgrounds,
        kit::{
            prelude::*,
            spoken::{announce, mark_as_heading},
        },
        session::{opening::visit, tabs::Tabs},
    },
};

pub(super) fn page_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    mut exhibit: ResMut<Exhibit>,
    mut board_input: ResMut<BoardInput>,
    mut backgrounds: ResMut<Backgrounds>,
    mut commands: Commands,
) {
    if exhibit.place == Place::Contents {
        return;
    }
    let ((scale, text_scale), whole) = (scales(&mut regions, &looks), regions.layout.page);
    let is_compact = regions.layout.is_compact;
    let (side, top, stage) = divide(whole, is_compact, scale, exhibit.page.dials.len());
    board_input.room = stage.shrink(if is_compact { 2.0 } else { 12.0 * scale });

    let mut panel = regions.ui("story panel", |_| side);
    backgrounds.areas.push((side, PANEL));
    let mut inputs = Vec::new();
    let (mut going, page) = (None, &exhibit.page);
    // On a phone long words would push the controls out of sight.
    if is_compact && (page.buttons.len() + page.dials.len() > 0 || page.is_over()) {
        footer_ui(&mut panel, |ui| going = controls_ui(ui, &exhibit, text_scale, &mut inputs));
    }
    let margin = if is_compact { vec2(14.0, 8.0) } else { vec2(28.0, 22.0) * scale };
    padded_ui(&mut panel, egui::ScrollArea::vertical().id_salt(&page.line.key), margin, |ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, if is_compact { 8.0 } else { 14.0 }) * scale;
        words_ui(ui, &exhibit, text_scale);
        if !is_compact {
            going = controls_ui(ui, &exhibit, text_scale, &mut inputs);
        }
        if page.shows_recaps {
            super::class::code_ui(ui, &exhibit, text_scale);
        }
        page.acclaim().into_iter().for_each(|key| finished_ui(ui, exhibit.script.word(key), text_scale));
        page.meter.iter().for_each(|meter| meter_ui(ui, meter, &exhibit.script, text_scale));
        if let (Place::Scene(index), None) = (exhibit.place, top) {
            ui.separator();
            let (row, layout) =
                (vec2(ui.available_width(), FINGER), egui::Layout::right_to_left(Align::Center));
            let way = ui.allocate_ui_with_layout(row, layout, |ui| way_ui(ui, &exhibit, index, scale));
            going = way.inner.or(going);
        }
    });
    if let (Place::Scene(index), Some(top)) = (exhibit.place, top) {
        let mut bar = regions.ui("story bar", |_| top);
        let row = &mut row_in(&mut bar, top.shrink2(vec2(16.0, 10.0) * scale), egui::Layout::right_to_left);
        going = way_ui(row, &exhibit, index, scale).or(going);
    }
    if inputs.contains(&Input::Press(SANDBOX)) {
        commands.queue(open_sandbox);
    }
    inputs.into_iter().for_each(|input| exhibit.handle(input));
    if let Some(place) = going {
        exhibit.go(place);
    }
}

pub(super) fn open_sandbox(world: &mut World) {
    world.resource::<Tabs>().named(CITY_TAB.0).into_iter().for_each(|city| visit(world, city));
}

/// The places of the words, of the buttons that leave the scene, and of the boards. In a compact layout those
/// buttons follow the words.
fn divide(whole: Rect, is_compact: bool, scale: f32, dials: usize) -> (Rect, Option<Rect>, Rect) {
    if !is_compact {
        let (side, rest) = whole.split_left_right_at_x(whole.left() + whole.width() * 0.34);
        let (top, stage) = rest.split_top_bottom_at_y(rest.top() + 72.0 * scale);
        (side, Some(top), stage)
    } else if whole.width() > whole.height() {
        let (side, stage) = whole.split_left_right_at_x(whole.left() + (whole.width() * 0.36).max(270.0));
        (side, None, stage)
    } else {
        let height = (whole.width() + 44.0 * scale)
            .min(whole.height() - 190.0 - 58.0 * dials as f32)
            .max(whole.height() / 3.0);
        let (stage, side) = whole.split_top_bottom_at_y(whole.top() + height);
        (side, None, stage)
    }
}

fn words_ui(ui: &mut Ui, exhibit: &Exhibit, scale: f32) {
    let Exhibit { page, script, .. } = exhibit;
    let scene = exhibit.scene();
    let title = format!("{}.title", scene.map_or("attract", |scene| &scene.name));
    let scene_size = if is_compact(ui) { 23.0 } else { 28.0 };
    let title_size = if scene.is_none() { 56.0 } else { scene_size };
    let heading = ui.label(RichText::new(script.word(&title)).font(bold(title_size * scale)));
    mark_as_heading(&heading, script.word(&title));
    announce(&heading);
    // This height fits most texts, so that the controls below do not move when the text changes.
    ui.scope(|ui| {
        if !is_compact(ui) {
            ui.set_min_height((170.0 * scale).min(ui.clip_rect().height() / 4.0));
        }
        announce(&ui.label(emphasised(&page.words(script), 20.0 * scale)));
        for recap in exhibit.recaps.values().filter(|_| page.shows_recaps) {
            ui.label(emphasised(&script.say(recap), 15.5 * scale));
        }
    });

    if let Some(scene) = scene.filter(|scene| scene.kind == SceneKind::Challenge) {
        ui.horizontal(|ui| {
            let (_, rect) = ui.allocate_space(vec2(132.0, 40.0) * scale);
            stars_ui(ui, rect, page.score.map_or(0, |score| score.stars));
            let best = match exhibit.scores.get(&scene.name) {
                _ if page.is_unranked => Line::new("unranked"),
                Some(best) => Line::new(if exhibit.patience.is_some() { "record" } else { "best" })
                    .with("best", best.figure),
                None => Line::new("no-best"),
            };
            ui.label(RichText::new(script.say(&best)).font(regular(17.0 * scale)).color(MUTED));
        });
    }
}

fn controls_ui(ui: &mut Ui, exhibit: &Exhibit, scale: f32, inputs: &mut Vec<Input>) -> Option<Place> {
    let Exhibit { page, script, .. } = exhibit;
    for &(name, value) in &page.dials {
        inputs.extend(dial_ui(ui, script, name, value, scale).map(|value| Input::Turn(name, value)));
    }
    if let Some(&(name, value)) = page.dials.first() {
        let turned = [(Key::ArrowLeft, value.saturating_sub(5)), (Key::ArrowRight, value + 5)];
        let pressed = turned.into_iter().filter(|&(key, _)| is_unclaimed(ui, key));
        inputs.extend(pressed.map(|(_, value)| Input::Turn(name, value)));
    }
    let (is_over, is_entered) = (page.is_over(), is_unclaimed(ui, Key::Enter));
    ui.horizontal_wrapped(|ui| {
        for (index, &name) in page.buttons.iter().enumerate() {
            let is_leading = index == 0 && !is_over && !page.has_equal_buttons;
            let button = match page.idle_buttons.contains(&name) {
                true => {
                    ui.add_enabled_ui(false, |ui| big_button_ui(ui, script.word(name), scale, false)).inner
                }
                false => big_button_ui(ui, script.word(name), scale, is_leading),
            };
            if button.clicked() || is_leading && is_entered {
                inputs.push(Input::Press(name));
            }
        }
        (is_over && (big_button_ui(ui, script.word("next"), scale, true).clicked() || is_entered))
            .then(|| exhibit.next())
    })
    .inner
}

fn finished_ui(ui: &mut Ui, words: &str, scale: f32) {
    ui.horizontal(|ui| {
        let (_, badge) = ui.allocate_space(egui::Vec2::splat(36.0 * scale));
        ui.painter().circle_filled(badge.center(), badge.width() / 2.0, MINT);
        tick_ui(ui, badge.center(), 9.0 * scale, BACKDROP);
        announce(&ui.label(RichText::new(words).font(bold(20.0 * scale)).color(MINT)));
    });
}

/// A slider in steps of 5%. Returns what it was moved to.
fn dial_ui(ui: &mut Ui, script: &Script, name: &str, value: u32, scale: f32) -> Option<u32> {
    let (label, mut stop) = (script.word(name), value / 5);
    let moved = ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, CONTROL_HEIGHT);
        ui.horizontal(|ui| {
            ui.label(RichText::new(label).font(regular(18.0 * scale)).color(MUTED));
            ui.label(RichText::new(script.percent(f64::from(value) / 100.0)).font(bold(22.0 * scale)));
        });
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().slider_rail_height) =
            (if is_compact(ui) { FINGER } else { 44.0 * scale }, 10.0 * scale);
        track_ui(ui, label, &mut stop, 0..=20, ui.available_width())
    });
    moved.inner.then_some(5 * stop)
}

/// The buttons that leave a scene, and a dot for each chapter or each challenge.
fn way_ui(ui: &mut Ui, exhibit: &Exhibit, present: usize, scale: f32) -> Option<Place> {
    let (script, mut going) = (&exhibit.script, None);
    ui.spacing_mut().item_spacing.x = 8.0 * scale;
    for (name, place) in [("skip", exhibit.next()), ("again", exhibit.place), ("contents", Place::Contents)] {
        if big_button_ui(ui, script.word(name), scale * 0.92, false).clicked() {
            going = Some(place);
        }
    }
    let kindred = exhibit.series_of(present);
    let room = ui.available_rect_before_wrap();
    let pitch = (room.width() / kindred.len() as f32).min(target_height(ui, 46.0 * scale));
    if is_compact(ui) && pitch < FINGER {
        return going;
    }
    for (place, &index) in kindred.iter().enumerate() {
        let centre = pos2(room.left() + pitch * (place as f32 + 0.5), room.center().y);
        let is_finished = exhibit.has_finished(index);
        let (fill, ink) = if index == present { (ACCENT, BACKDROP) } else { (PANEL, TEXT) };
        // The dots take no keyboard focus, since Contents leads to the same scenes.
        let reach = Rect::from_center_size(centre, vec2(pitch, room.height()));
        let dot = ui.interact(reach, ui.id().with(index), egui::Sense::CLICK);
        going = dot.clicked().then_some(Place::Scene(index)).or(going);
        let fill = if dot.hovered() && index != present { HOVERED } else { fill };
        ui.painter().circle_filled(centre, pitch * 0.42, fill);
        if is_finished {
            tick_ui(ui, centre, pitch * 0.2, if index == present { ink } else { MINT });
        } else {
            ui.painter().text(centre, egui::Align2::CENTER_CENTER, place + 1, bold(pitch * 0.42), ink);
        }
    }
    going
}

pub(super) fn tick_ui(ui: &Ui, centre: Pos2, size: f32, colour: Color32) {
    let points = [vec2(-1.0, 0.1), vec2(-0.3, 0.8), vec2(1.0, -0.7)].map(|point| centre + point * size);
    ui.painter().add(Shape::line(points.into(), (size * 0.4, colour)));
}

/// Three stars, of which those that were `earned` are solid and the rest hollow.
pub(super) fn stars_ui(ui: &Ui, rect: Rect, earned: u8) {
    for star in 0..3 {
        let centre = pos2(rect.left() + rect.width() * (f32::from(star) + 0.5) / 3.0, rect.center().y);
        let corner = |index: u8| {
            let reach = rect.height() * if index.is_multiple_of(2) { 0.5 } else { 0.22 };
            centre + egui::Vec2::angled(std::f32::consts::TAU * (f32::from(index) / 10.0 - 0.25)) * reach
        };
        if star < earned {
            // A star is not convex, but its points and its middle are.
            let point = |tip: u8| vec![centre, corner(2 * tip + 9), corner(2 * tip), corner(2 * tip + 1)];
            ui.painter().extend((0..5).map(|tip| Shape::convex_polygon(point(tip), ACCENT, (0.7, ACCENT))));
        } else {
            let outline = (1.5, HOVERED.lerp_to_gamma(MUTED, 0.5));
            ui.painter().add(Shape::closed_line((0..10).map(corner).collect(), outline));
        }
    }
}
