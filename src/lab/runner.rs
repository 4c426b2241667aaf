//! Runs jobs on many threads, and hands their rows over in order.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, Ordering},
    mpsc,
};

use anyhow::{Context, anyhow};

use super::{Row, Sweep};
use crate::{behaviour::Extensions, model::Runner};

/// How many rows may be finished while an earlier, slower one is awaited.
const MOST_AHEAD: usize = 4096;

/// Gives `take` the row of each of `jobs`, in that order. Setting `is_stopped` ends it early.
pub(crate) fn run_jobs(
    (sweep, extensions): (&Sweep, &Extensions),
    jobs: impl Iterator<Item = u64> + Send,
    threads: usize,
    is_stopped: &AtomicBool,
    mut take: impl FnMut(Row) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Whoever takes a job queues the place where its row will be, so the queue is in order.
    let (queue, places) = mpsc::sync_channel(MOST_AHEAD);
    let jobs = Mutex::new(jobs);
    std::thread::scope(|scope| {
        let spawned: Result<Vec<_>, _> = std::iter::repeat_n(queue, threads)
            .map(|queue| {
                let jobs = &jobs;
                let next_job = move || {
                    let (mut jobs, (sender, place)) = (jobs.lock().ok()?, mpsc::sync_channel(1));
                    let job = jobs.next().filter(|_| !is_stopped.load(Ordering::Relaxed))?;
                    queue.send(place).ok().map(|()| (job, sender))
                };
                std::thread::Builder::new().spawn_scoped(scope, move || {
                    let mut runner = None;
                    while let Some((job, sender)) = next_job() {
                        let runner = runner.get_or_insert_with(|| sweep.model.runner(extensions));
                        // It fails only if nobody wants the row any more.
                        let _ = sender.send(run_job(sweep, job, &mut **runner, is_stopped));
                    }
                })
            })
            .collect();
        let outcome = spawned.context("cannot start that many threads").and_then(|workers| {
            let outcome = places.into_iter().try_for_each(|place| match place.recv() {
                Ok(row) => row?.map_or(Ok(()), &mut take),
                Err(_) => Err(anyhow!("a system panicked, so the sweep cannot go on")),
            });
            is_stopped.fetch_or(outcome.is_err(), Ordering::Relaxed);
            workers.into_iter().for_each(|worker| drop(worker.join()));
            outcome
        });
        is_stopped.fetch_or(outcome.is_err(), Ordering::Relaxed);
        outcome
    })
}

/// `None` if it was stopped.
fn run_job(
    sweep: &Sweep,
    job: u64,
    runner: &mut dyn Runner,
    is_stopped: &AtomicBool,
) -> anyhow::Result<Option<Row>> {
    let (point, run) = ((job / u64::from(sweep.runs)) as usize, (job % u64::from(sweep.runs)) as u32);
    let (model, settings) = (sweep.model, sweep.settings_at(point, run).map_err(anyhow::Error::msg)?);
    let mut run_to_the_end = || {
        runner.start(&settings)?;
        while let left @ 1.. = sweep.last_step().saturating_sub(model.step(runner.world())) {
            if is_stopped.load(Ordering::Relaxed) {
                return Ok(None);
            }
            runner.advance(left)?;
        }
        let mut figures = runner.figures();
        for &measure in &sweep.measures {
            figures.push(model.measure(runner.world(), measure)?);
        }
        for (figure, column) in figures.iter_mut().zip(sweep.columns()) {
            *figure = column.unit.in_table(*figure).parse().ok();
        }
        anyhow::Ok(Some(Row { point, run, seed: settings.seed, ending: runner.ending()?, figures }))
    };
    run_to_the_end()
        .with_context(|| format!("run {run} of {}, with seed {}", sweep.point_in_words(point), settings.seed))
}
