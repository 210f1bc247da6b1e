//! [`Matrix`]: grammars by themes, as a script builds it up and compares a subject on it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rhai::plugin::*;
use rhai::{Array, Map};
use serde::Deserialize;
use serde_json::json;

use super::gates;
use super::tokens::{Highlighter, highlighters, on_progress};
use crate::data::tokens::{Comparison, Score, UnusableFile};
use crate::data::{Activity, Problem, SkipReason, TargetKind};
use crate::fidelity;
use crate::fidelity::{
    Adapter, FEATURE_PREFIX, HuntPlan, InputKind, MatrixJob, PinnedInputs, ProjectFile,
    SampleFolder,
};
use crate::provenance::Description;
use crate::script::call::Call;
use crate::script::case_state::Stop;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::support::blame::Blame;
use crate::support::suggest::did_you_mean;
use crate::support::{files, project, text};

const MATRIX_TIMEOUT: Duration = Duration::from_secs(600);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct HuntOptions {
    seconds: Option<f64>,
    seed: Option<u64>,
    corpus: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Matrix {
    inner: fidelity::MatrixSpec,
    /// The folder of the script that made it.
    suite: PathBuf,
    document: Option<PathBuf>,
    /// The reason for each grammar, for each subject.
    known_held: BTreeMap<String, BTreeMap<String, String>>,
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} by {}",
            text::count(self.inner.grammars.len(), "grammar"),
            text::count(self.inner.themes.len(), "theme")
        )
    }
}

#[export_module]
pub(super) mod functions {
    /// Every combination of these grammars and themes, using the project's `testdata/samples`.
    /// Fixtures are generated when needed and cached. It raises the script's time limit to 10
    /// minutes.
    pub fn matrix(context: NativeCallContext, grammars: Array, themes: Array) -> Matrix {
        let call = Call::of(&context);
        call.set_default_time_limit(MATRIX_TIMEOUT);
        let names = |names: Array| names.iter().map(ToString::to_string).collect();
        let script = std::path::absolute(call.script_path()).unwrap_or_default();
        // Suites that share a lock may have scripts of one name, so the path tells them apart.
        let pins = project::provenance_script(files::parent(&script));
        let outermost = pins.as_ref().and_then(|pins| pins.ancestors().nth(2));
        let real = files::real_path_or_same(files::parent(&script)).join(files::stem(&script));
        let name = outermost.and_then(|suite| real.strip_prefix(suite).ok());
        let name = name.map_or_else(|| files::stem(&script), |name| name.display().to_string());
        let inner = fidelity::MatrixSpec {
            folder: format!("golden-{}", name.replace(|c: char| !c.is_alphanumeric(), "-")),
            grammars: names(grammars),
            themes: names(themes),
            samples: SampleFolder { path: default_samples(&call), may_be_tree: false },
            ..fidelity::MatrixSpec::default()
        };
        Matrix {
            inner,
            suite: files::parent(&script).to_owned(),
            document: None,
            known_held: BTreeMap::new(),
        }
    }

    /// The sorted names of the grammars in a folder, for `matrix`. Other files, such as an index,
    /// are left out. It is an error if there are none.
    #[rhai_fn(return_raw)]
    pub fn grammars_in(context: NativeCallContext, folder: &str) -> Fallible<Array> {
        names_in(&Call::of(&context), InputKind::Grammar, folder)
    }

    /// The same for themes.
    #[rhai_fn(return_raw)]
    pub fn themes_in(context: NativeCallContext, folder: &str) -> Fallible<Array> {
        names_in(&Call::of(&context), InputKind::Theme, folder)
    }

    /// Takes the samples from another folder. `--samples` overrides it.
    pub fn samples(context: NativeCallContext, mut matrix: Matrix, folder: &str) -> Matrix {
        matrix.inner.samples.path = Call::of(&context).path(folder);
        matrix
    }

    /// Keeps the fixtures as files in this folder, which only `rhaiform generate` changes.
    pub fn committed(context: NativeCallContext, mut matrix: Matrix, folder: &str) -> Matrix {
        let folder = Call::of(&context).input(folder);
        matrix.inner.folder = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        matrix.inner.committed = Some(folder);
        matrix
    }

    /// Keeps a Markdown table of the score in this file. If the file is out of date the script
    /// fails, unless `--update` is given to rewrite it.
    pub fn documented(context: NativeCallContext, mut matrix: Matrix, file: &str) -> Matrix {
        matrix.document = Some(Call::of(&context).input(file));
        matrix
    }

    /// Lists grammars that this subject is known to fail, each with its reason. They are left out
    /// of `score.newly_held`, and one that starts passing fails the script until it is taken off.
    /// For `hunt`, a key may also be a rule, such as `go#/repository/strings`, or a feature, such
    /// as `feature:missing end`.
    #[rhai_fn(return_raw)]
    pub fn known_held(mut matrix: Matrix, subject: &str, reasons: Map) -> Fallible<Matrix> {
        let reasons: BTreeMap<String, String> = json::options(reasons, "the reasons")?;
        let is_cause = |key: &str| key.contains("#/") || key.starts_with(FEATURE_PREFIX);
        if let Some(bad_key) =
            reasons.keys().find(|key| !is_cause(key) && !matrix.inner.grammars.contains(key))
        {
            let unknown = format!(
                "`{bad_key}` is not one of this matrix's grammars{}",
                did_you_mean(bad_key, &matrix.inner.grammars)
            );
            return Err(Problem::mistake(unknown)
                .help("correct it, or take it off the list")
                .into());
        }
        matrix.known_held.entry(subject.to_owned()).or_default().extend(reasons);
        Ok(matrix)
    }

    /// Verifies the pins, runs the subject on every sample, and returns the score: `total`,
    /// `passed`, `rate`, the same by name under `grammars` and `themes`, the grammars that are
    /// `held` and `newly_held`, `html_compared`, `html_not_compared`, and `partial` if some
    /// triples were left out, as in a shard.
    #[rhai_fn(return_raw)]
    pub fn compare(
        context: NativeCallContext,
        matrix: Matrix,
        subject: Highlighter,
    ) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let compared = matrix.results(&call, &subject.adapter)?;
        matrix.score(&call, compared)
    }

    /// Searches these grammars for sources that the subject gets wrong, and fails the script on a
    /// finding that `known_held` does not list. The options are `seconds` (60), `seed` (the run's) and `corpus`.
    /// Returns the `findings`, with `rules`, `reached`, `inputs` and `seed`. See the hunting page.
    #[rhai_fn(return_raw)]
    pub fn hunt(
        context: NativeCallContext,
        matrix: Matrix,
        subject: Highlighter,
        options: Map,
    ) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let plan =
            matrix.hunt_plan(&call, &subject.adapter, json::options(options, "the options")?)?;
        let (hunt, ended) =
            plan.run(&subject.adapter, &highlighters(&call)?, &on_progress(&call))?;
        announce(&call, &hunt.subject, &hunt.oracle);
        let unusable = (!hunt.unusable.is_empty()).then(|| UnusableFile::list(&hunt.unusable));
        unusable
            .into_iter()
            .chain(hunt.caveats())
            .for_each(|line| call.emit(Activity::Print(line)));
        for found in hunt.new_findings() {
            let name = format!("{}.{}", found.grammar, found.file_name());
            call.emit(Activity::Artifact { name, text: found.source.clone() });
        }
        if let count @ 1.. = hunt.new_findings().count() {
            let help = "fix the subject, or list each rule in `known_held` with the reason";
            let message = format!("the hunt has {}", text::count(count, "new finding"));
            call.fail_at_end(Problem::blaming(hunt.blame(), message).help(help));
        }
        let summary = json::to_dynamic(&hunt.summary());
        call.case_record().hunts.push(hunt);
        ended?;
        Ok(summary)
    }

    /// In `lib/provenance.rhai`: says what is pinned and where. See the provenance page.
    #[rhai_fn(return_raw)]
    pub fn pin(context: NativeCallContext, description: Map) -> Fallible {
        let call = Call::of(&context);
        let description: Description = json::options(description, "what is pinned")?;
        call.pinned().replace(PinnedInputs { description, base: call.path("") });
        Ok(())
    }
}

impl Matrix {
    /// Records `compared`, applies the checks that every matrix gets, and returns the script's score.
    pub(super) fn score(&self, call: &Call, compared: Comparison) -> Fallible<Dynamic> {
        announce(call, &compared.subject, &compared.oracle);
        let (score, known_held) = (Score::of(&compared.triples), compared.known_held.clone());
        let settings = &call.settings().matrices;
        let is_partial = settings.is_narrowed() || !compared.lacking.is_empty();
        gates::mention_gaps(call, &compared);
        gates::fail_if_subject_broke(call, &compared);
        call.case_record().comparisons.push(compared);
        if let Some(shard) = settings.shard.filter(|_| score.overall.total == 0) {
            return Err(call.stop(Stop::Skip(SkipReason::EmptyShard(shard))));
        }
        if settings.is_canonical() {
            if settings.themes.is_empty() {
                gates::fail_if_held_ones_pass(call, &score, &known_held);
            }
            if let Some(document) = self.document.as_ref().filter(|_| !is_partial) {
                gates::keep_document(call, document, &score.markdown())?;
            }
        }
        Ok(score_for_script(&score, &known_held, is_partial))
    }

    fn results(&self, call: &Call, subject: &Adapter) -> Fallible<Comparison> {
        let mut job = self.start(call, false)?;
        if let Some(pinned) = &job.pinned {
            job.matrix.locked = gates::verified_digests(call, pinned)?;
        }
        let compared = job.matrix.compare(subject, &highlighters(call)?, &on_progress(call))?;
        Ok(Comparison { known_held: job.known_held_of(subject), ..compared })
    }

    fn hunt_plan(
        &self,
        call: &Call,
        subject: &Adapter,
        options: HuntOptions,
    ) -> Fallible<HuntPlan> {
        let time = options.seconds.map_or(Ok(HuntPlan::DEFAULT_TIME), Duration::try_from_secs_f64);
        let time = time.map_err(|_| Problem::mistake("`seconds` must be a number of seconds"))?;
        let job = self.start(call, true)?;
        let mut grammars = job.matrix.chosen_grammars();
        if let Some(shard) = job.matrix.shard {
            let share =
                grammars.into_iter().enumerate().filter(|(position, _)| shard.takes(*position));
            grammars = share.map(|(_, grammar)| grammar).collect();
            if grammars.is_empty() {
                return Err(call.stop(Stop::Skip(SkipReason::EmptyShard(shard))));
            }
        }
        call.set_default_time_limit(MATRIX_TIMEOUT.saturating_add(time));
        let corpus = options.corpus.map(|folder| call.input(&folder));
        Ok(HuntPlan {
            grammars,
            themes: job.matrix.chosen_themes(),
            samples: self.inner.samples.path.clone(),
            corpus: call.settings().matrices.samples.clone().or(corpus),
            time,
            seed: options.seed.unwrap_or_else(|| call.seed()),
            known_held: job.known_held_of(subject),
        })
    }

    /// Ends the script if the command line leaves it nothing to compare.
    fn start(&self, call: &Call, is_hunt: bool) -> Fallible<MatrixJob> {
        let job = self.job(call, is_hunt)?;
        let fidelity::MatrixSpec { only_grammars, only_themes, .. } = &job.matrix;
        if !only_grammars.is_empty() || !only_themes.is_empty() {
            highlighters(call)?
                .check_names(only_grammars, only_themes)
                .map_err(|error| Problem { blame: Blame::Setup, ..error.into() })?;
            if job.matrix.chosen_grammars().is_empty() || job.matrix.chosen_themes().is_empty() {
                return Err(call.stop(Stop::Skip(SkipReason::NarrowedAway)));
            }
        }
        Ok(job)
    }

    pub(super) fn job(&self, call: &Call, is_hunt: bool) -> Fallible<MatrixJob> {
        let settings = &call.settings().matrices;
        let tree = settings.samples.clone().map(|path| SampleFolder { path, may_be_tree: true });
        let matrix = fidelity::MatrixSpec {
            shard: settings.shard,
            only_grammars: settings.grammars.clone(),
            only_themes: settings.themes.clone(),
            samples: tree.unwrap_or(self.inner.samples.clone()),
            committed: self.inner.committed.clone().filter(|_| settings.is_canonical()),
            ..self.inner.clone()
        };
        call.depends_on(matrix.samples.path.clone());
        let project = call.project();
        let file = ProjectFile::read(project)?;
        for path in file
            .own_folders(project)
            .into_iter()
            .chain(file.own_files(project)?)
            .chain([project.join(project::HIGHLIGHTER_FILE)])
        {
            call.depends_on(path);
        }

        let script = project::provenance_script(&self.suite).filter(|_| settings.is_canonical());
        let pinned = script.map(|script| pinned_by(call, &script)).transpose()?;
        Ok(MatrixJob {
            matrix,
            project: project.into(),
            pinned,
            known_held: self.known_held.clone(),
            is_hunt,
        })
    }

    pub(super) fn is_covered_by(&self, compared: &Comparison) -> bool {
        let found: BTreeSet<_> =
            compared.triples.iter().map(|triple| (&triple.grammar, &triple.theme)).collect();
        let wanted = self
            .inner
            .grammars
            .iter()
            .filter(|grammar| !compared.lacking.contains(grammar))
            .flat_map(|grammar| self.inner.themes.iter().map(move |theme| (grammar, theme)));
        found == wanted.collect()
    }
}

fn names_in(call: &Call, kind: InputKind, folder: &str) -> Fallible<Array> {
    let names = highlighters(call)?.names_in(kind, &call.input(folder))?;
    Ok(names.into_iter().map(Dynamic::from).collect())
}

/// The samples beside the script's suite if there are any there, and otherwise the project's.
fn default_samples(call: &Call) -> PathBuf {
    const SAMPLES: &str = "testdata/samples";
    let beside = call.script_path().ancestors().nth(2).map(|folder| folder.join(SAMPLES));
    beside.filter(|folder| folder.is_dir()).unwrap_or_else(|| call.project().join(SAMPLES))
}

pub(super) fn score_for_script(
    score: &Score,
    known_held: &BTreeMap<String, String>,
    is_partial: bool,
) -> Dynamic {
    let mut summary = json!(score);
    let newly_held = score.held.iter().filter(|grammar| !known_held.contains_key(*grammar));
    summary["newly_held"] = newly_held.cloned().collect();
    summary["partial"] = is_partial.into();
    json::to_dynamic(&summary)
}

fn announce(call: &Call, subject: &str, oracle: &str) {
    call.suite().announce(TargetKind::Subject, subject.into());
    call.suite().announce(TargetKind::Oracle, oracle.into());
    call.note_check();
}

/// Runs a provenance script as a module, and returns what it pins.
fn pinned_by(call: &Call, script: &Path) -> Fallible<PinnedInputs> {
    let (engine, at) = (call.context.engine(), call.context.call_position());
    let path = script.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    engine.module_resolver().resolve(engine, None, &path, at)?;
    let pinned = call.pinned().clone();
    pinned.ok_or_else(|| {
        let message = format!("{} does not say what is pinned", files::display(script));
        Problem::mistake(message).help("call `pin(#{ … })` in it").into()
    })
}
