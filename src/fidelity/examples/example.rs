//! An [`Example`]: a grammar, a theme and a source, small enough to paste into a unit test.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::json;

/// The scopes of a made-up grammar, and of the one that it may include.
pub(super) const MAIN_SCOPE: &str = "source.main";
pub(super) const OTHER_SCOPE: &str = "source.other";

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Example {
    pub(super) grammar: Value,
    /// The other grammars that it can include.
    #[serde(default)]
    pub(super) included: Vec<Value>,
    #[serde(default = "plain_theme")]
    pub(super) theme: Value,
    pub(super) source: String,
}

impl Example {
    /// Any highlighter that reads the two folders can answer this one.
    pub(super) fn simplest() -> Self {
        let grammar =
            json!({ "scopeName": MAIN_SCOPE, "patterns": [{ "match": "a", "name": "x" }] });
        Self { grammar, included: Vec::new(), theme: plain_theme(), source: "a".into() }
    }

    pub(super) fn grammars(&self) -> impl Iterator<Item = &Value> {
        std::iter::once(&self.grammar).chain(&self.included)
    }

    pub(super) fn length(&self) -> usize {
        serde_json::to_string(self).expect("an example is plain data").len()
    }
}

/// `node`, and every map and array inside it.
pub(super) fn descendants(node: &Value) -> Vec<&Value> {
    let (mut all, mut done) = (vec![node], 0);
    while let Some(&next) = all.get(done) {
        let children =
            json::items(next).chain(next.as_object().into_iter().flat_map(|it| it.values()));
        all.extend(children.filter(|child| child.is_object() || child.is_array()));
        done += 1;
    }
    all
}

/// A theme with no rules.
pub(super) fn plain_theme() -> Value {
    json!({ "colors": { "editor.foreground": "#111111" }, "tokenColors": [] })
}
