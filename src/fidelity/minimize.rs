//! [`minimize`]: shrinks a source on which a subject and the oracle disagree, and explains it.

use std::path::Path;
use std::slice;

use super::adapters::{Adapter, HighlightRequest, Highlighters};
use super::comparator::mismatches;
use super::error::FidelityError;
use super::explanation::{Place, Tracer};
use super::samples::SampleText;
use super::source_input::SourceInput;
use crate::data::tokens::{Cause, Diff, DiffKind};
use crate::fidelity::error::Answered;
use crate::search::{Connection, OnProgress, Shrunk, Side, shrink};

#[derive(Debug)]
pub(crate) struct Minimized {
    /// No character can be taken from this without losing the mismatch.
    pub(crate) source: String,
    pub(crate) theme: String,
    /// The mismatch in `source`. It is of the kind that came first in the file.
    pub(crate) diff: Diff,
    /// Absent for an HTML mismatch, or if the tracer cannot run or disagrees with the chosen
    /// oracle.
    pub(crate) cause: Option<Cause>,
    pub(crate) original_bytes: usize,
    /// How many sources were sent to the adapters.
    pub(crate) trials: usize,
}

/// Gives `None` if the two agree on `file` under all of `themes`.
pub(crate) fn minimize(
    file: &Path,
    grammar: &str,
    themes: &[String],
    subject: &Adapter,
    highlighters: &Highlighters<'_>,
    on_progress: OnProgress<'_>,
) -> Result<Option<Minimized>, FidelityError> {
    highlighters.inputs.grammars.select(&[grammar.into()])?;
    let themes = &highlighters.inputs.themes.select(themes)?;
    highlighters.prepare(&highlighters.oracle, on_progress)?;
    let (sample, source) = (&file.display().to_string(), &SampleText::read(file)?.text);
    let mut sides = BothSides {
        oracle: highlighters.connect(Side::Oracle, &highlighters.oracle),
        subject: highlighters.connect(Side::Subject, subject),
    };
    let request = HighlightRequest { sample, grammar, themes, source };
    let Some(mut last) = sides.first_disagreement(request, None)?? else { return Ok(None) };

    let (theme, kind, mut trials) = (last.theme.clone(), last.diff.kind, 1);
    let request = HighlightRequest { themes: slice::from_ref(&theme), ..request };
    let smallest = shrink(SourceInput::generated(source.clone(), &theme), 1, |candidates| {
        trials += 1;
        let request = HighlightRequest { source: &candidates[0].source, ..request };
        // A candidate that breaks an adapter shows some other bug.
        let Ok(Some(found)) = sides.first_disagreement(request, Some(kind))? else {
            return Ok(Shrunk::No);
        };
        last = found;
        Ok::<_, FidelityError>(Shrunk::To(0, candidates[0].clone()))
    })?
    .source;
    let request = HighlightRequest { source: &smallest, ..request };
    let causes = last.place.map(|place| Tracer::connect(highlighters).causes(request, &[place]));
    let cause = causes.and_then(|causes| causes.ok()?.pop()?);
    Ok(Some(Minimized {
        source: smallest,
        theme,
        diff: last.diff,
        cause,
        original_bytes: source.len(),
        trials,
    }))
}

struct BothSides<'a> {
    oracle: Connection<'a>,
    subject: Connection<'a>,
}

struct Disagreement {
    theme: String,
    diff: Diff,
    /// Absent for HTML.
    place: Option<Place>,
}

impl BothSides<'_> {
    /// The first one, or the first of `kind`.
    fn first_disagreement(
        &mut self,
        request: HighlightRequest<'_>,
        kind: Option<DiffKind>,
    ) -> Answered<Option<Disagreement>> {
        let (want, got) = match (request.send(&mut self.oracle)?, request.send(&mut self.subject)?)
        {
            (Ok(want), Ok(got)) => (want, got),
            (Err(no_answer), _) | (_, Err(no_answer)) => return Ok(Err(no_answer)),
        };
        let is_wanted = |found: DiffKind| kind.is_none_or(|kind| kind == found);
        Ok(Ok(want.themes.iter().find_map(|(theme, want)| {
            let got = &got.themes[theme];
            let diff = want.diffs(got).find(|diff| is_wanted(diff.kind))?;
            let mismatch =
                mismatches(&want.tokens, &got.tokens).find(|found| is_wanted(found.kind));
            let place = mismatch.map(|found| Place::of(found, theme, &want.tokens, &got.tokens));
            Some(Disagreement { theme: theme.clone(), diff, place })
        })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fidelity::testing::TestProject;

    #[test]
    fn shiki_skipping_an_empty_line_comes_down_to_a_few_bytes() {
        let project = TestProject::new();
        let filler = "Some plain words.\n".repeat(38);
        let shrunk = |text: String| {
            let file = project.write("notes.md", &text);
            minimize(
                &file,
                "markdown",
                &["nord".into()],
                &Adapter::Shiki,
                &project.highlighters(),
                &|_| {},
            )
            .unwrap()
        };
        let minimized = shrunk(format!("{filler}\n    indented\n{filler}")).unwrap();
        assert!(minimized.source.len() <= 12 && minimized.source.contains("\n\n"), "{minimized:?}");
        assert!(shrunk(filler).is_none());
    }
}
