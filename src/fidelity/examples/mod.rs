//! Small tests that bring their own grammars: made up, shipped, or from vscode-textmate's own suite.

mod batch;
mod comparator;
mod cycles;
mod example;
mod features;
mod findings;
mod generator;
mod hunt;
mod simpler;
mod test_file;

pub(crate) use features::{FEATURE_PREFIX, held_features};
pub(crate) use findings::GrammarFinding;
pub(crate) use hunt::GrammarHuntPlan;
pub(crate) use test_file::TestFile;
