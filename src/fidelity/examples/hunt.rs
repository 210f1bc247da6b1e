//! A [`GrammarHuntPlan`]: a search for made-up grammars and themes that the subject gets wrong.

use std::collections::BTreeMap;
use std::time::Duration;

use super::comparator::ExampleComparator;
use super::example::Example;
use super::findings::GrammarHunt;
use super::generator::ExampleGenerator;
use crate::data::tokens::Slowest;
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::search::{OnProgress, Progress, Search, Timetable};
use crate::support::{seed, shipped, text};

/// One tiny example for each feature. The `features` matrix runs the same file.
const SHIPPED_EXAMPLES: &str = "matrices/lib/features.json";

pub(crate) struct GrammarHuntPlan {
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) known_held: BTreeMap<String, String>,
}

impl GrammarHuntPlan {
    /// Returns what was found, and whether the hunt came to its end. If Ctrl-C or an error cut it
    /// short, what it had found by then is still worth reporting.
    pub(crate) fn run(
        &self,
        subject: &Adapter,
        highlighters: &Highlighters<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<(GrammarHunt, Result<(), FidelityError>), FidelityError> {
        highlighters.prepare(&highlighters.oracle, on_progress)?;
        on_progress(Progress { task: "hunting", done: 0, total: None });
        let timetable = Timetable::start(self.time);
        let comparator =
            ExampleComparator::start(subject, highlighters, &timetable, &self.known_held)?;
        let random = seed::generator(self.seed, "grammars");
        let mut search = Search::new(comparator);
        let ended = search.run(
            &mut ExampleGenerator { shipped: shipped_examples(), random },
            timetable.time_left(),
        );

        let Search { comparator, mut findings, passed_over, .. } = search;
        // An error leaves the last finding as far as it was shrunk, and not yet blamed.
        if let Some(last) =
            findings.last_mut().filter(|it| it.cause == it.features && it.held.is_none())
        {
            *last = comparator.blame(last);
        }
        findings.sort_by_key(|finding| finding.held.is_some());
        let counted = [
            (comparator.oracle_failures, "source", "could not be compared, as the oracle failed"),
            (passed_over, "more failing source", "went unexamined; give the hunt more seconds"),
        ];
        let counted = counted.into_iter().filter(|(count, ..)| *count > 0);
        let (subject_time, oracle_time) = comparator.slowest;
        let caveats = counted
            .map(|(count, noun, rest)| format!("{} {rest}", text::count(count, noun)))
            .chain(Slowest::new(subject_time, oracle_time).remark("a made-up grammar"))
            .collect();
        let compared = comparator.compared();
        let ended =
            ended.and(if compared == 0 { Err(FidelityError::NothingCompared) } else { Ok(()) });
        Ok((
            GrammarHunt {
                subject: subject.to_string(),
                seed: self.seed,
                findings,
                compared,
                caveats,
            },
            ended,
        ))
    }
}

fn shipped_examples() -> Vec<Example> {
    let parse = |(_, bytes)| {
        serde_json::from_slice::<Vec<Example>>(bytes).expect("the shipped file is valid")
    };
    shipped::files(&[SHIPPED_EXAMPLES]).into_iter().flat_map(parse).collect()
}
