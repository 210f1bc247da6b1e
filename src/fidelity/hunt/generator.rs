//! The [`SourceGenerator`] of one grammar: its samples, real files, aimed sources and mutants.

use std::iter::Cycle;
use std::slice::Iter;
use std::time::Duration;
use std::{mem, vec};

use fastrand::Rng;

use super::comparator::TokenComparator;
use super::mutate::mutate;
use crate::FileError;
use crate::data::tokens::HuntCounts;
use crate::fidelity::error::FidelityError;
use crate::fidelity::samples::{Sample, SampleText};
use crate::fidelity::source_input::{SourceInput, SourceOrigin};
use crate::search::Generator;
use crate::support::files;

const MUTANTS_PER_ROUND: usize = 12;

pub(super) struct SourceGenerator<'a> {
    /// These come first, and are compared even in a turn's extension.
    required: vec::IntoIter<SourceInput>,
    pub(super) corpus: Iter<'a, &'a Sample>,
    /// Only corpus files are generated until the time left drops to this.
    half_time: Duration,
    themes: Cycle<Iter<'a, String>>,
    random: Rng,
    has_begun: bool,
}

impl<'a> SourceGenerator<'a> {
    /// `themes` must not be empty.
    pub(super) fn new(
        samples: &[&Sample],
        corpus: &'a [&'a Sample],
        themes: &'a [String],
        time: Duration,
        random: Rng,
    ) -> Result<Self, FileError> {
        let mut required = Vec::new();
        if samples.is_empty() {
            // This shows that the oracle works at all.
            let origin = SourceOrigin::Sample("a source".into());
            required
                .push(SourceInput { origin, ..SourceInput::generated("x\n".into(), &themes[0]) });
        }
        for Sample { path, .. } in samples {
            let (source, origin) =
                (SampleText::read(path)?.text, SourceOrigin::Sample(files::display(path)));
            required.extend(themes.iter().take(2).map(|theme| SourceInput {
                source: source.clone(),
                theme: theme.clone(),
                origin: origin.clone(),
            }));
        }
        let (required, themes) = (required.into_iter(), themes.iter().cycle());
        Ok(Self {
            required,
            corpus: corpus.iter(),
            half_time: time / 2,
            themes,
            random,
            has_begun: false,
        })
    }

    fn next_file(&mut self, theme: &str) -> Result<Option<SourceInput>, FileError> {
        let Some(Sample { path, .. }) = self.corpus.next() else { return Ok(None) };
        let (source, origin) = (SampleText::read(path)?.text, SourceOrigin::Corpus(path.clone()));
        Ok(Some(SourceInput { source, theme: theme.into(), origin }))
    }
}

impl Generator<TokenComparator<'_>> for SourceGenerator<'_> {
    fn next_batch(
        &mut self,
        comparator: &mut TokenComparator<'_>,
        time_left: Duration,
    ) -> Result<Option<Vec<SourceInput>>, FidelityError> {
        let (turn, inputs) = (comparator.turn, comparator.counts.inputs);
        let must_begin = !self.has_begun && (turn.is_first || !turn.is_hunt_over());
        self.has_begun = true;
        if turn.is_over() && !must_begin {
            // Comparing nothing reports the breakdowns that came up during shrinking.
            return Ok(comparator.has_waiting_breakdowns().then(Vec::new));
        }
        if let Some(input) = self.required.next() {
            return Ok(Some(vec![input]));
        }
        let theme = self.themes.next().expect("there is a theme");
        if time_left > self.half_time
            && let Some(file) = self.next_file(theme)?
        {
            return Ok(Some(vec![file]));
        }
        let is_finished = time_left.is_zero() && inputs >= HuntCounts::ENOUGH_INPUTS;
        if is_finished || comparator.fails_on_empty_source {
            return Ok((is_finished && comparator.has_waiting_breakdowns()).then(Vec::new));
        }
        let file = self.next_file(theme)?;
        let mut sources = mem::take(&mut comparator.aimed);
        let plain = ["x\n".to_owned()];
        let parents = if comparator.kept.is_empty() { &plain[..] } else { &comparator.kept };
        sources.extend((0..MUTANTS_PER_ROUND).map(|_| mutate(parents, &mut self.random)));
        let generated = sources.into_iter().map(|source| SourceInput::generated(source, theme));
        Ok(Some(file.into_iter().chain(generated).collect()))
    }
}
