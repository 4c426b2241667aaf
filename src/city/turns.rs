//! Gives residents their turns one at a time: for a behaviour's destination, and for the orders that judge
//! each resident at their own turn.

use bevy::{
    ecs::{change_detection::Tick, system::SystemState},
    prelude::*,
};

use super::{
    CityClock, CityError, CityStep, Happiness, Houses, Mood, Mover, Parallelism, Resident, UpdateOrder,
    fast::state::FastPathState,
    index::sync,
    measures::MoveCount,
    moving::{RANDOM_STREAM, moving_rule},
    search,
};
use crate::{
    behaviour::{Catalogue, Dice, Selection, Subroutine},
    grid::{Colour, Position, Share},
    platform::warn_once,
};

/// What every behaviour with a [`destination`](crate::behaviour::Behaviour::destination)
/// [`decides`](crate::behaviour::Behaviour::decides).
pub const WHERE_MOVERS_GO: &str = "where movers go";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UpdateOrder>().init_resource::<Decisions>();
}

/// What behaviours have decided in this step, for the orders that judge at each turn.
#[derive(Resource, Default)]
pub(super) struct Decisions {
    /// When `CitySet::Decide` began. A mood that was written after that is obeyed.
    pub(super) since: Option<Tick>,
    /// For each behaviour that moves the happy too, its dice and the chance.
    pub(super) restlessness: Vec<(Dice, Share)>,
    /// Whether a destination has given everyone their turns.
    pub(super) are_turns_taken: bool,
}

pub(super) type HappinessState = SystemState<Happiness<'static, 'static>>;

struct Turn {
    resident: Entity,
    home: Position,
    colour: Colour,
    /// Whether they move, unless that is left to their turn.
    decision: Option<bool>,
}

/// Refuses an `order` that a behaviour cannot follow, since it moves everyone at once.
pub(super) fn check_order(
    order: UpdateOrder,
    catalogue: &Catalogue,
    on: &Selection,
) -> Result<(), CityError> {
    let mut listings = on.on().map(|behaviour| &catalogue.behaviours[behaviour]);
    let at_once = listings.find(|it| it.decides.contains(&WHERE_MOVERS_GO) && !it.has_destination);
    at_once.filter(|_| order.judges_at_turn()).map_or(Ok(()), |it| Err(CityError::AllAtOnce(it.name, order)))
}

/// Makes movers of some of the happy, by `chance`.
pub(super) fn stir(
    In(chance): In<Share>,
    (dice, order, houses, parallelism): (Res<Dice>, Res<UpdateOrder>, Res<Houses>, Res<Parallelism>),
    mut decisions: ResMut<Decisions>,
    mut moods: Query<&mut Mood>,
) -> Result {
    if order.judges_at_turn() {
        decisions.restlessness.push((*dice, chance));
        return Ok(());
    }
    let (size, rows) = (houses.size(), Parallelism::PART.div_ceil(houses.size().width() as usize));
    let bands = (0..size.height()).step_by(rows).map(|top| top..size.height().min(top + rows as u32));
    let chosen =
        parallelism.for_city(&houses).map(bands, |band| dice.cells_with_chance_in(band, size, chance));
    for resident in chosen.into_iter().flatten().filter_map(|house| houses.resident_at(house)) {
        let mut mood = moods.get_mut(resident)?;
        if mood.is_happy() {
            mood.set_moving(true);
        }
    }
    Ok(())
}

/// Takes each mover to a random empty house. Afterwards those who moved are marked as moving.
pub(super) fn move_at_random(world: &mut World, happiness: &mut HappinessState) {
    let mut random = world.resource::<CityClock>().random(RANDOM_STREAM);
    take_turns(world, happiness, |world, turn, _| {
        let mut houses = world.resource_mut::<Houses>();
        let home = houses.number_of(turn.home);
        let new_home = moving_rule(home, houses.vacancies_mut(), &mut random);
        houses.record_move(home, new_home);
        turn.home = houses.position_of(new_home);
        world.resource_mut::<MoveCount>().0 += 1;
        world.get_mut::<Position>(turn.resident).into_iter().for_each(|mut house| *house = turn.home);
        world.get_mut::<Mood>(turn.resident).into_iter().for_each(|mut mood| mood.set_moving(true));
    });
}

/// Takes each mover to the house that they `choose`. Afterwards nobody is moving.
pub(super) fn move_by_choice(
    world: &mut World,
    happiness: &mut HappinessState,
    choose: &mut Subroutine<In<Mover>, Option<Position>>,
) {
    let (dice, order) = (*world.resource::<Dice>(), *world.resource::<UpdateOrder>());
    take_turns(world, happiness, |world, turn, number| {
        let Turn { resident, home, colour, .. } = *turn;
        // One house may have several turns when they are drawn with replacement.
        let random =
            if order.judges_at_turn() { dice.random_for_number(number) } else { dice.random_at(home) };
        let chosen = choose.call::<CityStep>(Mover { resident, home, colour, random }, world).flatten();
        let Some(house) = chosen.filter(|&house| house != home && turn.is_at_home(world)) else { return };
        let houses = world.resource::<Houses>();
        if houses.is_vacant(house) {
            search::move_in(world, (resident, colour), (home, house));
            turn.home = house;
        } else {
            let refusal = sync::refusal(houses, house);
            sync::report(world, refusal);
        }
    });
    search::end_pass(world);
    world.resource_mut::<Decisions>().are_turns_taken = true;
}

impl Turn {
    /// False if a behaviour has moved or removed them since the turns began.
    fn is_at_home(&self, world: &World) -> bool {
        world.resource::<Houses>().resident_at(self.home) == Some(self.resident)
    }
}

/// Calls `relocate` for each turn at which someone moves, with the number of that turn.
fn take_turns(
    world: &mut World,
    happiness: &mut HappinessState,
    mut relocate: impl FnMut(&mut World, &mut Turn, u64),
) {
    let (order, clock) = (*world.resource::<UpdateOrder>(), *world.resource::<CityClock>());
    let restlessness = world.resource::<Decisions>().restlessness.clone();
    let (mut queue, mut number) = (world.run_system_cached(list_turns).unwrap_or_default(), 0);
    order.take_turns(&mut queue, &clock, |turn| {
        number += 1;
        let is_restless =
            || restlessness.iter().any(|(dice, chance)| dice.random_for_number(number).chance(*chance));
        let mut is_unhappy = || {
            let verdict = happiness.get(world).ok().and_then(|happiness| happiness.at_home(turn.resident));
            verdict.is_some_and(|verdict| !verdict.is_happy())
        };
        if turn.decision.unwrap_or_else(|| is_restless() || is_unhappy()) && turn.is_at_home(world) {
            // A decision to move is for one turn, and one to stay is for the whole step.
            turn.decision = None;
            relocate(world, turn, number);
        }
    });
    world.resource_mut::<FastPathState>().others_have_run = true;
}

/// Those who have a turn, in reading order. It leaves nobody moving.
fn list_turns(
    (order, decisions): (Res<UpdateOrder>, Res<Decisions>),
    ticks: bevy::ecs::system::SystemChangeTick,
    mut residents: Query<(Entity, &Position, &Colour, &mut Mood), With<Resident>>,
) -> Vec<Turn> {
    let mut turns = Vec::new();
    for (resident, &home, &colour, mut mood) in &mut residents {
        let is_moving = mood.is_moving();
        if order.judges_at_turn() {
            let is_written =
                decisions.since.is_some_and(|it| mood.last_changed().is_newer_than(it, ticks.this_run()));
            turns.push(Turn { resident, home, colour, decision: is_written.then_some(is_moving) });
        } else if is_moving {
            turns.push(Turn { resident, home, colour, decision: Some(true) });
        }
        if is_moving {
            mood.set_moving(false);
        }
    }
    let is_decided = |turn: &Turn| turn.decision.is_some();
    if order.judges_at_turn()
        && turns.iter().all(is_decided)
        && turns.iter().any(|it| it.decision == Some(true))
    {
        warn_once(format!(
            "a system has written every resident's Mood, so nobody is judged at their turn, as the order {} would \
             have it. Write only the moods that you mean to decide",
            *order
        ));
    }
    turns.sort_unstable_by_key(|turn| turn.home);
    turns
}
