//! A suite's [`FaultScript`]s, and the part of them and of the suite that `--filter` asks for.

use std::path::PathBuf;

use globset::Glob;

use crate::FileError;
use crate::data::{Failure, Script, Selection, Suite, script_of};
use crate::run::error::RunError;
use crate::run::selection::NameGlob;
use crate::script::{Host, Settings};
use crate::support::files;
use crate::support::suggest::did_you_mean;

pub(in crate::run) struct FaultScript {
    pub(in crate::run) path: PathBuf,
    /// The case that it names, or the mistake that keeps it from naming one.
    pub(in crate::run) case: Result<String, Box<Failure>>,
}

impl FaultScript {
    pub(super) fn all_of(suite: &Suite, settings: &Settings) -> Result<Vec<Self>, FileError> {
        let (folder, host) = (suite.folder.join("faults"), Host::quiet(settings));
        let paths = if folder.is_dir() { files::list(&folder, "rhai")? } else { Vec::new() };
        Ok(paths.into_iter().map(|path| Self { case: host.fault_target(&path), path }).collect())
    }

    pub(super) fn name(&self) -> String {
        files::stem(&self.path)
    }
}

/// Keeps what `filters` ask for, and returns the names of the cases that must each catch a fault.
pub(super) fn narrow(
    selection: &mut Selection,
    faults: &mut Vec<FaultScript>,
    filters: &[Glob],
) -> Result<Vec<String>, RunError> {
    let names = |selection: &Selection| {
        Vec::from_iter(selection.scripts.iter().map(|script| script.name.clone()))
    };
    let mut must_be_tested = names(selection);
    if filters.is_empty() {
        return Ok(must_be_tested);
    }
    let globs: Vec<_> = filters.iter().map(NameGlob::of).collect();
    let known =
        [must_be_tested.clone(), faults.iter().map(|fault| fault.name()).collect()].concat();
    if let Some((filter, _)) =
        filters.iter().zip(&globs).find(|(_, glob)| !known.iter().any(|name| glob.is_match(name)))
    {
        let hint = did_you_mean(filter.glob(), &known);
        return Err(RunError::Nothing(format!(
            "--filter {filter} matches no case and no fault{hint}"
        )));
    }
    let is_asked = |name: &str| globs.iter().any(|glob| glob.is_match(name));
    faults.retain(|fault| {
        is_asked(&fault.name()) || fault.case.as_deref().is_ok_and(|case| is_asked(script_of(case)))
    });
    must_be_tested.retain(|name| is_asked(name));

    let is_needed = |script: &Script| {
        must_be_tested.contains(&script.name)
            || faults
                .iter()
                .any(|fault| fault.case.as_deref().is_ok_and(|case| script.has_case(case)))
    };
    // Where cases share an instance, one may depend on those before it.
    let last = selection.scripts.iter().rposition(is_needed).unwrap_or(0);
    selection.scripts.truncate(last + 1);
    if selection.suite.is_isolated && selection.scripts.iter().any(is_needed) {
        selection.scripts.retain(is_needed);
    }
    Ok(must_be_tested)
}
