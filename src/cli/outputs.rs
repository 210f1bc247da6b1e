//! The flags of `run` and `merge` that choose the output files and the goldens.

use std::path::PathBuf;

use crate::report::{DEFAULT_REPORT, Outputs};
use crate::run::GoldenOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Outputs")]
pub(super) struct OutputArgs {
    /// The JSON report; with several suites or shells, each gets its name before the extension
    #[arg(long, value_name = "FILE", default_value = DEFAULT_REPORT)]
    output: PathBuf,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write one self-contained HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl OutputArgs {
    pub(super) fn outputs(&self) -> Outputs {
        let Self { output, junit, html } = self;
        Outputs {
            report: Some(output.clone()),
            junit: junit.clone(),
            html: html.clone(),
            ..Outputs::default()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Goldens")]
pub(super) struct GoldenArgs {
    /// The folder with common.json, whitelist.json and the baselines [default: the suite's own]
    #[arg(long, value_name = "DIR")]
    golden_dir: Option<PathBuf>,
    /// Record this run as the baseline, unless it fails; a partial run can add new cases to it
    #[arg(long, conflicts_with = "no_platform_golden")]
    update_golden: bool,
    /// Check common.json, but not the baseline
    #[arg(long)]
    no_platform_golden: bool,
}

impl GoldenArgs {
    /// `family` is `None` for the built-in runtime.
    pub(super) fn options(
        &self,
        family: Option<String>,
        target_flags: Vec<(&'static str, String)>,
    ) -> GoldenOptions {
        GoldenOptions {
            folder: self.golden_dir.clone(),
            should_update: self.update_golden,
            skips_baseline: self.no_platform_golden,
            family,
            target_flags,
        }
    }
}
