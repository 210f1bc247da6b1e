//! A [`ShownCause`] is a rule, or a way of breaking down, with the triples that fail under it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::Serialize;

use crate::data::tokens::{CauseGroup, Comparison};
use crate::support::text;

#[derive(Serialize)]
pub(super) struct ShownCause {
    #[serde(flatten)]
    group: CauseGroup,
    pattern: Option<String>,
    /// Whether it is never a triple's first difference. It may then be an effect of an earlier one.
    is_never_first: bool,
}

/// The terminal groups triples by their first difference. The page adds every later rule too.
pub(super) fn list(compared: &Comparison) -> Vec<ShownCause> {
    let mut causes = IndexMap::new();
    for group in compared.cause_groups() {
        let rule = compared.triples[group.triples[0]].cause().and_then(|it| it.rule.as_ref());
        let pattern = rule.map(|rule| text::visible(&rule.pattern));
        let key = (group.title.clone(), group.is_known);
        causes.insert(key, ShownCause { group, pattern, is_never_first: false });
    }
    for (index, triple) in compared.triples.iter().enumerate() {
        let is_known = compared.known_held.contains_key(&triple.grammar);
        let first_rule = triple.cause().and_then(|cause| cause.rule_name());
        let rules = triple.excerpt.iter().flat_map(|excerpt| &excerpt.patterns);
        for (name, pattern) in rules.filter(|(name, _)| first_rule != Some(name.as_str())) {
            let cause = causes.entry((name.clone(), is_known)).or_insert_with(|| {
                let (title, grammars) = (name.clone(), BTreeSet::new());
                let group = CauseGroup { title, grammars, triples: Vec::new(), is_known };
                ShownCause { group, pattern: Some(text::visible(pattern)), is_never_first: true }
            });
            cause.group.grammars.insert(triple.grammar.clone());
            cause.group.triples.push(index);
        }
    }
    let mut causes = Vec::from_iter(causes.into_values());
    causes.sort_by_key(|ShownCause { group, is_never_first, .. }| {
        (group.is_known, *is_never_first, Reverse(group.triples.len()))
    });
    causes
}
