//! A real pseudo-terminal, with an emulator that shows what a user would see on it.

use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use rustix::termios::{LocalModes, tcgetattr};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    pty: Arc<Pty>,
    child: Child,
    output: mpsc::Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    written: Vec<u8>,
}

impl Terminal {
    pub fn run(command: Command, columns: u16, rows: u16) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(rows, columns)).unwrap();
        let child = command.spawn(pts).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        // The emulator is larger than any window, so that it shows what is drawn outside.
        Self { pty, child, output, emulator: vt100::Parser::new(70, 220, 0), written: Vec::new() }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    #[track_caller]
    pub fn wait_for(&mut self, mut wanted: impl FnMut(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !wanted(self.screen()) {
            assert!(self.read(deadline), "the program ended with:\n{}", self.screen().contents());
        }
    }

    /// Wipes the emulator's screen, as a terminal may when it is resized.
    pub fn wipe(&mut self) {
        self.emulator.process(b"\x1b[m\x1b[2J");
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.pty.resize(Size::new(rows, columns)).unwrap();
    }

    pub fn press(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Whether the terminal echoes, edits lines and turns Ctrl-C into a signal.
    pub fn is_cooked(&self) -> bool {
        tcgetattr(&*self.pty)
            .unwrap()
            .local_modes
            .contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG)
    }

    /// Waits for the program to end, and checks that it gave the terminal back.
    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        let screen = self.screen();
        assert!(self.is_cooked() && !screen.alternate_screen() && !screen.hide_cursor());
        assert!(screen.bgcolor() == vt100::Color::Default && screen.fgcolor() == vt100::Color::Default);
        let written = String::from_utf8_lossy(&self.written);
        assert!(written.rfind("\x1b[?7h") > written.rfind("\x1b[?7l"), "lines wrap again");
        self.child.wait().unwrap()
    }

    /// `false` once the program has closed the terminal.
    #[track_caller]
    fn read(&mut self, deadline: Instant) -> bool {
        assert!(Instant::now() < deadline, "gave up waiting at:\n{}", self.screen().contents());
        let output = self.output.recv_timeout(Duration::from_secs(1));
        if let Ok(bytes) = &output {
            self.emulator.process(bytes);
            self.written.extend(bytes);
        }
        output != Err(mpsc::RecvTimeoutError::Disconnected)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The whole pipeline: under nohup the terminal's hang-up would not end it.
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.wait();
    }
}
