//! [`Matrix`]: grammars by themes, as a script builds it up and compares a subject on it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::json;

use super::tokens::{Highlighter, highlighters, on_progress, project_of};
use crate::fidelity::{self, Adapter, Comparison, MatrixJob, PinnedInputs, Score};
use crate::model::{Activity, Problem, SkipReason, TargetKind};
use crate::provenance::Description;
use crate::script::call::Call;
use crate::script::case_state::Stop;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::script::role::Role;
use crate::support::suggest::did_you_mean;
use crate::support::{files, text};

const MATRIX_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_DISCREPANCIES_SHOWN: usize = 20;

#[derive(Clone)]
pub(crate) struct Matrix {
    inner: fidelity::Matrix,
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
    /// Every pairing of these grammars and themes, on the samples in `../testdata/samples`. Its
    /// fixtures are made on demand and cached. It raises the script's time limit to 10 minutes.
    pub fn matrix(context: NativeCallContext, grammars: Array, themes: Array) -> Matrix {
        let call = Call::of(&context);
        let mut case = call.case();
        if !case.has_chosen_limit && case.resources.clean_up_clock.is_none() {
            case.clock.set_limit(MATRIX_TIMEOUT);
        }
        let names = |names: Array| names.iter().map(ToString::to_string).collect();
        let script = std::path::absolute(&call.script.script.path).unwrap_or_default();
        let inner = fidelity::Matrix {
            folder: format!(
                "golden-{}",
                files::stem(&script).replace(|c: char| !c.is_alphanumeric(), "-")
            ),
            grammars: names(grammars),
            themes: names(themes),
            samples: project_of(&call).join("testdata/samples"),
            ..fidelity::Matrix::default()
        };
        Matrix {
            inner,
            suite: files::parent(&script).to_owned(),
            document: None,
            known_held: BTreeMap::new(),
        }
    }

    /// Takes the samples from another folder. `--samples` outranks it.
    pub fn samples(context: NativeCallContext, mut matrix: Matrix, folder: &str) -> Matrix {
        matrix.inner.samples = Call::of(&context).path(folder);
        matrix
    }

    /// Keeps the fixtures as files in this folder, which only `rhaiform generate` changes.
    pub fn committed(context: NativeCallContext, mut matrix: Matrix, folder: &str) -> Matrix {
        let folder = Call::of(&context).input(folder);
        matrix.inner.folder = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        matrix.inner.committed = Some(folder);
        matrix
    }

    /// Keeps a Markdown table of the score in this file. A stale one fails the script, unless
    /// `--update` is there to rewrite it.
    pub fn documented(context: NativeCallContext, mut matrix: Matrix, file: &str) -> Matrix {
        matrix.document = Some(Call::of(&context).input(file));
        matrix
    }

    /// Lists grammars that this subject is known to fail, each with its reason. They are left out
    /// of `score.newly_held`, and one that starts passing fails the script until it is taken off.
    #[rhai_fn(return_raw)]
    pub fn known_held(mut matrix: Matrix, subject: &str, reasons: Map) -> Fallible<Matrix> {
        let reasons: BTreeMap<String, String> = json::options(reasons, "the reasons")?;
        if let Some(stranger) =
            reasons.keys().find(|grammar| !matrix.inner.grammars.contains(grammar))
        {
            let unknown = format!(
                "`{stranger}` is not one of this matrix's grammars{}",
                did_you_mean(stranger, &matrix.inner.grammars)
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
    /// `held` and `newly_held`, `html_compared`, `html_not_compared`, and `partial` in a shard.
    #[rhai_fn(return_raw)]
    pub fn compare(
        context: NativeCallContext,
        matrix: Matrix,
        subject: Highlighter,
    ) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let compared = matrix.results(&call, &subject.0)?;
        call.script.suite.announce(TargetKind::Subject, compared.subject.clone());
        call.script.suite.announce(TargetKind::Oracle, compared.oracle.clone());
        call.note_check();
        let (score, known_held) = (Score::of(&compared.triples), compared.known_held.clone());
        call.case().record.comparisons.push(compared);
        let shard = call.settings().matrices.shard;
        if let Some(shard) = shard.filter(|_| score.overall.total == 0) {
            return Err(call.stop(Stop::Skip(SkipReason::EmptyShard(shard))));
        }
        if call.settings().matrices.is_canonical() {
            object_to_recoveries(&call, &score, &known_held);
            if let Some(document) = matrix.document.as_ref().filter(|_| shard.is_none()) {
                keep_document(&call, document, &score.markdown())?;
            }
        }
        let mut summary = json!(score);
        summary["newly_held"] = score
            .held
            .iter()
            .filter(|grammar| !known_held.contains_key(*grammar))
            .cloned()
            .collect();
        summary["partial"] = shard.is_some().into();
        Ok(json::to_dynamic(&summary))
    }

    /// In `lib/provenance.rhai`: says what is pinned and where. See the provenance page.
    #[rhai_fn(return_raw)]
    pub fn pin(context: NativeCallContext, description: Map) -> Fallible {
        let call = Call::of(&context);
        let description: Description = json::options(description, "what is pinned")?;
        call.script.pinned.replace(Some(PinnedInputs { description, base: call.path("") }));
        Ok(())
    }
}

impl Matrix {
    fn results(&self, call: &Call, subject: &Adapter) -> Fallible<Comparison> {
        let settings = &call.settings().matrices;
        if let Role::Replay(results) = &call.script.role {
            let fits =
                |compared: &Comparison| settings.shard.is_some() || self.is_covered_by(compared);
            return results.borrow_mut().pop_front().filter(fits).ok_or_else(|| {
                let unlike = Problem::mistake("the shards' results are not those of this matrix");
                unlike.help("merge in a checkout of the commit that the shards ran").into()
            });
        }
        let job = self.job(call)?;
        if let Role::Planning(planned) = &call.script.role {
            planned.replace(Some(job.into()));
            return Err(call.stop(Stop::Finish));
        }
        let MatrixJob { mut matrix, pinned, .. } = job;
        if let Some(pinned) = pinned {
            matrix.locked = verified_digests(call, &pinned)?;
        }
        let mut triples = matrix.compare(subject, &highlighters(call)?, &on_progress(call))?;
        for triple in &mut triples {
            triple.sample = files::display(Path::new(&triple.sample));
        }
        let known_held = self.known_held.get(&subject.to_string()).cloned().unwrap_or_default();
        Ok(Comparison {
            subject: subject.to_string(),
            oracle: settings.oracle.to_string(),
            known_held,
            triples,
        })
    }

    fn job(&self, call: &Call) -> Fallible<MatrixJob> {
        let settings = &call.settings().matrices;
        let mut matrix = fidelity::Matrix { shard: settings.shard, ..self.inner.clone() };
        matrix.samples = settings.samples.clone().unwrap_or(matrix.samples);
        matrix.committed = matrix.committed.filter(|_| settings.is_canonical());
        call.depends_on(matrix.samples.clone());

        let script = self.suite.join("lib/provenance.rhai");
        let is_pinned = settings.is_canonical() && script.exists();
        if is_pinned {
            let engine = call.context.engine();
            engine.module_resolver().resolve(
                engine,
                None,
                &script.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
                call.context.call_position(),
            )?;
        }
        Ok(MatrixJob {
            matrix,
            project: project_of(call),
            pinned: call.script.pinned.borrow().clone().filter(|_| is_pinned),
        })
    }

    fn is_covered_by(&self, compared: &Comparison) -> bool {
        let found: BTreeSet<_> =
            compared.triples.iter().map(|triple| (&triple.grammar, &triple.theme)).collect();
        let wanted = self
            .inner
            .grammars
            .iter()
            .flat_map(|grammar| self.inner.themes.iter().map(move |theme| (grammar, theme)));
        found == wanted.collect()
    }
}

/// The lock's fixture digests, provided that everything else is as the lock says.
fn verified_digests(call: &Call, pinned: &PinnedInputs) -> Fallible<Option<fidelity::Digests>> {
    let provenance = pinned.locate(&project_of(call), &call.deadline(), &on_progress(call))?;
    call.depends_on(provenance.lock_path());
    let discrepancies = provenance.verify(&call.deadline())?.discrepancies;
    if discrepancies.is_empty() {
        return Ok(provenance.locked_fixtures()?);
    }
    let lock = files::display(&provenance.lock_path());
    let listed: Vec<_> =
        discrepancies.iter().take(MAX_DISCREPANCIES_SHOWN).map(ToString::to_string).collect();
    let problem = Problem::new(format!(
        "the inputs differ from {lock} in {}\n{}",
        text::count(discrepancies.len(), "way"),
        listed.join("\n")
    ));
    Err(problem
        .lasting()
        .help("if that is intended, run `rhaiform generate`, then `rhaiform lock`")
        .into())
}

fn object_to_recoveries(call: &Call, score: &Score, known_held: &BTreeMap<String, String>) {
    for grammar in known_held
        .keys()
        .filter(|grammar| score.grammars.contains_key(*grammar) && !score.held.contains(grammar))
    {
        call.object(
            Problem::new(format!("`{grammar}` is listed as held, but passes now"))
                .help("take it out of `known_held`"),
        );
    }
}

fn keep_document(call: &Call, path: &Path, wanted: &str) -> Fallible {
    match files::read_text(path) {
        Ok(text) if text == wanted => {}
        _ if call.settings().matrices.update => {
            crate::support::output::write(path, wanted)?;
            call.emit(Activity::Print(format!("updated {}", files::display(path))));
        }
        found => {
            let state = if found.is_ok() { "stale" } else { "missing or unreadable" };
            call.object(
                Problem::new(format!("{} is {state}", files::display(path)))
                    .help("run the same command with --update"),
            );
        }
    }
    Ok(())
}
