//! The one way that the program ends: by returning, by a panic, by a signal, or by a library's `exit`.
//!
//! Each runs the work that was given to [`on_exit`], removes unfinished files and gives the terminal back.

use std::{
    sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::draft;

/// 128 plus the number of SIGINT.
pub(crate) const INTERRUPTED: u8 = 130;

/// Signals this close together count as one. A closing terminal, `timeout` and systemd each send two.
const SAME_SIGNAL: Duration = Duration::from_millis(250);
/// The longest that an ending program waits for its last files.
pub(crate) const LONGEST_LAST_WRITE: Duration = Duration::from_secs(60);

type Work = Box<dyn FnOnce() + Send>;

/// The exit status for the first signal, and when that came.
static SIGNAL: OnceLock<(u8, Instant)> = OnceLock::new();
static RESTORE_TERMINAL: OnceLock<fn()> = OnceLock::new();
static LAST_WORK: Mutex<Vec<Work>> = Mutex::new(Vec::new());
/// How long a [`Deferral`] may take, and what wakes its holder.
static DEFERRAL: Mutex<Option<(Duration, Work)>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shuts down when it is dropped, whether by a return or by a panic.
#[must_use]
pub(crate) struct Shutdown(());

impl Shutdown {
    /// Starts to listen for signals. One that is ignored, or that has a handler already, is left alone.
    pub(crate) fn install(restore_terminal: fn()) -> Self {
        if RESTORE_TERMINAL.set(restore_terminal).is_ok() {
            os::listen(on_signal);
        }
        Self(())
    }
}

impl Drop for Shutdown {
    fn drop(&mut self) {
        finish();
    }
}

/// Has `work` done once before the program ends, on a thread of its own.
pub(crate) fn on_exit(work: impl FnOnce() + Send + 'static) {
    static AT_EXIT: Once = Once::new();
    // Exit handlers run latest first, and this one must come before the graphics driver's.
    AT_EXIT.call_once(os::finish_at_exit);
    lock(&LAST_WORK).push(Box::new(work));
}

/// While it lives, its holder has the first chance to stop after a signal.
#[must_use]
pub(crate) struct Deferral(());

impl Deferral {
    /// A signal calls `wake`. The program is ended if it is still running `patience` later.
    pub(crate) fn new(patience: Duration, wake: impl FnOnce() + Send + 'static) -> Self {
        *lock(&DEFERRAL) = Some((patience, Box::new(wake)));
        Self(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        *lock(&DEFERRAL) = None;
    }
}

/// The status to exit with, if a signal has come.
pub(crate) fn signal_status() -> Option<u8> {
    SIGNAL.get().map(|&(status, _)| status)
}

/// Records a Ctrl-C that came in some other way than as a signal to this module.
pub(crate) fn note_interrupt() {
    SIGNAL.get_or_init(|| (INTERRUPTED, Instant::now()));
}

fn on_signal(status: u8) {
    if SIGNAL.set((status, Instant::now())).is_err() {
        if SIGNAL.get().is_some_and(|(_, first)| first.elapsed() > SAME_SIGNAL) {
            tidy();
            os::exit(status);
        }
        return;
    }
    let deferral = lock(&DEFERRAL).take();
    // This thread must be free for a second signal.
    let ending = thread::Builder::new().spawn(move || {
        if let Some((patience, wake)) = deferral {
            wake();
            thread::sleep(patience);
        }
        finish();
        os::exit(status);
    });
    if ending.is_err() {
        tidy();
        os::exit(status);
    }
}

/// A second caller waits for the first.
fn finish() {
    let mut last_work = lock(&LAST_WORK);
    for work in last_work.drain(..) {
        // The calling thread may be unwinding, or have lost its thread-local values to `exit`.
        let (running, ended) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn(move || {
            let _running = running;
            work();
        });
        let began = Instant::now();
        while ended.try_recv() == Err(mpsc::TryRecvError::Empty) && began.elapsed() < LONGEST_LAST_WRITE {
            thread::sleep(Duration::from_millis(5));
        }
    }
    tidy();
}

fn tidy() {
    draft::abandon_all();
    if let Some(restore_terminal) = RESTORE_TERMINAL.get() {
        restore_terminal();
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library has no signals and no exit handlers")]
mod os {
    use libc::{SIG_DFL, SIGHUP, SIGINT, SIGTERM, c_int};
    use signal_hook::iterator::Signals;

    pub(super) fn listen(on_signal: fn(u8)) {
        let Ok(mut signals) = Signals::new::<_, c_int>([]) else { return };
        let handle = signals.handle();
        let listen = move || signals.forever().for_each(|signal| on_signal(128 + signal as u8));
        // Without the thread, the signals must keep their usual effect.
        if std::thread::Builder::new().stack_size(256 << 10).spawn(listen).is_ok() {
            for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| is_unclaimed(signal)) {
                let _ = handle.add_signal(signal);
            }
        }
    }

    fn is_unclaimed(signal: c_int) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes the present one.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == SIG_DFL
        }
    }

    /// Xlib calls `exit` when it loses the display, and macOS does on Cmd+Q.
    pub(super) fn finish_at_exit() {
        extern "C" fn finish() {
            super::finish();
        }
        // SAFETY: `finish` takes nothing, and lasts as long as the program.
        unsafe { libc::atexit(finish) };
    }

    /// Runs no exit handlers, which would free what other threads are still using.
    pub(super) fn exit(status: u8) -> ! {
        signal_hook::low_level::exit(status.into())
    }
}

#[cfg(not(unix))]
mod os {
    pub(super) fn listen(on_signal: fn(u8)) {
        // It fails only where a user's program has a handler of its own.
        let _ = ctrlc::try_set_handler(move || on_signal(super::INTERRUPTED));
    }

    /// No library ends the program here.
    pub(super) fn finish_at_exit() {}

    pub(super) fn exit(status: u8) -> ! {
        std::process::exit(status.into())
    }
}

/// Lets files that other threads are writing be finished.
pub(crate) fn wait_for_writes() {
    let began = Instant::now();
    while draft::any_is_unfinished() && began.elapsed() < LONGEST_LAST_WRITE {
        thread::sleep(Duration::from_millis(10));
    }
}
