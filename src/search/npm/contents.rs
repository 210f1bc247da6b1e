//! Checks that npm really installed what its lock lists: [`check_contents`].

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::pins::{LOCK, MANIFEST};
use crate::FileError;
use crate::support::files;

#[derive(Deserialize)]
struct LockedPackages {
    packages: BTreeMap<String, LockedPackage>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LockedPackage {
    integrity: String,
    /// npm may leave out a package with any of these.
    optional: bool,
    dev_optional: bool,
    extraneous: bool,
    peer: bool,
}

/// Each package in `root` must be there with its files whole. Those whose tarballs are in
/// `npm_cache` are compared with them byte for byte.
pub(super) fn check_contents(root: &Path, npm_cache: &Path) -> Result<(), FileError> {
    let LockedPackages { packages } = files::read_json(&root.join(LOCK))?;
    for (key, package) in packages.iter().filter(|(key, _)| key.starts_with("node_modules/")) {
        let folder = root.join(key);
        if (package.optional || package.dev_optional || package.extraneous || package.peer)
            && !folder.exists()
        {
            continue;
        }
        let integrity = package.integrity.parse().ok().filter(|_| !package.integrity.is_empty());
        match integrity
            .and_then(|hash| cacache::read_hash_sync(npm_cache.join("_cacache"), &hash).ok())
        {
            Some(tarball) => compare(&tarball, &folder).map_err(FileError::on("trust", &folder))?,
            None => check_without_tarball(&folder)?,
        }
    }
    Ok(())
}

fn compare(tarball: &[u8], folder: &Path) -> io::Result<()> {
    for entry in tar::Archive::new(GzDecoder::new(tarball)).entries()? {
        let mut entry = entry?;
        let name = PathBuf::from_iter(entry.path()?.iter().skip(1));
        // npm renames `.gitignore`, and may change the line ends of a package's commands.
        let is_read =
            ["json", "js", "mjs", "cjs", "wasm"].iter().any(|end| files::has_extension(&name, end));
        let mut packed = Vec::new();
        if is_read
            && entry.read_to_end(&mut packed)? > 0
            && !packed.starts_with(b"#!")
            && !fs::read(folder.join(&name)).is_ok_and(|installed| installed == packed)
        {
            return Err(io::Error::other(format!(
                "its {} is not as in the tarball",
                name.display()
            )));
        }
    }
    Ok(())
}

/// Without the tarball, this can only check that the manifest parses and that no data file is
/// empty.
fn check_without_tarball(folder: &Path) -> Result<(), FileError> {
    files::read_json::<IgnoredAny>(&folder.join(MANIFEST))?;
    for path in files::walk(folder).flatten().map(walkdir::DirEntry::into_path) {
        let is_data = files::has_extension(&path, "json") || files::has_extension(&path, "wasm");
        if is_data && path.metadata().is_ok_and(|file| file.len() == 0) {
            return Err(FileError::on("trust", &path)(io::Error::other("it is empty")));
        }
    }
    Ok(())
}
