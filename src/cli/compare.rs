//! `compare`: reports from several platforms must agree.

use std::path::PathBuf;

use super::exit::{Error, Exit, Result};
use super::goldens::declared_folder;
use super::options::default_settings;
use crate::report::{Goldens, Report};
use crate::suite::{Choice, Suite};
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, FAINT, GOOD, say};
use crate::support::text;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Two or more reports; each is compared with the first
    #[arg(value_name = "REPORT", num_args = 2.., required = true)]
    reports: Vec<PathBuf>,
    /// The folder with common.json and whitelist.json [default: that of the cases]
    #[arg(long, value_name = "DIR")]
    golden_dir: Option<PathBuf>,
    #[command(flatten)]
    _ignored: RunnerFlags,
}

// Nebula's runner takes these beside `--compare`, where they mean nothing.
#[derive(clap::Args)]
struct RunnerFlags {
    #[arg(long, hide = true)]
    platform: Option<String>,
    #[arg(long, hide = true)]
    output: Option<PathBuf>,
    #[arg(long, hide = true)]
    artifacts: Option<PathBuf>,
    #[arg(long, hide = true)]
    startup_timeout: Option<f64>,
}

pub(super) fn execute(args: &Args, interrupt: &Interrupt) -> Result {
    let cases = Choice::of_cases();
    let folder = match &args.golden_dir {
        Some(folder) => folder.clone(),
        None => declared_folder(&Suite::load(&cases.paths()?[0], &default_settings(interrupt)?)?)
            .ok_or_else(|| {
            Error::cannot_run("cases/suite.rhai declares no goldens; give --golden-dir")
        })?,
    };
    let read = |path: &PathBuf| Ok((path.display().to_string(), Report::read(path)?));
    let reports: Vec<_> = args.reports.iter().map(read).collect::<Result<_>>()?;
    let check = Goldens::load(&folder)?.compare(&reports)?;

    say(format!("{FAINT}goldens: {}{FAINT:#}", check.summary));
    if check.mismatches.is_empty() {
        let platforms: Vec<_> =
            reports.iter().map(|(_, report)| report.platform.to_string()).collect();
        say(format!(
            "{GOOD}{} reports agree{GOOD:#}: {}",
            reports.len(),
            text::visible(&platforms.join(", "))
        ));
    } else {
        say(format!(
            "{}{BAD}{}{BAD:#}",
            check.describe(),
            text::count(check.mismatches.len(), "difference")
        ));
    }
    Ok(Exit::from_verdict(check.mismatches.is_empty()))
}
