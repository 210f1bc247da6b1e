//! The REPL's history on disk. Only its owner can read it, and it never holds a token.

use std::io;
use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

use reedline::{FileBackedHistory, History, HistoryItem};
use regex::Regex;

use crate::support::{files, secrets};

const MAX_ENTRIES: usize = 2000;
/// Stands for a line break inside an entry, as in reedline's own files.
const LINE_BREAK: &str = "<\\n>";

/// Anything that looks like a token is removed too, because a failed `connect` does not register
/// its token for redaction.
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b[0-9a-fA-F]{32}\b").expect("valid"));

/// Loads the saved entries. The history has no file of its own, so reedline never writes a token.
pub(super) fn load() -> FileBackedHistory {
    let mut history = FileBackedHistory::new(MAX_ENTRIES).unwrap_or_default();
    for line in saved_lines() {
        let _ = history.save(HistoryItem::from_command_line(line.replace(LINE_BREAK, "\n")));
    }
    history
}

pub(super) fn add(entry: &str) -> io::Result<()> {
    let mut lines = saved_lines();
    lines.push(entry.replace('\n', LINE_BREAK));
    lines.dedup();
    let text = lines[lines.len().saturating_sub(MAX_ENTRIES)..].join("\n") + "\n";

    // A temporary file is readable by its owner alone, and stays so under its new name.
    std::fs::create_dir_all(files::cache_dir())?;
    let mut file = tempfile::NamedTempFile::new_in(files::cache_dir())?;
    file.write_all(secrets::redact(&TOKEN.replace_all(&text, "[token]")).as_bytes())?;
    Ok(file.persist(path()).map(drop)?)
}

fn saved_lines() -> Vec<String> {
    files::read_text(&path()).unwrap_or_default().lines().map(str::to_owned).collect()
}

fn path() -> PathBuf {
    files::cache_dir().join("repl-history")
}
