//! An [`Interpreter`]: the engine of one script, with the functions of its role.

use std::rc::Rc;

use rhai::{Dynamic, Engine, Position, Scope, Stmt};
use serde_json::Value;

use super::context::ScriptContext;
use super::engine::bare_engine;
use super::errors::thrown::{Fallible, catch_panic, refuse_unused_result};
use super::judge::Judge;
use super::role::Role;
use super::source::{CodeKind, Resolver};
use super::suite_state::SuiteState;
use super::{api, json};
use crate::data::{Activity, Script, Source, Verdict};

pub(super) struct Interpreter {
    pub(super) engine: Engine,
    pub(super) context: Rc<ScriptContext>,
}

impl Interpreter {
    pub(super) fn new(script: Script, role: Role, suite: &Rc<SuiteState>) -> Self {
        let mut engine = bare_engine();
        for module in suite.library.modules_for(role.audiences) {
            engine.register_global_module(module.clone());
        }
        api::register_handles(&mut engine);
        let context = Rc::new(ScriptContext::new(script, role, suite.clone()));
        let (printer, debugger, watched) = (context.clone(), context.clone(), context.clone());
        engine
            .set_strict_variables(true)
            .set_default_tag(Dynamic::from(context.clone()))
            .set_module_resolver(Resolver(context.sources.clone()))
            .on_print(move |text| printer.emit(Activity::Print(text.to_owned())))
            .on_debug(move |text, _, _| debugger.emit(Activity::Print(text.to_owned())))
            .on_progress(move |operations| watched.must_stop(operations).then_some(Dynamic::UNIT));
        Self { engine, context }
    }

    pub(super) fn judge(&self) -> Judge<'_> {
        Judge { engine: &self.engine, context: &self.context }
    }

    /// Runs the script's file to its end. Its `defer` blocks have yet to run.
    pub(super) fn evaluate(&self) -> Verdict {
        let mut scope = Scope::new();
        let result = self.run_file(&mut scope);
        self.judge().verdict(result, &scope)
    }

    /// Runs the script's file, and returns the variable or constant of this name, if it has one.
    pub(super) fn evaluate_for(&self, name: &str) -> (Verdict, Option<Value>) {
        let (mut scope, mut value) = (Scope::new(), None);
        let result = self.run_file(&mut scope).and_then(|()| {
            value = scope.get(name).map(json::to_value).transpose()?;
            Ok(())
        });
        (self.judge().verdict(result, &scope), value)
    }

    fn run_file(&self, scope: &mut Scope) -> Fallible {
        let Self { engine, context } = self;
        let source = Source::read(&context.script.path)?;
        let code = context.sources.borrow_mut().compile(engine, scope, source, CodeKind::Script)?;
        let last_statement = code.statements().last().map_or(Position::NONE, Stmt::position);
        context.last_statement.set(last_statement);
        let value = catch_panic(|| engine.eval_ast_with_scope::<Dynamic>(scope, &code))?;
        refuse_unused_result("the script", &value).map_err(|mut error| {
            error.set_position(last_statement);
            error
        })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        // Stored closures refer back to the context, which would keep it alive for good.
        drop(self.context.cases.take());
    }
}
