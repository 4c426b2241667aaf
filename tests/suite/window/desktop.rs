//! The real program on a screen of its own, worked by `xdotool` and read back pixel by pixel.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

/// How long to wait for something to appear. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    program: Option<KillOnDrop>,
    _server: KillOnDrop,
    display: String,
    pub folder: TempDir,
}

impl Desktop {
    /// An empty screen of the window's own size.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                "1440x900x24",
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .map(KillOnDrop)
            .unwrap();
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { program: None, _server: server, display: format!(":{}", number.trim()), folder }
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.folder);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_CONFIG_HOME", self.folder.path()).env("XDG_DATA_HOME", self.folder.path());
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn neighbours(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_neighbours"), arguments);
        // Neither a portal nor zenity is to be found, whatever this machine has.
        command.env("PATH", self.folder.path()).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    /// Starts the program and gives its window the keyboard.
    pub fn open(arguments: &str) -> Self {
        let mut desktop = Self::new();
        desktop.start(arguments);
        desktop
    }

    /// Kills the program if it is running, and starts it.
    pub fn start(&mut self, arguments: &str) {
        let has_window = |screen: &RgbImage| screen.get_pixel(5, 5).0 == [0x1c, 0x20, 0x29];
        self.program = None;
        self.wait_for("an empty screen", |screen| !has_window(screen));
        self.program = Some(KillOnDrop(self.neighbours(arguments).spawn().unwrap()));
        self.wait_for("the first frame", has_window);
        self.xdotool("search --name ^Neighbours$ windowfocus --sync");
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(self.command("xdotool", arguments).status().unwrap().success(), "xdotool {arguments}");
    }

    /// Moves the pointer, and gives the window a moment to see where it is.
    pub fn point_at(&self, (x, y): (u32, u32)) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.5"));
    }

    pub fn click(&self, point: (u32, u32)) {
        self.point_at(point);
        self.xdotool("click 1 sleep 0.5");
    }

    pub fn drag(&self, from: (u32, u32), to: (u32, u32)) {
        self.point_at(from);
        self.xdotool("mousedown 1 sleep 0.5");
        self.point_at(to);
        self.xdotool("mouseup 1 sleep 0.5");
    }

    /// Xvfb keeps the screen in an XWD file, which ends with the pixels as blue, green, red, unused.
    pub fn screen(&self) -> RgbImage {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels =
            file[file.len() - 1440 * 900 * 4..].chunks(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]);
        RgbImage::from_raw(1440, 900, pixels.collect()).unwrap()
    }

    #[track_caller]
    pub fn assert_is_running(&mut self, after: &str) {
        assert_eq!(self.program.as_mut().unwrap().0.try_wait().unwrap(), None, "after {after}");
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, is_seen: impl Fn(&RgbImage) -> bool) {
        let began = Instant::now();
        while !is_seen(&self.screen()) {
            let exit = self.program.as_mut().and_then(|program| program.0.try_wait().unwrap());
            if exit.is_some() || began.elapsed() > PATIENCE {
                let evidence = format!("{}/window-test.png", env!("CARGO_TARGET_TMPDIR"));
                self.screen().save(&evidence).unwrap();
                panic!("never saw {what} (exit: {exit:?}); the screen is in {evidence}");
            }
            sleep(Duration::from_millis(100));
        }
    }
}
