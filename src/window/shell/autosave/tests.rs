//! Drawing, running and closing with no window, and reading back what was kept.

use std::{fs, path::Path, time::Duration};

use super::{store::MOST_EARLIER, *};
use crate::{
    city::{
        CITY, CitySettings,
        ui::{CITY_TAB, session::CityIntent},
    },
    grid::{Colour, Position, Share},
    life::{
        LIFE, LifeSettings, SURVIVAL, SurvivalSettings,
        ui::{
            cells::{self, Edit},
            life, survival,
        },
    },
    model::Opening,
    window::{
        session::{clock::PlaybackIntent, opening::open, tabs::shown_driver, tasks::BackgroundTasks},
        testing::{playing, run_until, send, update_until},
    },
};

fn empty_life() -> Opening {
    Opening::from(LifeSettings { fill: Share::NONE, ..LifeSettings::classic(1) })
}

fn window_on(folder: &Path, opening: Opening) -> App {
    let folder = folder.to_owned();
    let autosave = move |app: &mut App| _ = install(app, folder.clone());
    let models = (
        crate::city::ui::session_plugin,
        cells::plugin_without_window,
        life::session_plugin,
        survival::session_plugin,
    );
    playing((models, autosave), opening, Duration::from_millis(50))
}

/// Lone cells, which die at the first step. The clock must be stopped.
fn draw(app: &mut App, y: i32, count: i32) -> String {
    let cells: Vec<_> = (0..count).map(|x| Position::new(2 * x, y)).collect();
    if *app.world().resource::<Tab>() == CITY_TAB {
        send(app, CityIntent::Paint { houses: cells, colour: Some(Colour::Blue), begins_stroke: true });
    } else {
        send(app, Edit::Paint { cells, is_alive: true, begins_stroke: true });
    }
    update_until(app, |world| world.resource::<BackgroundTasks>().under_way == 0);
    on_screen(app)
}

fn paused_on(folder: &Path, opening: Opening) -> App {
    let mut app = window_on(folder, opening);
    send(&mut app, PlaybackIntent::GoTo(0));
    app
}

fn as_text(saved: &Saved) -> String {
    let mut bytes = Vec::new();
    saved.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn on_screen(app: &mut App) -> String {
    as_text(&shown_driver(app.world()).unwrap().model().snapshot(app.world_mut()))
}

/// As Cmd+Q, a panic or a lost display ends it: with no last frame.
fn quit(app: App) -> Vec<io::Error> {
    let writer = app.world().resource::<Writer>().clone();
    drop(app);
    writer.close()
}

fn close(mut app: App) {
    send(&mut app, AppExit::Success);
    assert!(quit(app).is_empty());
}

fn kept(folder: &Path, slot: store::Slot) -> String {
    fs::read_to_string(Folder(folder.into()).path(slot)).unwrap()
}

/// Life's latest drawing, and then its earlier ones.
fn drawings(folder: &Path) -> Vec<String> {
    let earlier = Folder(folder.into())
        .earlier(&[CITY, LIFE, SURVIVAL])
        .into_iter()
        .map(|(.., path)| fs::read_to_string(path).unwrap());
    [kept(folder, Some(LIFE))].into_iter().chain(earlier).collect()
}

#[test]
fn a_drawing_is_kept_as_it_was_drawn_and_what_it_became_is_the_last_world() {
    let (city, survival) = (CitySettings::classic(1), SurvivalSettings::classic(1));
    for (model, opening) in
        [(CITY, Opening::from(city)), (LIFE, empty_life()), (SURVIVAL, Opening::from(survival))]
    {
        for end in [close, |app| assert!(quit(app).is_empty())] {
            let folder = tempfile::tempdir().unwrap();
            let mut app = paused_on(folder.path(), opening.clone());
            let drawn = draw(&mut app, 3, 10);
            (0..3).for_each(|_| send(&mut app, PlaybackIntent::Step));
            let became = on_screen(&mut app);
            end(app);
            assert!(kept(folder.path(), Some(model)) == drawn, "{model:?}");
            assert!(kept(folder.path(), None) == became && became != drawn, "{model:?}");
            assert_eq!(
                Folder(folder.path().into()).of_the_last_visit(&[CITY, LIFE, SURVIVAL]),
                [Some(model), None]
            );
        }
    }
}

#[test]
fn a_stroke_is_kept_before_the_steps_of_its_own_frame() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = paused_on(folder.path(), empty_life());
    app.world_mut().write_message(PlaybackIntent::Step);
    draw(&mut app, 3, 10);
    let Ok(crate::formats::SavedWorld::Life(life)) =
        crate::formats::read_world(&kept(folder.path(), Some(LIFE)))
    else {
        panic!()
    };
    assert_eq!(life.board.population(), 10);
}

#[test]
fn only_more_of_the_same_drawing_replaces_a_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = paused_on(folder.path(), empty_life());
    draw(&mut app, 1, 5);
    let first = draw(&mut app, 3, 10);
    draw(&mut app, 5, 2);
    send(&mut app, PlaybackIntent::Undo);
    update_until(&mut app, |world| world.resource::<BackgroundTasks>().under_way == 0);
    assert!(drawings(folder.path()) == [first.clone()]);

    send(&mut app, PlaybackIntent::Step);
    let after_it_died = draw(&mut app, 5, 20);
    let cleared = crate::grid::CellRect::from(LifeSettings::classic(1).size);
    send(&mut app, Edit::Overlay { cleared, added: default() });
    let after_deleting_all = draw(&mut app, 7, 2);
    open(app.world_mut(), empty_life());
    send(&mut app, PlaybackIntent::GoTo(0));
    let on_a_new_board = draw(&mut app, 9, 3);
    open(app.world_mut(), Opening::from(LifeSettings::classic(2)));
    send(&mut app, PlaybackIntent::SetSpeed(9));
    run_until(&mut app, 50, 9);
    close(app);

    let mut app = paused_on(folder.path(), empty_life());
    let next_visit = draw(&mut app, 1, 1);
    close(app);
    assert!(
        drawings(folder.path()) == [next_visit, on_a_new_board, after_deleting_all, after_it_died, first]
    );
}

#[test]
fn the_window_that_closes_last_leaves_the_others_newer_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| paused_on(folder.path(), empty_life()));
    let (older, newer) = (draw(&mut first, 1, 5), draw(&mut second, 3, 7));
    close(second);
    close(first);
    assert!(drawings(folder.path()) == [newer, older]);
}

#[test]
fn a_drawing_that_could_not_be_written_is_written_at_the_close_but_not_over_a_newer_one() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("in the way");
    fs::write(&folder, "").unwrap();
    let mut first = paused_on(&folder, empty_life());
    let older = draw(&mut first, 1, 5);
    assert!(first.world().resource::<Notice>().complaint.as_ref().unwrap().contains("cannot be kept"));

    fs::remove_file(&folder).unwrap();
    let newer = draw(&mut paused_on(&folder, empty_life()), 3, 7);
    close(first);
    assert!(drawings(&folder) == [newer, older]);
}

#[test]
fn earlier_drawings_are_limited_and_the_oldest_go() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = paused_on(folder.path(), empty_life());
    let step_and_draw = |_| {
        send(&mut app, PlaybackIntent::Step);
        draw(&mut app, 1, 1)
    };
    let mut drawn: Vec<_> = (0..MOST_EARLIER + 3).map(step_and_draw).collect();
    drawn.reverse();
    assert!(drawings(folder.path()) == drawn[..=MOST_EARLIER]);
}

#[test]
fn a_file_of_release_1_is_offered_and_outlives_a_new_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let old = include_str!("../../../../tests/saved/life-1.neighbours");
    fs::write(folder.path().join("edited-life.neighbours"), old).unwrap();
    assert_eq!(Folder(folder.path().into()).of_the_last_visit(&[CITY, LIFE, SURVIVAL]), [Some(LIFE)]);
    let new = draw(&mut paused_on(folder.path(), empty_life()), 1, 1);
    assert!(drawings(folder.path()) == [&new, old]);
}
