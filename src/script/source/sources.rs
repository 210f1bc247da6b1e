//! The text of every script in play, and the [`Location`] of a Rhai position in it.
//!
//! A Rhai position names no file, and a closure may run far from the file that made it. So each
//! [`Source`] is compiled at line numbers of its own, and the line alone tells the file.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Engine, Module, Position, Scope};

use super::namesakes::Namesakes;
use crate::model::{Location, Problem, Source};
use crate::script::engine::ends_in_comment;
use crate::script::errors::thrown::{Fallible, Thrown};

/// Rhai counts lines in 16 bits.
const MAX_LINES: usize = 65_000;

#[derive(Default)]
pub(in crate::script) struct Sources {
    /// Each source, after the number of lines that come before it.
    entries: Vec<(usize, Arc<Source>)>,
    lines: usize,
    namesakes: Namesakes,
    /// The modules met so far; one that is still loading is `None`.
    pub(super) modules: HashMap<PathBuf, Option<Rc<Module>>>,
    /// Every script, file and folder that has been read or looked for.
    pub(in crate::script) inputs: BTreeSet<PathBuf>,
}

impl Sources {
    pub(in crate::script) fn compile(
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
            return Err(Problem::mistake(limit).into());
        }
        let shifted = self.shifted(&source);
        self.lines = lines;
        self.inputs.insert(source.path.clone());
        let source = Arc::new(source);
        self.entries.push((before, source.clone()));
        let code = engine.compile_with_scope(scope, shifted)?;
        self.namesakes.add(&code);
        if !ends_in_comment(&source.text) {
            return Ok(code);
        }
        let Location { line, column, .. } =
            Location::at_offset(source.clone(), open_comment(&source.text));
        let help = "comments nest in Rhai, so a `/*` inside one, as in `logs/*.txt`, needs a `*/` too; or use `//`";
        let mut error =
            Thrown::from(Problem::mistake("syntax error: this comment is never closed").help(help));
        error.set_position(Position::new(
            (before + line) as u16,
            column.min(u16::MAX.into()) as u16,
        ));
        Err(error)
    }

    pub(super) fn compile_module(&mut self, engine: &Engine, source: Source) -> Fallible<AST> {
        let shifted = self.shifted(&source);
        let code = self.compile(engine, &Scope::new(), source)?;
        if !self.namesakes.are_in(&code) {
            return Ok(code);
        }
        Ok(engine.compile(self.namesakes.kept_apart(&code, &shifted))?)
    }

    /// The text of the next source, at its own line numbers.
    fn shifted(&self, source: &Source) -> String {
        "\n".repeat(self.lines) + source.text.as_str()
    }

    pub(in crate::script) fn locate(&self, position: Position) -> Option<Location> {
        let line = position.line()?;
        let (before, source) = self.entries.iter().rfind(|(before, _)| *before < line)?;
        Some(Location {
            source: source.clone(),
            line: line - before,
            column: self.namesakes.written_column(position),
        })
    }

    pub(in crate::script) fn texts(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(_, source)| source.text.as_str())
    }
}

/// The offset of the last `/*` that nothing closes. Comments nest in Rhai.
fn open_comment(text: &str) -> usize {
    let mut open = Vec::new();
    let mut pairs = text.as_bytes().windows(2).enumerate();
    while let Some((offset, pair)) = pairs.next() {
        match pair {
            b"/*" => open.push(offset),
            b"*/" => drop(open.pop()),
            _ => continue,
        }
        pairs.next();
    }
    open.pop().unwrap_or(0)
}
