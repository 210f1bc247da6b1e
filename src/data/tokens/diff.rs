//! A [`Diff`]: one difference that the comparator found, and its rendering as plain text.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::token::Token;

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

/// The first place where two renderings differ.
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
            draw(*line, snippet, f)?;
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

/// Draws line `number` with its token marked, however wide characters and tabs are on a terminal.
fn draw(number: usize, snippet: &Snippet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let visible = |text: &String| -> String {
        let show = |c: char| match c {
            '\t' => c,
            // Unicode has a picture for each C0 control, in the same order.
            '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(c),
            _ if c.is_control() => char::REPLACEMENT_CHARACTER,
            _ => c,
        };
        String::from_iter(text.chars().map(show)).replace('\t', "    ")
    };
    let [before, marked, after] = [&snippet.before, &snippet.marked, &snippet.after].map(visible);
    let margin = " ".repeat(number.to_string().len());
    let (indent, mark) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
    writeln!(f, "  {margin} |\n  {number} | {before}{marked}{after}\n  {margin} | {indent}{mark}")
}
