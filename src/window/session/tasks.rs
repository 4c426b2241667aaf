//! Slow work, done on background threads.

use std::sync::{Mutex, mpsc};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::clock::{ApplyIntents, Seek};
use crate::{
    platform::threads,
    window::kit::{notice::Notice, redraw::Redraw},
};

pub(crate) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    app.insert_resource(BackgroundTasks { sender, receiver: Mutex::new(receiver), under_way: 0 })
        .add_systems(PreUpdate, finish_tasks.after(ApplyIntents).before(Seek));
}

type Ending = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource)]
pub(crate) struct BackgroundTasks {
    sender: mpsc::Sender<Ending>,
    receiver: Mutex<mpsc::Receiver<Ending>>,
    pub(crate) under_way: usize,
}

/// Does `work` in the background, and then `finish` with its result, between steps.
pub(crate) fn spawn_task<T: Send + 'static>(
    world: &mut World,
    work: impl AsyncFnOnce() -> T + Send + 'static,
    finish: impl FnOnce(&mut World, T) + Send + 'static,
) {
    let sender = world.resource::<BackgroundTasks>().sender.clone();
    let event_loop = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
    let spawned = threads::spawn_async(async move || {
        let result = work().await;
        // Either fails only if the window has closed in the meantime.
        let _ = sender.send(Box::new(move |world| finish(world, result)));
        let _ = event_loop.map(|event_loop| event_loop.send_event(WinitUserEvent::WakeUp));
    });
    match spawned {
        Ok(()) => world.resource_mut::<BackgroundTasks>().under_way += 1,
        Err(error) => world.resource_mut::<Notice>().complain(format!("cannot start a thread: {error}")),
    }
}

fn finish_tasks(world: &mut World) {
    let receiver = &world.resource::<BackgroundTasks>().receiver;
    let endings: Vec<_> = receiver.lock().iter().flat_map(|receiver| receiver.try_iter()).collect();
    for ending in endings {
        world.resource_mut::<BackgroundTasks>().under_way -= 1;
        ending(world);
        world.get_resource_mut::<Redraw>().iter_mut().for_each(|redraw| redraw.request());
    }
}
