//! The City tab, and what its controls ask of the city.

use bevy::prelude::*;

use super::{
    CITY_TAB,
    driver::{CityDriver, Draft, Record, open, open_from},
};
use crate::{
    behaviour::{BehaviourRegistry, Choice},
    city::{
        CityClock, CityModel, CityRule, CitySettings, CityStep, Houses, Land, Resident, Shuffle, UpdateOrder,
        Zone, like::Like, present_settings, reshape_city, set_city_behaviours, survey_city,
        turns::check_order,
    },
    grid::{Colour, Edges, Neighbourhood, Position, fresh_seed},
    language::tr,
    model::ModelApp,
    window::{
        kit::{notice::Notice, shortcuts::Action},
        session::{
            PerTab,
            clock::{Playback, add_intents},
            history::{self, Change, ChangeKind, History, Origin},
            measures,
            tabs::{TabContent, TabInfo, add_tab},
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    add_tab(app.add_model(CityModel), TAB);
    add_intents(app, apply);
    app.add_plugins(measures::plugin::<CityStep>)
        .init_resource::<Record>()
        .insert_resource(Draft(CitySettings::classic(0)));
}

const TAB: TabInfo = TabInfo {
    tab: CITY_TAB,
    title: "City",
    about: (
        "Schelling's city",
        "Each step has two passes. First *everyone looks* at their neighbours, and whoever has too few like \
         themselves frowns. Then *everyone who frowned moves* to a random empty house, without looking first.\n\
         Thomas Schelling showed with coins on a board that a mild wish, held by everyone, divides a city far \
         more than anyone wished.",
    ),
    gestures: &[("Point or tap", "Ask a resident why"), ("Drag a resident", "Move them to an empty house")],
    actions: &[Action::Hand, Action::Paint, Action::Erase],
    content: TabContent::Model(&CityDriver),
};

#[derive(Message, Clone, Debug)]
pub(crate) enum CityIntent {
    /// A city from the panel's settings, under the present rule. At the same size it keeps the land and the zones.
    New {
        seed: u64,
    },
    /// A new city with the settings of another program or a paper.
    Like(Like),
    SetRule(CityRule),
    SetOrder(UpdateOrder),
    SetBehaviours(Vec<Choice>),
    Reshape(Edges, Neighbourhood),
    Move {
        resident: Entity,
        to: Position,
    },
    /// Fills houses with a colour, or empties them. A whole stroke is undone at once.
    Paint {
        houses: Vec<Position>,
        colour: Option<Colour>,
        begins_stroke: bool,
    },
    Landscape {
        cells: Vec<Position>,
        work: Groundwork,
        begins_stroke: bool,
    },
    /// A new city of the census's people.
    FromCensus {
        shuffle: Shuffle,
        seed: u64,
    },
    /// A classic city, under the present rule.
    LeaveMap,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Groundwork {
    Land(Land),
    Zone(Option<Zone>),
    /// Back to a house that is in no zone.
    Clear,
}

impl Groundwork {
    fn changes(self, houses: &Houses, cell: Position) -> bool {
        match self {
            Self::Land(land) => houses.land_at(cell) != land,
            Self::Zone(zone) => houses.is_house(cell) && houses.zone_at(cell) != zone,
            Self::Clear => true,
        }
    }

    fn carry_out(self, world: &mut World, cell: Position) {
        if matches!(self, Self::Land(land) if land != Land::Housing) {
            paint(world, cell, None);
        }
        let mut houses = world.resource_mut::<Houses>();
        match self {
            Self::Land(land) => houses.set_land(cell, land),
            Self::Zone(zone) => houses.set_zone(cell, zone),
            Self::Clear => {
                houses.set_land(cell, Land::Housing);
                houses.set_zone(cell, None);
            }
        }
    }
}

fn apply(world: &mut World, intent: CityIntent) -> Result {
    if matches!(
        intent,
        CityIntent::Reshape(..)
            | CityIntent::SetOrder(_)
            | CityIntent::Move { .. }
            | CityIntent::Paint { begins_stroke: true, .. }
            | CityIntent::Landscape { begins_stroke: true, .. }
    ) {
        history::begin_gesture(world, CITY_TAB);
    }
    let houses = world.resource::<Houses>();
    let change = match intent {
        CityIntent::New { seed } => {
            let CitySettings { size, empty, mix, .. } = world.resource::<Draft>().0.clone();
            let keeps_land = size == houses.size() && !houses.terrain.is_plain();
            let start = keeps_land.then(|| houses.map().peopled(empty, &mix));
            let shuffle = if keeps_land { Shuffle::Everywhere } else { Shuffle::No };
            return open(
                world,
                CitySettings { size, empty, mix, seed, start, shuffle, ..present_settings(world) },
            );
        }
        CityIntent::FromCensus { shuffle, seed } => {
            let Some(census) = houses.map().as_in_census() else { return Ok(()) };
            // A shuffle keeps any land that has been painted.
            let (board, origin) = match shuffle == Shuffle::Everywhere && census.terrain != houses.terrain {
                true => (houses.map(), Origin { is_by_hand: true, ..default() }),
                false => (census, History::of(world, CITY_TAB).timeline.origin_again()),
            };
            world.resource_mut::<PerTab<Playback>>()[CITY_TAB].is_playing = false;
            let settings = CitySettings { shuffle, seed, ..present_settings(world).on_census(board) };
            return open_from(world, settings, origin);
        }
        CityIntent::LeaveMap => {
            let CitySettings { rule, order, neighbourhood, behaviours, .. } = present_settings(world);
            return open(
                world,
                CitySettings {
                    rule,
                    order,
                    neighbourhood,
                    behaviours,
                    ..CitySettings::classic(fresh_seed())
                },
            );
        }
        CityIntent::Landscape { mut cells, work, .. } => {
            cells.retain(|&cell| houses.size().contains(cell) && work.changes(houses, cell));
            if cells.is_empty() {
                return Ok(());
            }
            let bytes = size_of_val(&cells[..]);
            edit(move |world| cells.iter().for_each(|&cell| work.carry_out(world, cell))).holding(bytes)
        }
        CityIntent::Like(like) => {
            like.caveat().into_iter().for_each(|caveat| world.resource_mut::<Notice>().tell(tr(caveat)));
            return open(world, like.settings(fresh_seed()));
        }
        CityIntent::SetOrder(order) => {
            let registry = world.resource::<BehaviourRegistry<CityStep>>();
            check_order(order, &registry.catalogue, registry.selection())?;
            Change::new(ChangeKind::Rule, move |world| {
                world.insert_resource(order);
                Ok(survey_city(world)?)
            })
        }
        CityIntent::SetRule(rule) => Change::new(ChangeKind::Rule, move |world| {
            world.insert_resource(rule);
            Ok(survey_city(world)?)
        }),
        CityIntent::SetBehaviours(choices) => {
            Change::new(ChangeKind::Behaviours, move |world| Ok(set_city_behaviours(world, &choices)?))
        }
        CityIntent::Reshape(edges, neighbourhood) => {
            CitySettings::check_shape(houses.size(), edges, neighbourhood)?;
            if (edges, neighbourhood) == (houses.edges(), houses.neighbourhood()) {
                return Ok(());
            }
            Change::new(ChangeKind::Rule, move |world| {
                let mut rule = world.resource_mut::<CityRule>();
                rule.min_alike = rule.min_alike.min(neighbourhood.cells());
                Ok(reshape_city(world, edges, neighbourhood)?)
            })
        }
        CityIntent::Move { resident, to } => {
            let Some(&from) = world.get::<Position>(resident).filter(|_| houses.is_vacant(to)) else {
                return Ok(());
            };
            // By house, since a rewind makes new entities.
            edit(move |world| {
                if let Some(resident) = world.resource::<Houses>().resident_at(from) {
                    world.entity_mut(resident).insert(to);
                }
            })
        }
        CityIntent::Paint { houses: mut brushed, colour, .. } => {
            brushed.retain(|&house| houses.is_house(house) && houses.colour_at(house) != colour);
            if brushed.is_empty() {
                return Ok(());
            }
            let bytes = size_of_val(&brushed[..]);
            edit(move |world| brushed.iter().for_each(|&house| paint(world, house, colour))).holding(bytes)
        }
    };
    history::act(world, &CityDriver, change)
}

fn edit(by_hand: impl Fn(&mut World) + Send + Sync + 'static) -> Change {
    Change::new(ChangeKind::Edit, move |world| {
        by_hand(world);
        if world.resource::<CityClock>().step() == 0 {
            // A city drawn by hand is what Replay should go back to.
            let map = world.resource::<Houses>().map();
            let mut settings = world.resource_mut::<CitySettings>();
            (settings.start, settings.shuffle) = (Some(map), Shuffle::No);
        }
        Ok(survey_city(world)?)
    })
}

fn paint(world: &mut World, house: Position, colour: Option<Colour>) {
    match (world.resource::<Houses>().resident_at(house), colour) {
        (Some(resident), Some(colour)) => _ = world.entity_mut(resident).insert(colour),
        (Some(resident), None) => _ = world.despawn(resident),
        (None, colour) => _ = colour.map(|colour| world.spawn((Resident, house, colour))),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        city::{City, ui::driver::CityDriver},
        grid::Share,
        model::Opening,
        window::{
            session::{
                clock::{Pace, PlaybackIntent},
                driver::Driver,
            },
            testing::{self, run_until, send},
        },
    };

    fn playing(settings: &CitySettings, frame: Duration) -> App {
        testing::playing(plugin, Opening::from(settings.clone()), frame)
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
        send(&mut app, PlaybackIntent::SetSpeed(CityDriver.speeds().len() - 1));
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
        assert_eq!(app.world().resource::<Record>().settled_at, Some(settled));

        send(&mut app, CityIntent::SetRule(restless().rule));
        (0..8).for_each(|_| app.update());
        assert!(step_of(&app) > settled && app.world().resource::<Record>().settled_at.is_none());
    }

    #[test]
    fn replay_goes_back_to_a_start_that_was_drawn_by_hand() {
        let mut app = playing(&restless(), Duration::ZERO);
        send(
            &mut app,
            CityIntent::Paint {
                houses: (-3..60).map(|x| Position::new(x, 4)).collect(),
                colour: Some(Colour::Blue),
                begins_stroke: true,
            },
        );
        send(
            &mut app,
            CityIntent::Paint { houses: vec![Position::new(7, 4)], colour: None, begins_stroke: true },
        );
        let drawn = app.world().resource::<Houses>().map();
        assert_eq!(app.world().resource::<Houses>().population_of(Colour::Blue), 49);

        send(&mut app, PlaybackIntent::Step);
        assert_ne!(app.world().resource::<Houses>().map(), drawn);
        send(&mut app, PlaybackIntent::Replay);
        assert_eq!((step_of(&app), app.world().resource::<Houses>().map()), (0, drawn));
    }
}
