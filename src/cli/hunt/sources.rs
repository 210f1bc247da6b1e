//! `hunt sources`: searches for sources on which the subject and the oracle disagree.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::common::{CommonArgs, HuntFinding};
use crate::FileError;
use crate::cli::exit::Result;
use crate::cli::matrices::{CommandTools, ProjectMatrices, warn_of_unusable};
use crate::cli::options::{OracleArgs, SubjectArgs, default_settings, folder};
use crate::data::Outcome;
use crate::data::tokens::Counterexample;
use crate::fidelity::{Adapter, HuntPlan};
use crate::support::interrupt::Interrupt;
use crate::support::{files, text};

#[derive(clap::Args)]
pub(super) struct SourcesArgs {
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
    #[command(flatten)]
    common: CommonArgs,
    /// Save the sources that between them reach every rule that was reached, for --samples to read
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    oracle: OracleArgs,
}

pub(super) fn execute(args: &SourcesArgs, interrupt: &Interrupt) -> Result {
    let mut settings = default_settings(interrupt)?;
    args.oracle.apply(&mut settings);
    let project = ProjectMatrices::find(&settings)?;
    let subject = Adapter::subject(&project.folder, args.subject.subject.as_ref())?;
    let plan = HuntPlan {
        grammars: project.grammars_or(&args.grammar)?,
        themes: project.themes_or(&args.theme),
        samples: project.samples(),
        corpus: args.corpus.clone(),
        time: args.common.seconds.unwrap_or(HuntPlan::DEFAULT_TIME),
        seed: args.common.seed.unwrap_or(settings.seed),
        known_held: project.known_held(&subject, &settings)?,
    };
    args.common.create_out_folder()?;
    args.keep.iter().try_for_each(|folder| files::create_folder(folder))?;
    let (hunt, ended) = CommandTools::new(&settings).with_highlighters(
        "hunt",
        &project.folder,
        |highlighters, on_progress| plan.run(&subject, highlighters, on_progress),
    )?;
    let saved = args.common.save_and_print(&hunt.counterexamples);
    args.common.print(format!("{}\n", text::visible(&hunt.tables())));
    warn_of_unusable(&hunt.unusable);
    let is_clean = hunt.new_findings().next().is_none();
    args.common.print_summary(
        &hunt.subject,
        &hunt.headline(),
        &hunt.caveats(),
        is_clean && ended.is_ok(),
    );
    saved?;
    args.keep.iter().try_for_each(|folder| hunt.save_kept(folder))?;
    ended?;
    Ok(Outcome::of_check(is_clean, hunt.blame()))
}

impl HuntFinding for Counterexample {
    fn name(&self) -> String {
        self.title()
    }

    fn held_reason(&self) -> Option<&str> {
        self.held.as_deref()
    }

    fn json_line(&self) -> Value {
        self.to_json()
    }

    fn save_in(&self, folder: &Path) -> std::result::Result<PathBuf, FileError> {
        self.save(folder)
    }
}
