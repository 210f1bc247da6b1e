//! The [`Cause`] of a mismatch: the [`Rule`] that the oracle applied there.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::token::shortened;

/// How many of the open rules a report keeps.
const OPEN_KEPT: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rule {
    /// Its grammar or theme and a JSON pointer, such as `go#/repository/strings/patterns/0`.
    pub(crate) name: String,
    /// Its `match` or `begin`; in a theme, its `scope`.
    pub(crate) pattern: String,
    /// Features of the rule that highlighters often get wrong. Each is printed after "<name> has".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) traits: Vec<String>,
    /// The short names of those traits by which a hunt groups its findings.
    #[serde(default, skip_serializing)]
    pub(crate) features: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cause {
    /// Absent where the oracle applied no rule.
    pub(crate) rule: Option<Rule>,
    /// The rules open around it, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) open: Vec<Rule>,
    /// A rule that matches there, but that the oracle drops as it loads the grammar.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) ignored: Option<Rule>,
}

impl Cause {
    pub(crate) fn rule_name(&self) -> Option<&str> {
        self.rule.as_ref().map(|rule| rule.name.as_str())
    }

    pub(crate) fn into_name_and_pattern(self) -> Option<(String, String)> {
        self.rule.map(|rule| (rule.name, rule.pattern))
    }

    /// Shortens the cause so that a report can hold one for every triple. Some patterns are 20 KB
    /// long.
    pub(crate) fn bounded(mut self) -> Self {
        self.open.drain(..self.open.len().saturating_sub(OPEN_KEPT));
        for rule in self.rule.iter_mut().chain(&mut self.open).chain(&mut self.ignored) {
            rule.pattern = shortened(&rule.pattern).into_owned();
        }
        self
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            format!("{}  {}", self.name, shortened(&self.pattern).replace('\n', "\\n")).trim_end(),
        )
    }
}

/// Its lines are laid out to follow those of a `Diff`.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.rule {
            Some(rule) => write!(f, "  rule     {rule}")?,
            None => f.write_str("  rule     none: the oracle applies no rule there")?,
        }
        let shown = self.open.iter().rev().take(OPEN_KEPT);
        shown.clone().try_for_each(|rule| write!(f, "\n  inside   {rule}"))?;
        self.ignored.iter().try_for_each(|rule| write!(f, "\n  ignored  {rule}"))?;
        for Rule { name, traits, .. } in self.rule.iter().chain(shown).chain(&self.ignored) {
            traits.iter().try_for_each(|feature| write!(f, "\n  note     {name} has {feature}"))?;
        }
        Ok(())
    }
}
