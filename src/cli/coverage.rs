//! `coverage`: how many of the grammars' rules the samples reach.

use std::path::PathBuf;

use serde_json::json;

use super::exit::Result;
use super::matrices::{CommandTools, ProjectMatrices, warn_of_unusable};
use super::options::{default_settings, folder};
use crate::data::Outcome;
use crate::fidelity::{Coverage, SampleFolder, measure_coverage};
use crate::support::interrupt::Interrupt;
use crate::support::output::{STRONG, say};
use crate::support::{output, text};

#[derive(clap::Args)]
pub(super) struct CoverageArgs {
    /// Measure this grammar; repeatable [default: those of the untiered matrices]
    #[arg(long, value_name = "NAME")]
    grammar: Vec<String>,
    /// Measure these samples, or this source tree [default: the project's samples]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    samples: Option<PathBuf>,
    /// Print a line of JSON for each grammar, and nothing else
    #[arg(long)]
    json: bool,
}

pub(super) fn execute(args: &CoverageArgs, interrupt: &Interrupt) -> Result {
    let settings = default_settings(interrupt)?;
    let project = ProjectMatrices::find(&settings)?;
    let grammars = project.grammars_or(&args.grammar)?;
    let path = args.samples.clone().unwrap_or_else(|| project.samples());
    let samples = SampleFolder { path, may_be_tree: args.samples.is_some() };
    let (measured, unusable) = CommandTools::new(&settings).with_highlighters(
        "coverage",
        &project.folder,
        |highlighters, on_progress| {
            measure_coverage(&grammars, &samples, highlighters, on_progress)
        },
    )?;
    warn_of_unusable(&unusable);
    if args.json {
        for coverage in &measured {
            let line = json!({ "grammar": coverage.grammar, "rules": coverage.rules(), "reached": coverage.reached() });
            output::emit(format!("{line}\n"));
        }
    } else {
        show(&measured);
    }
    Ok(Outcome::Conforms)
}

fn show(measured: &[Coverage]) {
    let width = measured
        .iter()
        .map(|coverage| coverage.grammar.chars().count())
        .fold("grammar".len(), usize::max);
    let row = |name: &str, rules: usize, reached: usize| {
        let percent = (100 * reached).checked_div(rules).unwrap_or(100);
        format!("{:width$}  {rules:>5}  {reached:>7}  {percent:>3}%", text::visible(name))
    };
    say(format!("{STRONG}{:width$}  rules  reached{STRONG:#}", "grammar"));
    measured
        .iter()
        .for_each(|coverage| say(row(&coverage.grammar, coverage.rules(), coverage.reached())));
    if let [only] = measured
        && !only.missing_includes.is_empty()
    {
        let includes = text::visible(&only.missing_includes.join(", "));
        say(format!("\n{STRONG}Includes that lead nowhere:{STRONG:#} {includes}"));
    }
    match measured {
        [only] if only.reached() == only.rules() => {}
        [only] => {
            say(format!("\n{STRONG}Not reached:{STRONG:#}"));
            only.missed().for_each(|rule| say(format!("  {}", text::visible(&rule.to_string()))));
        }
        _ => {
            let sum = |count: fn(&Coverage) -> usize| measured.iter().map(count).sum();
            say(format!(
                "{STRONG}{}{STRONG:#}",
                row("total", sum(Coverage::rules), sum(Coverage::reached))
            ));
        }
    }
}
