//! `hunt screens`: searches for bytes that a terminal draws wrongly.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::exit::Result;
use super::options::{folder, seconds, settings_for_app};
use crate::data::Outcome;
use crate::data::screens::{ScreenFinding, ScreenHunt};
use crate::nebula::Driver;
use crate::report::ProgressLine;
use crate::run::CompiledIn;
use crate::screens::{Families, Panes, ScreenHuntPlan, ScreenOracle, TerminalUnderTest};
use crate::script::{Host, Settings};
use crate::search::{AdapterPool, CommandLine, Progress};
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, FAINT, GOOD, NOTABLE, say};
use crate::support::{files, output, project, text};

const FAMILIES_MODULE: &str = "cases/screen/lib/families.rhai";
const KNOWN_MODULE: &str = "cases/screen/lib/known.rhai";

#[derive(clap::Args)]
pub(super) struct ScreensArgs {
    /// The app to check, as for `run` [default: the built-in runtime]
    #[arg(long, value_name = "PATH")]
    app: Option<PathBuf>,
    /// Check the terminal behind this adapter instead
    #[arg(long, value_name = "COMMAND", conflicts_with = "app", value_parser = command_line)]
    subject: Option<CommandLine>,
    /// Use this family of sequences; repeatable [default: all in cases/screen/lib/families.rhai]
    #[arg(long, value_name = "NAME")]
    family: Vec<String>,
    /// First replay the raw recordings and asciinema .cast files in this folder
    #[arg(long, value_name = "DIR", value_parser = folder)]
    corpus: Option<PathBuf>,
    /// How long to search [default: 60]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Repeat the inputs of an earlier hunt [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save each finding as a case in this folder; if a name is taken, the next free one is used
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print a line of JSON for each finding, and nothing else
    #[arg(long)]
    json: bool,
}

pub(super) fn execute(args: &ScreensArgs, interrupt: &Interrupt) -> Result {
    let settings = settings_for_app(args.app.clone(), interrupt)?;
    let target_name =
        args.subject.as_ref().map_or(settings.target.kind_name().into(), ToString::to_string);
    let mut known: BTreeMap<String, _> = constant(KNOWN_MODULE, "KNOWN", &settings)?;
    let plan = ScreenHuntPlan {
        families: Families::new(constant(FAMILIES_MODULE, "FAMILIES", &settings)?, &args.family)?,
        corpus: args.corpus.clone(),
        time: args.seconds.unwrap_or(ScreenHuntPlan::DEFAULT_TIME),
        seed: args.seed.unwrap_or(settings.seed),
        held: known.remove(&target_name).unwrap_or_default(),
    };
    // The folder is created first, so that an unwritable one is not discovered after a long hunt.
    args.out.iter().try_for_each(|folder| files::create_folder(folder))?;

    let (pool, deadline) = (AdapterPool::default(), interrupt.deadline(Duration::MAX));
    let (hunt, ended) = {
        let line = RefCell::new(ProgressLine::on_stderr("hunt"));
        let on_progress =
            |Progress { task, done, total }| line.borrow_mut().show(task, done, total);
        let oracle = ScreenOracle::start(&project::path("."), &pool, &deadline, &on_progress)?;
        let app;
        let terminal = match &args.subject {
            Some(adapter) => TerminalUnderTest::behind_adapter(adapter, &pool, &deadline)?,
            None => {
                let launch = settings.target.launch().expect("this command does not attach");
                app = Driver::prepare(launch.clone())?;
                app.start(&deadline, launch.first_start())?;
                TerminalUnderTest::in_panes(settings.target.label(), Panes::open(&deadline, &app)?)?
            }
        };
        plan.run(&oracle, &terminal, &deadline, &on_progress)?
    };

    let save = |folder: &PathBuf| {
        let save_one = |found: &ScreenFinding| {
            files::write_to_free_name(&folder.join(found.file_name()), &found.case)
        };
        hunt.findings.iter().map(save_one).collect()
    };
    let saved: std::result::Result<Vec<_>, _> = args.out.as_ref().map_or(Ok(Vec::new()), save);
    show(&hunt, saved.as_deref().unwrap_or_default(), args.json, ended.is_ok());
    saved?;
    ended?;
    Ok(Outcome::of_check(hunt.new_findings().next().is_none(), hunt.blame()))
}

/// A constant of the project's module, or of the compiled-in one if the project has none.
fn constant<T: DeserializeOwned>(module: &str, name: &str, settings: &Settings) -> Result<T> {
    let (host, own) = (Host::quiet(settings), project::path(module));
    match own.exists() {
        true => Ok(host.constant(&own, name)?),
        false => Ok(host.constant(&CompiledIn::unpack()?.root().join(module), name)?),
    }
}

/// `saved` has the file of each finding, or is empty.
fn show(hunt: &ScreenHunt, saved: &[PathBuf], as_json: bool, is_complete: bool) {
    for (index, found) in hunt.findings.iter().enumerate() {
        let saved = saved.get(index).map(|path| format!("\n  saved as {}", path.display()));
        let saved = saved.unwrap_or_default();
        match &found.held {
            _ if as_json => output::emit(format!("{}\n", found.to_json())),
            Some(reason) => {
                let line = format!("held: {}: {reason}{saved}", found.name);
                say(format!("{FAINT}{}{FAINT:#}", text::visible(&line)));
            }
            None => say(format!("{}\n", text::visible(&format!("{found}{saved}")))),
        }
    }
    hunt.caveats().iter().for_each(|caveat| output::warn(format!("{NOTABLE}{caveat}{NOTABLE:#}")));
    let style = if hunt.new_findings().next().is_some() || !is_complete { BAD } else { GOOD };
    let print = if as_json { output::warn } else { say };
    print(format!("{style}{}: {}{style:#}", text::visible(&hunt.subject), hunt.headline()));
}

fn command_line(line: &str) -> std::result::Result<CommandLine, &'static str> {
    CommandLine::parse(line).ok_or("it must be a command line, with every quote closed")
}
