//! [`minimize`]: shrinks a source on which a subject and the oracle disagree, by delta debugging.

use std::collections::HashSet;
use std::iter;
use std::path::Path;

use super::adapters::{Adapter, HighlightRequest, Highlighters};
use super::comparator::{Diff, DiffKind};
use super::error::{FidelityError, NoAnswer};
use super::matrix::SampleText;
use crate::provenance::sha256;

#[derive(Debug)]
pub(crate) struct Minimized {
    /// No character can be taken from this without losing the mismatch.
    pub(crate) source: String,
    pub(crate) theme: String,
    /// The mismatch in `source`. It is of the kind that came first in the file.
    pub(crate) diff: Diff,
    pub(crate) original_bytes: usize,
    /// How many sources were put to the adapters.
    pub(crate) trials: usize,
}

/// Gives `None` if the two agree on `file` under all of `themes`.
pub(crate) fn minimize(
    file: &Path,
    grammar: &str,
    themes: &[String],
    subject: &Adapter,
    highlighters: &Highlighters<'_>,
) -> Result<Option<Minimized>, FidelityError> {
    highlighters.packages.grammars().select(&[grammar.into()])?;
    let themes = &highlighters.packages.themes().select(themes)?;
    let (sample, source) = (&file.display().to_string(), &SampleText::read(file)?.text);
    let pair = Rivals { highlighters, subject };
    let request = HighlightRequest { sample, grammar, themes, source };
    let Some((theme, mut diff)) = pair.first_diff(request, None)?? else { return Ok(None) };

    let request = HighlightRequest { themes: std::slice::from_ref(&theme), ..request };
    let mut tried = HashSet::new();
    let mut still_differs = |source: &str| {
        // A lone CR that meets an LF would be read back from a file as something else.
        if source.contains("\r\n") && !request.source.contains("\r\n") {
            return Ok(false);
        }
        if !tried.insert(sha256(source)) {
            return Ok(false);
        }
        // A candidate that breaks an adapter shows some other fault.
        let found = pair
            .first_diff(HighlightRequest { source, ..request }, Some(diff.kind))?
            .ok()
            .flatten();
        Ok(found.map(|(_, found)| diff = found).is_some())
    };
    let smallest = shrink(source, &mut still_differs)?;
    let (original_bytes, trials) = (source.len(), tried.len() + 1);
    Ok(Some(Minimized { source: smallest, theme, diff, original_bytes, trials }))
}

struct Rivals<'a> {
    highlighters: &'a Highlighters<'a>,
    subject: &'a Adapter,
}

impl Rivals<'_> {
    /// The first difference, or the first of `kind`, and its theme.
    fn first_diff(
        &self,
        request: HighlightRequest<'_>,
        kind: Option<DiffKind>,
    ) -> Result<Result<Option<(String, Diff)>, NoAnswer>, FidelityError> {
        let (want, got) = match (
            self.highlighters.ask_oracle(request)?,
            self.highlighters.ask_subject(self.subject, request)?,
        ) {
            (Ok(want), Ok(got)) => (want, got),
            (Err(failure), _) | (_, Err(failure)) => return Ok(Err(failure)),
        };
        Ok(Ok(want.themes.iter().find_map(|(theme, want)| {
            let mut diffs = want.diffs(&got.themes[theme]);
            let diff = diffs.find(|diff| kind.is_none_or(|kind| kind == diff.kind))?;
            Some((theme.clone(), diff))
        })))
    }
}

type Test<'a> = &'a mut dyn FnMut(&str) -> Result<bool, FidelityError>;

/// Takes away lines and then characters, over and over, while what is left passes `keeps`.
fn shrink(source: &str, keeps: Test<'_>) -> Result<String, FidelityError> {
    let mut source = source.to_owned();
    loop {
        let fewer_lines = drop_runs(source.split_inclusive('\n').collect(), keeps)?;
        let smaller = drop_runs(fewer_lines.split_inclusive(|_| true).collect(), keeps)?;
        if smaller == source {
            return Ok(source);
        }
        source = smaller;
    }
}

/// Tries to drop each run of `parts`, with runs that halve in length down to one.
fn drop_runs(mut parts: Vec<&str>, keeps: Test<'_>) -> Result<String, FidelityError> {
    let first = parts.len().div_ceil(2);
    for length in iter::successors(Some(first), |&length| (length > 1).then(|| length.div_ceil(2)))
    {
        let mut start = 0;
        while start < parts.len() {
            let end = parts.len().min(start + length);
            if keeps(&[&parts[..start], &parts[end..]].concat().concat())? {
                parts.drain(start..end);
            } else {
                start = end;
            }
        }
    }
    Ok(parts.concat())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fidelity::testing::{TestProject, seeded};

    #[test]
    fn shiki_skipping_an_empty_line_comes_down_to_a_few_bytes() {
        let project = TestProject::new();
        let filler = "Some plain words.\n".repeat(38);
        let shrunk = |text: String| {
            let file = project.write("notes.md", &text);
            minimize(&file, "markdown", &["nord".into()], &Adapter::Shiki, &project.highlighters())
                .unwrap()
        };
        let minimized = shrunk(format!("{filler}\n    indented\n{filler}")).unwrap();
        assert!(minimized.source.len() <= 12 && minimized.source.contains("\n\n"), "{minimized:?}");
        assert!(shrunk(filler).is_none());
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_what_the_test_needs_is_left(parts in prop::array::uniform3("[ab😀\n]{0,30}")) {
            let source = format!("{}<{}é{}", parts[0], parts[1], parts[2]);
            let smallest = shrink(&source, &mut |text| Ok(text.contains('<') && text.contains('é')));
            prop_assert_eq!(smallest.unwrap(), "<é");
        }
    }
}
