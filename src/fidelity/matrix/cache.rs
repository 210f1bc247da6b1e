//! The [`FixtureCache`] gives the oracle's fixture for a sample, and asks the oracle only once.

use std::path::PathBuf;

use crate::FileError;
use crate::fidelity::adapters::{HighlightRequest, Highlighters};
use crate::fidelity::error::Answered;
use crate::fidelity::fixture::Fixture;
use crate::provenance::sha256;
use crate::search::{Side, mark_used};
use crate::support::files;

/// The bytes of a fixture's file.
pub(super) struct FixtureBytes {
    pub(super) bytes: Vec<u8>,
    pub(super) hash: String,
    pub(super) from_cache: bool,
}

pub(super) struct FixtureCache<'a> {
    fingerprint: Option<String>,
    highlighters: &'a Highlighters<'a>,
}

impl<'a> FixtureCache<'a> {
    pub(super) fn new(highlighters: &'a Highlighters<'a>) -> Self {
        Self { fingerprint: highlighters.oracle.fingerprint(), highlighters }
    }

    pub(super) fn cached_or_fresh(
        &self,
        request: HighlightRequest<'_>,
        raw_hash: &str,
    ) -> Answered<FixtureBytes> {
        match self.cached(request, raw_hash) {
            Some(made) => Ok(Ok(made)),
            None => self.fresh(request, raw_hash),
        }
    }

    pub(super) fn cached(
        &self,
        request: HighlightRequest<'_>,
        raw_hash: &str,
    ) -> Option<FixtureBytes> {
        self.entry(request, raw_hash)?.read()
    }

    /// Asks the oracle, and leaves the result in the cache.
    pub(super) fn fresh(
        &self,
        request: HighlightRequest<'_>,
        raw_hash: &str,
    ) -> Answered<FixtureBytes> {
        let made = request
            .send(&mut self.highlighters.connect(Side::Oracle, &self.highlighters.oracle))?
            .map(|answer| {
                let fixture = Fixture {
                    vsctm_version: answer.version,
                    grammar: request.grammar.into(),
                    grammar_source_hash: raw_hash.into(),
                    source: request.source.into(),
                    themes: answer.themes,
                };
                let bytes = fixture.to_json().into_bytes();
                FixtureBytes { hash: sha256(&bytes), bytes, from_cache: false }
            });
        if let (Ok(made), Some(entry)) = (&made, self.entry(request, raw_hash)) {
            // A cache that is read-only or full only makes the next run slower.
            let _ = entry.write(made);
        }
        Ok(made)
    }

    fn entry(&self, request: HighlightRequest<'_>, raw_hash: &str) -> Option<CacheEntry> {
        let oracle = self.fingerprint.as_ref()?;
        let (engine, pins) = (env!("CARGO_PKG_VERSION"), &self.highlighters.inputs.key);
        let (grammar, themes) = (request.grammar, request.themes.join(" "));
        let key = sha256(format!("{engine}\n{pins}\n{oracle}\n{raw_hash}\n{grammar}\n{themes}"));
        Some(CacheEntry {
            path: self.highlighters.fixture_cache.join(format!("{grammar}-{}", &key[..32])),
            key,
        })
    }
}

/// A file in the cache: a fixture followed by a checksum, which is the key and the fixture's hash.
///
/// The checksum detects damage. Runs share the cache, so an entry is replaced atomically: a run that
/// met a half-written one would have to ask the oracle again.
struct CacheEntry {
    path: PathBuf,
    key: String,
}

impl CacheEntry {
    const CHECKSUM_BYTES: usize = 2 * 64;

    fn read(&self) -> Option<FixtureBytes> {
        let mut bytes = files::read_bytes(&self.path).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(Self::CHECKSUM_BYTES)?);
        let hash = sha256(&bytes);
        mark_used(&self.path);
        (checksum == self.checksum(&hash)).then_some(FixtureBytes { bytes, hash, from_cache: true })
    }

    fn write(&self, made: &FixtureBytes) -> Result<(), FileError> {
        files::write(&self.path, [&made.bytes[..], &self.checksum(&made.hash)].concat())
    }

    fn checksum(&self, hash: &str) -> Vec<u8> {
        [&self.key, hash].concat().into_bytes()
    }
}
