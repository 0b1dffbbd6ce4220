//! Runs a program on a private X server, and drives its window. It needs Xvfb and xdotool, and
//! panics on any failure.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test, and the lines that it prints.
#[derive(Debug)]
pub struct Process(Child, Receiver<String>);

impl Process {
    /// Its number.
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    fn start(command: &mut Command) -> Self {
        let mut child = command
            .stdout(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let (sender, lines) = channel();
        let out = BufReader::new(child.stdout.take().expect("it is piped"));
        std::thread::spawn(move || {
            out.lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    /// `nudge` runs at the start, and again whenever a second passes with no line.
    #[track_caller]
    fn wait_for(&self, wanted: &str, nudge: impl Fn()) -> String {
        let end = Instant::now() + PATIENCE;
        let mut others = Vec::new();
        nudge();
        while Instant::now() < end {
            match self.1.recv_timeout(Duration::from_secs(1)) {
                Ok(line) if line.contains(wanted) => return line,
                Ok(line) => others.push(line),
                Err(RecvTimeoutError::Timeout) => nudge(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        panic!("no line has {wanted:?}: {others:#?}");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A program with one window, which has the keyboard.
#[derive(Debug)]
pub struct Desktop {
    program: Process,
    _manager: Option<Process>,
    _server: Process,
    /// Where the server keeps its screen, as a file.
    folder: TempDir,
    display: String,
    window: String,
}

impl Desktop {
    /// Starts a server and the program, and waits for its window.
    pub fn start(command: &mut Command) -> Self {
        Self::open(command, None)
    }

    /// The same under the window manager Openbox. There, F11 switches fullscreen and F12 closes the
    /// window.
    pub fn managed(command: &mut Command) -> Self {
        let settings = concat!(env!("CARGO_MANIFEST_DIR"), "/src/openbox.xml");
        let mut manager = Command::new("openbox");
        manager.args(["--config-file", settings, "--startup", "echo ready"]);
        Self::open(command, Some(manager.stderr(Stdio::null())))
    }

    fn open(command: &mut Command, manager: Option<&mut Command>) -> Self {
        let options = [
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1280x800x24",
        ];
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(options).arg("-fbdir").arg(folder.path());
        let server = Process::start(xvfb.stderr(Stdio::null()));
        let display = format!(":{}", server.wait_for("", || {}));
        let manager = manager.map(|manager| Process::start(manager.env("DISPLAY", &display)));
        if let Some(manager) = &manager {
            manager.wait_for("ready", || {});
        }
        let program = Process::start(command.env("DISPLAY", &display));
        let mut desktop = Self {
            program,
            _manager: manager,
            _server: server,
            folder,
            display,
            window: String::new(),
        };
        desktop.window = desktop
            .xdotool("search --sync --onlyvisible --class miniquad")
            .trim()
            .into();
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    /// Runs xdotool, with the window's id for `WINDOW`, and gives what it prints.
    #[track_caller]
    pub fn xdotool(&self, line: &str) -> String {
        self.run("xdotool", &Vec::from_iter(line.split(' ')))
    }

    /// The same for any tool.
    #[track_caller]
    pub fn run(&self, tool: &str, arguments: &[&str]) -> String {
        let Some(printed) = self.try_run(tool, arguments) else {
            panic!("{tool} {arguments:?} has failed");
        };
        printed
    }

    /// The same for a tool that may fail.
    pub fn try_run(&self, tool: &str, arguments: &[&str]) -> Option<String> {
        let arguments = arguments
            .iter()
            .map(|word| word.replace("WINDOW", &self.window));
        let output = Command::new("timeout")
            .args([&PATIENCE.as_secs().to_string(), tool])
            .args(arguments)
            .env("DISPLAY", &self.display)
            .output()
            .expect("`timeout` starts");
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8_lossy(&output.stdout);
        output.status.success().then(|| printed.into())
    }

    /// Starts another program on this server.
    pub fn spawn(&self, tool: &str, arguments: &[&str]) -> Process {
        let mut command = Command::new(tool);
        command.args(arguments).stderr(Stdio::null());
        Process::start(command.env("DISPLAY", &self.display))
    }

    /// Waits for the program to end.
    pub fn wait_for_exit(mut self) -> ExitStatus {
        let end = Instant::now() + PATIENCE;
        while Instant::now() < end {
            if let Some(status) = self.program.0.try_wait().expect("it is our child") {
                return status;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("the program has not ended");
    }

    /// Moves the mouse to a pixel of the window.
    pub fn point(&self, [x, y]: [f32; 2]) {
        self.xdotool(&format!(
            "mousemove --window WINDOW {} {}",
            x as i32, y as i32
        ));
    }

    /// Clicks a pixel of the window.
    pub fn click(&self, pixel: [f32; 2]) {
        self.point(pixel);
        self.xdotool("click 1");
    }

    /// Waits until the window's top left pixel has this red, green and blue.
    #[track_caller]
    pub fn wait_for_color(&self, wanted: [u8; 3]) {
        self.xdotool("windowmove --sync WINDOW 0 0");
        let end = Instant::now() + PATIENCE;
        while self.first_pixel() != wanted {
            assert!(Instant::now() < end, "it is still {:?}", self.first_pixel());
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// The file is in the XWD format: a header, a colour map, and then the pixels.
    fn first_pixel(&self) -> [u8; 3] {
        const BYTES_A_COLOR: usize = 12;
        let screen = std::fs::read(self.folder.path().join("Xvfb_screen0")).expect("Xvfb makes it");
        let field = |index: usize| u32::from_be_bytes(screen.as_chunks().0[index]) as usize;
        let header_size = field(0);
        let color_count = field(19);
        let pixels = &screen[header_size + color_count * BYTES_A_COLOR..];
        [pixels[2], pixels[1], pixels[0]]
    }

    /// The next line of the program's output that has this text in it.
    #[track_caller]
    pub fn wait_for(&self, wanted: &str) -> String {
        self.program.wait_for(wanted, || {})
    }

    /// The same, doing something once a second until then.
    #[track_caller]
    pub fn repeat_until(&self, wanted: &str, nudge: impl Fn()) -> String {
        self.program.wait_for(wanted, nudge)
    }
}
