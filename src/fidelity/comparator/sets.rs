//! [`diff_fixtures`] compares two fixture files or folders, in parallel and in bounded memory.

use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::fixture_diff::{FixtureDiff, FixtureDiffKind, find_differences};
use crate::fidelity::error::FidelityError;
use crate::fidelity::fixture;
use crate::fidelity::fixture::Fixture;
use crate::provenance::with_slashes;
use crate::support::files;
use crate::{Deadline, FileError};

/// How many pairs are compared before their differences are handed on.
const BATCH: usize = 32;
/// How many differences of one pair wait in memory. A pair with more is compared a second time.
const BACKLOG: usize = 2048;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct DiffSummary {
    /// How many fixtures there are, on either side.
    pub(crate) fixtures: usize,
    /// How many of them differ.
    pub(crate) differing: usize,
    pub(crate) differences: usize,
}

/// A fixture's name, and its file on each side that has one.
#[derive(Default)]
struct FixturePair {
    name: String,
    want: Option<PathBuf>,
    got: Option<PathBuf>,
}

/// Hands each difference to `on_difference`, in order of file, theme and line.
pub(crate) fn diff_fixtures(
    want: &Path,
    got: &Path,
    deadline: &Deadline,
    mut on_difference: impl FnMut(FixtureDiff),
) -> Result<DiffSummary, FidelityError> {
    let pairs = pair_up(want, got)?;
    let mut summary = DiffSummary { fixtures: pairs.len(), ..DiffSummary::default() };
    for batch in pairs.chunks(BATCH) {
        let backlogs: Vec<_> = batch.par_iter().with_max_len(1).map(FixturePair::backlog).collect();
        for (pair, backlog) in batch.iter().zip(backlogs) {
            let before = summary.differences;
            let mut hand_on = |difference| {
                summary.differences += 1;
                on_difference(difference);
                deadline.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            // A `Break` can only come from the deadline, which is checked again below.
            let _ = match backlog? {
                Some(differences) => differences.into_iter().try_for_each(hand_on),
                None => pair.diff(&mut hand_on)?,
            };
            summary.differing += usize::from(summary.differences > before);
            deadline.check()?;
        }
    }
    Ok(summary)
}

fn pair_up(want: &Path, got: &Path) -> Result<Vec<FixturePair>, FidelityError> {
    let is_folder =
        |path| fs::metadata(path).map(|m| m.is_dir()).map_err(FileError::on("read", path));
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match (is_folder(want)?, is_folder(got)?) {
        (true, true) => {}
        (false, false) => {
            return Ok(vec![FixturePair {
                name: name(want),
                want: Some(want.into()),
                got: Some(got.into()),
            }]);
        }
        (true, false) => {
            return Err(FidelityError::FolderAndFile { folder: want.into(), file: got.into() });
        }
        (false, true) => {
            return Err(FidelityError::FolderAndFile { folder: got.into(), file: want.into() });
        }
    }
    let mut pairs = BTreeMap::<String, FixturePair>::new();
    for (name, path) in fixtures_under(want)? {
        pairs.entry(name).or_default().want = Some(path);
    }
    for (name, path) in fixtures_under(got)? {
        pairs.entry(name).or_default().got = Some(path);
    }
    Ok(pairs.into_iter().map(|(name, pair)| FixturePair { name, ..pair }).collect())
}

/// The JSON files at any depth but the hidden ones, each with its path from `folder`.
fn fixtures_under(folder: &Path) -> Result<Vec<(String, PathBuf)>, FidelityError> {
    let mut found = Vec::new();
    for entry in files::walk(folder) {
        let path = entry.map_err(FileError::on("list", folder))?.into_path();
        if files::has_extension(&path, "json") {
            found.push((with_slashes(path.strip_prefix(folder).unwrap_or(&path)), path));
        }
    }
    if found.is_empty() { Err(FidelityError::NoFixtures(folder.into())) } else { Ok(found) }
}

impl FixturePair {
    /// All its differences, unless they are too many to keep.
    fn backlog(&self) -> Result<Option<Vec<FixtureDiff>>, FileError> {
        let mut differences = Vec::new();
        let flow = self.diff(|difference| {
            differences.push(difference);
            if differences.len() < BACKLOG {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(flow.is_continue().then_some(differences))
    }

    fn diff(
        &self,
        mut on_difference: impl FnMut(FixtureDiff) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, FileError> {
        let mut send = |grammar: &str, theme: Option<&String>, kind| {
            let (file, grammar, theme) = (self.name.clone(), grammar.into(), theme.cloned());
            on_difference(FixtureDiff { file, grammar, theme, kind })
        };
        Ok(match (&self.want, &self.got) {
            (Some(want_path), Some(got_path)) => {
                let (want, got) = (files::read_bytes(want_path)?, files::read_bytes(got_path)?);
                let (want, got) =
                    (fixture::text(&want, want_path)?, fixture::text(&got, got_path)?);
                // Even a fixture that has not changed is parsed once, since it may be damaged.
                let got = (!same_but_for_version(&want, &got))
                    .then(|| Fixture::parse(&got, got_path))
                    .transpose()?;
                let want = Fixture::parse(&want, want_path)?;
                find_differences(&want, got.as_ref().unwrap_or(&want), |theme, kind| {
                    send(&want.grammar, theme, kind)
                })
            }
            (want, _) => {
                let kind = if want.is_some() {
                    FixtureDiffKind::MissingFixture
                } else {
                    FixtureDiffKind::ExtraFixture
                };
                send(self.name.split("__").next().unwrap_or_default(), None, kind)
            }
        })
    }
}

/// After an oracle upgrade, most fixtures differ only in the version, which is not compared.
fn same_but_for_version(want: &str, got: &str) -> bool {
    let [want_rest, got_rest] = [want, got].map(|text| {
        let version_onward = text.strip_prefix("{\n  \"vsctmVersion\": \"")?;
        Some(version_onward.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'))
    });
    want_rest.zip(got_rest).map_or_else(|| want == got, |(want, got)| want == got)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::data::tokens::testing::line;
    use crate::support::testing::long_deadline;

    fn fixture(grammar: &str) -> Value {
        let theme = json!({ "tokens": [line(&["a", "\""]), line(&["é"])], "html": "<b>" });
        json!({
            "vsctmVersion": "1", "grammar": grammar, "grammarSourceHash": "", "source": "a\"\né\n",
            "themes": { "dark": theme, "light": theme },
        })
    }

    /// The differences as "grammar theme line kind", from their JSON.
    fn diff(want: &Path, got: &Path) -> Result<Vec<String>, String> {
        let mut found = Vec::new();
        let summary = diff_fixtures(want, got, &long_deadline(), |difference| {
            let json = json!(difference);
            let fields = ["grammar", "theme", "line", "kind"].map(|key| json[key].to_string());
            found.push(fields.join(" ").replace('"', ""));
        });
        assert_eq!(summary.map_err(|error| error.to_string())?.differences, found.len());
        Ok(found)
    }

    #[test]
    fn nothing_that_differs_is_ignored() {
        let [want, got] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let write = |folder: &Path, grammar: &str, json: &Value| {
            files::write_json(&folder.join(format!("{grammar}__x.json")), json).unwrap();
        };
        for (grammar, pointer, value) in [
            ("a", "/vsctmVersion", json!("2")),
            ("b", "/themes/light/tokens/1/0/color", json!("#123")),
            ("c", "/themes/dark/tokens/0/0/text", json!("z")),
            ("d", "/source", json!("a\"\né")),
            (
                "e",
                "/themes",
                json!({ "dark": fixture("")["themes"]["dark"], "x": { "tokens": [] } }),
            ),
            ("f", "/themes/dark/html", json!("<i>")),
        ] {
            let mut json = fixture(grammar);
            write(want.path(), grammar, &json);
            *json.pointer_mut(pointer).unwrap() = value;
            write(got.path(), grammar, &json);
        }
        write(want.path(), "g", &fixture("g"));
        write(got.path(), "h", &fixture("h"));
        let expected = [
            "b light 2 StyleMismatch",
            "c dark 1 BadSpan",
            "d null 2 SourceMismatch",
            "e light null MissingTheme",
            "e x null ExtraTheme",
            "f dark 1 HTMLMismatch",
            "g null null MissingFixture",
            "h null null ExtraFixture",
        ];
        assert_eq!(diff(want.path(), got.path()).unwrap(), expected);
        let lying = got.path().join("c__x.json");
        assert_eq!(diff(&lying, &lying).unwrap(), ["c dark 1 BadSpan"; 2]);
    }

    #[test]
    fn more_differences_than_are_kept_come_once_each() {
        let folder = tempfile::tempdir().unwrap();
        let [want, got] = [("want", 0), ("got", BACKLOG + 5)].map(|(name, extra_lines)| {
            let (path, mut json) = (folder.path().join(name), fixture("a"));
            let lines = json["themes"]["dark"]["tokens"].as_array_mut().unwrap();
            lines.extend(vec![json!([]); extra_lines]);
            files::write_json(&path, &json).unwrap();
            path
        });
        let expected = (3..BACKLOG + 8).map(|line| format!("a dark {line} ExtraToken"));
        assert_eq!(diff(&want, &got).unwrap(), Vec::from_iter(expected));
    }

    #[test]
    fn input_that_cannot_be_compared_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        assert!(diff(folder.path(), folder.path()).unwrap_err().contains("holds no fixtures"));
        let [plain, other] = ["plain.json", "other.json"].map(|name| folder.path().join(name));
        files::write_json(&plain, &fixture("a")).unwrap();
        assert!(diff(folder.path(), &plain).unwrap_err().contains("cannot compare the folder"));

        let text = files::read_text(&plain).unwrap();
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        files::write(&other, Vec::from_iter(saved.encode_utf16().flat_map(u16::to_be_bytes)))
            .unwrap();
        assert_eq!(diff(&plain, &other), Ok(vec![]));
        for damaged in
            [&text[..100], &text.replace("\"start\": 0", "\"start\": -1"), &"[".repeat(100_000)]
        {
            files::write(&other, damaged).unwrap();
            assert!(diff(&other, &other).unwrap_err().contains("other.json"));
        }
    }
}
