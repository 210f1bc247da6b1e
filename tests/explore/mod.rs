//! `explore` and its model.

mod engine;
mod shipped;
