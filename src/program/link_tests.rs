//! Links to every tab, made and followed with no window.

use std::time::Duration;

use bevy::prelude::*;

use super::scenes::{SCENES, open_scene};
use crate::{
    behaviour::{Behaviour, BehaviourApp, Extensions, TextFile},
    census,
    city::{self, CityMeasures, ui::session::CityIntent},
    grid::{Colour, Position},
    life::ui::{cells, life, survival},
    text::Link,
    window::{
        kit::notice::Notice,
        session::{
            clock::{Pace, PlaybackIntent},
            links::{NamedScenes, follow, link_maker},
            tabs::shown_driver,
        },
        testing::{playing, send, update_until},
        {self},
    },
};

#[derive(Resource, Clone, Default, Reflect)]
struct Plan(Option<TextFile>);

fn opened(scene: &str) -> App {
    let planned = || Behaviour::city("planned", "").resource(Plan(None)).file("plan", "", |own| &mut own.0);
    let extensions = Extensions::new(move |app: &mut App| _ = app.add_behaviour(planned()));
    let cells = (cells::plugin_without_window, life::session_plugin, survival::session_plugin);
    let tabs = (city::ui::session_plugin, cells, census::ui::session_plugin);
    let tabs = (tabs, window::lab::session_plugin, extensions);
    let mut app = playing(tabs, open_scene(scene, 4).unwrap(), Duration::ZERO);
    app.insert_resource(NamedScenes(open_scene));
    app
}

fn address(app: &mut App) -> String {
    link_maker(app.world_mut()).unwrap()().unwrap().address("https://example.org/")
}

fn following(address: &str) -> Result<App, String> {
    let mut app = opened("city");
    follow(app.world_mut(), Link::read(address)?)?;
    app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(Duration::from_millis(10))).update();
    update_until(&mut app, |world| world.resource::<Pace>().wanted != Some(f64::INFINITY));
    Ok(app)
}

/// The step, the figures and the picture of the world on screen.
fn seen(app: &App) -> (u64, Vec<String>, Vec<u8>) {
    let (world, model) = (app.world(), shown_driver(app.world()).unwrap().model());
    let figures = model.figures(world).into_iter().map(|(_, figure)| figure.to_text()).collect();
    let picture = crate::picture::Painter::new(200, default()).paint(&model.board_image(world));
    (model.step(world), figures, picture.into_raw())
}

#[test]
fn a_link_to_any_scene_gives_the_same_screen() {
    let is_small = |name: &&str| !["city-million", "city-sacramento-full", "life-ocean"].contains(name);
    for name in SCENES.iter().map(|scene| scene.name).filter(is_small) {
        let mut app = opened(name);
        if shown_driver(app.world()).is_none() {
            let link = address(&mut app);
            assert_eq!(address(&mut following(&link).unwrap()), link, "{name}");
            continue;
        }
        (0..3).for_each(|_| send(&mut app, PlaybackIntent::Step));
        let link = address(&mut app);
        assert!(seen(&following(&link).unwrap()) == seen(&app), "{name}: {link}");
    }
}

#[test]
fn a_plain_run_has_a_short_link_and_an_edited_one_holds_its_board() {
    let mut app = opened("city");
    (0..2).for_each(|_| send(&mut app, PlaybackIntent::Step));
    assert_eq!(address(&mut app), "https://example.org/?v=1&model=city&seed=4&step=2");

    for plain in ["model=life&set.fill=10%25&seed=2&step=3", "model=survival&seed=2&step=3"] {
        let plain = format!("https://example.org/?v=1&{plain}");
        assert_eq!(address(&mut following(&plain).unwrap()), plain);
    }

    let houses = (0..50).map(|x| Position::new(x, 9)).collect();
    send(&mut app, CityIntent::Paint { houses, colour: Some(Colour::Blue), begins_stroke: true });
    let link = address(&mut app);
    let mut other = following(&link).unwrap();
    assert!(link.starts_with("https://example.org/#v=1&world="));
    [&mut app, &mut other].into_iter().for_each(|app| (0..4).for_each(|_| send(app, PlaybackIntent::Step)));
    assert!(seen(&other) == seen(&app));
}

#[test]
fn a_link_of_version_1_gives_the_world_of_the_library() {
    let link = "?v=1&model=city&set.threshold=60%25&set.size=30x20&with=nearest&seed=7&step=6";
    let mut settings = city::CitySettings::classic(7);
    (settings.rule.threshold, settings.size) = ("60".parse().unwrap(), "30x20".parse().unwrap());
    settings.behaviours = vec!["nearest".parse().unwrap()];
    let mut expected = city::City::set_up(&settings).unwrap();
    expected.run(6).unwrap();
    assert_eq!(*following(link).unwrap().world().resource::<CityMeasures>(), expected.measures());
}

#[test]
fn a_bad_link_is_refused_with_its_cause_and_opens_no_file() {
    for (link, cause) in [
        ("?scene=<b>", "no scene \"<b>\""),
        ("?scene=city&seed=-1", "seed"),
        ("?model=chess", "city, life"),
        ("?model=city&set.colour=red", "threshold"),
        ("?model=city&set.size=9999999x9999999", "too large"),
        ("?model=city&with=flying", "flying"),
        ("?model=city&with=planned:plan=Cargo.toml", "does not hold it"),
        ("?tab=lab&model=city&vary=planned.plan=Cargo.toml", "is a file"),
        ("?tab=lab&model=city&vary=with=planned:plan=Cargo.toml", "is a file"),
        ("?tab=lab&model=city", "one or two"),
        ("?tab=census&box=9", "from 1 to 5"),
        ("#world=AAAA", "damaged"),
    ] {
        let mut app = opened("city");
        let before = seen(&app);
        let refusal = follow(app.world_mut(), Link::read(link).unwrap()).unwrap_err();
        assert!(refusal.contains(cause), "{link}: {refusal}");
        assert!(seen(&app) == before && app.world().resource::<Notice>().complaint.is_none(), "{link}");
    }
}

#[test]
fn a_link_to_a_shuffled_sacramento_is_short_and_no_link_opens_a_file() {
    let mut app = opened("city-sacramento");
    send(&mut app, city::ui::session::CityIntent::FromCensus { shuffle: city::Shuffle::Everywhere, seed: 9 });
    send(&mut app, PlaybackIntent::Step);
    let link = address(&mut app);
    assert!(link.len() < 300 && seen(&following(&link).unwrap()) == seen(&app), "{link}");

    let refusal = following(&link.replace("sacramento", "town.geojson")).err().unwrap();
    assert!(refusal.contains("only the map that is built in"), "{refusal}");
}
