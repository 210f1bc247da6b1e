//! What the unit tests of this module share.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::{Adapter, Packages, Pins, Rig, Token};
use crate::Deadline;
use crate::support::files;

/// The real packages, shared with other runs through the user's cache.
static PACKAGES: LazyLock<Packages> =
    LazyLock::new(|| Packages::install(&Pins::compiled_in(), &|_| {}, &patient()).unwrap());

/// A temporary folder, with a fixture cache of its own.
pub(super) struct Project {
    folder: TempDir,
    deadline: Deadline,
}

impl Project {
    pub(super) fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("a 项目 ").tempdir().unwrap();
        Self { folder, deadline: patient() }
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn write(&self, name: &str, text: &str) -> PathBuf {
        files::write(&self.path(name), text).unwrap();
        self.path(name)
    }

    pub(super) fn rig(&self) -> Rig<'_> {
        Rig { fixture_cache: self.path("cache"), ..Rig::new(&PACKAGES, &self.deadline) }
    }

    /// An adapter that Node runs from `script`.
    pub(super) fn adapter(&self, script: &str) -> Adapter {
        format!("node \"{}\"", self.write("adapter.mjs", script).display()).parse().unwrap()
    }
}

pub(super) fn patient() -> Deadline {
    Deadline::after(Duration::from_secs(300))
}

pub(super) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(super) fn token(start: usize, text: &str) -> Token {
    Token {
        start,
        end: start + text.len(),
        text: text.into(),
        scopes: vec!["source.demo".into()],
        color: "#000000".into(),
        font_style: 0,
    }
}

/// A line with a token for each of `texts`.
pub(super) fn line(texts: &[&str]) -> Vec<Token> {
    let mut end = 0;
    let next = |text: &&str| {
        let token = token(end, text);
        end = token.end;
        token
    };
    texts.iter().map(next).collect()
}
