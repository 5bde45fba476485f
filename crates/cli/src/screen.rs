//! Takes over the terminal, and gives it back however the program ends: by returning, a signal or a panic.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crossterm::event::{self, KeyEvent};
use crossterm::{cursor, execute, style, terminal};

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The whole terminal: the alternate screen, in raw mode, with no cursor and no line wrap.
///
/// A command takes it once, and ends soon after dropping it.
pub struct Screen {
    events: Receiver<Event>,
}

pub enum Event {
    /// In raw mode Ctrl-C is a key like any other.
    Key(KeyEvent),
    /// The window has a new [`size`](Screen::size), and what it shows is unknown.
    Resize,
}

impl Screen {
    /// Whether standard output is a terminal that can move its cursor.
    pub fn is_available() -> bool {
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub fn take() -> io::Result<Self> {
        static PANICS: Once = Once::new();
        PANICS.call_once(|| {
            // First, or the message would vanish with the alternate screen.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        #[cfg(unix)]
        watch_signals()?;

        let (sender, events) = mpsc::channel();
        let mut out = io::stdout().lock();
        terminal::enable_raw_mode()?;
        TAKEN.store(true, SeqCst);
        let screen = Self { events };
        // The first poll starts listening for resizes, so none is missed after the first frame.
        event::poll(Duration::ZERO)?;
        execute!(out, terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        // On a thread of its own, because half an escape sequence or a lost terminal stalls the reader.
        std::thread::Builder::new().spawn(move || {
            let events = std::iter::from_fn(|| event::read().ok()).filter_map(|event| match event {
                event::Event::Key(key) if key.is_press() => Some(Event::Key(key)),
                event::Event::Resize(..) => Some(Event::Resize),
                _ => None,
            });
            events.map(|event| sender.send(event)).find(Result::is_err);
        })?;
        Ok(screen)
    }

    /// The columns and rows, at least one of each.
    pub fn size(&self) -> (usize, usize) {
        match terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
            _ => (80, 24),
        }
    }

    /// Writes a frame. In raw mode a line ends in `\r\n`.
    pub fn draw(&self, frame: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(frame)?;
        out.flush()
    }

    /// The next event, or `None` if there is none in time.
    pub fn wait(&self, time: Duration) -> io::Result<Option<Event>> {
        match self.events.recv_timeout(time) {
            Ok(event) => Ok(Some(event)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("cannot read the keyboard")),
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    let mut out = io::stdout().lock();
    if TAKEN.swap(false, SeqCst) {
        // These fail only if the terminal is gone, and then there is nothing to restore.
        let _ = terminal::disable_raw_mode();
        let plain = style::SetAttribute(style::Attribute::Reset);
        let _ = execute!(out, plain, terminal::EnableLineWrap, terminal::LeaveAlternateScreen, cursor::Show);
    }
}

/// Lets a signal end the program as it would have, once the terminal is given back.
#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            // Held to the end, so that no frame lands on the user's own screen.
            let _out = io::stdout().lock();
            give_back();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
