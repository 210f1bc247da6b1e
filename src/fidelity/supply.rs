//! A [`Supply`] gives the oracle's fixture for a sample, from the cache when it can.

use std::fs;
use std::path::PathBuf;

use super::client::{Client, Request};
use super::error::Failure;
use super::{FidelityError, Fixture, Rig};
use crate::FileError;
use crate::provenance::sha256;
use crate::support::files;

/// The bytes of a fixture's file.
pub(super) struct Made {
    pub(super) bytes: Vec<u8>,
    pub(super) hash: String,
    pub(super) from_cache: bool,
}

pub(super) struct Supply<'a> {
    oracle: Client<'a>,
    fingerprint: Option<String>,
    rig: &'a Rig<'a>,
}

impl<'a> Supply<'a> {
    pub(super) fn new(rig: &'a Rig<'a>) -> Self {
        Self { oracle: Client::oracle(rig), fingerprint: rig.oracle.fingerprint(), rig }
    }

    pub(super) fn cached_or_fresh(
        &mut self,
        request: Request<'_>,
        raw_hash: &str,
    ) -> Result<Result<Made, Failure>, FidelityError> {
        match self.cached(request, raw_hash) {
            Some(made) => Ok(Ok(made)),
            None => self.fresh(request, raw_hash),
        }
    }

    pub(super) fn cached(&self, request: Request<'_>, raw_hash: &str) -> Option<Made> {
        self.entry(request, raw_hash)?.read()
    }

    /// Asks the oracle, and leaves the result in the cache.
    pub(super) fn fresh(
        &mut self,
        request: Request<'_>,
        raw_hash: &str,
    ) -> Result<Result<Made, Failure>, FidelityError> {
        let made = self.oracle.ask(request)?.map(|answer| {
            let fixture = Fixture {
                vsctm_version: answer.version,
                grammar: request.grammar.into(),
                grammar_source_hash: raw_hash.into(),
                source: request.source.into(),
                themes: answer.themes,
            };
            let bytes = fixture.to_json().into_bytes();
            Made { hash: sha256(&bytes), bytes, from_cache: false }
        });
        if let (Ok(made), Some(entry)) = (&made, self.entry(request, raw_hash)) {
            entry.write(made)?;
        }
        Ok(made)
    }

    fn entry(&self, request: Request<'_>, raw_hash: &str) -> Option<Entry> {
        let oracle = self.fingerprint.as_ref()?;
        let (engine, pins) = (env!("CARGO_PKG_VERSION"), &self.rig.packages.key);
        let (grammar, themes) = (request.grammar, request.themes.join(" "));
        let key = sha256(format!("{engine}\n{pins}\n{oracle}\n{raw_hash}\n{grammar}\n{themes}"));
        Some(Entry { path: self.rig.fixture_cache.join(format!("{grammar}-{}", &key[..32])), key })
    }
}

/// A file in the cache: a fixture, then a seal of its key and its hash.
///
/// The seal exposes any damage, a write that was cut short included, so writing need not be atomic.
struct Entry {
    path: PathBuf,
    key: String,
}

impl Entry {
    const SEAL_BYTES: usize = 2 * 64;

    fn read(&self) -> Option<Made> {
        let mut bytes = files::read_bytes(&self.path).ok()?;
        let seal = bytes.split_off(bytes.len().checked_sub(Self::SEAL_BYTES)?);
        let hash = sha256(&bytes);
        (seal == self.seal(&hash)).then_some(Made { bytes, hash, from_cache: true })
    }

    fn write(&self, made: &Made) -> Result<(), FileError> {
        let folder = self.path.parent().map_or(Ok(()), fs::create_dir_all);
        let sealed = [&made.bytes[..], &self.seal(&made.hash)].concat();
        folder
            .and_then(|()| fs::write(&self.path, sealed))
            .map_err(FileError::on("write", &self.path))
    }

    fn seal(&self, hash: &str) -> Vec<u8> {
        [&self.key, hash].concat().into_bytes()
    }
}
