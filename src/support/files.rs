//! The one place that reads and writes users' files. Its errors are [`FileError`]s.

use std::fs::File;
use std::io::{Read, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs_io::DecodeReaderBytesBuilder;
use miette::Diagnostic;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::blame::{Blame, Blamed};
use super::sharing::retry_if_in_use;

pub(crate) const MIB: usize = 1 << 20;
pub(crate) const MAX_FILE_BYTES: u64 = 64 * MIB as u64;

/// A file could not be read, parsed or written.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("cannot {action} {}: {cause}", path.display())]
#[diagnostic(code(rhaiform::file), help("{}", self.next_step()))]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// For `map_err`: `action` completes "cannot … `path`".
    pub(crate) fn on<E: Into<io::Error>>(
        action: &'static str,
        path: &Path,
    ) -> impl FnOnce(E) -> Self {
        move |cause| Self { action, path: path.to_owned(), cause: cause.into() }
    }

    pub(crate) fn is_not_found(&self) -> bool {
        self.cause.kind() == io::ErrorKind::NotFound
    }

    fn next_step(&self) -> &'static str {
        match self.blame() {
            Blame::Setup => "check that the disk has room, and that this user may use the file",
            _ if self.is_not_found() => {
                "check the path; in a script, a relative path starts from the script's folder"
            }
            _ => "correct the file, or name another one",
        }
    }
}

impl Blamed for FileError {
    fn blame(&self) -> Blame {
        use io::ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        match self.cause.kind() {
            StorageFull | QuotaExceeded | ReadOnlyFilesystem | PermissionDenied => Blame::Setup,
            _ => Blame::Script,
        }
    }

    /// The app may not have written the file yet.
    fn can_retry(&self) -> bool {
        self.blame() == Blame::Script
    }
}

/// Opens a regular file. Pipes and devices are refused, because they could block or never end.
pub(crate) fn open(path: &Path) -> Result<File, FileError> {
    let opened = retry_if_in_use(|| match fs::metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a regular file")),
    });
    opened.map_err(FileError::on("read", path))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut file = open(path)?;
    let mut bytes = Vec::new();
    let read = file.metadata().and_then(|metadata| match metadata.len() <= MAX_FILE_BYTES {
        true => file.read_to_end(&mut bytes),
        false => Err(io::Error::other("it is over the limit of 64 MiB for a file")),
    });
    read.map_err(FileError::on("read", path))?;
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 with a byte-order mark, as UTF-8 without the mark.
pub(crate) fn decoder(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The whole text of `bytes`, as the [`decoder`] reads it.
pub(crate) fn decode(bytes: &[u8]) -> io::Result<String> {
    let mut text = String::with_capacity(bytes.len());
    decoder(bytes)
        .read_to_string(&mut text)
        .map_err(|cause| io::Error::new(cause.kind(), "it is not UTF-8 text; save it as UTF-8"))?;
    Ok(text)
}

/// The bytes of a file, unpacked if its name ends in `.gz`.
pub(crate) fn read_unpacked(path: &Path) -> Result<Vec<u8>, FileError> {
    const MAX_UNPACKED_BYTES: usize = 16 * MIB;
    let packed = read_bytes(path)?;
    if !has_extension(path, "gz") {
        return Ok(packed);
    }
    let mut bytes = Vec::new();
    let mut unpacker =
        flate2::read::GzDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES as u64 + 1);
    let unpacked =
        unpacker.read_to_end(&mut bytes).and_then(|size| match size <= MAX_UNPACKED_BYTES {
            true => Ok(bytes),
            false => Err(io::Error::other("it comes to over the limit of 16 MiB")),
        });
    unpacked.map_err(FileError::on("unpack", path))
}

/// Reads text as editors save it: see [`decode`]. CRLF becomes LF.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let text = decode(&read_bytes(path)?).map_err(FileError::on("read", path))?;
    Ok(text.replace("\r\n", "\n"))
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    serde_json::from_str(&read_text(path)?).map_err(FileError::on("parse", path))
}

/// Replaces `path` atomically, so that a kill or a full disk leaves the old file intact.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    // Write through a link or to a device such as /dev/null, instead of replacing it.
    let written = match path.exists() && !path.is_file() {
        true => fs::write(path, contents),
        false => replace(&link_target(path), contents.as_ref()),
    };
    written.map_err(FileError::on("write", path))
}

/// The file that `path` leads to, even if it is a link to a file that does not exist yet.
fn link_target(path: &Path) -> PathBuf {
    real_path(path).unwrap_or_else(|_| match fs::read_link(path) {
        Ok(target) => parent(path).join(target),
        Err(_) => path.to_owned(),
    })
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    fs::create_dir_all(parent(path))?;
    let mut temporary =
        tempfile::Builder::new().make_in(parent(path), |at| File::create_new(at))?;
    if let Ok(old) = fs::metadata(path) {
        // These may fail: only root can change the owner, and some file systems have no
        // permissions.
        #[cfg(unix)]
        let _ = fchown(&temporary, Some(old.uid()), Some(old.gid()));
        let _ = temporary.as_file().set_permissions(old.permissions());
    }
    temporary.write_all(contents)?;
    temporary.as_file().sync_all()?;
    let temporary = temporary.into_temp_path();
    retry_if_in_use(|| fs::rename(&temporary, path))
}

/// Writes `path` unless something is there already, and returns whether it did.
pub(crate) fn write_new(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool, FileError> {
    let is_free = fs::symlink_metadata(path).is_err();
    is_free.then(|| write(path, contents)).transpose().map(|_| is_free)
}

/// Saves `text` without replacing anything, and returns where it went. If `path` already holds
/// something else, the text goes to the next free name: `found.rhai`, then `found-2.rhai`.
pub(crate) fn write_to_free_name(path: &Path, text: &str) -> Result<PathBuf, FileError> {
    let numbered = (2..).map(|number| {
        let name = path.with_file_name(format!("{}-{number}", stem(path)));
        name.with_added_extension(path.extension().unwrap_or_default())
    });
    let is_free = |path: &PathBuf| {
        let loses_nothing = |old: Vec<u8>| old.is_empty() || old == text.as_bytes();
        !path.exists() || read_bytes(path).is_ok_and(loses_nothing)
    };
    let mut names = std::iter::once(path.to_owned()).chain(numbered);
    let free = names.find(is_free).expect("the numbers do not run out");
    write(&free, text).map(|()| free)
}

/// Creates or empties a file that is written bit by bit, such as a log.
pub(crate) fn create(path: &Path) -> Result<File, FileError> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| File::create(path)).map_err(FileError::on("write", path))
}

pub(crate) fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(FileError::on("create", path))
}

/// Writes two-space JSON with a final newline.
pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), FileError> {
    let json = serde_json::to_string_pretty(value).map_err(FileError::on("write", path))?;
    write(path, json + "\n")
}

/// Lists the files directly in `folder` that end in `.extension`, ignoring case, sorted by name.
///
/// Dot files are left out: editors and macOS keep their own data in them.
pub(crate) fn list(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, FileError> {
    Ok(list_all(folder)?.into_iter().filter(|path| has_extension(path, extension)).collect())
}

/// Like [`list`], whatever the files end in.
pub(crate) fn list_all(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(FileError::on("list", folder))? {
        let entry = entry.map_err(FileError::on("list", folder))?;
        let path = entry.path();
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !hidden && !path.is_dir() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// Walks the files at any depth under `folder` in name order. It follows links and skips dot files.
pub(crate) fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let visible = entries
        .into_iter()
        .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The absolute path with links resolved, as a user would type it: on Windows, without `\\?\`.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf, FileError> {
    dunce::canonicalize(path).map_err(FileError::on("find", path))
}

/// The [`real_path`], or `path` as it is if nothing is there.
pub(crate) fn real_path_or_same(path: &Path) -> PathBuf {
    real_path(path).unwrap_or_else(|_| path.to_owned())
}

/// The folder that `path` is in.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file's name without its extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The folder that compiled-in files are unpacked into, and the start of their [`display`] names.
pub(crate) const COMPILED_IN: &str = "(compiled-in)";

pub(crate) fn is_compiled_in(path: &Path) -> bool {
    path.iter().any(|part| part == COMPILED_IN)
}

/// A path as messages show it: without `..`, and from the working directory if it is below that.
pub(crate) fn display(path: &Path) -> String {
    let full = real_path_or_same(path);
    let here = real_path(Path::new(".")).unwrap_or_default();
    let base = full
        .ancestors()
        .find(|folder| folder.ends_with(COMPILED_IN))
        .and_then(Path::parent)
        .unwrap_or(&here);
    match full.strip_prefix(base) {
        Ok(short) if short.as_os_str().is_empty() => ".".to_owned(),
        Ok(short) => short.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"),
        Err(_) => full.display().to_string(),
    }
}

/// Where installed packages and generated fixtures live.
pub(crate) fn cache_dir() -> PathBuf {
    match std::env::var_os("RHAIFORM_CACHE_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => std::path::absolute(&folder).unwrap_or_else(|_| folder.into()),
        None => dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("rhaiform"),
    }
}
