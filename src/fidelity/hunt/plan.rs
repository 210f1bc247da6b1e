//! A [`HuntPlan`] shares a hunt's time among its grammars, and joins what is found in each.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use super::comparator::{HuntSettings, TokenComparator};
use super::generator::SourceGenerator;
use super::grouping::one_for_each_cause;
use super::turn::{Turn, take_turns};
use crate::FileError;
use crate::data::tokens::{Hunt, HuntCounts};
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::fidelity::explanation::Learning;
use crate::fidelity::inputs::Catalogue;
use crate::fidelity::samples::{Sample, SampleFolder, SampleSet};
use crate::search::{OnProgress, Search, Timetable};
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
        highlighters.prepare(&Adapter::Tracer, on_progress)?;
        let timetable = Timetable::start(self.time);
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
        // The smallest goes first, since it is the quickest to give evidence. The rest go from large
        // to small, so that the hunt does not end with a grammar that takes long to load.
        grammars.sort_by_key(|grammar| std::cmp::Reverse(inputs.grammars.size_of(grammar)));
        grammars.rotate_right(1);
        let search = |grammar: &String, turn: Turn<'_>, found: &mut Hunt| {
            let (samples, corpus) =
                (of_grammar(&samples.samples, grammar), of_grammar(&corpus.samples, grammar));
            let random = seed::generator(self.seed, grammar);
            let mut generator =
                SourceGenerator::new(&samples, &corpus, &themes, turn.time_left(), random)?;
            let Some(comparator) = TokenComparator::start(grammar, &settings, turn)? else {
                return Ok(());
            };
            let mut search = Search::new(comparator);
            let ended = search.run(&mut generator, turn.time_left());
            *found = results_of(search, generator.corpus.len());
            ended
        };
        let weighted = Vec::from_iter(grammars.iter().map(|grammar| (grammar, weight(grammar))));
        let searches = take_turns(&weighted, &timetable, on_progress, |grammar, turn| {
            let mut found = Hunt::default();
            let ended = search(grammar, turn, &mut found);
            (found, ended)
        });

        let (subject, oracle) = (subject.to_string(), highlighters.oracle.to_string());
        let mut hunt = Hunt {
            subject,
            oracle,
            seed: self.seed,
            themes: themes.clone(),
            grammars: grammars.iter().map(|name| (name.clone(), HuntCounts::default())).collect(),
            unusable: corpus.unusable,
            ..Hunt::default()
        };
        let mut ended = Ok(());
        for (search, result) in searches {
            ended = ended.and(result);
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
            if hunt.counterexamples.is_empty() {
                ended = ended.and(Err(FidelityError::NothingCompared));
            }
        }
        hunt.counterexamples = one_for_each_cause(hunt.counterexamples);
        Ok((hunt, ended))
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
    (counts.unread, counts.passed_over) = (unread, counts.passed_over + search.passed_over);
    let distinct =
        Vec::from_iter(search.distinct(|finding| finding.source.len()).into_iter().cloned());
    search.comparator.into_hunt(&distinct, &search.findings, &search.occurrences)
}

fn of_grammar<'a>(samples: &'a [Sample], grammar: &str) -> Vec<&'a Sample> {
    samples.iter().filter(|sample| sample.grammar == grammar).collect()
}
