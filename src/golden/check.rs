//! [`Goldens`] checks a suite's run against its rules and its baseline, or records a new baseline.

use std::collections::HashSet;
use std::fmt::Write;

use super::baseline::Baseline;
use super::flat::{FieldMismatch, Flat, differences, flatten, is_of_case, script_at};
use super::rules::{COMMON, Rules, invalid};
use crate::FileError;
use crate::data::{GoldenCheck, GoldenMismatch, Report, Selection, Status, Suite, SuiteRun};
use crate::support::{files, text};

pub(crate) struct Goldens {
    pub(crate) rules: Rules,
    /// `None` under `--no-platform-golden`.
    pub(crate) baseline: Option<Baseline>,
    /// The command that records the baseline for this target.
    pub(crate) update_command: String,
    /// A shard has only part of each matrix's score, so `merge` checks the matrices instead.
    pub(crate) is_for_shard: bool,
}

impl Goldens {
    /// Checks the whole report after a full, clean run. Otherwise, checks only the paths of the
    /// cases that ran to the end without failing.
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
        // `check_invariants` has already reported two fields that share a path.
        let Ok(actual) = flatten(&report.for_goldens()) else { return check };
        let comparable = |flat| self.rules.comparable(flat, baseline.is_portable);
        let mut expected = comparable(recorded.clone());
        let actual = comparable(actual);
        // A baseline covers the scripts of every tier, but only those that ran are compared.
        let left_out = take_left_out(&mut expected, &run.selection);
        let mut changes = differences(&expected, &actual);
        changes.retain(|change| left_out.is_empty() || !change.path.starts_with("summary."));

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
            let mut mismatch = to_golden_mismatch(&file, change, run);
            // A case that the baseline lacks fails only in a full run, so rerunning it alone would
            // not help.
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

    /// Whether a baseline has been recorded for the platform family.
    pub(crate) fn has_family_baseline(&self) -> bool {
        self.baseline
            .as_ref()
            .is_some_and(|baseline| baseline.recorded.is_some() && baseline.is_of_family)
    }

    /// Whether a baseline exists and has none of the selected scripts, so that a partial run can
    /// add them without changing anything else.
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
        let is_ok = |script: &str| {
            let mut cases = run.cases.iter().filter(|case| case.script.name == script).peekable();
            cases.peek().is_some()
                && cases.all(|case| case.is_ok() && !(self.is_for_shard && case.is_matrix_case()))
        };
        (run.is_clean() && !run.selection.is_partial() && !self.is_for_shard)
            || path == "schema_version"
            || script_at(path, &run.selection.suite).is_some_and(is_ok)
    }

    /// The summary ends with an open bracket, which the caller closes after describing the
    /// baseline.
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
        check.mismatches.extend(broken.map(|rule| to_golden_mismatch(COMMON, &rule, run)));
        check
    }
}

fn to_golden_mismatch(file: &str, mismatch: &FieldMismatch, run: &SuiteRun) -> GoldenMismatch {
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

/// Adds the cases in `more` to the summary counts in `flat`.
fn add_to_summary(flat: &mut Flat, more: &Flat, suite: &Suite) {
    for (path, status) in more {
        // A map that a case recorded may also have a `status` field, which must not be counted.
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
