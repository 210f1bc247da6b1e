//! The [`ThemeReader`] turns each form of theme that VS Code loads into `colors` and `tokenColors`.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::formats::{read_document, unusable};
use crate::FileError;
use crate::support::files;

#[derive(Default)]
pub(super) struct ThemeReader {
    colors: Map<String, Value>,
    rules: Vec<Value>,
    /// The other keys, such as `name` and `type`.
    rest: Map<String, Value>,
    /// The files that the theme has named so far.
    included: Vec<PathBuf>,
}

impl ThemeReader {
    /// `document` was read from `path`.
    pub(super) fn flatten(document: Value, path: &Path) -> Result<Value, FileError> {
        let mut reader = Self::default();
        reader.add(document, path)?;
        let Self { colors, rules, mut rest, .. } = reader;
        rest.extend([("colors".into(), colors.into()), ("tokenColors".into(), rules.into())]);
        Ok(rest.into())
    }

    /// The files that a theme names, directly or not, as far as it can be read.
    pub(super) fn files_included_by(path: &Path) -> Vec<PathBuf> {
        let mut reader = Self::default();
        // Whoever uses the theme reports the error.
        let _ = read_document(path).and_then(|document| reader.add(document, path));
        reader.included
    }

    fn add(&mut self, document: Value, path: &Path) -> Result<(), FileError> {
        let Value::Object(mut theme) = document else {
            return Err(unusable(path, "a theme must be a map"));
        };
        let mut take = |key: &str| theme.shift_remove(key).unwrap_or_default();
        let [base, settings, colors, rules] =
            ["include", "settings", "colors", "tokenColors"].map(&mut take);
        if [&base, &settings, &colors, &rules].iter().all(|part| part.is_null()) {
            return Err(unusable(path, "a theme needs `tokenColors`, `settings` or `colors`"));
        }
        match base {
            Value::Null => {}
            Value::String(base) => self.include(&base, path)?,
            _ => return Err(unusable(path, "its `include` must be a path")),
        }
        self.rest.extend(theme);
        // VS Code reads nothing more from a theme that has the older `settings`.
        if let Value::Array(settings) = settings {
            settings.into_iter().for_each(|rule| self.add_older_rule(rule));
            return Ok(());
        }
        for (key, color) in colors.as_object().into_iter().flatten() {
            match color.as_str() {
                Some("default") => drop(self.colors.shift_remove(key)),
                Some(_) => drop(self.colors.insert(key.clone(), color.clone())),
                None => {}
            }
        }
        match rules {
            Value::Null => {}
            Value::Array(rules) => self.rules.extend(rules),
            Value::String(file) => self.include(&file, path)?,
            _ => return Err(unusable(path, "its `tokenColors` must be an array or a path")),
        }
        Ok(())
    }

    /// In the older form, a rule without a scope holds the editor's colours.
    fn add_older_rule(&mut self, rule: Value) {
        if !rule["scope"].is_null() && rule["scope"] != "" {
            return self.rules.push(rule);
        }
        for key in ["foreground", "background"] {
            if let color @ Value::String(_) = &rule["settings"][key] {
                self.colors.insert(format!("editor.{key}"), color.clone());
            }
        }
    }

    fn include(&mut self, file: &str, from: &Path) -> Result<(), FileError> {
        /// No real theme comes near this, so it is reached only by themes that include each other.
        const MAX_INCLUDED: usize = 32;
        if self.included.len() == MAX_INCLUDED {
            return Err(unusable(from, "its includes go round in a circle"));
        }
        let path = PathBuf::from_iter(files::parent(from).join(file).components());
        if !path.is_file() {
            return Err(unusable(from, format!("it includes {file}, which does not exist")));
        }
        self.included.push(path.clone());
        self.add(read_document(&path)?, &path)
    }
}
