//! A [`SnapshotFile`] stores a value that a case expects, as text that is easy to review in a diff.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::FileError;
use crate::data::Problem;
use crate::support::json::same;
use crate::support::{difference, files, output, secrets};

pub(crate) const SNAPSHOT_FOLDER: &str = "snapshots";
const HOW_TO_UPDATE: &str = "if the value is right, save it with `run --update-snapshots`";

pub(crate) enum SnapshotFileValue {
    Text(String),
    Json(Value),
}

impl SnapshotFileValue {
    pub(crate) fn of(value: &Value) -> Self {
        let without_secrets = || serde_json::from_str(&secrets::redact(&value.to_string())).ok();
        value.as_str().map_or_else(
            || Self::Json(without_secrets().unwrap_or_else(|| value.clone())),
            Self::text,
        )
    }

    /// Replaces control characters with symbols such as `␀`, which git and editors leave alone.
    pub(crate) fn text(text: &str) -> Self {
        let symbol = |character| match character {
            '\n' | '\t' => character,
            '\0'..='\x1f' => {
                char::from_u32(u32::from('␀') + u32::from(character)).unwrap_or(character)
            }
            '\x7f' => '␡',
            _ => character,
        };
        // The file will be decoded when it is read, so the value must be too.
        let text = files::decode(secrets::redact(text).as_bytes()).expect("it is UTF-8");
        Self::Text(text.chars().map(symbol).collect())
    }

    fn to_text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Json(value) => format!("{value:#}"),
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Json(value) => value.clone(),
        }
    }
}

pub(crate) struct SnapshotFile {
    pub(crate) path: PathBuf,
    actual: SnapshotFileValue,
}

impl SnapshotFile {
    /// Locates the snapshot file `name` of the script at `case`. It is not read yet.
    pub(crate) fn beside(
        case: &Path,
        name: &str,
        actual: SnapshotFileValue,
    ) -> Result<Self, Box<Problem>> {
        let is_allowed = |character: char| character.is_alphanumeric() || "-_.".contains(character);
        if name.is_empty() || !name.chars().all(is_allowed) {
            let problem = Problem::mistake(format!("{name:?} cannot be the name of a snapshot"));
            let help = "it is part of a file's name: use letters, digits, `-`, `_` and `.`";
            return Err(problem.help(help).into());
        }
        let extension = if matches!(actual, SnapshotFileValue::Text(_)) { "txt" } else { "json" };
        let file = format!("{}.{name}.{extension}", files::stem(case));
        Ok(Self { path: files::parent(case).join(SNAPSHOT_FOLDER).join(file), actual })
    }

    /// Compares the file with the actual value. `subject` is what the script calls that value.
    pub(crate) fn check(&self, subject: &str) -> Result<(), Box<Problem>> {
        let (path, actual) = (files::display(&self.path), self.actual.to_value());
        let saved = self.read().map_err(|error| {
            let message = match error.is_not_found() {
                true => format!("there is no snapshot {path} for {subject}"),
                false => error.to_string(),
            };
            let evidence = Some(self.actual.to_text());
            Problem { evidence, ..Problem::mistake(message).help(HOW_TO_UPDATE) }
        })?;
        if same(&saved.to_value(), &actual) {
            return Ok(());
        }
        let problem = Problem::wrong_answer(format!("expected {subject} to match {path}"))
            .compared(saved.to_text(), self.actual.to_text())
            .help(HOW_TO_UPDATE);
        Err(Problem { evidence: difference::between(&saved.to_value(), &actual), ..problem }.into())
    }

    fn read(&self) -> Result<SnapshotFileValue, FileError> {
        Ok(match self.actual {
            SnapshotFileValue::Json(_) => SnapshotFileValue::Json(files::read_json(&self.path)?),
            SnapshotFileValue::Text(_) => {
                let text = files::read_text(&self.path)?;
                SnapshotFileValue::Text(text.strip_suffix('\n').unwrap_or(&text).to_owned())
            }
        })
    }

    pub(crate) fn write(&self) -> Result<(), Box<Problem>> {
        if files::is_compiled_in(&self.path) {
            let problem =
                Problem::cannot_check("the snapshots of the compiled-in cases cannot be updated");
            return Err(problem
                .help("make a copy of your own with `rhaiform init --cases`")
                .into());
        }
        Ok(output::write(&self.path, &(self.actual.to_text() + "\n")).map_err(Problem::from)?)
    }

    pub(super) fn value(&self) -> Value {
        self.actual.to_value()
    }
}
