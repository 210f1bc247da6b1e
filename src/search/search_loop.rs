//! A [`Search`] sends generated inputs to both sides, and keeps one small finding for each cause.

use std::time::{Duration, Instant};

use super::shrink::{Shrinkable, Shrunk, shrink};

/// How long one finding may be shrunk.
const MAX_SHRINKING: Duration = Duration::from_secs(20);

/// Says how the subject and the oracle disagree on an input.
pub(crate) trait Comparator {
    type Input: Shrinkable;
    /// One way in which they disagree on one input.
    type Finding: Clone;
    type Error;

    fn compare(
        &mut self,
        inputs: &[Self::Input],
        time_left: Duration,
    ) -> Result<Vec<Self::Finding>, Self::Error>;

    /// For each of `inputs`, the finding that has the same symptom as `like`, if there is one.
    fn reproduce(
        &mut self,
        inputs: &[Self::Input],
        like: &Self::Finding,
    ) -> Result<Vec<Option<Self::Finding>>, Self::Error>;

    fn input_of(finding: &Self::Finding) -> Self::Input;

    /// Whether `other` has the cause of `known`, which is one of `all` the findings so far.
    fn is_same_cause(
        &self,
        known: &Self::Finding,
        other: &Self::Finding,
        all: &[Self::Finding],
    ) -> bool;

    /// How many inputs to pass to `reproduce` at once.
    fn batch_size(&self) -> usize {
        1
    }

    /// Whether `all` has so many findings like this one that it is not worth shrinking.
    fn has_enough(&self, _like: &Self::Finding, _all: &[Self::Finding]) -> bool {
        false
    }

    /// Whether there is time for another step of shrinking.
    fn may_shrink(&self, _finding: &Self::Finding) -> bool {
        true
    }

    /// Whether the finding can be reported even if the search ends before
    /// [`confirm`](Self::confirm).
    fn is_certain(_finding: &Self::Finding) -> bool {
        true
    }

    /// The finding to report for `original`, which has been shrunk to `smallest`. It is `None` if a
    /// second look shows that nothing is wrong.
    fn confirm(
        &mut self,
        smallest: &Self::Finding,
        _original: &Self::Finding,
    ) -> Result<Option<Self::Finding>, Self::Error> {
        Ok(Some(smallest.clone()))
    }
}

/// Generates inputs. It may use what the comparator has seen.
pub(crate) trait Generator<C: Comparator> {
    /// Returns `None` to end the search. With no time left, it gives only what must still be tried.
    fn next_batch(
        &mut self,
        comparator: &mut C,
        time_left: Duration,
    ) -> Result<Option<Vec<C::Input>>, C::Error>;
}

pub(crate) struct Search<C: Comparator> {
    pub(crate) comparator: C,
    /// Every finding that has been shrunk. Later ones may show that some have the same cause.
    pub(crate) findings: Vec<C::Finding>,
    /// How many findings were not examined, because there were enough like them.
    pub(crate) passed_over: usize,
    /// For each of `findings`, how many failing inputs had its cause.
    pub(crate) occurrences: Vec<usize>,
}

impl<C: Comparator> Search<C> {
    pub(crate) fn new(comparator: C) -> Self {
        Self { comparator, findings: Vec::new(), passed_over: 0, occurrences: Vec::new() }
    }

    /// Searches for about `time`. After an error, such as Ctrl-C, the findings so far are kept.
    pub(crate) fn run(
        &mut self,
        generator: &mut impl Generator<C>,
        time: Duration,
    ) -> Result<(), C::Error> {
        let started = Instant::now();
        let time_left = || time.saturating_sub(started.elapsed());
        while let Some(inputs) = generator.next_batch(&mut self.comparator, time_left())? {
            for finding in self.comparator.compare(&inputs, time_left())? {
                self.examine(&finding)?;
            }
        }
        Ok(())
    }

    /// The smallest finding for each cause, as measured by `size`.
    pub(crate) fn distinct(&self, size: impl Fn(&C::Finding) -> usize) -> Vec<&C::Finding> {
        let mut by_size = Vec::from_iter(&self.findings);
        by_size.sort_by_key(|finding| size(finding));
        let mut distinct: Vec<&C::Finding> = Vec::new();
        for finding in by_size {
            let is_same =
                |known: &&C::Finding| self.comparator.is_same_cause(known, finding, &self.findings);
            if !distinct.iter().any(is_same) {
                distinct.push(finding);
            }
        }
        distinct
    }

    /// The index of the first finding with the same cause as this one.
    fn known_as(&self, finding: &C::Finding) -> Option<usize> {
        let all = &self.findings;
        all.iter().position(|known| self.comparator.is_same_cause(known, finding, all))
    }

    fn is_known(&self, finding: &C::Finding) -> bool {
        self.known_as(finding).is_some()
    }

    fn keep(&mut self, finding: Option<C::Finding>) {
        self.findings.extend(finding);
        self.occurrences.resize(self.findings.len(), 1);
    }

    fn examine(&mut self, original: &C::Finding) -> Result<(), C::Error> {
        if let Some(index) = self.known_as(original) {
            self.occurrences[index] += 1;
            return Ok(());
        }
        if self.comparator.has_enough(original, &self.findings) {
            self.passed_over += 1;
            return Ok(());
        }
        let mut smallest = original.clone();
        let confirmed =
            self.shrink(&mut smallest).and_then(|()| self.comparator.confirm(&smallest, original));
        match confirmed {
            Ok(finding) => self.keep(finding),
            Err(error) => {
                self.keep(C::is_certain(original).then_some(smallest));
                return Err(error);
            }
        }
        Ok(())
    }

    /// Changes `finding` in place, so that an error leaves it as far as it has been shrunk.
    fn shrink(&mut self, finding: &mut C::Finding) -> Result<(), C::Error> {
        let started = Instant::now();
        let shrunk = shrink(C::input_of(finding), self.comparator.batch_size(), |candidates| {
            if started.elapsed() >= MAX_SHRINKING || !self.comparator.may_shrink(finding) {
                return Ok(Shrunk::Stop);
            }
            let mut found = self.comparator.reproduce(candidates, finding)?.into_iter().enumerate();
            // Shrinking must not turn a new cause into one that is already known.
            let new =
                found.find_map(|(index, it)| Some((index, it.filter(|it| !self.is_known(it))?)));
            Ok(new.map_or(Shrunk::No, |(index, smaller)| {
                *finding = smaller;
                Shrunk::To(index, C::input_of(finding))
            }))
        });
        shrunk.map(drop)
    }
}
