//! A [`ScreenInput`] for a fresh terminal, and the simpler ones to try in its place.

use std::hash::{Hash, Hasher};

use super::names::Label;
use super::piece::{Csi, InputPiece, Parameter, Relative};
use crate::data::screens::GridSize;
use crate::search::{Shrinkable, without_runs};

/// In a longer input it is not yet worth simplifying single pieces.
const MAX_PIECES_TO_SIMPLIFY: usize = 12;
const PLAIN_TEXT: &str = "x";

#[derive(Debug, Clone)]
pub(super) struct ScreenInput {
    pub(super) size: GridSize,
    pub(super) pieces: Vec<InputPiece>,
    /// For each piece, the move that would put the cursor where that piece leaves it. It is empty
    /// until the oracle has seen the input.
    pub(super) moves: Vec<InputPiece>,
}

impl ScreenInput {
    pub(super) fn new(size: GridSize, pieces: Vec<InputPiece>) -> Self {
        Self { size, pieces, moves: Vec::new() }
    }

    pub(super) fn text(&self) -> String {
        self.pieces.iter().map(|piece| piece.text_at(self.size)).collect()
    }

    pub(super) fn without(&self, index: usize) -> Self {
        Self::new(self.size, [&self.pieces[..index], &self.pieces[index + 1..]].concat())
    }

    /// The labels of its pieces in order, each once.
    pub(super) fn labels(&self) -> Vec<Label> {
        let mut labels = Vec::new();
        for label in self.pieces.iter().flat_map(Label::of) {
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        labels
    }

    fn with(&self, index: usize, piece: InputPiece) -> Self {
        let mut pieces = self.pieces.clone();
        pieces[index] = piece;
        Self::new(self.size, pieces)
    }

    /// A piece that only sets the scene gives way to a plain move or a plain letter. The sequences
    /// that are left are then those that matter, whichever input the cause was first met in.
    fn stand_ins(&self, index: usize) -> Vec<InputPiece> {
        let piece = &self.pieces[index];
        match piece.is_move() || Label::of(piece).is_empty() {
            true => Vec::new(),
            false => self.moves.get(index).cloned().into_iter().chain([plain_text()]).collect(),
        }
    }
}

impl Hash for ScreenInput {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, &self.pieces).hash(state);
    }
}

impl Shrinkable for ScreenInput {
    fn simpler(&self) -> impl Iterator<Item = Self> {
        let shorter = without_runs(self.pieces.clone()).map(|pieces| Self::new(self.size, pieces));
        let count = self.pieces.len();
        let indexes = 0..if count <= MAX_PIECES_TO_SIMPLIFY { count } else { 0 };
        let replaced = indexes.flat_map(move |index| {
            let pieces = self.stand_ins(index).into_iter().chain(simpler(&self.pieces[index]));
            pieces.map(move |piece| self.with(index, piece))
        });
        shorter.chain(replaced)
    }
}

fn plain_text() -> InputPiece {
    InputPiece::Text(PLAIN_TEXT.into())
}

fn simpler(piece: &InputPiece) -> Vec<InputPiece> {
    match piece {
        InputPiece::Control(_) => Vec::new(),
        InputPiece::Text(text) if text == PLAIN_TEXT => Vec::new(),
        InputPiece::Text(text) => {
            let shorter = without_runs(text.chars().collect()).filter(|rest| !rest.is_empty());
            let shorter = shorter.map(|rest| InputPiece::Text(rest.into_iter().collect()));
            [plain_text()].into_iter().chain(shorter).collect()
        }
        InputPiece::Csi(csi) => {
            let with = |parameters| InputPiece::Csi(Csi { parameters, ..csi.clone() });
            simpler_parameters(csi).into_iter().map(with).collect()
        }
    }
}

fn simpler_parameters(csi: &Csi) -> Vec<Vec<Parameter>> {
    if csi.is_list() {
        let fewer = without_runs(csi.orders()).filter(|orders| !orders.is_empty());
        return fewer.map(|orders| orders.concat()).collect();
    }
    // In these a number is a choice, so another number would be another sequence.
    if matches!(csi.end.as_str(), "J" | "K" | "g") {
        return Vec::new();
    }
    let each = csi.parameters.iter().enumerate().flat_map(|(index, parameter)| {
        simpler_numbers(parameter).into_iter().map(move |number| {
            let mut parameters = csi.parameters.clone();
            parameters[index] = number;
            parameters
        })
    });
    each.collect()
}

/// Small numbers are the simplest, and after them the grid's own size.
fn simpler_numbers(parameter: &Parameter) -> Vec<Parameter> {
    let (value, edge) = match parameter {
        Parameter::Literal(digits) if digits.is_empty() => return Vec::new(),
        Parameter::Literal(digits) => (digits.parse().unwrap_or(usize::MAX), None),
        Parameter::Relative(Relative(axis, offset)) => {
            (usize::MAX, (*offset != 0).then_some(Parameter::Relative(Relative(*axis, 0))))
        }
    };
    let small = (1..value.min(4)).map(|number| Parameter::Literal(number.to_string()));
    small.chain(edge).collect()
}
