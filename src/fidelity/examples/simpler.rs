//! The simpler examples that shrinking tries: with less grammar, less theme or less source.

use std::collections::HashSet;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;
use serde_json::{Value, json};

use super::example::{Example, descendants, plain_theme};
use crate::search::{Shrinkable, without_runs};

/// Every round of shrinking starts both adapters again. These candidates make several changes at
/// once, so that fewer rounds are needed.
const COMBINED_CANDIDATES: usize = 60;

/// One part of a made-up pattern, with its quantifier.
static PATTERN_PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\\?.)[+*?]?").expect("it is valid")
});

impl Shrinkable for Example {
    /// None of them has a feature that this one lacks, so shrinking cannot slip to such a cause.
    fn simpler(&self) -> impl Iterator<Item = Self> {
        let mut all = self.with_one_change();
        let mut random = Rng::with_seed(self.length() as u64);
        let mut combined = all.clone();
        for _ in 0..COMBINED_CANDIDATES.min(all.len()) {
            let further = combined[random.usize(..combined.len())].with_one_change();
            combined = random.choose_multiple(further, 1);
            all.extend(combined.clone());
            if combined.is_empty() || random.u8(..3) == 0 {
                combined = random.choose_multiple(all.iter().cloned(), 1);
            }
        }
        let (features, length) = (self.features(), self.length());
        let mut sized =
            Vec::from_iter(HashSet::<Self>::from_iter(all).into_iter().filter_map(|it| {
                let (own, size) = (it.features(), it.length());
                let is_simpler = own.is_subset(&features) && (own != features || size < length);
                (is_simpler && !it.has_include_cycle())
                    .then(|| ((own.len(), size, it.source.clone()), it))
            }));
        sized.sort_by_cached_key(|(size, it)| (size.clone(), json!(it).to_string()));
        sized.into_iter().map(|(_, example)| example)
    }
}

impl Example {
    fn with_one_change(&self) -> Vec<Self> {
        let mut all = Vec::new();
        for grammar in simpler_values("", &self.grammar) {
            all.push(Self { grammar, ..self.clone() });
        }
        for (index, other) in self.included.iter().enumerate() {
            let with = |replacement: Option<Value>| {
                let mut example = self.clone();
                example.included.splice(index..=index, replacement);
                example
            };
            all.extend(simpler_values("", other).into_iter().map(Some).chain([None]).map(with));
            let mut alone = with(None);
            alone.grammar = other.clone();
            alone.grammar["scopeName"] = self.grammar["scopeName"].clone();
            all.push(alone);
        }
        let mut with_foreground = self.theme.clone();
        with_foreground["colors"] = plain_theme()["colors"].take();
        let themes = [plain_theme(), with_foreground].into_iter();
        for theme in themes.chain(simpler_values("", &self.theme)).filter(|it| *it != self.theme) {
            all.push(Self { theme, ..self.clone() });
        }
        let characters = Vec::from_iter(self.source.chars());
        let single = characters.iter().map(|&character| vec![character]);
        let shorter = without_runs(characters.clone()).chain(single).map(String::from_iter);
        for source in shorter.chain([self.source.replace(|c: char| !c.is_ascii(), "e")]) {
            all.extend((!source.is_empty()).then(|| Self { source, ..self.clone() }));
        }
        all
    }
}

/// Each way to make one change in `value`, which stands under `key`.
fn simpler_values(key: &str, value: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    match value {
        Value::String(text) => all.extend(simpler_texts(key, text).into_iter().map(Value::from)),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let with = |replacement: Vec<Value>| {
                    Value::from([&items[..index], &replacement, &items[index + 1..]].concat())
                };
                all.push(with(Vec::new()));
                all.extend(simpler_values(key, item).into_iter().map(|it| with(vec![it])));
                all.extend(item["patterns"].as_array().cloned().map(with));
            }
            all.extend(items.iter().filter(|_| key == "scope").cloned());
        }
        Value::Object(map) => {
            for (name, child) in map {
                let mut without = map.clone();
                without.shift_remove(name);
                if key == "injections" {
                    let renamed = simpler_texts("selector", name).into_iter();
                    all.extend(renamed.map(|new| rename(value, name, &new)));
                }
                let is_needed = matches!(name.as_str(), "scopeName" | "tokenColors" | "settings")
                    || (name == "patterns" && key.is_empty());
                all.extend((!is_needed).then(|| without.into()));
                all.extend(simpler_values(name, child).into_iter().map(|simpler| {
                    let mut changed = value.clone();
                    changed[name] = simpler;
                    changed
                }));
            }
            all.extend(simpler_rules(value));
            if key.is_empty() && map.contains_key("scopeName") {
                all.extend(with_inner_rule_alone(value));
            }
        }
        _ => {}
    }
    all
}

/// Plainer kinds of rule with the same parts.
fn simpler_rules(rule: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    if let Some(begin) = rule["begin"].as_str() {
        let mut as_match = rename(&rename(rule, "begin", "match"), "beginCaptures", "captures");
        let kept = ["match", "name", "captures"];
        as_match
            .as_object_mut()
            .into_iter()
            .for_each(|it| it.retain(|key, _| kept.contains(&&**key)));
        let mut with_end = rename(&rename(rule, "while", "end"), "whileCaptures", "endCaptures");
        all.extend([as_match, with_end.clone()]);
        with_end["end"] = "e".into();
        all.push(with_end);
        all.extend((!begin.is_empty()).then(|| json!({ "match": begin, "name": "x" })));
    }
    all.extend(rule["contentName"].is_string().then(|| rename(rule, "contentName", "name")));
    all
}

/// `grammar` with one of the rules inside it as its only pattern, which does away with includes.
fn with_inner_rule_alone(grammar: &Value) -> Vec<Value> {
    let rules = descendants(grammar)
        .into_iter()
        .filter(|it| it["match"].is_string() || it["begin"].is_string());
    rules.map(|rule| json!({ "scopeName": grammar["scopeName"], "patterns": [rule] })).collect()
}

fn simpler_texts(key: &str, text: &str) -> Vec<String> {
    let words = || without_runs(text.split(' ').collect()).map(|words| words.join(" "));
    let mut all: Vec<String> = match key {
        "match" | "begin" | "end" | "while" => simpler_patterns(text),
        "name" | "contentName" => words().chain(["x".into(), "x.$1".into()]).collect(),
        "fontStyle" => words().collect(),
        "foreground" | "editor.foreground" => vec!["#999999".into()],
        "scope" | "selector" => {
            let priority = text.get(..2).filter(|start| start.ends_with(':')).unwrap_or_default();
            let scopes = text.split(|c| "LR:,|()-> ".contains(c)).filter(|it| !it.is_empty());
            let alone = scopes.chain(["source"]).map(|scope| format!("{priority}{scope}"));
            let parts = text.split(',').filter(|_| !text.contains('(')).map(|it| it.trim().into());
            let plainer = [text.replace(" > ", " "), text[priority.len()..].into()];
            alone.chain(parts).chain(plainer).collect()
        }
        _ => Vec::new(),
    };
    all.retain(|simpler| simpler != text && !simpler.is_empty());
    all
}

/// Each is still a valid pattern, since a refusal costs a restart of the adapter.
fn simpler_patterns(pattern: &str) -> Vec<String> {
    let mut all = vec!["a".to_owned()];
    for found in PATTERN_PART.captures_iter(pattern) {
        let (part, bare) = (found.get_match(), &found[1]);
        let inside = bare.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let inside = inside.map(|it| it.trim_start_matches(['?', '<', '=', '!']));
        for replacement in ["", bare].into_iter().chain(inside) {
            all.push([&pattern[..part.start()], replacement, &pattern[part.end()..]].concat());
        }
    }
    all
}

fn rename(map: &Value, old: &str, new: &str) -> Value {
    let entries = map.as_object().into_iter().flatten();
    entries.map(|(key, value)| (if key == old { new } else { key }, value.clone())).collect()
}
