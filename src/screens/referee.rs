//! The [`Referee`] compares the terminal with the oracle, for all the searches of one hunt.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::causes::WrongScreen;
use super::error::ScreenHuntError;
use super::input::ScreenInput;
use super::names::Label;
use super::oracle::ScreenOracle;
use super::piece::InputPiece;
use super::protocol::ScreenRequest;
use super::terminal::TerminalUnderTest;
use crate::data::screens::{Grid, ScreenCounts};

/// Shrinking often ends in the same few short inputs, so their results are remembered.
const MAX_REMEMBERED_PIECES: usize = 6;
const MAX_REMEMBERED: usize = 4000;

/// `'c` is how long the connections to adapters last.
pub(super) struct Referee<'a, 'c> {
    pub(super) oracle: &'a ScreenOracle<'c>,
    pub(super) terminal: &'a TerminalUnderTest<'c>,
    pub(super) started: Instant,
    knowledge: Mutex<Knowledge>,
}

/// What the hunt has learnt so far.
#[derive(Default)]
pub(super) struct Knowledge {
    pub(super) counts: ScreenCounts,
    /// The mismatches that have been shrunk, each with how often shrinking has led to it again.
    pub(super) shrunk: Vec<(WrongScreen, usize)>,
    /// The sequences that have had their effect on a screen that was right.
    pub(super) working: BTreeSet<Label>,
    /// Whether a search has ended in an error, so that the others should end too.
    pub(super) is_called_off: bool,
    remembered: HashMap<ScreenRequest, Option<WrongScreen>>,
}

pub(super) enum Ruling {
    Undecided,
    Right(Grid),
    Wrong(WrongScreen),
}

impl<'a, 'c> Referee<'a, 'c> {
    pub(super) fn new(oracle: &'a ScreenOracle<'c>, terminal: &'a TerminalUnderTest<'c>) -> Self {
        Self { oracle, terminal, started: Instant::now(), knowledge: Mutex::default() }
    }

    pub(super) fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.knowledge.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks both sides.
    pub(super) fn rule_on(&self, input: &ScreenInput) -> Result<Ruling, ScreenHuntError> {
        let request = request_for(input);
        let Ok((expected, notes)) = self.oracle.expect(&request)? else {
            return Ok(Ruling::Undecided);
        };
        let actual = self.terminal.screen(&request)?;
        self.knowledge().counts.screens += 1;
        if actual.as_ref().is_ok_and(|actual| actual.looks_like(&expected)) {
            return Ok(Ruling::Right(expected));
        }
        let mut bytes = 0;
        let moves = input.pieces.iter().map_while(|piece| {
            bytes += piece.text_at(input.size).len();
            let &(_, row, column) = notes.cursors.iter().find(|(after, ..)| *after >= bytes)?;
            Some(InputPiece::move_to(row, column, input.size))
        });
        Ok(Ruling::Wrong(WrongScreen {
            input: ScreenInput { moves: moves.collect(), ..input.clone() },
            expected: Arc::new(expected),
            actual: Arc::new(actual),
            had_pending_wrap: notes.had_pending_wrap,
            as_if_without: Vec::new(),
            shrunk_after: None,
        }))
    }

    /// Rules on a new input, counts it, and learns from it.
    pub(super) fn try_new(
        &self,
        input: &ScreenInput,
    ) -> Result<Option<WrongScreen>, ScreenHuntError> {
        match self.rule_on(input)? {
            Ruling::Undecided => self.knowledge().counts.undecided += 1,
            Ruling::Right(screen) => {
                self.knowledge().counts.inputs += 1;
                self.learn_what_works(input, &screen)?;
            }
            Ruling::Wrong(mismatch) => {
                let counts = &mut self.knowledge().counts;
                (counts.inputs, counts.wrong) = (counts.inputs + 1, counts.wrong + 1);
                return Ok(Some(mismatch));
            }
        }
        Ok(None)
    }

    /// Rules on a candidate in shrinking, from memory if possible.
    pub(super) fn try_simpler(
        &self,
        input: &ScreenInput,
    ) -> Result<Option<WrongScreen>, ScreenHuntError> {
        let request = request_for(input);
        if let Some(known) = self.knowledge().remembered.get(&request) {
            // The same text can be made of other pieces, and shrinking must go on from these.
            let with_pieces = |known: WrongScreen| match known.input.pieces == input.pieces {
                true => known,
                false => WrongScreen { input: input.clone(), ..known },
            };
            return Ok(known.clone().map(with_pieces));
        }
        let mismatch = if let Ruling::Wrong(it) = self.rule_on(input)? { Some(it) } else { None };
        if input.pieces.len() <= MAX_REMEMBERED_PIECES {
            let remembered = &mut self.knowledge().remembered;
            if remembered.len() >= MAX_REMEMBERED {
                remembered.clear();
            }
            remembered.insert(request, mismatch.clone());
        }
        Ok(mismatch)
    }

    /// The labels of the pieces without which the oracle gives the screen that the terminal gave.
    pub(super) fn as_if_without(
        &self,
        mismatch: &WrongScreen,
    ) -> Result<Vec<Label>, ScreenHuntError> {
        let (Ok(actual), true) = (&*mismatch.actual, mismatch.is_short()) else {
            return Ok(Vec::new());
        };
        let mut labels = Vec::new();
        for (index, piece) in mismatch.input.pieces.iter().enumerate() {
            let own = Label::of(piece);
            if !own.is_empty()
                && self
                    .expect_without(&mismatch.input, index)?
                    .is_some_and(|it| it.looks_like(actual))
            {
                labels.extend(own);
            }
        }
        Ok(labels)
    }

    fn expect_without(
        &self,
        input: &ScreenInput,
        index: usize,
    ) -> Result<Option<Grid>, ScreenHuntError> {
        Ok(self.oracle.expect(&request_for(&input.without(index)))?.ok().map(|(grid, _)| grid))
    }

    /// Looks at the last sequence in a right input that has not yet been seen to work.
    fn learn_what_works(&self, input: &ScreenInput, screen: &Grid) -> Result<(), ScreenHuntError> {
        let unproven = {
            let working = &self.knowledge().working;
            input
                .pieces
                .iter()
                .rposition(|piece| Label::of(piece).iter().any(|it| !working.contains(it)))
        };
        if let Some(index) = unproven
            && self.expect_without(input, index)?.is_some_and(|without| !without.looks_like(screen))
        {
            self.knowledge().working.extend(Label::of(&input.pieces[index]));
        }
        Ok(())
    }
}

fn request_for(input: &ScreenInput) -> ScreenRequest {
    ScreenRequest { size: input.size, input: input.text() }
}
