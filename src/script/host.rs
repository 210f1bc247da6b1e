//! The [`Host`]: a strict Rhai engine with limits, which runs one script after another.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use rhai::{Dynamic, Engine, EvalAltResult, OptimizationLevel, Position, Scope};
use serde_json::{Map, Value};

use super::explain::Explainer;
use super::imports::Resolver;
use super::problem::{Fallible, Problem, halt};
use super::session::{ScriptState, Session, Settings};
use super::sources::Source;
use super::watchdog::MAX_GROWTH_BYTES;
use super::{Activity, Declarations, Failure, api};
use crate::fidelity::Comparison;
use crate::support::files::MIB;
use crate::{Deadline, Stopped};

pub(super) const MAX_CALL_DEPTH: usize = 128;
pub(super) const MAX_NESTING: usize = 256;
pub(super) const MAX_STRING_BYTES: usize = 32 * MIB;
pub(super) const MAX_ITEMS: usize = 1_000_000;
/// What a thread needs to reach those depths, and to drop the longest chain of closures that fits
/// in a script's memory. It is address space, touched only as far as it is used.
pub(crate) const STACK_BYTES: usize = if cfg!(debug_assertions) { 1024 * MIB } else { 256 * MIB };

const CASE_TIMEOUT: Duration = Duration::from_secs(120);
const DEFER_TIMEOUT: Duration = Duration::from_secs(5);
/// For all of a script's `defer` blocks together.
const CLEAN_UP_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, Clone)]
pub(crate) enum Verdict {
    Passed,
    Skipped(String),
    Failed(Box<Failure>),
}

/// How a script ended, and what it recorded.
#[derive(Debug, Clone)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    pub(crate) fields: Map<String, Value>,
    pub(crate) comparisons: Vec<Comparison>,
    pub(crate) longest_wait: Duration,
    /// Every script, file and folder that it read.
    pub(crate) inputs: BTreeSet<PathBuf>,
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        Self {
            verdict,
            fields: Map::new(),
            comparisons: Vec::new(),
            longest_wait: Duration::ZERO,
            inputs: BTreeSet::new(),
        }
    }
}

/// The scripts of one host share its runtime, which ends when the host is dropped.
pub(crate) struct Host {
    pub(super) engine: Engine,
    pub(super) session: Rc<Session>,
}

impl Host {
    pub(crate) fn new(settings: Settings, observer: impl Fn(&Activity) + 'static) -> Self {
        let session = Rc::new(Session::new(settings, Box::new(observer)));
        let mut engine = Engine::new();
        engine
            .set_strict_variables(true)
            .set_fail_on_invalid_map_property(true)
            // The optimiser moves positions, and drops code that `check` should see.
            .set_optimization_level(OptimizationLevel::None)
            .set_max_call_levels(MAX_CALL_DEPTH)
            .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
            .set_max_string_size(MAX_STRING_BYTES)
            .set_max_array_size(MAX_ITEMS)
            .set_max_map_size(MAX_ITEMS)
            .disable_symbol("eval")
            .set_default_tag(Dynamic::from(session.clone()))
            .set_module_resolver(Resolver(session.clone()));
        api::register(&mut engine);

        let (printer, debugger, watched) = (session.clone(), session.clone(), session.clone());
        engine.on_print(move |text| printer.emit(&Activity::Print(text)));
        engine.on_debug(move |text, _, _| debugger.emit(&Activity::Print(text)));
        engine.on_progress(move |_| {
            let mut script = watched.script.borrow_mut();
            let must_stop =
                script.skipped.is_some() || script.watchdog.must_stop(&watched.deadline.borrow());
            must_stop.then_some(Dynamic::UNIT)
        });
        Self { engine, session }
    }

    /// Runs a case or a matrix, then its `defer` blocks, then stops what it launched.
    pub(crate) fn run(&self, script: &Path) -> Outcome {
        self.begin();
        self.run_begun(script)
    }

    /// Runs a `suite.rhai`.
    pub(crate) fn declarations(&self, script: &Path) -> Result<Declarations, Box<Failure>> {
        self.session.declarations.replace(Some(Declarations::default()));
        let outcome = self.run(script);
        let declarations = self.session.declarations.take().unwrap_or_default();
        match outcome.verdict {
            Verdict::Failed(failure) => Err(failure),
            Verdict::Passed | Verdict::Skipped(_) => Ok(declarations),
        }
    }

    /// Forgets the last script, and starts the clock for the next.
    pub(super) fn begin(&self) {
        self.session.script.replace(ScriptState::default());
        self.session.sources.take();
        self.session.modules.take();
        self.start_clock();
    }

    pub(super) fn start_clock(&self) {
        let Settings { interrupt, timeout, .. } = &self.session.settings;
        self.session.deadline.replace(interrupt.deadline(timeout.unwrap_or(CASE_TIMEOUT)));
    }

    pub(super) fn run_begun(&self, script: &Path) -> Outcome {
        let mut scope = Scope::new();
        let result = self.evaluate(script, &mut scope);
        let mut verdict = self.judge(result, &scope);
        if let Some(failure) = self.clean_up() {
            verdict = match verdict {
                failed @ Verdict::Failed(_) => failed,
                Verdict::Passed | Verdict::Skipped(_) => Verdict::Failed(failure),
            };
        }
        let ScriptState { fields, comparisons, longest_wait, mut inputs, .. } =
            self.session.script.take();
        inputs.extend(self.session.sources.borrow().paths());
        Outcome { verdict, fields, comparisons, longest_wait, inputs }
    }

    pub(super) fn evaluate(&self, script: &Path, scope: &mut Scope) -> Fallible {
        let code = self.session.sources.borrow_mut().compile(
            &self.engine,
            scope,
            Source::read(script)?,
        )?;
        contained(|| self.engine.run_ast_with_scope(scope, &code))
    }

    /// The verdict on code that has just ended with `result`.
    pub(super) fn judge(&self, result: Fallible, scope: &Scope) -> Verdict {
        let skipped = self.session.script.borrow_mut().skipped.take();
        let unmatched = std::mem::take(&mut self.session.script.borrow_mut().unmatched);
        let objection = self.session.script.borrow_mut().objection.take();
        let objection = objection.or_else(|| Some((api::no_matcher(), *unmatched.first()?)));
        let watchdog = std::mem::take(&mut self.session.script.borrow_mut().watchdog);
        let stopped = self.session.deadline().check().err();
        let error = match (result, skipped, objection) {
            (_, Some(reason), _) => return Verdict::Skipped(reason),
            (Err(error), ..) => error,
            (Ok(()), ..) if stopped.is_some() => halt(),
            (Ok(()), _, Some((problem, at))) => at_position(problem, at),
            (Ok(()), _, None) => return Verdict::Passed,
        };
        let mut failure = self.explain(&error, scope);
        if let Some(stopped) = stopped {
            let help = match stopped {
                Stopped::TimedOut(_) => {
                    "it was at the marked place; if it only needs longer, raise --timeout"
                }
                Stopped::Interrupted => "the run was stopped by Ctrl-C or a signal",
            };
            failure.problem = Problem::new(stopped).help(help);
        } else if watchdog.is_out_of_memory {
            let limit = format!(
                "the script went over the limit of {} MiB of memory",
                MAX_GROWTH_BYTES / MIB as u64
            );
            failure.problem =
                Problem::new(limit).help("look for a loop or a recursion that never ends");
        }
        let has_failed_triples =
            |compared: &Comparison| compared.triples.iter().any(|triple| !triple.passed);
        if failure.problem.expected.is_some()
            && self.session.script.borrow().comparisons.iter().any(has_failed_triples)
        {
            failure.problem.help = Some(
                "the oracle is right by definition: fix the subject, and leave the fixtures alone"
                    .into(),
            );
        }
        failure.screen = self.session.gather_evidence();
        Verdict::Failed(failure.into())
    }

    pub(super) fn explain(&self, error: &EvalAltResult, scope: &Scope) -> Failure {
        let mut failure =
            Explainer { engine: &self.engine, session: &self.session, scope }.explain(error);
        // A few of Rhai's errors have no position, and the file is better than nothing.
        if failure.trail.is_empty() {
            failure
                .trail
                .extend(self.session.locate(Position::START).filter(|at| at.source.path.is_file()));
        }
        failure
    }

    /// Runs the `defer` blocks, last first, and returns the first failure among them.
    pub(super) fn clean_up(&self) -> Option<Box<Failure>> {
        let deferred = std::mem::take(&mut self.session.script.borrow_mut().deferred);
        self.session.script.borrow_mut().cleaning_up = true;
        let mut first_failure = None;
        let all_blocks = Deadline::after(CLEAN_UP_TIMEOUT);
        for block in deferred.iter().rev() {
            if let Err(stopped) = all_blocks.check() {
                let problem = Problem::new(format!("the `defer` blocks together {stopped}"))
                    .help("defer less, or quicker work");
                first_failure.get_or_insert(Failure::new(problem, None).into());
                break;
            }
            self.session.deadline.replace(Deadline::after(DEFER_TIMEOUT));
            let result = contained(|| block.call(&self.engine, ()).map(drop));
            if let Verdict::Failed(mut failure) = self.judge(result, &Scope::new()) {
                failure.problem.message.insert_str(0, "in a `defer` block: ");
                first_failure.get_or_insert(failure);
            }
        }
        let processes = std::mem::take(&mut self.session.script.borrow_mut().processes);
        for process in processes {
            process.stop();
            if let Err(flood) = process.check_limits() {
                first_failure.get_or_insert_with(|| self.explain(&flood, &Scope::new()).into());
            }
        }
        self.session.emit_process_events();
        first_failure
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // Stored closures refer back to the session, so nothing here can be left to its own drop.
        self.session.script.take();
        self.session.fault.take();
        self.session.modules.take();
        if let Some(Ok(runtime)) = self.session.runtime.take() {
            runtime.shut_down();
        }
        self.session.emit_process_events();
    }
}

fn at_position(problem: Problem, position: Position) -> Box<EvalAltResult> {
    let mut error: Box<EvalAltResult> = problem.into();
    error.set_position(position);
    error
}

/// Keeps a bug in Rhai or in a native function from costing the run its report.
pub(super) fn contained<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    let crashed = || {
        Problem::new("the engine failed inside this script")
            .help("please report it, with the script")
    };
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(crashed().into()))
}
