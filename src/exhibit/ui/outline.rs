//! A scene as words and buttons, for screen readers.

use bevy::prelude::*;

use crate::{
    exhibit::{Exhibit, Input, Place, SceneKind, Way},
    window::browser::outline::Outline,
};

pub(super) fn describe(mut exhibit: ResMut<Exhibit>, mut outline: ResMut<Outline>, mut commands: Commands) {
    let Exhibit { page, script, place, recaps, scenes, .. } = &*exhibit;
    let (mut going, mut inputs) = (None, Vec::new());
    if exhibit.scene().is_none() {
        let heading = if *place == Place::Levels { "planner.heading" } else { "contents.heading" };
        (outline.heading, outline.text) = (script.word(heading).into(), String::new());
        let is_listed = |&index: &usize| *place != Place::Levels || scenes[index].kind == SceneKind::Level;
        let is_chosen =
            |&index: &usize| outline.button(&scenes[index].name, &exhibit.title_of(Place::Scene(index)));
        if let Some(index) = (0..scenes.len()).filter(is_listed).filter(is_chosen).last() {
            exhibit.go(Place::Scene(index));
        }
        return;
    }

    let captions = page.boards.iter().map(|board| script.say(&board.caption));
    let recaps = recaps.values().filter(|_| page.shows_recaps).map(|recap| script.say(recap));
    let acclaim = page.acclaim().map(|key| script.word(key).into());
    let lines: Vec<String> = [page.words(script)]
        .into_iter()
        .chain(recaps)
        .chain(captions)
        .chain(page.scoreboard.iter().map(|it| script.say(&it.line())))
        .chain(acclaim)
        .collect();
    (outline.heading, outline.text) = (exhibit.title_of(*place), lines.join("\n").replace('*', ""));

    for &(name, value) in &page.dials {
        inputs.extend(outline.slider(name, script.word(name), value).map(|value| Input::Turn(name, value)));
    }
    let tools = page.tray.iter().flat_map(|tray| &tray.cards).map(|card| card.name);
    let buttons = tools.chain(page.buttons.iter().copied());
    inputs.extend(buttons.filter(|name| outline.button(name, script.word(name))).map(Input::Press));
    for (name, way) in exhibit.ways() {
        let name = if way == Way::Next && page.is_over() { "next" } else { name };
        going = outline.button(&format!("go {name}"), script.word(name)).then_some(way).or(going);
    }
    if going.is_some() || !inputs.is_empty() {
        exhibit.stir();
    }
    super::panel::obey(&inputs, going, &mut exhibit, &mut commands);
}
