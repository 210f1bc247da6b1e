//! A [`ScreenHuntPlan`] runs several searches side by side, and joins what they find.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::causes::{Group, WrongScreen, group};
use super::comparator::ScreenComparator;
use super::corpus::read_corpus;
use super::error::ScreenHuntError;
use super::families::Families;
use super::generator::ScreenGenerator;
use super::oracle::ScreenOracle;
use super::referee::Referee;
use super::saved_case::case_for;
use super::terminal::TerminalUnderTest;
use crate::Deadline;
use crate::data::screens::{ScreenFinding, ScreenHunt};
use crate::search::{OnProgress, Progress, Search};
use crate::support::seed;

/// Shrinking takes many steps, each a tick long, and gains little from more panes than this. So the
/// panes are shared out among several searches.
const PANES_PER_SEARCH: usize = 4;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
const MAX_OTHER_NAMES: usize = 12;

pub(crate) struct ScreenHuntPlan {
    pub(crate) families: Families,
    pub(crate) corpus: Option<PathBuf>,
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    /// The reason for each cause that the terminal is known to get wrong.
    pub(crate) held: BTreeMap<String, String>,
}

/// What was found, and the error that ended the hunt early, such as Ctrl-C.
type HuntResult = (ScreenHunt, Result<(), ScreenHuntError>);

impl ScreenHuntPlan {
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(60);

    pub(crate) fn run<'c>(
        &self,
        oracle: &ScreenOracle<'c>,
        terminal: &TerminalUnderTest<'c>,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<HuntResult, ScreenHuntError> {
        let read = |folder: &PathBuf| read_corpus(folder, terminal.fixed_size(), deadline);
        let corpus = self.corpus.as_ref().map(read).transpose()?.unwrap_or_default();
        let (corpus, sizes) = (Mutex::new(corpus.into_iter()), terminal.sizes());
        let referee = Referee::new(oracle, terminal);
        let batch_size = terminal.capacity().min(PANES_PER_SEARCH);
        let new_search = || Search::new(ScreenComparator::new(&referee, self.time, batch_size));

        let (mut all, mut ended) = (new_search(), Ok(()));
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for number in 0..terminal.capacity() / batch_size {
                let random = seed::generator(self.seed, &format!("screens {number}"));
                let mut generator = ScreenGenerator {
                    families: &self.families,
                    sizes: &sizes,
                    corpus: &corpus,
                    random,
                    has_begun: false,
                };
                let (sender, mut search, referee) = (sender.clone(), new_search(), &referee);
                scope.spawn(move || {
                    let ended = search.run(&mut generator, self.time);
                    referee.knowledge().is_called_off |= ended.is_err();
                    let _ = sender.send((search.findings, ended));
                });
            }
            drop(sender);
            loop {
                match finished.recv_timeout(PROGRESS_INTERVAL) {
                    Ok((findings, result)) => {
                        all.findings.extend(findings);
                        ended = std::mem::replace(&mut ended, Ok(())).and(result);
                    }
                    Err(mpsc::RecvTimeoutError::Timeout) => on_progress(self.progress(&referee)),
                    Err(mpsc::RecvTimeoutError::Disconnected) => break,
                }
            }
        });

        // One that was still being shrunk at an interruption counts only if nothing known explains it.
        let known =
            Vec::from_iter(all.findings.iter().filter(|it| it.shrunk_after.is_some()).cloned());
        all.findings.retain_mut(|mismatch| {
            let (cause, working) = (mismatch.full_cause(), &referee.knowledge().working);
            let was_cut_short = mismatch.shrunk_after.is_none();
            mismatch.shrunk_after.get_or_insert(referee.started.elapsed());
            !(was_cut_short && known.iter().any(|known| known.cause(working).is_part_of(&cause)))
        });
        let mut hunt = self.conclude(&all.distinct(size_of), &referee);
        hunt.counts.unread = corpus.lock().unwrap_or_else(PoisonError::into_inner).len();
        if ended.is_ok() && hunt.counts.inputs == 0 {
            return Err(ScreenHuntError::nothing_compared(
                format!("the oracle decided none of the {} inputs", hunt.counts.undecided),
                "give it more seconds, or other families",
            ));
        }
        Ok((hunt, ended))
    }

    fn progress(&self, referee: &Referee<'_, '_>) -> Progress {
        let seconds = |time: Duration| usize::try_from(time.as_secs()).unwrap_or(usize::MAX);
        let done = seconds(referee.started.elapsed().min(self.time));
        Progress { task: "seconds of hunting", done, total: Some(seconds(self.time).max(1)) }
    }

    fn conclude(&self, mismatches: &[&WrongScreen], referee: &Referee<'_, '_>) -> ScreenHunt {
        let knowledge = referee.knowledge();
        let finding = |Group { members, held }: Group| {
            let (cause, mismatch) = &members[0];
            let name = cause.to_string();
            let mut sequences = Vec::new();
            for label in mismatch.input.labels() {
                push_once(&mut sequences, label.mnemonic);
            }
            let mut also = Vec::new();
            for (other, _) in members.iter().filter(|(other, _)| !other.is_same_as(cause)) {
                push_once(&mut also, other.to_string());
            }
            also.truncate(MAX_OTHER_NAMES);
            let times = members.iter().filter_map(|(_, member)| member.shrunk_after);
            ScreenFinding {
                case: case_for(&name, mismatch, referee.oracle),
                name,
                sequences,
                input: mismatch.input.text(),
                expected: (*mismatch.expected).clone(),
                actual: (*mismatch.actual).clone(),
                is_ignored: mismatch.ignored(&knowledge.working).is_some(),
                also,
                held: held.cloned(),
                found_after: times.min().unwrap_or_default(),
            }
        };
        let groups = group(mismatches, &knowledge.working, &self.held);
        let mut findings = Vec::from_iter(groups.into_iter().map(finding));
        findings.sort_by_key(|finding| finding.held.is_some());
        let subject = referee.terminal.name.clone();
        ScreenHunt { subject, seed: self.seed, findings, counts: knowledge.counts }
    }
}

/// Few sequences count for more than few bytes.
fn size_of(mismatch: &WrongScreen) -> usize {
    100 * mismatch.input.labels().len() + mismatch.input.text().len()
}

fn push_once(names: &mut Vec<String>, name: String) {
    if !names.contains(&name) {
        names.push(name);
    }
}
