//! The real terminal: taking it over, the main loop, and giving it back whatever happens.
//!
//! The main thread sleeps until it is unparked by a key, a signal or a finished job, or until a
//! screen's timer is due.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Thread};
use std::time::Instant;
use std::{panic, process};

use gridfront_store::Parting;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};
use ratatui::crossterm::{cursor, execute, style, terminal};
use signal_hook::consts::SIGINT;

use crate::app::App;

type Terminal = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Whether the terminal is in our modes, and so has to be given back.
static TAKEN: AtomicBool = AtomicBool::new(false);

enum Message {
    Event(io::Result<Event>),
    /// A signal that ends the program.
    Fatal(i32),
    Suspend,
    Repaint,
}

/// Sends messages to the main thread and wakes it.
#[derive(Clone)]
struct Post(Sender<Message>, Thread);

impl Post {
    /// False once nobody listens.
    fn send(&self, message: Message) -> bool {
        let sent = self.0.send(message).is_ok();
        self.1.unpark();
        sent
    }
}

pub(crate) fn run(mut app: App) -> io::Result<Option<Parting>> {
    let (sender, inbox) = mpsc::channel();
    let post = Post(sender, thread::current());
    listen_for_signals(post.clone())?;
    let earlier_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        give_back();
        earlier_hook(info);
    }));

    let ended = take_over().and_then(|()| {
        thread::spawn(move || while post.send(read_message()) {});
        main_loop(&mut app, &inbox)
    });
    give_back();
    let parting = app.close();
    if let Some(signal) = ended? {
        // The shell should see that the signal ended the program.
        signal_hook::low_level::emulate_default_handler(signal)?;
        process::exit(128 + signal);
    }
    Ok(parting)
}

/// Runs until the last screen closes, or until the signal that it returns.
fn main_loop(app: &mut App, inbox: &Receiver<Message>) -> io::Result<Option<i32>> {
    // Dropping it prints if the terminal has gone, which panics; `give_back` does its work.
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let mut terminal = ManuallyDrop::new(Terminal::new(backend)?);
    loop {
        app.tick(Instant::now());
        if !app.is_running() {
            return Ok(None);
        }
        terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        match app.deadline() {
            Some(due) => thread::park_timeout(due.saturating_duration_since(Instant::now())),
            None => thread::park(),
        }
        // All that has piled up is taken before the next frame, so a held key never lags.
        for message in inbox.try_iter() {
            match message {
                Message::Event(event) => app.event(event?),
                Message::Fatal(signal) => return Ok(Some(signal)),
                Message::Suspend => suspend().and_then(|()| repaint(&mut terminal))?,
                Message::Repaint => repaint(&mut terminal)?,
            }
            app.tick(Instant::now());
        }
    }
}

/// The next event. In raw mode the keys that would be signals come as keys.
fn read_message() -> Message {
    match event::read() {
        Ok(Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL && key.is_press() => {
            match key.code {
                KeyCode::Char('c') => Message::Fatal(SIGINT),
                KeyCode::Char('z') => Message::Suspend,
                KeyCode::Char('l') => Message::Repaint,
                _ => Message::Event(Ok(Event::Key(key))),
            }
        }
        other => Message::Event(other),
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    let clear = terminal::Clear(terminal::ClearType::All);
    execute!(io::stdout(), terminal::EnterAlternateScreen, clear, event::EnableMouseCapture)?;
    // Old Windows consoles lack this mode, and do well without.
    _ = execute!(io::stdout(), event::EnableBracketedPaste);
    Ok(())
}

/// Each step is tried even if another fails, since there is nobody left to tell.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        _ = execute!(out, event::DisableBracketedPaste);
        _ = execute!(out, event::DisableMouseCapture);
        _ = execute!(out, style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
        _ = terminal::disable_raw_mode();
    }
}

/// Makes the next frame a whole one. `Terminal::clear` would ask where the cursor is, and the
/// reading thread would get the answer.
fn repaint(terminal: &mut Terminal) -> io::Result<()> {
    terminal.resize(terminal.size()?.into())
}

#[cfg(unix)]
fn suspend() -> io::Result<()> {
    give_back();
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    take_over()
}

#[cfg(unix)]
fn listen_for_signals(post: Post) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGTSTP};

    watch_for_hang_up(post.clone());
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in &mut signals {
            post.send(if signal == SIGTSTP { Message::Suspend } else { Message::Fatal(signal) });
        }
    });
    Ok(())
}

/// Under `sudo` or a wrapper no signal says that the terminal has closed, and reading it never ends.
#[cfg(unix)]
fn watch_for_hang_up(post: Post) {
    use rustix::event::{PollFd, PollFlags, poll};

    thread::spawn(move || {
        let stdin = io::stdin();
        // A hang-up is reported whatever is asked for.
        let mut terminal = [PollFd::new(&stdin, PollFlags::empty())];
        _ = rustix::io::retry_on_intr(|| poll(&mut terminal, None));
        terminal[0].revents().contains(PollFlags::HUP)
            && post.send(Message::Fatal(signal_hook::consts::SIGHUP))
    });
}

#[cfg(not(unix))]
fn suspend() -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
fn listen_for_signals(_: Post) -> io::Result<()> {
    Ok(())
}
