//! Child processes that cannot hang a test: every wait has a deadline, and every signal its usual effect.

use std::{
    ffi::OsStr,
    path::PathBuf,
    process::{Child, Command, ExitStatus},
    time::{Duration, Instant},
};

pub const NEIGHBOURS: &str = env!("CARGO_BIN_EXE_neighbours");

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(300);

/// The program of one of the crate's examples.
pub fn example(name: &str) -> PathBuf {
    PathBuf::from(NEIGHBOURS).with_file_name("examples").join(name)
}

/// A command to start with [`Running::start`].
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    heed_signals(&mut command);
    command
}

/// A command to run to its end. It is killed at the deadline.
pub fn timed(program: impl AsRef<OsStr>) -> assert_cmd::Command {
    let mut timed = assert_cmd::Command::from_std(command(program));
    timed.timeout(DEADLINE);
    timed
}

/// A script's background job ignores some signals, and its children would inherit that.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library cannot set a child's signals")]
fn heed_signals(command: &mut Command) {
    use libc::{SIG_DFL, SIGHUP, SIGINT, SIGQUIT, SIGTERM, signal};
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                signal(number, SIG_DFL);
            }
            Ok(())
        });
    }
}

#[cfg(not(unix))]
fn heed_signals(_: &mut Command) {}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < DEADLINE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A child that is killed when it is dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// Sends the signal called `name`, such as `INT`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        timed("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).assert().success();
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        wait_until("the program to end", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
