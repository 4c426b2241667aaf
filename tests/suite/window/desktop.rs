//! The real program on a screen of its own, worked by `xdotool` and read back pixel by pixel.

use std::{
    fs::{self, File},
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

use crate::child::{self, NEIGHBOURS, Running, wait_until};

/// How long to wait for something to appear, or for a command to end. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Desktop {
    program: Option<Running>,
    pub server: Running,
    display: String,
    size: (u32, u32),
    pub folder: TempDir,
}

impl Desktop {
    /// An empty screen of the window's own size.
    pub fn new() -> Self {
        Self::of_size(1440, 900)
    }

    pub fn of_size(width: u32, height: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let named_in = folder.path().join("display");
        let options = format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {width}x{height}x24 -fbdir");
        let mut xvfb = child::command("Xvfb");
        xvfb.args(options.split(' ')).arg(folder.path()).stdout(File::create(&named_in).unwrap());
        let (server, number) = (Running::start(&mut xvfb), || fs::read_to_string(&named_in).unwrap());
        wait_until("Xvfb to start", || number().ends_with('\n'));
        Self {
            program: None,
            server,
            display: format!(":{}", number().trim()),
            size: (width, height),
            folder,
        }
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = child::command(program);
        command.args(arguments.split_whitespace()).current_dir(&self.folder);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_CONFIG_HOME", self.folder.path()).env("XDG_DATA_HOME", self.folder.path());
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("DBUS_SESSION_BUS_ADDRESS", self.bus()).env_remove("AT_SPI_BUS_ADDRESS");
        command.env("LANGUAGE", "en");
        // There is no speaker, unless a test writes this file.
        command.env("ALSA_CONFIG_PATH", self.folder.path().join("alsa.conf"));
        if program == NEIGHBOURS {
            // Neither a portal nor zenity is to be found, whatever this machine has.
            command.env("PATH", self.folder.path());
        }
        command
    }

    /// The address of its session bus, at which nothing listens unless a test starts one.
    pub fn bus(&self) -> String {
        format!("unix:path={}/bus", self.folder.path().display())
    }

    fn timed(&self, program: &str, arguments: &str) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::from_std(self.command(program, arguments));
        command.timeout(PATIENCE);
        command
    }

    /// The program, to be run to its end.
    pub fn neighbours(&self, arguments: &str) -> assert_cmd::Command {
        self.timed(NEIGHBOURS, arguments)
    }

    #[track_caller]
    pub fn output_of(&self, program: &str, arguments: &str) -> String {
        String::from_utf8_lossy(&self.timed(program, arguments).assert().success().get_output().stdout).into()
    }

    /// Starts the program and gives its window the keyboard.
    pub fn open(arguments: &str) -> Self {
        let mut desktop = Self::new();
        desktop.start(arguments);
        desktop
    }

    /// Kills the program if it is running, and starts it.
    pub fn start(&mut self, arguments: &str) {
        self.start_command(&mut self.command(NEIGHBOURS, arguments));
    }

    pub fn start_command(&mut self, command: &mut Command) {
        // The attract loop has no panel, and is known by its yellow button.
        let has_window = |screen: &RgbImage| {
            let is_yellow = |y| screen.get_pixel(screen.width() / 2, y).0 == [0xf4, 0xc4, 0x4e];
            screen.get_pixel(5, 5).0 == [0x1c, 0x20, 0x29] || (0..screen.height()).any(is_yellow)
        };
        self.program = None;
        self.wait_for("an empty screen", |screen| !has_window(screen));
        self.program = Some(Running::start(command));
        self.wait_for("the first frame", has_window);
        self.xdotool("search --name ^Neighbours$ windowfocus --sync");
    }

    pub fn program(&mut self) -> &mut Running {
        self.program.as_mut().unwrap()
    }

    /// Waits for a whole second in which the program takes no processor time.
    #[track_caller]
    pub fn wait_for_sleep(&mut self) {
        let stat = format!("/proc/{}/stat", self.program().0.id());
        let times =
            || fs::read_to_string(&stat).unwrap().split(' ').skip(13).take(2).collect::<Vec<_>>().join(" ");
        self.wait_for("the window fall asleep", |_| {
            let before = times();
            sleep(Duration::from_secs(1));
            times() == before
        });
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) {
        self.output_of("xdotool", arguments);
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
        let (width, height) = self.size;
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - (width * height * 4) as usize..]
            .chunks(4)
            .flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]);
        RgbImage::from_raw(width, height, pixels.collect()).unwrap()
    }

    #[track_caller]
    pub fn assert_is_running(&mut self, after: &str) {
        assert_eq!(self.program().0.try_wait().unwrap(), None, "after {after}");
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
