//! A [`HuntPlan`] shares a hunt's time among its grammars, and joins what is found in each.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::comparator::{HuntSettings, TokenComparator};
use super::generator::SourceGenerator;
use crate::FileError;
use crate::data::tokens::{Counterexample, Hunt};
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::fidelity::explanation::Learning;
use crate::fidelity::inputs::Catalogue;
use crate::fidelity::samples::{Sample, SampleFolder, SampleSet};
use crate::search::{Budget, OnProgress, Search, cores, on_all_cores};
use crate::support::seed;

/// The module that parses patterns. It comes with Shiki, which a project may have dropped.
const REGEX_PARSER: &str = "oniguruma-parser/dist/parser/parse.js";

pub(crate) struct HuntPlan {
    pub(crate) grammars: Vec<String>,
    pub(crate) themes: Vec<String>,
    /// Where the project's samples are, if it has any.
    pub(crate) samples: PathBuf,
    /// A source tree of real files.
    pub(crate) corpus: Option<PathBuf>,
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    /// The reason for each grammar, and each rule, that this subject is known to fail.
    pub(crate) known_held: BTreeMap<String, String>,
}

impl HuntPlan {
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(60);

    /// Returns what was found, and whether the hunt came to its end. If Ctrl-C or an error cut it
    /// short, what it had found by then is still worth reporting.
    pub(crate) fn run(
        &self,
        subject: &Adapter,
        highlighters: &Highlighters<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<(Hunt, Result<(), FidelityError>), FidelityError> {
        let inputs = &highlighters.inputs;
        let (mut grammars, themes) =
            (inputs.grammars.select(&self.grammars)?, inputs.themes.select(&self.themes)?);
        let samples = self.find_samples(&grammars, &inputs.grammars)?;
        let corpus = self.find_corpus(&grammars, &inputs.grammars)?;
        let learning = Learning {
            hunt: fastrand::u64(..).to_string(),
            seed: self.seed,
            parser: inputs.npm.path_or_compiled_in(
                REGEX_PARSER,
                &highlighters.deadline,
                on_progress,
            )?,
        };
        let settings =
            HuntSettings { subject, highlighters, known_held: &self.known_held, learning };

        // Larger grammars need longer, though not in proportion, and each takes a while to load.
        let weight = |grammar: &String| (inputs.grammars.size_of(grammar) as f64).sqrt() + 100.0;
        // Any overrun is taken from the grammars that run last. The largest need all their time and
        // the smallest would be left with none, so both go first.
        let workers = grammars.len().min(cores());
        grammars.sort_by_key(|grammar| inputs.grammars.size_of(grammar));
        grammars.rotate_right(workers);
        let budget = Budget::new(self.time, workers, grammars.iter().map(weight).sum());
        let searches = Mutex::new(Vec::new());
        let ended = on_all_cores("hunting", &grammars, on_progress, |grammar| {
            let (samples, corpus) =
                (of_grammar(&samples.samples, grammar), of_grammar(&corpus.samples, grammar));
            budget.spend(weight(grammar), |time| {
                let started = Instant::now();
                let random = seed::generator(self.seed, grammar);
                let mut generator = SourceGenerator::new(&samples, &corpus, &themes, time, random)?;
                let mut search = Search::new(TokenComparator::start(grammar, &settings)?);
                let ended = search.run(&mut generator, time.saturating_sub(started.elapsed()));
                let found = results_of(search, generator.corpus.len());
                searches.lock().unwrap_or_else(PoisonError::into_inner).push(found);
                ended
            })
        });

        let (subject, oracle) = (subject.to_string(), highlighters.oracle.to_string());
        let mut hunt = Hunt {
            subject,
            oracle,
            seed: self.seed,
            themes: themes.clone(),
            unusable: corpus.unusable,
            ..Hunt::default()
        };
        for search in searches.into_inner().unwrap_or_else(PoisonError::into_inner) {
            hunt.counterexamples.extend(search.counterexamples);
            hunt.grammars.extend(search.grammars);
            hunt.unusable.extend(search.unusable);
            hunt.kept.extend(search.kept);
        }
        hunt.unusable.sort();
        hunt.unusable.dedup();
        if hunt.total().answered == 0 {
            // `known_held` must not excuse a subject that never answered at all.
            hunt.counterexamples.iter_mut().for_each(|found| found.held = None);
        }
        keep_one_for_each_cause(&mut hunt.counterexamples);
        Ok((hunt, ended.map(drop)))
    }

    /// A hunt can do without samples.
    fn find_samples(
        &self,
        grammars: &[String],
        catalogue: &Catalogue,
    ) -> Result<SampleSet, FileError> {
        let folder = SampleFolder { path: self.samples.clone(), may_be_tree: false };
        if folder.path.is_dir() {
            folder.search(grammars, catalogue)
        } else {
            Ok(SampleSet::default())
        }
    }

    fn find_corpus(
        &self,
        grammars: &[String],
        catalogue: &Catalogue,
    ) -> Result<SampleSet, FidelityError> {
        let Some(path) = self.corpus.clone() else { return Ok(SampleSet::default()) };
        let folder = SampleFolder { path, may_be_tree: true };
        let corpus = folder.search(grammars, catalogue)?;
        if corpus.samples.is_empty() {
            Err(folder.nothing_usable(&corpus.unusable))
        } else {
            Ok(corpus)
        }
    }
}

/// `unread` is the number of files in the corpus that there was no time for.
fn results_of(mut search: Search<TokenComparator<'_>>, unread: usize) -> Hunt {
    let counts = &mut search.comparator.counts;
    (counts.unread, counts.passed_over) = (unread, search.passed_over);
    let culprits = search.comparator.culprits(&search.findings);
    let distinct = search.distinct(|finding| finding.source.len()).into_iter();
    let distinct = distinct.map(|finding| (finding.clone(), culprits.cause(finding))).collect();
    search.comparator.into_hunt(distinct)
}

fn of_grammar<'a>(samples: &'a [Sample], grammar: &str) -> Vec<&'a Sample> {
    samples.iter().filter(|sample| sample.grammar == grammar).collect()
}

/// Removes duplicates, since one rule of a theme or an embedded grammar can fail in several
/// grammars.
fn keep_one_for_each_cause(all: &mut Vec<Counterexample>) {
    let is_embedded = |found: &Counterexample| {
        !found
            .cause
            .rule_name()
            .is_some_and(|rule| rule.starts_with(&format!("{}#", found.grammar)))
    };
    all.sort_by_cached_key(|found| (is_embedded(found), found.source.len(), found.grammar.clone()));
    let mut seen = HashSet::new();
    all.retain(|found| {
        let cause = match (found.cause.rule_name(), &found.error) {
            (Some(rule), None) => rule.into(),
            (_, Some(_)) => format!("{} on {}", found.kind, found.source),
            (None, None) => format!("{} in {}", found.kind, found.grammar),
        };
        seen.insert((cause, found.held.is_some()))
    });
    all.sort_by_cached_key(|found| {
        (found.held.is_some(), found.grammar.clone(), found.cause.rule_name().map(String::from))
    });
}
