//! Keeps apart two files' functions that have the same name.
//!
//! Rhai remembers what a call resolved to by its name and argument count alone. From the second
//! call on, a module's `helper()` could therefore run the case's, or the other way round. A block
//! forgets all that once it imports a global function, so the module's functions are made to begin
//! with such an import.

use std::collections::HashMap;
use std::rc::Rc;

use rhai::{AST, FnNamespace, FuncRegistration, ImmutableString, Module, ScriptFuncDef};

use super::insertions::Insertion;

/// The name of the module that they import. No file can have it.
pub(super) const BARRIER: &str = "/";

/// How many files define each function, by its name and argument count.
#[derive(Default)]
pub(super) struct FunctionNames(HashMap<(ImmutableString, usize), usize>);

impl FunctionNames {
    pub(super) fn add(&mut self, code: &AST) {
        signatures(code).for_each(|signature| *self.0.entry(signature).or_default() += 1);
    }

    /// The imports that a module needs, if another file defines one of its functions too.
    pub(super) fn barrier_imports(&self, module: &AST) -> Vec<Insertion> {
        if signatures(module).all(|signature| self.0.get(&signature) <= Some(&1)) {
            return Vec::new();
        }
        let braces = named_functions(module).map(|function| function.body.start_position());
        braces.map(|brace| Insertion::in_block(brace, &format!("import {BARRIER:?};"))).collect()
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
