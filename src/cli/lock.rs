//! `lock` and `verify`: write and check `provenance.lock.json`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::exit::{Result, cannot_run};
use super::matrices;
use super::matrices::CommandTools;
use super::options::default_settings;
use crate::data::Outcome;
use crate::fidelity::Digests;
use crate::provenance::Provenance;
use crate::run::suites_under;
use crate::script::Host;
use crate::support::blame::Blame;
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, FAINT, GOOD, say};
use crate::support::{files, project, text};

#[derive(clap::Args)]
pub(super) struct LockArgs {
    /// The script that says what is pinned and where [default: matrices/lib/provenance.rhai]
    script: Option<PathBuf>,
}

impl LockArgs {
    fn script(&self) -> PathBuf {
        self.script.clone().unwrap_or_else(|| project::path("matrices/lib/provenance.rhai"))
    }

    /// The suite, if the script is in the `lib` folder of one.
    fn suite(&self) -> Option<PathBuf> {
        let folder = files::real_path(files::parent(&self.script())).ok()?;
        folder.parent().filter(|_| folder.ends_with("lib")).map(Path::to_owned)
    }

    fn provenance(&self, tools: &CommandTools) -> Result<Provenance> {
        let script = self.script();
        if !script.is_file() {
            return Err(cannot_run(
                format!("there is no {} to say what is pinned", script.display()),
                "`rhaiform init` writes one",
            ));
        }
        let pinned = Host::quiet(tools.settings).pinned(&script)?;
        let project =
            self.suite().map_or_else(|| project::path("."), |suite| project::of_suite(&suite));
        tools.provenance(&pinned, &project)
    }
}

pub(super) fn lock(args: &LockArgs, interrupt: &Interrupt) -> Result {
    let settings = default_settings(interrupt)?;
    let tools = CommandTools::new(&settings);
    let provenance = args.provenance(&tools)?;
    let suites = args.suite().map(|suite| suites_under(&suite)).transpose()?.unwrap_or_default();
    // An inner suite with a provenance script of its own has its own lock too.
    let script = files::real_path_or_same(&args.script());
    let is_ours = |suite: &PathBuf| {
        Some(suite) == args.suite().as_ref()
            || project::provenance_script(suite).as_ref() == Some(&script)
    };
    let suites = Vec::from_iter(suites.into_iter().filter(is_ours));
    let jobs =
        (!suites.is_empty()).then(|| matrices::plan(&suites, true, &settings)).transpose()?;
    let mut cached = Digests::new();
    for (name, job) in
        jobs.iter().flatten().filter(|(_, job)| job.matrix.committed.is_none() && !job.is_hunt)
    {
        cached.extend(
            tools
                .with_highlighters(name, &job.project, |highlighters, on_progress| {
                    job.matrix.generate(None, highlighters, on_progress)
                })?
                .digests,
        );
    }
    let changed = provenance.lock(&cached, &interrupt.deadline(Duration::MAX))?;
    say(format!(
        "{} {}",
        files::display(&provenance.lock_path()),
        if changed { "written" } else { "is up to date" }
    ));
    Ok(Outcome::Conforms)
}

pub(super) fn verify(args: &LockArgs, interrupt: &Interrupt) -> Result {
    let settings = default_settings(interrupt)?;
    let tools = CommandTools::new(&settings);
    let provenance = args.provenance(&tools)?;
    let verification = provenance.verify(&interrupt.deadline(Duration::MAX))?;
    let lock = files::display(&provenance.lock_path());
    let pins = verification.checked + verification.cached + verification.unavailable;
    if pins == 0 && verification.discrepancies.is_empty() {
        return Err(cannot_run(
            format!("{lock} pins nothing, so nothing was verified"),
            "tell `pin` what to pin",
        ));
    }
    verification
        .discrepancies
        .iter()
        .for_each(|discrepancy| say(format!("  {}", text::visible(&discrepancy.to_string()))));
    if verification.unavailable > 0 {
        let pins = text::count(verification.unavailable, "pin");
        say(format!(
            "{FAINT}{pins} in submodules that are not checked out, or packages that are not installed: the locked commit or integrity stands for each{FAINT:#}"
        ));
    }
    say(match verification.discrepancies.len() {
        0 => format!(
            "{GOOD}{lock}: {} verified{GOOD:#} {FAINT}({} are checked as matrices use \
             them){FAINT:#}",
            text::count(verification.checked, "pin"),
            text::count(verification.cached, "cached fixture"),
        ),
        count if let Some(advice) = &verification.advice => {
            format!(
                "{BAD}{lock}: {}{BAD:#}\n{}",
                text::count(count, "difference"),
                text::visible(advice)
            )
        }
        count => format!(
            "{BAD}{lock}: {}{BAD:#}; if that is intended, run `rhaiform generate`, then `rhaiform \
             lock`",
            text::count(count, "difference")
        ),
    });
    Ok(Outcome::of_check(verification.discrepancies.is_empty(), Blame::Script))
}
