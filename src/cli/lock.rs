//! `lock` and `verify`: write and check `provenance.lock.json`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::exit::{Error, Exit, Result};
use super::matrices::{self, script_error, with_highlighters, with_progress};
use super::options::default_settings;
use crate::fidelity::Digests;
use crate::provenance::Provenance;
use crate::script::{Host, Settings};
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, FAINT, GOOD, say};
use crate::support::{files, text};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The script that says what is pinned and where
    #[arg(default_value = "matrices/lib/provenance.rhai")]
    script: PathBuf,
}

impl Args {
    /// The suite, if the script is in the `lib` folder of one.
    fn suite(&self) -> Option<PathBuf> {
        let folder = files::real_path(files::parent(&self.script))
            .ok()
            .filter(|folder| folder.ends_with("lib"))?;
        Some(folder.parent()?.to_owned())
    }

    fn provenance(&self, settings: &Settings) -> Result<Provenance> {
        if !self.script.is_file() {
            return Err(Error::cannot_run(format!(
                "there is no {} to say what is pinned; `rhaiform init` writes one",
                self.script.display()
            )));
        }
        let pinned = Host::quiet(settings).pinned(&self.script).map_err(script_error)?;
        let suite = self.suite();
        let project = suite.as_deref().map_or(Path::new("."), files::parent);
        with_progress("pins", settings, |deadline, on_progress| {
            pinned.locate(project, deadline, on_progress)
        })
    }
}

pub(super) fn lock(args: &Args, interrupt: &Interrupt) -> Result {
    let settings = default_settings(interrupt)?;
    let provenance = args.provenance(&settings)?;
    let has_scripts =
        |suite: &PathBuf| files::list(suite, "rhai").is_ok_and(|scripts| !scripts.is_empty());
    let jobs = args
        .suite()
        .filter(has_scripts)
        .map(|suite| matrices::plan(&[suite], true, &settings))
        .transpose()?;
    let mut cached = Digests::new();
    for (name, job) in jobs.iter().flatten().filter(|(_, job)| job.matrix.committed.is_none()) {
        cached.extend(
            with_highlighters(name, &job.project, &settings, |highlighters, on_progress| {
                job.matrix.generate(None, highlighters, on_progress)
            })?
            .digests,
        );
    }
    let changed = provenance.lock(&cached, &interrupt.deadline(Duration::MAX))?;
    say(format!(
        "{} {}",
        files::display(&provenance.lock_path()),
        if changed { "written" } else { "is up to date" }
    ));
    Ok(Exit::Conforms)
}

pub(super) fn verify(args: &Args, interrupt: &Interrupt) -> Result {
    let provenance = args.provenance(&default_settings(interrupt)?)?;
    let verification = provenance.verify(&interrupt.deadline(Duration::MAX))?;
    let lock = files::display(&provenance.lock_path());
    verification
        .discrepancies
        .iter()
        .for_each(|discrepancy| say(format!("  {}", text::visible(&discrepancy.to_string()))));
    say(match verification.discrepancies.len() {
        0 => format!(
            "{GOOD}{lock}: {} verified{GOOD:#} {FAINT}({} are checked as matrices use \
             them){FAINT:#}",
            text::count(verification.checked, "pin"),
            text::count(verification.cached, "cached fixture"),
        ),
        count => format!(
            "{BAD}{lock}: {}{BAD:#}; if that is intended, run `rhaiform generate`, then `rhaiform \
             lock`",
            text::count(count, "difference")
        ),
    });
    Ok(Exit::from_verdict(verification.discrepancies.is_empty()))
}
