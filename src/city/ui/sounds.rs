//! Answers a lift, a drop and the end of a run with a sound and the residents' reactions.

use bevy::prelude::*;

use super::{CITY_TAB, drawing::ShownResidents, driver::Record, session::CityIntent, tools::ToolState};
use crate::{
    city::{CityClock, Houses, Mood},
    grid::Position,
    window::{
        board::{BoardPointer, DrawBoard, Presence, Reaction},
        session::{PerTab, clock::Playback},
        sound::Sound,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        answer_hand.pipe(answer_ending).after(DrawBoard).run_if(resource_equals(CITY_TAB)),
    );
}

/// A move that has been asked for, and is made in the next frame.
struct Move {
    to: Position,
    /// Where the unhappy whom it may please will then live, the mover included.
    unhappy: Vec<Position>,
}

/// Returns whether a resident has just been put down.
fn answer_hand(
    (hand, houses): (Res<ToolState>, Res<Houses>),
    residents: Query<(&Position, &Mood)>,
    mut intents: MessageReader<CityIntent>,
    (mut carried, mut awaited): (Local<Option<Entity>>, Local<Option<Move>>),
    mut presence: ResMut<Presence>,
    mut sounds: MessageWriter<Sound>,
) -> bool {
    let has_dropped = awaited.is_some();
    if let Some(Move { to, unhappy }) = awaited.take() {
        presence.react(to, Reaction::Land);
        let pleased = unhappy.into_iter().filter(|&house| is_happy(&houses, &residents, house) == Some(true));
        pleased.for_each(|house| presence.react(house, Reaction::Cheer));
    }
    if std::mem::replace(&mut *carried, hand.carried) != hand.carried && hand.carried.is_some() {
        presence.lift();
        sounds.write(Sound::Pick);
    }
    for intent in intents.read() {
        match *intent {
            CityIntent::Move { resident, to } if let Ok((&from, mood)) = residents.get(resident) => {
                let is_free = houses.is_vacant(to);
                let around = [from, to].into_iter().flat_map(|house| houses.around(house));
                let unhappy = around.filter(|&house| is_happy(&houses, &residents, house) == Some(false));
                let unhappy = unhappy.chain((!mood.is_happy()).then_some(to)).filter(|_| is_free).collect();
                *awaited = Some(Move { to: if is_free { to } else { from }, unhappy });
                sounds.write(if is_free || to == from { Sound::Drop } else { Sound::Refuse });
            }
            CityIntent::Paint { begins_stroke: true, colour: Some(_), .. } => _ = sounds.write(Sound::Place),
            _ => (),
        }
    }
    has_dropped
}

fn is_happy(houses: &Houses, residents: &Query<(&Position, &Mood)>, house: Position) -> Option<bool> {
    Some(residents.get(houses.resident_at(house)?).ok()?.1.is_happy())
}

/// The run as it was in the last frame.
#[derive(Default)]
struct Seen {
    step: u64,
    is_at_rest: bool,
    /// Whether it has ended, with its last movers still on their way.
    is_ending: bool,
}

fn answer_ending(
    In(has_dropped): In<bool>,
    (record, clock, houses): (Res<Record>, Res<CityClock>, Res<Houses>),
    (shown, stage, playbacks): (Res<ShownResidents>, Res<BoardPointer>, Res<PerTab<Playback>>),
    mut seen: Local<Seen>,
    mut presence: ResMut<Presence>,
    mut sounds: MessageWriter<Sound>,
) {
    let (playback, step, is_at_rest) = (&playbacks[CITY_TAB], clock.step(), record.is_at_rest);
    // Opening a city that has ended, or jumping to its end, is no achievement.
    let has_stepped = !playback.is_held && (step == seen.step + 1 || playback.is_playing && step > seen.step);
    let is_ending = is_at_rest && (seen.is_ending || (has_stepped || has_dropped) && !seen.is_at_rest);
    if step < seen.step {
        presence.calm();
    }
    *seen = Seen { step, is_at_rest, is_ending: is_ending && shown.is_on_the_move() };
    if !is_ending || seen.is_ending || houses.terrain.census.is_some() {
        return;
    }
    if record.settled_at.is_some() {
        sounds.write(Sound::Cheer);
        presence.celebrate(stage.projection.pane, 0);
    } else {
        sounds.write(Sound::Miss);
    }
}
