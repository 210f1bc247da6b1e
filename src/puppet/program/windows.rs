//! A puppet's console and pipes on Windows.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::sync::Mutex;
use std::time::Duration;
use std::{mem, thread};

use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord, ScreenBuffer};
use tokio::net::windows::named_pipe::{ClientOptions, NamedPipeClient};

use crate::puppet::protocol::TerminalSize;

/// Keys arrive as control sequences, with no line editing, no echo and no Control+C.
const RAW_INPUT: u32 = 0x0200;
/// Control sequences are obeyed, lines wrap, and a line feed does not return the carriage.
const RAW_OUTPUT: u32 = 0x0001 | 0x0002 | 0x0004 | 0x0008;

const ALT_KEY: u16 = 0x12;
const KEY_POLL_PAUSE: Duration = Duration::from_millis(2);

const PIPE_BUSY: i32 = 231;
/// A pipe is missing or busy for a moment between two clients.
const PIPE_TRIES: usize = 50;
const PIPE_PAUSE: Duration = Duration::from_millis(10);

/// Held while the console is asked for keys.
static KEYBOARD: Mutex<()> = Mutex::new(());

/// Holds the modes from before, of the input and of the output.
pub(super) struct RawMode([u32; 2]);

impl RawMode {
    pub(super) fn enter() -> io::Result<Self> {
        let [input, output] = consoles()?;
        let before = [input.mode()?, output.mode()?];
        output.set_mode(RAW_OUTPUT)?;
        input.set_mode(RAW_INPUT)?;
        Ok(Self(before))
    }

    /// Stops the reading of keys for good, and puts the modes back.
    pub(super) fn leave(&self) {
        // Later keys are the shell's. Also, a process that exits in the middle of asking for keys can
        // hang under Wine.
        mem::forget(KEYBOARD.lock());
        for (console, mode) in consoles().into_iter().flatten().zip(self.0) {
            let _ = console.set_mode(mode);
        }
    }
}

fn consoles() -> io::Result<[ConsoleMode; 2]> {
    Ok([Handle::current_in_handle()?.into(), Handle::current_out_handle()?.into()])
}

pub(super) fn keyboard() -> impl Read {
    ConsoleKeys::default()
}

/// The console's input as UTF-8. Standard input would take Control+Z for its end, and a read that
/// was still waiting when the puppet ended could swallow the shell's next line. So this polls.
#[derive(Default)]
struct ConsoleKeys {
    /// UTF-16 that is not decoded yet, because the second half of a character is still to come.
    units: Vec<u16>,
    bytes: VecDeque<u8>,
}

impl Read for ConsoleKeys {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let console = Console::from(Handle::current_in_handle()?);
        while self.bytes.is_empty() {
            thread::sleep(KEY_POLL_PAUSE);
            let _asking = KEYBOARD.lock();
            for record in console.read_console_input()? {
                // A character that is on no key arrives with the release of Alt.
                if let InputRecord::KeyEvent(key) = record
                    && key.u_char != 0
                    && (key.key_down || key.virtual_key_code == ALT_KEY)
                {
                    self.units.extend(vec![key.u_char; key.repeat_count.max(1).into()]);
                }
            }
            let first_half = self.units.pop_if(|unit| matches!(*unit, 0xd800..0xdc00));
            self.bytes.extend(String::from_utf16_lossy(&self.units).into_bytes());
            self.units = Vec::from_iter(first_half);
        }
        self.bytes.read(buffer)
    }
}

pub(super) fn size() -> io::Result<TerminalSize> {
    // This gives the index of the last column and of the last row.
    let last = ScreenBuffer::current()?.info()?.terminal_size();
    Ok(TerminalSize {
        columns: last.width.unsigned_abs() + 1,
        rows: last.height.unsigned_abs() + 1,
    })
}

/// The connection, and whether a reply can come on it.
pub(super) async fn connect(address: &str) -> io::Result<(NamedPipeClient, bool)> {
    let mut can_reply = true;
    for _ in 0..PIPE_TRIES {
        match ClientOptions::new().read(can_reply).open(address) {
            // A pipe that only takes messages, as Nebula's does, cannot be opened for reading.
            Err(error) if can_reply && error.kind() == ErrorKind::PermissionDenied => {
                can_reply = false;
            }
            Err(error)
                if error.raw_os_error() == Some(PIPE_BUSY)
                    || error.kind() == ErrorKind::NotFound =>
            {
                tokio::time::sleep(PIPE_PAUSE).await;
            }
            opened => return Ok((opened?, can_reply)),
        }
    }
    Ok((ClientOptions::new().read(can_reply).open(address)?, can_reply))
}
