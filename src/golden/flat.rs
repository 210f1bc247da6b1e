//! Goldens compare reports in a [`Flat`] form, which maps dotted paths to plain values.

use std::collections::{BTreeMap, BTreeSet};

use miette::Diagnostic;
use serde_json::Value;

use crate::data::Suite;
use crate::support::blame::{Blame, Blamed};
use crate::support::difference::around_first_difference;
use crate::support::json::same;

pub(super) type Flat = BTreeMap<String, Value>;

/// Two fields have the same path, like the key `"a.b"` and `b` inside `a`, so one would hide the
/// other.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("two fields have the path {0}; rename the one with a dot in its name")]
#[diagnostic(code(rhaiform::golden::collision), help("goldens see a report as dotted paths"))]
pub(crate) struct Collision(String);

impl Blamed for Collision {
    fn blame(&self) -> Blame {
        Blame::Script
    }
}

/// Array indices are part of a path. An empty array or map has no path, as in Nebula's runner.
pub(super) fn flatten<'a>(
    fields: impl IntoIterator<Item = (&'a String, &'a Value)>,
) -> Result<Flat, Collision> {
    let mut flat = Flat::new();
    let mut pending: Vec<(String, &Value)> =
        fields.into_iter().map(|(key, value)| (key.clone(), value)).collect();
    while let Some((path, value)) = pending.pop() {
        match value {
            Value::Object(entries) => {
                pending.extend(entries.iter().map(|(key, item)| (format!("{path}.{key}"), item)))
            }
            Value::Array(items) => pending.extend(
                items.iter().enumerate().map(|(index, item)| (format!("{path}.{index}"), item)),
            ),
            _ if flat.contains_key(&path) => return Err(Collision(path)),
            _ => drop(flat.insert(path, value.clone())),
        }
    }
    Ok(flat)
}

/// Whether `path` belongs to `case`.
pub(super) fn is_of_case(path: &str, case: &str) -> bool {
    let rest = path.strip_prefix("cases.").and_then(|path| path.strip_prefix(case));
    rest.is_some_and(|rest| rest.starts_with('.'))
}

/// Returns the script that a path belongs to, directly or through a variant. The longest name wins,
/// so `cases.a.b.n` belongs to the script `a.b` rather than to `a`.
pub(super) fn script_at<'a>(path: &str, suite: &'a Suite) -> Option<&'a str> {
    let path = path.strip_prefix("cases.")?;
    let names = suite.scripts.iter().map(|script| script.name.as_str());
    let has_path =
        |name: &&str| path.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '[']));
    names.filter(has_path).max_by_key(|name| name.len())
}

/// The value at a dotted path, where a key may itself have dots in it.
pub(super) fn lookup<'a>(value: &'a Value, path: &str) -> Option<&'a Value> {
    let step = |key: &str| value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?));
    step(path).or_else(|| {
        path.match_indices('.').find_map(|(dot, _)| lookup(step(&path[..dot])?, &path[dot + 1..]))
    })
}

/// A path whose value is not the expected one. `None` means that the field is missing.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FieldMismatch {
    pub(super) path: String,
    pub(super) expected: Option<Value>,
    pub(super) actual: Option<Value>,
}

impl FieldMismatch {
    pub(super) fn at(path: &str, expected: Option<&Value>, actual: Option<&Value>) -> Option<Self> {
        match (expected, actual) {
            (Some(expected), Some(actual)) if same(expected, actual) => None,
            (expected, actual) => Some(Self {
                path: path.to_owned(),
                expected: expected.cloned(),
                actual: actual.cloned(),
            }),
        }
    }

    /// Describes the change to the baseline when the actual value replaces the expected one.
    pub(super) fn as_change(&self) -> String {
        let path = &self.path;
        match (&self.expected, &self.actual) {
            (Some(old), Some(new)) => format!("changed {path}: {} → {}", shown(old), shown(new)),
            (Some(old), None) => format!("removed {path}: {}", shown(old)),
            (None, new) => format!("added   {path}: {}", shown(new.as_ref().unwrap_or_default())),
        }
    }
}

fn shown(value: &Value) -> String {
    crate::support::text::excerpt(&value.to_string())
}

/// Shows two values so that their difference is visible, even if it is far into a long string or is
/// only a combining accent.
fn show_difference(expected: &Value, actual: &Value) -> [String; 2] {
    if !(expected.is_string() && actual.is_string()) {
        return [expected, actual].map(shown);
    }
    let spell_out =
        |c: char| if c.is_ascii() { c.to_string() } else { c.escape_debug().to_string() };
    around_first_difference(expected, actual).map(|text| text.chars().map(spell_out).collect())
}

impl std::fmt::Display for FieldMismatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&self.expected, &self.actual) {
            (Some(expected), Some(actual)) => {
                let [expected, actual] = show_difference(expected, actual);
                write!(f, "{}: expected {expected}, found {actual}", self.path)
            }
            (Some(expected), None) => {
                write!(f, "{}: missing, expected {}", self.path, shown(expected))
            }
            (None, actual) => write!(
                f,
                "{}: unexpected, found {}",
                self.path,
                shown(actual.as_ref().unwrap_or_default())
            ),
        }
    }
}

/// Every missing, unexpected and changed path.
pub(super) fn differences(expected: &Flat, actual: &Flat) -> Vec<FieldMismatch> {
    let paths: BTreeSet<_> = expected.keys().chain(actual.keys()).collect();
    let mismatch = |path: &String| FieldMismatch::at(path, expected.get(path), actual.get(path));
    paths.into_iter().filter_map(mismatch).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Map, json};

    use super::*;

    fn fields() -> impl Strategy<Value = Map<String, Value>> {
        let leaf = prop_oneof![
            any::<bool>().prop_map(Value::from),
            any::<i32>().prop_map(Value::from),
            "\\PC{0,6}".prop_map(Value::from)
        ];
        let value = leaf.prop_recursive(3, 24, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 1..4).prop_map(Value::from),
                prop::collection::btree_map("[a-z]{1,3}", inner, 1..4).prop_map(Value::from_iter),
            ]
        });
        prop::collection::btree_map("[a-z]{1,3}", value, 1..4).prop_map(Map::from_iter)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..ProptestConfig::default() })]

        #[test]
        fn a_change_to_any_one_leaf_is_the_only_difference(fields in fields(), pick: prop::sample::Index) {
            let flat = flatten(&fields).unwrap();
            prop_assert_eq!(differences(&flat, &flat), []);

            let (path, was) = flat.iter().nth(pick.index(flat.len())).unwrap();
            let mut changed = Value::from(fields);
            *changed.pointer_mut(&format!("/{}", path.replace('.', "/"))).unwrap() = Value::Null;
            let found = differences(&flat, &flatten(changed.as_object().unwrap()).unwrap());
            prop_assert_eq!(found, [FieldMismatch { path: path.clone(), expected: Some(was.clone()), actual: Some(Value::Null) }]);
        }

        #[test]
        fn no_leaf_is_lost_whatever_the_keys(
            fields in prop::collection::btree_map("[a0.]{0,3}", prop::collection::btree_map("[a0.]{0,2}", 0..3_usize, 0..4), 0..6),
        ) {
            let leaves: usize = fields.values().flat_map(BTreeMap::values).sum();
            let mut value = json!(fields);
            for inner in value.as_object_mut().unwrap().values_mut().flat_map(|map| map.as_object_mut().unwrap().values_mut()) {
                *inner = vec![0; inner.as_u64().unwrap() as usize].into();
            }
            prop_assert!(flatten(value.as_object().unwrap()).ok().is_none_or(|flat| flat.len() == leaves));
        }

        #[test]
        fn a_stored_baseline_reads_back_as_itself(fields in fields()) {
            let flat = flatten(&fields).unwrap();
            let stored: Map<String, Value> = serde_json::from_str(&json!(flat).to_string()).unwrap();
            prop_assert_eq!(flatten(&stored).unwrap(), flat);
        }
    }

    #[test]
    fn a_dotted_name_cannot_hide_another_field() {
        let error = flatten(json!({ "a.b": 1, "a": { "b": 2 } }).as_object().unwrap()).unwrap_err();
        assert!(error.to_string().contains("a.b"));
    }
}
