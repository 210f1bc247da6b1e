//! Names the rule of a grammar, or of a theme, that lies behind a mismatch.

mod place;
mod tracer;

pub(crate) use place::Place;
pub(crate) use tracer::{
    AimLimits, Learning, PlaceClues, Questions, Suspect, Tracer, TracerAnswers,
};
