//! `hunt screens`: searches for bytes that a terminal draws wrongly.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::common::{CommonArgs, HuntFinding};
use crate::FileError;
use crate::cli::exit::Result;
use crate::cli::options::{folder, settings_for_app};
use crate::data::Outcome;
use crate::data::screens::ScreenFinding;
use crate::nebula::Driver;
use crate::report::ProgressLine;
use crate::run::CompiledIn;
use crate::screens::{Families, Panes, ScreenHuntPlan, ScreenOracle, TerminalUnderTest};
use crate::script::{Host, Settings};
use crate::search::{AdapterPool, CommandLine, Progress};
use crate::support::interrupt::Interrupt;
use crate::support::{files, project};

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
    #[command(flatten)]
    common: CommonArgs,
}

pub(super) fn execute(args: &ScreensArgs, interrupt: &Interrupt) -> Result {
    let settings = settings_for_app(args.app.clone(), interrupt)?;
    let target_name =
        args.subject.as_ref().map_or(settings.target.kind_name().into(), ToString::to_string);
    let mut known: BTreeMap<String, _> = constant(KNOWN_MODULE, "KNOWN", &settings)?;
    let plan = ScreenHuntPlan {
        families: Families::new(constant(FAMILIES_MODULE, "FAMILIES", &settings)?, &args.family)?,
        corpus: args.corpus.clone(),
        time: args.common.seconds.unwrap_or(ScreenHuntPlan::DEFAULT_TIME),
        seed: args.common.seed.unwrap_or(settings.seed),
        held: known.remove(&target_name).unwrap_or_default(),
    };
    args.common.create_out_folder()?;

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

    let saved = args.common.save_and_print(&hunt.findings);
    let is_clean = hunt.new_findings().next().is_none();
    args.common.print_summary(
        &hunt.subject,
        &hunt.headline(),
        &hunt.caveats(),
        is_clean && ended.is_ok(),
    );
    saved?;
    ended?;
    Ok(Outcome::of_check(is_clean, hunt.blame()))
}

/// A constant of the project's module, or of the compiled-in one if the project has none.
fn constant<T: DeserializeOwned>(module: &str, name: &str, settings: &Settings) -> Result<T> {
    let (host, own) = (Host::quiet(settings), project::path(module));
    match own.exists() {
        true => Ok(host.constant(&own, name)?),
        false => Ok(host.constant(&CompiledIn::unpack()?.root().join(module), name)?),
    }
}

fn command_line(line: &str) -> std::result::Result<CommandLine, &'static str> {
    CommandLine::parse(line).ok_or("it must be a command line, with every quote closed")
}

impl HuntFinding for ScreenFinding {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn held_reason(&self) -> Option<&str> {
        self.held.as_deref()
    }

    fn json_line(&self) -> Value {
        self.to_json()
    }

    fn save_in(&self, folder: &Path) -> std::result::Result<PathBuf, FileError> {
        files::write_to_free_name(&folder.join(self.file_name()), &self.case)
    }
}
