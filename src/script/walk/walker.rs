//! The [`Walker`] runs a model's operations one after another, and checks the app against them.

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use rhai::{Dynamic, FuncArgs};
use serde_json::json;

use super::route::{Route, Violation, Walk, WalkEnd, WalkStep};
use super::rules::{AfterEach, ModelOperation, ModelRules, OperationMix, Weight};
use super::state::{CurrentStep, StepHalt, WalkState};
use crate::data::{Failure, Problem, Script, Verdict};
use crate::nebula::Interceptor;
use crate::script::callback::Callback;
use crate::script::errors::thrown::{Thrown, catch_panic};
use crate::script::host::Host;
use crate::script::interpreter::Interpreter;
use crate::script::judge::skip_in_model;
use crate::script::role::Role;
use crate::script::weighted;
use crate::script::weighted::weight_of;
use crate::support::json::items;
use crate::support::suggest::{nearest, suggestion_or};

/// Longer than the waits in a step.
const STEP_TIMEOUT: Duration = Duration::from_secs(15);
/// Shrinking replays a failure many times, and would spend most of that time in the wait that fails.
const HURRIED_WAIT: Duration = Duration::from_millis(2500);
const HURRIED_STEP_TIMEOUT: Duration = Duration::from_secs(6);
/// Lets a launch time out before its step does, because the launch's error is more informative.
const STARTUP_MARGIN: Duration = Duration::from_secs(2);
/// The weight multiplier for an operation that has not yet followed the previous one in this walk.
const NOVELTY: f64 = 2.0;
const STAYS_ALIVE: &str = "The app starts, answers and stays alive.";

impl Host {
    /// Takes `route` through `model`. `should_continue` is asked before each random step.
    pub(crate) fn walk(
        &self,
        model: &Script,
        route: &Route,
        fault: Option<&Path>,
        should_continue: &dyn Fn() -> bool,
    ) -> Walk {
        let planted = match fault.map(|fault| self.plant(fault).map(Rc::new)).transpose() {
            Ok(planted) => planted,
            Err(mistake) => return Walk { end: WalkEnd::Mistake(mistake), ..Walk::default() },
        };
        let is_hurried = matches!(route, Route::Given { is_hurried: true, .. });
        let settings = &self.suite.settings;
        let startup = settings.target.launch().map(|launch| launch.startup_timeout);
        let full_timeout = settings.timeout.unwrap_or(
            STEP_TIMEOUT.max(startup.unwrap_or_default().saturating_add(STARTUP_MARGIN)),
        );
        let state = Rc::new(WalkState {
            time_limit: if is_hurried {
                full_timeout.min(HURRIED_STEP_TIMEOUT)
            } else {
                full_timeout
            },
            ..WalkState::default()
        });
        let interceptor = planted.clone().map(|planted| planted as Rc<dyn Interceptor<Thrown>>);
        let role = Role::walk(
            state.clone(),
            interceptor,
            if is_hurried { HURRIED_WAIT } else { Duration::MAX },
        );
        let interpreter = Interpreter::new(model.clone(), role, &self.suite);
        let declared = interpreter.evaluate();
        let rules = state.rules.take();
        let mut walker = Walker {
            interpreter: &interpreter,
            state: &state,
            rules: &rules,
            world: Dynamic::UNIT,
            walk: Walk::default(),
        };
        let end = match declared {
            Verdict::Failed(mistake) => Err(WalkEnd::Mistake(mistake)),
            Verdict::Skipped(reason) => Err(walker.mistake(skip_in_model(&reason))),
            _ => walker.follow(route, should_continue),
        };
        let crash = interpreter.judge().close(Verdict::Passed).failure().cloned();
        // Closures refer back to the script's context, which would keep it alive for good.
        drop((state.variables.take(), state.rules.take()));

        let end = match (planted.and_then(|planted| planted.mistake.take()), end, crash) {
            _ if settings.interrupt.is_raised() => WalkEnd::Clean,
            (Some(mistake), ..) => WalkEnd::Mistake(mistake),
            (.., Some(failure)) if !failure.problem.blame.is_target() => {
                WalkEnd::Mistake(failure.into())
            }
            (_, Err(end), _) => end,
            (.., Some(crash)) => violation(STAYS_ALIVE, crash.into(), false),
            (.., None) => WalkEnd::Clean,
        };
        Walk { end, draft: state.draft.take(), ..walker.walk }
    }
}

struct Walker<'a> {
    interpreter: &'a Interpreter,
    state: &'a WalkState,
    rules: &'a ModelRules,
    /// What the model believes about the app.
    world: Dynamic,
    walk: Walk,
}

/// An error is the end of the walk.
type WalkResult<T = ()> = Result<T, WalkEnd>;

impl<'a> Walker<'a> {
    fn follow(&mut self, route: &Route, should_continue: &dyn Fn() -> bool) -> WalkResult {
        let at_start = self.complete_model()?;
        if let Route::Random { number, .. } = route {
            let seed = self.interpreter.context.suite.settings.seed;
            self.interpreter
                .context
                .random
                .replace(crate::support::seed::generator(seed, &number.to_string()));
        }
        self.world = self.call(STAYS_ALIVE, at_start, ())?.unwrap_or_default();
        let available = self.available_operations()?;
        self.run_after_each(STAYS_ALIVE)?;
        let pieces_at_start = self.state.draft.borrow().piece_count();
        match route {
            Route::Random { number, length } => {
                let mix = self.rules.mixes.iter().cycle().nth(*number);
                for serial in (1..=*length).take_while(|_| should_continue()) {
                    self.take_any(serial, &available, mix)?;
                }
            }
            Route::Given { steps, .. } => {
                for step in steps {
                    if let Some(operation) = available.iter().find(|it| it.name == step.operation) {
                        self.take(operation, step.serial, Some(step))?;
                    }
                }
            }
        }
        self.walk.has_acted = self.state.draft.borrow().piece_count() > pieces_at_start;
        let Some(at_end) = &self.rules.at_end else { return Ok(()) };
        self.state.current.take();
        self.update(STAYS_ALIVE, at_end)?;
        self.run_after_each("Left alone, the app stays as it is.")
    }

    /// The model's `at_start`, unless the model lacks something.
    fn complete_model(&self) -> WalkResult<&'a Callback> {
        let ModelRules { at_start, operations, mixes, .. } = self.rules;
        let names = Vec::from_iter(operations.iter().map(|operation| &operation.name));
        for OperationMix { factors, declared_at } in mixes {
            if let Some(unknown) = factors.keys().find(|name| !names.contains(name)) {
                let problem = Problem::mistake(format!("there is no operation `{unknown}`"))
                    .help(suggestion_or(nearest(unknown, &names), "take it out of the mix"));
                return Err(WalkEnd::Mistake(Failure::new(problem, declared_at.clone()).into()));
            }
        }
        at_start.as_ref().filter(|_| !operations.is_empty()).ok_or_else(|| {
            self.mistake(
                Problem::mistake("a model needs an `at_start` and at least one `operation`")
                    .help("`rhaiform init --cases` writes one to start from"),
            )
        })
    }

    /// Those whose methods the app advertises.
    fn available_operations(&mut self) -> WalkResult<Vec<&'a ModelOperation>> {
        let app = self.interpreter.context.case().clues.last_app.clone().ok_or_else(|| {
            let help = "begin it with perform(\"let nebula = start_app();\")";
            self.mistake(Problem::mistake("`at_start` has started no app").help(help))
        })?;
        let deadline = self.interpreter.context.case().clock.clone();
        let description = app.send(&deadline, "runtime.describe", &json!({})).map_err(|error| {
            violation(STAYS_ALIVE, Failure::new(error.into(), None).into(), false)
        })?;
        let advertised = items(&description["capabilities"]).chain(items(&description["features"]));
        let advertised: HashSet<_> = advertised.filter_map(|name| name.as_str()).collect();
        let mut available = Vec::new();
        for operation in &self.rules.operations {
            let mut lacking = operation.needs.clone();
            lacking.retain(|method| !advertised.contains(method.as_str()));
            available.extend(lacking.is_empty().then_some(operation));
            self.walk.operations.push((operation.name.clone(), lacking));
        }
        Ok(available)
    }

    /// Draws operations until one applies.
    fn take_any(
        &mut self,
        serial: usize,
        operations: &[&ModelOperation],
        mix: Option<&OperationMix>,
    ) -> WalkResult {
        let mut weights = Vec::new();
        for operation in operations {
            let factor = mix.and_then(|mix| mix.factors.get(&operation.name)).unwrap_or(&1.0);
            weights.push(self.weight(operation)? * factor * self.novelty(operation));
        }
        loop {
            let drawn = weighted::draw(&mut self.interpreter.context.random.borrow_mut(), &weights);
            match drawn {
                Some(index) if !self.take(operations[index], serial, None)? => weights[index] = 0.0,
                _ => return Ok(()),
            }
        }
    }

    fn weight(&self, operation: &ModelOperation) -> WalkResult<f64> {
        let closure = match &operation.weight {
            Weight::Fixed(weight) => return Ok(*weight),
            Weight::Varying(closure) => closure,
        };
        let weight = self.call(&operation.rule, closure, (self.world.clone(),))?;
        weight_of(&weight.unwrap_or_default()).map_err(|_| {
            let message = format!("the weight of `{}` is not a number from 0 up", operation.name);
            self.mistake(Problem::mistake(message).help("its closure must return one"))
        })
    }

    fn novelty(&self, operation: &ModelOperation) -> f64 {
        let steps = &self.walk.steps;
        let is_same_pair = |pair: &[WalkStep]| {
            pair[1].operation == operation.name
                && steps.last().is_some_and(|last| last.operation == pair[0].operation)
        };
        if steps.windows(2).any(is_same_pair) { 1.0 } else { NOVELTY }
    }

    /// Whether the operation applied.
    fn take(
        &mut self,
        operation: &ModelOperation,
        serial: usize,
        as_before: Option<&WalkStep>,
    ) -> WalkResult<bool> {
        self.state.current.replace(CurrentStep {
            step: WalkStep { serial, operation: operation.name.clone(), ..WalkStep::default() },
            to_repeat: as_before.map(|step| step.picks.clone().into()),
            ..CurrentStep::default()
        });
        let applied = self.update(&operation.rule, &operation.body);
        if matches!(applied, Ok(false)) {
            return Ok(false);
        }
        self.walk.steps.push(self.state.current.borrow().step.clone());
        applied?;
        self.run_after_each(&operation.rule).map(|()| true)
    }

    /// Runs the `after_each` closures and the invariants. A failure is reported under the
    /// operation's `rule`, or under an invariant's own.
    fn run_after_each(&mut self, rule: &str) -> WalkResult {
        self.rules.after_each.iter().try_for_each(|hook| match hook {
            AfterEach::Update(update) => self.update(rule, update).map(drop),
            AfterEach::Invariant { rule, check } => {
                match self.call(rule, check, (self.world.clone(),))? {
                    Some(value) if value.is_bool() || value.is_fnptr() => {
                        Err(self.unused_result(rule))
                    }
                    _ => Ok(()),
                }
            }
        })
    }

    /// Passes the world through `closure`, and says whether that applied. `()` leaves it as it was.
    fn update(&mut self, rule: &str, closure: &Callback) -> WalkResult<bool> {
        let Some(next) = self.call(rule, closure, (self.world.clone(),))? else { return Ok(false) };
        if next.is_bool() && !self.world.is_bool() {
            return Err(self.unused_result(rule));
        }
        if !next.is_unit() {
            self.world = next.flatten();
        }
        Ok(true)
    }

    /// The closure's value, or `None` if it found that it does not apply.
    fn call(
        &self,
        rule: &str,
        closure: &Callback,
        arguments: impl FuncArgs,
    ) -> WalkResult<Option<Dynamic>> {
        let Interpreter { engine, context } = self.interpreter;
        let clock = context.suite.settings.interrupt.deadline(self.state.time_limit);
        context.case().start_block(clock);
        let result = catch_panic(|| closure.call(engine, arguments));
        let halt = self.state.current.borrow_mut().halt.take();
        match (halt, result) {
            (Some(StepHalt::DoesNotApply), _) => Ok(None),
            (Some(StepHalt::Failed { failure, is_hang }), _) => {
                match failure.problem.may_come_from_target() {
                    true => Err(violation(rule, failure, is_hang)),
                    false => Err(WalkEnd::Mistake(failure)),
                }
            }
            (None, Ok(value)) => match self.interpreter.judge().take_failures().pop() {
                Some(mistake) => Err(WalkEnd::Mistake(mistake.into())),
                None => Ok(Some(value)),
            },
            (None, Err(error)) => {
                let mut mistake = self.interpreter.judge().explain_in_model(&error);
                if mistake.problem.expected.is_some() || mistake.problem.code.is_some() {
                    let help = "what the app can fail belongs in the code of `perform`, `look` or \
                                `check`, so that it can be saved as a case";
                    mistake.problem.help = Some(help.into());
                }
                Err(WalkEnd::Mistake(mistake.into()))
            }
        }
    }

    fn unused_result(&self, rule: &str) -> WalkEnd {
        let problem = Problem::mistake(format!(
            "the closure for {rule:?} returns an answer, but nothing was checked by that"
        ));
        self.mistake(problem.help("hold the app to it with check(\"expect(…).to_equal(…)\")"))
    }

    /// A mistake in the model as a whole.
    fn mistake(&self, problem: Problem) -> WalkEnd {
        WalkEnd::Mistake(Failure::new(problem, self.interpreter.context.start()).into())
    }
}

fn violation(rule: &str, failure: Box<Failure>, is_hang: bool) -> WalkEnd {
    let is_gone = failure.problem.code.as_ref().is_some_and(|code| code.is_no_reply());
    let rule = if is_gone || is_hang { STAYS_ALIVE } else { rule };
    WalkEnd::Violation(Violation { rule: rule.into(), failure, is_hang })
}
