//! Which golden rules a suite is held to, and `--update-golden`.

use std::path::{Path, PathBuf};

use super::exit::{Error, Result};
use crate::report::{Baseline, GoldenCheck, Goldens, Report};
use crate::suite::{Selection, Suite, SuiteRun};
use crate::support::files;

/// Where Nebula's repository keeps its own.
const NEBULA_GOLDENS: &str = "scripts/conformance/golden";

#[derive(clap::Args)]
#[command(next_help_heading = "Goldens")]
pub(super) struct GoldenArgs {
    /// The folder with common.json, whitelist.json and the baselines [default: the suite's own]
    #[arg(long, value_name = "DIR")]
    pub(super) golden_dir: Option<PathBuf>,
    /// Record this run as the baseline, unless it fails
    #[arg(long, conflicts_with_all = ["no_platform_golden", "watch"])]
    update_golden: bool,
    /// Check common.json, but not the baseline
    #[arg(long)]
    no_platform_golden: bool,
}

/// The folder that `suite` declares; for the compiled-in suite, Nebula's own if it is here.
pub(super) fn declared_folder(suite: &Suite) -> Option<PathBuf> {
    match files::is_compiled_in(&suite.folder) && Path::new(NEBULA_GOLDENS).is_dir() {
        true => Some(NEBULA_GOLDENS.into()),
        false => suite.goldens.clone(),
    }
}

impl GoldenArgs {
    /// The rules of each selection, or why the flags cannot be obeyed.
    pub(super) fn load(
        &self,
        selections: &[Selection],
        baseline: &Baseline,
    ) -> Result<Vec<Option<Goldens>>> {
        // --golden-dir replaces declared goldens, and is for every suite only if none has any.
        let none_declares = selections.iter().all(|selection| selection.suite.goldens.is_none());
        let load = |selection: &Selection| {
            let declared = declared_folder(&selection.suite);
            let asked = self.golden_dir.clone().filter(|_| declared.is_some() || none_declares);
            asked.or(declared).map(|folder| self.load_one(&folder, selection, baseline)).transpose()
        };
        let loaded: Vec<_> = selections.iter().map(load).collect::<Result<_>>()?;
        if self.update_golden && loaded.iter().all(Option::is_none) {
            return Err(Error::cannot_run(
                "there are no goldens to update: give --golden-dir, or declare \
                 `goldens(\"folder\");` in suite.rhai",
            ));
        }
        Ok(loaded)
    }

    fn load_one(
        &self,
        folder: &Path,
        selection: &Selection,
        baseline: &Baseline,
    ) -> Result<Goldens> {
        let goldens = Goldens::load(folder)?;
        match (self.update_golden, self.no_platform_golden) {
            (true, _) if files::is_compiled_in(folder) => Err(Error::cannot_run(
                "--update-golden is refused: only the compiled-in golden rules are here, and they cannot \
                 be changed; give --golden-dir, or start a project with `rhaiform init`",
            )),
            (true, _) if selection.is_partial() => Err(Error::cannot_run(format!(
                "--update-golden is refused for a partial run; run all of {}",
                files::display(&selection.suite.folder)
            ))),
            (false, false) => Ok(goldens.with_baseline(baseline.clone())?),
            _ => Ok(goldens),
        }
    }

    /// Records the baseline if that was asked for and nothing speaks against it.
    pub(super) fn update(
        &self,
        goldens: &Goldens,
        check: &mut GoldenCheck,
        run: &SuiteRun,
        report: &Report,
        baseline: &Baseline,
    ) -> Result<()> {
        if self.update_golden {
            check.summary += &match (run.is_clean(), check.mismatches.is_empty()) {
                (true, true) => {
                    format!("; updated {}", files::display(&goldens.update(report, baseline)?))
                }
                (true, false) => "; --update-golden is refused after a failed invariant".to_owned(),
                (false, _) => "; --update-golden is refused after a failed case".to_owned(),
            };
        }
        Ok(())
    }
}
