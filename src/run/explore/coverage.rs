//! [`WalkCoverage`]: statistics about a search's walks, for the terminal and the report.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use crate::script::Walk;
use crate::support::text;

#[derive(Default)]
pub(super) struct WalkCoverage {
    pub(super) took: Duration,
    /// Whether any step ran code against the app.
    pub(super) has_acted: bool,
    walks: usize,
    /// How often each available operation was taken, in the model's order.
    counts: IndexMap<String, usize>,
    /// Operations that came one straight after the other.
    pairs: HashSet<(String, String)>,
    /// The other operations, with the methods that the app lacks for them.
    left_out: IndexMap<String, Vec<String>>,
}

impl WalkCoverage {
    pub(super) fn add(&mut self, walk: &Walk) {
        self.walks += 1;
        self.has_acted |= walk.has_acted;
        for (name, lacking) in walk.operations.iter().cloned() {
            match lacking.is_empty() {
                true => drop(self.counts.entry(name).or_default()),
                false => drop(self.left_out.insert(name, lacking)),
            }
        }
        for step in &walk.steps {
            *self.counts.entry(step.operation.clone()).or_default() += 1;
        }
        let pairs = walk.steps.windows(2);
        self.pairs.extend(pairs.map(|pair| (pair[0].operation.clone(), pair[1].operation.clone())));
    }

    pub(super) fn steps(&self) -> usize {
        self.counts.values().sum()
    }

    pub(super) fn fields(&self) -> Map<String, Value> {
        let fields = [
            ("steps", json!(self.steps())),
            ("walks", json!(self.walks)),
            ("search_ms", json!(self.took.as_millis() as u64)),
            ("operations", json!(self.counts)),
            ("pairs", json!(self.pairs.len())),
            ("left_out", json!(self.left_out)),
        ];
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

impl fmt::Display for WalkCoverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (steps, walks) = (text::count(self.steps(), "step"), text::count(self.walks, "walk"));
        let (took, seen, possible) =
            (text::duration(self.took), self.pairs.len(), self.counts.len().pow(2));
        write!(f, "{steps} in {walks} and {took}; {seen} of {possible} pairs of operations seen")?;
        for (name, count) in &self.counts {
            write!(f, "\n{count:>7}  {name}")?;
        }
        for (name, methods) in &self.left_out {
            write!(
                f,
                "\n{:>7}  {name}: left out, as {} is not advertised",
                "-",
                methods.join(", ")
            )?;
        }
        Ok(())
    }
}
