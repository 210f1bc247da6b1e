//! Where a run's results go: the flags of `run` and `merge`, and the writing of all but the report.

use std::path::{Path, PathBuf};

use super::exit::Result;
use crate::report::{self, Conclusion, Terminal};
use crate::suite::Selection;
use crate::support::files;

#[derive(clap::Args)]
#[command(next_help_heading = "Outputs")]
pub(super) struct OutputArgs {
    /// The JSON report; with several suites, each gets its name before the extension
    #[arg(long, value_name = "FILE", default_value = "report.json")]
    output: PathBuf,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write one self-contained HTML page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
}

impl OutputArgs {
    /// The report of `selection`, which is one of `all`, and its folder in `artifacts` or beside it.
    pub(super) fn paths(
        &self,
        selection: &Selection,
        all: &[Selection],
        artifacts: Option<&Path>,
    ) -> (PathBuf, PathBuf) {
        let suite = &selection.suite;
        let earlier = all.iter().take_while(|other| other.suite.folder != suite.folder);
        let name = match earlier.filter(|other| other.suite.name == suite.name).count() {
            0 => suite.name.clone(),
            namesakes => format!("{}-{}", suite.name, namesakes + 1),
        };
        // A device such as /dev/null takes every report, and has no room beside it.
        let is_device = self.output.exists() && !self.output.is_file();
        let base = if is_device { Path::new("report.json") } else { &self.output };
        let (named, artifacts) = match all.len() {
            1 => (base.to_owned(), artifacts.map(Path::to_owned)),
            _ => {
                let extension =
                    base.extension().map_or("json".into(), |extension| extension.to_string_lossy());
                (
                    base.with_extension(format!("{name}.{extension}")),
                    artifacts.map(|folder| folder.join(name)),
                )
            }
        };
        let artifacts = artifacts
            .unwrap_or_else(|| named.with_file_name(format!("{}-artifacts", files::stem(&named))));
        (if is_device { self.output.clone() } else { named }, artifacts)
    }

    pub(super) fn publish(&self, conclusions: &[Conclusion]) -> Result<()> {
        let annotated = report::report_to_github(conclusions);
        Terminal::run_finished(conclusions);
        if let Some(path) = &self.junit {
            report::write_junit(path, conclusions)?;
        }
        if let Some(path) = &self.html {
            report::write_html(path, conclusions)?;
        }
        Ok(annotated?)
    }
}
