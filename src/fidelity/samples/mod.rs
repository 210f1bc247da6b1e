//! The source files that exercise grammars, and how they are found.

mod extensions;
mod folder;
mod sample;

pub(crate) use folder::{SampleFolder, SampleSet};
pub(crate) use sample::{Sample, SampleText};
