//! [`Emulator`]: turns a PTY's output into a grid, answers its queries and queues its input.

use std::sync::mpsc;
use std::sync::mpsc::{Receiver, Sender, SyncSender, TrySendError};
use std::time::{Duration, Instant};

use alacritty_terminal::event::{Event, EventListener, WindowSize};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Point};
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::Parser;
use alacritty_terminal::vte::ansi::{Processor, Timeout};

use super::keys::{Key, Modifiers};
use super::notifications::{Marks, Notification};
use super::wheel::Wheel;
use crate::builtin::runtime::error::{ApiError, Result};

/// The width and height of a cell, for programs that ask.
pub(super) const CELL_PIXELS: (u16, u16) = (8, 16);

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Size {
    pub(crate) columns: u16,
    pub(crate) rows: u16,
}

impl Dimensions for Size {
    fn total_lines(&self) -> usize {
        self.screen_lines()
    }

    fn screen_lines(&self) -> usize {
        self.rows.into()
    }

    fn columns(&self) -> usize {
        self.columns.into()
    }
}

pub(super) struct EventForwarder(Sender<Event>);

impl EventListener for EventForwarder {
    fn send_event(&self, event: Event) {
        let _ = self.0.send(event);
    }
}

/// Applies synchronised updates as they arrive: there is no display that could tear.
#[derive(Default)]
struct Unbuffered;

impl Timeout for Unbuffered {
    fn set_timeout(&mut self, _: Duration) {}

    fn clear_timeout(&mut self) {}

    fn pending_timeout(&self) -> bool {
        false
    }
}

/// What has happened to the Enter of the last submitted line.
enum Enter {
    /// It is held back until the screen differs from this, which shows that the text was echoed.
    Held(Appearance),
    /// The screen has changed, and the Enter will be sent at this time.
    Due(Instant),
    Sent,
    /// The shell has moved to a new line, so any prompt from now on is a new one.
    Accepted,
}

type Appearance = (String, Point);

pub(crate) struct Emulator {
    pub(super) term: Term<EventForwarder>,
    events: Receiver<Event>,
    grid_parser: Processor<Unbuffered>,
    mark_parser: Parser,
    input: SyncSender<Vec<u8>>,
    enter: Enter,
    enter_delay: Duration,
}

impl Emulator {
    pub(super) fn new(
        size: Size,
        scrollback: usize,
        enter_delay: Duration,
        input: SyncSender<Vec<u8>>,
    ) -> Self {
        let (forward, events) = mpsc::channel();
        let config =
            Config { scrolling_history: scrollback, kitty_keyboard: true, ..Config::default() };
        Self {
            term: Term::new(config, &size, EventForwarder(forward)),
            events,
            grid_parser: Processor::new(),
            mark_parser: Parser::new(),
            input,
            enter: Enter::Accepted,
            enter_delay,
        }
    }

    /// Processes a chunk of the PTY's output.
    pub(super) fn advance(&mut self, output: &[u8]) -> Vec<Notification> {
        let mut notifications = self.parse(output);
        self.handle_events(&mut notifications);

        match &self.enter {
            Enter::Held(before) if *before != self.appearance() => {
                self.enter = Enter::Due(Instant::now() + self.enter_delay);
            }
            Enter::Sent if output.contains(&b'\n') => self.enter = Enter::Accepted,
            _ => {}
        }
        self.release_enter_if_due();
        if self.shows_new_prompt() {
            notifications.push(Notification::PromptShown);
        }
        notifications
    }

    fn parse(&mut self, output: &[u8]) -> Vec<Notification> {
        let mut marks = Marks::default();
        self.mark_parser.advance(&mut marks, output);
        // The grid is the one that Nebula has. Its bugs stay, so that cases and hunts meet them here.
        self.grid_parser.advance(&mut self.term, output);
        marks.notifications
    }

    /// If the input queue is full, the Enter stays held and the next output tries again.
    pub(crate) fn release_enter_if_due(&mut self) {
        let is_due = matches!(self.enter, Enter::Due(moment) if moment <= Instant::now());
        if is_due && self.write(self.key_bytes(Key::Enter, Modifiers::default())).is_ok() {
            self.enter = Enter::Sent;
        }
    }

    fn handle_events(&self, notifications: &mut Vec<Notification>) {
        let mut answers = String::new();
        for event in self.events.try_iter() {
            match event {
                Event::PtyWrite(answer) => answers += &answer,
                Event::ColorRequest(index, formatter) => answers += &formatter(self.colour(index)),
                Event::TextAreaSizeRequest(formatter) => {
                    answers += &formatter(WindowSize {
                        num_lines: self.term.screen_lines() as u16,
                        num_cols: self.term.columns() as u16,
                        cell_width: CELL_PIXELS.0,
                        cell_height: CELL_PIXELS.1,
                    });
                }
                Event::Title(title) => notifications.push(Notification::Title(Some(title))),
                Event::ResetTitle => notifications.push(Notification::Title(None)),
                Event::Bell => notifications.push(Notification::Bell),
                _ => {}
            }
        }
        if !answers.is_empty() {
            // If the queue is full, the program is not reading, so its answers can be dropped.
            let _ = self.write(answers.into_bytes());
        }
    }

    /// Queues input for the PTY. It never blocks, whatever the program there is doing.
    pub(crate) fn write(&self, bytes: Vec<u8>) -> Result<()> {
        self.input.try_send(bytes).map_err(|error| match error {
            TrySendError::Full(_) => {
                ApiError::new("runtime_unavailable", "the pane is not reading its input")
            }
            TrySendError::Disconnected(_) => ApiError::new("invalid_state", "the shell has exited"),
        })
    }

    /// Writes `bytes` now, and Enter once the screen has changed.
    pub(crate) fn submit(&mut self, bytes: Vec<u8>) -> Result<()> {
        self.ensure_no_enter_held()?;
        self.write(bytes)?;
        self.enter = Enter::Held(self.appearance());
        Ok(())
    }

    pub(crate) fn ensure_no_enter_held(&self) -> Result<()> {
        match self.enter {
            Enter::Held(_) | Enter::Due(_) => Err(ApiError::new(
                "input_in_progress",
                "earlier input is still waiting for its Enter",
            )),
            Enter::Sent | Enter::Accepted => Ok(()),
        }
    }

    pub(crate) fn takes_bracketed_paste(&self) -> bool {
        self.term.mode().contains(TermMode::BRACKETED_PASTE)
    }

    /// What the key sends in the modes that the program has set.
    pub(crate) fn key_bytes(&self, key: Key, modifiers: Modifiers) -> Vec<u8> {
        key.encode(modifiers, *self.term.mode()).into()
    }

    /// What a step of the wheel sends, or `None` if its cell is outside the grid.
    pub(crate) fn wheel_bytes(&self, wheel: Wheel) -> Option<Vec<u8>> {
        let is_inside = usize::from(wheel.column) < self.term.columns()
            && usize::from(wheel.row) < self.term.screen_lines();
        is_inside.then(|| wheel.encode(*self.term.mode()))
    }

    /// Whether the cursor is just after something like `$ `, printed since the last submitted line.
    pub(crate) fn shows_new_prompt(&self) -> bool {
        let cursor = self.term.grid().cursor.point;
        let before = self.term.grid()[cursor.line][Column(0)..cursor.column].iter();
        let last = before.map(|cell| cell.c).rev().take(2).find(|&glyph| glyph != ' ');
        matches!((&self.enter, last), (Enter::Accepted, Some('$' | '#' | '%' | '>')))
    }

    /// This includes the cursor, so that typing only spaces also counts as a change.
    fn appearance(&self) -> Appearance {
        (self.last_rows(self.term.screen_lines()), self.term.grid().cursor.point)
    }
}
