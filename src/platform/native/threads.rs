//! Every thread that the program starts. Rayon, which shares out single passes, keeps its own.

pub(crate) use std::thread::sleep;
use std::{
    io,
    num::NonZeroUsize,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use anyhow::{Context, anyhow};

use crate::platform::without_yielding;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

/// Does `work` on a thread of its own.
pub(crate) fn spawn_async(work: impl AsyncFnOnce() + Send + 'static) -> io::Result<()> {
    spawn(|| bevy::tasks::block_on(work()))
}

/// Work has a thread of its own, so there is nothing to yield to.
pub(crate) async fn yield_if_due() {}

/// Does `work`, while another thread calls `tick` once every `period`.
pub(crate) fn with_ticker<T>(period: Duration, mut tick: impl FnMut() + Send, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(period) == Err(mpsc::RecvTimeoutError::Timeout) {
                tick();
            }
        });
        let _running = running;
        work()
    })
}

/// How many results may be finished while an earlier, slower one is awaited.
const MOST_AHEAD: usize = 4096;

/// Does `jobs` on so many `threads`, each with a function that `new_worker` makes, and gives `take` the
/// results in the order of the jobs. Setting `is_stopped` ends it early, and an error sets it.
pub(crate) async fn map_in_order<Job, T: Send, Worker: AsyncFnMut(Job) -> T>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    is_stopped: &AtomicBool,
    new_worker: impl Fn() -> Worker + Sync,
    mut take: impl FnMut(T) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Whoever takes a job queues the place where its result will be, so the queue is in order.
    let (queue, places) = mpsc::sync_channel(MOST_AHEAD);
    let (jobs, new_worker) = (&Mutex::new(jobs), &new_worker);
    thread::scope(|scope| {
        let spawn = |queue: mpsc::SyncSender<_>| {
            let next_job = move || {
                let (mut jobs, (sender, place)) = (jobs.lock().ok()?, mpsc::sync_channel(1));
                let job = jobs.next().filter(|_| !is_stopped.load(Ordering::Relaxed))?;
                queue.send(place).ok().map(|()| (job, sender))
            };
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut worker = None;
                while let Some((job, sender)) = next_job() {
                    // It fails only if nobody wants the result any more.
                    let _ = sender.send(without_yielding(worker.get_or_insert_with(new_worker)(job)));
                }
            })
        };
        let spawned: Result<Vec<_>, _> = std::iter::repeat_n(queue, threads).map(spawn).collect();
        let outcome = spawned.context("cannot start that many threads").and_then(|workers| {
            let lost = |_| anyhow!("a system panicked, so the sweep cannot go on");
            let outcome = places.into_iter().try_for_each(|place| take(place.recv().map_err(lost)?));
            is_stopped.fetch_or(outcome.is_err(), Ordering::Relaxed);
            workers.into_iter().for_each(|worker| drop(worker.join()));
            outcome
        });
        is_stopped.fetch_or(outcome.is_err(), Ordering::Relaxed);
        outcome
    })
}

/// Calls a function after a delay.
pub(crate) struct Alarm(mpsc::Sender<Duration>);

impl Alarm {
    pub(crate) fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, delays) = mpsc::channel();
        thread::spawn(move || {
            let mut delay = Duration::MAX;
            loop {
                delay = match delays.recv_timeout(delay) {
                    Ok(next) => next,
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                    Err(mpsc::RecvTimeoutError::Timeout) => {
                        wake();
                        Duration::MAX
                    }
                };
            }
        });
        Self(sender)
    }

    /// Replaces whatever it was set to. `Duration::MAX` is never.
    pub(crate) fn set(&self, delay: Duration) {
        let _ = self.0.send(delay);
    }
}
