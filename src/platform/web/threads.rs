//! A page has one thread, so background work runs on that, in slices.

use std::{
    cell::Cell,
    future::poll_fn,
    io,
    sync::atomic::{AtomicBool, Ordering},
    task::Poll,
    time::Duration,
};

use bevy::platform::time::Instant;
use wasm_bindgen::prelude::*;

use super::page;

const SHORTEST_SLICE: Duration = Duration::from_millis(10);
const LONGEST_SLICE: Duration = Duration::from_millis(80);

thread_local! {
    static SLICE_ENDS: Cell<Option<Instant>> = const { Cell::new(None) };
}

pub(crate) fn cores() -> usize {
    1
}

/// Starts `work` after the present frame.
pub(crate) fn spawn_async(work: impl AsyncFnOnce() + 'static) -> io::Result<()> {
    wasm_bindgen_futures::spawn_local(async {
        yield_to_browser().await;
        work().await;
    });
    Ok(())
}

/// Lets the browser take input and draw, if the work has had its slice.
pub(crate) async fn yield_if_due() {
    if SLICE_ENDS.get().is_none_or(|end| Instant::now() >= end) {
        yield_to_browser().await;
    }
}

async fn yield_to_browser() {
    let (began, mut has_yielded) = (Instant::now(), false);
    poll_fn(|context| {
        if std::mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        let waker = context.waker().clone();
        page::after(0.0, &Closure::once_into_js(|| waker.wake()));
        Poll::Pending
    })
    .await;
    // Where frames are slow, the work gets as much time as they do.
    SLICE_ENDS.set(Some(Instant::now() + began.elapsed().clamp(SHORTEST_SLICE, LONGEST_SLICE)));
}

/// Does `jobs` one after another, and gives `take` the results. An error sets `is_stopped`.
pub(crate) async fn map_in_order<Job, T, Worker: AsyncFnMut(Job) -> T>(
    jobs: impl Iterator<Item = Job>,
    _threads: usize,
    is_stopped: &AtomicBool,
    new_worker: impl Fn() -> Worker,
    mut take: impl FnMut(T) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut worker = new_worker();
    for job in jobs.take_while(|_| !is_stopped.load(Ordering::Relaxed)) {
        take(worker(job).await).inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
    }
    Ok(())
}

/// Calls a function after a delay.
pub(crate) struct Alarm;

thread_local! {
    /// The alarm's function, which cannot be in a resource, and its timer.
    static ALARM: (std::cell::OnceCell<JsValue>, Cell<u32>) = Default::default();
}

impl Alarm {
    /// A page has only one.
    pub(crate) fn new(wake: impl Fn() + 'static) -> Self {
        ALARM.with(|(function, _)| _ = function.set(Closure::<dyn Fn()>::new(wake).into_js_value()));
        Self
    }

    /// Replaces whatever it was set to. `Duration::MAX` is never.
    pub(crate) fn set(&self, delay: Duration) {
        ALARM.with(|(function, timer)| {
            page::cancel(timer.take());
            if let Some(function) = function.get().filter(|_| delay != Duration::MAX) {
                timer.set(page::after(delay.as_secs_f64() * 1000.0, function));
            }
        });
    }
}
