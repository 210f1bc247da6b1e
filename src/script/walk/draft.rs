//! The [`CaseDraft`] records the code that a walk ran, and reduces it to an ordinary case.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::{Captures, Regex};

static DEFINITION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^let (\w+) = ").expect("valid"));
/// Strings and members match too, so that their words are not taken for variables.
static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|\.\w+|(\w+)"#).expect("valid"));
static GENERATED_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b([A-Za-z]+)_\d{3,}_\d+\b").expect("valid"));

/// Why a piece of code ran, which decides whether the case needs it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::script) enum Purpose {
    /// It changes the app, so the case always has it.
    Perform,
    /// It only reads, so the case has it if a later line uses its variable.
    Look,
    /// The case has it if it failed.
    Check,
}

#[derive(Clone, Default)]
pub(crate) struct CaseDraft {
    pieces: Vec<(Purpose, String)>,
}

impl CaseDraft {
    pub(in crate::script) fn add(&mut self, purpose: Purpose, code: String) {
        self.pieces.push((purpose, code));
    }

    pub(crate) fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// The last piece, which is the one that failed, and the earlier pieces that it needs.
    pub(crate) fn essentials(&self) -> Vec<String> {
        let (mut wanted, mut kept) = (HashSet::new(), Vec::new());
        for (purpose, code) in self.pieces.iter().rev() {
            let definition = defined_in(code);
            let is_used = definition.is_some_and(|(name, _)| wanted.remove(name));
            if is_used || *purpose == Purpose::Perform || kept.is_empty() {
                let value = definition.map_or(code.as_str(), |(_, value)| value);
                let variables = VARIABLE.captures_iter(value).filter_map(|found| found.get(1));
                wanted.extend(variables.map(|variable| variable.as_str()));
                kept.push(if is_used { code } else { value });
            }
        }
        kept.reverse();
        renumbered(&kept)
    }

    /// Every piece, for a failure that needs the looks and checks as well.
    pub(crate) fn everything(&self) -> Vec<String> {
        renumbered(&Vec::from_iter(self.pieces.iter().map(|(_, code)| code.as_str())))
    }
}

/// The variable that `code` starts by defining, and the code of its value.
pub(super) fn defined_in(code: &str) -> Option<(&str, &str)> {
    let found = DEFINITION.captures(code)?;
    Some((found.get(1)?.as_str(), &code[found[0].len()..]))
}

/// A name that stays the same when other steps are taken out, and that sorts by age.
pub(super) fn generated_name(stem: &str, serial: usize, number: usize) -> String {
    format!("{stem}_{serial:03}_{number}")
}

/// Replaces the generated names with short ones, such as `pane1` and `pane2`.
fn renumbered(pieces: &[&str]) -> Vec<String> {
    let mut by_stem = HashMap::<String, indexmap::IndexSet<String>>::new();
    let mut rename = |found: &Captures| {
        let (index, _) = by_stem.entry(found[1].into()).or_default().insert_full(found[0].into());
        format!("{}{}", &found[1], index + 1)
    };
    pieces.iter().map(|code| GENERATED_NAME.replace_all(code, &mut rename).into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::Purpose::*;
    use super::*;

    #[test]
    fn a_case_keeps_the_actions_the_last_check_and_what_they_use() {
        let mut draft = CaseDraft::default();
        for (purpose, code) in [
            (Look, "let pane_000_0 = app().pane();"),
            (Look, "let tab = pane_000_0.tab();"),
            (Perform, "let pane_004_0 = pane_000_0.split(\"left_right\");"),
            (Check, "expect(tab).to_be_true();"),
            (Perform, "let pane_009_0 = pane_000_0.split(\"top_bottom\");"),
            (Perform, "let reply = pane_009_0.zoom(true);"),
            (Perform, "let reply = pane_009_0.resize(0.3);"),
            (Check, "expect(reply.tab, \"the tab of pane_009_0\").to_be_true();"),
        ] {
            draft.add(purpose, code.into());
        }
        let case = [
            "let pane1 = app().pane();",
            "pane1.split(\"left_right\");",
            "let pane2 = pane1.split(\"top_bottom\");",
            "pane2.zoom(true);",
            "let reply = pane2.resize(0.3);",
            "expect(reply.tab, \"the tab of pane2\").to_be_true();",
        ];
        assert_eq!(draft.essentials(), case);
        assert_eq!(draft.everything().len(), 8);
    }
}
