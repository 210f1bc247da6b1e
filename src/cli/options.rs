//! Flags that several subcommands share, and the script [`Settings`] that they make.

use std::path::{Path, PathBuf};
use std::time::Duration;

use globset::Glob;

use super::exit::Result;
use crate::data::TargetKind;
use crate::data::tokens::Shard;
use crate::fidelity::{Adapter, MatrixSettings};
use crate::golden::UsedSnapshotFiles;
use crate::nebula::{Executable, ExternalInstance, Launch};
use crate::run::{Choice, NamedTargets};
use crate::script::{Settings, Target};
use crate::support::interrupt::Interrupt;
use crate::support::seed;

#[derive(clap::Args)]
pub(super) struct ChoiceArgs {
    /// Suites (folders) or single scripts [default: every suite in cases, then in matrices]
    pub(super) paths: Vec<PathBuf>,
    /// Only the scripts whose names match
    #[arg(long, value_name = "GLOB")]
    filter: Vec<Glob>,
    /// Leave out the scripts whose names match
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,
    /// Add the scripts of this tier
    #[arg(long, value_name = "NAME")]
    tier: Vec<String>,
    /// Only the scripts that failed or were kept from running last time, with the same seed, shells and settings; all of them if there are none
    #[arg(long)]
    last_failed: bool,
}

impl ChoiceArgs {
    pub(super) fn among(&self, paths: Vec<PathBuf>) -> Choice {
        Choice {
            filters: self.filter.clone(),
            exclusions: self.exclude.clone(),
            tiers: self.tier.clone(),
            is_last_failed: self.last_failed,
            ..Choice::of(paths)
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Runtime")]
pub(super) struct RuntimeArgs {
    /// An executable, AppImage, .app, folder, ZIP or .tar.gz, a glob with one match, or `builtin` [default: the built-in runtime]
    #[arg(long, value_name = "PATH")]
    pub(super) app: Option<PathBuf>,
    /// One more line in the settings of every instance; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub(super) setting: Vec<(String, String)>,
    /// How long the app may take to get ready
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    startup_timeout: Duration,
    /// The time limit of each script [default: 120 for a case, 600 for a matrix]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Repeat the random choices of an earlier run [default: a new seed]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

#[derive(clap::Args)]
pub(super) struct AttachArgs {
    /// Use a live instance, found by its config folder or else as Nebula's own client finds it
    #[arg(long, value_name = "CONFIG_DIR", conflicts_with_all = ["app", "setting"], help_heading = "Runtime")]
    pub(super) attach: Option<Option<PathBuf>>,
}

impl RuntimeArgs {
    /// `attach` is `Some(None)` for `--attach` without a folder.
    pub(super) fn settings(
        &self,
        attach: Option<Option<&Path>>,
        interrupt: &Interrupt,
    ) -> Result<Settings> {
        let target = match (attach, &self.app) {
            (Some(Some(config_dir)), _) => Target::Attach(ExternalInstance::in_folder(config_dir)?),
            (Some(None), _) => Target::Attach(ExternalInstance::discover()?),
            (None, Some(app)) => {
                self.launch(Executable::find(app, &interrupt.deadline(Duration::MAX))?)
            }
            (None, None) => self.launch(Executable::builtin()?),
        };
        Ok(Settings {
            target,
            timeout: self.timeout,
            matrices: MatrixSettings::default(),
            is_strict: false,
            update_snapshots: false,
            used_snapshots: UsedSnapshotFiles::default(),
            seed: self.seed.unwrap_or_else(seed::random),
            interrupt: interrupt.clone(),
        })
    }

    pub(super) fn named_targets(&self) -> NamedTargets {
        let given = [("--app", self.app.is_some()), ("--setting", !self.setting.is_empty())];
        let given = given.into_iter().filter(|(_, is_given)| *is_given);
        let flags = given.map(|(flag, _)| (flag, TargetKind::Runtime)).collect();
        NamedTargets { flags, is_one_required: false }
    }

    fn launch(&self, executable: Executable) -> Target {
        let settings = self.setting.iter().cloned().collect();
        Target::Launch(Launch { settings, ..Launch::of(executable, self.startup_timeout) })
    }
}

#[derive(clap::Args)]
pub(super) struct OracleArgs {
    /// Where the expected tokens come from; any but the default bypasses committed fixtures and the lock
    #[arg(long, value_name = "ADAPTER", default_value = "vscode-textmate")]
    oracle: Adapter,
    /// How long an adapter may take over one sample [default: 30, or half of --timeout if that is less]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    adapter_timeout: Option<Duration>,
}

impl OracleArgs {
    pub(super) fn apply(&self, settings: &mut Settings) {
        let MatrixSettings { oracle, request_limit, .. } = &mut settings.matrices;
        oracle.clone_from(&self.oracle);
        // One hung request must leave time for the rest.
        let within_script =
            settings.timeout.map_or(*request_limit, |timeout| (timeout / 2).min(*request_limit));
        *request_limit = self.adapter_timeout.unwrap_or(within_script);
    }
}

#[derive(clap::Args)]
pub(super) struct SubjectArgs {
    /// The highlighter under test: builtin, vscode-textmate, shiki or a command line; highlighter.json can change the default [default: builtin]
    #[arg(long, value_name = "ADAPTER")]
    pub(super) subject: Option<Adapter>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Matrices")]
pub(super) struct MatrixArgs {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    oracle: OracleArgs,
    /// Use these samples or this source tree, and leave the committed fixtures, the lock and FIDELITY.md alone
    #[arg(long, value_name = "DIR", value_parser = folder)]
    samples: Option<PathBuf>,
    /// Compare only this grammar; repeatable
    #[arg(long, value_name = "NAME", conflicts_with_all = ["shard", "update"])]
    grammar: Vec<String>,
    /// Compare only this theme; repeatable
    #[arg(long, value_name = "NAME", conflicts_with_all = ["shard", "update"])]
    theme: Vec<String>,
    /// Rewrite FIDELITY.md if it is stale
    #[arg(long, conflicts_with = "shard")]
    update: bool,
    /// Compare only this share of each matrix's grammars, for `merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "update_golden")]
    shard: Option<Shard>,
}

impl MatrixArgs {
    /// The flags that were given, each with what a script must use for it to matter.
    pub(super) fn named_targets(&self) -> impl Iterator<Item = (&'static str, TargetKind)> {
        let flags = [
            ("--subject", TargetKind::Subject, self.subject.subject.is_some()),
            ("--oracle", TargetKind::Oracle, self.oracle.oracle != Adapter::VscodeTextmate),
            ("--samples", TargetKind::Subject, self.samples.is_some()),
            ("--shard", TargetKind::Subject, self.shard.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, kind, is_given)| is_given.then_some((flag, kind)))
    }

    pub(super) fn apply(&self, settings: &mut Settings) {
        let Self { subject, oracle, samples, grammar, theme, update, shard } = self;
        let (subject, samples) = (subject.subject.clone(), samples.clone());
        settings.matrices = MatrixSettings {
            subject,
            samples,
            grammars: grammar.clone(),
            themes: theme.clone(),
            update: *update,
            shard: *shard,
            ..MatrixSettings::default()
        };
        oracle.apply(settings);
    }
}

pub(super) fn folder(path: &str) -> std::result::Result<PathBuf, &'static str> {
    Path::new(path).is_dir().then(|| path.into()).ok_or("there is no such folder")
}

/// For commands that run scripts only to read their declarations.
pub(super) fn default_settings(interrupt: &Interrupt) -> Result<Settings> {
    settings_for_app(None, interrupt)
}

/// For a command that takes `--app`, and none of a runtime's other options.
pub(super) fn settings_for_app(app: Option<PathBuf>, interrupt: &Interrupt) -> Result<Settings> {
    RuntimeArgs {
        app,
        setting: Vec::new(),
        startup_timeout: Launch::STARTUP_TIMEOUT,
        timeout: None,
        seed: None,
    }
    .settings(None, interrupt)
}

fn setting(line: &str) -> std::result::Result<(String, String), &'static str> {
    let setting = line.split_once('=').and_then(|(key, value)| Launch::setting(key, value));
    setting.ok_or("write it like scrollback_lines=1000, on one line")
}

pub(super) fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("it must be a number of seconds above 0")
}
