//! `hunt`: searches for sources on which the subject and the oracle disagree.

use std::path::PathBuf;
use std::time::Duration;

use super::exit::Result;
use super::hunt_grammars;
use super::hunt_screens;
use super::matrices::{CommandTools, ProjectMatrices, warn_of_unusable};
use super::options::{OracleArgs, SubjectArgs, default_settings, folder, seconds};
use crate::data::Outcome;
use crate::data::tokens::Hunt;
use crate::fidelity::{Adapter, HuntPlan};
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, FAINT, GOOD, NOTABLE, say};
use crate::support::{files, output, text};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct HuntArgs {
    #[command(subcommand)]
    kind: Option<HuntKind>,
    #[command(flatten)]
    sources: SourcesArgs,
}

#[derive(clap::Subcommand)]
enum HuntKind {
    /// Search for sources that a highlighter gets wrong; this is what plain `hunt` does
    Sources(SourcesArgs),
    /// Search for made-up grammars and themes that a highlighter gets wrong
    Grammars(hunt_grammars::GrammarsArgs),
    /// Search for bytes that a terminal draws wrongly
    Screens(hunt_screens::ScreensArgs),
}

#[derive(clap::Args)]
struct SourcesArgs {
    #[command(flatten)]
    subject: SubjectArgs,
    /// Search this grammar; repeatable [default: those of the untiered matrices]
    #[arg(long, value_name = "NAME")]
    grammar: Vec<String>,
    /// Use this theme; repeatable [default: those of the untiered matrices]
    #[arg(long, value_name = "NAME")]
    theme: Vec<String>,
    /// Also try the real files of this source tree
    #[arg(long, value_name = "DIR", value_parser = folder)]
    corpus: Option<PathBuf>,
    /// How long to search [default: 60]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Repeat the choices of an earlier hunt [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write each finding as DIR/GRAMMAR/NAME, which --samples reads
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write in the same way the sources that between them reach every rule that was reached
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Print a line of JSON for each finding, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    oracle: OracleArgs,
}

pub(super) fn execute(args: &HuntArgs, interrupt: &Interrupt) -> Result {
    match &args.kind {
        None => hunt_sources(&args.sources, interrupt),
        Some(HuntKind::Sources(args)) => hunt_sources(args, interrupt),
        Some(HuntKind::Grammars(args)) => hunt_grammars::execute(args, interrupt),
        Some(HuntKind::Screens(args)) => hunt_screens::execute(args, interrupt),
    }
}

fn hunt_sources(args: &SourcesArgs, interrupt: &Interrupt) -> Result {
    let mut settings = default_settings(interrupt)?;
    args.oracle.apply(&mut settings);
    let project = ProjectMatrices::find(&settings)?;
    let subject = Adapter::subject(&project.folder, args.subject.subject.as_ref())?;
    let plan = HuntPlan {
        grammars: project.grammars_or(&args.grammar)?,
        themes: project.themes_or(&args.theme),
        samples: project.samples(),
        corpus: args.corpus.clone(),
        time: args.seconds.unwrap_or(HuntPlan::DEFAULT_TIME),
        seed: args.seed.unwrap_or(settings.seed),
        known_held: project.known_held(&subject, &settings)?,
    };
    // The folders are created first, so that an unwritable one is not discovered after a long hunt.
    for folder in args.out.iter().chain(&args.keep) {
        files::create_folder(folder)?;
    }
    let (hunt, ended) = CommandTools::new(&settings).with_highlighters(
        "hunt",
        &project.folder,
        |highlighters, on_progress| plan.run(&subject, highlighters, on_progress),
    )?;
    let save =
        |folder: &PathBuf| hunt.counterexamples.iter().map(|found| found.save(folder)).collect();
    let saved: std::result::Result<Vec<_>, _> = args.out.as_ref().map_or(Ok(Vec::new()), save);
    show(&hunt, saved.as_deref().unwrap_or_default(), args, ended.is_ok());
    saved?;
    args.keep.iter().try_for_each(|folder| hunt.save_kept(folder))?;
    ended?;
    Ok(Outcome::of_check(hunt.new_findings().next().is_none(), hunt.blame()))
}

/// `saved` has the file of each finding, or is empty.
fn show(hunt: &Hunt, saved: &[PathBuf], args: &SourcesArgs, is_complete: bool) {
    for (index, found) in hunt.counterexamples.iter().enumerate() {
        let saved = saved.get(index).map(|path| format!("\n  saved    {}", path.display()));
        match &found.held {
            _ if args.json => output::emit(format!("{}\n", found.to_json())),
            Some(reason) => say(format!(
                "{FAINT}{}{FAINT:#}",
                text::visible(&format!("held: {}: {reason}", found.title()))
            )),
            None => {
                say(format!("{}\n", text::visible(&format!("{found}{}", String::from_iter(saved)))))
            }
        }
    }
    let print = if args.json { output::warn } else { say };
    print(format!("{}\n", text::visible(&hunt.tables())));
    warn_of_unusable(&hunt.unusable);
    hunt.caveats().iter().for_each(|caveat| output::warn(format!("{NOTABLE}{caveat}{NOTABLE:#}")));
    let style = if hunt.new_findings().next().is_some() || !is_complete { BAD } else { GOOD };
    print(format!("{style}{}: {}{style:#}", text::visible(&hunt.subject), hunt.headline()));
}
