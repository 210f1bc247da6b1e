//! The text of every script in play, and the [`Location`] of a Rhai position in it.
//!
//! A Rhai position names no file, and a closure may run far from the file that made it. So each
//! [`Source`] is compiled at line numbers of its own, and the line alone tells the file.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rhai::{AST, Engine, Position, Scope};

use super::problem::{Fallible, Problem};
use crate::support::files;

/// Rhai counts lines in 16 bits.
const MAX_LINES: usize = 65_000;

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

    pub(super) fn folder(&self) -> &Path {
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

#[derive(Default)]
pub(super) struct Sources {
    /// Each source, after the number of lines that come before it.
    entries: Vec<(usize, Arc<Source>)>,
    lines: usize,
}

impl Sources {
    pub(super) fn compile(
        &mut self,
        engine: &Engine,
        scope: &Scope,
        source: Source,
    ) -> Fallible<AST> {
        let before = self.lines;
        let lines = before + source.text.matches('\n').count() + 1;
        if lines > MAX_LINES {
            let limit = format!(
                "{} goes over the limit of {MAX_LINES} lines for a script and its imports",
                source.name
            );
            return Err(Problem::new(limit).into());
        }
        let shifted = "\n".repeat(before) + source.text.as_str();
        self.lines = lines;
        self.entries.push((before, Arc::new(source)));
        Ok(engine.compile_with_scope(scope, shifted)?)
    }

    pub(super) fn locate(&self, position: Position) -> Option<Location> {
        let line = position.line()?;
        let (before, source) = self.entries.iter().rfind(|(before, _)| *before < line)?;
        Some(Location {
            source: source.clone(),
            line: line - before,
            column: position.position().unwrap_or(1),
        })
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.entries.iter().map(|(_, source)| source.path.clone())
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(_, source)| source.text.as_str())
    }
}
