//! Draws a [`Failure`] as text, with the code around each place on its trail.

use std::fmt::Write;

use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;

use super::failure::{Failure, PaneContents, Severity, presentable};
use super::source::Location;
use crate::support::output::{BAD, NOTABLE};
use crate::support::text;

const SCREEN_ROWS: usize = 20;

impl Failure {
    /// The whole diagnostic.
    pub(crate) fn render(&self, colour: bool) -> String {
        let (mark, style, level) = match self.severity {
            Severity::Error => ("×", BAD, Level::ERROR),
            Severity::Warning => ("warning:", NOTABLE, Level::WARNING),
        };
        let style = if colour { style } else { Style::new() };
        let mut rendered =
            format!("  {style}{mark}{style:#} {}\n", self.description().replace('\n', "\n    "));
        let mut add =
            |block: &str| rendered.extend(block.lines().map(|line| format!("  {line}\n")));

        if let Some(evidence) = &self.problem.evidence {
            add(&text::indent(&presentable(evidence), "  "));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let renderer = renderer.decor_style(DecorStyle::Unicode);
        for (index, at) in self.trail.iter().enumerate() {
            let label = if index == 0 { "here" } else { "called from here" };
            add(&renderer.render(&[Group::with_level(level.clone()).element(snippet(at, label))]));
        }
        if let Some(PaneContents { pane_id, text, .. }) = &self.pane {
            add(&format!("pane {pane_id} last held:"));
            add(&text::indent(
                &presentable(&text::tail(&fold_blank_rows(text), SCREEN_ROWS)),
                "│ ",
            ));
        }
        if let Some(help) = &self.problem.help {
            let _ = writeln!(rendered, "  help: {}", presentable(help).replace('\n', "\n        "));
        }
        rendered
    }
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

fn snippet<'a>(at: &Location, label: &'a str) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let (lines, span) = (at.source.text.split_inclusive('\n'), at.span());
    let first_line = at.line.saturating_sub(1).max(1);
    let skipped: usize = lines.clone().take(first_line - 1).map(str::len).sum();
    // Every replacement is as long as what it replaces, which keeps the span true.
    let code = String::from_iter(lines.take(at.line + 1).skip(first_line - 1))
        .replace(|c: char| c.is_ascii_control() && !matches!(c, '\n' | '\t'), " ")
        .replace(|c| matches!(c, '\u{80}'..='\u{9f}'), "\u{a0}");
    let mark = AnnotationKind::Primary.span(span.start - skipped..span.end - skipped).label(label);
    Snippet::source(code)
        .path(text::visible(&at.source.name))
        .line_start(first_line)
        .fold(false)
        .annotation(mark)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::model::problem::Problem;
    use crate::model::source::Source;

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
