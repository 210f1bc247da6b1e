//! A [`Diff`]: one difference that the comparator found, and its rendering as plain text.

use std::fmt;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};
use serde::{Deserialize, Serialize};

use crate::fidelity::token::Token;

/// What differs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiffKind {
    /// A token starts or ends elsewhere.
    BoundaryMismatch,
    /// A token has other scopes.
    ScopeMismatch,
    /// A token has another colour or font style.
    StyleMismatch,
    /// An expected token, or a whole line, is not there.
    MissingToken,
    /// A token, or a whole line, was not expected.
    ExtraToken,
    /// The rendered HTML differs.
    #[serde(rename = "HTMLMismatch")]
    HtmlMismatch,
}

/// The part of a highlighter that a difference points at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Component {
    /// What runs the grammar.
    #[serde(rename = "tokenizer")]
    Tokenizer,
    /// What turns scopes into a style.
    #[serde(rename = "theme resolver")]
    ThemeResolver,
    /// What turns tokens into HTML.
    #[serde(rename = "renderer")]
    Renderer,
}

/// One difference. Its `Display` shows it on its source line, with both tokens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diff {
    /// The line of the source, or of the HTML, from 1.
    pub line: usize,
    /// What differs.
    pub kind: DiffKind,
    /// Where to look for the cause.
    pub component: Component,
    /// The expected token, if there is one.
    pub want: Option<Token>,
    /// The actual token, if there is one.
    pub got: Option<Token>,
    /// The source line, unless it is empty or the difference is in HTML.
    pub snippet: Option<Snippet>,
    /// The details of an HTML mismatch.
    pub html: Option<HtmlDifference>,
}

/// A source line, split around the token that differs. `…` stands for what is cut from a long one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snippet {
    /// The text before the token.
    pub before: String,
    /// The expected token's text, or failing that the actual one's.
    pub marked: String,
    /// The text after the token.
    pub after: String,
}

/// Where two renderings part.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HtmlDifference {
    /// The first differing byte, from 0.
    pub offset: usize,
    /// The expected HTML around it.
    pub want: String,
    /// The actual HTML around it.
    pub got: String,
}

impl Diff {
    pub(crate) fn new(kind: DiffKind, line: usize) -> Self {
        let component = match kind {
            DiffKind::StyleMismatch => Component::ThemeResolver,
            DiffKind::HtmlMismatch => Component::Renderer,
            _ => Component::Tokenizer,
        };
        Self { line, kind, component, want: None, got: None, snippet: None, html: None }
    }
}

impl fmt::Display for DiffKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, kind, component, .. } = self;
        writeln!(f, "line {line}: {kind}, which points at the {component}")?;
        if let Some(snippet) = &self.snippet {
            MarkedLine::new(*line, snippet).draw(f)?;
        }
        let side =
            |token: &Option<Token>| token.as_ref().map_or("no token".into(), Token::to_string);
        let (want, got) = match (&self.html, &self.want, &self.got) {
            (Some(html), ..) => {
                writeln!(f, "  from byte {}", html.offset)?;
                (format!("{:?}", html.want), format!("{:?}", html.got))
            }
            (_, None, None) if *kind == DiffKind::MissingToken => {
                ("an empty line".into(), "no line".into())
            }
            (_, None, None) => ("no line".into(), "an empty line".into()),
            (_, want, got) => (side(want), side(got)),
        };
        write!(f, "  expected {want}\n  actual   {got}")
    }
}

/// A snippet as miette wants it, which knows how wide characters and tabs are on a terminal.
#[derive(Debug, thiserror::Error)]
#[error("")]
struct MarkedLine {
    number: usize,
    text: String,
    span: SourceSpan,
}

impl MarkedLine {
    fn new(number: usize, snippet: &Snippet) -> Self {
        let visible = |text: &String| -> String {
            let show = |c: char| match c {
                '\t' => c,
                // Unicode has a picture for each C0 control, in the same order.
                '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(c),
                _ if c.is_control() => char::REPLACEMENT_CHARACTER,
                _ => c,
            };
            text.chars().map(show).collect()
        };
        let [before, marked, after] =
            [&snippet.before, &snippet.marked, &snippet.after].map(visible);
        Self {
            number,
            span: (before.len(), marked.len()).into(),
            text: [before, marked, after].concat(),
        }
    }

    fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut report = String::new();
        GraphicalReportHandler::new_themed(GraphicalTheme::none())
            .render_report(&mut report, self)?;
        // The line and its marks, without the heading and the frame around them.
        let rows = report.lines().skip_while(|row| !row.contains(" | ")).take(2);
        rows.into_iter().try_for_each(|row| writeln!(f, " {}", row.trim_end()))
    }
}

impl miette::Diagnostic for MarkedLine {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new([LabeledSpan::underline(self.span)].into_iter()))
    }
}

impl SourceCode for MarkedLine {
    fn read_span<'a>(
        &'a self,
        _span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (whole, index) = ((0, self.text.len()).into(), self.number.saturating_sub(1));
        Ok(Box::new(MietteSpanContents::new(self.text.as_bytes(), whole, index, 0, 1)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::fidelity::testing::{line, seeded};
    use crate::fidelity::{compare_html, compare_tokens};

    #[test]
    fn the_mark_sits_under_its_token_after_wide_characters() {
        let want = [vec![], line(&["\t漢é\x1b = ", "字x", ";"])];
        let mut got = want.clone();
        got[1][1].font_style = 3;
        let expected = r#"line 2: StyleMismatch, which points at the theme resolver
  2 |     漢é␛ = 字x;
    :            ^^^
  expected 10..14 "字x" #000000 ["source.demo"]
  actual   10..14 "字x" #000000 italic bold ["source.demo"]"#;
        assert_eq!(compare_tokens(&want, &got)[0].to_string(), expected);
    }

    #[test]
    fn an_html_mismatch_shows_both_sides() {
        let expected = "line 1: HTMLMismatch, which points at the renderer\n  from byte 1\n  \
            expected \"<b>\"\n  actual   \"<i>\"";
        assert_eq!(compare_html("<b>", "<i>").unwrap().to_string(), expected);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_text_renders_without_control_characters(texts in prop::array::uniform3("[a\t\r\x1b\u{85}\u{200b}\u{301}😀]{0,3}")) {
            let want = [line(&texts.each_ref().map(String::as_str))];
            for diff in compare_tokens(&want, &[line(&[])]) {
                prop_assert!(diff.to_string().chars().all(|c| c == '\n' || !c.is_control()));
            }
        }
    }
}
