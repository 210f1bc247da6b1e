//! Finds the examples on which vscode-textmate would overflow its stack, so that none is tried.

use std::ptr;

use serde_json::Value;

use super::example::{Example, descendants};
use super::features::CAPTURES;
use crate::support::json;

/// A rule, and the grammar that it is in.
type PlacedRule<'a> = (&'a Value, &'a Value);

impl Example {
    /// Whether a rule may lead back to itself through includes and captures, with no `begin` between.
    pub(super) fn has_include_cycle(&self) -> bool {
        let mut all =
            self.grammars().flat_map(|it| descendants(it).into_iter().map(move |rule| (rule, it)));
        all.any(|start| start.0["include"].is_string() && self.leads_back_to(start))
    }

    fn leads_back_to(&self, start: PlacedRule<'_>) -> bool {
        let (mut waiting, mut seen) = (self.next_rules(start), Vec::new());
        while let Some(next) = waiting.pop() {
            if ptr::eq(next.0, start.0) {
                return true;
            }
            if !seen.contains(&ptr::from_ref(next.0)) {
                seen.push(ptr::from_ref(next.0));
                waiting.extend(self.next_rules(next));
            }
        }
        false
    }

    /// An include is taken to lead to every entry of its name, whichever repository that is in.
    fn next_rules<'a>(&'a self, (rule, grammar): PlacedRule<'a>) -> Vec<PlacedRule<'a>> {
        let Some(target) = rule["include"].as_str() else {
            let captures =
                CAPTURES.iter().filter_map(|key| rule[key].as_object()).flat_map(|it| it.values());
            let children = json::items(&rule["patterns"]).filter(|_| rule["begin"].is_null());
            return captures.chain(children).map(|next| (next, grammar)).collect();
        };
        let (scope, entry) = target.split_once('#').unwrap_or((target, ""));
        let owner = match scope {
            "" | "$self" => Some(grammar),
            "$base" => Some(&self.grammar),
            _ => self.grammars().find(|it| it["scopeName"] == scope),
        };
        let rules = |owner: &'a Value| match entry {
            "" => vec![(owner, owner)],
            _ => {
                descendants(owner).into_iter().map(|it| (&it["repository"][entry], owner)).collect()
            }
        };
        owner.map(rules).unwrap_or_default()
    }
}
