//! Keeps apart the [`Namesakes`]: functions of two files that have the same name.
//!
//! Rhai remembers what a call resolved to by its name and argument count alone. From the second
//! call on, a module's `helper()` could so run the case's, or the other way round. A block forgets
//! all that once it imports a global function, so we begin the module's functions with such an import.

use std::collections::HashMap;
use std::rc::Rc;

use rhai::{AST, FnNamespace, FuncRegistration, ImmutableString, Module, Position, ScriptFuncDef};

/// No file can have this name.
pub(super) const BARRIER: &str = "/";
const IMPORT_BARRIER: &str = r#"import "/";"#;

#[derive(Default)]
pub(super) struct Namesakes {
    /// How many files define each function, by its name and argument count.
    files: HashMap<(ImmutableString, usize), usize>,
    /// The line and column of each brace that an import has been put after.
    braces: Vec<(usize, usize)>,
}

impl Namesakes {
    pub(super) fn add(&mut self, code: &AST) {
        signatures(code).for_each(|signature| *self.files.entry(signature).or_default() += 1);
    }

    /// Whether another file defines one of the functions of `code` too.
    pub(super) fn are_in(&self, code: &AST) -> bool {
        signatures(code).any(|signature| self.files.get(&signature) > Some(&1))
    }

    /// `text`, which compiled to `code`, with the import at the start of each named function.
    pub(super) fn kept_apart(&mut self, code: &AST, text: &str) -> String {
        let braces = Vec::from_iter(
            named_functions(code).map(|it| line_and_column(it.body.start_position())),
        );
        let (mut apart, mut at) = (String::new(), (1, 0));
        for character in text.chars() {
            at = if character == '\n' { (at.0 + 1, 0) } else { (at.0, at.1 + 1) };
            apart.push(character);
            if character == '{' && braces.contains(&at) {
                apart.push_str(IMPORT_BARRIER);
                self.braces.push(at);
            }
        }
        apart
    }

    /// The column that `position` has in the file, which lacks those imports.
    pub(super) fn written_column(&self, position: Position) -> usize {
        let (line, mut column) = line_and_column(position);
        for (_, brace) in self.braces.iter().filter(|brace| brace.0 == line) {
            if column > brace + IMPORT_BARRIER.len() {
                column -= IMPORT_BARRIER.len();
            }
        }
        column
    }
}

pub(super) fn barrier() -> Rc<Module> {
    let mut module = Module::new();
    FuncRegistration::new(BARRIER)
        .with_namespace(FnNamespace::Global)
        .set_into_module(&mut module, || ());
    module.build_index();
    module.into()
}

fn named_functions(code: &AST) -> impl Iterator<Item = &Rc<ScriptFuncDef>> {
    code.iter_fn_def().filter(|function| rhai::is_valid_function_name(&function.name))
}

fn signatures(code: &AST) -> impl Iterator<Item = (ImmutableString, usize)> {
    named_functions(code).map(|function| (function.name.clone(), function.params.len()))
}

fn line_and_column(position: Position) -> (usize, usize) {
    (position.line().unwrap_or(1), position.position().unwrap_or(1))
}
