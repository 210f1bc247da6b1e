//! The files that cases save, and the logs of apps and programs, in a suite's artifacts folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::reporter::Reporter;
use crate::data::{Activity, CaseEvent, Event};
use crate::provenance::{sha256, sha256_file};
use crate::support::{files, output, secrets};
use crate::{Deadline, FileError};

/// Lists each file that a run saved, with its hash. The folder may also hold the user's files, so
/// the next run removes only the listed ones, and only if they are unchanged.
const MANIFEST: &str = ".saved";
/// File systems allow 255 bytes, and a character takes up to four.
const MAX_NAME_CHARS: usize = 60;

#[derive(Default)]
pub(super) struct Artifacts {
    folder: Option<PathBuf>,
    round: usize,
    case: String,
    launches: usize,
    /// The case and the name that each file was saved for, by the file's name in lower case.
    taken: HashMap<String, (String, String)>,
}

impl Reporter for Artifacts {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        match event {
            Event::SuiteStarted { paths, round: 1, .. } => {
                *self = Self { folder: paths.artifacts.clone(), round: 1, ..Self::default() };
            }
            Event::SuiteStarted { round, .. } => self.round = *round,
            Event::Case(CaseEvent::Started { name, .. } | CaseEvent::Resumed(name)) => {
                self.case.clone_from(name)
            }
            Event::Case(CaseEvent::Activity(Activity::Artifact { name, text })) => {
                let round =
                    if self.round > 1 { format!("round-{}.", self.round) } else { String::new() };
                return self.save(&format!("{}.{round}{name}", self.case), text);
            }
            Event::Case(CaseEvent::Activity(Activity::LaunchLog(text))) => {
                self.launches += 1;
                return self.save(&format!("launch-{}.log", self.launches), text);
            }
            _ => {}
        }
        Ok(())
    }
}

impl Artifacts {
    pub(super) fn remove_earlier(folder: &Path) -> Result<(), FileError> {
        let manifest = files::read_text(&folder.join(MANIFEST)).unwrap_or_default();
        for line in manifest.lines() {
            let (name, hash) = line.split_once('\t').unwrap_or((line, ""));
            let path = folder.join(file_name(name));
            let now = sha256_file(&path, &Deadline::after(Duration::MAX));
            if now.is_ok_and(|now| now.starts_with(hash)) {
                output::remove(&path)?;
            }
        }
        output::remove(&folder.join(MANIFEST))
    }

    fn save(&mut self, name: &str, text: &str) -> Result<(), FileError> {
        let Some(folder) = &self.folder else { return Ok(()) };
        // Two names can map to the same file name, so later ones are numbered.
        let mut candidates = (1..).map(|number| match number {
            1 => file_name(name),
            _ => format!("{number}.{}", file_name(name)),
        });
        let owner = (self.case.clone(), name.to_owned());
        let is_ours = |file: &String| match self.taken.get(&file.to_lowercase()) {
            Some(earlier) => *earlier == owner,
            None => !folder.join(file).exists(),
        };
        let file = candidates.find(is_ours).expect("the numbers do not run out");
        self.taken.insert(file.to_lowercase(), owner);
        let text = secrets::redact(text);
        files::write(&folder.join(&file), &*text)?;
        output::append(&folder.join(MANIFEST), &format!("{file}\t{}\n", sha256(&*text)))
    }
}

fn file_name(name: &str) -> String {
    let safe = name.replace(|c: char| !c.is_alphanumeric() && !"._- []".contains(c), "_");
    match safe.char_indices().rev().nth(MAX_NAME_CHARS).filter(|_| safe.len() > 4 * MAX_NAME_CHARS)
    {
        Some((cut, _)) => safe[cut..].to_owned(),
        None => safe,
    }
}
