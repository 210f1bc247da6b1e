//! Finds the config folder, and reads those [`Settings`] that apply to a headless terminal.

use std::path::{Path, PathBuf};
use std::{env, fs, io, path};

use super::quirks::Quirks;
use crate::support::files;
use crate::support::files::FileError;

const OFF: &[&str] = &["0", "false", "no", "off"];
const SCROLLBACK_CHOICES: [usize; 7] = [1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];

/// Finds and creates the config folder. The default is our own, so a real Nebula's is never
/// touched.
pub(super) fn config_dir() -> io::Result<PathBuf> {
    let named = ["PEBREL_CONFIG_DIR", "NEBULA_CONFIG_DIR"]
        .into_iter()
        .find_map(|name| env::var_os(name).filter(|folder| !folder.is_empty()));
    let folder = match named {
        Some(folder) => path::absolute(folder)?,
        None => {
            let folder = files::cache_dir().join("runtime");
            eprintln!("config folder: {}", folder.display());
            folder
        }
    };
    fs::create_dir_all(&folder)
        .map_err(FileError::on("create", &folder))
        .map_err(io::Error::other)?;
    Ok(folder)
}

pub(super) struct Settings {
    pub(super) shell: Option<String>,
    pub(super) restore_session: bool,
    /// Whether a restored pane starts its agent again.
    pub(super) resume_ai: bool,
    /// Whether `tab.new` without a window opens one.
    pub(super) use_new_window: bool,
    pub(super) scrollback_lines: usize,
    pub(super) quirks: Quirks,
}

impl Settings {
    pub(super) fn load(config_dir: &Path) -> io::Result<Self> {
        let quirks = Quirks::from_environment()?;
        for name in ["pebrel_settings.txt", "nebula_settings.txt"] {
            match files::read_text(&config_dir.join(name)) {
                Err(error) if error.is_not_found() => {}
                text => return Ok(Self::parse(&text.map_err(io::Error::other)?, quirks)),
            }
        }
        Ok(Self::parse("", quirks))
    }

    /// Unknown keys and invalid values are ignored.
    fn parse(text: &str, quirks: Quirks) -> Self {
        let value = |key: &str| {
            let mut pairs = text.lines().rev().filter_map(|line| line.split_once('='));
            let (_, value) = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key))?;
            Some(value.trim())
        };
        let is_one_of = |key, words: &[&str]| {
            value(key).is_some_and(|value| words.contains(&value.to_lowercase().as_str()))
        };
        Self {
            shell: value("shell").filter(|id| !id.is_empty()).map(str::to_owned),
            restore_session: !is_one_of("restore_session", OFF),
            resume_ai: !is_one_of("resume_ai", OFF),
            use_new_window: is_one_of("windowing_behavior", &["use_new"]),
            scrollback_lines: value("scrollback_lines")
                .and_then(|lines| lines.parse().ok())
                .filter(|lines| SCROLLBACK_CHOICES.contains(lines))
                .unwrap_or(10_000),
            quirks,
        }
    }
}
