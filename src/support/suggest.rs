//! Finds the name that a mistyped one was meant to be.

/// The candidate closest to `name`, unless all are too far off to be a slip.
pub(crate) fn nearest<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    let name = name.to_lowercase();
    let likeness = |candidate: &S| {
        let candidate = candidate.as_ref().to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &candidate)
    };
    // Comparing costs the product of the lengths, and nothing so long is a name.
    let candidates =
        candidates.into_iter().filter(|candidate| candidate.as_ref().len().max(name.len()) <= 256);
    candidates
        .map(|candidate| (likeness(&candidate), candidate))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// A clause to end a message with: "; did you mean `x`?", or nothing.
pub(crate) fn did_you_mean<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> String {
    nearest(name, candidates)
        .map(|nearest| format!("; did you mean `{}`?", nearest.as_ref()))
        .unwrap_or_default()
}

/// The candidate that `name` is a slip of the finger away from, unless it is one of them itself.
///
/// Stricter than [`nearest`], for where an unknown name may also be meant as it is written.
pub(crate) fn near_miss<'a>(name: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let without_digits = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let nearest = *nearest(name, candidates).filter(|_| !candidates.contains(&name))?;
    let is_slip = strsim::damerau_levenshtein(&name.to_lowercase(), nearest) <= 2;
    // `v2` beside `v1` is another version.
    (is_slip && without_digits(name) != without_digits(nearest)).then_some(nearest)
}

/// A next step: "did you mean `x`?", or else `otherwise`.
pub(crate) fn or_else(nearest: Option<impl AsRef<str>>, otherwise: &str) -> String {
    nearest
        .map_or_else(|| otherwise.to_owned(), |name| format!("did you mean `{}`?", name.as_ref()))
}
