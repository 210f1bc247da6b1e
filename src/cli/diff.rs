//! `diff`: compares two fixture files, or two folders of them.

use std::path::PathBuf;

use serde_json::json;

use super::exit::Result;
use crate::Deadline;
use crate::data::Outcome;
use crate::fidelity::{DiffSummary, diff_fixtures};
use crate::support::blame::Blame;
use crate::support::output::{BAD, GOOD, say};
use crate::support::{output, text};

/// Only `--json` prints more differences than this.
const MAX_SHOWN: usize = 200;

#[derive(clap::Args)]
pub(super) struct DiffArgs {
    /// The expected fixture file or folder
    want: PathBuf,
    /// The actual one
    got: PathBuf,
    /// Print a line of JSON for each difference, and nothing else
    #[arg(long)]
    json: bool,
}

pub(super) fn execute(args: &DiffArgs, deadline: &Deadline) -> Result {
    let mut shown = 0;
    let DiffSummary { fixtures, differing, differences } =
        diff_fixtures(&args.want, &args.got, deadline, |difference| {
            shown += 1;
            if args.json {
                output::emit(format!("{}\n", json!(difference)));
            } else if shown <= MAX_SHOWN {
                say(format!("{}\n", text::visible(difference.to_string().trim_end())));
            }
        })?;
    let fixtures = text::count(fixtures, "fixture");
    match differences {
        _ if args.json => {}
        0 => say(format!("{GOOD}no differences{GOOD:#} in {fixtures}")),
        _ => {
            let rest = if differences > MAX_SHOWN {
                format!("; the first {MAX_SHOWN} are shown, and --json lists all")
            } else {
                String::new()
            };
            say(format!(
                "{BAD}{} in {differing} of {fixtures}{BAD:#}{rest}",
                text::count(differences, "difference")
            ));
        }
    }
    Ok(Outcome::of_check(shown == 0, Blame::WrongAnswer))
}
