//! [`shrink`]: makes a failing source small, by delta debugging.

use std::collections::HashSet;
use std::iter;

use super::error::FidelityError;
use crate::provenance::sha256;

type StillFails<'a> = &'a mut dyn FnMut(&str) -> Result<bool, FidelityError>;

/// Takes away lines and then characters, over and over, while what is left still fails.
pub(super) fn shrink(source: &str, still_fails: StillFails<'_>) -> Result<String, FidelityError> {
    let (may_have_crlf, mut tried) = (source.contains("\r\n"), HashSet::new());
    let keeps = &mut |text: &str| {
        // A lone CR that meets an LF, or a mark that comes first, would be read back as something else.
        let is_storable =
            (may_have_crlf || !text.contains("\r\n")) && !text.starts_with('\u{feff}');
        Ok(is_storable && tried.insert(sha256(text)) && still_fails(text)?)
    };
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
fn drop_runs(mut parts: Vec<&str>, keeps: StillFails<'_>) -> Result<String, FidelityError> {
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
    use crate::fidelity::testing::seeded;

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
