//! The [`ScreenGenerator`] gives the inputs of the corpus, and then random ones from the families.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::vec;

use fastrand::Rng;

use super::comparator::ScreenComparator;
use super::error::ScreenHuntError;
use super::families::{Families, fill_in};
use super::input::ScreenInput;
use crate::data::screens::GridSize;
use crate::search::{Comparator, Generator};

const TEXT: &str = "{a|bc|defgh|ij\r\nkl}";
const POSITION: &str = "\x1b[{row};{column}H";
/// Text shows what a sequence erases or moves, so many inputs start with some.
const OPENING: &str = "{||abc\r|abc\r\ndef\r\nghi\x1b[2;2H}";
/// A last letter shows the state that the cursor's position does not, such as a pending wrap.
const ENDING: &str = "{|q|q|\x1b[Hq}";

pub(super) struct ScreenGenerator<'a> {
    pub(super) families: &'a Families,
    pub(super) sizes: &'a [GridSize],
    /// What is left of the corpus, which all searches share.
    pub(super) corpus: &'a Mutex<vec::IntoIter<ScreenInput>>,
    pub(super) random: Rng,
    /// The first batch is given even if the time is up, so that a very short hunt compares something.
    pub(super) has_begun: bool,
}

impl ScreenGenerator<'_> {
    fn next_input(&mut self) -> Result<ScreenInput, ScreenHuntError> {
        if let Some(recorded) = self.corpus.lock().unwrap_or_else(PoisonError::into_inner).next() {
            return Ok(recorded);
        }
        let random = &mut self.random;
        let families = Vec::from_iter((0..random.usize(1..=3)).map(|_| self.families.pick(random)));
        let mut templates = vec![("", OPENING)];
        // The smaller of two numbers favours short inputs, which meet fewer causes at once.
        for _ in 0..random.usize(3..=12).min(random.usize(3..=12)) {
            let (family, own) = families[random.usize(..families.len())];
            templates.push(match random.u8(..10) {
                0 | 1 => ("", TEXT),
                2 | 3 => ("", POSITION),
                _ => (family, &own[random.usize(..own.len())]),
            });
        }
        templates.push(("", ENDING));
        let mut pieces = Vec::new();
        for (family, template) in templates {
            let bad = |flaw| ScreenHuntError::BadFamily { family: family.into(), flaw };
            pieces.extend(fill_in(template, random).map_err(bad)?);
        }
        Ok(ScreenInput::new(self.sizes[random.usize(..self.sizes.len())], pieces))
    }
}

impl Generator<ScreenComparator<'_, '_>> for ScreenGenerator<'_> {
    fn next_batch(
        &mut self,
        comparator: &mut ScreenComparator<'_, '_>,
        time_left: Duration,
    ) -> Result<Option<Vec<ScreenInput>>, ScreenHuntError> {
        let has_begun = std::mem::replace(&mut self.has_begun, true);
        if (has_begun && time_left.is_zero()) || comparator.is_called_off() {
            return Ok(None);
        }
        (0..comparator.batch_size()).map(|_| self.next_input().map(Some)).collect()
    }
}
