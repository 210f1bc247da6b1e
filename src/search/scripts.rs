//! The Node adapters' scripts, which are compiled in and written to the cache to be run.

use std::path::PathBuf;
use std::sync::LazyLock;

use super::cache::{Cache, CacheSection};
use crate::FileError;
use crate::provenance::sha256;
use crate::support::files;

macro_rules! scripts {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/adapters/", $path)))),*]
    };
}

const SCRIPTS: &[(&str, &str)] = scripts![
    "protocol.mjs",
    "scanners.mjs",
    "shiki.mjs",
    "textmate.mjs",
    "vscode-textmate.mjs",
    "tracer/aim.mjs",
    "tracer/explain.mjs",
    "tracer/main.mjs",
    "tracer/random.mjs",
    "tracer/recorder.mjs",
    "tracer/replay.mjs",
    "tracer/rules.mjs",
    "tracer/sites.mjs",
    "tracer/strings.mjs",
    "tracer/styles.mjs",
    "tracer/unapplied.mjs",
];

pub(crate) static SCRIPTS_HASH: LazyLock<String> =
    LazyLock::new(|| sha256(String::from_iter(SCRIPTS.iter().map(|(_, text)| *text))));

/// The folder that has them all.
pub(super) fn unpack_scripts(cache: &Cache) -> Result<PathBuf, FileError> {
    cache.filled(CacheSection::Scripts, &SCRIPTS_HASH, |folder| {
        SCRIPTS.iter().try_for_each(|(path, text)| files::write(&folder.join(path), text))
    })
}
