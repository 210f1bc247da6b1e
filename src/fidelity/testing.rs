//! What the unit tests of this module share.

use std::path::PathBuf;

use tempfile::TempDir;

use super::adapters::{Adapter, HighlighterPool, Highlighters};
use super::matrix::MatrixSettings;
use crate::support::files;
use crate::support::testing::long_deadline;

/// A temporary folder, with a fixture cache of its own.
pub(super) struct TestProject {
    folder: TempDir,
    pool: HighlighterPool,
}

impl TestProject {
    pub(super) fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("a 项目 ").tempdir().unwrap();
        Self { folder, pool: HighlighterPool::default() }
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn write(&self, name: &str, text: &str) -> PathBuf {
        files::write(&self.path(name), text).unwrap();
        self.path(name)
    }

    /// Uses the real npm packages, from the user's cache.
    pub(super) fn highlighters(&self) -> Highlighters<'_> {
        self.with_oracle(Adapter::VscodeTextmate)
    }

    pub(super) fn with_oracle(&self, oracle: Adapter) -> Highlighters<'_> {
        let settings = MatrixSettings { oracle, ..MatrixSettings::default() };
        let mut highlighters =
            settings.highlighters(&self.pool, &self.path(""), &long_deadline(), &|_| {}).unwrap();
        highlighters.fixture_cache = self.path("cache");
        highlighters
    }

    /// An adapter that Node runs from `script`.
    pub(super) fn adapter(&self, script: &str) -> Adapter {
        format!("node \"{}\"", self.write("adapter.mjs", script).display()).parse().unwrap()
    }
}
