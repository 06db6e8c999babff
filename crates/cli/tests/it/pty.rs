//! The binary in a pseudo-terminal, with an emulator that shows what a person would see.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::support::Home;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    settings_before: String,
    /// All that the program has written.
    pub(crate) bytes: Vec<u8>,
}

impl Pty {
    /// Starts the binary at 80x24 with `arguments`, split at spaces.
    pub(crate) fn start(home: &Home, arguments: &str) -> Self {
        Self::start_with(home, arguments, &[])
    }

    pub(crate) fn start_with(home: &Home, arguments: &str, variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings_before = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_gridfront"));
        command.args(arguments.split_whitespace());
        command.cwd(home.path(""));
        command.env("GRIDFRONT_HOME", home.path("data"));
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                _ = sender.send(chunk[..count].to_vec());
            }
        });
        let (keyboard, emulator) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        let bytes = Vec::new();
        Self { master: pair.master, keyboard, child, output, emulator, settings_before, bytes }
    }

    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Takes in the next output; false if there is none in time.
    pub(crate) fn read(&mut self, patience: Duration) -> bool {
        let Ok(chunk) = self.output.recv_timeout(patience) else { return false };
        self.emulator.process(&chunk);
        self.bytes.extend(chunk);
        true
    }

    /// Waits until one of the texts is on the screen, and gives its index.
    pub(crate) fn wait_for_any(&mut self, texts: &[&str]) -> usize {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let shown = self.screen().contents();
            if let Some(index) = texts.iter().position(|text| shown.contains(text)) {
                return index;
            }
            let more = self.read(deadline.saturating_duration_since(Instant::now()));
            assert!(more, "{texts:?} never came:\n{shown}");
        }
    }

    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_for_any(&[text]);
        self
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub(crate) fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.process_id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Reads all that is left, and gives the exit status.
    pub(crate) fn finish(&mut self) -> ExitStatus {
        while self.read(PATIENCE) {}
        let deadline = Instant::now() + Duration::from_secs(10);
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(Instant::now() < deadline, "it still runs:\n{}", self.screen().contents());
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Whether the modes of the terminal and of its driver are all as they were at the start.
    pub(crate) fn is_as_it_was(&self) -> bool {
        let screen = self.screen();
        let modes = screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
        !modes
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && screen.bgcolor() == vt100::Color::Default
            && format!("{:?}", self.master.get_termios()) == self.settings_before
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}
