//! [`Emulator`]: turns a PTY's output into a grid, answers its queries and queues its input.

use std::mem;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TrySendError};
use std::time::{Duration, Instant};

use alacritty_terminal::event::{Event, EventListener, WindowSize};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line, Point};
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::Parser;
use alacritty_terminal::vte::ansi::{Processor, Timeout};

use super::signals::{Marks, Signal};
use crate::builtin::runtime::fault::{Fault, Result};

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

pub(super) struct Forward(Sender<Event>);

impl EventListener for Forward {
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

/// How far the last submitted line has got.
enum Enter {
    /// Kept back until the screen no longer looks like this.
    Held(Appearance),
    /// The screen has changed, and it is kept back only until this moment.
    Due(Instant),
    Sent,
    /// The shell has left the line, so a prompt from here on is a new one.
    Taken,
}

type Appearance = (String, Point);

pub(crate) struct Emulator {
    pub(super) term: Term<Forward>,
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
        let config = Config { scrolling_history: scrollback, ..Config::default() };
        Self {
            term: Term::new(config, &size, Forward(forward)),
            events,
            grid_parser: Processor::new(),
            mark_parser: Parser::new(),
            input,
            enter: Enter::Taken,
            enter_delay,
        }
    }

    /// Takes in a piece of the PTY's output.
    pub(super) fn advance(&mut self, output: &[u8]) -> Vec<Signal> {
        let mut signals = self.parse(output);
        self.handle_events(&mut signals);

        match &self.enter {
            Enter::Held(before) if *before != self.appearance() => {
                self.enter = Enter::Due(Instant::now() + self.enter_delay);
            }
            Enter::Sent if output.contains(&b'\n') => self.enter = Enter::Taken,
            _ => {}
        }
        self.release_enter_if_due();
        if self.shows_new_prompt() {
            signals.push(Signal::PromptShown);
        }
        signals
    }

    fn parse(&mut self, mut output: &[u8]) -> Vec<Signal> {
        let mut marks = Marks::default();
        while !output.is_empty() {
            let (piece, rest) =
                output.split_at(self.mark_parser.advance_until_terminated(&mut marks, output));
            self.grid_parser.advance(&mut self.term, piece);
            // Erasing above from the second row, alacritty_terminal 0.26 forgets the first.
            let grid = self.term.grid_mut();
            if mem::take(&mut marks.is_at_erase_above) && grid.cursor.point.line == 1 {
                grid.reset_region(..Line(1));
            }
            output = rest;
        }
        marks.signals
    }

    /// With the queue full it stays held, and the next output tries again.
    pub(crate) fn release_enter_if_due(&mut self) {
        let is_due = matches!(self.enter, Enter::Due(moment) if moment <= Instant::now());
        if is_due && self.write(b"\r".to_vec()).is_ok() {
            self.enter = Enter::Sent;
        }
    }

    fn handle_events(&self, signals: &mut Vec<Signal>) {
        let mut answers = String::new();
        for event in self.events.try_iter() {
            match event {
                Event::PtyWrite(answer) => answers += &answer,
                Event::ColorRequest(index, spell) => answers += &spell(self.colour(index)),
                Event::TextAreaSizeRequest(spell) => {
                    answers += &spell(WindowSize {
                        num_lines: self.term.screen_lines() as u16,
                        num_cols: self.term.columns() as u16,
                        cell_width: CELL_PIXELS.0,
                        cell_height: CELL_PIXELS.1,
                    });
                }
                Event::Title(title) => signals.push(Signal::Title(Some(title))),
                Event::ResetTitle => signals.push(Signal::Title(None)),
                Event::Bell => signals.push(Signal::Bell),
                _ => {}
            }
        }
        if !answers.is_empty() {
            // A program that asks and never reads loses its answers.
            let _ = self.write(answers.into_bytes());
        }
    }

    /// Queues input for the PTY. It never blocks, whatever the program there is doing.
    pub(crate) fn write(&self, bytes: Vec<u8>) -> Result<()> {
        self.input.try_send(bytes).map_err(|error| match error {
            TrySendError::Full(_) => {
                Fault::new("runtime_unavailable", "the pane is not reading its input")
            }
            TrySendError::Disconnected(_) => Fault::new("invalid_state", "the shell has exited"),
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
            Enter::Held(_) | Enter::Due(_) => {
                Err(Fault::new("input_in_progress", "earlier input is still waiting for its Enter"))
            }
            Enter::Sent | Enter::Taken => Ok(()),
        }
    }

    pub(crate) fn takes_bracketed_paste(&self) -> bool {
        self.term.mode().contains(TermMode::BRACKETED_PASTE)
    }

    pub(crate) fn has_application_cursor(&self) -> bool {
        self.term.mode().contains(TermMode::APP_CURSOR)
    }

    /// Whether the cursor stands after something like `$ `, drawn since the last submitted line.
    pub(crate) fn shows_new_prompt(&self) -> bool {
        let cursor = self.term.grid().cursor.point;
        let before = self.term.grid()[cursor.line][Column(0)..cursor.column].iter();
        let last = before.map(|cell| cell.c).rev().take(2).find(|&glyph| glyph != ' ');
        matches!((&self.enter, last), (Enter::Taken, Some('$' | '#' | '%' | '>')))
    }

    /// With the cursor, so that typing nothing but spaces also counts as a change.
    fn appearance(&self) -> Appearance {
        (self.last_rows(self.term.screen_lines()), self.term.grid().cursor.point)
    }
}
