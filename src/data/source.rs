//! The [`Source`] of a script, and a [`Location`] in it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::support::files;

#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    /// The file, or a name in the working directory for text that has none.
    pub(crate) path: PathBuf,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, crate::FileError> {
        let text = files::read_text(path)?;
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Ok(Self { name: files::display(&path), text, path })
    }

    /// The same text, in another file.
    pub(crate) fn moved_to(&self, path: &Path) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self { name: files::display(&path), text: self.text.clone(), path }
    }

    pub(crate) fn folder(&self) -> &Path {
        files::parent(&self.path)
    }
}

/// A line and column, both from 1, in a script.
#[derive(Debug, Clone)]
pub(crate) struct Location {
    pub(crate) source: Arc<Source>,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Location {
    pub(crate) fn start_of(source: Source) -> Self {
        Self { source: source.into(), line: 1, column: 1 }
    }

    /// The next occurrence of `words` from this location, such as a key inside a call.
    pub(crate) fn find(&self, words: &str) -> Option<Self> {
        let start = self.span().start;
        let found = start + self.source.text[start..].find(words)?;
        Some(Self::at_offset(self.source.clone(), found))
    }

    pub(crate) fn at_offset(source: Arc<Source>, offset: usize) -> Self {
        let before = &source.text[..offset];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        Self { source, line, column }
    }

    /// The bytes of the word, string or call that starts here, up to the end of the line.
    pub(crate) fn span(&self) -> Range<usize> {
        let text = &self.source.text;
        let line_start: usize = text.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        let line = text[line_start..].lines().next().unwrap_or_default();
        let offset =
            line.char_indices().nth(self.column - 1).map_or(line.len(), |(offset, _)| offset);
        let start = line_start + offset;
        start..start + construct_length(&line[offset..])
    }
}

fn construct_length(code: &str) -> usize {
    let (mut depth, mut quote, mut escaped) = (0, None, false);
    for (offset, character) in code.char_indices() {
        match (quote, character) {
            (Some(_), _) if escaped => escaped = false,
            (Some(_), '\\') => escaped = true,
            (Some(open), _) if open == character && depth == 0 => return offset + 1,
            (Some(open), _) if open == character => quote = None,
            (Some(_), _) => {}
            (None, '"' | '`') => quote = Some(character),
            (None, '(') => depth += 1,
            (None, ')') if depth == 1 => return offset + 1,
            (None, ')') if depth > 1 => depth -= 1,
            (None, _) if depth > 0 || character.is_alphanumeric() || character == '_' => {}
            (None, _) if offset == 0 => return character.len_utf8(),
            (None, _) => return offset,
        }
    }
    code.len()
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.source.name, self.line, self.column)
    }
}
