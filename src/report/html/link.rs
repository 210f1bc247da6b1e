//! A [`PageLink`]: the part of an address after `#`, which is also the id of what it opens.

use std::fmt;
use std::fmt::Write;

use serde::Serialize;

/// Made of names, so that it opens the same case in the page of another run.
#[derive(Clone, Serialize)]
pub(super) struct PageLink(String);

impl PageLink {
    pub(super) fn to_suite(name: &str) -> Self {
        Self(encoded(name))
    }

    pub(super) fn child(&self, name: &str) -> Self {
        Self(format!("{self}/{}", encoded(name)))
    }

    /// For what is not a case. No encoded name has a colon, so no case can have this link.
    pub(super) fn part(&self, name: impl fmt::Display) -> Self {
        Self(format!("{self}/:{name}"))
    }
}

impl fmt::Display for PageLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn encoded(name: &str) -> String {
    name.bytes().fold(String::new(), |mut encoded, byte| {
        let _ = match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
            true => encoded.write_char(byte.into()),
            false => write!(encoded, "%{byte:02X}"),
        };
        encoded
    })
}
