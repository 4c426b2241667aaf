//! Notices what has just happened in a scene, and answers with a sound and the residents' reactions.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::board_input::BoardInput;
use crate::{
    exhibit::{Exhibit, Page, Place, Touch},
    grid::Position,
    picture::{BoardImage, art::Art},
    window::{
        board::{Presence, Reaction},
        sound::Sound,
    },
};

/// The scene as it was in the last frame.
#[derive(Default)]
pub(super) struct Seen {
    visit: u64,
    board: Option<BoardImage>,
    touch: Touch,
    is_running: bool,
    chosen: Option<Position>,
    dragged_to: Option<Pos2>,
    /// The stars of a success. A chapter's has none.
    success: Option<u8>,
    /// How many cells have been built on.
    built: usize,
    is_refusing: bool,
    is_lost: bool,
}

impl Seen {
    fn of(exhibit: &Exhibit, board_input: &BoardInput) -> Self {
        let page = &exhibit.page;
        Self {
            visit: exhibit.visits,
            board: page.boards.first().map(|board| board.board_image.clone()),
            touch: page.touch,
            is_running: page.is_running,
            chosen: board_input.chosen,
            dragged_to: board_input.dragged_to,
            success: page.acclaim().map(|_| page.score.map_or(0, |score| score.stars)),
            built: page.tray.as_ref().map_or(0, |tray| tray.built.len()),
            is_refusing: page.is_refusing,
            is_lost: page.is_lost,
        }
    }
}

pub(super) fn answer_changes(
    (exhibit, board_input): (Res<Exhibit>, Res<BoardInput>),
    mut seen: Local<Seen>,
    mut presence: ResMut<Presence>,
    mut sounds: MessageWriter<Sound>,
) {
    let before = std::mem::replace(&mut *seen, Seen::of(&exhibit, &board_input));
    let (page, now) = (&exhibit.page, &*seen);
    if before.visit != now.visit || exhibit.place == Place::Attract {
        return presence.calm();
    }
    let boards = before.board.as_ref().zip(now.board.as_ref());
    let changed = boards.filter(|(before, now)| !std::ptr::addr_eq(&***before, &***now));
    let edit =
        changed.filter(|_| !before.is_running && !matches!(before.touch, Touch::Nothing | Touch::Builds));
    let edit = edit.and_then(|(old, new)| answer_edit([old, new], before.touch, page, &mut presence));
    sounds.write_batch(edit.or_else(|| answer_hand([&before, now], page, &board_input, &mut presence)));

    sounds.write_batch(answer_plan([&before, now]));

    if page.is_sober {
        return;
    }
    if changed.is_some() && before.is_running && page.boards.iter().any(|board| !board.journeys.is_empty()) {
        sounds.write(Sound::Patter);
    }
    if let Some(stars) = now.success.filter(|_| now.success > before.success && !has_real_people(page)) {
        sounds.write(if stars == 0 { Sound::Cheer } else { Sound::Stars(stars) });
        presence.celebrate(board_input.room, stars);
    }
}

/// Answers a tap or a move that has changed the board. Whoever it has made happy cheers.
fn answer_edit(
    [old, new]: [&BoardImage; 2],
    touch: Touch,
    page: &Page,
    presence: &mut Presence,
) -> Option<Sound> {
    let cells = new.bounds();
    let colour_in = |board: &BoardImage, house| board.resident(house).map(|(colour, _)| colour);
    let replaced: Vec<_> = cells.cells().filter(|&it| colour_in(old, it) != colour_in(new, it)).collect();
    // More than a move's two houses is a new board.
    if cells != old.bounds() || replaced.len() > 2 {
        return None;
    }
    let was_unhappy = |&house: &Position| old.resident(house).is_some_and(|(_, is_happy)| !is_happy);
    let mover_was_unhappy = replaced.iter().any(was_unhappy);
    for house in cells.cells() {
        let (is_new, is_happy) = (replaced.contains(&house), new.resident(house).is_some_and(|it| it.1));
        if is_happy && !page.is_sober && if is_new { mover_was_unhappy } else { was_unhappy(&house) } {
            presence.react(house, Reaction::Cheer);
        } else if is_new {
            presence.react(house, Reaction::Land);
        }
    }
    if touch == Touch::Taps {
        (old.poses(&cells, default(), true) != new.poses(&cells, default(), true)).then_some(Sound::Tap)
    } else {
        (!replaced.is_empty()).then_some(Sound::Drop)
    }
}

fn answer_plan([before, now]: [&Seen; 2]) -> Option<Sound> {
    let changes = [
        (now.built > before.built, Sound::Place),
        (now.built < before.built, Sound::Pick),
        (now.is_refusing && !before.is_refusing, Sound::Refuse),
        (now.is_lost && !before.is_lost, Sound::Miss),
    ];
    changes.into_iter().find_map(|(has_happened, sound)| has_happened.then_some(sound))
}

/// Answers a resident's being chosen, lifted, or let go without having moved.
fn answer_hand(
    [before, now]: [&Seen; 2],
    page: &Page,
    board_input: &BoardInput,
    presence: &mut Presence,
) -> Option<Sound> {
    match (before.dragged_to, now.dragged_to) {
        (None, Some(_)) => {
            presence.lift();
            Some(Sound::Pick)
        }
        (Some(point), None) => {
            let (home, below) = (before.chosen?, board_input.projections.first()?.cell_at(point));
            presence.react(home, Reaction::Land);
            Some(if below == home { Sound::Drop } else { Sound::Refuse })
        }
        _ => {
            let house = now.chosen.filter(|_| now.chosen != before.chosen)?;
            presence.react(house, if page.can_lift(house) { Reaction::Startle } else { Reaction::Land });
            Some(if page.can_lift(house) { Sound::Pick } else { Sound::Tap })
        }
    }
}

fn has_real_people(page: &Page) -> bool {
    let mut poses =
        page.boards.iter().flat_map(|it| it.board_image.poses(&it.board_image.bounds(), default(), true));
    poses.any(|(_, pose)| matches!(pose.art, Art::Person(..)))
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::Rect;

    use super::*;
    use crate::exhibit::{Input, Script, TICK};

    /// Does each thing to the exhibit in a frame of its own, and gives what is heard.
    fn listener(scene: Option<&str>) -> impl FnMut(&dyn Fn(&mut Exhibit)) -> Option<Sound> {
        let (mut app, mut exhibit) = (App::new(), Exhibit::new(Script::default(), None));
        exhibit.go(scene.map_or(Place::Attract, |name| Place::Scene(exhibit.scene_named(name).unwrap())));
        app.insert_resource(BoardInput::new(Rect::ZERO, exhibit.visits)).insert_resource(exhibit);
        app.add_message::<Sound>().init_resource::<Presence>().add_systems(Update, answer_changes).update();
        move |act| {
            act(&mut app.world_mut().resource_mut());
            app.update();
            app.world_mut().resource_mut::<Messages<Sound>>().drain().max()
        }
    }

    #[test]
    fn taps_are_heard_and_then_one_cheer() {
        let mut hear = listener(Some("story-meet"));
        let mut tap = |x, y| hear(&|exhibit| exhibit.handle(Input::Tap(Position::new(x, y))));
        // The one in the middle cannot be changed. It frowns at two alike, and smiles again at three.
        let heard = [tap(1, 1), tap(0, 0), tap(2, 0), tap(2, 0), tap(2, 0)];
        assert_eq!(heard, [None, Some(Sound::Tap), Some(Sound::Tap), Some(Sound::Cheer), None]);
    }

    #[test]
    fn a_move_drops_and_a_step_patters_but_not_in_the_attract_loop() {
        let carry = |exhibit: &mut Exhibit| {
            let moves = exhibit.page.boards[0].happy_moves.iter();
            let [from, to] = moves.copied().find(|it| exhibit.page.can_lift(it[0])).unwrap();
            exhibit.handle(Input::Carry { from, to });
        };
        assert_eq!(listener(Some("story-town"))(&carry), Some(Sound::Drop));

        let (mut hear, tick) =
            (listener(Some("story-guess")), |exhibit: &mut Exhibit| exhibit.pass_time(TICK));
        assert_eq!(hear(&|exhibit| exhibit.handle(Input::Press("run"))), None);
        assert_eq!([hear(&tick), hear(&|_| ())], [Some(Sound::Patter), None]);
        let mut hear = listener(None);
        assert!((0..20).all(|_| hear(&tick).is_none()));
    }

    #[test]
    fn a_sober_success_is_silent_and_each_better_score_is_heard() {
        let mut hear = listener(Some("story-town"));
        assert_eq!(hear(&|exhibit| (exhibit.page.is_done, exhibit.page.is_sober) = (true, true)), None);
        let mut win = |stars| {
            let score = Some(crate::exhibit::Score { figure: 1, stars });
            hear(&|exhibit| (exhibit.page.score, exhibit.page.is_sober) = (score, false))
        };
        assert_eq!([1, 1, 3].map(&mut win), [Some(Sound::Stars(1)), None, Some(Sound::Stars(3))]);
    }
}
