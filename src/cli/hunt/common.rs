//! The flags that every hunt has, and the saving and printing of what it found.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use crate::FileError;
use crate::cli::options::seconds;
use crate::support::output::{BAD, FAINT, GOOD, NOTABLE, say};
use crate::support::{files, output, text};

#[derive(clap::Args)]
pub(super) struct CommonArgs {
    /// How long to search [default: 60]
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub(super) seconds: Option<Duration>,
    /// Repeat the choices of an earlier hunt [default: a random one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Save each finding in this folder, in a form that can be run again
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print a line of JSON for each finding, and nothing else
    #[arg(long)]
    json: bool,
}

/// A finding of any kind of hunt. It displays as its whole explanation.
pub(super) trait HuntFinding: Display {
    fn name(&self) -> String;
    fn held_reason(&self) -> Option<&str>;
    fn json_line(&self) -> Value;
    /// Returns the path of the new file.
    fn save_in(&self, folder: &Path) -> Result<PathBuf, FileError>;
}

impl CommonArgs {
    /// Call it before the search, so that an unwritable folder is not discovered after a long hunt.
    pub(super) fn create_out_folder(&self) -> Result<(), FileError> {
        self.out.iter().try_for_each(|folder| files::create_folder(folder))
    }

    /// Prints every finding, even if some cannot be saved.
    pub(super) fn save_and_print(&self, findings: &[impl HuntFinding]) -> Result<(), FileError> {
        let mut first_error = None;
        for finding in findings {
            let saved = match self.out.as_ref().map(|folder| finding.save_in(folder)) {
                None => String::new(),
                Some(Ok(path)) => format!("\n  saved as {}", path.display()),
                Some(Err(error)) => {
                    first_error.get_or_insert(error);
                    String::new()
                }
            };
            match finding.held_reason() {
                _ if self.json => output::emit(format!("{}\n", finding.json_line())),
                Some(reason) => {
                    let line = format!("held: {}: {reason}{saved}", finding.name());
                    say(format!("{FAINT}{}{FAINT:#}", text::visible(&line)));
                }
                None => say(format!("{}\n", text::visible(&format!("{finding}{saved}")))),
            }
        }
        first_error.map_or(Ok(()), Err)
    }

    pub(super) fn print_summary(
        &self,
        subject: &str,
        headline: &str,
        caveats: &[String],
        is_green: bool,
    ) {
        caveats.iter().for_each(|caveat| output::warn(format!("{NOTABLE}{caveat}{NOTABLE:#}")));
        let style = if is_green { GOOD } else { BAD };
        self.print(format!("{style}{}: {headline}{style:#}", text::visible(subject)));
    }

    /// With `--json`, standard output has only the findings, so other text goes to standard error.
    pub(super) fn print(&self, text: String) {
        if self.json { output::warn(text) } else { say(text) }
    }
}
