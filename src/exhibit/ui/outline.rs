//! A scene as words and buttons, for screen readers.

use bevy::prelude::*;

use crate::{
    exhibit::{Exhibit, Input, Place, SANDBOX},
    window::browser::outline::Outline,
};

pub(super) fn describe(mut exhibit: ResMut<Exhibit>, mut outline: ResMut<Outline>, mut commands: Commands) {
    let Exhibit { page, script, place, recaps, scenes, .. } = &*exhibit;
    let title = |name: &str| script.word(&format!("{name}.title")).to_owned();
    let (mut going, mut inputs) = (None, Vec::new());
    let Place::Scene(index) = *place else {
        (outline.heading, outline.text) = (script.word("contents.heading").into(), String::new());
        if let Some(index) =
            (0..scenes.len()).filter(|&at| outline.button(&scenes[at].name, &title(&scenes[at].name))).last()
        {
            exhibit.go(Place::Scene(index));
        }
        return;
    };

    let captions = page.boards.iter().map(|board| script.say(&board.caption));
    let recaps = recaps.values().filter(|_| page.shows_recaps).map(|recap| script.say(recap));
    let acclaim = page.acclaim().map(|key| script.word(key).into());
    let lines: Vec<String> =
        [page.words(script)].into_iter().chain(recaps).chain(captions).chain(acclaim).collect();
    (outline.heading, outline.text) = (title(&scenes[index].name), lines.join("\n").replace('*', ""));

    for &(name, value) in &page.dials {
        inputs.extend(outline.slider(name, script.word(name), value).map(|value| Input::Turn(name, value)));
    }
    inputs.extend(
        page.buttons
            .iter()
            .filter(|name| outline.button(name, script.word(name)))
            .map(|name| Input::Press(name)),
    );
    let onward = if page.is_over() { "next" } else { "skip" };
    for (name, place) in [(onward, exhibit.next()), ("again", *place), ("contents", Place::Contents)] {
        going = outline.button(&format!("go {name}"), script.word(name)).then_some(place).or(going);
    }
    if going.is_some() || !inputs.is_empty() {
        exhibit.stir();
    }
    if inputs.contains(&Input::Press(SANDBOX)) {
        commands.queue(super::panel::open_sandbox);
    }
    inputs.into_iter().for_each(|input| exhibit.handle(input));
    going.into_iter().for_each(|place| exhibit.go(place));
}
