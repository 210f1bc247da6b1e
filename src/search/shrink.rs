//! [`shrink`] makes a failing input small, by delta debugging.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, RandomState};
use std::iter;
use std::ops::Range;

pub(crate) trait Shrinkable: Hash + Sized {
    /// Inputs that are simpler than this one. Those that leave out the most come first.
    fn simpler(&self) -> impl Iterator<Item = Self>;
}

/// Replaces `input` with simpler ones until none of those fails.
///
/// `first_failing` gets up to `batch_size` candidates at a time. It returns the index of one that
/// still fails, with the input to go on from, which is usually that candidate.
pub(crate) fn shrink<T: Shrinkable, E>(
    mut input: T,
    batch_size: usize,
    mut first_failing: impl FnMut(&[T]) -> Result<Shrunk<T>, E>,
) -> Result<T, E> {
    let (hasher, mut rejected) = (RandomState::new(), HashSet::new());
    // After a success, the earlier candidates resemble ones that were just rejected. So the next
    // round resumes at the same position and tries those last.
    let mut start = 0;
    loop {
        let numbered = || input.simpler().enumerate();
        let mut candidates = numbered().skip(start).chain(numbered().take(start));
        let (position, simpler) = loop {
            let untried =
                candidates.by_ref().filter(|(_, it)| rejected.insert(hasher.hash_one(it)));
            let (positions, batch): (Vec<_>, Vec<_>) = untried.take(batch_size).unzip();
            let outcome = if batch.is_empty() { Shrunk::Stop } else { first_failing(&batch)? };
            match outcome {
                Shrunk::No => {}
                Shrunk::Stop => break (0, None),
                Shrunk::To(index, simpler) => {
                    for untested in &batch[index + 1..] {
                        rejected.remove(&hasher.hash_one(untested));
                    }
                    break (positions[index], Some(simpler));
                }
            }
        };
        drop(candidates);
        let Some(simpler) = simpler else { return Ok(input) };
        (start, input) = (position, simpler);
    }
}

/// What came of trying a batch of candidates.
pub(crate) enum Shrunk<T> {
    /// The candidate at this index still fails, and shrinking goes on from this input.
    To(usize, T),
    /// None of them fails.
    No,
    /// There is no time to try them.
    Stop,
}

/// The ranges to try leaving out of a list of `length` items: halves, quarters, and so on down to
/// single items.
pub(crate) fn runs_to_remove(length: usize) -> impl Iterator<Item = Range<usize>> {
    let half = |size: usize| size.div_ceil(2).max(1);
    let sizes = iter::successors(Some(half(length)), move |&size| (size > 1).then(|| half(size)));
    sizes.flat_map(move |size| (0..length).step_by(size).map(move |at| at..length.min(at + size)))
}

/// `items` without each of those ranges in turn.
pub(crate) fn without_runs<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    runs_to_remove(items.len()).map(move |run| [&items[..run.start], &items[run.end..]].concat())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::testing::seeded;

    impl Shrinkable for Vec<u8> {
        fn simpler(&self) -> impl Iterator<Item = Self> {
            without_runs(self.clone())
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_what_the_failure_needs_is_left(
            filler in prop::array::uniform3(prop::collection::vec(2..9_u8, 0..30)),
            batch_size in 1..9_usize,
        ) {
            let input = [&filler[0][..], &[0], &filler[1], &[1], &filler[2]].concat();
            let smallest = shrink(input, batch_size, |batch| {
                let index = batch.iter().position(|it| it.contains(&0) && it.contains(&1));
                Ok::<_, ()>(index.map_or(Shrunk::No, |at| Shrunk::To(at, batch[at].clone())))
            });
            prop_assert_eq!(smallest, Ok(vec![0, 1]));
        }
    }
}
