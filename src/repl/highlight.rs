//! Highlights Rhai as it is typed. It uses regular expressions, because the code may be incomplete.

use std::sync::LazyLock;

use nu_ansi_term::{Color, Style};
use reedline::{Highlighter, StyledText};
use regex::Regex;

const KINDS: [(&str, Color); 5] = [
    (r"//.*", Color::DarkGray),
    (r#""(?:\\.|[^"\\])*"?|`[^`]*`?"#, Color::Green),
    (
        r"^:\w+|\b(?:let|const|fn|if|else|switch|for|in|while|loop|do|until|break|continue|return|throw|try|catch|import|export|as)\b",
        Color::Magenta,
    ),
    (r"\b(?:true|false|\d[\d_]*(?:\.\d+)?)\b", Color::Yellow),
    (r"\b\w+\(", Color::Cyan),
];

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&KINDS.map(|(pattern, _)| format!("({pattern})")).join("|")).expect("valid")
});

pub(super) struct RhaiHighlighter;

impl Highlighter for RhaiHighlighter {
    fn highlight(&self, line: &str, _cursor: usize) -> StyledText {
        let (mut styled, mut done) = (StyledText::new(), 0);
        for found in TOKEN.captures_iter(line) {
            for (token, (_, colour)) in
                found.iter().skip(1).zip(KINDS).filter_map(|(token, kind)| Some((token?, kind)))
            {
                let word = if colour == Color::Cyan {
                    token.as_str().trim_end_matches('(')
                } else {
                    token.as_str()
                };
                styled.push((Style::new(), line[done..token.start()].to_owned()));
                styled.push((colour.normal(), word.to_owned()));
                done = token.start() + word.len();
            }
        }
        styled.push((Style::new(), line[done..].to_owned()));
        styled
    }
}
