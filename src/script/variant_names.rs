//! The [`VariantNames`] of a script. A report has one entry for each name, so no two may be alike.

use std::collections::{HashMap, HashSet};

use crate::data::Script;

#[derive(Default)]
pub(super) struct VariantNames {
    taken: HashSet<String>,
    /// How often each plain name has been tried, so that numbering goes on from there.
    tries: HashMap<String, usize>,
}

impl VariantNames {
    pub(super) fn count(&self) -> usize {
        self.taken.len()
    }

    /// `outer[label]`, or `outer[label #2]` if another variant or a script beside `script` has that name.
    pub(super) fn take(&mut self, script: &Script, outer: &str, label: &str) -> String {
        let tries = self.tries.entry(format!("{outer}[{label}]")).or_default();
        loop {
            *tries += 1;
            let name = match *tries {
                1 => format!("{outer}[{label}]"),
                number => format!("{outer}[{label} #{number}]"),
            };
            let is_script = script.path.with_file_name(format!("{name}.rhai")).exists();
            if !is_script && self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
