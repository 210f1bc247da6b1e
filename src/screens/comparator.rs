//! The [`ScreenComparator`] of one search. It decides which wrong screens are worth shrinking.

use std::thread;
use std::time::Duration;

use super::causes::Mismatch;
use super::error::ScreenHuntError;
use super::input::Input;
use super::piece::Piece;
use super::referee::{Referee, Ruling};
use crate::search::Comparator;

/// How long a new cause may still be shrunk once the hunt's time is up.
const OVERTIME: Duration = Duration::from_secs(10);
/// A mismatch with more pieces than this was not shrunk to its end, and is not examined further.
const MAX_EXAMINED_PIECES: usize = 12;

pub(super) struct ScreenComparator<'a, 'c> {
    referee: &'a Referee<'a, 'c>,
    time: Duration,
    batch_size: usize,
    new_inputs: usize,
    /// How many candidates it has tried for mismatches that a known cause may explain.
    spent_on_explained: usize,
}

impl<'a, 'c> ScreenComparator<'a, 'c> {
    pub(super) fn new(referee: &'a Referee<'a, 'c>, time: Duration, batch_size: usize) -> Self {
        Self { referee, time, batch_size, new_inputs: 0, spent_on_explained: 0 }
    }

    pub(super) fn is_called_off(&self) -> bool {
        self.referee.knowledge().is_called_off
    }

    /// Whether it has all that some known cause needs. It may still have another cause.
    fn is_explained(&self, mismatch: &Mismatch) -> bool {
        let (cause, knowledge) = (mismatch.full_cause(), self.referee.knowledge());
        knowledge.shrunk.iter().any(|known| known.cause(&knowledge.working).is_part_of(&cause))
    }

    fn is_known(&self, mismatch: &Mismatch) -> bool {
        let cause = mismatch.full_cause();
        self.referee.knowledge().shrunk.iter().any(|known| known.full_cause().is_same_as(&cause))
    }

    fn overtime(&self) -> Duration {
        self.referee.started.elapsed().saturating_sub(self.time)
    }
}

impl Comparator for ScreenComparator<'_, '_> {
    type Input = Input;
    type Finding = Mismatch;
    type Error = ScreenHuntError;

    fn compare(&mut self, inputs: &[Input], _: Duration) -> Result<Vec<Mismatch>, Self::Error> {
        self.new_inputs += inputs.len();
        let found = side_by_side(inputs, |input| self.referee.try_new(input))?;
        Ok(found.into_iter().flatten().collect())
    }

    fn reproduce(
        &mut self,
        inputs: &[Input],
        like: &Mismatch,
    ) -> Result<Vec<Option<Mismatch>>, Self::Error> {
        let is_explained = self.is_explained(like);
        let allowed = if is_explained { Duration::ZERO } else { OVERTIME };
        if self.is_known(like) || self.overtime() > allowed || self.is_called_off() {
            return Ok(Vec::new());
        }
        self.spent_on_explained += if is_explained { inputs.len() } else { 0 };
        let found = side_by_side(inputs, |input| self.referee.try_simpler(input))?;
        let is_alike = |other: &Mismatch| {
            // Shrinking must not slip from a new cause to one that is known.
            other.actual.is_ok() == like.actual.is_ok()
                && (is_explained || !self.is_explained(other))
        };
        Ok(found.into_iter().map(|mismatch| mismatch.filter(is_alike)).collect())
    }

    fn input_of(mismatch: &Mismatch) -> Input {
        mismatch.input.clone()
    }

    /// A cause is known only once its input has been shrunk.
    fn is_same_cause(&self, known: &Mismatch, other: &Mismatch, _: &[Mismatch]) -> bool {
        other.shrunk_after.is_some() && known.full_cause().is_same_as(&other.full_cause())
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }

    /// Most wrong screens come from known causes. Those that may do so get half of the effort, so
    /// that they neither crowd out new inputs nor hide a cause that needs the same sequences.
    fn has_enough(&self, like: &Mismatch, _: &[Mismatch]) -> bool {
        self.is_explained(like)
            && (self.spent_on_explained > self.new_inputs || !self.overtime().is_zero())
    }

    fn confirm(
        &mut self,
        smallest: &Mismatch,
        _: &Mismatch,
    ) -> Result<Option<Mismatch>, Self::Error> {
        let was_cut_short = !self.overtime().is_zero() && self.is_explained(smallest);
        if was_cut_short || self.is_known(smallest) {
            return Ok(None);
        }
        let Ruling::Wrong(mut mismatch) = self.referee.rule_on(&smallest.input)? else {
            self.referee.knowledge().counts.unrepeatable += 1;
            // An adapter that has crashed once has crashed, whether or not it does so again.
            return Ok(smallest.actual.is_err().then(|| smallest.clone()));
        };
        let (input, actual) = (&smallest.input, mismatch.actual.clone());
        if let (Ok(actual), ..=MAX_EXAMINED_PIECES) = (&*actual, input.pieces.len()) {
            let pieces = input.pieces.iter().enumerate();
            for (index, _) in pieces.filter(|(_, piece)| !matches!(piece, Piece::Text(_))) {
                mismatch
                    .as_if_without
                    .extend(self.referee.label_if_without(input, index, actual, true)?);
            }
        }
        mismatch.shrunk_after = Some(self.referee.started.elapsed());
        self.referee.knowledge().shrunk.push(mismatch.clone());
        Ok(Some(mismatch))
    }
}

/// Does `work` for all of `inputs` at once, so that their requests share a tick.
fn side_by_side<T: Send>(
    inputs: &[Input],
    work: impl Fn(&Input) -> Result<T, ScreenHuntError> + Sync,
) -> Result<Vec<T>, ScreenHuntError> {
    let Some((first, others)) = inputs.split_first() else { return Ok(Vec::new()) };
    thread::scope(|scope| {
        let threads = Vec::from_iter(others.iter().map(|input| scope.spawn(|| work(input))));
        let first = work(first);
        let others =
            threads.into_iter().map(|thread| thread.join().expect("comparing does not panic"));
        [first].into_iter().chain(others).collect()
    })
}
