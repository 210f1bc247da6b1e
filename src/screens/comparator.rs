//! The [`ScreenComparator`] of one search. It decides which wrong screens are worth shrinking.

use std::thread;
use std::time::Duration;

use super::causes::WrongScreen;
use super::error::ScreenHuntError;
use super::input::ScreenInput;
use super::referee::{Referee, Ruling};
use crate::search::Comparator;

/// How long a new cause may still be shrunk once the hunt's time is up.
const OVERTIME: Duration = Duration::from_secs(10);
/// Once shrinking has led back to a cause this often, it probably explains any input that has it.
const MAX_REPEATS: usize = 2;
/// Such inputs are still shrunk now and then: one candidate is tried for this many new inputs.
const INPUTS_PER_SPARE_CANDIDATE: usize = 4;

pub(super) struct ScreenComparator<'a, 'c> {
    referee: &'a Referee<'a, 'c>,
    time: Duration,
    batch_size: usize,
    new_inputs: usize,
    /// How many candidates it has tried for mismatches that a known cause probably explains.
    spent_on_explained: usize,
}

impl<'a, 'c> ScreenComparator<'a, 'c> {
    pub(super) fn new(referee: &'a Referee<'a, 'c>, time: Duration, batch_size: usize) -> Self {
        Self { referee, time, batch_size, new_inputs: 0, spent_on_explained: 0 }
    }

    pub(super) fn is_called_off(&self) -> bool {
        self.referee.knowledge().is_called_off
    }

    /// If it has all that some known cause needs, the most repeats of such a cause.
    fn repeats(&self, mismatch: &WrongScreen) -> Option<usize> {
        let (cause, knowledge) = (mismatch.full_cause(), self.referee.knowledge());
        let known = knowledge.shrunk.iter();
        let explaining =
            known.filter(|(known, _)| known.cause(&knowledge.working).is_part_of(&cause));
        explaining.map(|(_, repeats)| *repeats).max()
    }

    /// The index of the known mismatch that has just its cause.
    fn known_index(&self, mismatch: &WrongScreen) -> Option<usize> {
        let (cause, knowledge) = (mismatch.full_cause(), self.referee.knowledge());
        knowledge.shrunk.iter().position(|(known, _)| known.full_cause().is_same_as(&cause))
    }

    fn overtime(&self) -> Duration {
        self.referee.started.elapsed().saturating_sub(self.time)
    }
}

impl Comparator for ScreenComparator<'_, '_> {
    type Input = ScreenInput;
    type Finding = WrongScreen;
    type Error = ScreenHuntError;

    fn compare(
        &mut self,
        inputs: &[ScreenInput],
        _: Duration,
    ) -> Result<Vec<WrongScreen>, Self::Error> {
        self.new_inputs += inputs.len();
        let found = side_by_side(inputs, |input| self.referee.try_new(input))?;
        Ok(found.into_iter().flatten().collect())
    }

    fn reproduce(
        &mut self,
        inputs: &[ScreenInput],
        like: &WrongScreen,
    ) -> Result<Vec<Option<WrongScreen>>, Self::Error> {
        let repeats = self.repeats(like);
        let allowed = if repeats.is_some() { Duration::ZERO } else { OVERTIME };
        if self.known_index(like).is_some() || self.overtime() > allowed || self.is_called_off() {
            return Ok(Vec::new());
        }
        self.spent_on_explained += if repeats >= Some(MAX_REPEATS) { inputs.len() } else { 0 };
        let found = side_by_side(inputs, |input| self.referee.try_simpler(input))?;
        let is_alike = |other: &WrongScreen| other.actual.is_ok() == like.actual.is_ok();
        Ok(found.into_iter().map(|mismatch| mismatch.filter(is_alike)).collect())
    }

    fn input_of(mismatch: &WrongScreen) -> ScreenInput {
        mismatch.input.clone()
    }

    /// A cause is known only once its input has been shrunk.
    fn is_same_cause(&self, known: &WrongScreen, other: &WrongScreen, _: &[WrongScreen]) -> bool {
        other.shrunk_after.is_some() && known.full_cause().is_same_as(&other.full_cause())
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }

    /// Most wrong screens come from known causes. They must not crowd out new inputs, nor hide
    /// another cause that needs the same sequences.
    fn has_enough(&self, like: &WrongScreen, _: &[WrongScreen]) -> bool {
        let has_spare_effort =
            INPUTS_PER_SPARE_CANDIDATE * self.spent_on_explained < self.new_inputs;
        self.repeats(like) >= Some(MAX_REPEATS) && !has_spare_effort
    }

    fn confirm(
        &mut self,
        smallest: &WrongScreen,
        _: &WrongScreen,
    ) -> Result<Option<WrongScreen>, Self::Error> {
        if let Some(index) = self.known_index(smallest) {
            self.referee.knowledge().shrunk[index].1 += 1;
            return Ok(None);
        }
        let was_cut_short = !self.overtime().is_zero() || self.is_called_off();
        if was_cut_short && self.repeats(smallest).is_some() {
            return Ok(None);
        }
        let Ruling::Wrong(mut mismatch) = self.referee.rule_on(&smallest.input)? else {
            self.referee.knowledge().counts.unrepeatable += 1;
            // An adapter that has crashed once has crashed, whether or not it does so again.
            return Ok(smallest.actual.is_err().then(|| smallest.clone()));
        };
        mismatch.as_if_without = self.referee.as_if_without(&mismatch)?;
        mismatch.shrunk_after = Some(self.referee.started.elapsed());
        self.referee.knowledge().shrunk.push((mismatch.clone(), 0));
        Ok(Some(mismatch))
    }
}

/// Does `work` for all of `inputs` at once, so that their requests share a tick.
fn side_by_side<T: Send>(
    inputs: &[ScreenInput],
    work: impl Fn(&ScreenInput) -> Result<T, ScreenHuntError> + Sync,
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
