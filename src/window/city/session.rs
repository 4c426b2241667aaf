//! The city on screen: what the controls ask of it, and the record of its run.

use bevy::prelude::*;

use crate::{
    behaviour::{Choice, Roster},
    city::{
        CityClock, CityMeasures, CityPlugin, CityRule, CitySettings, CityStep, Course, Houses, Resident,
        found_city, reshape_city, set_city_behaviours, step_city, survey_city,
    },
    grid::{Colour, Edges, Neighbourhood, Position},
    window::{
        PerTab, Tab,
        board::View,
        gauges::{self, Gauges},
        playback::{ApplyIntents, Driver, USUAL_FRAME_BUDGET, attempt, restart_tick},
        plot::Trace,
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((CityPlugin, gauges::plugin::<CityStep>))
        .add_message::<CityIntent>()
        .init_resource::<Record>()
        .insert_resource(Draft(CitySettings::classic(0)))
        .add_systems(PreUpdate, apply_intents.in_set(ApplyIntents));
}

pub(crate) const DRIVER: Driver = Driver {
    speeds: &[0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, f64::INFINITY],
    first_speed: 1,
    frame_budget: USUAL_FRAME_BUDGET,
    step_noun: |_| "step",
    step: |world| world.resource::<CityClock>().step(),
    is_at_rest: |world| world.resource::<Record>().course.is_at_rest,
    advance: |world, _| step(world),
    replay,
};

#[derive(Message, Clone, Debug)]
pub(super) enum CityIntent {
    /// A city from the panel's settings, under the present rule.
    New {
        seed: u64,
    },
    SetRule(CityRule),
    SetBehaviours(Vec<Choice>),
    Reshape(Edges, Neighbourhood),
    Move {
        resident: Entity,
        to: Position,
    },
    /// Fills houses with a colour, or empties them.
    Paint(Vec<Position>, Option<Colour>),
}

/// The settings in the panel, which the next new city will have.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct Draft(CitySettings);

#[derive(Resource, Default)]
pub(super) struct Record {
    pub(super) happy: Trace,
    pub(super) alike: Trace,
    pub(super) course: Course,
    /// Whether step 0 is no longer the board that the settings give.
    is_start_edited: bool,
}

/// Starts a new city, and shows its settings.
pub(crate) fn open(world: &mut World, settings: CitySettings) -> Result {
    start(world, &settings)?;
    let view = &mut world.resource_mut::<PerTab<View>>()[Tab::City];
    (view.subject, view.is_fitted) = (settings.board_size().into(), true);
    world.insert_resource(Draft(CitySettings { size: settings.board_size(), start: None, ..settings }));
    Ok(())
}

fn apply_intents(world: &mut World) {
    let intents: Vec<_> = world.resource_mut::<Messages<CityIntent>>().drain().collect();
    if intents.is_empty() {
        return;
    }
    for intent in intents {
        attempt(world, |world| apply(world, intent));
    }
    attempt(world, |world| Ok(survey_city(world)?));
    record(world);
}

fn apply(world: &mut World, intent: CityIntent) -> Result {
    let (revision, is_edit) = (
        world.resource::<Houses>().revision(),
        matches!(intent, CityIntent::Move { .. } | CityIntent::Paint(..)),
    );
    match intent {
        CityIntent::New { seed } => {
            let CitySettings { size, empty, mix, .. } = world.resource::<Draft>().0.clone();
            open(world, CitySettings { size, empty, mix, seed, start: None, ..present_settings(world) })?;
        }
        CityIntent::SetRule(rule) => world.insert_resource(rule),
        CityIntent::SetBehaviours(choices) => set_city_behaviours(world, &choices)?,
        CityIntent::Reshape(edges, neighbourhood) => {
            reshape_city(world, edges, neighbourhood)?;
            let mut rule = world.resource_mut::<CityRule>();
            rule.min_alike = rule.min_alike.min(neighbourhood.cells());
        }
        CityIntent::Move { resident, to } => {
            if world.resource::<Houses>().is_vacant(to) {
                world.get_entity_mut(resident)?.insert(to);
            }
        }
        CityIntent::Paint(houses, colour) => houses.into_iter().for_each(|house| paint(world, house, colour)),
    }
    if is_edit
        && world.resource::<Houses>().revision() != revision
        && world.resource::<CityClock>().step() == 0
    {
        world.resource_mut::<Record>().is_start_edited = true;
    }
    Ok(())
}

fn paint(world: &mut World, house: Position, colour: Option<Colour>) {
    let houses = world.resource::<Houses>();
    match (houses.resident_at(house), colour) {
        _ if houses.colour_at(house) == colour || !houses.size().contains(house) => (),
        (Some(resident), Some(colour)) => _ = world.entity_mut(resident).insert(colour),
        (Some(resident), None) => _ = world.despawn(resident),
        (None, colour) => _ = colour.map(|colour| world.spawn((Resident, house, colour))),
    }
}

fn start(world: &mut World, settings: &CitySettings) -> Result {
    found_city(world, settings)?;
    world.insert_resource(Record::default());
    world.resource_mut::<Gauges<CityStep>>().readings.clear();
    record(world);
    restart_tick(world);
    Ok(())
}

fn step(world: &mut World) -> Result {
    keep_edited_start(world);
    let stepped = step_city(world);
    record(world);
    Ok(stepped?)
}

/// A city drawn by hand is what Replay should go back to.
fn keep_edited_start(world: &mut World) {
    if std::mem::take(&mut world.resource_mut::<Record>().is_start_edited) {
        world.resource_mut::<CitySettings>().start = Some(world.resource::<Houses>().map());
    }
}

fn replay(world: &mut World) -> Result {
    keep_edited_start(world);
    let settings = present_settings(world);
    start(world, &settings)
}

/// The settings that the city was founded on, with whatever has been changed since.
pub(crate) fn present_settings(world: &World) -> CitySettings {
    let houses = world.resource::<Houses>();
    CitySettings {
        rule: *world.resource(),
        edges: houses.edges(),
        neighbourhood: houses.neighbourhood(),
        behaviours: world.resource::<Roster<CityStep>>().choices(),
        ..world.resource::<CitySettings>().clone()
    }
}

fn record(world: &mut World) {
    let (step, measures) = (world.resource::<CityClock>().step(), *world.resource::<CityMeasures>());
    let mut course = world.resource::<Record>().course;
    course.observe(world);
    gauges::record::<CityStep>(world);
    let mut record = world.resource_mut::<Record>();
    record.happy.record(step, measures.happy_share());
    record.alike.record(step, measures.similarity);
    record.course = course;
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        city::City,
        grid::Share,
        scenes::Opening,
        window::{
            playback::{Pace, PlaybackIntent},
            testing::{self, run_until, send},
        },
    };

    fn playing(settings: &CitySettings, frame: Duration) -> App {
        testing::playing(plugin, Opening::City(settings.clone()), frame)
    }

    fn step_of(app: &App) -> u64 {
        app.world().resource::<CityClock>().step()
    }

    fn restless() -> CitySettings {
        let mut settings = CitySettings::classic(5);
        settings.rule.threshold = Share::percent(80);
        settings
    }

    #[test]
    fn the_clock_gives_the_plain_loops_world_at_any_speed_and_frame_rate() {
        let mut plain = City::set_up(&restless()).unwrap();
        plain.run(12).unwrap();
        for (speed, frame_millis) in [(0, 250), (4, 7), (8, 33), (9, 16)] {
            let mut app = playing(&restless(), Duration::from_millis(frame_millis));
            run_until(&mut app, 12, speed);
            assert_eq!(
                (step_of(&app), app.world().resource::<Houses>().map()),
                (12, plain.map()),
                "speed {speed}"
            );
        }
    }

    #[test]
    fn steps_come_at_the_chosen_speed_and_stop_on_pause() {
        let mut app = playing(&restless(), Duration::from_millis(100));
        (0..55).for_each(|_| app.update());
        assert_eq!(step_of(&app), 5);
        send(&mut app, PlaybackIntent::PlayOrPause);
        (0..55).for_each(|_| app.update());
        send(&mut app, PlaybackIntent::Step);
        assert_eq!(step_of(&app), 6);
    }

    #[test]
    fn a_frame_that_brings_a_click_makes_no_step_even_at_full_speed() {
        let mut app = playing(&restless(), Duration::from_millis(100));
        send(&mut app, PlaybackIntent::SetSpeed(DRIVER.speeds.len() - 1));
        let before = step_of(&app);
        app.world_mut().resource_mut::<Pace>().has_click_waiting = true;
        app.update();
        assert_eq!(step_of(&app), before);
        app.world_mut().resource_mut::<Pace>().has_click_waiting = false;
        app.update();
        assert!(step_of(&app) > before);
    }

    #[test]
    fn a_settled_city_waits_and_a_higher_threshold_sets_it_going_again() {
        let mut app = playing(&CitySettings::classic(5), Duration::from_millis(250));
        (0..200).for_each(|_| app.update());
        let settled = step_of(&app);
        assert_eq!(app.world().resource::<Record>().course.settled_at(), Some(settled));

        send(&mut app, CityIntent::SetRule(restless().rule));
        (0..8).for_each(|_| app.update());
        assert!(step_of(&app) > settled && app.world().resource::<Record>().course.settled_at().is_none());
    }

    #[test]
    fn replay_goes_back_to_a_start_that_was_drawn_by_hand() {
        let mut app = playing(&restless(), Duration::ZERO);
        send(
            &mut app,
            CityIntent::Paint((-3..60).map(|x| Position::new(x, 4)).collect(), Some(Colour::Blue)),
        );
        send(&mut app, CityIntent::Paint(vec![Position::new(7, 4)], None));
        let drawn = app.world().resource::<Houses>().map();
        assert_eq!(app.world().resource::<Houses>().population_of(Colour::Blue), 49);

        send(&mut app, PlaybackIntent::Step);
        assert_ne!(app.world().resource::<Houses>().map(), drawn);
        send(&mut app, PlaybackIntent::Replay);
        assert_eq!((step_of(&app), app.world().resource::<Houses>().map()), (0, drawn));
    }
}
