//! [`diff_fixtures`]: compares two fixture files or folders, on several cores and in flat memory.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::{fs, iter, thread};

use super::finding::find_problems;
use super::fixture::{self, Fixture};
use super::{FidelityError, Finding, Problem};
use crate::support::files;
use crate::{Deadline, FileError};

/// Each worker holds two fixtures, and more than this many gain little.
const MAX_WORKERS: usize = 4;
/// How many messages a worker may be ahead of the caller.
const BACKLOG: usize = 1024;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct DiffSummary {
    /// How many fixtures there are, on either side.
    pub(crate) fixtures: usize,
    /// How many of them have a finding.
    pub(crate) differing: usize,
    pub(crate) findings: usize,
}

/// A fixture's name, and its file on each side that has one.
#[derive(Default)]
struct Pair {
    name: String,
    want: Option<PathBuf>,
    got: Option<PathBuf>,
}

/// A finding, or the end of a pair's findings.
type Message = Result<Option<Finding>, FileError>;

/// Hands each finding to `on_finding`, in order of file, theme and line, until that breaks off.
pub(crate) fn diff_fixtures(
    want: &Path,
    got: &Path,
    deadline: &Deadline,
    mut on_finding: impl FnMut(Finding) -> ControlFlow<()>,
) -> Result<DiffSummary, FidelityError> {
    let pairs = &pair_up(want, got)?;
    let workers = thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS);
    let mut summary = DiffSummary { fixtures: pairs.len(), ..DiffSummary::default() };
    // Workers note who took each pair, so following the notes restores the order of the pairs.
    let (taken_by, takers) = mpsc::channel();
    let queue = &Mutex::new(pairs.iter());
    thread::scope(|scope| {
        let start_worker = move |worker: usize| {
            let taken_by = taken_by.clone();
            let take = move || {
                let mut queue = queue.lock().ok()?;
                queue.next().filter(|_| taken_by.send(worker).is_ok())
            };
            let (sender, receiver) = mpsc::sync_channel(BACKLOG);
            scope.spawn(move || {
                let mut share = iter::from_fn(take);
                share.try_for_each(|pair| sender.send(pair.diff(&sender).map(|()| None)).ok())
            });
            receiver
        };
        let receivers: Vec<_> = (0..workers).map(start_worker).collect();
        for receiver in takers.iter().map(|worker| &receivers[worker]) {
            deadline.check()?;
            let findings = receiver.iter().map_while(Result::transpose);
            for (index, finding) in findings.enumerate() {
                deadline.check()?;
                summary.differing += usize::from(index == 0);
                summary.findings += 1;
                if on_finding(finding?).is_break() {
                    return Ok(summary);
                }
            }
        }
        Ok(summary)
    })
}

fn pair_up(want: &Path, got: &Path) -> Result<Vec<Pair>, FidelityError> {
    let is_folder =
        |path| fs::metadata(path).map(|m| m.is_dir()).map_err(FileError::on("read", path));
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match (is_folder(want)?, is_folder(got)?) {
        (true, true) => {}
        (false, false) => {
            return Ok(vec![Pair {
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
    let list = |folder: &Path| match files::list(folder, "json")? {
        paths if paths.is_empty() => Err(FidelityError::NoFixtures(folder.into())),
        paths => Ok(paths),
    };
    let mut pairs = BTreeMap::<String, Pair>::new();
    for path in list(want)? {
        pairs.entry(name(&path)).or_default().want = Some(path.clone());
    }
    for path in list(got)? {
        pairs.entry(name(&path)).or_default().got = Some(path.clone());
    }
    Ok(pairs.into_iter().map(|(name, pair)| Pair { name, ..pair }).collect())
}

impl Pair {
    fn diff(&self, sender: &SyncSender<Message>) -> Result<(), FileError> {
        let send = |grammar: &str, theme: Option<&String>, problem| {
            let (file, grammar, theme) = (self.name.clone(), grammar.into(), theme.cloned());
            sender.send(Ok(Some(Finding { file, grammar, theme, problem }))).map_err(drop)
        };
        // A send fails only when the caller has stopped listening.
        let _ = match (&self.want, &self.got) {
            (Some(want_path), Some(got_path)) => {
                let (want, got) = (files::read_bytes(want_path)?, files::read_bytes(got_path)?);
                let (want, got) =
                    (fixture::text(&want, want_path)?, fixture::text(&got, got_path)?);
                // Even a fixture that has not changed is parsed once, since it may be damaged.
                let got = (!same_but_for_version(&want, &got))
                    .then(|| Fixture::parse(&got, got_path))
                    .transpose()?;
                let want = Fixture::parse(&want, want_path)?;
                find_problems(&want, got.as_ref().unwrap_or(&want), |theme, problem| {
                    send(&want.grammar, theme, problem)
                })
            }
            (want, _) => {
                let problem =
                    if want.is_some() { Problem::MissingFixture } else { Problem::ExtraFixture };
                send(self.name.split("__").next().unwrap_or_default(), None, problem)
            }
        };
        Ok(())
    }
}

/// After a new oracle, most fixtures differ in their first field alone, which is not compared.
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
    use crate::fidelity::testing::{line, patient};

    fn fixture(grammar: &str) -> Value {
        let theme = json!({ "tokens": [line(&["a", "\""]), line(&["é"])], "html": "<b>" });
        json!({
            "vsctmVersion": "1", "grammar": grammar, "grammarSourceHash": "", "source": "a\"\né\n",
            "themes": { "dark": theme, "light": theme },
        })
    }

    /// The findings as "grammar theme line kind", from their JSON.
    fn diff(want: &Path, got: &Path) -> Result<Vec<String>, String> {
        let mut found = Vec::new();
        let summary = diff_fixtures(want, got, &patient(), |finding| {
            let json = json!(finding);
            let fields = ["grammar", "theme", "line", "kind"].map(|key| json[key].to_string());
            found.push(fields.join(" ").replace('"', ""));
            ControlFlow::Continue(())
        });
        assert_eq!(summary.map_err(|error| error.to_string())?.findings, found.len());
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
