//! An [`InputKind`] tells grammars from themes, and both from the other files in their folders.

use std::path::Path;

use serde_json::Value;

use crate::support::json;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum InputKind {
    Grammar,
    Theme,
}

impl InputKind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Grammar => "grammar",
            Self::Theme => "theme",
        }
    }

    /// Where the pinned package has them, from `node_modules`.
    pub(super) fn pinned_folder(self) -> &'static str {
        match self {
            Self::Grammar => "tm-grammars/grammars",
            Self::Theme => "tm-themes/themes",
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Grammar => Self::Theme,
            Self::Theme => Self::Grammar,
        }
    }

    /// Whether the file's name says that it is of this kind.
    pub(super) fn is_in_name(self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let word = if self == Self::Grammar { "tmlanguage" } else { "tmtheme" };
        name.split('.').skip(1).any(|ending| ending.ends_with(word))
    }

    /// Whether `text` has a key that every such file in YAML has.
    pub(super) fn is_mentioned_in(self, text: &str) -> bool {
        text.contains(if self == Self::Grammar { "scopeName" } else { "tokenColors" })
    }

    /// Whether `document` is meant to be of this kind, and is not something like an index.
    pub(super) fn describes(self, document: &Value) -> bool {
        let is_rule =
            |it: &Value| ["match", "begin", "include"].iter().any(|key| it[key].is_string());
        let is_grammar =
            !document["scopeName"].is_null() || json::items(&document["patterns"]).any(is_rule);
        match self {
            Self::Grammar => is_grammar,
            Self::Theme => {
                let has_rules = !document["tokenColors"].is_null()
                    || json::items(&document["settings"]).any(|rule| rule["settings"].is_object());
                let has_base = document["include"].is_string();
                !is_grammar && (has_rules || has_base || document["colors"].is_object())
            }
        }
    }
}
