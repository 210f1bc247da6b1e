//! Draws a [`Failure`] with miette, with the code around each place on its trail.

use std::fmt::Display;
use std::iter;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents, ThemeStyles,
};

use crate::data::{Failure, Location, PaneContents, Severity};
use crate::support::secrets::presentable;
use crate::support::{secrets, text};

const SCREEN_ROWS: usize = 20;
/// How many characters of a source line are shown before the marked place, and from it on.
const CHARS_BEFORE: usize = 100;
const CHARS_AFTER: usize = 140;

/// The whole diagnostic, as text.
pub(crate) fn draw_failure(failure: &Failure, colour: bool) -> String {
    let styles = if colour { ThemeStyles::ansi() } else { ThemeStyles::none() };
    let theme = GraphicalTheme { styles, ..GraphicalTheme::unicode() };
    // Wrapping would break the columns of a pane, and commands that are meant to be copied.
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    let mut drawn = String::new();
    handler.render_report(&mut drawn, &Drawing::of(failure)).expect("a string can be written to");
    format!("  {}", drawn.replacen("\n\n", "\n", 1))
}

/// A failure as miette draws it. Secrets and control characters have been removed from its text.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Drawing<'a> {
    failure: &'a Failure,
    message: String,
    code: CodeExcerpts,
}

impl<'a> Drawing<'a> {
    fn of(failure: &'a Failure) -> Self {
        let mut parts = vec![failure.description()];
        parts.extend(failure.problem.evidence.as_deref().map(presentable));
        if let Some(PaneContents { pane_id, text, .. }) = &failure.pane {
            let rows = text::tail(&fold_blank_rows(&secrets::redact(text)), SCREEN_ROWS);
            parts.push(format!("pane {pane_id} last held:"));
            parts.push(text::indent(&presentable(&rows), "  "));
        }
        parts.retain(|part| !part.is_empty());
        Self { failure, message: parts.join("\n"), code: CodeExcerpts::around(&failure.trail) }
    }
}

impl Diagnostic for Drawing<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        let problem = &self.failure.problem;
        let remark = match self.failure.severity {
            Severity::Error => problem.blame.to_string(),
            Severity::Warning => "a warning".into(),
        };
        Some(Box::new(format!("{} ({remark})", text::one_line(problem.stable_code()))))
    }

    fn severity(&self) -> Option<miette::Severity> {
        (self.failure.severity == Severity::Warning).then_some(miette::Severity::Warning)
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(presentable(self.failure.problem.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.code)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let labels = iter::once("here").chain(iter::repeat("called from here"));
        let marks = self.code.0.iter().map(|excerpt| excerpt.mark);
        Some(Box::new(marks.zip(labels).map(|(mark, label)| LabeledSpan::at(mark, label))))
    }
}

/// The lines around each location in a trail. miette allows one source per diagnostic, but a trail
/// can cross files, so each excerpt gets its own range of offsets.
#[derive(Debug)]
struct CodeExcerpts(Vec<CodeExcerpt>);

#[derive(Debug)]
struct CodeExcerpt {
    at: Location,
    text: String,
    offset: usize,
    mark: SourceSpan,
}

impl CodeExcerpts {
    fn around(trail: &[Location]) -> Self {
        let mut end = 0;
        let excerpt = |at: &Location| {
            let [before, marked, after] = code_around(at);
            let (offset, text) = (end, format!("{before}{marked}{after}"));
            end += text.len() + 1;
            let mark = (offset + before.len(), marked.len()).into();
            CodeExcerpt { at: at.clone(), text, offset, mark }
        };
        Self(trail.iter().map(excerpt).collect())
    }
}

impl SourceCode for CodeExcerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let excerpt = self.0.iter().find(|excerpt| excerpt.mark == *span);
        let CodeExcerpt { at, text, offset, .. } = excerpt.ok_or(MietteError::OutOfBounds)?;
        // miette gets the position for its heading by asking for a span with no context. It counts
        // from 0.
        let (line, column) = match lines_before {
            0 => (at.line - 1, at.column - 1),
            _ => (at.line.saturating_sub(2), 0),
        };
        let (name, span) = (text::visible(&at.source.name), (*offset, text.len()).into());
        let (data, lines) = (text.as_bytes(), text.lines().count());
        Ok(Box::new(MietteSpanContents::new_named(name, data, span, line, column, lines)))
    }
}

/// The code before the place, at it and after it, with one more line on each side.
fn code_around(at: &Location) -> [String; 3] {
    let (code, span) = (&at.source.text, at.span());
    let clean =
        |code: &str| secrets::redact(code).replace(|c: char| c.is_control() && c != '\t', " ");
    let mut before = code[..span.start].rsplit('\n').map(clean);
    let mut after = code[span.end..].split('\n').map(clean);
    let (start, end) = (before.next().unwrap_or_default(), after.next().unwrap_or_default());

    let start = match start.char_indices().rev().nth(CHARS_BEFORE) {
        Some((cut, _)) => format!("…{}", &start[cut..]),
        None => start,
    };
    let clip = |line: &str| text::clip(line, CHARS_AFTER);
    let above = before.next().map(|line| clip(&line) + "\n").unwrap_or_default();
    let below = after.next().filter(|line| !line.is_empty()).map(|line| clip(&line) + "\n");
    [
        above + start.as_str(),
        clip(&clean(&code[span])),
        clip(&end) + "\n" + below.unwrap_or_default().as_str(),
    ]
}

/// A screen with something on its bottom row would otherwise show little but blanks.
fn fold_blank_rows(text: &str) -> String {
    let rows: Vec<_> = text.trim_end().lines().collect();
    let runs = rows.chunk_by(|one, next| one.is_empty() && next.is_empty());
    let runs = runs.map(|run| match run.len() {
        ..=5 => run.join("\n"),
        blank => format!("({blank} blank rows)"),
    });
    runs.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::data::{Problem, Source};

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
            let shown = draw_failure(&Failure::new(Problem::mistake("why"), Some(location)), false);
            prop_assert!(shown.contains("why") && !shown.contains(['\x1b', '\u{85}']), "{}", shown);
            prop_assert!(shown.contains("t.rhai"), "{}", shown);
        }
    }
}
