//! Everything that a run prints or saves goes through this module, which removes secrets from it.
//!
//! Colour obeys NO_COLOR and similar variables. A closed pipe is not an error, because it means
//! that the reader has seen enough.

use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use super::files;
use super::files::FileError;
use super::secrets::redact;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const STRONG: Style = Style::new().bold();

static STDOUT_ERROR: Mutex<Option<io::Error>> = Mutex::new(None);

pub(crate) fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Prints a line to standard output.
pub(crate) fn say(text: impl Display) {
    record_error(writeln!(anstream::stdout().lock(), "{}", sanitise(text)));
}

/// Prints a line to standard error.
pub(crate) fn warn(text: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{}", sanitise(text));
}

/// Prints a command's result for another program to read.
pub(crate) fn emit(text: impl Display) {
    record_error(io::stdout().lock().write_all(redact(&text.to_string()).as_bytes()));
}

fn record_error(written: io::Result<()>) {
    if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        STDOUT_ERROR.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
    }
}

/// Fails if anything that was printed to standard output did not get there.
pub(crate) fn finish() -> Result<(), FileError> {
    record_error(io::stdout().flush());
    let error = STDOUT_ERROR.lock().unwrap_or_else(PoisonError::into_inner).take();
    error.map_or(Ok(()), Err).map_err(FileError::on("write", Path::new("standard output")))
}

/// Whether `path` is a device or a pipe, which is appended to and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    // These lead to a regular file when the shell has redirected them to one.
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|descriptors| path.starts_with(descriptors));
    is_descriptor || (path.exists() && !path.is_file() && !path.is_dir())
}

/// Replaces a file atomically, or appends to a stream.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), FileError> {
    if is_stream(path) { append(path, text) } else { files::write(path, &*redact(text)) }
}

pub(crate) fn append(path: &Path, text: &str) -> Result<(), FileError> {
    let text = redact(text);
    // Reopening a descriptor that is redirected to a file would give it a separate file position.
    let written = match path.to_str() {
        Some("/dev/stdout" | "/dev/fd/1") => io::stdout().write_all(text.as_bytes()),
        Some("/dev/stderr" | "/dev/fd/2") => io::stderr().write_all(text.as_bytes()),
        _ => OpenOptions::new()
            .append(true)
            .create(true)
            .open(path)
            .and_then(|mut file| file.write_all(text.as_bytes())),
    };
    written.map_err(FileError::on("write", path))
}

/// Removes an earlier output. A link was made by the user, so it stays and its target is emptied.
pub(crate) fn remove(path: &Path) -> Result<(), FileError> {
    let removed = match path.is_file() && !is_stream(path) {
        true if path.is_symlink() => File::create(path).map(drop),
        true => fs::remove_file(path),
        false => Ok(()),
    };
    // Another run in the same project may have removed it first.
    let error = removed.map_err(FileError::on("remove", path)).err();
    error.filter(|error| !error.is_not_found()).map_or(Ok(()), Err)
}

/// A file that grows line by line, such as the trace.
pub(crate) struct LineFile {
    path: PathBuf,
    file: BufWriter<File>,
}

impl LineFile {
    /// Replaces any old file instead of truncating it, because another run may still be writing to
    /// it.
    pub(crate) fn create(path: &Path) -> Result<Self, FileError> {
        let temporary = path.with_added_extension(std::process::id().to_string());
        let file = BufWriter::with_capacity(64 * 1024, files::create(&temporary)?);
        fs::rename(temporary, path).map_err(FileError::on("write", path))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub(crate) fn write_line(&mut self, line: &str) -> Result<(), FileError> {
        writeln!(self.file, "{}", redact(line)).map_err(FileError::on("write", &self.path))
    }

    pub(crate) fn flush(&mut self) -> Result<(), FileError> {
        self.file.flush().map_err(FileError::on("write", &self.path))
    }
}

pub(crate) fn is_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Removes secrets, and escapes what GitHub Actions would run as a workflow command: `::` at the
/// start of a line, however indented, and `##[` anywhere.
fn sanitise(text: impl Display) -> String {
    let text = redact(&text.to_string()).into_owned();
    if !is_github_actions() {
        return text;
    }
    let escape = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen("::", "> ::", 1),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(escape).collect::<String>().replace("##[", "## [")
}
