//! The [`ExampleGenerator`] makes up small grammars and themes, with sources that exercise them.
//!
//! Patterns use only four letters, and names only a few scopes. Rules therefore often compete for
//! the same text, and selectors often match.

use std::time::Duration;
use std::{iter, mem};

use fastrand::Rng;
use serde_json::{Value, json};

use super::comparator::ExampleComparator;
use super::example::{Example, MAIN_SCOPE, OTHER_SCOPE, plain_theme};
use crate::fidelity::error::FidelityError;
use crate::search::Generator;

/// Each batch starts both adapters again, so it must be large enough to be worth that.
const GRAMMARS_PER_BATCH: usize = 100;
const SOURCES_PER_GRAMMAR: usize = 3;
/// Known causes may rule out nearly every grammar. After this many tries, a batch stays short.
const MAX_TRIES: usize = 20 * GRAMMARS_PER_BATCH;
const MAX_DEPTH: usize = 2;

/// A pattern and a text that it matches. `1` and `2` stand for two letters.
type Template = (&'static str, &'static str);

const PLAIN: &[Template] =
    &[("1", "1"), ("1", "1"), ("1", "1"), ("12", "12"), ("1+", "11"), ("[12]", "2")];
const WITH_GROUPS: &[Template] = &[
    ("(1)2", "12"),
    ("(1)(2)", "12"),
    ("(1+)(2)", "112"),
    ("(1)?(2)", "2"),
    ("((1)2)c", "12c"),
    ("(1)(?=(2))", "12"),
    ("(\\w)(2)", "B2"),
    ("(.)2", ".2"),
    ("(.)2", "*2"),
    ("(.+)2", "é😀2"),
    ("1(.*)", "12d"),
];
const ANCHORED: &[Template] = &[
    ("\\G1", "1"),
    ("\\G1", "1"),
    ("\\G1", "\n1"),
    ("(?!\\G)1", "21"),
    ("\\A1", "1"),
    ("\\A1", "\n1"),
    ("1\\z", "1\n"),
    ("1\\n\\z", "1\n"),
    ("^1", "\n1"),
    ("1$", "1\n"),
    ("1\\n", "1\n"),
    ("(?<=1)2", "12"),
];
const ZERO_WIDTH: &[Template] = &[
    ("(?=1)", "1"),
    ("(?=1)", "1"),
    ("(?!1)", "2"),
    ("(?<=1)", "1"),
    ("1*", "2"),
    ("$", "\n"),
    ("^", "\n"),
    ("\\G", ""),
    ("(?!\\G)", "1"),
    ("\\z", "\n"),
];
const SCOPES: &[&str] = &["x", "x", "y", "y", "z", "x.p", "x.p.q", "y.p", "xy"];
const UNUSUAL_NAMES: &[&str] =
    &["x y", "y x.p z", "x.$1", "$1", "x.$0", "y.$2", "x.${1:/upcase}", "x.${1:/downcase}", ""];
/// `1`, `2` and `3` stand for scopes.
const INJECTION_SELECTORS: &[&str] = &[
    "source",
    "source",
    "source",
    "1",
    "1",
    "1 2",
    "source -1",
    "-1",
    "1 -2",
    "1, 2",
    "(1 | 2)",
    "(1, 2) 3",
    "source -(1 | 2)",
    "(1 2)",
    "1, L:2",
];
const THEME_SELECTORS: &[&str] = &[
    "1",
    "1",
    "1",
    "1",
    "1",
    "1 2",
    "1 2",
    "source 1",
    "1 2 3",
    "1 > 2",
    "source > 1",
    "1 > 2 3",
    "1, 2",
    "1,2 3",
    "source",
];
const FONT_STYLES: &[&str] = &[
    "italic",
    "bold",
    "underline",
    "strikethrough",
    "bold italic",
    "underline bold",
    "",
    "normal",
];
const UNUSUAL_COLORS: &[&str] = &[
    "#a1b",
    "#a1b8",
    "#a1b2c380",
    "#A1B2C3",
    "#a1b2c3ff",
    "red",
    "rgb(1, 2, 3)",
    "a1b2c3",
    "#a1b2c",
    "",
];

pub(super) struct ExampleGenerator {
    /// These open the first batch.
    pub(super) shipped: Vec<Example>,
    pub(super) random: Rng,
}

impl Generator<ExampleComparator<'_>> for ExampleGenerator {
    fn next_batch(
        &mut self,
        comparator: &mut ExampleComparator<'_>,
        time_left: Duration,
    ) -> Result<Option<Vec<Example>>, FidelityError> {
        let mut batch = mem::take(&mut self.shipped);
        if !batch.is_empty() || !time_left.is_zero() {
            let made_up = iter::repeat_with(|| Author::examples(&mut self.random)).take(MAX_TRIES);
            let usable = made_up.filter(|examples| !examples[0].has_include_cycle());
            let new = usable.filter(|examples| !comparator.has_known_cause(&examples[0]));
            batch.extend(new.take(GRAMMARS_PER_BATCH).flatten());
        }
        Ok(Some(batch).filter(|batch| !batch.is_empty()))
    }
}

/// Writes one grammar. Each method that makes a rule also returns a text that exercises it.
struct Author<'a> {
    random: &'a mut Rng,
    /// The texts of all the rules so far.
    texts: Vec<String>,
    /// What an `include` may name in the grammar that is being written.
    targets: Vec<String>,
}

impl Author<'_> {
    /// One grammar and theme, with several sources.
    fn examples(random: &mut Rng) -> Vec<Example> {
        let mut author = Author { random, texts: Vec::new(), targets: Vec::new() };
        let included =
            Vec::from_iter(author.chance(20).then(|| author.grammar(OTHER_SCOPE, &[]).0));
        let (grammar, text) = author.grammar(MAIN_SCOPE, &included);
        let theme = if author.chance(50) { author.theme() } else { plain_theme() };
        let mut sources = vec![format!("{text}{}", author.source())];
        sources.resize_with(SOURCES_PER_GRAMMAR, || author.source());
        let example = |source| Example {
            grammar: grammar.clone(),
            included: included.clone(),
            theme: theme.clone(),
            source,
        };
        sources.into_iter().map(example).collect()
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn source(&mut self) -> String {
        let count = self.random.usize(2..=6);
        let mut piece = || match self.random.u8(..10) {
            0..6 if !self.texts.is_empty() => self.pick(&self.texts.clone()),
            0..8 => self.pick(&["a", "b", "c", "d", " "]).to_owned(),
            _ => "\n".to_owned(),
        };
        (0..count).map(|_| piece()).collect()
    }

    fn grammar(&mut self, scope: &str, included: &[Value]) -> (Value, String) {
        self.targets = ["$self", "$base"].map(Into::into).into();
        for other in included {
            self.targets.extend([OTHER_SCOPE.to_owned(), OTHER_SCOPE.to_owned()]);
            let names = other["repository"].as_object().into_iter().flat_map(|it| it.keys());
            self.targets.extend(names.map(|name| format!("{OTHER_SCOPE}#{name}")));
        }
        let mut grammar = json!({ "scopeName": scope });
        let repository = self.chance(35).then(|| self.repository(1));
        let mut text = self.add_patterns(&mut grammar, 0);
        if !included.is_empty() {
            let target = self.targets[self.random.usize(2..self.targets.len())].clone();
            grammar["patterns"].as_array_mut().into_iter().for_each(|patterns| {
                patterns.push(json!({ "include": target }));
            });
            text += &self.source();
        }
        if let Some(repository) = repository {
            grammar["repository"] = repository;
        }
        while self.chance(if grammar["injections"].is_null() { 20 } else { 40 }) {
            let priority = self.pick(&["", "", "L:", "L:", "R:"]);
            let selector = format!("{priority}{}", self.selector(INJECTION_SELECTORS));
            let mut injection = json!({});
            text += &self.add_patterns(&mut injection, MAX_DEPTH - 1);
            grammar["injections"][selector] = injection;
        }
        (grammar, text)
    }

    /// Every repository uses the same two names, so a nested one often hides an outer entry.
    fn repository(&mut self, depth: usize) -> Value {
        let names = self.pick(&[&["one"][..], &["two"], &["one", "two"]]);
        for name in names {
            self.targets.extend([format!("#{name}"), format!("#{name}")]);
        }
        let mut entry = || match self.rule(depth).0 {
            rule if self.chance(3) => json!([rule]),
            rule => rule,
        };
        names.iter().map(|name| (name.to_string(), entry())).collect()
    }

    fn add_patterns(&mut self, parent: &mut Value, depth: usize) -> String {
        let count = self.random.usize(1..=if depth == 0 { 3 } else { 2 });
        let (rules, text): (Vec<_>, String) = (0..count).map(|_| self.rule(depth)).unzip();
        parent["patterns"] = rules.into();
        text
    }

    fn rule(&mut self, depth: usize) -> (Value, String) {
        let can_nest = depth < MAX_DEPTH;
        // At the top, `$self` and `$base` would only include the grammar in itself.
        let targets = self.targets[if depth == 0 { 2 } else { 0 }..].to_vec();
        let includes = if self.targets.len() > 2 { 35 } else { 8 * depth as u8 };
        let (rule, text) = match self.random.u8(..100) {
            _ if self.chance(includes) => {
                (json!({ "include": self.pick(&targets) }), self.source())
            }
            0..3 => {
                let target = self.pick(&["#none", "source.none", "source.other#none"]);
                (json!({ "include": target }), String::new())
            }
            3..13 if can_nest => self.pattern_list(depth),
            13..50 if can_nest => self.begin_rule(depth),
            _ => self.match_rule(depth),
        };
        self.texts.extend((text.len() < 16).then(|| text.clone()));
        (rule, text)
    }

    fn pattern_list(&mut self, depth: usize) -> (Value, String) {
        let mut rule = json!({});
        let text = self.add_children(&mut rule, depth, 60);
        (rule, text)
    }

    /// Adds `patterns`, and with the given chance a repository for them.
    fn add_children(&mut self, rule: &mut Value, depth: usize, repository_chance: u8) -> String {
        let outer_targets = self.targets.len();
        if self.chance(repository_chance) {
            rule["repository"] = self.repository(depth + 1);
        }
        let text = self.add_patterns(rule, depth + 1);
        self.targets.truncate(outer_targets);
        text
    }

    fn match_rule(&mut self, depth: usize) -> (Value, String) {
        let (pattern, text) = self.pattern(6);
        let mut rule = json!({ "match": pattern });
        self.add_name(&mut rule, "name", 90, &pattern);
        self.add_captures(&mut rule, "captures", &pattern, depth);
        (rule, text)
    }

    fn begin_rule(&mut self, depth: usize) -> (Value, String) {
        let (begin, opening) = self.pattern(10);
        let (closing_pattern, mut closing) = match begin.starts_with('(') && self.chance(35) {
            true => (self.pick(&["\\1", "\\1", "d\\1", "\\2"]).to_owned(), format!("d{opening}")),
            false => self.pattern(20),
        };
        let mut rule = json!({ "begin": begin });
        let (key, captures) = match self.chance(25) {
            true => ("while", "whileCaptures"),
            false => ("end", "endCaptures"),
        };
        if key == "while" {
            closing = format!("\n{closing}{}\n", self.pick(&["", "a", "b"]));
        }
        if self.chance(96) {
            rule[key] = closing_pattern.as_str().into();
            self.add_captures(&mut rule, captures, &closing_pattern, depth);
        }
        let begin_captures = self.pick(&["beginCaptures", "beginCaptures", "captures"]);
        self.add_captures(&mut rule, begin_captures, &begin, depth);
        self.add_name(&mut rule, "name", 80, &begin);
        self.add_name(&mut rule, "contentName", 25, &begin);
        if key == "end" && self.chance(15) {
            rule["applyEndPatternLast"] = self.pick(&[json!(true), json!(1)]);
        }
        let inside = match self.chance(70) {
            true => self.add_children(&mut rule, depth, 5),
            false => self.pick(&["", "c", "\n"]).into(),
        };
        (rule, format!("{opening}{inside}{closing}"))
    }

    fn pattern(&mut self, zero_width_chance: u8) -> (String, String) {
        let templates = match self.random.u8(..100) {
            _ if self.chance(zero_width_chance) => ZERO_WIDTH,
            0..2 => &[("", "")],
            2..17 => ANCHORED,
            17..47 => WITH_GROUPS,
            _ => PLAIN,
        };
        let (pattern, text) = self.pick(templates);
        let letters = [(); 2].map(|()| self.pick(&["a", "b", "c", "d"]));
        let fill = |template: &str| template.replace('1', letters[0]).replace('2', letters[1]);
        (fill(pattern), fill(text))
    }

    fn add_name(&mut self, rule: &mut Value, key: &str, chance: u8, pattern: &str) {
        if self.chance(chance) {
            let is_unusual = self.chance(if pattern.contains('(') { 30 } else { 5 });
            rule[key] = self.pick(if is_unusual { UNUSUAL_NAMES } else { SCOPES }).into();
        }
    }

    fn add_captures(&mut self, rule: &mut Value, key: &str, pattern: &str, depth: usize) {
        let groups = pattern.matches('(').count() - pattern.matches("(?").count();
        while self.chance(if groups > 0 { 50 } else { 8 }) {
            let mut capture = json!({});
            self.add_name(&mut capture, "name", 85, pattern);
            let group = self.random.usize(..=groups);
            if depth < MAX_DEPTH && self.chance(25) {
                self.add_patterns(&mut capture, MAX_DEPTH);
                self.add_name(&mut capture, "contentName", 10, pattern);
            }
            rule[key][group.to_string()] = if self.chance(2) { Value::Null } else { capture };
        }
    }

    fn selector(&mut self, templates: &[&str]) -> String {
        let template = self.pick(templates).to_owned();
        ["1", "2", "3"].iter().fold(template, |text, mark| text.replace(mark, self.pick(SCOPES)))
    }

    fn theme(&mut self) -> Value {
        let mut theme = plain_theme();
        match self.random.u8(..20) {
            0 => theme["colors"] = json!({}),
            1 => theme["colors"]["editor.foreground"] = self.pick(UNUSUAL_COLORS).into(),
            _ => {}
        }
        let count = self.random.usize(1..=5);
        theme["tokenColors"] = (0..count).map(|number| self.theme_rule(number)).collect();
        theme
    }

    fn theme_rule(&mut self, number: usize) -> Value {
        let mut rule = match self.random.u8(..20) {
            0 => json!({}),
            1 | 2 => json!({ "scope": [self.selector(&["1"]), self.selector(&["1", "1 2"])] }),
            _ => json!({ "scope": self.selector(THEME_SELECTORS) }),
        };
        let has_style = self.chance(30);
        if has_style {
            rule["settings"]["fontStyle"] = self.pick(FONT_STYLES).into();
        }
        if !has_style || self.chance(50) {
            rule["settings"]["foreground"] = match self.chance(12) {
                true => self.pick(UNUSUAL_COLORS).into(),
                false => format!("#{}", (number + 2).to_string().repeat(6)).into(),
            };
        }
        rule
    }
}
