//! `expect(…)` and its matchers. An [`Expectation`] that is never given a matcher fails the script.

use std::fmt;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rhai::plugin::*;
use serde_json::Value;

use super::data::regex;
use super::matchers;
use crate::data::Problem;
use crate::nebula::Screen;
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::support::difference::show;
use crate::support::json::{difference as subtract, order, same};
use crate::support::{difference, text};

#[derive(Clone)]
pub(crate) struct Expectation {
    pub(super) actual: Rc<Value>,
    /// A screen, of which `actual` is only the text.
    pub(super) screen: Option<Rc<Screen>>,
    pub(super) subject: ImmutableString,
    pub(super) is_negated: bool,
    /// A unique id, which differs even between calls at the same place in a loop.
    number: usize,
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expect({})", show(&self.actual))
    }
}

#[export_module]
pub(super) mod functions {
    /// Starts a check on a value. Follow it with a matcher. Matchers do not convert types, so
    /// `expect("10").to_be_above(5)` fails, even with `.not`.
    #[rhai_fn(return_raw)]
    pub fn expect(context: NativeCallContext, value: Dynamic) -> Fallible<Expectation> {
        expect_named(context, value, "the value".into())
    }

    /// The same, with a description to use in the failure message: `expect(n, "the pane count")`.
    #[rhai_fn(name = "expect", return_raw)]
    pub fn expect_named(
        context: NativeCallContext,
        value: Dynamic,
        what: ImmutableString,
    ) -> Fallible<Expectation> {
        let screen = value.read_lock::<Screen>().map(|screen| Rc::new(screen.clone()));
        let actual = match &screen {
            Some(screen) => screen.text().into(),
            None => json::to_value(&value)?,
        };
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let (actual, number) = (Rc::new(actual), MADE.fetch_add(1, Ordering::Relaxed));
        Call::of(&context).case_record().unmatched.insert(number, context.call_position());
        Ok(Expectation { actual, screen, subject: what, is_negated: false, number })
    }

    /// Negates the matcher that follows: `expect(text).not.to_contain("error")`.
    #[rhai_fn(get = "not", pure)]
    pub fn not(expectation: &mut Expectation) -> Expectation {
        Expectation { is_negated: !expectation.is_negated, ..expectation.clone() }
    }

    /// Equal, including nested values. A failure says what is missing, extra or changed. `1` equals
    /// `1.0`. Two screens are equal if their size, text, styles, wrapping and cursor are.
    #[rhai_fn(return_raw)]
    pub fn to_equal(
        context: NativeCallContext,
        mut expectation: Expectation,
        expected: Dynamic,
    ) -> Fallible {
        // Against a string, a screen stands for its text alone.
        if let Some(screen) = expectation.screen.as_ref().filter(|_| !expected.is_string()) {
            expectation.actual = screen.to_json().into();
        }
        let expected = json::to_value(&expected)?;
        let evidence = || difference::between(&expected, &expectation.actual);
        expectation.settle_with(
            &context,
            "equal",
            Some(&expected),
            |actual| matchers::equal(actual, &expected),
            evidence,
        )
    }

    /// A map that has at least these entries. Other keys are ignored, in nested maps too.
    #[rhai_fn(return_raw)]
    pub fn to_include(
        context: NativeCallContext,
        expectation: Expectation,
        entries: rhai::Map,
    ) -> Fallible {
        let expected = json::to_value(&entries.into())?;
        let relevant = matchers::narrow(&expectation.actual, &expected);
        let holds = |actual: &Value| actual.is_object().then(|| same(&relevant, &expected));
        expectation.settle_with(&context, "include", Some(&expected), holds, || {
            difference::between(&expected, &relevant)
        })
    }

    /// Exactly `true`.
    #[rhai_fn(return_raw)]
    pub fn to_be_true(context: NativeCallContext, expectation: Expectation) -> Fallible {
        expectation.settle(&context, "be", Some(&true.into()), Value::as_bool)
    }

    /// Exactly `false`.
    #[rhai_fn(return_raw)]
    pub fn to_be_false(context: NativeCallContext, expectation: Expectation) -> Fallible {
        expectation.settle(&context, "be", Some(&false.into()), |actual| Some(!actual.as_bool()?))
    }

    /// A number greater than the bound.
    #[rhai_fn(return_raw)]
    pub fn to_be_above(
        context: NativeCallContext,
        expectation: Expectation,
        bound: Dynamic,
    ) -> Fallible {
        expectation.order(&context, "be above", &bound, std::cmp::Ordering::is_gt)
    }

    /// A number less than the bound.
    #[rhai_fn(return_raw)]
    pub fn to_be_below(
        context: NativeCallContext,
        expectation: Expectation,
        bound: Dynamic,
    ) -> Fallible {
        expectation.order(&context, "be below", &bound, std::cmp::Ordering::is_lt)
    }

    /// A number greater than or equal to the bound.
    #[rhai_fn(return_raw)]
    pub fn to_be_at_least(
        context: NativeCallContext,
        expectation: Expectation,
        bound: Dynamic,
    ) -> Fallible {
        expectation.order(&context, "be at least", &bound, std::cmp::Ordering::is_ge)
    }

    /// A number less than or equal to the bound.
    #[rhai_fn(return_raw)]
    pub fn to_be_at_most(
        context: NativeCallContext,
        expectation: Expectation,
        bound: Dynamic,
    ) -> Fallible {
        expectation.order(&context, "be at most", &bound, std::cmp::Ordering::is_le)
    }

    /// A number no further from the target than the tolerance.
    #[rhai_fn(return_raw)]
    pub fn to_be_close_to(
        context: NativeCallContext,
        expectation: Expectation,
        target: Dynamic,
        tolerance: Dynamic,
    ) -> Fallible {
        let (target, tolerance) = (json::to_value(&target)?, json::to_value(&tolerance)?);
        let holds = |actual: &Value| Some(subtract(actual, &target)?.abs() <= tolerance.as_f64()?);
        expectation.settle(&context, &format!("be within {tolerance} of"), Some(&target), holds)
    }

    /// A string with this text in it, an array with this item, or a map with this key.
    #[rhai_fn(return_raw)]
    pub fn to_contain(
        context: NativeCallContext,
        expectation: Expectation,
        part: Dynamic,
    ) -> Fallible {
        let part = json::to_value(&part)?;
        expectation
            .settle(&context, "contain", Some(&part), |actual| matchers::contains(actual, &part))
    }

    /// Equal to one of the array's items.
    #[rhai_fn(return_raw)]
    pub fn to_be_one_of(
        context: NativeCallContext,
        expectation: Expectation,
        choices: rhai::Array,
    ) -> Fallible {
        let choices = json::to_value(&choices.into())?;
        expectation.settle(&context, "be one of", Some(&choices), |actual| {
            matchers::contains(&choices, actual)
        })
    }

    /// A string in which the regular expression is found.
    #[rhai_fn(return_raw)]
    pub fn to_match(
        context: NativeCallContext,
        expectation: Expectation,
        pattern: &str,
    ) -> Fallible {
        let regex = regex(pattern)?;
        expectation.settle(&context, "match", Some(&pattern.into()), |actual| {
            Some(regex.is_match(actual.as_str()?))
        })
    }

    /// A string, array or map with nothing in it.
    #[rhai_fn(return_raw)]
    pub fn to_be_empty(context: NativeCallContext, expectation: Expectation) -> Fallible {
        expectation
            .settle(&context, "be empty", None, |actual| Some(matchers::length(actual)? == 0))
    }

    /// A string of this many characters, or an array or map of this many items.
    #[rhai_fn(return_raw)]
    pub fn to_have_length(
        context: NativeCallContext,
        expectation: Expectation,
        length: i64,
    ) -> Fallible {
        let found = matchers::length(&expectation.actual);
        let holds = |_: &Value| Some(found? as i64 == length);
        expectation.settle_with(&context, "have length", Some(&length.into()), holds, || {
            Some(format!("its length is {}", found?))
        })
    }
}

impl Expectation {
    fn order(
        &self,
        context: &NativeCallContext,
        verb: &str,
        bound: &Dynamic,
        wanted: fn(std::cmp::Ordering) -> bool,
    ) -> Fallible {
        let bound = json::to_value(bound)?;
        self.settle(context, verb, Some(&bound), |actual| order(actual, &bound).map(wanted))
    }

    fn settle(
        &self,
        context: &NativeCallContext,
        verb: &str,
        operand: Option<&Value>,
        holds: impl FnOnce(&Value) -> Option<bool>,
    ) -> Fallible {
        self.settle_with(context, verb, operand, holds, || None)
    }

    /// `holds` gives `None` for types that the matcher cannot compare.
    fn settle_with(
        &self,
        context: &NativeCallContext,
        verb: &str,
        operand: Option<&Value>,
        holds: impl FnOnce(&Value) -> Option<bool>,
        evidence: impl FnOnce() -> Option<String>,
    ) -> Fallible {
        let call = self.matched(context);
        let verdict = holds(&self.actual);
        if verdict == Some(!self.is_negated) {
            return Ok(());
        }
        let evidence = verdict.filter(|_| !self.is_negated).and_then(|_| evidence());
        // Where the differences are spelt out, long values would only bury them.
        let shown = if evidence.is_some() { difference::outline } else { show };
        let not = if self.is_negated { "not " } else { "" };
        let operand_shown =
            operand.map(|operand| format!(" {}", shown(operand))).unwrap_or_default();
        let wanted = match (verb, self.is_negated) {
            ("equal" | "be", false) => operand_shown.trim_start().to_owned(),
            _ => format!("{not}to {verb}{operand_shown}"),
        };
        let summary = operand.filter(|_| verb == "equal" && evidence.is_some());
        let summary = summary.and_then(|expected| difference::summarise(expected, &self.actual));
        let claim = match &summary {
            Some(summary) => format!("{}: {}", text::clip(&self.subject, 160), summary.counts),
            None => {
                text::clip(&format!("expected {} {not}to {verb}{operand_shown}", self.subject), 160)
            }
        };
        // Output arrives in order, so once its end is there, waiting cannot fill a gap before it.
        let is_complete = summary.is_some_and(|summary| summary.has_expected_end);
        let help = self.next_step(&call, verb, operand, is_complete);
        let problem = match verdict {
            Some(_) => Problem { evidence, ..Problem::wrong_answer(claim).help(help) },
            None => Problem::unchecked_data(format!("{claim}, but it is {}", matchers::kind(&self.actual)))
                .help("matchers refuse unlike types; convert with `parse_int`, `parse_float` or `to_string`"),
        };
        Err(problem.compared(wanted, shown(&self.actual)).into())
    }

    /// Records that this expectation has been given a matcher.
    pub(super) fn matched<'a>(&self, context: &'a NativeCallContext) -> Call<'a> {
        let call = Call::of(context);
        call.note_matched(self.number);
        call
    }

    fn next_step(
        &self,
        call: &Call,
        verb: &str,
        operand: Option<&Value>,
        is_complete: bool,
    ) -> &'static str {
        let has_app = call.clues().last_app.is_some();
        let is_live = has_app || !call.resources().processes.is_empty();
        // A check that something is absent can pass before anything has happened, so waiting is not
        // suggested for it.
        let claims_absence = match verb {
            "be empty" | "be below" | "be at most" => true,
            "equal" | "be" | "have length" => operand.is_some_and(matchers::is_nothing),
            _ => false,
        };
        if call.clues().open_waits > 0 {
            "it never got there; the trace in the artifacts folder has every reply"
        } else if self.actual.is_null() && !self.is_negated {
            "`()` is a null field, or the result of a method such as `trim` that changes its string in place"
        } else if is_live && !is_complete && claims_absence == self.is_negated {
            "if the value only needs time to get there, check it inside `eventually(|| …)`"
        } else {
            "either the target is wrong, or the script asks for the wrong thing"
        }
    }
}
