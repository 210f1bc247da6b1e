//! The [`Rules`] of a golden folder: the invariants in `common.json`, and the whitelist.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::flat::{FieldMismatch, Flat, lookup};
use crate::FileError;
use crate::support::files;

pub(super) const COMMON: &str = "common.json";

#[derive(Deserialize)]
struct Common {
    schema_version: u64,
    required: Map<String, Value>,
}

/// Each map has path patterns as keys, and as values the reasons why those fields may vary.
#[derive(Deserialize)]
struct Whitelist {
    volatile: BTreeMap<String, String>,
    cross_platform: BTreeMap<String, String>,
}

pub(crate) struct Rules {
    pub(super) folder: PathBuf,
    required: Flat,
    volatile: GlobSet,
    cross_platform: GlobSet,
}

impl Rules {
    /// Reads the rules, so that a malformed file is refused before anything runs.
    pub(crate) fn load(folder: &Path) -> Result<Self, FileError> {
        let whitelist_path = folder.join("whitelist.json");
        let Common { schema_version, required } = read_object(&folder.join(COMMON))?;
        let Whitelist { volatile, cross_platform } = read_object(&whitelist_path)?;
        let mut rules = Flat::from([("schema_version".into(), schema_version.into())]);
        required.into_iter().for_each(|(path, value)| add_rule(&mut rules, path, value));
        if let Some(path) = rules.keys().find(|path| path.starts_with("build.")) {
            let cause =
                format!("its rule for {path} checks nothing, since goldens never see `build`");
            return Err(invalid(&folder.join(COMMON))(cause));
        }
        Ok(Self {
            folder: folder.to_owned(),
            required: rules,
            volatile: patterns(&volatile).map_err(invalid(&whitelist_path))?,
            cross_platform: patterns(&cross_platform).map_err(invalid(&whitelist_path))?,
        })
    }

    pub(super) fn broken_invariants(&self, report: &Map<String, Value>) -> Vec<FieldMismatch> {
        let report = Value::Object(report.clone());
        self.required
            .iter()
            .filter_map(|(path, value)| FieldMismatch::at(path, Some(value), lookup(&report, path)))
            .collect()
    }

    /// Removes the fields that may vary between runs. With `is_portable`, also removes those that
    /// may vary between platforms.
    pub(super) fn comparable(&self, mut flat: Flat, is_portable: bool) -> Flat {
        flat.retain(|path, _| {
            let may_vary =
                self.volatile.is_match(path) || (is_portable && self.cross_platform.is_match(path));
            !may_vary && !path.starts_with("build.")
        });
        if let Some(Value::String(platform)) = flat.get_mut("platform") {
            *platform = platform.split('-').next().unwrap_or_default().to_lowercase();
        }
        flat
    }
}

/// A map becomes one rule per entry. An array or an empty map must match as a whole.
fn add_rule(rules: &mut Flat, path: String, value: Value) {
    match value {
        Value::Object(entries) if !entries.is_empty() => entries
            .into_iter()
            .for_each(|(key, item)| add_rule(rules, format!("{path}.{key}"), item)),
        whole => drop(rules.insert(path, whole)),
    }
}

/// Only `*` and `?` are special. Brackets and braces are part of the names of variants.
fn patterns(group: &BTreeMap<String, String>) -> Result<GlobSet, globset::Error> {
    let glob = |pattern: &String| {
        let literal = |c: char| if "[]{}".contains(c) { format!("[{c}]") } else { c.into() };
        GlobBuilder::new(&String::from_iter(pattern.chars().map(literal)))
            .backslash_escape(false)
            .build()
    };
    GlobSet::new(group.keys().map(glob).collect::<Result<Vec<_>, _>>()?)
}

/// Serde would also fill a struct from an array, so this checks for an object first.
fn read_object<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    files::read_json::<Map<String, Value>>(path).and_then(|_| files::read_json(path))
}

pub(super) fn invalid<E: Into<Box<dyn std::error::Error + Send + Sync>>>(
    path: &Path,
) -> impl FnOnce(E) -> FileError {
    move |cause| FileError::on("use", path)(io::Error::other(cause))
}
