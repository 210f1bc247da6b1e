//! A [`SavedCase`]: a finding written as an ordinary case, which has been seen to fail.

use std::path::{Path, PathBuf};

use super::explorer::{Explorer, activities};
use crate::data::{CaseResult, Failure, Problem, Script};
use crate::script::{Host, Violation, Walk};
use crate::support::{files, output, secrets, text};
use crate::{FileError, process};

/// The limit of a case that shows a hang, which would otherwise take two minutes to fail.
const HANG_SECONDS: u32 = 25;

pub(super) struct SavedCase {
    pub(super) path: PathBuf,
    pub(super) text: String,
    pub(super) steps: usize,
    /// The model's rule that it breaks.
    pub(super) rule: String,
    /// How it failed.
    pub(super) failure: Box<Failure>,
}

type Confirmed = Result<Option<SavedCase>, Box<Failure>>;

impl Explorer<'_> {
    /// `None` if no case can be made to fail, and then `path` is left alone.
    pub(super) fn shrink_and_save(&self, found: &Walk, path: &Path) -> Confirmed {
        // A shortened wait can fail on a slow machine, so shrinking is repeated with full waits if
        // needed.
        for is_hurried in [true, false] {
            let Some(walk) = self.shrink(found, is_hurried) else { break };
            if let Some(saved) = self.confirm(&walk, path)? {
                return Ok(Some(saved));
            }
        }
        self.confirm(found, path)
    }

    fn confirm(&self, walk: &Walk, path: &Path) -> Confirmed {
        let Some(violation) = walk.violation() else { return Ok(None) };
        for pieces in [walk.draft.essentials(), walk.draft.everything()] {
            let text = case_text(violation, &pieces);
            let last_piece = pieces.last().map_or(0, |piece| piece.lines().count());
            let is_the_finding = |failure: &Failure| {
                let line = failure.trail.first().map_or(0, |at| at.line);
                let is_gone = failure.problem.code.as_ref().is_some_and(|code| code.is_no_reply());
                failure.problem.may_come_from_target()
                    && (is_gone || line == 1 || line + last_piece > text.lines().count())
            };
            // After Ctrl-C the case is saved without being confirmed.
            let mut failure = match self.run_case(&text, path)?.filter(is_the_finding) {
                _ if self.is_interrupted() => violation.failure.clone(),
                Some(failure) => failure.into(),
                None => continue,
            };
            let path = save(path, &text).map_err(|error| unwritten(error, &text))?;
            if !self.is_interrupted() {
                move_trail(&mut failure, &path);
            }
            let (steps, rule) = (walk.steps.len(), violation.rule.clone());
            return Ok(Some(SavedCase { path, text, steps, rule, failure }));
        }
        Ok(None)
    }

    /// How `text` fails as a case. It runs in a folder of its own, and is shown as being at `path`.
    pub(super) fn run_case(
        &self,
        text: &str,
        path: &Path,
    ) -> Result<Option<Failure>, Box<Failure>> {
        let folder = process::scratch_dir().map_err(|error| unwritten(error, text))?;
        let script = Script::at(folder.path().join(format!("{}.rhai", files::stem(path))));
        files::write(&script.path, text).map_err(|error| unwritten(error, text))?;
        let report = self.report.clone();
        let host = Host::new(self.settings.clone(), activities(move |activity| report(activity)));
        let results = match self.fault {
            Some(fault) => host.try_case(&script, fault)?.results,
            None => host.run(&script),
        };
        let mut failure = results.iter().find_map(CaseResult::failure).cloned();
        failure.iter_mut().for_each(|failure| move_trail(failure, path));
        Ok(failure)
    }
}

/// Returns where the case went, which is beside `path` if another file has that name.
fn save(path: &Path, text: &str) -> Result<PathBuf, FileError> {
    match output::is_stream(path) {
        true => output::append(path, text).map(|()| path.to_owned()),
        false => files::write_to_free_name(path, &secrets::redact(text)),
    }
}

fn move_trail(failure: &mut Failure, path: &Path) {
    for location in &mut failure.trail {
        location.source = location.source.moved_to(path).into();
    }
}

pub(super) fn case_text(violation: &Violation, pieces: &[String]) -> String {
    let limit = violation.is_hang.then(|| format!("timeout({HANG_SECONDS});\n"));
    let (rule, limit) = (text::one_line(&violation.rule), limit.unwrap_or_default());
    match pieces.split_last() {
        Some((last, earlier @ [_, ..])) => {
            format!("//! {rule}\n{limit}{}\n\n{last}\n", earlier.join("\n"))
        }
        _ => format!("//! {rule}\n{limit}{}\n", pieces.concat()),
    }
}

fn unwritten(error: impl Into<Problem>, case: &str) -> Box<Failure> {
    let mut problem = error.into();
    problem.add_evidence(case);
    Failure::new(problem, None).into()
}
