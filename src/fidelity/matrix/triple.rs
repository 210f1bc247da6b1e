//! A [`Triple`]: how one sample fared with one grammar and theme. Its size is bounded.

use serde::{Deserialize, Serialize};

use crate::fidelity::comparator::{Diff, Excerpt, mismatches};
use crate::fidelity::error::{Breakdown, FidelityError, NoAnswer};
use crate::fidelity::explanation::{Cause, Place};
use crate::fidelity::fixture::Highlighted;
use crate::fidelity::samples::Sample;
use crate::fidelity::token::shortened;
use crate::support::files;

const DIFFS_KEPT: usize = 3;
const SCOPES_KEPT: usize = 64;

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
    /// The first few.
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
    /// There when tokens differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) excerpt: Option<Excerpt>,
}

impl Triple {
    /// A triple that has not passed.
    pub(super) fn new(sample: &Sample, theme: &str) -> Self {
        Self {
            grammar: sample.grammar.clone(),
            sample: files::display(&sample.path),
            stem: sample.stem.clone(),
            theme: theme.into(),
            ..Self::default()
        }
    }

    pub(crate) fn judged<W: AsRef<str>>(
        self,
        want: &Highlighted<W>,
        got: &Highlighted,
        background: &str,
    ) -> Self {
        let diff_count =
            mismatches(&want.tokens, &got.tokens).count() + want.html_diff(got).iter().count();
        Self {
            passed: diff_count == 0,
            html_compared: want.can_compare_html(got),
            diff_count,
            diffs: want.diffs(got).take(DIFFS_KEPT).map(bounded).collect(),
            excerpt: Excerpt::new(&want.tokens, &got.tokens, background),
            ..self
        }
    }

    pub(crate) fn unanswered(self, no_answer: &NoAnswer) -> Self {
        Self {
            error: Some(no_answer.for_theme(&self.theme)),
            breakdown: Some(no_answer.breakdown),
            ..self
        }
    }

    /// The cause of its first difference.
    pub(crate) fn cause(&self) -> Option<&Cause> {
        self.causes.first()?.as_ref()
    }

    /// Fills in the causes of the differences that it keeps, which `find` gives for their places.
    pub(crate) fn explain<W: AsRef<str>>(
        &mut self,
        want: &Highlighted<W>,
        got: &Highlighted,
        find: impl FnOnce(&[Place]) -> Result<Vec<Option<Cause>>, FidelityError>,
    ) -> Result<(), FidelityError> {
        let (want, got) = (&want.tokens, &got.tokens);
        let Some(excerpt) = &mut self.excerpt else { return Ok(()) };
        let all = excerpt.mismatches(want, got).chain(mismatches(want, got).take(DIFFS_KEPT));
        let places =
            Vec::from_iter(all.map(|mismatch| Place::of(mismatch, &self.theme, want, got)));
        let mut causes = find(&places)?.into_iter();
        excerpt.name_rules(causes.by_ref().map(|cause| cause?.into_name_and_pattern()));
        self.causes = causes.map(|cause| cause.map(Cause::bounded)).collect();
        Ok(())
    }

    /// Puts triples in the order that one run gives, as after joining those of shards.
    pub(crate) fn sort(triples: &mut [Self]) {
        triples
            .sort_by(|a, b| (&a.grammar, &a.stem, &a.theme).cmp(&(&b.grammar, &b.stem, &b.theme)));
    }
}

/// A subject that never pops its stack, or makes one token of a huge line, must not swell a report.
fn bounded(mut diff: Diff) -> Diff {
    for token in diff.want.iter_mut().chain(&mut diff.got) {
        if token.scopes.len() > SCOPES_KEPT {
            token.scopes = [&token.scopes[..SCOPES_KEPT], &["…".into()]].concat();
        }
        for text in token.scopes.iter_mut().chain([&mut token.text, &mut token.color]) {
            *text = shortened(text).into_owned();
        }
    }
    diff
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fidelity::testing::line;

    #[test]
    fn a_triple_stays_small_however_much_differs() {
        let long = "x".repeat(1000);
        let want = Highlighted { tokens: vec![line(&[long.as_str(); 100]); 30], html: "a".into() };
        let mut got = Highlighted { html: "b".into(), ..want.clone() };
        got.tokens.iter_mut().flatten().for_each(|token| token.scopes = vec!["deep".into(); 200]);
        let triple = Triple::default().judged(&want, &got, "#fff");
        assert_eq!((triple.passed, triple.diff_count, triple.html_compared), (false, 3001, true));
        let json = serde_json::to_string(&triple).unwrap();
        assert!(json.len() < 25_000, "{}", json.len());
        assert_eq!(
            serde_json::to_string(&serde_json::from_str::<Triple>(&json).unwrap()).unwrap(),
            json
        );
    }
}
