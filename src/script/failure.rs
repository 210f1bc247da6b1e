//! A [`Failure`]: a problem together with where it happened, ready to be shown.

use std::fmt::{self, Write};

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, SourceCode,
};

use super::{Location, Problem};
use crate::support::{secrets, text};

const SCREEN_ROWS: usize = 20;
/// A line of generated data would fill the terminal, so its position is given without it.
const MAX_SNIPPET_COLUMNS: usize = 1000;
const MAX_MESSAGE_CHARS: usize = 16_000;

/// What a pane held.
#[derive(Debug, Clone, serde::Serialize)]
pub(crate) struct Screen {
    pub(crate) pane_id: u64,
    pub(crate) text: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Failure {
    pub(crate) problem: Problem,
    /// Where it happened, then the calls that led there.
    pub(crate) trail: Vec<Location>,
    /// How long `eventually` kept trying, if it did.
    pub(crate) waited: Option<String>,
    /// The pane that the script last dealt with.
    pub(crate) screen: Option<Screen>,
}

impl Failure {
    pub(crate) fn new(problem: Problem, location: Option<Location>) -> Self {
        Self { problem, trail: location.into_iter().collect(), waited: None, screen: None }
    }

    /// The first line of the message.
    pub(crate) fn title(&self) -> String {
        text::excerpt(presentable(&self.problem.message).lines().next().unwrap_or_default())
    }

    /// The message with expected against actual.
    fn description(&self) -> String {
        let Problem { message, expected, actual, .. } = &self.problem;
        let mut description = message.clone();
        for (name, value) in
            [("expected", expected), ("  actual", actual), ("  waited", &self.waited)]
        {
            if let Some(value) = value {
                let _ = write!(description, "\n{name}: {value}");
            }
        }
        presentable(&description)
    }

    /// The whole diagnostic, with the code around each place on the trail.
    pub(crate) fn render(&self, colour: bool) -> String {
        let theme =
            if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler =
            GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_context_lines(1);
        let mut rendered = String::new();
        let first = Snippet::new(self.description(), self.trail.first(), "here");
        let _ = handler.render_report(&mut rendered, &first);
        for caller in self.trail.iter().skip(1) {
            let mut call = String::new();
            let _ = handler.render_report(
                &mut call,
                &Snippet::new(String::new(), Some(caller), "called from here"),
            );
            // A caller needs no headline of its own.
            rendered.extend(call.split_inclusive('\n').skip(1));
        }
        if let Some(evidence) = &self.problem.evidence {
            rendered.extend(presentable(evidence).lines().map(|line| format!("  {line}\n")));
        }
        if let Some(Screen { pane_id, text }) = &self.screen {
            let _ = writeln!(rendered, "  pane {pane_id} last held:");
            rendered.extend(
                presentable(&text::tail(text, SCREEN_ROWS))
                    .lines()
                    .map(|row| format!("  │ {row}\n")),
            );
        }
        if let Some(help) = &self.problem.help {
            let _ = writeln!(rendered, "  help: {}", presentable(help).replace('\n', "\n        "));
        }
        rendered
    }
}

/// The short form, for a report's `error`.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.trail.first() {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.description())
    }
}

fn presentable(text: &str) -> String {
    text::visible(&text::clip(&secrets::redact(text), MAX_MESSAGE_CHARS))
}

/// One place of a failure, as miette takes it.
#[derive(Debug, thiserror::Error)]
#[error("{headline}")]
struct Snippet {
    headline: String,
    code: Option<(NamedSource<String>, LabeledSpan)>,
}

impl Snippet {
    fn new(headline: String, location: Option<&Location>, label: &str) -> Self {
        let Some(location) = location else { return Self { headline, code: None } };
        let mut nearby = location.source.text.lines().skip(location.line.saturating_sub(2)).take(3);
        if nearby.any(|line| line.len() > MAX_SNIPPET_COLUMNS) {
            return Self { headline: format!("{headline}\nat {location}"), code: None };
        }
        // Every replacement is as long as what it replaces, which keeps the span true.
        let code = secrets::mask(&location.source.text)
            .replace(|c: char| c.is_ascii_control() && !matches!(c, '\n' | '\t'), " ")
            .replace(|c| matches!(c, '\u{80}'..='\u{9f}'), "\u{a0}");
        let source = NamedSource::new(text::visible(&location.source.name), code);
        Self { headline, code: Some((source, LabeledSpan::at(location.span(), label))) }
    }
}

impl Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.code.as_ref().map(|(source, _)| source as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.code.iter().map(|(_, label)| label.clone())))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::script::Source;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn any_place_in_any_text_is_shown(
            text in "[a(\"`)\\\\ \t\r\n\x1bé中😀\u{301}\u{85}\u{2028}]{0,24}",
            line in 1..5_usize,
            column in 1..12_usize,
        ) {
            let source = Source { name: "t.rhai".into(), text: text.clone(), path: "t.rhai".into() };
            let location = Location { source: source.into(), line, column };
            prop_assert!(text.get(location.span()).is_some_and(|code| !code.contains('\n')));
            let shown = Failure::new(Problem::new("why"), Some(location)).render(false);
            prop_assert!(shown.contains("why") && !shown.contains(['\x1b', '\u{85}']), "{}", shown);
            prop_assert!(shown.contains("t.rhai"), "{}", shown);
        }
    }
}
