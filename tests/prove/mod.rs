//! `prove`.

mod false_catches;
mod outcomes;
