//! `merge`: joins the reports of shards, and puts the whole through the matrices' own gates.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Map, Value};

use super::exit::{Error, Exit, Result};
use super::options::default_settings;
use super::outputs::OutputArgs;
use crate::fidelity::MatrixSettings;
use crate::report::{Conclusion, Joined, Report, Shards, Terminal};
use crate::script::{Failure, Host, Outcome, Problem, Verdict};
use crate::suite::{CaseResult, Event, Selection, Suite, SuiteRun};
use crate::support::interrupt::Interrupt;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The report of every shard
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    /// Rewrite FIDELITY.md if it is stale
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    outputs: OutputArgs,
}

pub(super) fn execute(args: &Args, interrupt: &Interrupt) -> Result {
    let shards = Shards::read(&args.reports)?;
    let mut settings = default_settings(interrupt)?;
    let matrices = shards
        .settings()
        .ok_or_else(|| Error::cannot_run("the shards name no valid subject and oracle"))?;
    settings.matrices = MatrixSettings { update: args.update, ..matrices };
    let suite = Suite::load(shards.suite(), &settings).map_err(|error| {
        Error::cannot_run(format!(
            "{error}\nThe gates are in the scripts, so merge in a checkout of the project."
        ))
    })?;
    let scripts =
        shards.script_names().map(|name| suite.script(name).cloned().map_err(Error::cannot_run));
    let selection = Selection { scripts: scripts.collect::<Result<_>>()?, suite };

    let mut terminal = Terminal::default();
    terminal.observe(&Event::SuiteStarted { selection: &selection, round: 1 });
    let host = Host::new(settings.clone(), |activity| Terminal::default().show(activity));
    let mut cases = Vec::new();
    for script in &selection.scripts {
        let outcome = match shards.join(&script.name) {
            Joined::Results(results) => host.replay(&script.path, results),
            Joined::Entry(entry) => recorded(entry),
        };
        let triples = outcome.comparisons.iter().flat_map(|compared| &compared.triples);
        let duration = Duration::try_from_secs_f64(triples.map(|triple| triple.seconds).sum())
            .unwrap_or_default();
        let case = CaseResult::new(script, outcome, duration);
        terminal.observe(&Event::CaseFinished(&case));
        cases.push(case);
    }

    let MatrixSettings { subject, oracle, .. } = &settings.matrices;
    let targets = BTreeMap::from([
        ("subject".into(), subject.to_string()),
        ("oracle".into(), oracle.to_string()),
    ]);
    let (report_path, _) = args.outputs.paths(&selection, std::slice::from_ref(&selection), None);
    let duration = cases.iter().map(|case| case.duration).sum();
    let run = SuiteRun { selection, cases, targets, duration, round: 1, attempts: 1, repeats: 1 };
    Report::of(&run, shards.platform(), &settings.matrices).write(&report_path)?;
    let conclusion =
        Conclusion { run, goldens: None, report_path, artifacts: None, timelines: BTreeMap::new() };
    Terminal::suite_finished(&conclusion);
    let conforms = conclusion.conforms();
    args.outputs.publish(&[conclusion])?;
    Ok(Exit::from_verdict(conforms))
}

/// The outcome that a report's entry describes.
fn recorded(mut entry: Map<String, Value>) -> Outcome {
    let mut take = |field| entry.remove(field).and_then(|value| Some(value.as_str()?.to_owned()));
    let (status, error, reason, _) =
        (take("status"), take("error"), take("reason"), take("duration_ms"));
    let verdict = match (status.as_deref(), reason) {
        (Some("passed"), _) => Verdict::Passed,
        (Some("skipped"), Some(reason)) if reason != "interrupted" => Verdict::Skipped(reason),
        (_, reason) => {
            let problem =
                Problem::new(format!("in a shard: {}", error.or(reason).unwrap_or_default()));
            Verdict::Failed(
                Failure::new(problem.help("that shard's own output has the details"), None).into(),
            )
        }
    };
    Outcome { fields: entry, ..verdict.into() }
}
