//! A [`Fixture`]: an oracle's output for one sample, in Nuri's file format.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Serialize};

use crate::FileError;
use crate::data::tokens::{Borrowed, Token};
use crate::support::files;

/// The expected tokens of one sample under each theme. See [`Token`] for `S`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Fixture<S = String> {
    /// The version that the oracle gave.
    pub vsctm_version: String,
    /// The grammar's name.
    pub grammar: String,
    /// `sha256:` and the hash of the sample's raw bytes.
    pub grammar_source_hash: String,
    /// The sample's text, with LF for CRLF.
    pub source: String,
    /// The result under each theme, by name.
    pub themes: BTreeMap<String, Highlighted<S>>,
}

/// A source under one theme.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Highlighted<S = String> {
    /// The tokens of each line.
    pub tokens: Vec<Vec<Token<S>>>,
    /// The rendered source, or nothing from a highlighter that does not render.
    #[serde(default)]
    pub html: String,
}

impl<S> Highlighted<S> {
    /// Whether there are no tokens although `source` has text.
    pub(super) fn has_no_tokens_for(&self, source: &str) -> bool {
        self.tokens.iter().all(Vec::is_empty) && source.bytes().any(|byte| byte != b'\n')
    }
}

impl Fixture {
    /// The text of this fixture's file.
    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a fixture has only string keys") + "\n"
    }
}

impl<'a> Fixture<Borrowed<'a>> {
    /// Reads the [`text`] of the file at `path`.
    pub(super) fn parse(text: &'a str, path: &Path) -> Result<Self, FileError> {
        serde_json::from_str(text)
            .and_then(|fixture: Self| match fixture.themes.is_empty() {
                true => Err(serde_json::Error::custom("it has no themes")),
                false => Ok(fixture),
            })
            .map_err(FileError::on("parse the fixture", path))
    }
}

/// The text of the file at `path`, which holds `bytes`.
pub(super) fn text(bytes: &[u8], path: &Path) -> Result<String, FileError> {
    files::decode(bytes).map_err(FileError::on("read", path))
}
