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
    "defects.mjs",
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

/// These are apart from the others, since no fixture depends on them.
const SCREEN_SCRIPTS: &[(&str, &str)] = scripts![
    "screens/ghostty.mjs",
    "screens/protocol.mjs",
    "screens/unsettled.mjs",
    "screens/xterm-js.mjs",
];

pub(crate) static SCRIPTS_HASH: LazyLock<String> = LazyLock::new(|| hash_of(SCRIPTS));

fn hash_of(scripts: &[(&str, &str)]) -> String {
    sha256(String::from_iter(scripts.iter().map(|(_, text)| *text)))
}

/// Writes `script` to the cache with those that it imports, and returns its path.
pub(super) fn unpack_script(script: &str, cache: &Cache) -> Result<PathBuf, FileError> {
    let scripts = if script.starts_with("screens/") { SCREEN_SCRIPTS } else { SCRIPTS };
    let folder = cache.filled(CacheSection::Scripts, &hash_of(scripts), |folder| {
        scripts.iter().try_for_each(|(path, text)| files::write(&folder.join(path), text))
    })?;
    Ok(folder.join(script))
}
