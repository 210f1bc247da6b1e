//! Unpacks a release archive with its modes and links, and refuses paths that lead outside the
//! root.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use flate2::read::MultiGzDecoder;
use tar::EntryType;
use zip::ZipArchive;

use crate::Deadline;
use crate::support::files::MIB;

const MAX_ENTRIES: usize = 100_000;
const MAX_UNPACKED_BYTES: u64 = 2048 * MIB as u64;
/// Programs compress about 3 to 1, and a zip bomb about 1000 to 1. Small archives are exempt.
const MAX_RATIO: u64 = 100;
const RATIO_EXEMPT_BYTES: u64 = 64 * MIB as u64;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Zip,
    TarGz,
}

pub(super) fn unpack(
    archive: &Path,
    format: Format,
    root: &Path,
    deadline: &Deadline,
) -> io::Result<()> {
    let file = File::open(archive)?;
    let in_proportion = file.metadata()?.len().saturating_mul(MAX_RATIO);
    let mut tree = UnpackedTree {
        root,
        deadline,
        entries_left: MAX_ENTRIES,
        bytes_left: in_proportion.clamp(RATIO_EXEMPT_BYTES, MAX_UNPACKED_BYTES),
        links: Vec::new(),
    };
    match format {
        Format::Zip => unpack_zip(file, &mut tree)?,
        Format::TarGz => unpack_tar(file, &mut tree)?,
    }
    tree.make_links()
}

fn unpack_zip(file: File, tree: &mut UnpackedTree) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(file))?;
    // A ZIP lists its entries, so one that is over a limit is refused before anything is written.
    for index in 0..archive.len() {
        tree.count_entry(archive.by_index_raw(index)?.size())?;
    }
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        // Windows PowerShell writes backslashes.
        let name = entry.name()?.replace('\\', "/");
        let path = tree.prepare_path(&name)?;
        let (size, mode) = (entry.size(), entry.unix_mode());
        if name.ends_with('/') {
            fs::create_dir_all(&path)?;
        } else if entry.is_symlink() {
            let target = io::read_to_string(entry.take(4096))?.into();
            tree.links.push(Link { name, path, target });
        } else if write_file(&path, (&mut entry).take(size + 1), mode)? > size {
            return Err(io::Error::other(format!(
                "`{name}` unpacks past its declared size, the limit for an entry"
            )));
        }
    }
    Ok(())
}

fn unpack_tar(file: File, tree: &mut UnpackedTree) -> io::Result<()> {
    // An entry's size does not cover its name and attributes, so the whole stream is limited too.
    let stream = MultiGzDecoder::new(file).take(2 * tree.bytes_left);
    let mut archive = tar::Archive::new(stream);
    for entry in archive.entries()? {
        let entry = entry?;
        tree.count_entry(entry.size())?;
        let name = entry.path()?.display().to_string();
        let path = tree.prepare_path(&name)?;
        let target = entry.link_name()?.unwrap_or_default().into_owned();
        match entry.header().entry_type() {
            EntryType::Directory => fs::create_dir_all(&path)?,
            EntryType::Symlink => tree.links.push(Link { name, path, target }),
            EntryType::Link => fs::hard_link(tree.prepare_path(&target.to_string_lossy())?, &path)?,
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                let mode = entry.header().mode().ok();
                write_file(&path, entry, mode)?;
            }
            // Devices, pipes and archive-wide attributes are no part of a program.
            _ => {}
        }
    }
    // Read to the end, where the gzip checksum is verified.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop)
}

/// The folder being unpacked into, and how much of each limit is left.
struct UnpackedTree<'a> {
    root: &'a Path,
    deadline: &'a Deadline,
    entries_left: usize,
    bytes_left: u64,
    links: Vec<Link>,
}

struct Link {
    name: String,
    path: PathBuf,
    target: PathBuf,
}

impl UnpackedTree<'_> {
    /// Counts an entry of this size against the limits.
    fn count_entry(&mut self, size: u64) -> io::Result<()> {
        let over = |limit| io::Error::other(format!("it is over the limit of {limit}"));
        self.entries_left = (self.entries_left.checked_sub(1))
            .ok_or_else(|| over(format!("{MAX_ENTRIES} entries")))?;
        self.bytes_left = (self.bytes_left.checked_sub(size))
            .ok_or_else(|| over(format!("2 GiB or {MAX_RATIO} times its own size, unpacked")))?;
        Ok(())
    }

    /// Returns the path for an entry, and creates its parent folders.
    fn prepare_path(&self, name: &str) -> io::Result<PathBuf> {
        self.deadline.check().map_err(io::Error::other)?;
        let descends = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(descends) {
            let message = format!("the entry `{name}` leads outside the archive's root");
            return Err(io::Error::other(message));
        }
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.root))?;
        Ok(path)
    }

    /// Links are created after all files and folders, so nothing is ever written through one.
    #[expect(
        clippy::disallowed_methods,
        reason = "long and short paths must have one form to compare"
    )]
    fn make_links(self) -> io::Result<()> {
        for Link { path, target, .. } in &self.links {
            link(target, path)?;
        }
        let root = fs::canonicalize(self.root)?;
        let stays =
            |link: &Link| fs::canonicalize(&link.path).is_ok_and(|to| to.starts_with(&root));
        match self.links.iter().find(|link| !stays(link)) {
            Some(Link { name, target, .. }) => Err(io::Error::other(format!(
                "the link `{name}` to `{}` leads outside the archive's root, or to nothing",
                target.display()
            ))),
            None => Ok(()),
        }
    }
}

/// Returns the number of bytes written.
fn write_file(path: &Path, mut contents: impl Read, mode: Option<u32>) -> io::Result<u64> {
    let written = io::copy(&mut contents, &mut File::create(path)?)?;
    set_mode(path, mode).map(|()| written)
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
