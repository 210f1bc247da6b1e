//! A puppet's terminal and sockets on Linux and macOS.

use std::io::{self, Read, stdin};

use rustix::termios::{self, OptionalActions, Termios};
use tokio::net::UnixStream;

use crate::puppet::protocol::TerminalSize;

/// Holds the settings from before.
pub(super) struct RawMode(Termios);

impl RawMode {
    pub(super) fn enter() -> io::Result<Self> {
        let before = termios::tcgetattr(stdin())?;
        let mut raw = before.clone();
        raw.make_raw();
        termios::tcsetattr(stdin(), OptionalActions::Now, &raw)?;
        Ok(Self(before))
    }

    pub(super) fn leave(&self) {
        let _ = termios::tcsetattr(stdin(), OptionalActions::Now, &self.0);
    }
}

pub(super) fn keyboard() -> impl Read {
    stdin()
}

pub(super) fn size() -> io::Result<TerminalSize> {
    let size = termios::tcgetwinsize(stdin())?;
    Ok(TerminalSize { columns: size.ws_col, rows: size.ws_row })
}

/// The connection, and whether a reply can come on it.
pub(super) async fn connect(address: &str) -> io::Result<(UnixStream, bool)> {
    Ok((UnixStream::connect(address).await?, true))
}
