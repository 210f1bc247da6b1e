//! A [`ShownFailure`] is a failure or a warning, shortened to fit in the page.

use serde::Serialize;

use super::screen::ShownPane;
use super::sides::SideBySide;
use crate::data::{Failure, Location, Problem};
use crate::support::text;

/// This many lines of a script are shown on each side of the failing span.
const CONTEXT_LINES: usize = 60;
const MAX_TEXT_CHARS: usize = 50_000;

#[derive(Serialize)]
pub(super) struct ShownFailure {
    #[serde(skip)]
    pub(super) title: String,
    message: String,
    /// The values named expected, actual and waited. A failure may lack any of them.
    values: Vec<(&'static str, String)>,
    sides: Option<SideBySide>,
    evidence: Option<String>,
    help: Option<String>,
    /// The place where it happened comes first, and then the calls that led there.
    code: Vec<ShownCode>,
    pane: Option<ShownPane>,
}

#[derive(Serialize)]
struct ShownCode {
    place: String,
    first_line: usize,
    /// The text before the failing span, the span, and the text after it.
    parts: [String; 3],
    /// How many lines of the script are left out, before and after these.
    omitted: usize,
}

impl ShownFailure {
    pub(super) fn of(failure: &Failure) -> Self {
        let Problem { message, expected, actual, evidence, help, .. } = &failure.problem;
        let sides = expected.as_ref().zip(actual.as_ref());
        let sides = sides.and_then(|(expected, actual)| SideBySide::of(expected, actual));
        let compared = [("expected", expected), ("actual", actual)];
        let values = compared.into_iter().filter(|_| sides.is_none());
        let values = values.chain([("waited", &failure.waited)]);
        // The evidence of `explore` ends with the saved script, for the sake of the terminal. The
        // page shows that script only once: as code, and in full.
        let script = failure.trail.first().map(|location| &*location.source.text);
        let evidence = evidence.as_deref();
        let before_script = evidence.zip(script).and_then(|(all, script)| all.strip_suffix(script));
        let context_lines = if before_script.is_some() { usize::MAX } else { CONTEXT_LINES };
        let evidence = before_script.map(str::trim_end).or(evidence);
        Self {
            title: failure.title(),
            message: shown(message),
            values: values.filter_map(|(name, it)| Some((name, shown(it.as_ref()?)))).collect(),
            sides,
            evidence: evidence.map(|it| shown(it.trim_start_matches('\n'))),
            help: help.as_deref().map(shown),
            code: failure.trail.iter().map(|place| ShownCode::at(place, context_lines)).collect(),
            pane: failure.pane.as_ref().map(ShownPane::of),
        }
    }
}

impl ShownCode {
    fn at(location: &Location, context_lines: usize) -> Self {
        let (source, span) = (&location.source.text, location.span());
        let first_line = location.line.saturating_sub(context_lines).max(1);
        let before: String =
            source[..span.start].split_inclusive('\n').skip(first_line - 1).collect();
        let mut later_lines = source[span.end..].trim_end().split_inclusive('\n');
        let after: String = later_lines.by_ref().take(context_lines).collect();
        let omitted = first_line - 1 + later_lines.count();
        let parts = [&before, &source[span], after.trim_end()].map(shown);
        Self { place: text::visible(&location.to_string()), first_line, parts, omitted }
    }
}

fn shown(text: &str) -> String {
    text::visible(&text::clip(text, MAX_TEXT_CHARS))
}
