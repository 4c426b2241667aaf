//! A scene's text and controls, and where they and its boards go.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Key, Rect, RichText, Ui, vec2};

use super::{
    badges::{stars_ui, tick_ui},
    board_input::BoardInput,
    class::code_ui,
    controls::{big_button_ui, is_unclaimed, scales, shrinking_ui},
    meter::meter_ui,
    tray::{scoreboard_ui, tray_ui},
    way::way_ui,
};
use crate::{
    city::ui::CITY_TAB,
    exhibit::{Exhibit, Input, Line, SANDBOX, SceneKind, Script, StoryScene, Way},
    language::Language,
    window::{
        board::Backgrounds,
        kit::{
            prelude::*,
            spoken::{announce, mark_as_heading},
        },
        session::{opening::visit, tabs::Tabs},
    },
};

/// What the visitor has asked for in this pass.
struct Wishes {
    inputs: Vec<Input>,
    way: Option<Way>,
    language: Language,
}

/// Where the parts of a scene go.
enum Arrangement {
    /// The words and the controls are beside the boards, and the buttons that leave are in this bar over them.
    Wide(Rect),
    /// The words are beside or under the boards, with the controls at their foot.
    Compact,
    /// On an upright kiosk, whatever can be touched is low down: under the words come the boards, and then the controls.
    LowDown(Rect),
}

pub(super) fn page_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    (mut exhibit, mut language): (ResMut<Exhibit>, ResMut<Language>),
    (mut board_input, mut backgrounds): (ResMut<BoardInput>, ResMut<Backgrounds>),
    mut commands: Commands,
) {
    let Some(scene) = exhibit.scene() else { return };
    let ((scale, text_scale), page) = (scales(&mut regions, &looks), &exhibit.page);
    let (side, stage, arrangement) = divide(&regions.layout, &exhibit, scale);
    let (is_compact, mut panel) = (regions.layout.is_compact, regions.ui("story panel", |_| side));
    board_input.room = stage.shrink(if is_compact { 2.0 } else { 12.0 * scale });
    backgrounds.areas.push((side, PANEL));

    let wishes = &mut Wishes { inputs: Vec::new(), way: None, language: *language };
    let way_row_ui = |ui: &mut Ui, wishes: &mut Wishes| {
        let (row, layout) = (vec2(ui.available_width(), FINGER), egui::Layout::right_to_left(Align::Center));
        let way =
            ui.allocate_ui_with_layout(row, layout, |ui| way_ui(ui, &exhibit, &mut wishes.language, scale));
        wishes.way = way.inner.or(wishes.way);
    };
    match arrangement {
        // On a phone long words would push the controls out of sight.
        Arrangement::Compact if page.buttons.len() + page.dials.len() > 0 || page.is_over() => {
            footer_ui(&mut panel, |ui| controls_ui(ui, &exhibit, &looks, text_scale, wishes))
        }
        Arrangement::LowDown(foot) => {
            let mut foot = regions.ui("story controls", |_| foot);
            footer_ui(&mut foot, |ui| {
                controls_ui(ui, &exhibit, &looks, text_scale, wishes);
                way_row_ui(ui, wishes);
            });
            board_input.room.set_bottom(foot.available_rect_before_wrap().bottom());
        }
        _ => (),
    }
    let margin = if is_compact { vec2(14.0, 8.0) } else { vec2(28.0, 20.0) * scale };
    // Words at the top of an upright kiosk are read from further away.
    let text_scale = text_scale * if matches!(arrangement, Arrangement::LowDown(_)) { 1.4 } else { 1.0 };
    shrinking_ui(&mut panel, &exhibit, margin, |ui, fit| {
        let (text_scale, gap) = (text_scale * fit, if is_compact { 8.0 } else { 13.0 });
        ui.spacing_mut().item_spacing = vec2(10.0, gap * fit) * scale;
        words_ui(ui, &exhibit, scene, text_scale);
        if !is_compact {
            controls_ui(ui, &exhibit, &looks, text_scale, wishes);
        }
        if page.shows_recaps {
            code_ui(ui, &exhibit, text_scale);
        }
        page.scoreboard
            .iter()
            .for_each(|board| scoreboard_ui(ui, board, &exhibit.script, &looks, text_scale));
        standing_ui(ui, &exhibit, scene, text_scale);
        page.acclaim().into_iter().for_each(|key| finished_ui(ui, exhibit.script.word(key), text_scale));
        page.meter.iter().for_each(|meter| meter_ui(ui, meter, &exhibit.script, text_scale));
        if matches!(arrangement, Arrangement::Compact) {
            ui.separator();
            way_row_ui(ui, wishes);
        }
    });
    if let Arrangement::Wide(top) = arrangement {
        let mut bar = regions.ui("story bar", |_| top);
        let row = &mut row_in(&mut bar, top.shrink2(vec2(16.0, 10.0) * scale), egui::Layout::right_to_left);
        wishes.way = way_ui(row, &exhibit, &mut wishes.language, scale).or(wishes.way);
    }
    language.set_if_neq(wishes.language);
    obey(&wishes.inputs, wishes.way, &mut exhibit, &mut commands);
}

pub(super) fn obey(inputs: &[Input], way: Option<Way>, exhibit: &mut Exhibit, commands: &mut Commands) {
    if inputs.contains(&Input::Press(SANDBOX)) && exhibit.patience.is_none() {
        commands.queue(|world: &mut World| {
            world.resource::<Tabs>().named(CITY_TAB.0).into_iter().for_each(|city| visit(world, city))
        });
    }
    inputs.iter().for_each(|&input| exhibit.handle(input));
    way.into_iter().for_each(|way| exhibit.follow(way));
}

/// The places of the words and of the boards.
fn divide(layout: &Layout, exhibit: &Exhibit, scale: f32) -> (Rect, Rect, Arrangement) {
    let (whole, page) = (layout.page, &exhibit.page);
    if !layout.is_compact {
        let (side, rest) = whole.split_left_right_at_x(whole.left() + whole.width() * 0.34);
        let (top, stage) = rest.split_top_bottom_at_y(rest.top() + 72.0 * scale);
        (side, stage, Arrangement::Wide(top))
    } else if whole.width() > whole.height() {
        let (side, stage) = whole.split_left_right_at_x(whole.left() + (whole.width() * 0.36).max(270.0));
        (side, stage, Arrangement::Compact)
    } else if exhibit.patience.is_some() {
        let (side, stage) = whole.split_top_bottom_at_fraction(if page.shows_recaps { 0.5 } else { 0.3 });
        (side, stage, Arrangement::LowDown(stage))
    } else {
        let controls = 58.0 * page.dials.len() as f32 + if page.tray.is_some() { 50.0 } else { 0.0 };
        let height =
            (whole.width() + 44.0 * scale).min(whole.height() - 190.0 - controls).max(whole.height() / 3.0);
        let (stage, side) = whole.split_top_bottom_at_y(whole.top() + height);
        (side, stage, Arrangement::Compact)
    }
}

fn words_ui(ui: &mut Ui, exhibit: &Exhibit, scene: &StoryScene, scale: f32) {
    let (Exhibit { page, script, .. }, title) = (exhibit, format!("{}.title", scene.name));
    let title_size = if is_compact(ui) { 23.0 } else { 28.0 };
    let heading = ui.label(RichText::new(script.word(&title)).font(bold(title_size * scale)));
    mark_as_heading(&heading, script.word(&title));
    announce(&heading);
    // This height fits most texts, so that the controls below do not move when the text changes.
    ui.scope(|ui| {
        if !is_compact(ui) {
            ui.set_min_height((170.0 * scale).min(ui.clip_rect().height() / 3.5));
        }
        announce(&ui.label(emphasised(&page.words(script), 20.0 * scale)));
        for recap in exhibit.recaps.values().filter(|_| page.shows_recaps) {
            ui.label(emphasised(&script.say(recap), 15.5 * scale));
        }
    });
}

/// The stars and the best score of a challenge. A level's stars are on its scoreboard.
fn standing_ui(ui: &mut Ui, exhibit: &Exhibit, scene: &StoryScene, scale: f32) {
    let best = match (exhibit.scores.get(&scene.name), scene.kind) {
        (_, SceneKind::Challenge) if exhibit.page.is_unranked => Line::new("unranked"),
        (Some(best), _) => {
            Line::new(if exhibit.patience.is_some() { "record" } else { "best" }).with("best", best.figure)
        }
        (None, SceneKind::Challenge) => Line::new("no-best"),
        (None, _) => return,
    };
    ui.horizontal_wrapped(|ui| {
        if scene.kind == SceneKind::Challenge {
            let (_, rect) = ui.allocate_space(vec2(132.0, 40.0) * scale);
            stars_ui(ui, rect, exhibit.page.score.map_or(0, |score| score.stars));
        }
        ui.label(RichText::new(exhibit.script.say(&best)).font(regular(17.0 * scale)).color(MUTED));
    });
}

fn controls_ui(
    ui: &mut Ui,
    exhibit: &Exhibit,
    looks: &Looks,
    scale: f32,
    Wishes { inputs, way, .. }: &mut Wishes,
) {
    let Exhibit { page, script, .. } = exhibit;
    inputs.extend(
        page.tray.iter().filter_map(|tray| tray_ui(ui, tray, script, looks, scale)).map(Input::Press),
    );
    for &(name, value) in &page.dials {
        inputs.extend(dial_ui(ui, script, name, value, scale).map(|value| Input::Turn(name, value)));
    }
    if let Some(&(name, value)) = page.dials.first() {
        let turned = [(Key::ArrowLeft, value.saturating_sub(5)), (Key::ArrowRight, value + 5)];
        let pressed = turned.into_iter().filter(|&(key, _)| is_unclaimed(ui, key));
        inputs.extend(pressed.map(|(_, value)| Input::Turn(name, value)));
    }
    // The ending has doors of its own in place of Next.
    let (is_over, is_entered) = (page.is_over() && !page.shows_recaps, is_unclaimed(ui, Key::Enter));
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
        if is_over && (big_button_ui(ui, script.word("next"), scale, true).clicked() || is_entered) {
            *way = Some(Way::Next);
        }
    });
}

fn finished_ui(ui: &mut Ui, words: &str, scale: f32) {
    ui.horizontal_wrapped(|ui| {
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
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(label).font(regular(18.0 * scale)).color(MUTED));
            ui.label(RichText::new(script.percent(f64::from(value) / 100.0)).font(bold(22.0 * scale)));
        });
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().slider_rail_height) =
            (if is_compact(ui) { FINGER } else { 44.0 * scale }, 10.0 * scale);
        track_ui(ui, label, &mut stop, 0..=20, ui.available_width())
    });
    moved.inner.then_some(5 * stop)
}
