//! `hunt grammars`: searches for made-up grammars and themes that the subject gets wrong.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::common::{CommonArgs, HuntFinding};
use crate::FileError;
use crate::cli::exit::Result;
use crate::cli::matrices::{CommandTools, ProjectMatrices};
use crate::cli::options::{OracleArgs, SubjectArgs, default_settings};
use crate::data::Outcome;
use crate::fidelity::{Adapter, GrammarFinding, GrammarHuntPlan, HuntPlan};
use crate::support::interrupt::Interrupt;

#[derive(clap::Args)]
pub(super) struct GrammarsArgs {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten)]
    oracle: OracleArgs,
}

pub(super) fn execute(args: &GrammarsArgs, interrupt: &Interrupt) -> Result {
    let mut settings = default_settings(interrupt)?;
    args.oracle.apply(&mut settings);
    let project = ProjectMatrices::find(&settings)?;
    let subject = Adapter::subject(&project.folder, args.subject.subject.as_ref())?;
    let plan = GrammarHuntPlan {
        time: args.common.seconds.unwrap_or(HuntPlan::DEFAULT_TIME),
        seed: args.common.seed.unwrap_or(settings.seed),
        known_held: project.known_held(&subject, &settings)?,
    };
    args.common.create_out_folder()?;
    let (hunt, ended) = CommandTools::new(&settings).with_highlighters(
        "hunt",
        &project.folder,
        |highlighters, on_progress| plan.run(&subject, highlighters, on_progress),
    )?;
    let saved = args.common.save_and_print(&hunt.findings);
    let is_clean = hunt.new_findings().next().is_none();
    args.common.print_summary(
        &hunt.subject,
        &hunt.headline(),
        &hunt.caveats,
        is_clean && ended.is_ok(),
    );
    saved?;
    ended?;
    Ok(Outcome::of_check(is_clean, hunt.blame()))
}

impl HuntFinding for GrammarFinding {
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
