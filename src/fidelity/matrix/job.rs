//! A [`MatrixJob`]: a script's matrix, joined with its project's pins and the command line.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::pinned::PinnedInputs;
use super::schedule::MatrixSpec;
use crate::Deadline;
use crate::data::tokens::{Comparison, Hunt, Shard};
use crate::fidelity::adapters::{Adapter, HighlighterPool, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::search::OnProgress;

#[derive(Debug, Clone)]
pub(crate) struct MatrixJob {
    pub(crate) matrix: MatrixSpec,
    pub(crate) project: PathBuf,
    /// Absent if the suite has no provenance script, or the run is not canonical.
    pub(crate) pinned: Option<PinnedInputs>,
    /// The reason for each grammar or rule, for each subject.
    pub(crate) known_held: BTreeMap<String, BTreeMap<String, String>>,
    /// Whether the script hunts in the matrix, so that it has no fixtures.
    pub(crate) is_hunt: bool,
}

impl MatrixJob {
    /// What is listed for `subject`, by its name or by any spelling of its command line.
    pub(crate) fn known_held_of(&self, subject: &Adapter) -> BTreeMap<String, String> {
        let lists =
            self.known_held.iter().filter(|(label, _)| subject.matches_label(label, &self.project));
        lists.flat_map(|(_, reasons)| reasons.clone()).collect()
    }
}

/// What the command line decides for matrices.
#[derive(Debug, Clone)]
pub(crate) struct MatrixSettings {
    /// Without one, the project's own or else the built-in tokenizer: see [`Adapter::subject`].
    pub(crate) subject: Option<Adapter>,
    pub(crate) oracle: Adapter,
    pub(crate) samples: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    /// Unless these are empty, the only grammars and themes to compare.
    pub(crate) grammars: Vec<String>,
    pub(crate) themes: Vec<String>,
    pub(crate) request_limit: Duration,
    /// Whether to rewrite a stale `FIDELITY.md`.
    pub(crate) update: bool,
}

impl Default for MatrixSettings {
    fn default() -> Self {
        Self {
            subject: None,
            oracle: Adapter::VscodeTextmate,
            samples: None,
            shard: None,
            grammars: Vec::new(),
            themes: Vec::new(),
            request_limit: Duration::from_secs(30),
            update: false,
        }
    }
}

impl MatrixSettings {
    /// Whether the run uses the default samples and oracle. Only then do the committed fixtures,
    /// the lock and `FIDELITY.md` apply.
    pub(crate) fn is_canonical(&self) -> bool {
        self.samples.is_none() && self.oracle == Adapter::VscodeTextmate
    }

    /// Whether a part of each matrix is left out.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.shard.is_some() || !self.grammars.is_empty() || !self.themes.is_empty()
    }

    /// A grammar or theme that the run is narrowed to, and that none of these results is for.
    pub(crate) fn first_unused<'a>(
        &self,
        comparisons: impl Iterator<Item = &'a Comparison>,
        hunts: impl Iterator<Item = &'a Hunt>,
    ) -> Option<&String> {
        let triples = comparisons.flat_map(|comparison| &comparison.triples);
        let compared = triples.flat_map(|triple| [&triple.grammar, &triple.theme]);
        let used = BTreeSet::from_iter(
            compared.chain(hunts.flat_map(|hunt| hunt.grammars.keys().chain(&hunt.themes))),
        );
        self.grammars.iter().chain(&self.themes).find(|name| !used.contains(name))
    }

    /// Gets ready to work in `project`, the folder with `adapters/` in it.
    pub(crate) fn highlighters<'a>(
        &self,
        pool: &'a HighlighterPool,
        project: &Path,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Highlighters<'a>, FidelityError> {
        Highlighters::new(pool, project, &self.oracle, self.request_limit, deadline, on_progress)
    }
}
