//! A [`Baseline`]: the recorded report that a run must equal.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::flat::{Flat, flatten};
use super::rules::invalid;
use crate::FileError;
use crate::support::{files, output};

/// Which baseline a run belongs to.
#[derive(Debug, Clone)]
pub(crate) struct BaselineName {
    /// The platform's family, or `None` for the built-in runtime, which behaves the same
    /// everywhere.
    pub(crate) family: Option<String>,
    /// The shell that `--shell` asked for.
    pub(crate) shell: Option<String>,
}

pub(crate) struct Baseline {
    pub(super) path: PathBuf,
    /// This is `None` if the baseline has not been recorded yet.
    pub(super) recorded: Option<Flat>,
    /// Whether several platforms or shells share it. If so, it leaves out the `cross_platform`
    /// paths.
    pub(super) is_portable: bool,
    /// Whether it belongs to a platform family, rather than to the built-in runtime.
    pub(super) is_of_family: bool,
}

impl Baseline {
    /// Loads the file that `--update-golden` writes for `name`.
    pub(crate) fn own(folder: &Path, name: &BaselineName) -> Result<Self, FileError> {
        let shell = name.shell.as_ref().map(|shell| format!(".{shell}")).unwrap_or_default();
        let file = format!("{}{shell}.json", name.family.as_deref().unwrap_or("builtin"));
        // Windows and macOS ignore case in file names, so every system does here.
        let mut saved = files::list(folder, "json")?;
        saved.retain(|path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&file)));
        let (path, recorded) = match saved.as_slice() {
            [] => (folder.join(file), None),
            [path] => {
                let fields: Map<String, Value> = files::read_json(path)?;
                (path.clone(), Some(flatten(&fields).map_err(invalid(path))?))
            }
            [first, duplicate, ..] => {
                let duplicate = files::display(duplicate);
                return Err(invalid(first)(format!(
                    "{duplicate} differs only in case; remove one"
                )));
            }
        };
        Ok(Self {
            path,
            recorded,
            is_portable: name.family.is_none(),
            is_of_family: name.family.is_some(),
        })
    }

    /// Like [`Self::own`], but a shell with no baseline of its own gets the one that all shells
    /// share.
    pub(crate) fn nearest(folder: &Path, name: &BaselineName) -> Result<Self, FileError> {
        let own = Self::own(folder, name)?;
        if own.recorded.is_some() || name.shell.is_none() {
            return Ok(own);
        }
        let shared = Self::own(folder, &BaselineName { shell: None, ..name.clone() })?;
        Ok(Self { is_portable: true, ..shared })
    }

    pub(super) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn write(&self, flat: &Flat) -> Result<(), FileError> {
        output::write(&self.path, &format!("{:#}\n", serde_json::json!(flat)))
    }
}
