//! `hunt grammars`: searches for made-up grammars and themes that the subject gets wrong.

use std::path::PathBuf;
use std::time::Duration;

use super::exit::Result;
use super::matrices::{CommandTools, ProjectMatrices};
use super::options::{OracleArgs, SubjectArgs, default_settings, seconds};
use crate::data::Outcome;
use crate::fidelity::{Adapter, GrammarHunt, GrammarHuntPlan, HuntPlan};
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, FAINT, GOOD, NOTABLE, say};
use crate::support::{files, output, text};

#[derive(clap::Args)]
pub(super) struct GrammarsArgs {
    #[command(flatten)]
    subject: SubjectArgs,
    /// How long to search [default: 60]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Repeat the choices of an earlier hunt [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write each finding into this folder, as a test that `rhaiform run DIR` runs
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print a line of JSON for each finding, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    oracle: OracleArgs,
}

pub(super) fn execute(args: &GrammarsArgs, interrupt: &Interrupt) -> Result {
    let mut settings = default_settings(interrupt)?;
    args.oracle.apply(&mut settings);
    let project = ProjectMatrices::find(&settings)?;
    let subject = Adapter::subject(&project.folder, args.subject.subject.as_ref())?;
    let plan = GrammarHuntPlan {
        time: args.seconds.unwrap_or(HuntPlan::DEFAULT_TIME),
        seed: args.seed.unwrap_or(settings.seed),
        known_held: project.known_held(&subject, &settings)?,
    };
    // A folder that cannot be made should fail the command before the search, not after it.
    args.out.iter().try_for_each(|folder| files::create_folder(folder))?;
    let (hunt, ended) = CommandTools::new(&settings).with_highlighters(
        "hunt",
        &project.folder,
        |highlighters, on_progress| plan.run(&subject, highlighters, on_progress),
    )?;
    let save = |folder: &PathBuf| hunt.findings.iter().map(|found| found.save(folder)).collect();
    let saved: std::result::Result<Vec<_>, _> = args.out.as_ref().map_or(Ok(Vec::new()), save);
    show(&hunt, saved.as_deref().unwrap_or_default(), args.json, ended.is_ok());
    saved?;
    ended?;
    Ok(Outcome::of_check(hunt.new_findings().next().is_none(), hunt.blame()))
}

/// `saved` has the file of each finding, or is empty.
fn show(hunt: &GrammarHunt, saved: &[PathBuf], as_json: bool, is_complete: bool) {
    for (index, found) in hunt.findings.iter().enumerate() {
        let saved = saved.get(index).map(|path| format!("\n  saved    {}", path.display()));
        match &found.held {
            _ if as_json => output::emit(format!("{}\n", found.to_json())),
            Some(reason) => {
                let line = text::visible(&format!("held: {}: {reason}", found.title()));
                say(format!("{FAINT}{line}{FAINT:#}"));
            }
            None => say(text::visible(&format!("{found}{}\n", String::from_iter(saved)))),
        }
    }
    hunt.caveats.iter().for_each(|caveat| output::warn(format!("{NOTABLE}{caveat}{NOTABLE:#}")));
    let style = if hunt.new_findings().next().is_some() || !is_complete { BAD } else { GOOD };
    let print = if as_json { output::warn } else { say };
    print(format!("{style}{}: {}{style:#}", text::visible(&hunt.subject), hunt.headline()));
}
