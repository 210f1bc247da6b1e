//! A [`FixtureDiff`]: one way in which two sets of fixtures differ.

use std::ops::ControlFlow;
use std::{fmt, iter};

use serde::Serialize;

use crate::data::tokens::{BadSpan, Borrowed, Diff, check_spans};
use crate::fidelity::fixture::Fixture;

/// In JSON this is one flat object, with `grammar`, `theme`, `line` and `kind` among its keys.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct FixtureDiff {
    pub(crate) file: String,
    pub(crate) grammar: String,
    pub(crate) theme: Option<String>,
    #[serde(flatten)]
    pub(crate) kind: FixtureDiffKind,
}

/// As with tokens, "missing" means only on the expected side, and "extra" only on the actual side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind")]
pub(crate) enum FixtureDiffKind {
    MissingFixture,
    ExtraFixture,
    MissingTheme,
    ExtraTheme,
    GrammarMismatch {
        got: String,
    },
    SourceMismatch {
        line: usize,
    },
    /// The two agree only because neither has a token for its source.
    NoTokens,
    BadSpan {
        side: &'static str,
        #[serde(flatten)]
        span: BadSpan,
    },
    #[serde(untagged)]
    Diff(Box<Diff>),
}

impl fmt::Display for FixtureDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}", self.file, self.grammar)?;
        self.theme.iter().try_for_each(|theme| write!(f, ", {theme}"))?;
        f.write_str("): ")?;
        match &self.kind {
            FixtureDiffKind::MissingFixture => {
                f.write_str("only the expected side has this fixture")
            }
            FixtureDiffKind::ExtraFixture => f.write_str("only the actual side has this fixture"),
            FixtureDiffKind::MissingTheme => f.write_str("only the expected side has this theme"),
            FixtureDiffKind::ExtraTheme => f.write_str("only the actual side has this theme"),
            FixtureDiffKind::GrammarMismatch { got } => {
                write!(f, "the actual side is for the grammar {got}")
            }
            FixtureDiffKind::SourceMismatch { line } => {
                write!(f, "the sources differ from line {line}")
            }
            FixtureDiffKind::NoTokens => f.write_str("neither side has any tokens"),
            FixtureDiffKind::BadSpan { side, span } => {
                write!(f, "wrong span on the {side} side, {span}")
            }
            FixtureDiffKind::Diff(diff) => diff.fmt(f),
        }
    }
}

type BorrowedFixture<'a> = Fixture<Borrowed<'a>>;

/// Reports each difference of a pair of fixtures with its theme, in order of theme and line.
pub(crate) fn find_differences(
    want: &BorrowedFixture<'_>,
    got: &BorrowedFixture<'_>,
    mut report: impl FnMut(Option<&String>, FixtureDiffKind) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if want.grammar != got.grammar {
        report(None, FixtureDiffKind::GrammarMismatch { got: got.grammar.clone() })?;
    }
    if want.source != got.source {
        let common = iter::zip(want.source.bytes(), got.source.bytes()).take_while(|(a, b)| a == b);
        let line = common.filter(|&(byte, _)| byte == b'\n').count() + 1;
        report(None, FixtureDiffKind::SourceMismatch { line })?;
    }
    for (name, wanted) in &want.themes {
        let mut report = |kind| report(Some(name), kind);
        let Some(actual) = got.themes.get(name) else {
            report(FixtureDiffKind::MissingTheme)?;
            continue;
        };
        for (side, theme, fixture) in [("expected", wanted, want), ("actual", actual, got)] {
            if let Err(span) = check_spans(&theme.tokens, &fixture.source) {
                report(FixtureDiffKind::BadSpan { side, span })?;
            }
        }
        if wanted.has_no_tokens_for(&want.source) && actual.has_no_tokens_for(&got.source) {
            report(FixtureDiffKind::NoTokens)?;
        }
        wanted.diffs(actual).try_for_each(|diff| report(FixtureDiffKind::Diff(Box::new(diff))))?;
    }
    let mut extra = got.themes.keys().filter(|name| !want.themes.contains_key(*name));
    extra.try_for_each(|name| report(Some(name), FixtureDiffKind::ExtraTheme))
}
