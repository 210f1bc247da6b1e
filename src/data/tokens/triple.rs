//! A [`Triple`]: the result for one sample, grammar and theme. Its size is bounded.

use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::diff::Diff;
use super::excerpt::Excerpt;
use crate::data::breakdown::Breakdown;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Triple {
    pub(crate) grammar: String,
    /// The sample's path, as messages show it.
    pub(crate) sample: String,
    pub(crate) stem: String,
    pub(crate) theme: String,
    /// This triple's share of the time that the subject took over the sample.
    pub(crate) seconds: f64,
    pub(crate) passed: bool,
    pub(crate) html_compared: bool,
    /// Whether the sample has only white space, so that passing says nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_blank: bool,
    pub(crate) diff_count: usize,
    /// The first few differences.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) diffs: Vec<Diff>,
    /// The cause of each of `diffs`, as far as it is known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) causes: Vec<Option<Cause>>,
    /// How the subject failed, if it gave nothing to compare.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) breakdown: Option<Breakdown>,
    /// Why there was nothing to compare. It names the triple and carries the adapter's stderr.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    /// Present if any tokens differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) excerpt: Option<Excerpt>,
}

impl Triple {
    /// The cause of its first difference.
    pub(crate) fn cause(&self) -> Option<&Cause> {
        self.causes.first()?.as_ref()
    }

    /// Puts triples in the order that one run gives, as after joining those of shards.
    pub(crate) fn sort(triples: &mut [Self]) {
        triples
            .sort_by(|a, b| (&a.grammar, &a.stem, &a.theme).cmp(&(&b.grammar, &b.stem, &b.theme)));
    }
}
