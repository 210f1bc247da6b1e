//! [`Drift`]: how a newly generated fixture differs from the stored one.

use std::iter;
use std::ops::AddAssign;
use std::path::Path;

use crate::data::tokens::DiffKind;
use crate::fidelity::comparator::mismatches;
use crate::fidelity::fixture;
use crate::fidelity::fixture::Fixture;
use crate::support::text;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Drift {
    /// The fields other than tokens that differ, some with both values.
    pub(crate) fields: Vec<String>,
    /// How many lines have other scopes or boundaries, under any theme.
    pub(crate) scoped_lines: usize,
    /// How many tokens keep their scopes and have another style, summed over the themes.
    pub(crate) styled_tokens: usize,
    /// Where tokens first differ, such as `themes.nord.tokens, line 3: ScopeMismatch`.
    pub(crate) first_token: Option<String>,
}

impl Drift {
    pub(super) fn between(old: &[u8], new: &[u8]) -> Self {
        let path = Path::new("");
        let texts = fixture::text(old, path).and_then(|old| Ok((old, fixture::text(new, path)?)));
        let parsed = texts.as_ref().ok().and_then(|(old, new)| {
            Fixture::parse(old, path).ok().zip(Fixture::parse(new, path).ok())
        });
        let Some((old, new)) = parsed else {
            return Self {
                fields: vec!["all of it, since the file is damaged".into()],
                ..Self::default()
            };
        };
        let mut drift = Self::default();
        for (field, old, new) in [
            ("vsctmVersion", &old.vsctm_version, &new.vsctm_version),
            ("grammar", &old.grammar, &new.grammar),
        ] {
            drift.fields.extend((old != new).then(|| format!("{field} ({old} to {new})")));
        }
        if old.source != new.source {
            // The tokens of two sources cannot be compared.
            drift.fields.push("source".into());
            return drift;
        }
        if old.grammar_source_hash != new.grammar_source_hash {
            drift.fields.push("grammarSourceHash (the sample's line ends or encoding)".into());
        }
        let gone = old.themes.keys().filter(|name| !new.themes.contains_key(*name));
        drift.fields.extend(gone.map(|name| format!("themes.{name} (removed)")));
        for (name, new) in &new.themes {
            let Some(old) = old.themes.get(name) else {
                drift.fields.push(format!("themes.{name} (added)"));
                continue;
            };
            drift.fields.extend((old.html != new.html).then(|| format!("themes.{name}.html")));
            let (styled, mut scoped): (Vec<_>, Vec<_>) = mismatches(&old.tokens, &new.tokens)
                .partition(|found| found.kind == DiffKind::StyleMismatch);
            let first = scoped.first().or(styled.first());
            let first = first.map(|found| {
                format!("themes.{name}.tokens, line {}: {}", found.line + 1, found.kind)
            });
            scoped.dedup_by_key(|found| found.line);
            drift.scoped_lines = drift.scoped_lines.max(scoped.len());
            drift.styled_tokens += styled.len();
            drift.first_token = drift.first_token.or(first);
        }
        drift
    }

    /// The fields that differ.
    pub(crate) fn stale_fields(&self) -> String {
        listed(self.fields.iter().chain(&self.first_token).cloned())
    }

    /// Such as "scopes on 3 lines, style alone on 12 tokens".
    pub(crate) fn summary(&self) -> String {
        let counts = [
            ("scopes", self.scoped_lines, "line"),
            ("colour or font style alone", self.styled_tokens, "token"),
        ];
        let counts = counts.into_iter().filter(|(_, count, _)| *count > 0);
        let counts =
            counts.map(|(what, count, noun)| format!("{what} on {}", text::count(count, noun)));
        listed(iter::chain(counts, self.fields.clone()))
    }
}

fn listed(parts: impl Iterator<Item = String>) -> String {
    match Vec::from_iter(parts).join("; ") {
        nothing if nothing.is_empty() => "only the layout of the JSON".into(),
        parts => parts,
    }
}

impl AddAssign for Drift {
    fn add_assign(&mut self, other: Self) {
        self.scoped_lines += other.scoped_lines;
        self.styled_tokens += other.styled_tokens;
        self.fields.extend(other.fields);
        self.fields.sort();
        self.fields.dedup();
    }
}
