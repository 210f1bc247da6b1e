//! The [`Judge`]: from how code ended to a verdict, and from a verdict through clean-up to a result.

use rhai::{Engine, Scope};

use super::case_state::{Resources, Stop};
use super::context::ScriptContext;
use super::errors::explain::Explainer;
use super::errors::thrown::{Fallible, Thrown, contained, halt, no_matcher};
use super::evidence;
use super::limits::{CLEAN_UP_TIMEOUT, DEFER_TIMEOUT, MAX_MEMORY_BYTES};
use super::lint;
use crate::model::{Activity, Blame, CaseEvent, CaseResult, Failure, Problem, TargetKind, Verdict};
use crate::nebula::ErrorCode;
use crate::support::files::MIB;
use crate::{Deadline, Stopped};

pub(super) struct Judge<'a> {
    pub(super) engine: &'a Engine,
    pub(super) context: &'a ScriptContext,
}

impl Judge<'_> {
    /// The verdict on code of the innermost case that has just ended with `result`.
    pub(super) fn verdict(&self, result: Fallible, scope: &Scope) -> Verdict {
        let stop = self.context.case().stop.take();
        let is_late = self.context.case().clock.check().is_err();
        // What was wrong before a `skip` or an `exit` still counts.
        let mut failure = match (stop, result, self.take_objection()) {
            (Some(Stop::Fail(failure)), ..) => *failure,
            (None, Err(error), _) => self.explain(&error, scope),
            (None, Ok(()), _) if is_late => self.explain(&halt(), scope),
            (.., Some(objection)) => objection,
            (Some(Stop::Skip(reason)), ..) => return Verdict::Skipped(reason),
            (Some(Stop::Finish) | None, ..) => return Verdict::Passed,
        };
        failure.pane = evidence::gather(self.context);
        failure.into()
    }

    fn take_objection(&self) -> Option<Failure> {
        let record = &mut self.context.case().record;
        let unmatched = std::mem::take(&mut record.unmatched).first().copied();
        let unmatched = unmatched.map(|at| Failure::new(no_matcher(), self.context.locate(at)));
        record.objection.take().or(unmatched)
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

    /// Cleans up after the innermost case, whose code has come to `verdict`, and closes it.
    pub(super) fn close(&self, verdict: Verdict) -> CaseResult {
        let context = self.context;
        let verdict = self.clean_up(verdict);
        for (name, text) in context.suite.adapters.take_logs() {
            context.emit(crate::model::Activity::Artifact { name, text });
        }
        let case = context.cases.borrow_mut().pop().expect("a case is open");
        let mut record = case.record;
        let is_idle = !record.has_checked && record.warnings.is_empty();
        if is_idle && matches!(verdict, Verdict::Passed) && context.role.is_judged() {
            record.warnings.push(lint::nothing_checked(context));
        }
        let verdict = match (verdict, record.known_failure) {
            (Verdict::Failed(failure), Some((reason, _))) if self.can_be_known(&failure) => {
                Verdict::KnownFailure { reason, failure }
            }
            (Verdict::Passed, Some((reason, at))) if !record.has_passed_on_known_failure => {
                let problem =
                    Problem::new(format!("the case passed, though it is known to fail: {reason}"));
                Failure::new(problem.help("if that is fixed now, take `known_failure` out"), at)
                    .into()
            }
            (verdict, _) => verdict,
        };
        let is_fatal = context.suite.settings.is_strict
            && context.role.is_judged()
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
            duration: case.started.elapsed(),
            ..CaseResult::new(&context.script, verdict)
        }
    }

    /// An interrupt, a mistake in the script and an app that does not start at all are no known bug.
    fn can_be_known(&self, failure: &Failure) -> bool {
        let suite = &self.context.suite;
        let never_started = failure.problem.code == Some(ErrorCode::LaunchFailed)
            && suite.app.get().is_some_and(Result::is_err);
        failure.problem.blame == Blame::Target
            && !never_started
            && !suite.settings.interrupt.is_raised()
    }

    /// Announces `result` and hands it back; unless it is only the frame around variants, which are
    /// those after the first `variants_before`, and has nothing of its own to report.
    pub(super) fn unless_only_a_frame(
        &self,
        result: CaseResult,
        variants_before: usize,
    ) -> Option<CaseResult> {
        let is_plain = matches!(result.verdict, Verdict::Passed)
            && result.fields.is_empty()
            && result.comparisons.is_empty()
            && result.hunts.is_empty();
        if let Some(last) =
            self.context.variants.borrow_mut()[variants_before..].last_mut().filter(|_| is_plain)
        {
            last.warnings.extend(result.warnings);
            return None;
        }
        self.context.suite.emit(&CaseEvent::Finished(result.clone().into()));
        Some(result)
    }

    /// Runs the `defer` blocks, and ends what the case started. A later failure never hides an earlier one.
    fn clean_up(&self, verdict: Verdict) -> Verdict {
        let (context, suite) = (self.context, &self.context.suite);
        let mut failures = self.run_deferred();
        let Resources { processes, apps, folders, .. } =
            std::mem::take(&mut context.case().resources);

        let mut last_words = Vec::new();
        for (number, process) in (1..).zip(processes) {
            last_words.extend(process.last_words());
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
                failures.push(Failure::new(Problem::new(&crash).help(help), context.start()));
                last_words.push(crash);
            }
        }
        apps.iter().for_each(|app| suite.shut_down(app));
        drop(folders);
        if let Some(app) = suite.started_app() {
            app.recover_on_next_request();
            suite.emit_logs(app);
            app.shell().inspect(|&shell| suite.announce(TargetKind::Shell, shell.to_owned()));
        }

        // Nor does a known failure hide a later one that cannot be known.
        let is_expected = context.case().record.known_failure.is_some();
        let unexpected = failures.iter().position(|later| is_expected && !self.can_be_known(later));
        let mut failure = match (verdict, failures.into_iter().nth(unexpected.unwrap_or(0))) {
            (Verdict::Failed(first), Some(later))
                if unexpected.is_some() && self.can_be_known(&first) =>
            {
                later
            }
            (Verdict::Failed(failure), _) => *failure,
            (_, Some(failure)) => failure,
            (verdict, None) => return verdict,
        };
        last_words.retain(|words| !failure.problem.message.contains(words));
        last_words.iter().for_each(|words| failure.problem.add_evidence(words));
        failure.into()
    }

    /// Last first.
    fn run_deferred(&self) -> Vec<Failure> {
        let deferred = std::mem::take(&mut self.context.case().resources.deferred);
        let all_blocks = Deadline::after(CLEAN_UP_TIMEOUT);
        self.context.case().resources.clean_up_clock = Some(all_blocks.clone());
        let mut failures = Vec::new();
        for block in deferred.iter().rev() {
            if let Err(stopped) = all_blocks.check() {
                let problem = Problem::new(format!("the `defer` blocks together {stopped}"));
                failures.push(Failure::new(
                    problem.help("defer less, or quicker work"),
                    self.context.start(),
                ));
                break;
            }
            self.context.case().start_block(Deadline::after(DEFER_TIMEOUT));
            let result = contained(|| block.call(self.engine, ()).map(drop));
            if let Verdict::Failed(mut failure) = self.verdict(result, &Scope::new()) {
                failure.problem.message.insert_str(0, "in a `defer` block: ");
                failures.push(*failure);
            }
        }
        self.context.case().start_block(Deadline::after(CLEAN_UP_TIMEOUT));
        failures
    }
}

/// `awaited` is what a wait last found wrong, if the time ran out in one.
fn out_of_time(stopped: Stopped, awaited: Option<Problem>) -> Problem {
    let problem = match awaited {
        Some(last) => {
            Problem { message: format!("{stopped}, in a wait: {}", last.message), ..last }
        }
        None => Problem::new(stopped),
    };
    problem.help(match stopped {
        Stopped::TimedOut(_) => {
            "it was at the marked place; if it only needs longer, call `timeout(seconds)` or raise --timeout"
        }
        Stopped::Interrupted => "the run was stopped by Ctrl-C or a signal",
    })
}
