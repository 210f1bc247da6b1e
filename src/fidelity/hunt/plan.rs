//! A [`HuntPlan`] shares a hunt's time among its grammars, and joins what is found in each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::results::{Counterexample, Hunt};
use super::search::{GrammarSearch, SearchSettings};
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::fidelity::explanation::Learning;
use crate::fidelity::progress::{OnProgress, cores, on_all_cores};
use crate::fidelity::samples::{Sample, SampleFolder, SampleSet};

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

    /// One that is short enough to type again.
    pub(crate) fn random_seed() -> u64 {
        fastrand::u64(..1_000_000)
    }

    pub(crate) fn run(
        &self,
        subject: &Adapter,
        highlighters: &Highlighters<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<Hunt, FidelityError> {
        let inputs = &highlighters.inputs;
        let (mut grammars, themes) =
            (inputs.grammars.select(&self.grammars)?, inputs.themes.select(&self.themes)?);
        let own = SampleFolder { path: self.samples.clone(), may_be_tree: false };
        let samples = own
            .path
            .is_dir()
            .then(|| own.search(&grammars, &inputs.grammars))
            .transpose()?
            .unwrap_or_default();
        let mut corpus = SampleSet::default();
        if let Some(folder) =
            self.corpus.clone().map(|path| SampleFolder { path, may_be_tree: true })
        {
            corpus = folder.search(&grammars, &inputs.grammars)?;
            if corpus.samples.is_empty() {
                return Err(folder.nothing_usable(&corpus.unusable));
            }
        }
        let learning = Learning {
            seed: self.seed,
            parser: inputs.npm.regex_parser(&highlighters.deadline, on_progress)?,
        };
        let settings = SearchSettings {
            subject,
            highlighters,
            themes: &themes,
            known_held: &self.known_held,
            learning,
        };

        // Larger grammars need longer, though not in proportion.
        let weight = |grammar: &String| (inputs.grammars.size_of(grammar) as f64).sqrt() + 1.0;
        grammars.sort_by_key(|grammar| Reverse(inputs.grammars.size_of(grammar)));
        let budget =
            Budget::new(self.time, grammars.len().min(cores()), grammars.iter().map(weight).sum());
        let searches = on_all_cores("hunting", &grammars, on_progress, |grammar| {
            let (samples, corpus) =
                (of_grammar(&samples.samples, grammar), of_grammar(&corpus.samples, grammar));
            budget.spend(weight(grammar), |time| {
                GrammarSearch::run(grammar, &settings, &samples, &corpus, time)
            })
        })?;

        let (subject, oracle) = (subject.to_string(), highlighters.oracle.to_string());
        let mut hunt = Hunt {
            subject,
            oracle,
            seed: self.seed,
            themes: themes.clone(),
            unusable: corpus.unusable,
            ..Hunt::default()
        };
        for search in searches {
            hunt.counterexamples.extend(search.counterexamples);
            hunt.grammars.extend(search.grammars);
            hunt.unusable.extend(search.unusable);
            hunt.kept.extend(search.kept);
        }
        hunt.unusable.sort();
        hunt.unusable.dedup();
        keep_one_for_each_cause(&mut hunt.counterexamples);
        Ok(hunt)
    }
}

fn of_grammar<'a>(samples: &'a [Sample], grammar: &str) -> Vec<&'a Sample> {
    samples.iter().filter(|sample| sample.grammar == grammar).collect()
}

/// A theme's rule, or an embedded grammar's, may have failed in several grammars.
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

/// The time of all cores together. What one search leaves, or overruns by, is shared by those to come.
struct Budget {
    started: Instant,
    time: Duration,
    /// The seconds that have not been handed out, and the weight of the searches that have not begun.
    left: Mutex<(f64, f64)>,
}

impl Budget {
    fn new(time: Duration, cores: usize, weight: f64) -> Self {
        Self {
            started: Instant::now(),
            time,
            left: Mutex::new((time.as_secs_f64() * cores as f64, weight)),
        }
    }

    fn spend<T>(&self, weight: f64, search: impl FnOnce(Duration) -> T) -> T {
        let left = || self.left.lock().unwrap_or_else(PoisonError::into_inner);
        let share = {
            let (seconds, weights) = &mut *left();
            let fair = Duration::try_from_secs_f64(*seconds * weight / weights.max(weight))
                .unwrap_or_default();
            let share = fair.min(self.time.saturating_sub(self.started.elapsed()));
            (*seconds, *weights) = (*seconds - share.as_secs_f64(), *weights - weight);
            share
        };
        let began = Instant::now();
        let result = search(share);
        left().0 += share.as_secs_f64() - began.elapsed().as_secs_f64();
        result
    }
}
