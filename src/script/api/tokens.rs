//! The token comparator, and a [`Highlighter`] to get tokens from.

use std::fmt;

use rhai::Array;
use rhai::plugin::*;
use serde_json::json;

use crate::data::tokens::{Diff, Token};
use crate::data::{Activity, Problem, TargetKind};
use crate::fidelity;
use crate::fidelity::{Adapter, Highlighters};
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::search::{Progress, Side};

#[derive(Clone)]
pub(crate) struct Highlighter {
    pub(super) adapter: Adapter,
    /// Whose failure it is if the adapter breaks down.
    pub(super) side: Side,
}

impl Highlighter {
    /// Tells the run's reporters what is being used.
    pub(super) fn announce(&self, call: &Call) {
        let kind = if self.side == Side::Oracle { TargetKind::Oracle } else { TargetKind::Subject };
        call.suite().announce(kind, self.adapter.to_string());
    }
}

impl fmt::Display for Highlighter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.adapter.fmt(f)
    }
}

#[export_module]
pub(super) mod functions {
    /// Compares two arrays of lines of tokens, as in a fixture's `tokens`. Returns an array of
    /// diffs, each with `line` (from 1), `kind`, `component`, `want`, `got` and a `message`.
    #[rhai_fn(return_raw)]
    pub fn compare_tokens(want: Array, got: Array) -> Fallible<Array> {
        Ok(fidelity::compare_tokens(&lines(want, "expected")?, &lines(got, "actual")?)
            .iter()
            .map(described)
            .collect())
    }

    /// Compares two renderings. Returns an array of no diffs, or of one whose `html` has the first
    /// differing byte as `offset`, and `want` and `got` around it.
    pub fn compare_html(want: &str, got: &str) -> Array {
        fidelity::compare_html(want, got).iter().map(described).collect()
    }

    /// The highlighter under test: `--subject`, else the project's own, else the built-in tokenizer.
    #[rhai_fn(return_raw)]
    pub fn subject(context: NativeCallContext) -> Fallible<Highlighter> {
        let call = Call::of(&context);
        let adapter = Adapter::subject(call.project(), call.settings().matrices.subject.as_ref())?;
        Ok(Highlighter { adapter, side: Side::Subject })
    }

    /// The highlighter that gives the expected tokens: `--oracle`, or else vscode-textmate.
    pub fn oracle(context: NativeCallContext) -> Highlighter {
        Highlighter {
            adapter: Call::of(&context).settings().matrices.oracle.clone(),
            side: Side::Oracle,
        }
    }

    /// Any highlighter, named as for `--subject`.
    #[rhai_fn(return_raw)]
    pub fn highlighter(context: NativeCallContext, name: &str) -> Fallible<Highlighter> {
        let named = name.parse::<Adapter>().map_err(Problem::from)?;
        let adapter = Adapter::subject(Call::of(&context).project(), Some(&named))?;
        Ok(Highlighter { adapter, side: Side::Subject })
    }

    /// Its name or command line.
    #[rhai_fn(get = "name", pure)]
    pub fn name(highlighter: &mut Highlighter) -> String {
        highlighter.to_string()
    }

    /// Highlights one source, and returns `#{ tokens, html }`. Its process is kept for later calls.
    #[rhai_fn(return_raw)]
    pub fn highlight(
        context: NativeCallContext,
        highlighter: Highlighter,
        grammar: &str,
        theme: &str,
        source: &str,
    ) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let Highlighter { adapter, side } = &highlighter;
        highlighter.announce(&call);
        Ok(json::to_dynamic(
            &highlighters(&call)?.highlight(*side, adapter, grammar, theme, source)?,
        ))
    }
}

fn lines(tokens: Array, side: &str) -> Fallible<Vec<Vec<Token>>> {
    serde_json::from_value(json::to_value(&tokens.into())?).map_err(|error| {
        let shape = "give an array for each line, of maps with start, end, text, scopes, color and fontStyle";
        Problem::mistake(format!("in the {side} tokens: {error}")).help(shape).into()
    })
}

fn described(diff: &Diff) -> Dynamic {
    let mut fields = json!(diff);
    fields["message"] = diff.to_string().into();
    json::to_dynamic(&fields)
}

pub(super) fn highlighters<'a>(call: &'a Call) -> Fallible<Highlighters<'a>> {
    let suite = call.suite();
    Ok(suite.settings.matrices.highlighters(
        &suite.highlighters,
        call.project(),
        &call.deadline(),
        &on_progress(call),
    )?)
}

pub(super) fn on_progress(call: &Call) -> impl Fn(Progress) {
    |Progress { task, done, total }| {
        call.emit(Activity::Progress { task: task.into(), done, total })
    }
}
