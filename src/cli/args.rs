//! The [`Command`] line, and the spellings of Nebula's runner that it also takes.

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, FromArgMatches, Parser};

use super::exit::exit_code;
use super::*;
use crate::data::Outcome;
use crate::support::blame::Blame;

/// A conformance engine whose tests are Rhai scripts.
#[derive(Parser)]
#[command(name = "rhaiform", version, after_help = CLOSING_NOTES)]
pub(super) enum Command {
    /// Run suites or single scripts
    Run(Box<run::RunArgs>),
    /// Compare reports from several platforms or builds
    Compare(compare::CompareArgs),
    /// Probe a runtime, one line of script at a time
    Repl(repl::ReplArgs),
    /// Show the scripts in the order in which they run; without --tier, those of every tier
    List(options::ChoiceArgs),
    /// Find mistakes in scripts without launching anything
    Check(check::CheckArgs),
    /// Write a working project
    Init(init::InitArgs),
    /// Add a case from a template
    New(new::NewArgs),
    /// Make fixtures from the oracle, or check that they are fresh
    Generate(generate::GenerateArgs),
    /// Compare two fixture files or folders
    Diff(diff::DiffArgs),
    /// Shrink a source on which the subject and the oracle disagree
    Minimize(minimize::MinimizeArgs),
    /// Show how many of the grammars' rules the samples reach
    Coverage(coverage::CoverageArgs),
    /// Search for inputs that a highlighter or a terminal gets wrong
    Hunt(Box<hunt::HuntArgs>),
    /// Write provenance.lock.json
    Lock(lock::LockArgs),
    /// Check the project against provenance.lock.json
    Verify(lock::LockArgs),
    /// Remove what has not been used of late from the cache
    Prune(prune::PruneArgs),
    /// Join the reports of shards
    Merge(merge::MergeArgs),
    /// Show that the cases can fail, by planting faults
    Prove(prove::ProveArgs),
    /// Search for faults that take a sequence of operations to show
    Explore(explore::ExploreArgs),
    /// Print the reference of the script API
    Docs(docs::DocsArgs),
    /// Print a shell's completions for this command
    Completions { shell: clap_complete::Shell },
    /// Start a built-in target, for use from other programs
    #[command(subcommand)]
    Builtin(builtin::BuiltinTarget),
}

const CLOSING_NOTES: &str = "`rhaiform COMMAND --help` lists the flags of a command.\n\
                          Exit codes: 0 conforms, 1 does not conform, 2 could not run, 130 interrupted.\n\
                          `rhaiform --app ...` runs the cases as `rhaiform run --app ...` does, and \
                          `rhaiform --compare A B` means `rhaiform compare A B`.";

impl Command {
    pub(super) fn from_arguments(mut arguments: Vec<OsString>) -> Self {
        let first = arguments.get(1).map(|first| first.to_string_lossy());
        if first.is_some_and(|first| {
            first.starts_with("--") && !matches!(&*first, "--help" | "--version")
        }) {
            let implied: &[&str] =
                match arguments.iter().position(|argument| argument == "--compare") {
                    Some(flag) => {
                        arguments.remove(flag);
                        &["compare"]
                    }
                    None => &["run", "--only-cases"],
                };
            arguments.splice(1..1, implied.iter().map(OsString::from));
        }
        let matches = help::with_grouped_commands(Self::command()).try_get_matches_from(&arguments);
        matches.and_then(|matches| Self::from_arg_matches(&matches)).unwrap_or_else(|error| {
            // Unlike clap's own `exit`, this fails if the help could not be written.
            let is_lost = error.print().is_err_and(|cause| cause.kind() != ErrorKind::BrokenPipe);
            let outcome = Outcome::of_check(!is_lost && !error.use_stderr(), Blame::Setup);
            std::process::exit(exit_code(outcome).into())
        })
    }
}
