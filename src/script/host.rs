//! The [`Host`], which runs one script after another on a shared runtime.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use serde::de::DeserializeOwned;

use super::api;
use super::declarations::Declarations;
use super::interpreter::Interpreter;
use super::role::Role;
use super::settings::Settings;
use super::suite_state::SuiteState;
use crate::data::tokens::Comparison;
use crate::data::{CaseEvent, CaseResult, Failure, Problem, Script, Verdict};
use crate::fidelity::{MatrixJob, PinnedInputs};
use crate::support::files;

/// Its runtime and its adapters end when it is dropped.
pub(crate) struct Host {
    pub(super) suite: Rc<SuiteState>,
}

impl Host {
    pub(crate) fn new(settings: Settings, observer: impl Fn(&CaseEvent) + 'static) -> Self {
        Self { suite: SuiteState::new(settings, api::library(), Box::new(observer)).into() }
    }

    /// A host whose events nobody wants.
    pub(crate) fn quiet(settings: &Settings) -> Self {
        Self::new(settings.clone(), |_| {})
    }

    /// Runs a case or a matrix, and returns its result, or those of its variants.
    pub(crate) fn run(&self, script: &Script) -> Vec<CaseResult> {
        self.run_as(script, Role::case(None))
    }

    /// Runs `script` with each `compare` answered from `results`, in turn.
    pub(crate) fn replay(&self, script: &Script, results: Vec<Comparison>) -> Vec<CaseResult> {
        self.run_as(script, Role::replay(std::collections::VecDeque::from(results).into()))
    }

    /// Announces the result of a script that is not to run.
    pub(crate) fn report_without_running(&self, result: CaseResult) -> CaseResult {
        self.suite.emit(&CaseEvent::Started { name: result.name.clone(), at: Instant::now() });
        self.suite.emit(&CaseEvent::Finished(result.clone().into()));
        result
    }

    /// Runs a `suite.rhai`.
    pub(crate) fn declarations(&self, script: &Path) -> Result<Declarations, Box<Failure>> {
        let declarations = Rc::new(RefCell::default());
        let (interpreter, result) =
            self.run_for_declarations(script, Role::declarations(declarations.clone()))?;
        if let Verdict::Skipped(reason) = result.verdict {
            let problem = Problem::mistake(format!(
                "a skip ({reason}) ends suite.rhai early, and skips no case"
            ))
            .help("skip in each case, or in a module that they import");
            return Err(Failure::new(problem, interpreter.context.start()).into());
        }
        Ok(Declarations { warnings: result.warnings, ..declarations.take() })
    }

    /// The matrices that `script` would compare or hunt in.
    pub(crate) fn plan(&self, script: &Path) -> Result<Vec<MatrixJob>, Box<Failure>> {
        let jobs = Rc::new(RefCell::default());
        let role = Role::planning(jobs.clone());
        let interpreter = Interpreter::new(Script::at(script.to_owned()), role, &self.suite);
        let result = interpreter.judge().close(interpreter.evaluate());
        match (result.verdict, jobs.take()) {
            // After its first matrix a script has only a placeholder score, which may fail its
            // gates.
            (Verdict::Failed(failure), jobs) if jobs.is_empty() => Err(failure),
            (_, jobs) => Ok(jobs),
        }
    }

    /// Runs a module, and reads its constant of this name.
    pub(crate) fn constant<T: DeserializeOwned>(
        &self,
        module: &Path,
        name: &str,
    ) -> Result<T, Box<Failure>> {
        let role = Role::planning(Rc::default());
        let interpreter = Interpreter::new(Script::at(module.to_owned()), role, &self.suite);
        let (verdict, value) = interpreter.evaluate_for(name);
        if let Verdict::Failed(failure) = interpreter.judge().close(verdict).verdict {
            return Err(failure);
        }
        serde_json::from_value(value.unwrap_or_default()).map_err(|cause| {
            let problem = format!("{} has no usable {name}: {cause}", files::display(module));
            let help = "`rhaiform init` in an empty folder writes an example";
            Failure::new(Problem::mistake(problem).help(help), None).into()
        })
    }

    /// Runs a provenance script.
    pub(crate) fn pinned(&self, script: &Path) -> Result<PinnedInputs, Box<Failure>> {
        let pinned = self
            .run_for_declarations(script, Role::planning(Rc::default()))?
            .0
            .context
            .pinned
            .take();
        let silent = Problem::mistake(format!("{} does not say what is pinned", script.display()));
        pinned.ok_or_else(|| Failure::new(silent.help("call `pin(#{ … })` in it"), None).into())
    }

    /// Runs a script to collect what it declares, rather than for a verdict.
    fn run_for_declarations(
        &self,
        script: &Path,
        role: Role,
    ) -> Result<(Interpreter, CaseResult), Box<Failure>> {
        let interpreter = Interpreter::new(Script::at(script.to_owned()), role, &self.suite);
        match interpreter.judge().close(interpreter.evaluate()) {
            CaseResult { verdict: Verdict::Failed(failure), .. } => Err(failure),
            result => Ok((interpreter, result)),
        }
    }

    pub(super) fn run_as(&self, script: &Script, role: Role) -> Vec<CaseResult> {
        self.suite.emit(&CaseEvent::Started { name: script.name.clone(), at: Instant::now() });
        let interpreter = Interpreter::new(script.clone(), role, &self.suite);
        let judge = interpreter.judge();
        let own = judge.announce_unless_redundant(judge.close(interpreter.evaluate()), 0);
        let mut results = interpreter.context.variants.take();
        results.extend(own);
        let inputs = &interpreter.context.sources.borrow().inputs;
        results.iter_mut().for_each(|result| result.inputs.clone_from(inputs));
        results
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.suite.started_app().inspect(|app| self.suite.shut_down(app));
        self.suite.emit_process_events();
    }
}
