//! Checks that npm really installed what its lock lists: [`check_contents`].

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::GzDecoder;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::catalogue::{GRAMMARS, THEMES};
use super::npm::{LOCK, MANIFEST};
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
pub(super) fn check_contents(root: &Path, npm_cache: Option<&Path>) -> Result<(), FileError> {
    let LockedPackages { packages } = files::read_json(&root.join(LOCK))?;
    for (key, package) in packages.iter().filter(|(key, _)| key.starts_with("node_modules/")) {
        let folder = root.join(key);
        if (package.optional || package.dev_optional || package.extraneous || package.peer)
            && !folder.exists()
        {
            continue;
        }
        match npm_cache.and_then(|cache| open_tarball(cache, &package.integrity)) {
            Some(tarball) => compare(tarball, &folder).map_err(FileError::on("trust", &folder))?,
            None => check_alone(&folder)?,
        }
    }
    Ok(())
}

/// npm keeps each tarball under its hash.
fn open_tarball(npm_cache: &Path, integrity: &str) -> Option<File> {
    let (algorithm, hash) = integrity.split(' ').next()?.split_once('-')?;
    let hash = hex::encode(BASE64_STANDARD.decode(hash).ok()?);
    let parts =
        ["_cacache", "content-v2", algorithm, hash.get(..2)?, hash.get(2..4)?, hash.get(4..)?];
    File::open(npm_cache.join(PathBuf::from_iter(parts))).ok()
}

fn compare(tarball: File, folder: &Path) -> io::Result<()> {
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

/// What can be told without the tarball: that the JSON parses, and that the code is not empty.
fn check_alone(folder: &Path) -> Result<(), FileError> {
    files::read_json::<IgnoredAny>(&folder.join(MANIFEST))?;
    for kind in [GRAMMARS, THEMES] {
        if let Some((package, inside)) = kind.pinned_folder.split_once('/')
            && folder.ends_with(package)
        {
            for path in files::list(&folder.join(inside), "json")? {
                files::read_json::<IgnoredAny>(&path)?;
            }
        }
    }
    for path in ["index.js", "release/main.js", "release/onig.wasm"].map(|name| folder.join(name)) {
        if path.metadata().is_ok_and(|file| file.len() == 0) {
            return Err(FileError::on("trust", &path)(io::Error::other("it is empty")));
        }
    }
    Ok(())
}
