//! A [`GrammarSet`] joins grammars from several places into the plain files that adapters get.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::formats::unusable;
use crate::FileError;

#[derive(Clone)]
pub(crate) struct Grammar {
    pub(crate) scope: String,
    document: Value,
    /// The scopes of the grammars that it is injected into. `text.html` covers `text.html.basic`.
    pub(crate) inject_to: Vec<String>,
}

impl Grammar {
    /// `document` was read from `path`.
    pub(crate) fn new(
        document: Value,
        path: &Path,
        inject_to: Vec<String>,
    ) -> Result<Self, FileError> {
        match document["scopeName"].as_str() {
            Some(scope) => Ok(Self { scope: scope.into(), document, inject_to }),
            None => Err(unusable(path, "a grammar needs a `scopeName`")),
        }
    }
}

#[derive(Default)]
pub(crate) struct GrammarSet {
    by_name: BTreeMap<String, Grammar>,
    /// Each injected grammar's scope and a host's scope, in the order in which they were added.
    injections: Vec<(String, String)>,
}

impl GrammarSet {
    /// It replaces an earlier grammar of the same name or scope. The earlier name then stands for
    /// this grammar too, so that every adapter finds the same rules for a scope.
    pub(crate) fn add(&mut self, name: String, grammar: Grammar) {
        for earlier in self.by_name.values_mut().filter(|it| it.scope == grammar.scope) {
            earlier.clone_from(&grammar);
        }
        let hosts = grammar.inject_to.iter();
        self.injections.extend(hosts.map(|host| (grammar.scope.clone(), host.clone())));
        self.by_name.insert(name, grammar);
    }

    /// By name. Each injected grammar has become an entry in the `injections` of its hosts.
    pub(crate) fn into_documents(self) -> BTreeMap<String, Value> {
        let selector_of = |scope: &String| {
            let grammar = self.by_name.values().find(|grammar| grammar.scope == *scope)?;
            grammar.document["injectionSelector"].as_str().map(str::to_owned)
        };
        let injected = Vec::from_iter(
            (self.injections.iter())
                .filter_map(|(scope, host)| Some((scope, host, selector_of(scope)?))),
        );
        let with_injections = |(name, mut grammar): (String, Grammar)| {
            for (scope, host, selector) in &injected {
                if format!("{}.", grammar.scope).starts_with(&format!("{host}.")) {
                    inject(&mut grammar.document, selector, scope);
                }
            }
            (name, grammar.document)
        };
        self.by_name.into_iter().map(with_injections).collect()
    }
}

fn inject(host: &mut Value, selector: &str, scope: &str) {
    if !host["injections"].is_object() {
        host["injections"] = json!({});
    }
    // Two injections may have one selector. A trailing space keeps both, and changes no meaning.
    let mut key = selector.to_owned();
    while !host["injections"][&key].is_null() {
        key.push(' ');
    }
    host["injections"][key] = json!({ "patterns": [{ "include": scope }] });
}
