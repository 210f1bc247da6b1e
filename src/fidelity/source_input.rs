//! A [`SourceInput`]: one source under one theme, and the simpler ones that shrinking tries.

use std::path::PathBuf;

use crate::search::{Shrinkable, without_runs};

#[derive(Clone, Hash)]
pub(super) struct SourceInput {
    pub(super) source: String,
    pub(super) theme: String,
    pub(super) origin: SourceOrigin,
}

/// Decides what it means when the oracle fails on a source.
#[derive(Clone, Hash, PartialEq)]
pub(super) enum SourceOrigin {
    /// The project's sample of this name. An oracle failure is an error, as it is in a matrix.
    Sample(String),
    /// A file of a corpus. If the oracle fails, the file is skipped and reported.
    Corpus(PathBuf),
    /// A generated source. An oracle failure is only counted.
    Generated,
}

impl SourceInput {
    pub(super) fn generated(source: String, theme: &str) -> Self {
        Self { source, theme: theme.into(), origin: SourceOrigin::Generated }
    }
}

impl Shrinkable for SourceInput {
    /// Leaves out lines first, and then characters.
    fn simpler(&self) -> impl Iterator<Item = Self> {
        let lines = without_runs(self.source.split_inclusive('\n').collect());
        let characters =
            std::iter::once_with(|| without_runs(self.source.split_inclusive(|_| true).collect()));
        let had_crlf = self.source.contains("\r\n");
        // A new CRLF, or a byte-order mark at the start, would change when the file is read back.
        let survives_saving = move |text: &String| {
            (had_crlf || !text.contains("\r\n")) && !text.starts_with('\u{feff}')
        };
        let texts = lines.chain(characters.flatten()).map(|parts: Vec<&str>| parts.concat());
        texts.filter(survives_saving).map(|source| Self::generated(source, &self.theme))
    }
}
