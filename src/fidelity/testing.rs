//! What the unit tests of this module share.

use std::path::PathBuf;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::adapters::{Adapter, AdapterPool, Highlighters};
use super::matrix::MatrixSettings;
use super::token::Token;
use crate::Deadline;
use crate::support::files;

/// A temporary folder, with a fixture cache of its own.
pub(super) struct TestProject {
    folder: TempDir,
    pool: AdapterPool,
}

impl TestProject {
    pub(super) fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("a 项目 ").tempdir().unwrap();
        Self { folder, pool: AdapterPool::default() }
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn write(&self, name: &str, text: &str) -> PathBuf {
        files::write(&self.path(name), text).unwrap();
        self.path(name)
    }

    /// On the real packages, which other runs share through the user's cache.
    pub(super) fn highlighters(&self) -> Highlighters<'_> {
        self.with_oracle(Adapter::VscodeTextmate)
    }

    pub(super) fn with_oracle(&self, oracle: Adapter) -> Highlighters<'_> {
        let settings = MatrixSettings { oracle, ..MatrixSettings::default() };
        let mut highlighters =
            settings.highlighters(&self.pool, &self.path(""), &patient(), &|_| {}).unwrap();
        highlighters.fixture_cache = self.path("cache");
        highlighters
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
