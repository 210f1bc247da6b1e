//! [`Goldens`]: holds a suite's run to its rules and its baseline, or records a new baseline.

use std::collections::HashSet;
use std::fmt::Write;

use super::baseline::Baseline;
use super::flat::{FieldMismatch, Flat, differences, flatten, is_of_case, script_at};
use super::rules::{COMMON, Rules, invalid};
use crate::FileError;
use crate::model::{GoldenCheck, GoldenMismatch, Report, Selection, Status, Suite, SuiteRun};
use crate::support::{files, text};

pub(crate) struct Goldens {
    pub(crate) rules: Rules,
    /// `None` under `--no-platform-golden`.
    pub(crate) baseline: Option<Baseline>,
    /// The command that records the baseline for this very target.
    pub(crate) update_command: String,
    /// A shard has only part of each score, and leaves the paths of matrices to `merge`.
    pub(crate) is_for_shard: bool,
}

impl Goldens {
    /// Checks the paths of the cases that came to a verdict of their own, or all if every case did.
    pub(crate) fn check(&self, run: &SuiteRun, report: &Report) -> GoldenCheck {
        let mut check = self.check_invariants(run, report);
        let Some(baseline) = &self.baseline else {
            check.summary.push(')');
            return check;
        };
        let file = baseline.file_name();
        let Some(recorded) = &baseline.recorded else {
            let _ = write!(check.summary, "; there is no {file} baseline to compare with)");
            return check;
        };
        let _ = write!(check.summary, ", {file})");
        // Two fields with one path have been objected to, and nothing can be compared with them.
        let Ok(actual) = flatten(&report.for_goldens()) else { return check };
        let comparable = |flat| self.rules.comparable(flat, baseline.is_portable);
        let mut expected = comparable(recorded.clone());
        let actual = comparable(actual);
        // A baseline has the scripts of every tier, and a run answers for its own.
        let held_back = take_left_out(&mut expected, &run.selection);
        let mut changes = differences(&expected, &actual);
        changes.retain(|change| held_back.is_empty() || !change.path.starts_with("summary."));

        // A case that is still being written should not fail each time that it is tried.
        let new = self.unrecorded(&run.selection);
        if run.selection.is_partial() && !new.is_empty() {
            let suite = &run.selection.suite;
            changes.retain(|change| {
                script_at(&change.path, suite).is_none_or(|name| !new.contains(&name))
            });
            let (names, command) = (text::visible(&new.join(", ")), &self.update_command);
            let _ =
                write!(check.summary, "; not in the baseline yet: {names}; record with: {command}");
        }
        if check.mismatches.is_empty() {
            let command = &self.update_command;
            check.help =
                Some(format!("if this is intended, as for a new case, record it with: {command}"));
        }
        for change in changes.iter().filter(|change| self.is_in_scope(change, run)) {
            let mut mismatch = located(&file, change, run);
            // Only a whole run fails for a case that the baseline lacks.
            mismatch.script.take_if(|script| new.contains(&script.as_str()));
            check.mismatches.push(mismatch);
        }
        check
    }

    /// Records the run in the baseline, unless it is red for any other reason.
    pub(crate) fn update(
        &self,
        run: &SuiteRun,
        report: &Report,
        has_other_failures: bool,
    ) -> Result<GoldenCheck, FileError> {
        let mut check = self.check_invariants(run, report);
        let Some(baseline) = &self.baseline else { return Ok(check) };
        if !run.is_clean() || has_other_failures || !check.mismatches.is_empty() {
            let cause = if check.mismatches.is_empty() { "case" } else { "invariant" };
            let _ = write!(check.summary, "); --update-golden is refused after a failed {cause}");
            return Ok(check);
        }
        let old = baseline.recorded.clone().unwrap_or_default();
        let flat = flatten(&report.for_goldens()).map_err(invalid(&baseline.path))?;
        let mut new = self.rules.comparable(flat, baseline.is_portable);
        let kept = take_left_out(&mut old.clone(), &run.selection);
        add_to_summary(&mut new, &kept, &run.selection.suite);
        new.extend(kept);
        baseline.write(&new)?;

        let changes = differences(&old, &new);
        let (file, changed) =
            (files::display(&baseline.path), text::count(changes.len(), "change"));
        let _ = write!(check.summary, "); updated {file} with {changed}");
        check.changes = changes.iter().map(FieldMismatch::as_change).collect();
        Ok(check)
    }

    /// Whether it has a recorded baseline that is a platform family's.
    pub(crate) fn has_family_baseline(&self) -> bool {
        self.baseline
            .as_ref()
            .is_some_and(|baseline| baseline.recorded.is_some() && baseline.is_of_family)
    }

    /// Whether a partial run has only cases to add, and a baseline to add them to.
    pub(crate) fn can_add(&self, selection: &Selection) -> bool {
        self.unrecorded(selection).len() == selection.scripts.len()
    }

    /// The selected scripts that a recorded baseline does not have.
    fn unrecorded<'a>(&self, selection: &'a Selection) -> Vec<&'a str> {
        let Some(Baseline { recorded: Some(recorded), .. }) = &self.baseline else {
            return Vec::new();
        };
        let known: HashSet<_> =
            recorded.keys().filter_map(|path| script_at(path, &selection.suite)).collect();
        let names = selection.scripts.iter().map(|script| script.name.as_str());
        names.filter(|name| !known.contains(name)).collect()
    }

    fn is_in_scope(&self, FieldMismatch { path, .. }: &FieldMismatch, run: &SuiteRun) -> bool {
        let is_sound = |script: &str| {
            let mut cases = run.cases.iter().filter(|case| case.script.name == script).peekable();
            cases.peek().is_some()
                && cases.all(|case| case.is_sound() && !(self.is_for_shard && case.is_of_matrix()))
        };
        (run.is_clean() && !run.selection.is_partial() && !self.is_for_shard)
            || path == "schema_version"
            || script_at(path, &run.selection.suite).is_some_and(is_sound)
    }

    /// Leaves the bracket in the summary open, for what the caller has to say of the baseline.
    fn check_invariants(&self, run: &SuiteRun, report: &Report) -> GoldenCheck {
        let summary = format!("{} ({COMMON}", files::display(&self.rules.folder));
        let mut check = GoldenCheck { summary, ..GoldenCheck::default() };
        let fields = report.for_goldens();
        check.add("the report", flatten(&fields).err());
        let is_excused = |path: &str| {
            let mut known = run.cases.iter().filter(|case| case.status() == Status::KnownFailure);
            known.any(|case| is_of_case(path, &case.name)) || is_left_out(path, &run.selection)
        };
        let broken = self.rules.broken_invariants(&fields).into_iter();
        let broken = broken.filter(|rule| self.is_in_scope(rule, run) && !is_excused(&rule.path));
        check.mismatches.extend(broken.map(|rule| located(COMMON, &rule, run)));
        check
    }
}

fn located(file: &str, mismatch: &FieldMismatch, run: &SuiteRun) -> GoldenMismatch {
    let script = script_at(&mismatch.path, &run.selection.suite).map(str::to_owned);
    GoldenMismatch { file: file.into(), text: mismatch.to_string(), script }
}

fn is_left_out(path: &str, selection: &Selection) -> bool {
    let is_selected = |name| selection.scripts.iter().any(|script| script.name == name);
    script_at(path, &selection.suite).is_some_and(|name| !is_selected(name))
}

/// Removes the paths of the suite's scripts that did not run, and returns them.
fn take_left_out(flat: &mut Flat, selection: &Selection) -> Flat {
    flat.extract_if(.., |path, _| is_left_out(path, selection)).collect()
}

/// Counts the cases of `more` in the summary of `flat` too.
fn add_to_summary(flat: &mut Flat, more: &Flat, suite: &Suite) {
    for (path, status) in more {
        // A field called `status` inside a recorded map is not a case's.
        let case = path.strip_suffix(".status").and_then(|path| path.strip_prefix("cases."));
        let is_case =
            case.is_some_and(|case| script_at(path, suite) == Some(case) || case.ends_with(']'));
        for counter in status.as_str().filter(|_| is_case).into_iter().flat_map(|s| [s, "total"]) {
            if let Some(count) = flat.get_mut(&format!("summary.{counter}")) {
                *count = (count.as_u64().unwrap_or(0) + 1).into();
            }
        }
    }
}
