//! Finds the name that a mistyped one was meant to be.

/// Returns the candidate closest to `name`, unless all are too different for it to be a typo.
pub(crate) fn nearest<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    let name = name.to_lowercase();
    let similarity = |candidate: &S| {
        let candidate = candidate.as_ref().to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &candidate)
    };
    // Comparing takes quadratic time, so skip strings that are too long to be names.
    let candidates =
        candidates.into_iter().filter(|candidate| candidate.as_ref().len().max(name.len()) <= 256);
    candidates
        .map(|candidate| (similarity(&candidate), candidate))
        .filter(|(similarity, _)| *similarity >= 0.5)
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

/// Returns the candidate that `name` is a small typo of, unless `name` is itself a candidate.
///
/// This is stricter than [`nearest`], for places where an unknown name may be intended.
pub(crate) fn near_miss<'a>(name: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let without_digits = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let nearest = *nearest(name, candidates).filter(|_| !candidates.contains(&name))?;
    let is_typo = strsim::damerau_levenshtein(&name.to_lowercase(), nearest) <= 2;
    // Names that differ only in digits, such as `v1` and `v2`, are different versions and not
    // typos.
    (is_typo && without_digits(name) != without_digits(nearest)).then_some(nearest)
}

/// Returns the help text "did you mean `x`?", or `otherwise` if there is no suggestion.
pub(crate) fn suggestion_or(nearest: Option<impl AsRef<str>>, otherwise: &str) -> String {
    nearest
        .map_or_else(|| otherwise.to_owned(), |name| format!("did you mean `{}`?", name.as_ref()))
}
