//! What a behaviour or a measure that fails does to the run on screen.

use std::time::Duration;

use super::{state::history, *};
use crate::{
    behaviour::{Behaviour, BehaviourApp, Extensions, Measure},
    city::{
        CITY, CitySet, CitySettings, CityStep, Houses, Mover,
        ui::{CITY_TAB, driver::CityDriver, session::CityIntent},
    },
    grid::{Position, Share},
    model::Opening,
    window::{
        kit::notice::Notice,
        session::{
            clock::{Playback, PlaybackIntent, attempt},
            driver::Driver,
            measures::MeasurePlots,
        },
        testing::{playing, run_until, send, update_until},
    },
};

#[derive(Resource)]
struct Needed;

fn wreck(world: &mut World) {
    let (_, resident) = world.resource::<Houses>().residents().next().unwrap();
    world.despawn(resident);
    panic!("too late");
}

/// A city that has made three steps, in a program with a behaviour and a measure that need [`Needed`].
fn city_at_step_3() -> App {
    let extensions = Extensions::new(|app: &mut App| {
        app.add_behaviour(Behaviour::city("reckless", "").systems(CitySet::React, wreck))
            .add_behaviour(Behaviour::city("stillborn", "").set_up(wreck));
        let stay = |_: In<Mover>, _: Res<Needed>| None::<Position>;
        app.add_behaviour(Behaviour::city("needy", "").destination(stay)).add_measure(Measure::city(
            "needy_measure",
            "",
            |_: Res<Needed>| Some(Share::ALL),
        ));
    });
    let mut settings = CitySettings::classic(5);
    settings.rule.threshold = Share::percent(80);
    let mut app = playing(
        (crate::city::ui::session_plugin, extensions),
        Opening::from(settings),
        Duration::from_millis(20),
    );
    run_until(&mut app, 3, 9);
    app
}

fn switch_on(app: &mut App) {
    send(app, CityIntent::SetBehaviours(vec!["needy".parse().unwrap()]));
}

/// The step on screen, and the last that the timeline has.
fn steps(app: &App) -> (u64, u64) {
    (CITY.step(app.world()), app.world().resource::<PerTab<History>>()[CITY_TAB].timeline.end)
}

fn is_playing(world: &World) -> bool {
    world.resource::<PerTab<Playback>>()[CITY_TAB].is_playing
}

fn take_complaint(app: &mut App) -> Option<String> {
    app.world_mut().resource_mut::<Notice>().complaint.take()
}

#[test]
fn a_step_that_fails_pauses_is_taken_back_and_leaves_the_run_whole() {
    let (mut app, mut untroubled) = (city_at_step_3(), city_at_step_3());
    let map = |app: &App| app.world().resource::<Houses>().map();
    switch_on(&mut app);
    send(&mut app, PlaybackIntent::PlayOrPause);
    update_until(&mut app, |world| !is_playing(world));
    app.world_mut().resource_mut::<Notice>().tell("saved a file");
    let complaint = take_complaint(&mut app).unwrap();
    assert!(complaint.to_lowercase().contains("needy") && complaint.contains("Needed"), "{complaint}");
    assert_eq!((steps(&app), map(&app)), ((3, 3), map(&untroubled)));

    let exported = Replay::of(app.world(), &CityDriver).unwrap().last_world().unwrap();
    assert_eq!(exported.step(), 3);
    for step in [1, 3] {
        send(&mut app, PlaybackIntent::GoTo(step));
        finish_seeking(app.world_mut(), &CityDriver).unwrap();
        assert_eq!(steps(&app), (step, 3));
    }
    send(&mut app, CityIntent::SetBehaviours(Vec::new()));
    [&mut app, &mut untroubled].into_iter().for_each(|app| send(app, PlaybackIntent::Step));
    assert_eq!((steps(&app), map(&app)), ((4, 4), map(&untroubled)));
    assert_eq!(take_complaint(&mut app), None);
}

#[test]
fn a_seek_stops_before_a_step_that_fails_and_the_future_is_kept() {
    let mut app = city_at_step_3();
    app.insert_resource(Needed);
    switch_on(&mut app);
    (0..3).for_each(|_| send(&mut app, PlaybackIntent::Step));
    history(app.world_mut(), CITY_TAB).timeline.keyframes.truncate(1);
    app.world_mut().remove_resource::<Needed>();

    send(&mut app, PlaybackIntent::GoTo(5));
    update_until(&mut app, |world| world.resource::<PerTab<History>>()[CITY_TAB].target.is_none());
    assert!(take_complaint(&mut app).unwrap().contains("Needed"));
    assert_eq!(steps(&app), (3, 6));

    // The replay's own world lacks the resource as well.
    assert!(Replay::of(app.world(), &CityDriver).unwrap().last_world().is_err());
}

#[test]
fn a_measure_that_fails_pauses_and_is_switched_off() {
    let mut app = city_at_step_3();
    let measure = CITY.catalogue(app.world()).measure("needy_measure").unwrap();
    send(&mut app, PlaybackIntent::PlayOrPause);
    app.world_mut().resource_mut::<MeasurePlots<CityStep>>().choose(measure, true);
    app.update();
    assert!(take_complaint(&mut app).unwrap().contains("Needed") && !is_playing(app.world()));
    assert!(!CityDriver.plotted(app.world()).contains(&measure));
}

#[test]
fn a_message_of_several_lines_is_shown_whole() {
    let mut app = city_at_step_3();
    attempt(app.world_mut(), |_| Err("it failed.\nHere is why.\n1: mend it".into()));
    assert_eq!(take_complaint(&mut app).unwrap(), "It failed.\nHere is why.\n1: mend it.");
}

#[test]
fn a_system_that_panics_or_fails_to_set_up_loses_nothing() {
    for name in ["reckless", "stillborn"] {
        let (mut app, mut untroubled) = (city_at_step_3(), city_at_step_3());
        take_complaint(&mut app);
        send(&mut app, CityIntent::SetBehaviours(vec![name.parse().unwrap()]));
        if app.world().resource::<Notice>().complaint.is_none() {
            send(&mut app, PlaybackIntent::Step);
        }
        let complaint = take_complaint(&mut app).unwrap();
        assert!(complaint.to_lowercase().contains(name) && complaint.contains("`wreck`"), "{complaint}");
        assert!(!is_playing(app.world()) && steps(&app) == (3, 3));

        send(&mut app, CityIntent::SetBehaviours(Vec::new()));
        [&mut app, &mut untroubled].into_iter().for_each(|app| send(app, PlaybackIntent::Step));
        let [map, expected] = [&app, &untroubled].map(|app| app.world().resource::<Houses>().map());
        assert_eq!((map, take_complaint(&mut app)), (expected, None), "{name}");
    }
}
