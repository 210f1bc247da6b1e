//! The [`Coverage`] of one grammar: which of its patterns some source has reached.

use std::collections::{HashMap, HashSet};

use crate::data::tokens::{Rule, UnusableFile};
use crate::fidelity::adapters::{Adapter, HighlightRequest, Highlighters};
use crate::fidelity::error::{Answered, FidelityError};
use crate::fidelity::explanation::{Questions, Tracer};
use crate::fidelity::samples::{SampleFolder, SampleText};
use crate::search::{OnProgress, on_all_cores};

/// It counts the distinct `match` and `begin` patterns in the grammar's own file.
#[derive(Debug)]
pub(crate) struct Coverage {
    pub(crate) grammar: String,
    /// The first rule with each pattern, in the order of the file, and whether any has been reached.
    patterns: Vec<(Rule, bool)>,
    /// Maps the name of each unreached rule to its index in `patterns`.
    unreached: HashMap<String, usize>,
    /// The targets of the grammar's includes that lead nowhere.
    pub(crate) missing_includes: Vec<String>,
}

impl Coverage {
    /// Lists the grammar's patterns, with none marked as reached. A grammar that cannot work is an error.
    pub(super) fn start(grammar: &str, tracer: &mut Tracer<'_>) -> Answered<Self> {
        let request =
            HighlightRequest { sample: "the empty source", grammar, themes: &[], source: "" };
        let trace = match tracer.ask(request, &Questions { rules: true, ..Questions::default() })? {
            Ok((_, trace)) => trace,
            Err(no_answer) => return Ok(Err(no_answer)),
        };
        let missing_includes = trace.defects.missing_includes;
        if !trace.defects.broken_patterns.is_empty() {
            return Err(FidelityError::BrokenPatterns(trace.defects.broken_patterns));
        }
        if trace.defects.has_no_rules && !missing_includes.is_empty() {
            return Err(FidelityError::OnlyMissingIncludes {
                grammar: grammar.into(),
                includes: missing_includes,
            });
        }
        let (mut patterns, mut indexes, mut unreached) =
            (Vec::new(), HashMap::new(), HashMap::new());
        for rule in trace.rules {
            let index = *indexes.entry(rule.pattern.clone()).or_insert(patterns.len());
            unreached.insert(rule.name.clone(), index);
            patterns.extend((index == patterns.len()).then_some((rule, false)));
        }
        Ok(Ok(Self { grammar: grammar.into(), patterns, unreached, missing_includes }))
    }

    /// Marks `steps` as reached. Returns whether any rule is new, even if another rule with the
    /// same pattern was reached before.
    pub(super) fn note(&mut self, steps: &[String]) -> bool {
        let new =
            HashSet::<_>::from_iter(steps.iter().filter_map(|step| self.unreached.remove(step)));
        new.iter().for_each(|&index| self.patterns[index].1 = true);
        !new.is_empty()
    }

    pub(crate) fn rules(&self) -> usize {
        self.patterns.len()
    }

    pub(crate) fn reached(&self) -> usize {
        self.rules() - self.missed().count()
    }

    pub(crate) fn missed(&self) -> impl Iterator<Item = &Rule> {
        self.patterns.iter().filter(|(_, is_reached)| !is_reached).map(|(rule, _)| rule)
    }
}

/// What the samples in `folder` reach of each grammar, and the files that were left out.
pub(crate) fn measure_coverage(
    grammars: &[String],
    folder: &SampleFolder,
    highlighters: &Highlighters<'_>,
    on_progress: OnProgress<'_>,
) -> Result<(Vec<Coverage>, Vec<UnusableFile>), FidelityError> {
    let grammars = highlighters.inputs.grammars.select(grammars)?;
    let found = folder.samples(&grammars, &highlighters.inputs.grammars)?;
    highlighters.prepare(&Adapter::Tracer, on_progress)?;
    let measured = on_all_cores("measuring", &grammars, on_progress, |grammar| {
        let mut tracer = Tracer::connect(highlighters);
        let mut coverage = Coverage::start(grammar, &mut tracer)??;
        for sample in found.samples.iter().filter(|sample| sample.grammar == *grammar) {
            let (name, text) =
                (sample.path.display().to_string(), SampleText::read(&sample.path)?.text);
            let request = HighlightRequest { sample: &name, grammar, themes: &[], source: &text };
            let (_, trace) =
                tracer.ask(request, &Questions { steps: true, ..Questions::default() })??;
            coverage.note(&trace.steps);
        }
        Ok::<_, FidelityError>(coverage)
    })?;
    Ok((measured, found.unusable))
}
