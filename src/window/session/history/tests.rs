//! Rewinding, branching and undoing, with no window.

use std::time::Duration;

use super::{state::history, *};
use crate::{
    behaviour::Choice,
    city::{
        CityRule, CitySettings,
        ui::{CITY_TAB, session::CityIntent},
    },
    grid::{Colour, Neighbourhood, Position, Share},
    life::{
        LifeSettings, SurvivalSettings,
        model::Comparison,
        ui::{
            cells::{self, Edit},
            life, survival,
        },
    },
    model::{Opening, Saved},
    window::{
        session::{clock::PlaybackIntent, driver::Driver, tabs::shown_driver},
        shell::share::command::replaying_the_screen,
        testing::{playing, run_until, send},
    },
};

fn city_app(with: &[&str]) -> App {
    let mut settings = CitySettings::classic(5);
    (settings.rule.threshold, settings.behaviours) = (Share::percent(60), choices(with));
    playing(crate::city::ui::session_plugin, Opening::from(settings), Duration::from_millis(20))
}

fn choices(with: &[&str]) -> Vec<Choice> {
    with.iter().map(|choice| choice.parse().unwrap()).collect()
}

fn driver_of(app: &App) -> &'static dyn Driver {
    shown_driver(app.world()).unwrap()
}

/// The files that the worlds on screen would be saved as, which hold all that their future depends on.
fn files(app: &mut App) -> Vec<String> {
    let driver = driver_of(app);
    finish_seeking(app.world_mut(), driver).unwrap();
    let file = |saved: &Saved| {
        let mut bytes = Vec::new();
        saved.write(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    driver.snapshot(app.world_mut()).iter().map(file).collect()
}

fn row(y: i32) -> Vec<Position> {
    (0..30).map(|x| Position::new(x, y)).collect()
}

/// Makes 30 steps, with `meddle` before each and a keyframe after every fourth, and then visits them all again.
fn assert_every_step_comes_back(app: &mut App, meddle: impl Fn(&mut App, u64)) {
    let (driver, mut seen) = (driver_of(app), Vec::new());
    for step in 0..=30 {
        meddle(app, step);
        seen.push(files(app));
        if step % 4 == 3 {
            history(app.world_mut(), driver.tab()).since_keyframe = Duration::from_secs(3600);
        }
        if step < 30 {
            send(app, PlaybackIntent::Step);
        }
    }
    assert!(history(app.world_mut(), driver.tab()).timeline.keyframes.len() > 6);
    for step in (0..30).rev() {
        send(app, PlaybackIntent::Back);
        assert!(files(app) == seen[step], "back to {step}");
    }
    for (step, seen) in seen.iter().enumerate().skip(1) {
        send(app, PlaybackIntent::Step);
        assert!(files(app) == *seen, "on to {step}");
    }
    history(app.world_mut(), driver.tab()).timeline.thin(0, 30);
    for step in [17, 0, 30, 9] {
        send(app, PlaybackIntent::GoTo(step));
        assert!(files(app) == seen[step as usize], "to {step}, from the first keyframe alone");
    }
}

#[test]
fn a_rewound_city_is_the_original_with_behaviours_edits_and_changed_settings() {
    assert_every_step_comes_back(
        &mut city_app(&["varied", "turnover", "adapting"]),
        |app, step| match step {
            0 | 8 => send(
                app,
                CityIntent::Paint {
                    houses: row(step as i32),
                    colour: Some(Colour::Blue),
                    begins_stroke: true,
                },
            ),
            9 => send(app, CityIntent::SetBehaviours(choices(&["nearest", "restless", "adapting"]))),
            15 => send(app, CityIntent::SetBehaviours(Vec::new())),
            20 => send(app, CityIntent::SetRule(CityRule { threshold: Share::percent(80), min_alike: 2 })),
            _ => (),
        },
    );
}

fn meddle_with_cells(app: &mut App, step: u64) {
    match step {
        0 | 8 => send(app, Edit::Paint { cells: row(step as i32), is_alive: true, begins_stroke: true }),
        13 => send(app, Edit::SetRule("B36/S23".parse().unwrap())),
        _ => (),
    }
}

#[test]
fn rewound_life_and_its_rivals_and_rewound_survival_are_the_originals() {
    let life = Opening::from(Comparison(LifeSettings::classic(3), vec![Neighbourhood::Cross]));
    let mut app = playing((cells::plugin_without_window, life::session_plugin), life, Duration::ZERO);
    assert_every_step_comes_back(&mut app, meddle_with_cells);
    let survival =
        Opening::from(SurvivalSettings { picks: 50.try_into().unwrap(), ..SurvivalSettings::classic(3) });
    let mut app = playing((cells::plugin_without_window, survival::session_plugin), survival, Duration::ZERO);
    assert_every_step_comes_back(&mut app, meddle_with_cells);
}

#[test]
fn acting_in_the_past_branches_and_undo_brings_the_old_future_back() {
    let mut app = city_app(&[]);
    run_until(&mut app, 12, 9);
    let future = files(&mut app);
    send(&mut app, PlaybackIntent::GoTo(5));
    // A brush stroke that changes nothing is not recorded.
    send(&mut app, CityIntent::Paint { houses: row(-1), colour: None, begins_stroke: true });
    assert_eq!(history(app.world_mut(), CITY_TAB).timeline.end, 12);
    send(&mut app, CityIntent::Paint { houses: row(1), colour: None, begins_stroke: true });
    assert_eq!(history(app.world_mut(), CITY_TAB).timeline.end, 5);
    (5..12).for_each(|_| send(&mut app, PlaybackIntent::Step));
    assert!(files(&mut app) != future);

    send(&mut app, PlaybackIntent::Undo);
    send(&mut app, PlaybackIntent::GoTo(u64::MAX));
    assert!(files(&mut app) == future);
}

#[test]
fn a_long_run_with_many_edits_stays_within_its_budget() {
    const BUDGET: u64 = 40_000;
    let mut app = city_app(&["restless"]);
    history(app.world_mut(), CITY_TAB).budget = BUDGET;
    for step in 0..300 {
        history(app.world_mut(), CITY_TAB).since_keyframe = Duration::from_secs(3600);
        send(
            &mut app,
            CityIntent::Paint { houses: row(7), colour: Some(Colour::ALL[step % 2]), begins_stroke: true },
        );
        send(&mut app, PlaybackIntent::Step);
        assert!(history(app.world_mut(), CITY_TAB).timeline.bytes() <= BUDGET);
    }
    let present = files(&mut app);
    for step in [0, 300] {
        send(&mut app, PlaybackIntent::GoTo(step));
    }
    assert!(files(&mut app) == present);
}

#[test]
fn a_refused_change_leaves_the_run_as_it_was() {
    let mut app = city_app(&["look"]);
    run_until(&mut app, 3, 9);
    let before = files(&mut app);
    send(&mut app, CityIntent::SetBehaviours(choices(&["look", "swap"])));
    assert!(files(&mut app) == before && !history(app.world_mut(), CITY_TAB).can_undo());
}

#[test]
fn there_is_a_command_for_the_screen_until_it_is_meddled_with() {
    let mut app = city_app(&[]);
    send(&mut app, CityIntent::SetBehaviours(choices(&["restless"])));
    run_until(&mut app, 4, 9);
    let expected = " city --threshold 60% --with restless:chance=1% --seed 5 --steps ";
    assert!(replaying_the_screen(app.world_mut()).unwrap().ends_with(&format!("{expected}4")));
    send(&mut app, CityIntent::SetRule(CityRule::default()));
    assert!(replaying_the_screen(app.world_mut()).unwrap_err().contains("changed on the way, at step 4"));
    send(&mut app, PlaybackIntent::Back);
    assert!(replaying_the_screen(app.world_mut()).unwrap().ends_with(&format!("{expected}3")));
    send(&mut app, CityIntent::Paint { houses: row(1), colour: None, begins_stroke: true });
    assert!(replaying_the_screen(app.world_mut()).unwrap_err().contains("edited by hand at step 3"));
}
