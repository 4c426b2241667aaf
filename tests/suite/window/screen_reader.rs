//! The window as a screen reader meets it, over AT-SPI on a bus of the test's own.

use std::fs::{self, File};

use super::Desktop;
use crate::child::{Running, wait_until};

const ROOT: &str = "/org/a11y/atspi/accessible/root";

/// The texts in single quotes of what `gdbus` prints.
fn quoted(reply: &str) -> Vec<String> {
    reply.split('\'').skip(1).step_by(2).map(String::from).collect()
}

struct Reader<'a> {
    desktop: &'a Desktop,
    address: String,
    program: String,
}

impl<'a> Reader<'a> {
    fn switch_on(desktop: &'a Desktop) -> Self {
        let call = |method: &str| {
            desktop
                .output_of("gdbus", &format!("call --session -d org.a11y.Bus -o /org/a11y/bus -m {method}"))
        };
        call("org.freedesktop.DBus.Properties.Set org.a11y.Status ScreenReaderEnabled <true>");
        let address = quoted(&call("org.a11y.Bus.GetAddress")).remove(0);
        let registry = Self { desktop, address, program: "org.a11y.atspi.Registry".into() };
        let programs = || quoted(&registry.call(ROOT, "org.a11y.atspi.Accessible.GetChildren"));
        wait_until("the program to register", || !programs().is_empty());
        Self { program: programs().remove(0), ..registry }
    }

    /// The reply, which is empty if the widget has gone.
    fn call(&self, path: &str, method: &str) -> String {
        let arguments = format!("call -a {} -d {} -o {path} -m {method}", self.address, self.program);
        String::from_utf8(self.desktop.command("gdbus", &arguments).output().unwrap().stdout).unwrap()
    }

    /// The last widget whose name has these `words`, since a control follows its label.
    fn find_under(&self, path: &str, words: &str) -> Option<String> {
        let children = quoted(&self.call(path, "org.a11y.atspi.Accessible.GetChildren"));
        let mut children = children.iter().rev().filter(|it| it.starts_with('/'));
        children.find_map(|child| self.find_under(child, words)).or_else(|| {
            let name = self.call(path, "org.freedesktop.DBus.Properties.Get org.a11y.atspi.Accessible Name");
            name.contains(words).then(|| path.into())
        })
    }

    /// Waits for a widget whose name has these `words`, and returns its path.
    fn find(&self, words: &str) -> String {
        let mut found = None;
        wait_until(words, || {
            found = self.find_under(ROOT, words);
            found.is_some()
        });
        found.unwrap()
    }

    fn press(&self, words: &str) {
        assert!(self.call(&self.find(words), "org.a11y.atspi.Action.DoAction 0").contains("true"), "{words}");
    }
}

#[test]
#[ignore = "needs Xvfb, a Vulkan driver, D-Bus and AT-SPI"]
fn a_screen_reader_wakes_the_window_hears_the_story_and_works_its_controls() {
    let mut desktop = Desktop::new();
    let mut bus = desktop.command("dbus-daemon", &format!("--session --nofork --address {}", desktop.bus()));
    let _bus = Running::start(bus.env("GSETTINGS_BACKEND", "memory"));
    wait_until("the bus", || desktop.folder.path().join("bus").exists());
    desktop.start("--scene story");
    desktop.wait_for_sleep();

    let reader = Reader::switch_on(&desktop);
    let (log, monitor) =
        (desktop.folder.path().join("heard"), format!("monitor -a {} -d {}", reader.address, reader.program));
    let _monitor = Running::start(desktop.command("gdbus", &monitor).stdout(File::create(&log).unwrap()));
    let hear = |words: &str| {
        wait_until(words, || {
            fs::read_to_string(&log)
                .unwrap()
                .lines()
                .any(|it| it.contains("Announcement") && it.contains(words))
        });
    };

    reader.press("Meet one resident");
    hear("The square in the middle is easy to please");
    reader.press("at row 1, column 1. A happy square");
    hear("3 of my 8 neighbours are like me");

    reader.press("Contents");
    reader.press("Turn the dial");
    hear("What if people ask for more");
    let set_to_half = "org.freedesktop.DBus.Properties.Set org.a11y.atspi.Value CurrentValue <10.0>";
    reader.call(&reader.find("Everyone asks for"), set_to_half);
    reader.find("50%");
    reader.press("Run it");
    hear("alike, 0 unhappy");
}
