//! Tells what each [`WrongScreen`] is caused by, and which of them have the same [`ScreenCause`].

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::input::ScreenInput;
use super::names::Label;
use crate::data::screens::Grid;

const MAX_SHORT_PIECES: usize = 8;

/// An input on which the terminal differs from the oracle.
#[derive(Clone)]
pub(super) struct WrongScreen {
    pub(super) input: ScreenInput,
    pub(super) expected: Arc<Grid>,
    /// The error says what an adapter did instead of answering.
    pub(super) actual: Arc<Result<Grid, String>>,
    pub(super) had_pending_wrap: bool,
    /// The sequences without which the oracle gives the terminal's screen. They are found last.
    pub(super) as_if_without: Vec<Label>,
    /// How long the hunt had run when shrinking ended.
    pub(super) shrunk_after: Option<Duration>,
}

/// The sequences and circumstances that a mismatch needs.
#[derive(Clone)]
pub(super) struct ScreenCause(Vec<Label>);

/// Mismatches that are taken to have one cause. The first stands for them all.
pub(super) struct Group<'a> {
    pub(super) members: Vec<(ScreenCause, &'a WrongScreen)>,
    pub(super) held: Option<&'a String>,
}

impl WrongScreen {
    /// One that is not short has probably not been shrunk to its end.
    pub(super) fn is_short(&self) -> bool {
        self.input.pieces.len() <= MAX_SHORT_PIECES
    }
    /// Everything that it has. Plain text and plain moves set the scene for almost any cause, so
    /// they are named only if there is nothing else.
    pub(super) fn full_cause(&self) -> ScreenCause {
        let mut labels = self.input.labels();
        let moves = Vec::from_iter(labels.extract_if(.., |label| label.mnemonic == "CUP"));
        if self.had_pending_wrap {
            labels.insert(0, Label::plain(Label::PENDING_WRAP));
        }
        if labels.is_empty() {
            labels.push(moves.into_iter().next().unwrap_or_else(|| Label::plain("text")));
        }
        labels.extend(self.actual.is_err().then(|| Label::plain(Label::NO_ANSWER)));
        ScreenCause(labels)
    }

    /// The sequence that explains it by being ignored. `working` has those that were seen to work.
    pub(super) fn ignored(&self, working: &BTreeSet<Label>) -> Option<&Label> {
        self.as_if_without.iter().find(|label| !working.contains(label))
    }

    /// A sequence that is ignored is the whole cause, whatever else it took to show that.
    pub(super) fn cause(&self, working: &BTreeSet<Label>) -> ScreenCause {
        self.ignored(working)
            .map_or_else(|| self.full_cause(), |label| ScreenCause(vec![label.clone()]))
    }
}

impl ScreenCause {
    /// Whether `other` has all that this one needs. A wrong screen never explains a breakdown.
    pub(super) fn is_part_of(&self, other: &Self) -> bool {
        self.is_breakdown() == other.is_breakdown() && self.lacking_in(other).is_empty()
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.is_part_of(other)
    }

    /// Whether they are related sequences that go wrong in the same circumstances, as `CUU` and
    /// `CUD` may in a scroll region. Two that go wrong by themselves are two causes.
    fn is_variant_of(&self, other: &Self) -> bool {
        match (&self.lacking_in(other)[..], &other.lacking_in(self)[..]) {
            ([], []) => true,
            ([ours], [theirs]) => self.0.len() > 1 && ours.is_related_to(theirs),
            _ => false,
        }
    }

    /// Whether `other` is this one with only such additions as give it something to show on.
    fn is_core_of(&self, other: &Self) -> bool {
        self.is_part_of(other)
            && other.lacking_in(self).iter().all(|label| label.only_fills_cells())
    }

    fn lacking_in(&self, other: &Self) -> Vec<&Label> {
        self.0.iter().filter(|label| !other.0.contains(label)).collect()
    }

    fn is_breakdown(&self) -> bool {
        self.0.iter().any(|label| label.mnemonic == Label::NO_ANSWER)
    }

    /// The reason in the longest entry of which it has every part. Only an entry that says
    /// `no answer` holds a breakdown.
    fn held_reason<'a>(&self, held: &'a BTreeMap<String, String>) -> Option<&'a String> {
        let has = |part: &str| self.0.iter().any(|label| label.is_called(part.trim()));
        let holds = |name: &str| {
            name.split('+').all(has) && name.contains(Label::NO_ANSWER) == self.is_breakdown()
        };
        let entries = held.iter().filter(|(name, _)| holds(name));
        entries.max_by_key(|(name, _)| name.split('+').count()).map(|(_, reason)| reason)
    }
}

impl fmt::Display for ScreenCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Label::to_string)).join(" + "))
    }
}

/// Groups `mismatches`, of which the smallest come first. One that is not held never joins one that is.
pub(super) fn group<'a>(
    mismatches: &[&'a WrongScreen],
    working: &BTreeSet<Label>,
    held: &'a BTreeMap<String, String>,
) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for &mismatch in mismatches {
        let (cause, held) = (mismatch.cause(working), mismatch.full_cause().held_reason(held));
        let is_home = |group: &&mut Group| {
            group.held.is_some() == held.is_some()
                && group.members.iter().any(|(member, _)| member.is_variant_of(&cause))
        };
        match groups.iter_mut().find(is_home) {
            Some(group) => group.members.push((cause, mismatch)),
            None => groups.push(Group { members: vec![(cause, mismatch)], held }),
        }
    }
    // A group adds nothing if each of its members is another cause in a more elaborate scene.
    for index in (0..groups.len()).rev() {
        let explaining = |(cause, mismatch): &(ScreenCause, &WrongScreen)| {
            let explains = |smaller: &ScreenCause| match mismatch.is_short() {
                true => smaller.is_core_of(cause),
                false => smaller.is_part_of(cause),
            };
            (0..groups.len()).find(|&other| {
                other != index
                    && groups[other].held.is_some() == groups[index].held.is_some()
                    && groups[other].members.iter().any(|(smaller, _)| explains(smaller))
            })
        };
        let homes = groups[index].members.iter().map(explaining);
        if let Some(homes) = homes.collect::<Option<Vec<_>>>() {
            for (member, home) in std::mem::take(&mut groups[index].members).into_iter().zip(homes)
            {
                groups[home].members.push(member);
            }
        }
    }
    groups.retain(|group| !group.members.is_empty());
    groups
}
