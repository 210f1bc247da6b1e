//! The text of every loaded script, and the [`Location`] of a Rhai position in it.
//!
//! A Rhai position names no file, and a closure may run far from the file that made it. So each
//! [`Source`] is compiled at its own range of line numbers, and the line identifies the file.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Engine, Module, Position, Scope};

use super::insertions::Insertions;
use super::same_names::FunctionNames;
use super::syntax::SyntaxTree;
use super::unused_checks::LastValue;
use super::{check_order, guards, unused_checks};
use crate::data::{Location, Problem, Source};
use crate::script::engine::ends_in_comment;
use crate::script::errors::thrown::{Fallible, Thrown};

/// Rhai counts lines in 16 bits.
const MAX_LINES: usize = 65_000;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::script) enum CodeKind {
    /// A file that is run, or a line of a model's case. Its final value is ignored.
    Script,
    Module,
    /// Code whose value is shown or handed back, such as an entry of the REPL.
    Query,
}

#[derive(Default)]
pub(in crate::script) struct Sources {
    /// Each source, after the number of lines that come before it.
    entries: Vec<(usize, Arc<Source>)>,
    lines: usize,
    function_names: FunctionNames,
    insertions: Insertions,
    /// The names of the functions that always throw, in any of the sources.
    pub(in crate::script) throwing_functions: HashSet<String>,
    /// The modules met so far; one that is still loading is `None`.
    pub(super) modules: HashMap<PathBuf, Option<Rc<Module>>>,
    /// Every script, file and folder that has been read or looked for.
    pub(in crate::script) inputs: BTreeSet<PathBuf>,
}

impl Sources {
    /// The code as it is to run, with what the engine adds to it.
    pub(in crate::script) fn compile(
        &mut self,
        engine: &Engine,
        scope: &Scope,
        source: Source,
        kind: CodeKind,
    ) -> Fallible<AST> {
        let (before, text) = (self.lines, source.text.clone());
        let code = self.parse(engine, scope, source, kind)?;
        self.function_names.add(&code);
        let placed = with_true_columns(engine, scope, before, &text)?;
        let placed = placed.as_ref().unwrap_or(&code);
        let tree = SyntaxTree::of(placed);
        self.throwing_functions.extend(guards::throwing_functions(&tree));
        let mut additions = match kind {
            CodeKind::Module => self.function_names.barrier_imports(placed),
            CodeKind::Script | CodeKind::Query => Vec::new(),
        };
        additions.extend(guards::guard_calls(&tree));
        // These come last, since nothing may stand between a prefix and its `expect`.
        additions.extend(check_order::method_prefixes(&tree));
        if additions.is_empty() {
            return Ok(code);
        }
        let whole = self.insertions.apply(before, &text, additions)?;
        Ok(engine.compile_with_scope(scope, shifted(before, &whole))?)
    }

    /// The code as it was written, unless it has a mistake that shows without running it.
    pub(in crate::script) fn parse(
        &mut self,
        engine: &Engine,
        scope: &Scope,
        source: Source,
        kind: CodeKind,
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
        self.lines = lines;
        self.inputs.insert(source.path.clone());
        let source = Arc::new(source);
        self.entries.push((before, source.clone()));
        let code = engine.compile_with_scope(scope, shifted(before, &source.text))?;
        let last = if kind == CodeKind::Query { LastValue::Used } else { LastValue::Dropped };
        let tree = SyntaxTree::of(&code);
        let mistake = unclosed_comment(&source, before)
            .or_else(|| unused_checks::first_unused_check(&tree, last))
            .or_else(|| {
                unused_checks::first_uncalled_test(&tree).filter(|_| kind == CodeKind::Script)
            });
        let Some((problem, at)) = mistake else { return Ok(code) };
        let mut error = Thrown::from(problem);
        error.set_position(at);
        Err(error)
    }

    pub(in crate::script) fn locate(&self, position: Position) -> Option<Location> {
        let line = position.line()?;
        let (before, source) = self.entries.iter().rfind(|(before, _)| *before < line)?;
        Some(Location {
            source: source.clone(),
            line: line - before,
            column: self.insertions.written_column(position),
        })
    }

    pub(in crate::script) fn texts(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(_, source)| source.text.as_str())
    }
}

/// The text of a source, at its own line numbers.
fn shifted(lines_before: usize, text: &str) -> String {
    "\n".repeat(lines_before) + text
}

/// Rhai counts one column too few at each `\${` in a backtick string, which would misplace an
/// insertion after it. If `text` has any, this is the code of a copy with plain text in their place.
fn with_true_columns(
    engine: &Engine,
    scope: &Scope,
    lines_before: usize,
    text: &str,
) -> Fallible<Option<AST>> {
    let copy = text.contains(r"\${").then(|| shifted(lines_before, &text.replace(r"\${", r"\_{")));
    Ok(copy.map(|copy| engine.compile_with_scope(scope, copy)).transpose()?)
}

/// Rhai lets a `/*` that is never closed swallow the rest of the script.
fn unclosed_comment(source: &Arc<Source>, lines_before: usize) -> Option<(Problem, Position)> {
    ends_in_comment(&source.text).then(|| {
        let Location { line, column, .. } = Location::at_offset(source.clone(), open_comment(&source.text));
        let help = "comments nest in Rhai, so a `/*` inside one, as in `logs/*.txt`, needs a `*/` too; or use `//`";
        let at = Position::new((lines_before + line) as u16, column.min(u16::MAX.into()) as u16);
        (Problem::mistake("syntax error: this comment is never closed").help(help), at)
    })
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
