//! The [`Features`] of vscode-textmate that an example uses. They are what a finding is blamed on.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::example::{Example, descendants};
use crate::support::json;

/// Starts a key of `known_held` that names features, as in `feature:while + \G`.
pub(crate) const FEATURE_PREFIX: &str = "feature:";

pub(super) type Features = BTreeSet<&'static str>;

pub(super) const CAPTURES: [&str; 4] =
    ["captures", "beginCaptures", "endCaptures", "whileCaptures"];

/// Each part of a pattern that can match without taking any text.
static ZERO_WIDTH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\[AGzb]|[$^]|\(\?<?[=!][^()]*\)|(\([^()]*\)|\\?.)[*?]").expect("it is valid")
});

/// The features and the reason of the first entry of `held` whose features are all in `features`.
pub(crate) fn held_features<'a>(
    held: &'a BTreeMap<String, String>,
    features: &[&str],
) -> Option<(Vec<&'a str>, &'a String)> {
    held.iter().find_map(|(key, reason)| {
        let listed = Vec::from_iter(key.strip_prefix(FEATURE_PREFIX)?.split('+').map(str::trim));
        listed.iter().all(|name| features.contains(name)).then_some((listed, reason))
    })
}

impl Example {
    pub(super) fn features(&self) -> Features {
        let mut finder = Finder { example: self, found: Features::new() };
        self.grammars().for_each(|grammar| finder.grammar(grammar));
        finder.theme(&self.theme);
        finder.note("non-ASCII", !self.source.is_ascii());
        finder.found
    }
}

struct Finder<'a> {
    example: &'a Example,
    found: Features,
}

impl Finder<'_> {
    fn note(&mut self, feature: &'static str, is_used: bool) {
        self.found.extend(is_used.then_some(feature));
    }

    fn grammar(&mut self, grammar: &Value) {
        self.children(grammar, grammar);
        let mut earlier_priorities = BTreeSet::new();
        for (selector, rule) in entries(&grammar["injections"]) {
            self.note("injections", true);
            // Among injections of one priority, the first in the file wins.
            let priorities = BTreeSet::from_iter(selector.split(',').map(priority));
            self.note("injection order", !priorities.is_disjoint(&earlier_priorities));
            earlier_priorities.extend(priorities);
            self.note("L:", selector.contains("L:"));
            self.note("R:", selector.contains("R:"));
            self.note("selector negation", selector.contains('-'));
            self.note("selector group", selector.contains('('));
            self.note("selector alternatives", selector.contains([',', '|']));
            let is_name = |word: &str| word.starts_with(char::is_alphabetic);
            let words = Vec::from_iter(selector.split(' '));
            let is_path =
                |pair: &[&str]| pair[0].ends_with(char::is_alphabetic) && is_name(pair[1]);
            self.note("selector path", words.windows(2).any(is_path));
            self.rule(rule, grammar);
        }
    }

    fn children(&mut self, rule: &Value, grammar: &Value) {
        json::items(&rule["patterns"]).for_each(|child| self.rule(child, grammar));
        for (_, entry) in entries(&rule["repository"]) {
            self.note("array in repository", entry.is_array());
            self.rule(entry, grammar);
        }
    }

    fn rule(&mut self, rule: &Value, grammar: &Value) {
        let has = |key: &str| !rule[key].is_null();
        for key in ["match", "begin", "end", "while", "contentName", "applyEndPatternLast"] {
            self.note(key, has(key));
        }
        self.note("empty match", rule["match"] == "");
        self.note("empty begin", rule["begin"] == "");
        self.note("empty end", rule["end"] == "");
        self.note("empty while", rule["while"] == "");
        self.note("missing end", has("begin") && !has("end") && !has("while"));
        self.note("nested patterns", has("begin") && has("patterns"));
        self.note("pattern list", !has("begin") && !has("match") && has("patterns"));
        self.note("nested repository", has("repository"));
        for key in ["match", "begin", "end", "while"] {
            rule[key].as_str().into_iter().for_each(|pattern| self.pattern(pattern));
        }
        rule["include"].as_str().into_iter().for_each(|target| self.include(target, grammar));
        self.names(rule);
        for key in CAPTURES.into_iter().filter(|key| has(key)) {
            self.note("captures", true);
            self.note(key, true);
            self.note("captures with begin", key == "captures" && has("begin"));
            for (_, capture) in entries(&rule[key]) {
                self.note("null capture", capture.is_null());
                self.note("patterns in captures", !capture["patterns"].is_null());
                self.note("contentName", !capture["contentName"].is_null());
                self.names(capture);
                self.children(capture, grammar);
            }
        }
        self.children(rule, grammar);
    }

    fn pattern(&mut self, pattern: &str) {
        for anchor in ["\\A", "\\G", "\\z"] {
            self.note(anchor, pattern.contains(anchor));
        }
        self.note("back-reference in class", pattern.contains("[\\1]"));
        self.note("back-reference", pattern.contains("\\1") || pattern.contains("\\2"));
        self.note(
            "zero-width",
            !pattern.is_empty() && ZERO_WIDTH.replace_all(pattern, "").is_empty(),
        );
    }

    fn names(&mut self, rule: &Value) {
        for name in ["name", "contentName"].iter().filter_map(|key| rule[key].as_str()) {
            self.note("empty name", name.is_empty());
            self.note("several scopes", name.contains(' '));
            self.note("group in name", name.contains('$'));
            self.note("upcase", name.contains("/upcase"));
            self.note("downcase", name.contains("/downcase"));
        }
    }

    fn include(&mut self, target: &str, grammar: &Value) {
        let (scope, entry) = target.split_once('#').map_or((target, None), |(s, e)| (s, Some(e)));
        let (feature, owner) = match (scope, entry) {
            ("$self", _) => ("$self", Some(grammar)),
            ("$base", _) => ("$base", Some(grammar)),
            ("", _) => ("#name", Some(grammar)),
            (_, entry) => {
                let owner = self.example.grammars().find(|it| it["scopeName"] == scope);
                self.note("other grammar", owner.is_some());
                (if entry.is_some() { "rule of other grammar" } else { "other grammar" }, owner)
            }
        };
        let resolves = owner.is_some_and(|it| entry.is_none_or(|entry| has_entry(it, entry)));
        self.note("include", true);
        self.note(if resolves { feature } else { "unresolved include" }, true);
    }

    fn theme(&mut self, theme: &Value) {
        match theme["colors"]["editor.foreground"].as_str() {
            Some(color) => self.color(color),
            None => self.note("no editor.foreground", true),
        }
        let rules = Vec::from_iter(json::items(&theme["tokenColors"]));
        self.note("specificity and order", rules.len() > 1);
        for rule in rules {
            let (scope, settings) = (&rule["scope"], &rule["settings"]);
            self.note("theme rule", true);
            self.note("default rule", scope.is_null() || scope == "");
            self.note("array of scopes", scope.is_array());
            for selector in json::items(scope).chain([scope]).filter_map(Value::as_str) {
                self.note("list of scopes", selector.contains(','));
                self.note("parent selector", selector.split(',').any(|it| it.trim().contains(' ')));
                self.note("child selector", selector.contains('>'));
            }
            settings["foreground"].as_str().into_iter().for_each(|color| self.color(color));
            if let Some(style) = settings["fontStyle"].as_str() {
                self.note("fontStyle", true);
                self.note("empty fontStyle", style.is_empty());
                self.note("several font styles", style.contains(' '));
                for word in ["italic", "bold", "underline", "strikethrough"] {
                    self.note(word, style.contains(word));
                }
            }
        }
    }

    fn color(&mut self, color: &str) {
        let digits = color.strip_prefix('#').filter(|it| it.bytes().all(|b| b.is_ascii_hexdigit()));
        match digits.map(str::len) {
            Some(6) => {}
            Some(3) => self.note("#rgb", true),
            Some(4) => self.note("#rgba", true),
            Some(8) => self.note("#rrggbbaa", true),
            _ => self.note("invalid colour", true),
        }
    }
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

/// The `L` or `R` that a selector starts with.
fn priority(selector: &str) -> Option<&str> {
    selector.trim().split_once(':').map(|(letter, _)| letter)
}

/// Whether a repository at any depth has an entry of this name.
fn has_entry(node: &Value, name: &str) -> bool {
    descendants(node).iter().any(|it| !it["repository"][name].is_null())
}
