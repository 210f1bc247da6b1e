//! [`Goldens`]: the invariants, the whitelist and the baselines that a report is held to.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::flat::{Collision, Flat, Mismatch, differences, flatten};
use super::{Platform, Report};
use crate::FileError;
use crate::suite::SuiteRun;
use crate::support::{files, secrets, text};

const COMMON: &str = "common.json";
const MAX_LISTED: usize = 40;

#[derive(Deserialize)]
struct Common {
    schema_version: u64,
    required: Map<String, Value>,
}

/// Patterns, each with the reason why what it matches may vary.
#[derive(Deserialize)]
struct Whitelist {
    volatile: BTreeMap<String, String>,
    cross_platform: BTreeMap<String, String>,
}

/// Which recorded report a run must equal.
#[derive(Debug, Clone)]
pub(crate) enum Baseline {
    Family(Platform),
    /// The built-in runtime's, which is the same on every platform.
    Builtin,
}

impl Baseline {
    fn file_name(&self) -> String {
        match self {
            Self::Family(platform) => format!("{}.json", platform.family()),
            Self::Builtin => "builtin.json".into(),
        }
    }
}

/// What the goldens found.
#[derive(Debug, Default)]
pub(crate) struct GoldenCheck {
    /// The folder, and which of its files were used.
    pub(crate) summary: String,
    /// Each with the file that objects.
    pub(crate) mismatches: Vec<(String, String)>,
    pub(crate) help: Option<String>,
}

impl GoldenCheck {
    fn object(&mut self, source: &str, mismatches: impl IntoIterator<Item = impl ToString>) {
        self.mismatches.extend(
            mismatches.into_iter().map(|mismatch| (source.to_owned(), mismatch.to_string())),
        );
    }

    pub(crate) fn describe(&self) -> String {
        let mut text = String::new();
        for (source, mismatch) in self.mismatches.iter().take(MAX_LISTED) {
            let _ = writeln!(text, "{source}: {mismatch}");
        }
        if self.mismatches.len() > MAX_LISTED {
            let _ = writeln!(text, "and {} more", self.mismatches.len() - MAX_LISTED);
        }
        text.extend(self.help.iter().map(|help| format!("help: {help}\n")));
        text::visible(&secrets::redact(text))
    }
}

pub(crate) struct Goldens {
    pub(crate) folder: PathBuf,
    required: Flat,
    volatile: GlobSet,
    cross_platform: GlobSet,
    /// The baseline asked for, with its contents if it has been recorded.
    baseline: Option<(Baseline, Option<Flat>)>,
}

impl Goldens {
    /// Reads the rules, so that a malformed file is refused before anything runs.
    pub(crate) fn load(folder: &Path) -> Result<Self, FileError> {
        let (common_path, whitelist_path) = (folder.join(COMMON), folder.join("whitelist.json"));
        let Common { schema_version, required } = read_object(&common_path)?;
        let Whitelist { volatile, cross_platform } = read_object(&whitelist_path)?;
        let mut required = flatten(&required).map_err(invalid(&common_path))?;
        required.insert("schema_version".into(), schema_version.into());
        // `build` is never part of a flat report.
        required.retain(|path, _| !path.starts_with("build."));
        let patterns = |group: BTreeMap<String, String>| {
            let globs: Result<Vec<_>, _> = group
                .keys()
                .map(|pattern| GlobBuilder::new(pattern).backslash_escape(false).build())
                .collect();
            globs.and_then(GlobSet::new).map_err(invalid(&whitelist_path))
        };
        Ok(Self {
            folder: folder.to_owned(),
            required,
            volatile: patterns(volatile)?,
            cross_platform: patterns(cross_platform)?,
            baseline: None,
        })
    }

    pub(crate) fn with_baseline(self, baseline: Baseline) -> Result<Self, FileError> {
        // A baseline saved as `Linux.json` must not pass for a missing one.
        let saved = files::list(&self.folder, "json")?.into_iter().find(|path| {
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(baseline.file_name()))
        });
        let read = |path: PathBuf| {
            flatten(&files::read_json::<Map<String, Value>>(&path)?).map_err(invalid(&path))
        };
        Ok(Self { baseline: Some((baseline, saved.map(read).transpose()?)), ..self })
    }

    /// Checks the paths of the cases that ran to a verdict of their own, or all if every case did.
    pub(crate) fn check(
        &self,
        run: &SuiteRun,
        report: &Report,
        update_command: &str,
    ) -> GoldenCheck {
        let mut check = GoldenCheck {
            summary: format!("{} ({COMMON}", files::display(&self.folder)),
            ..GoldenCheck::default()
        };
        let is_whole = run.is_clean() && !run.selection.is_partial();
        let sound = run.cases.iter().filter(|case| case.failure().is_none() && !case.was_blocked);
        let sound: HashSet<_> = sound.map(|case| format!("cases.{}.", case.script.name)).collect();
        let in_scope = |mismatch: &Mismatch| {
            let path = &mismatch.path;
            is_whole
                || path == "schema_version"
                || path.match_indices('.').any(|(dot, _)| sound.contains(&path[..=dot]))
        };
        let flat = report.flat().unwrap_or_else(|collision| {
            check.object("the report", [collision]);
            Flat::new()
        });
        if check.mismatches.is_empty() {
            check.object(COMMON, self.broken_invariants(&flat).filter(in_scope));
        }
        match &self.baseline {
            Some((baseline, Some(recorded))) => {
                let _ = write!(check.summary, ", {})", baseline.file_name());
                let holds_invariants = check.mismatches.is_empty();
                let mut changes = differences(
                    &self.comparable(recorded.clone(), baseline),
                    &self.comparable(flat, baseline),
                );
                // A case that is still being written should not fail each time that it is tried.
                let mut unrecorded = Vec::new();
                for case in run.cases.iter().filter(|_| run.selection.is_partial()) {
                    let prefix = format!("cases.{}.", case.script.name);
                    if !recorded.keys().any(|path| path.starts_with(&prefix)) {
                        let before = changes.len();
                        changes.retain(|change| !change.path.starts_with(&prefix));
                        unrecorded.extend((changes.len() < before).then_some(&*case.script.name));
                    }
                }
                if !unrecorded.is_empty() {
                    let names = text::visible(&unrecorded.join(", "));
                    let _ = write!(
                        check.summary,
                        "; not in the baseline yet: {names}; record with: {update_command}"
                    );
                }
                check.object(&baseline.file_name(), changes.into_iter().filter(in_scope));
                check.help = holds_invariants.then(|| {
                    format!(
                        "if this is intended, as for a new case, record it with: {update_command}"
                    )
                });
            }
            Some((baseline, None)) => {
                let _ = write!(
                    check.summary,
                    "; there is no {} baseline to compare with)",
                    baseline.file_name()
                );
            }
            None => check.summary.push(')'),
        }
        check
    }

    /// Records `report` as the baseline, and returns the file written.
    pub(crate) fn update(
        &self,
        report: &Report,
        baseline: &Baseline,
    ) -> Result<PathBuf, FileError> {
        let path = self.folder.join(baseline.file_name());
        let flat = self.comparable(report.flat().map_err(invalid(&path))?, baseline);
        files::write(&path, secrets::redact(format!("{:#}\n", Value::from_iter(flat))))?;
        Ok(path)
    }

    /// Checks each named report against the invariants, then against the first.
    pub(crate) fn compare(&self, reports: &[(String, Report)]) -> Result<GoldenCheck, Collision> {
        let mut check =
            GoldenCheck { summary: files::display(&self.folder), ..GoldenCheck::default() };
        let mut first = None;
        for (name, report) in reports {
            let flat = report.flat()?;
            check.object(&format!("{name} against {COMMON}"), self.broken_invariants(&flat));
            let flat = self.comparable(flat, &Baseline::Builtin);
            let (first_name, first_flat) = first.get_or_insert_with(|| (name, flat.clone()));
            check.object(&format!("{name} against {first_name}"), differences(first_flat, &flat));
        }
        check.help = Some(
            "a field that may differ between platforms belongs in whitelist.json, with its reason"
                .into(),
        );
        Ok(check)
    }

    fn broken_invariants(&self, flat: &Flat) -> impl Iterator<Item = Mismatch> {
        self.required.keys().filter_map(|path| Mismatch::at(path, &self.required, flat))
    }

    /// `flat` without what may vary between the runs that share `baseline`.
    fn comparable(&self, mut flat: Flat, baseline: &Baseline) -> Flat {
        flat.retain(|path, _| !path.starts_with("build.") && !self.volatile.is_match(path));
        match (baseline, flat.get_mut("platform")) {
            (Baseline::Family(_), Some(Value::String(platform))) => {
                platform.truncate(platform.find('-').unwrap_or(platform.len()))
            }
            (Baseline::Family(_), _) => {}
            (Baseline::Builtin, _) => flat.retain(|path, _| !self.cross_platform.is_match(path)),
        }
        flat
    }
}

/// Refuses the array that serde would take for a struct.
fn read_object<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    files::read_json::<Map<String, Value>>(path).and_then(|_| files::read_json(path))
}

fn invalid<E: std::error::Error + Send + Sync + 'static>(
    path: &Path,
) -> impl FnOnce(E) -> FileError {
    move |cause| FileError::on("use", path)(io::Error::other(cause))
}
