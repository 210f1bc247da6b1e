//! A [`PageLink`] is the part of an address after `#`. It is also the id of the element it opens.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A link is made of names, so it opens the same case in the page of another run.
#[derive(Clone, Serialize)]
pub(super) struct PageLink(String);

impl PageLink {
    pub(super) fn to_suite(name: &str) -> Self {
        Self(utf8_percent_encode(name, ENCODED).to_string())
    }

    pub(super) fn child(&self, name: &str) -> Self {
        Self(format!("{self}/{}", utf8_percent_encode(name, ENCODED)))
    }

    /// Links to something other than a case. An encoded name has no colon, so no case has this link.
    pub(super) fn part(&self, name: impl fmt::Display) -> Self {
        Self(format!("{self}/:{name}"))
    }
}

impl fmt::Display for PageLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
