//! Chooses the golden rules and the baseline for a suite.

use std::path::PathBuf;

use super::error::RunError;
use crate::data::{CommandError, Selection, Suite};
use crate::golden::{Baseline, BaselineName, Goldens, Rules};
use crate::support::{files, text};

/// Where Nebula's repository keeps its own.
const NEBULA_GOLDENS: &str = "scripts/conformance/golden";

pub(crate) struct GoldenOptions {
    /// Replaces the folders that suites declare.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) should_update: bool,
    pub(crate) skips_baseline: bool,
    /// The platform's family, or `None` for the built-in runtime.
    pub(crate) family: Option<String>,
    /// The flags that named the target, for the command that records its baseline.
    pub(crate) target_flags: Vec<(&'static str, String)>,
}

/// The folder that `suite` declares; for the compiled-in suite, Nebula's own if this is its checkout.
pub(crate) fn declared_folder(suite: &Suite) -> Option<PathBuf> {
    let here = std::env::current_dir().unwrap_or_default();
    let mut nebulas = here.ancestors().map(|folder| folder.join(NEBULA_GOLDENS));
    let nebulas = nebulas.find(|folder| files::is_compiled_in(&suite.folder) && folder.is_dir());
    nebulas.or_else(|| suite.goldens.clone())
}

impl GoldenOptions {
    /// The goldens of `selection`, which is one of `all`, when it runs on `shell`.
    pub(super) fn load(
        &self,
        selection: &Selection,
        all: &[Selection],
        shell: Option<&str>,
        is_for_shard: bool,
    ) -> Result<Option<Goldens>, CommandError> {
        // --golden-dir replaces the goldens that a suite declares. It applies to suites that
        // declare none only if no suite does. A discovered inner suite keeps its own.
        let declared = declared_folder(&selection.suite);
        let applies = declared.is_some()
            || all.iter().all(|other| other.is_inner || other.suite.goldens.is_none());
        let Some(folder) =
            self.folder.clone().filter(|_| applies && !selection.is_inner).or(declared)
        else {
            return Ok(None);
        };

        let rules = Rules::load(&folder)?;
        let name = BaselineName {
            family: self.family.clone(),
            shell: shell.map(crate::nebula::shells::name_of),
        };
        let baseline = match (self.should_update, self.skips_baseline) {
            (true, _) if files::is_compiled_in(&folder) => {
                return Err(RunError::CompiledInGoldens.into());
            }
            (true, _) => Some(Baseline::own(&folder, &name)?),
            (false, false) => Some(Baseline::nearest(&folder, &name)?),
            (false, true) => None,
        };
        let goldens = Goldens {
            rules,
            baseline,
            update_command: self.update_command(selection, shell),
            is_for_shard,
        };
        if self.should_update && selection.is_partial() && !goldens.can_add(selection) {
            return Err(RunError::PartialUpdate(files::display(&selection.suite.folder)).into());
        }
        Ok(Some(goldens))
    }

    fn update_command(&self, selection: &Selection, shell: Option<&str>) -> String {
        let folder = &selection.suite.folder;
        let suite = (!files::is_compiled_in(folder))
            .then(|| format!(" {}", text::quoted(&files::display(folder))));
        let mut flags = self.target_flags.clone();
        flags.extend(
            self.folder.iter().map(|folder| ("--golden-dir", folder.display().to_string())),
        );
        flags.extend(shell.map(|shell| ("--shell", shell.to_owned())));
        for tier in selection.scripts.iter().filter_map(|script| script.tiers.first()) {
            if !flags.contains(&("--tier", tier.clone())) {
                flags.push(("--tier", tier.clone()));
            }
        }
        let flags: String =
            flags.iter().map(|(flag, value)| format!(" {flag} {}", text::quoted(value))).collect();
        format!("rhaiform run{}{flags} --update-golden", suite.unwrap_or_default())
    }
}
