//! Unpacks a release ZIP, keeping modes and links, and refusing whatever would leave the root.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use crate::Deadline;
use crate::support::files::MIB;

const MAX_ENTRIES: usize = 100_000;
const MAX_UNPACKED_BYTES: u128 = 2048 * MIB as u128;
/// Programs pack about 3 to 1, and a bomb about 1000 to 1. Small archives may do as they like.
const MAX_RATIO: u128 = 100;
const RATIO_EXEMPT_BYTES: u128 = 64 * MIB as u128;

pub(super) fn unpack(zip: &Path, root: &Path, deadline: &Deadline) -> io::Result<()> {
    let file = File::open(zip)?;
    let packed = u128::from(file.metadata()?.len());
    let mut archive = ZipArchive::new(io::BufReader::new(file))?;
    check_limits(&mut archive, packed)?;

    let mut links = Vec::new();
    for index in 0..archive.len() {
        deadline.check().map_err(io::Error::other)?;
        let mut entry = archive.by_index(index)?;
        // Windows PowerShell writes backslashes.
        let name = entry.name()?.replace('\\', "/");
        let path = root.join(inside_root(&name)?);
        if name.ends_with('/') {
            fs::create_dir_all(&path)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        let (size, mode) = (entry.size(), entry.unix_mode());
        if entry.is_symlink() {
            links.push((name, path, io::read_to_string((&mut entry).take(4096))?));
        } else if io::copy(&mut (&mut entry).take(size + 1), &mut File::create(&path)?)? > size {
            return Err(io::Error::other(format!(
                "`{name}` unpacks past its declared size, the limit for an entry"
            )));
        } else {
            set_mode(&path, mode)?;
        }
    }
    // Links come last, and their folders already exist, so nothing is ever written through one.
    for (_, path, target) in &links {
        link(target, path)?;
    }
    let root = fs::canonicalize(root)?;
    match links
        .iter()
        .find(|(_, path, _)| !fs::canonicalize(path).is_ok_and(|to| to.starts_with(&root)))
    {
        Some((name, _, target)) => Err(io::Error::other(format!(
            "the link `{name}` to `{target}` leads outside the archive's root, or to nothing"
        ))),
        None => Ok(()),
    }
}

fn check_limits(archive: &mut ZipArchive<impl Read + io::Seek>, packed: u128) -> io::Result<()> {
    if archive.len() > MAX_ENTRIES {
        return Err(io::Error::other(format!("it is over the limit of {MAX_ENTRIES} entries")));
    }
    let mut unpacked = 0;
    for index in 0..archive.len() {
        unpacked += u128::from(archive.by_index_raw(index)?.size());
    }
    if unpacked > MAX_UNPACKED_BYTES.min(RATIO_EXEMPT_BYTES.max(packed * MAX_RATIO)) {
        return Err(io::Error::other(format!(
            "it unpacks to {} MiB, over the limit of 2 GiB or {MAX_RATIO} times its own size",
            unpacked / MIB as u128
        )));
    }
    Ok(())
}

fn inside_root(name: &str) -> io::Result<PathBuf> {
    let path = PathBuf::from(name);
    match path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        true => Ok(path),
        false => {
            Err(io::Error::other(format!("the entry `{name}` leads outside the archive's root")))
        }
    }
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as link;

#[cfg(unix)]
fn set_mode(path: &Path, mode: Option<u32>) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(mode.unwrap_or(0o644) & 0o777 | 0o400))
}

#[cfg(windows)]
fn set_mode(_path: &Path, _mode: Option<u32>) -> io::Result<()> {
    Ok(())
}
