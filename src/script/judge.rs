//! The [`Judge`] turns the way that code ended into a verdict, then cleans up and builds the
//! result.

use rhai::{Engine, Scope};

use super::case_state::{Resources, Stop};
use super::context::ScriptContext;
use super::errors::explain::Explainer;
use super::errors::thrown::{
    Fallible, Thrown, catch_panic, halt, no_matcher, nothing_checked, refuse_unused_result,
};
use super::evidence;
use super::limits::{CLEAN_UP_TIMEOUT, DEFER_TIMEOUT, MAX_MEMORY_BYTES};
use super::puppet_clean_up::end_puppets;
use crate::data::{
    Activity, CaseEvent, CaseResult, Failure, Problem, SkipReason, TargetKind, Verdict,
};
use crate::support::blame::Blame;
use crate::support::files::MIB;
use crate::{Deadline, Stopped, process};

pub(super) struct Judge<'a> {
    pub(super) engine: &'a Engine,
    pub(super) context: &'a ScriptContext,
}

impl Judge<'_> {
    /// The verdict on code of the innermost case that has just ended with `result`.
    pub(super) fn verdict(&self, result: Fallible, scope: &Scope) -> Verdict {
        let stop = self.context.case().stop.take();
        let is_late = self.context.case().clock.check().is_err();
        let (thrown, otherwise) = match (stop, result) {
            (Some(Stop::Fail(failure)), _) => (Some(*failure), Verdict::Passed),
            (Some(Stop::Skip(reason)), _) => (None, Verdict::Skipped(reason)),
            (Some(Stop::Finish), _) => (None, Verdict::Passed),
            (None, Err(error)) => (Some(self.explain(&error, scope)), Verdict::Passed),
            (None, Ok(())) => (is_late.then(|| self.explain(&halt(), scope)), Verdict::Passed),
        };
        // What was wrong before a `skip` or an `exit` still counts.
        let failures = thrown.into_iter().chain(self.take_failures()).collect();
        let is_known = |failure: &Failure| self.is_known(failure);
        let Some(mut failure) = failure_to_report(failures, is_known) else { return otherwise };
        failure.pane = evidence::gather(self.context);
        failure.into()
    }

    /// Takes the failures that were recorded without stopping the script.
    pub(super) fn take_failures(&self) -> Vec<Failure> {
        let record = &mut self.context.case().record;
        let unmatched = std::mem::take(&mut record.unmatched).into_values().next();
        let unmatched = unmatched.map(|at| Failure::new(no_matcher(), self.context.locate(at)));
        record.failures.drain(..).chain(unmatched).collect()
    }

    /// Whether the case has declared a known failure that covers this one.
    fn is_known(&self, failure: &Failure) -> bool {
        self.context.case().record.known_failure.is_some()
            && failure.problem.blame == Blame::WrongAnswer
    }

    pub(super) fn explain(&self, error: &rhai::EvalAltResult, scope: &Scope) -> Failure {
        let Self { engine, context } = *self;
        let mut failure = Explainer { engine, context, scope }.explain(error);
        let mut case = context.case();
        let awaited = case.clues.awaited.take();
        if let Err(stopped) = case.clock.check() {
            failure.problem = out_of_time(stopped, awaited);
        } else if case.memory.is_exceeded() {
            let limit = MAX_MEMORY_BYTES / MIB;
            failure.problem = Problem::mistake(format!(
                "the script went over the limit of {limit} MiB of memory"
            ))
            .help("look for a loop or a recursion that never ends");
        }
        let mut triples = case.record.comparisons.iter().flat_map(|compared| &compared.triples);
        if failure.problem.expected.is_some() && triples.any(|triple| !triple.passed) {
            let help =
                "the oracle is right by definition: fix the subject, and leave the fixtures alone";
            failure.problem.help = Some(help.into());
        }
        failure
    }

    /// Like [`Self::explain`], for a model, in which `skip` is a mistake.
    pub(super) fn explain_in_model(&self, error: &rhai::EvalAltResult) -> Failure {
        let stop = self.context.case().stop.take();
        let failure = self.explain(error, &Scope::new());
        match stop {
            Some(Stop::Fail(failure)) => *failure,
            Some(Stop::Skip(reason)) => Failure { problem: skip_in_model(&reason), ..failure },
            Some(Stop::Finish) | None => failure,
        }
    }

    /// Cleans up after the innermost case, whose code has come to `verdict`, and closes it.
    pub(super) fn close(&self, verdict: Verdict) -> CaseResult {
        let context = self.context;
        let mut verdict = self.clean_up(verdict);
        for (name, text) in context.suite.highlighters.adapters.take_logs() {
            context.emit(Activity::Artifact { name, text });
        }
        let case = context.cases.borrow_mut().pop().expect("a case is open");
        let mut record = case.record;
        match (&mut verdict, record.known_failure) {
            (Verdict::Failed(failure) | Verdict::KnownFailure { failure, .. }, _) => {
                failure.shorten()
            }
            (Verdict::Passed, _) if record.checks == 0 && context.role.is_judged => {
                verdict = Failure::new(nothing_checked(), context.start()).into();
            }
            (Verdict::Passed, Some((reason, at))) if !record.has_variants => {
                let problem = Problem::mistake(format!(
                    "the case passed, though it is known to fail: {reason}"
                ));
                verdict = Failure::new(
                    problem.help("if that is fixed now, take `known_failure` out"),
                    at,
                )
                .into();
            }
            _ => {}
        }
        let is_fatal = context.suite.settings.is_strict
            && context.role.is_judged
            && !matches!(verdict, Verdict::Failed(_));
        let verdict = match is_fatal && !record.warnings.is_empty() {
            true => record.warnings.remove(0).made_strict().into(),
            false => verdict,
        };
        CaseResult {
            name: case.name,
            warnings: record.warnings,
            fields: record.fields,
            comparisons: record.comparisons,
            hunts: record.hunts,
            screen_hunts: record.screen_hunts,
            duration: case.started.elapsed(),
            ..CaseResult::new(&context.script, verdict)
        }
    }

    /// Announces `result` and returns it. A case that only ran variants, and has nothing of its own to
    /// report, gives `None`. Its variants are those after the first `variants_before`.
    pub(super) fn announce_unless_redundant(
        &self,
        result: CaseResult,
        variants_before: usize,
    ) -> Option<CaseResult> {
        let is_plain = matches!(result.verdict, Verdict::Passed)
            && result.fields.is_empty()
            && result.comparisons.is_empty()
            && result.hunts.is_empty()
            && result.screen_hunts.is_empty();
        if let Some(last) =
            self.context.variants.borrow_mut()[variants_before..].last_mut().filter(|_| is_plain)
        {
            last.warnings.extend(result.warnings);
            return None;
        }
        self.context.suite.emit(&CaseEvent::Finished(result.clone().into()));
        Some(result)
    }

    /// Runs the `defer` blocks, and ends what the case started. A failure or a crash during clean-up
    /// fails the case, even after `known_failure`.
    fn clean_up(&self, verdict: Verdict) -> Verdict {
        let (context, suite) = (self.context, &self.context.suite);
        let mut failures = self.run_deferred();
        let Resources { replaced_build, processes, apps, folders, .. } =
            std::mem::take(&mut context.case().resources);

        let mut exit_details = Vec::new();
        for (number, process) in (1..).zip(processes) {
            exit_details.extend(process.exit_details());
            process.stop();
            failures.extend(
                process
                    .check_limits()
                    .err()
                    .map(|flood| self.explain(&Thrown::from(flood), &Scope::new())),
            );
            if let Some((program, text)) = process.log() {
                context.emit(Activity::Artifact { name: format!("{program}-{number}.log"), text });
            }
        }
        for app in apps.iter().chain(suite.started_app()) {
            if let Some(crash) = app.launched().and_then(|mut instance| instance.take_crash()) {
                let help = "launch-N.log in the artifacts folder has all its output; if the case is \
                            meant to end the app so, collect that with `wait_for_exit`";
                failures.push(Failure::new(Problem::breakdown(&crash).help(help), context.start()));
                exit_details.push(crash);
            }
        }
        let has_failed = matches!(verdict, Verdict::Failed(_)) || !failures.is_empty();
        let used_scratch =
            context.case().clues.last_app.as_ref().is_some_and(|app| app.launches() > 0);
        if has_failed
            && used_scratch
            && let Err(no_room) = process::check_scratch_space()
        {
            failures.push(Failure::new(no_room.into(), context.start()));
        }
        apps.iter().for_each(|app| suite.shut_down(app));
        drop(folders);
        if let Some(app) = suite.started_app() {
            if let Some(own_build) = replaced_build
                && let Some(mut instance) = app.launched()
            {
                // Later cases must check the build that the run is about.
                instance.kill();
                instance.launch.executable = own_build;
            }
            app.recover_on_next_request();
            suite.emit_logs(app);
            app.shell().inspect(|&shell| suite.announce(TargetKind::Shell, shell.to_owned()));
        }

        let known = context.case().record.known_failure.clone();
        match (verdict, known) {
            (Verdict::Failed(failure), Some((reason, _)))
                if self.is_known(&failure) && failures.is_empty() =>
            {
                return Verdict::KnownFailure { reason, failure };
            }
            (Verdict::Failed(failure), _) if self.is_known(&failure) => {}
            (Verdict::Failed(failure), _) => failures.insert(0, *failure),
            (verdict, _) if failures.is_empty() => return verdict,
            _ => {}
        }
        let mut failure = failure_to_report(failures, |_| false).expect("something has failed");
        exit_details.retain(|words| !failure.problem.message.contains(words));
        exit_details.iter().for_each(|words| failure.problem.add_evidence(words));
        failure.into()
    }

    /// Last first.
    fn run_deferred(&self) -> Vec<Failure> {
        let deferred = std::mem::take(&mut self.context.case().resources.deferred);
        let all_blocks = Deadline::after(CLEAN_UP_TIMEOUT);
        self.context.case().resources.clean_up_clock = Some(all_blocks.clone());
        let mut failures = Vec::new();
        for (index, block) in deferred.iter().enumerate().rev() {
            failures.extend(end_puppets(self.context, index + 1));
            if let Err(stopped) = all_blocks.check() {
                let problem = Problem::mistake(format!("the `defer` blocks together {stopped}"));
                failures.push(Failure::new(
                    problem.help("defer less, or quicker work"),
                    self.context.start(),
                ));
                break;
            }
            self.context.case().start_block(Deadline::after(DEFER_TIMEOUT));
            let result = catch_panic(|| refuse_unused_result("it", &block.call(self.engine, ())?));
            if let Verdict::Failed(mut failure) = self.verdict(result, &Scope::new()) {
                failure.problem.message.insert_str(0, "in a `defer` block: ");
                failures.push(*failure);
            }
        }
        failures.extend(end_puppets(self.context, 0));
        self.context.case().start_block(Deadline::after(CLEAN_UP_TIMEOUT));
        failures
    }
}

/// The first of `failures` that is not known, or else the first. But a failure of the set-up comes
/// before all others, since it decides the exit code and may have caused them.
fn failure_to_report(
    mut failures: Vec<Failure>,
    is_known: impl Fn(&Failure) -> bool,
) -> Option<Failure> {
    let first = failures.first()?.to_string();
    let of_setup = failures.iter().position(|failure| failure.problem.blame == Blame::Setup);
    let index = of_setup.or_else(|| failures.iter().position(|failure| !is_known(failure)));
    let mut failure = failures.swap_remove(index.unwrap_or(0));
    if of_setup > Some(0) {
        failure.problem.add_evidence(&format!("before that: {first}"));
    }
    Some(failure)
}

pub(super) fn skip_in_model(reason: &SkipReason) -> Problem {
    Problem::mistake(format!("the model skipped ({reason}), so the rest of it was not checked"))
        .help("leave an operation out with its `needs` option, or with `only_if`")
}

/// `awaited` is what a wait last found wrong, if the time ran out in one.
fn out_of_time(stopped: Stopped, awaited: Option<Problem>) -> Problem {
    let problem = Problem::from(stopped);
    let Some(Problem { message, expected, actual, evidence, .. }) = awaited else { return problem };
    Problem {
        message: format!("{stopped}, in a wait: {message}"),
        expected,
        actual,
        evidence,
        ..problem
    }
}
