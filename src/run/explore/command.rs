//! Runs a search and reports it as a run with one case.

use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use super::explorer::{Explorer, TracedWalk};
use super::location::ModelFile;
use super::saved::{SavedCase, case_text};
use super::search::{SearchEnd, WalkBudget, WalkSearch};
use crate::data::{
    Activity, CaseEvent, CaseResult, CommandError, Failure, Problem, RunConclusion, Selection,
    SkipReason, Suite, TargetKind, Verdict,
};
use crate::run::conclude::Concluder;
use crate::run::discovery::name_of;
use crate::run::plan::RunPlan;
use crate::run::side_by_side;
use crate::support::blame::Blame;
use crate::support::{files, text};

pub(crate) fn explore(
    plan: &RunPlan,
    model: &ModelFile,
    budget: WalkBudget,
    save_as: &Path,
) -> Result<RunConclusion, CommandError> {
    let selections = [selection(model)];
    let passes = plan.passes(&selections, &selections)?;
    let pool = side_by_side::pool(plan.jobs.get())?;
    let (pass, mut concluder) = (&passes[0], Concluder::new(plan, &passes)?);
    let sink = concluder.sink.clone();
    let report = Rc::new(move |activity| sink.case(&CaseEvent::Activity(activity)));
    let explorer = Explorer {
        settings: &pass.settings,
        model: &model.script,
        fault: None,
        pool: &pool,
        report,
    };

    let run = concluder.sink.round(pass, 1, || {
        let (name, at) = (model.script.name.clone(), Instant::now());
        concluder.sink.case(&CaseEvent::Started { name, at });
        let result = explorer.as_case(budget, save_as);
        concluder.sink.case(&CaseEvent::Finished(result.clone().into()));
        vec![result]
    });
    concluder.conclude_suite(run, Vec::new());
    concluder.conclude_run()
}

/// A suite with the model as its one script.
fn selection(model: &ModelFile) -> Selection {
    let (folder, scripts) = (model.folder().to_owned(), vec![model.script.clone()]);
    let suite = Suite {
        name: name_of(&folder),
        folder,
        scripts: scripts.clone(),
        goldens: None,
        is_strict: false,
        is_isolated: false,
        warnings: Vec::new(),
    };
    Selection { suite, scripts, is_inner: false }
}

/// Makes the broken rule the failure's headline, since it says more than the check that found it.
fn put_rule_first(failure: &mut Failure, rule: &str) {
    if !rule.is_empty() {
        failure.problem.message.insert_str(0, &format!("broken rule: {}\n", text::one_line(rule)));
    }
}

impl Explorer<'_> {
    fn as_case(&self, budget: WalkBudget, save_as: &Path) -> CaseResult {
        let started = Instant::now();
        (self.report)(Activity::Target(TargetKind::Seed, self.settings.seed.to_string()));
        let WalkSearch { coverage, end } = self.search(budget, save_as);
        let mut fields = coverage.fields();
        if coverage.steps() > 0 {
            (self.report)(Activity::Print(coverage.to_string()));
        }
        let verdict = match end {
            SearchEnd::Saved(saved) => {
                fields.insert("saved".into(), files::display(&saved.path).into());
                self.finding(saved).into()
            }
            SearchEnd::Unconfirmed(traced) => self.unconfirmed(*traced).into(),
            SearchEnd::NeverStarted(failure) => Verdict::Failed(failure),
            SearchEnd::CannotCheck(mut failure) => {
                failure.problem.blame = Blame::Setup;
                Verdict::Failed(failure)
            }
            SearchEnd::NothingFound if self.is_interrupted() => {
                Verdict::Skipped(SkipReason::Interrupted)
            }
            SearchEnd::NothingFound if !coverage.has_acted => {
                let problem =
                    Problem::cannot_check("no step was taken on the app, so nothing was checked");
                let help = "allow more time, and see that some operation applies and is advertised";
                Failure::new(problem.help(help), None).into()
            }
            SearchEnd::NothingFound => Verdict::Passed,
        };
        CaseResult { fields, duration: started.elapsed(), ..CaseResult::new(self.model, verdict) }
    }

    fn finding(&self, SavedCase { path, text, steps, rule, failure }: SavedCase) -> Failure {
        let (mut failure, path) = (*failure, files::display(&path));
        let steps = text::count(steps, "step");
        put_rule_first(&mut failure, &rule);
        failure.problem.add_evidence(&format!("\nShrunk to {steps}, and saved as {path}\n{text}"));
        let app = self.settings.target.launch().filter(|launch| !launch.executable.is_builtin);
        let app = app.map(|launch| format!(" --app {}", text::quoted(&launch.executable.label)));
        let mut command =
            format!("rhaiform run {}{}", text::quoted(&path), app.unwrap_or_default());
        for (key, value) in self.settings.target.launch().into_iter().flat_map(|it| &it.settings) {
            command += &format!(" --setting {}", text::quoted(&format!("{key}={value}")));
        }
        failure.problem.help = Some(match self.is_interrupted() {
            true => format!("the run was interrupted before the case was tried: `{command}`"),
            false => format!("see it fail again with `{command}`"),
        });
        failure
    }

    fn unconfirmed(&self, TracedWalk { walk, trace, .. }: TracedWalk<()>) -> Failure {
        trace.into_iter().for_each(&*self.report);
        let violation = walk.violation().expect("it is a finding");
        let mut failure = (*violation.failure).clone();
        put_rule_first(&mut failure, &violation.rule);
        failure.problem.message.insert_str(0, "a finding that does not replay: ");
        let case = case_text(violation, &walk.draft.essentials());
        failure.problem.add_evidence(&format!("\nThe walk, which failed only once\n{case}"));
        let help = "it may depend on timing, or on the machine's load (try fewer --jobs); the trace \
                    in the artifacts folder ends with this walk";
        failure.problem.help = Some(help.into());
        failure
    }
}
