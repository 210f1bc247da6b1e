//! SHA-256 of bytes, files and trees, as lowercase hex. Hashes cover raw bytes.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use globset::GlobBuilder;
use miette::Diagnostic;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::support::blame::{Blame, Blamed};
use crate::support::files;
use crate::{Deadline, FileError, Stopped};

/// Why a file or a tree has no hash.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is described by its message")]
pub enum HashError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
    #[error("`{glob}` is not a glob: {cause}")]
    #[diagnostic(code(rhaiform::glob), help("a glob has `*`, `**`, `?`, `[abc]` or `{{a,b}}`"))]
    Glob { glob: String, cause: String },
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
}

impl Blamed for HashError {
    fn blame(&self) -> Blame {
        match self {
            Self::File(error) => error.blame(),
            Self::Glob { .. } => Blame::Script,
            Self::Stopped(stopped) => stopped.blame(),
        }
    }

    fn can_retry(&self) -> bool {
        matches!(self, Self::File(error) if error.can_retry())
    }
}

/// The hash of `bytes`.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The hash of a regular file of any size.
pub fn sha256_file(path: &Path, deadline: &Deadline) -> Result<String, HashError> {
    let mut file = files::open(path)?;
    let (mut hasher, mut chunk) = (Sha256::new(), vec![0; 64 * 1024]);
    loop {
        deadline.check()?;
        match file.read(&mut chunk).map_err(FileError::on("read", path))? {
            0 => return Ok(hex::encode(hasher.finalize())),
            read => hasher.update(&chunk[..read]),
        }
    }
}

/// The hash of each file under `folder` that `glob` matches, by its path from there.
///
/// Paths use `/` on every system. `*` stays within a folder and `**` does not. Dot files are left
/// out: editors and macOS keep their own data in them.
pub fn sha256_tree(
    folder: &Path,
    glob: &str,
    deadline: &Deadline,
) -> Result<BTreeMap<String, String>, HashError> {
    let matcher = GlobBuilder::new(glob)
        .literal_separator(true)
        .case_insensitive(true)
        .build()
        .map_err(|error| HashError::Glob { glob: glob.into(), cause: error.kind().to_string() })?
        .compile_matcher();
    let depth = if glob.contains("**") { usize::MAX } else { glob.split('/').count() };
    let entries = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).into_iter();
    let mut hashes = BTreeMap::new();
    for entry in entries.filter_entry(|e| !e.file_name().as_encoded_bytes().starts_with(b".")) {
        deadline.check()?;
        let entry = entry.map_err(FileError::on("list", folder))?;
        let name = with_slashes(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        if !entry.file_type().is_dir() && matcher.is_match(&name) {
            hashes.insert(name, sha256_file(entry.path(), deadline)?);
        }
    }
    Ok(hashes)
}

/// Adds the `sha256:` prefix that hashes have in fixtures and locks.
pub(crate) fn labelled(hash: &str) -> String {
    format!("sha256:{hash}")
}

pub(crate) fn with_slashes(relative: &Path) -> String {
    relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn hashing_a_file_matches_hashing_its_bytes_and_obeys_the_deadline() {
        assert_eq!(
            sha256("abc"),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
        );
        let folder = tempfile::tempdir().unwrap();
        let (path, bytes) = (folder.path().join("big"), b"\xef\xbb\xbfa\r\n".repeat(50_000));
        files::write(&path, &bytes).unwrap();
        assert_eq!(sha256_file(&path, &Deadline::after(Duration::MAX)).unwrap(), sha256(bytes));
        let late = sha256_file(&path, &Deadline::after(Duration::ZERO));
        assert!(matches!(late, Err(HashError::Stopped(_))), "{late:?}");
    }

    #[test]
    fn a_tree_has_only_the_files_that_its_glob_matches() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.json", "b.txt", ".hidden.json", "deep/c.JSON"] {
            files::write(&folder.path().join(name), name).unwrap();
        }
        let tree = |glob| sha256_tree(folder.path(), glob, &Deadline::after(Duration::MAX));
        assert_eq!(tree("*.json").unwrap(), [("a.json".into(), sha256("a.json"))].into());
        assert_eq!(Vec::from_iter(tree("**/*.json").unwrap().keys()), ["a.json", "deep/c.JSON"]);
        assert!(matches!(tree("[a"), Err(HashError::Glob { .. })));
    }
}
