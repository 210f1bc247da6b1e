//! What can be wrong with a suite, or with a whole run, even if none of its cases failed.

use super::pass::Pass;
use crate::data::{CaseResult, Failure, Problem, Script, Status, SuiteRun, TargetKind};
use crate::fidelity::Adapter;
use crate::nebula::shells;
use crate::support::files;

/// The targets that the command line names.
#[derive(Default)]
pub(crate) struct NamedTargets {
    /// Each flag that was given, with what a script must use for the flag to have mattered.
    pub(crate) flags: Vec<(&'static str, TargetKind)>,
    /// Whether a run on the default targets alone is a failure.
    pub(crate) is_one_required: bool,
}

/// A failure if the panes ran another shell than the one that was asked for.
pub(super) fn wrong_shell(pass: &Pass, run: &SuiteRun) -> Option<Failure> {
    let asked = pass.settings.target.asked_shell()?;
    let ran = run.targets.get(&TargetKind::Shell).filter(|ran| shells::differs(&asked, ran))?;
    let problem =
        Problem::cannot_check(format!("the shell that ran is {ran}, though {asked} was asked for"));
    Some(Failure::new(problem.help("install that shell, or correct --shell or $SHELL"), None))
}

/// A warning for each snapshot file that no case uses. `runs` are all the runs of the suite.
pub(super) fn left_over_snapshots(pass: &Pass, runs: &[&SuiteRun]) -> Vec<Failure> {
    let has_passed = |script: &Script| {
        let mut cases = cases_of(runs).filter(|case| case.script.name == script.name).peekable();
        cases.peek().is_some()
            && cases.all(|case| matches!(case.status(), Status::Passed | Status::Flaky))
    };
    let left_over = pass.settings.used_snapshots.left_over(&pass.selection.suite, has_passed);
    let warning = |path: &std::path::PathBuf| {
        let problem =
            Problem::mistake(format!("no case uses the snapshot {}", files::display(path)));
        Failure::warning(problem.help("remove the file, or restore the check that used it"), None)
    };
    left_over.iter().map(warning).collect()
}

/// Failures for anything that the run was asked to check and did not, although no case failed.
pub(super) fn unchecked(pass: &Pass, runs: &[&SuiteRun], named: &NamedTargets) -> Vec<Failure> {
    let problems = match nothing_ran(runs) {
        Some(problem) => vec![unused_narrowing(pass, runs).unwrap_or(problem)],
        None => {
            let mut problems = unused_flags(runs, named);
            problems.extend(only_default_targets(runs, named));
            problems.extend(unused_narrowing(pass, runs));
            problems
        }
    };
    problems.into_iter().map(|problem| Failure::new(problem, None)).collect()
}

fn cases_of<'a>(runs: &'a [&SuiteRun]) -> impl Iterator<Item = &'a CaseResult> {
    runs.iter().flat_map(|run| &run.cases)
}

/// A shard may have no share of any matrix. `merge` then decides whether anything ran.
fn nothing_ran(runs: &[&SuiteRun]) -> Option<Problem> {
    cases_of(runs).all(|case| case.status() == Status::Skipped && !case.is_empty_shard()).then(
        || {
            Problem::cannot_check("every case was skipped, so nothing ran and nothing was checked")
                .help("see each one's reason; leave the run out where it cannot check anything")
        },
    )
}

fn unused_flags(runs: &[&SuiteRun], named: &NamedTargets) -> Vec<Problem> {
    let is_used = |kind| runs.iter().any(|run| run.targets.contains_key(kind));
    let unused = named.flags.iter().filter(|(_, kind)| !is_used(kind));
    // A script that skipped because its shard is empty still counts as using the matrix flags.
    let has_empty_share = cases_of(runs).any(CaseResult::is_empty_shard);
    let unused = unused.filter(|(_, kind)| *kind == TargetKind::Runtime || !has_empty_share);
    let problem = |(flag, kind): &(&str, TargetKind)| {
        Problem::cannot_check(format!(
            "{flag} was named and never used: no script that ran has a {kind}"
        ))
        .help("choose a suite that uses it, or leave the flag out")
    };
    unused.map(problem).collect()
}

fn only_default_targets(runs: &[&SuiteRun], named: &NamedTargets) -> Option<Problem> {
    let is_given = |flags: &[&str]| named.flags.iter().any(|(flag, _)| flags.contains(flag));
    let used = runs.iter().flat_map(|run| &run.targets).filter_map(|(kind, name)| match kind {
        TargetKind::Runtime => Some(is_given(&["--app", "--attach"])),
        TargetKind::Subject => {
            Some(is_given(&["--subject"]) || *name != Adapter::Builtin.to_string())
        }
        _ => None,
    });
    (named.is_one_required && used.max() == Some(false)).then(|| {
        Problem::cannot_check(
            "no app and no subject is named, so only the built-in targets were checked",
        )
        .help("name the app, or the subject (highlighter.json can); `builtin` names a built-in one")
    })
}

/// A `--grammar` or `--theme` that matches no matrix was never checked, so it fails the run.
fn unused_narrowing(pass: &Pass, runs: &[&SuiteRun]) -> Option<Problem> {
    let comparisons = cases_of(runs).flat_map(|case| &case.comparisons);
    let hunts = cases_of(runs).flat_map(|case| &case.hunts);
    let unused = pass.settings.matrices.first_unused(comparisons, hunts)?;
    let problem =
        Problem::cannot_check(format!("no matrix that ran has `{unused}`, or a sample for it"));
    Some(problem.help("choose a matrix or a tier that has it"))
}
