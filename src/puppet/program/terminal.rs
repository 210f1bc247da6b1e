//! The [`PuppetTerminal`]: a puppet's own end of the PTY.
//!
//! One thread reads and another writes. A terminal that has stopped reading then holds up only that
//! thread, and the puppet can still report it and end.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::echo::Echo;
use super::input::{ReceivedInput, STATUS_QUERY};
use super::modes::ChangedModes;
use super::platform::{self, RawMode};
use crate::puppet::protocol::{Answer, write_timeout};

/// How long the terminal gets to take the sequences that put its modes back.
const RESET_TIMEOUT: Duration = Duration::from_secs(1);

/// Bytes to write, and where to say that they have been written.
type PendingOutput = (Vec<u8>, Sender<io::Result<()>>);

pub(super) struct PuppetTerminal {
    /// `None` if the puppet was started outside a terminal, as by `pane.exec`.
    raw_mode: Option<RawMode>,
    output: Sender<PendingOutput>,
    state: Mutex<TerminalState>,
    has_new_input: Condvar,
}

#[derive(Default)]
struct TerminalState {
    input: ReceivedInput,
    echo: Echo,
    modes: ChangedModes,
}

impl PuppetTerminal {
    /// Makes the terminal raw, and starts to read from it.
    pub(super) fn take() -> io::Result<Arc<Self>> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let raw_mode = is_terminal.then(RawMode::enter).transpose()?;
        let (output, pending) = mpsc::channel();
        let (state, has_new_input) = Default::default();
        let terminal = Arc::new(Self { raw_mode, output, state, has_new_input });
        thread::spawn(move || write_output(pending));
        let reader = Arc::clone(&terminal);
        thread::spawn(move || match is_terminal {
            true => reader.read_input(platform::keyboard()),
            false => reader.read_input(io::stdin()),
        });
        Ok(terminal)
    }

    /// Writes `bytes` and a status query, and waits for the answer to that.
    pub(super) fn write(&self, mut bytes: Vec<u8>) -> io::Result<Answer> {
        let (started, timeout) = (Instant::now(), write_timeout(bytes.len()));
        if self.raw_mode.is_some() {
            if cfg!(windows) {
                // The console would refuse it half-way, and the status query with it.
                str::from_utf8(&bytes).map_err(io::Error::other)?;
            }
            let mut state = self.state();
            state.modes.note(&bytes);
            state.input.expect_status_after(&bytes);
            bytes.extend(STATUS_QUERY);
        }
        let Ok(written) = self.queue(bytes).recv_timeout(timeout) else {
            return Ok(Answer::NoStatus);
        };
        written?;
        let time_left = timeout.saturating_sub(started.elapsed());
        let is_unanswered = |state: &mut TerminalState| state.input.awaits_status();
        let waited = self.has_new_input.wait_timeout_while(self.state(), time_left, is_unanswered);
        let (_state, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        Ok(if wait.timed_out() { Answer::NoStatus } else { Answer::Done })
    }

    pub(super) fn take_input(&self) -> Answer {
        self.state().input.take().map_or(Answer::TooMuchInput, Answer::Input)
    }

    pub(super) fn set_echo(&self, is_on: bool) {
        self.state().echo.is_on = is_on;
    }

    /// Leaves the terminal as it was found.
    pub(super) fn give_back(&self) {
        let reset = std::mem::take(&mut self.state().modes).reset();
        let _ = self.queue(reset.into_bytes()).recv_timeout(RESET_TIMEOUT);
        if let Some(raw_mode) = &self.raw_mode {
            raw_mode.leave();
        }
    }

    fn read_input(&self, mut input: impl Read) {
        let mut buffer = [0; 8192];
        loop {
            let bytes = match input.read(&mut buffer) {
                Ok(count @ 1..) => &buffer[..count],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return,
            };
            let mut state = self.state();
            let echoed = state.echo.printable(bytes, Instant::now());
            if !echoed.is_empty() {
                self.queue(echoed);
            }
            state.input.add(bytes);
            self.has_new_input.notify_all();
        }
    }

    fn queue(&self, bytes: Vec<u8>) -> Receiver<io::Result<()>> {
        let (written, result) = mpsc::channel();
        let _ = self.output.send((bytes, written));
        result
    }

    fn state(&self) -> MutexGuard<'_, TerminalState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn write_output(pending: Receiver<PendingOutput>) {
    for (bytes, written) in pending {
        let mut stdout = io::stdout().lock();
        let _ = written.send(stdout.write_all(&bytes).and_then(|()| stdout.flush()));
    }
}
