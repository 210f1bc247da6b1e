//! `generate`: makes fixtures, or checks that they are fresh.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::exit::{Result, cannot_run};
use super::matrices;
use super::matrices::{CommandTools, warn_of_unusable};
use super::options::{OracleArgs, default_settings};
use crate::data::Outcome;
use crate::fidelity::{Digests, MatrixJob, MatrixSpec};
use crate::provenance::{Provenance, ProvenanceError};
use crate::support::blame::Blame;
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, GOOD, NOTABLE, say};
use crate::support::{files, text};

#[derive(clap::Args)]
pub(super) struct GenerateArgs {
    /// Names in matrices/, or paths of scripts [default: the untiered ones]
    #[arg(value_name = "MATRIX")]
    matrices: Vec<PathBuf>,
    /// Rerun the oracle past any cache, and fail on a changed, missing or left-over fixture
    #[arg(long)]
    check: bool,
    /// Delete the fixtures that belong to no sample
    #[arg(long, conflicts_with = "check")]
    remove_left_over: bool,
    /// Write the fixture files straight into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Use these samples or this source tree, and leave the committed fixtures alone
    #[arg(long, value_name = "DIR", value_parser = super::options::folder)]
    samples: Option<PathBuf>,
    #[command(flatten)]
    oracle: OracleArgs,
}

pub(super) fn execute(args: &GenerateArgs, interrupt: &Interrupt) -> Result {
    let mut settings = default_settings(interrupt)?;
    args.oracle.apply(&mut settings);
    settings.matrices.samples.clone_from(&args.samples);
    let mut jobs = matrices::plan(&args.matrices, false, &settings)?;
    jobs.retain(|(_, job)| !job.is_hunt);
    match jobs.len() {
        0 => {
            return Err(cannot_run("nothing to generate", "no script calls `compare` on a matrix"));
        }
        2.. if args.out.is_some() => {
            return Err(cannot_run(
                "--out takes one matrix, since the fixtures of two would share names",
                "name the matrix",
            ));
        }
        _ => {}
    }

    let (tools, mut conforms) = (&CommandTools::new(&settings), true);
    if args.out.is_none() {
        note_shared_fixtures(&mut jobs, tools)?;
    }
    for (name, job) in &jobs {
        let provenance =
            job.pinned.as_ref().map(|pinned| tools.provenance(pinned, &job.project)).transpose()?;
        let task = Generation { name, job, provenance, out: args.out.as_deref(), tools };
        conforms &= if args.check { task.check()? } else { task.generate(args.remove_left_over)? };
    }
    Ok(Outcome::of_check(conforms, Blame::Script))
}

/// Tells each matrix which files in its committed folder belong to the project's other matrices.
fn note_shared_fixtures(jobs: &mut [(String, MatrixJob)], tools: &CommandTools) -> Result<()> {
    let folder_of = |job: &MatrixJob| job.matrix.committed.as_deref().map(files::real_path_or_same);
    let Some((_, first)) = jobs.iter().find(|(_, job)| job.matrix.committed.is_some()) else {
        return Ok(());
    };
    let mut all = matrices::plan_project(&first.project, tools.settings)?;
    all.extend(jobs.iter().cloned());
    for (name, job) in jobs.iter_mut().filter(|(_, job)| job.matrix.committed.is_some()) {
        let mut shared = BTreeSet::new();
        for (_, other) in
            all.iter().filter(|(_, other)| !other.is_hunt && folder_of(other) == folder_of(job))
        {
            let names = tools.with_highlighters(name, &other.project, |highlighters, _| {
                other.matrix.fixture_names(highlighters)
            });
            shared.extend(names?);
        }
        job.matrix.shared_fixtures = shared;
    }
    Ok(())
}

/// Generates or checks one matrix. The methods return whether it succeeded.
struct Generation<'a> {
    name: &'a str,
    job: &'a MatrixJob,
    provenance: Option<Provenance>,
    out: Option<&'a Path>,
    tools: &'a CommandTools<'a>,
}

impl Generation<'_> {
    fn check(&self) -> Result<bool> {
        let Self { name, out, .. } = *self;
        let locked = match &self.provenance {
            Some(provenance) if self.folder().is_none() => provenance.locked_fixtures()?,
            _ => None,
        };
        let matrix = MatrixSpec { locked, ..self.job.matrix.clone() };
        let freshness = self.tools.with_highlighters(
            name,
            &self.job.project,
            |highlighters, on_progress| matrix.check(out, highlighters, on_progress),
        )?;
        if freshness.stale.is_empty() {
            say(format!(
                "{GOOD}{name}: {} fresh{GOOD:#}",
                text::count(freshness.checked, "fixture")
            ));
            return Ok(true);
        }
        for stale in &freshness.stale {
            say(format!("  {}", text::visible(&stale.to_string())));
        }
        let (stale, command) = (text::count(freshness.stale.len(), "fixture"), text::quoted(name));
        say(format!(
            "{BAD}{name}: {stale} stale{BAD:#}; if that is intended, run `rhaiform generate \
             {command}`, then `rhaiform lock`"
        ));
        Ok(false)
    }

    fn generate(&self, removes_left_over: bool) -> Result<bool> {
        let Self { name, job, out, .. } = *self;
        let mut generated =
            self.tools.with_highlighters(name, &job.project, |highlighters, on_progress| {
                job.matrix.generate(out, highlighters, on_progress)
            })?;
        let place = match self.folder() {
            Some(folder) => format!("{} written to {}", generated.written, files::display(folder)),
            None if self.tools.settings.matrices.oracle.fingerprint().is_none() => {
                "kept nowhere without --out".into()
            }
            None => "kept in the cache".to_owned(),
        };
        let fixtures = text::count(generated.digests.len(), "fixture");
        say(format!("{name}: {fixtures}, {} from the oracle, {place}", generated.made));
        for (grammar, drift) in &generated.drift {
            say(format!("  {}", text::visible(&format!("{grammar}: {}", drift.summary()))));
        }
        warn_of_unusable(&generated.unusable);
        let removed = if removes_left_over { generated.remove_left_over()? } else { Vec::new() };
        removed
            .iter()
            .for_each(|path| say(format!("  removed {}", text::visible(&files::display(path)))));
        for path in generated.left_over.iter().map(|path| text::visible(&files::display(path))) {
            say(match removes_left_over {
                true => format!("  {NOTABLE}kept {path}, which is no fixture{NOTABLE:#}"),
                false => format!(
                    "  {NOTABLE}{path} belongs to no sample; --remove-left-over deletes it{NOTABLE:#}"
                ),
            });
        }
        self.agrees_with_lock(&generated.digests)
    }

    /// Changed digests are expected if a pinned input changed. Otherwise they are a failure.
    fn agrees_with_lock(&self, digests: &Digests) -> Result<bool> {
        let Some(provenance) = &self.provenance else { return Ok(true) };
        let locked = match provenance.locked_fixtures() {
            Ok(None) => return Ok(true),
            Ok(Some(locked)) => locked,
            Err(ProvenanceError::NoLock(_)) => Digests::new(),
            Err(error) => return Err(error.into()),
        };
        let differing: Vec<_> =
            digests.keys().filter(|name| locked.get(*name) != digests.get(*name)).collect();
        let Some(first) = differing.first() else { return Ok(true) };
        let deadline = self.tools.settings.interrupt.deadline(Duration::MAX);
        let is_unexplained = self.job.matrix.committed.is_none()
            && differing.iter().any(|name| locked.contains_key(*name))
            && provenance.verify(&deadline)?.discrepancies.is_empty();
        let which = format!("{}, such as {first}", text::count(differing.len(), "fixture"));
        say(match is_unexplained {
            true => format!(
                "{BAD}The lock has other digests for {which}, though no pinned input \
                 changed.{BAD:#} If the matrix was edited, run `rhaiform lock`."
            ),
            false => format!(
                "{NOTABLE}The lock is now behind on {which}; run `rhaiform lock`.{NOTABLE:#}"
            ),
        });
        Ok(!is_unexplained)
    }

    /// Where the fixture files are, unless they live in the cache alone.
    fn folder(&self) -> Option<&Path> {
        self.out.or(self.job.matrix.committed.as_deref())
    }
}
