//! A [`ShownFailure`]: a failure or a warning, cut to the size that the page gives it.

use serde::Serialize;

use super::screen::ShownPane;
use super::sides::SideBySide;
use crate::data::{Failure, Location, Problem};
use crate::support::text;

/// How much of a script is shown on each side of the failing span.
const CONTEXT_LINES: usize = 60;
const MAX_TEXT_CHARS: usize = 50_000;

#[derive(Serialize)]
pub(super) struct ShownFailure {
    #[serde(skip)]
    pub(super) title: String,
    message: String,
    /// Expected, actual and waited, as far as it has them.
    values: Vec<(&'static str, String)>,
    sides: Option<SideBySide>,
    evidence: Option<String>,
    help: Option<String>,
    /// Where it happened, then the calls that led there.
    code: Vec<ShownCode>,
    pane: Option<ShownPane>,
}

#[derive(Serialize)]
struct ShownCode {
    place: String,
    first_line: usize,
    /// The text before the failing span, the span, and the text after it.
    parts: [String; 3],
}

impl ShownFailure {
    pub(super) fn of(failure: &Failure) -> Self {
        let Problem { message, expected, actual, evidence, help, .. } = &failure.problem;
        let sides = expected.as_ref().zip(actual.as_ref());
        let sides = sides.and_then(|(expected, actual)| SideBySide::of(expected, actual));
        let compared = [("expected", expected), ("actual", actual)];
        let values = compared.into_iter().filter(|_| sides.is_none());
        let values = values.chain([("waited", &failure.waited)]);
        Self {
            title: failure.title(),
            message: shown(message),
            values: values.filter_map(|(name, it)| Some((name, shown(it.as_ref()?)))).collect(),
            sides,
            evidence: evidence.as_deref().map(|it| shown(it.trim_start_matches('\n'))),
            help: help.as_deref().map(shown),
            code: failure.trail.iter().map(ShownCode::at).collect(),
            pane: failure.pane.as_ref().map(ShownPane::of),
        }
    }
}

impl ShownCode {
    fn at(location: &Location) -> Self {
        let (source, span) = (&location.source.text, location.span());
        let first_line = location.line.saturating_sub(CONTEXT_LINES).max(1);
        let before: String =
            source[..span.start].split_inclusive('\n').skip(first_line - 1).collect();
        let after: String = source[span.end..].split_inclusive('\n').take(CONTEXT_LINES).collect();
        let parts = [&before, &source[span], after.trim_end()].map(shown);
        Self { place: text::visible(&location.to_string()), first_line, parts }
    }
}

fn shown(text: &str) -> String {
    text::visible(&text::clip(text, MAX_TEXT_CHARS))
}
