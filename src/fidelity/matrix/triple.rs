//! Fills in a [`Triple`] from the answers of the oracle and the subject.

use crate::data::tokens::{Cause, Diff, Excerpt, Triple, shortened};
use crate::fidelity::comparator::mismatches;
use crate::fidelity::error::FidelityError;
use crate::fidelity::explanation::Place;
use crate::fidelity::fixture::Highlighted;
use crate::fidelity::samples::Sample;
use crate::search::NoAnswer;
use crate::support::files;

const DIFFS_KEPT: usize = 3;
const SCOPES_KEPT: usize = 64;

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
            error: Some(
                no_answer
                    .clone()
                    .about(format!("{} ({}, {})", self.sample, self.grammar, self.theme))
                    .to_string(),
            ),
            breakdown: Some(no_answer.breakdown),
            ..self
        }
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
        let unshown = excerpt.unshown_mismatches(want, got);
        let for_excerpt = Vec::from_iter(excerpt.mismatches(want, got).chain(unshown));
        let all = for_excerpt.iter().copied().chain(mismatches(want, got).take(DIFFS_KEPT));
        let places =
            Vec::from_iter(all.map(|mismatch| Place::of(mismatch, &self.theme, want, got)));
        let mut causes = find(&places)?.into_iter();
        let rules = causes.by_ref().take(for_excerpt.len());
        excerpt.name_rules(rules.map(|cause| cause?.into_name_and_pattern()));
        self.causes = causes.map(|cause| cause.map(Cause::bounded)).collect();
        Ok(())
    }
}

/// Shortens a diff, so that a huge token or scope stack from the subject cannot bloat the report.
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
    use crate::data::tokens::testing::line;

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
