//! Worlds that are saved without being asked: each drawing as it was last edited, and the last world on screen.
//!
//! Whatever has not been written yet is held outside the `World`, so that any kind of exit can write it.

mod store;
#[cfg(test)]
mod tests;
mod ui;

use std::{
    io, mem,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::prelude::*;
pub(crate) use ui::Autosave;

use self::store::{Drawing, Folder, Store};
use crate::{
    behaviour::message_of,
    model::Saved,
    platform::{now, shutdown, storage},
    window::{
        kit::notice::Notice,
        session::{
            PerTab, Tab,
            history::{Drawn, History, Replay, finish_seeking, report_drawing},
            tabs::{Tabs, shown_driver},
            tasks::spawn_task,
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    let Some(folder) = storage::data_folder() else { return };
    ui::install(app, Folder(folder.clone()));
    let writer = install(app, folder);
    shutdown::on_exit(move || writer.close().iter().for_each(|error| error!("{error}")));
}

fn install(app: &mut App, folder: PathBuf) -> Writer {
    let writer = Writer { unwritten: default(), store: Arc::new(Mutex::new(Store::new(Folder(folder)))) };
    app.insert_resource(writer.clone()).init_resource::<Writing>().add_systems(
        Last,
        (
            note_last_world.run_if(not(on_message::<AppExit>)),
            take_last_world.run_if(on_message::<AppExit>),
            queue_drawings,
            write_in_background.run_if(|writing: Res<Writing>| writing.is_due && !writing.is_under_way),
        )
            .chain()
            .after(bevy::window::ExitSystems),
    );
    writer
}

/// While writes fail, no more than this many drawings wait in memory.
const MOST_UNWRITTEN: usize = 20;

#[derive(Resource, Clone)]
struct Writer {
    unwritten: Arc<Mutex<Unwritten>>,
    /// Locked for the whole of a write, so that writes keep their order.
    store: Arc<Mutex<Store>>,
}

#[derive(Default)]
struct Unwritten {
    drawings: Vec<Drawing>,
    last: Option<LastWorld>,
}

enum LastWorld {
    Taken(Saved),
    /// For an exit with no last frame. Unlike a snapshot, it is cheap enough to note in every frame.
    ToReplay(Replay),
}

#[derive(Resource, Default)]
struct Writing {
    is_due: bool,
    is_under_way: bool,
    has_failed: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Writer {
    /// Those that cannot be written stay, to be tried again.
    fn write_drawings(&self) -> io::Result<()> {
        let (mut store, mut outcome) = (lock(&self.store), Ok(()));
        let mut drawings = mem::take(&mut lock(&self.unwritten).drawings);
        drawings.retain(|drawing| store.put_drawing(drawing).map_err(|error| outcome = Err(error)).is_err());
        lock(&self.unwritten).drawings.splice(..0, drawings);
        outcome
    }

    /// Writes all that is left, and returns what went wrong.
    fn close(&self) -> Vec<io::Error> {
        let drawings = self.write_drawings();
        let last = lock(&self.unwritten).last.take();
        let last = last.map_or(Ok(()), |last| {
            let saved = match last {
                LastWorld::Taken(saved) => saved,
                LastWorld::ToReplay(replay) => replay.last_world().map_err(|error| {
                    io::Error::other(format!("the last world cannot be kept: {}", message_of(&error)))
                })?,
            };
            lock(&self.store).put_last(&saved)
        });
        lock(&self.store).date_drawings_now();
        [drawings, last].into_iter().filter_map(Result::err).collect()
    }
}

fn note_last_world(world: &World) {
    let Some(driver) = shown_driver(world) else { return };
    let timeline = &History::of(world, driver.tab()).timeline;
    // A drawing that has not moved since has a file already.
    let is_drawing = timeline.is_last_edit_at(driver.model().step(world));
    let replay = if is_drawing { None } else { Replay::of_present(world, driver) };
    lock(&world.resource::<Writer>().unwritten).last = replay.map(LastWorld::ToReplay);
}

fn take_last_world(world: &mut World) {
    world.resource::<Tabs>().drivers().into_iter().for_each(|driver| report_drawing(world, driver));
    let Some(driver) = shown_driver(world) else { return };
    // If the step cannot be reached, the one that was will do.
    let _ = finish_seeking(world, driver);
    note_last_world(world);
    let writer = world.resource::<Writer>().clone();
    if lock(&writer.unwritten).last.is_some() {
        let saved = driver.model().snapshot(world);
        lock(&writer.unwritten).last = Some(LastWorld::Taken(saved));
    }
}

/// What tells one drawing from the next, in one tab.
#[derive(Default)]
struct Latest {
    number: u64,
    run_and_step: (u64, u64),
    population: u64,
}

fn queue_drawings(
    mut drawn: ResMut<Messages<Drawn>>,
    mut latest: Local<PerTab<Latest>>,
    writer: Res<Writer>,
    mut writing: ResMut<Writing>,
) {
    for Drawn { model, run, population, world } in drawn.drain().filter(|drawn| drawn.population > 0) {
        let (latest, run_and_step) = (&mut latest[Tab(model.name())], (run, world.step()));
        // An edit after the run has moved on, or one that wipes out most of a drawing, begins another.
        let is_another = run_and_step != latest.run_and_step || population * 2 < latest.population;
        *latest = Latest { number: latest.number + u64::from(is_another), run_and_step, population };

        let drawing = Drawing { model, number: latest.number, edited_at: now(), world };
        let drawings = &mut lock(&writer.unwritten).drawings;
        drawings.retain(|old| (old.model, old.number) != (drawing.model, drawing.number));
        drawings.push(drawing);
        drawings.drain(..drawings.len().saturating_sub(MOST_UNWRITTEN));
        writing.is_due = true;
    }
}

fn write_in_background(mut writing: ResMut<Writing>, writer: Res<Writer>, mut commands: Commands) {
    (writing.is_due, writing.is_under_way) = (false, true);
    let writer = writer.clone();
    let finish = |world: &mut World, written: io::Result<()>| {
        let mut writing = world.resource_mut::<Writing>();
        writing.is_under_way = false;
        let had_failed = mem::replace(&mut writing.has_failed, written.is_err());
        if let (Err(error), false) = (written, had_failed) {
            world.resource_mut::<Notice>().complain(error);
        }
    };
    commands.queue(move |world: &mut World| spawn_task(world, async move || writer.write_drawings(), finish));
}
