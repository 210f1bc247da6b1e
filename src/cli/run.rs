//! `run`: suites in, reports and a verdict out.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::exit::{Exit, Result};
use super::goldens::GoldenArgs;
use super::options::{AttachArgs, ChoiceArgs, MatrixArgs, RuntimeArgs};
use super::outputs::OutputArgs;
use crate::report::{Baseline, Conclusion, Goldens, Platform, Report, Terminal, Timelines, Trace};
use crate::script::{Settings, Target};
use crate::suite::{self, Attempts, Event, Selection, Sink, SuiteRun};
use crate::support::interrupt::Interrupt;
use crate::support::{files, text};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    choice: ChoiceArgs,
    /// After a failure, rerun the suite on a fresh instance up to N times; what then passes is flaky
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "repeat")]
    retries: usize,
    /// Run the suite N times, and give each case's failure rate
    #[arg(long, value_name = "N")]
    repeat: Option<std::num::NonZeroUsize>,
    /// Stay, and rerun what a saved file affects
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    attach: AttachArgs,
    #[command(flatten)]
    goldens: GoldenArgs,
    #[command(flatten)]
    matrices: MatrixArgs,
    #[command(flatten)]
    outputs: OutputArgs,
    /// The folder for the trace and the app's logs [default: <report stem>-artifacts]
    #[arg(long, value_name = "DIR", help_heading = "Outputs")]
    artifacts: Option<PathBuf>,
    /// The platform's name in the report [default: this one, such as linux-x86_64]
    #[arg(long, value_name = "NAME", help_heading = "Outputs")]
    platform: Option<Platform>,
}

pub(super) fn execute(args: &Args, interrupt: &Interrupt) -> Result {
    let mut paths = args.choice.paths.clone();
    let mut attach = args.attach.attach.as_ref().map(Option::as_deref);
    // In `run --attach cases`, the folder is what to run.
    if let Some(scripts) = attach.flatten().filter(|path| holds_scripts(path)) {
        paths.insert(0, scripts.to_owned());
        attach = Some(None);
    }
    let mut settings = args.runtime.settings(attach, interrupt)?;
    args.matrices.apply(&mut settings);
    let choice = args.choice.among(paths);
    let run = Run { args, settings: &settings };
    if args.watch {
        return super::watch::watch(&choice, &settings, |selections, all| {
            run.suites(selections, all)
        });
    }
    let selections = choice.select(&settings)?;
    Ok(Exit::from_verdict(run.suites(&selections, &selections)?.iter().all(Conclusion::conforms)))
}

fn holds_scripts(path: &Path) -> bool {
    files::has_extension(path, "rhai")
        || (!path.join("runtime.port").exists()
            && files::list(path, "rhai").is_ok_and(|scripts| !scripts.is_empty()))
}

struct Reporters {
    terminal: Terminal,
    trace: Trace,
    timelines: Option<Timelines>,
}

impl Reporters {
    fn observe(&mut self, event: &Event) {
        self.terminal.observe(event);
        self.trace.observe(event);
        self.timelines.iter_mut().for_each(|timelines| timelines.observe(event));
    }
}

struct Run<'a> {
    args: &'a Args,
    settings: &'a Settings,
}

impl Run<'_> {
    /// Runs `selections`, which are some of `all`.
    fn suites(&self, selections: &[Selection], all: &[Selection]) -> Result<Vec<Conclusion>> {
        let rules = self.args.goldens.load(selections, &self.baseline())?;
        let suites = selections.iter().zip(&rules);
        let conclusions: Vec<_> = suites
            .map(|(selection, goldens)| self.suite(selection, goldens.as_ref(), all))
            .collect::<Result<_>>()?;
        self.args.outputs.publish(&conclusions)?;
        Ok(conclusions)
    }

    fn suite(
        &self,
        selection: &Selection,
        goldens: Option<&Goldens>,
        all: &[Selection],
    ) -> Result<Conclusion> {
        let (report_path, artifacts) =
            self.args.outputs.paths(selection, all, self.args.artifacts.as_deref());
        let timelines = self.args.outputs.html.is_some().then(Timelines::default);
        let reporters = Reporters {
            terminal: Terminal::default(),
            trace: Trace::create(&artifacts)?,
            timelines,
        };
        let reporters = Rc::new(RefCell::new(reporters));
        let listening = reporters.clone();
        let sink: Sink = Rc::new(move |event| listening.borrow_mut().observe(event));
        let mut settings = self.settings.clone();
        if let Target::Launch(launch) = &mut settings.target {
            launch.logs = Some(artifacts.clone());
        }

        let (platform, update_command) = (self.args.platform(), self.update_command(selection));
        let check = |run: &SuiteRun| {
            goldens.map(|goldens| {
                goldens.check(run, &Report::of(run, &platform, &settings.matrices), &update_command)
            })
        };
        let conforms = |run: &SuiteRun| {
            run.is_clean() && check(run).is_none_or(|check| check.mismatches.is_empty())
        };
        let attempts = self
            .args
            .repeat
            .map_or(Attempts::Retry(self.args.retries), |times| Attempts::Repeat(times.get()));
        let run = suite::run(selection, &settings, attempts, &sink, conforms);

        let report = Report::of(&run, &platform, &settings.matrices);
        report.write(&report_path)?;
        let mut reporters = reporters.borrow_mut();
        reporters.trace.finish()?;
        let timelines = reporters.timelines.take().unwrap_or_default().of_round(run.round);
        let mut checked = check(&run);
        if let Some((goldens, check)) = goldens.zip(checked.as_mut()) {
            self.args.goldens.update(goldens, check, &run, &report, &self.baseline())?;
        }
        let conclusion = Conclusion {
            run,
            goldens: checked,
            report_path,
            artifacts: Some(artifacts),
            timelines,
        };
        Terminal::suite_finished(&conclusion);
        Ok(conclusion)
    }

    fn baseline(&self) -> Baseline {
        match &self.settings.target {
            Target::Launch(launch) if launch.executable.is_builtin => Baseline::Builtin,
            _ => Baseline::Family(self.args.platform()),
        }
    }

    /// The command that records a baseline for this very target.
    fn update_command(&self, selection: &Selection) -> String {
        let Args { runtime, goldens, platform, choice, .. } = self.args;
        let folder = &selection.suite.folder;
        let suite =
            if files::is_compiled_in(folder) { "cases".into() } else { files::display(folder) };
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let platform = platform.as_ref().map(ToString::to_string);
        let flags = [
            ("--app", path(&runtime.app)),
            ("--platform", platform),
            ("--golden-dir", path(&goldens.golden_dir)),
        ];
        let own_tiers = choice.tier.iter().filter(|tier| {
            selection.suite.scripts.iter().any(|script| script.tiers.contains(tier))
        });
        let flags = flags.into_iter().chain(own_tiers.map(|tier| ("--tier", Some(tier.clone()))));
        let flags: String = flags
            .filter_map(|(flag, value)| Some(format!(" {flag} {}", text::quoted(&value?))))
            .collect();
        format!("rhaiform run {}{flags} --update-golden", text::quoted(&suite))
    }
}

impl Args {
    fn platform(&self) -> Platform {
        self.platform.clone().unwrap_or_else(Platform::current)
    }
}
