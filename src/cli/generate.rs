//! `generate`: makes fixtures, or checks that they are fresh.

use std::path::PathBuf;

use super::exit::{Error, Exit, Result};
use super::matrices::{self, in_workshop};
use super::options::{OracleArgs, default_settings};
use crate::fidelity::{Digests, Matrix};
use crate::provenance::{Provenance, ProvenanceError};
use crate::script::{MatrixJob, Settings};
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, GOOD, NOTABLE, say};
use crate::support::{files, text};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Names in matrices/, or paths of scripts [default: the untiered ones]
    #[arg(value_name = "MATRIX")]
    matrices: Vec<PathBuf>,
    /// Rerun the oracle past any cache, and fail on a changed, missing or left-over fixture
    #[arg(long)]
    check: bool,
    /// Write the fixture files straight into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Use these samples, and leave the committed fixtures alone
    #[arg(long, value_name = "DIR", value_parser = super::options::folder)]
    samples: Option<PathBuf>,
    #[command(flatten)]
    oracle: OracleArgs,
}

pub(super) fn execute(args: &Args, interrupt: &Interrupt) -> Result {
    let mut settings = default_settings(interrupt)?;
    args.oracle.apply(&mut settings);
    settings.matrices.samples.clone_from(&args.samples);
    let jobs = matrices::plan(&args.matrices, false, &settings)?;
    match jobs.len() {
        0 => {
            return Err(Error::cannot_run(
                "nothing to generate: no script calls `compare` on a matrix",
            ));
        }
        2.. if args.out.is_some() => {
            return Err(Error::cannot_run(
                "--out takes one matrix, since the fixtures of two would share names",
            ));
        }
        _ => {}
    }
    let mut conforms = true;
    for (name, job) in &jobs {
        let provenance = job
            .pinned
            .as_ref()
            .map(|pinned| {
                in_workshop(name, &job.project, &settings, |workshop| workshop.provenance(pinned))
            })
            .transpose()?;
        conforms &= match args.check {
            true => check(args, name, job, provenance.as_ref(), &settings)?,
            false => generate(args, name, job, provenance.as_ref(), &settings)?,
        };
    }
    Ok(Exit::from_verdict(conforms))
}

fn check(
    args: &Args,
    name: &str,
    job: &MatrixJob,
    provenance: Option<&Provenance>,
    settings: &Settings,
) -> Result<bool> {
    let has_files = args.out.is_some() || job.matrix.committed.is_some();
    let locked =
        provenance.filter(|_| !has_files).map(Provenance::locked_fixtures).transpose()?.flatten();
    let matrix = Matrix { locked, ..job.matrix.clone() };
    let freshness = in_workshop(name, &job.project, settings, |workshop| {
        workshop.with_rig("checking", |rig| matrix.check(args.out.as_deref(), rig))
    })?;
    freshness
        .stale
        .iter()
        .for_each(|stale| say(format!("  {}", text::visible(&stale.to_string()))));
    match freshness.stale.len() {
        0 => say(format!(
            "{GOOD}{name}: {} fresh{GOOD:#}",
            text::count(freshness.checked, "fixture")
        )),
        stale => say(format!(
            "{BAD}{name}: {} stale{BAD:#}; if that is intended, run `rhaiform generate {name}`, then `rhaiform lock`",
            text::count(stale, "fixture")
        )),
    }
    Ok(freshness.stale.is_empty())
}

fn generate(
    args: &Args,
    name: &str,
    job: &MatrixJob,
    provenance: Option<&Provenance>,
    settings: &Settings,
) -> Result<bool> {
    let generated = in_workshop(name, &job.project, settings, |workshop| {
        workshop.with_rig("generating", |rig| job.matrix.generate(args.out.as_deref(), rig))
    })?;
    let place = match args.out.as_ref().or(job.matrix.committed.as_ref()) {
        Some(folder) => format!("{} written to {}", generated.written, files::display(folder)),
        None => "kept in the cache".to_owned(),
    };
    say(format!(
        "{name}: {}, {} from the oracle, {place}",
        text::count(generated.digests.len(), "fixture"),
        generated.made
    ));
    provenance.map_or(Ok(true), |provenance| {
        agrees_with_lock(job, &generated.digests, provenance, settings)
    })
}

/// New digests are expected after a change to the inputs, and are an alarm without one.
fn agrees_with_lock(
    job: &MatrixJob,
    digests: &Digests,
    provenance: &Provenance,
    settings: &Settings,
) -> Result<bool> {
    let locked = match provenance.locked_fixtures() {
        Ok(None) => return Ok(true),
        Ok(Some(locked)) => locked,
        Err(ProvenanceError::NoLock(_)) => Digests::new(),
        Err(error) => return Err(error.into()),
    };
    let differing: Vec<_> =
        digests.keys().filter(|name| locked.get(*name) != digests.get(*name)).collect();
    let Some(first) = differing.first() else { return Ok(true) };
    let is_unexplained = job.matrix.committed.is_none()
        && differing.iter().any(|name| locked.contains_key(*name))
        && provenance
            .verify(&settings.interrupt.deadline(std::time::Duration::MAX))?
            .findings
            .is_empty();
    let count = text::count(differing.len(), "fixture");
    say(match is_unexplained {
        true => format!(
            "{BAD}The lock has other digests for {count}, such as {first}, though no pinned input changed.{BAD:#} If the matrix was edited, run `rhaiform lock`."
        ),
        false => format!(
            "{NOTABLE}The lock is now behind on {count}, such as {first}; run `rhaiform lock`.{NOTABLE:#}"
        ),
    });
    Ok(!is_unexplained)
}
