//! The held list: the causes that a target is known to fail on, each with its reason.

use std::collections::BTreeMap;

/// The reason why `cause` is held. Names are paths, so an entry for `a/b` also holds `a/b/c`.
pub(crate) fn held_reason<'a>(
    held: &'a BTreeMap<String, String>,
    cause: &str,
) -> Option<&'a String> {
    let mut ends = cause.match_indices('/').map(|(slash, _)| slash).chain([cause.len()]);
    ends.find_map(|end| held.get(&cause[..end]))
}
