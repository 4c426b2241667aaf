//! Runs jobs on many threads, and hands their rows over in order.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;

use super::{Row, Sweep};
use crate::{
    behaviour::Extensions,
    model::Runner,
    platform::threads::{map_in_order, yield_if_due},
};

/// Gives `take` the row of each of `jobs`, in that order. Setting `is_stopped` ends it early.
pub(crate) async fn run_jobs(
    (sweep, extensions): (&Sweep, &Extensions),
    jobs: impl Iterator<Item = u64> + Send,
    threads: usize,
    is_stopped: &AtomicBool,
    mut take: impl FnMut(Row) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let new_worker = || {
        let mut runner = sweep.model.runner(extensions);
        async move |job| run_job(sweep, job, &mut *runner, is_stopped).await
    };
    map_in_order(jobs, threads, is_stopped, new_worker, |row| row?.map_or(Ok(()), &mut take)).await
}

/// `None` if it was stopped.
async fn run_job(
    sweep: &Sweep,
    job: u64,
    runner: &mut dyn Runner,
    is_stopped: &AtomicBool,
) -> anyhow::Result<Option<Row>> {
    let (point, run) = sweep.run_of(job);
    let (model, settings) = (sweep.model, sweep.settings_at(point, run).map_err(anyhow::Error::msg)?);
    let run_to_the_end = async {
        yield_if_due().await;
        runner.start(&settings)?;
        let mut earlier = Vec::new();
        for step in sweep.earlier_steps().chain([sweep.last_step()]) {
            while let left @ 1.. = step.saturating_sub(model.step(runner.world())) {
                if is_stopped.load(Ordering::Relaxed) {
                    return Ok(None);
                }
                runner.advance(left)?;
                yield_if_due().await;
            }
            earlier.push(figures_of(sweep, runner)?);
        }
        let figures = earlier.pop().unwrap_or_default();
        anyhow::Ok(Some(Row { point, run, seed: settings.seed, ending: runner.ending()?, figures, earlier }))
    };
    run_to_the_end
        .await
        .with_context(|| format!("run {run} of {}, with seed {}", sweep.point_in_words(point), settings.seed))
}

fn figures_of(sweep: &Sweep, runner: &mut dyn Runner) -> anyhow::Result<Vec<Option<f64>>> {
    let mut figures = runner.figures();
    for &measure in &sweep.measures {
        figures.push(sweep.model.measure(runner.world(), measure)?);
    }
    for (figure, column) in figures.iter_mut().zip(sweep.columns()) {
        *figure = column.unit.in_table(*figure).parse().ok();
    }
    Ok(figures)
}
