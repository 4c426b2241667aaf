//! Real signals to commands in the terminal.

use std::{
    fs::{self, File},
    io::{Read, Write},
    os::fd::{FromRawFd, OwnedFd},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use crate::child::{NEIGHBOURS, Running, command, wait_until};

const SIGNALS: [(&str, i32); 3] = [("HUP", 129), ("INT", 130), ("TERM", 143)];
const ENDLESS: &str = "city --seed 1 --threshold 80 --steps 999999999";

fn neighbours_in(folder: &Path, arguments: &str) -> Command {
    let mut command = command(NEIGHBOURS);
    command.args(arguments.split(' ')).current_dir(folder).stdout(Stdio::null());
    command
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Until it has written something, a temporary file may be only a trial of the folder.
fn wait_for_temporary_file(folder: &Path) {
    let is_begun = |name: &String| {
        name.starts_with(".neighbours-") && fs::metadata(folder.join(name)).is_ok_and(|file| file.len() > 0)
    };
    wait_until("a temporary file", || names_in(folder).iter().any(is_begun));
}

fn is_saved_world(path: &Path) -> bool {
    neighbours::formats::read_world(&fs::read_to_string(path).unwrap()).is_ok()
}

#[test]
fn each_signal_has_its_status_and_leaves_only_the_old_files() {
    for (signal, status) in SIGNALS {
        let folder = tempfile::tempdir().unwrap();
        let names = ["run.csv", "world"];
        names.iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
        let arguments = format!("{ENDLESS} --out run.csv --save world");
        let mut run = Running::start(&mut neighbours_in(folder.path(), &arguments));
        wait_for_temporary_file(folder.path());
        run.signal(signal);
        assert_eq!(run.wait().code(), Some(status));
        assert_eq!(names_in(folder.path()), names);
        assert_eq!(names.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), ["old"; 2]);
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("trap '' HUP INT; exec \"$0\" {ENDLESS} --out run.csv");
    let mut run = Running::start(command("sh").args(["-c", &script, NEIGHBOURS]).current_dir(&folder));
    wait_for_temporary_file(folder.path());
    // The first that was heeded would give the status.
    SIGNALS.iter().for_each(|(signal, _)| run.signal(signal));
    assert_eq!(run.wait().code(), Some(143));
}

#[test]
fn a_second_signal_ends_a_run_that_cannot_finish_saving() {
    let folder = tempfile::tempdir().unwrap();
    // Nobody reads this pipe, so the first board never gets out.
    let mut command = neighbours_in(folder.path(), "city --seed 1 --size 600 --watch --save world");
    let mut run = Running::start(command.stdout(Stdio::piped()));
    run.0.stdout.as_mut().unwrap().read_exact(&mut [0; 4]).unwrap();
    run.signal("TERM");
    std::thread::sleep(Duration::from_secs(1));
    assert_eq!(run.0.try_wait().unwrap(), None);
    run.signal("INT");
    assert_eq!(run.wait().code(), Some(130));
    assert!(names_in(folder.path()).is_empty());
}

/// `--watch --save world`, paused, on a terminal of its own.
struct Watched {
    run: Running,
    /// The keyboard and the screen.
    terminal: File,
    shown: Vec<u8>,
}

#[expect(unsafe_code, reason = "the standard library has no terminals")]
impl Watched {
    fn start(folder: &Path) -> Self {
        let (mut ours, mut theirs) = (0, 0);
        let mut size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the pointers are null or to locals, and each new descriptor gets one owner.
        let (terminal, theirs) = unsafe {
            use std::ptr::null_mut;
            assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), &raw mut size), 0);
            for descriptor in [ours, theirs] {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
            libc::fcntl(ours, libc::F_SETFL, libc::O_NONBLOCK);
            (File::from_raw_fd(ours), OwnedFd::from_raw_fd(theirs))
        };
        let mut command = neighbours_in(folder, "city --seed 1 --size 10 --watch --save world");
        let run = Running::start(command.stdin(theirs.try_clone().unwrap()).stdout(theirs));
        let mut watched = Self { run, terminal, shown: Vec::new() };
        watched.wait_to_see("space: pause");
        watched.terminal.write_all(b" ").unwrap();
        watched.wait_to_see("space: play");
        watched
    }

    fn wait_to_see(&mut self, text: &str) {
        wait_until(text, || {
            // It ends in an error once there is no more for now.
            let _ = self.terminal.read_to_end(&mut self.shown);
            String::from_utf8_lossy(&self.shown).contains(text)
        });
    }

    fn echoes(&self) -> bool {
        // SAFETY: zeros are a valid `termios`, and the descriptor is open.
        unsafe {
            let mut modes: libc::termios = std::mem::zeroed();
            assert_eq!(libc::tcgetattr(std::os::fd::AsRawFd::as_raw_fd(&self.terminal), &mut modes), 0);
            modes.c_lflag & libc::ECHO != 0
        }
    }
}

#[test]
fn a_watch_that_is_signalled_saves_and_gives_the_terminal_back() {
    const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";
    for (signal, status) in SIGNALS.into_iter().chain([("the Ctrl-C key", 130)]) {
        let folder = tempfile::tempdir().unwrap();
        let mut watched = Watched::start(folder.path());
        assert!(!watched.echoes());
        match signal {
            "the Ctrl-C key" => watched.terminal.write_all(b"\x03").unwrap(),
            signal => watched.run.signal(signal),
        }
        watched.wait_to_see(LEAVE_ALTERNATE_SCREEN);
        assert_eq!(watched.run.wait().code(), Some(status), "{signal}");
        assert!(watched.echoes() && is_saved_world(&folder.path().join("world")), "{signal}");
    }
}

#[test]
fn a_watch_whose_terminal_has_gone_still_saves() {
    let folder = tempfile::tempdir().unwrap();
    let Watched { mut run, terminal, .. } = Watched::start(folder.path());
    drop(terminal);
    run.signal("HUP");
    // It may find that the terminal is gone before the signal comes, and fail for that.
    assert!(matches!(run.wait().code(), Some(129 | 1)));
    assert!(is_saved_world(&folder.path().join("world")));
}
