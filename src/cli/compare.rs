//! `compare`: reports from several platforms or builds must agree.

use std::path::PathBuf;

use super::exit::{Result, cannot_run};
use super::options::default_settings;
use crate::data::{Outcome, Report};
use crate::golden;
use crate::golden::{CaseChange, Rules};
use crate::run::{Choice, declared_folder, load_suite};
use crate::support::blame::Blame;
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, FAINT, GOOD, say};
use crate::support::text;

#[derive(clap::Args)]
pub(super) struct CompareArgs {
    /// Two or more reports; each is compared with the first
    #[arg(value_name = "REPORT", num_args = 2.., required = true)]
    reports: Vec<PathBuf>,
    /// The folder with common.json and whitelist.json [default: that of the cases]
    #[arg(long, value_name = "DIR")]
    golden_dir: Option<PathBuf>,
    #[command(flatten)]
    _ignored: RunnerFlags,
}

// Nebula's runner accepts and ignores these flags with `--compare`, so this does too.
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

pub(super) fn execute(args: &CompareArgs, interrupt: &Interrupt) -> Result {
    let cases = Choice::of_cases();
    let folder = match &args.golden_dir {
        Some(folder) => folder.clone(),
        None => {
            declared_folder(&load_suite(&cases.top_paths()?[0], &default_settings(interrupt)?)?)
                .ok_or_else(|| {
                    cannot_run("cases/suite.rhai declares no goldens", "give --golden-dir")
                })?
        }
    };
    let read = |path: &PathBuf| Ok((path.display().to_string(), Report::read(path)?));
    let reports: Vec<_> = args.reports.iter().map(read).collect::<Result<_>>()?;
    let check = golden::compare(&Rules::load(&folder)?, &reports)?;

    say(format!("{FAINT}goldens: {}{FAINT:#}", check.summary));
    let mismatch_text = check.mismatch_text();
    mismatch_text.iter().for_each(|mismatch_text| say(mismatch_text.trim_end()));
    reports[1..].iter().for_each(|later| show_changes(&reports[0], later));
    say(match mismatch_text {
        Some(_) => format!("{BAD}{}{BAD:#}", text::count(check.mismatches.len(), "difference")),
        None => {
            let platforms: Vec<_> =
                reports.iter().map(|(_, report)| report.platform.to_string()).collect();
            format!(
                "{GOOD}{} reports agree{GOOD:#}: {}",
                reports.len(),
                text::visible(&platforms.join(", "))
            )
        }
    });
    Ok(Outcome::of_check(mismatch_text.is_none(), Blame::WrongAnswer))
}

fn show_changes(old: &(String, Report), new: &(String, Report)) {
    let label = |(name, report): &(String, Report)| match report
        .build
        .get("app_version")
        .and_then(|it| it.as_str())
    {
        Some(version) => text::visible(&format!("{name} (version {version})")),
        None => text::visible(name),
    };
    say(format!("From {} to {}", label(old), label(new)));
    for (change, case) in CaseChange::between(&old.1, &new.1) {
        let style = if change == CaseChange::Fixed { GOOD } else { BAD };
        say(format!("  {style}{change:13}{style:#} {}", text::one_line(case)));
    }
}
