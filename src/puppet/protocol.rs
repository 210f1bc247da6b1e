//! What the engine and a puppet say to each other.
//!
//! The puppet connects, and sends its secret and then its [`Startup`]. From then on the engine sends
//! an [`Order`], and the puppet an [`Answer`] with the same number. Each message is a line of JSON.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::support::files::MIB;

/// The most bytes in one write, and in all of a puppet's input.
pub(super) const MAX_BYTES: usize = 16 * MIB;
/// How long the other side of [`Order::Send`] may take.
pub(super) const SEND_TIMEOUT: Duration = Duration::from_secs(5);

/// How long a terminal may take over a write of this many bytes.
pub(super) fn write_timeout(bytes: usize) -> Duration {
    Duration::from_secs(10 + 5 * (bytes / MIB) as u64)
}

/// The file beside a program that makes it a puppet. Only its owner can read it. The secret is kept
/// there because a command line would show it on the screen, and to every other user.
#[derive(Serialize, Deserialize)]
pub(super) struct KeyFile {
    pub(super) port: u16,
    pub(super) secret: String,
}

impl KeyFile {
    pub(super) fn beside(program: &Path) -> PathBuf {
        program.with_added_extension("rhaiform-puppet")
    }
}

/// How a puppet was started.
#[derive(Serialize, Deserialize)]
pub(crate) struct Startup {
    pub(crate) pid: u32,
    /// Without the program's name.
    pub(crate) args: Vec<String>,
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) cwd: String,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Write(#[serde(with = "as_base64")] Vec<u8>),
    /// Asks for the input that has come since the last time.
    TakeInput,
    Size,
    Echo(bool),
    Send {
        address: String,
        text: String,
    },
    Quit(u8),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Done,
    Input(#[serde(with = "as_base64")] Vec<u8>),
    /// What the other side of [`Order::Send`] said.
    Reply(#[serde(with = "as_base64")] Vec<u8>),
    Size(TerminalSize),
    /// The terminal did not answer the status query after a write.
    NoStatus,
    TooMuchInput,
    /// The system refused, for this reason.
    Failed(String),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct TerminalSize {
    pub(crate) columns: u16,
    pub(crate) rows: u16,
}

pub(super) fn to_line(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(message).expect("plain data serialises");
    line.push(b'\n');
    line
}

mod as_base64 {
    use base64::Engine;
    use base64::prelude::BASE64_STANDARD;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(from)?).map_err(de::Error::custom)
    }
}
