//! [`Window`] and [`Tab`] handles. They hold ids alone, and read everything else when asked.

use std::fmt;

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::{Value, json};

use super::pane::Pane;
use crate::script::json;
use crate::script::problem::{Fallible, Problem, Thrown};
use crate::script::refusals::{CONNECTION_CLOSED, MALFORMED_REPLY, REPLY_LOST};
use crate::script::runtime::Runtime;
use crate::script::session::Call;
use crate::support::json::items;

#[derive(Clone)]
pub(crate) struct Window {
    pub(super) runtime: Runtime,
    pub(super) id: i64,
}

/// A tab's index changes as others move and close, so it is known by its panes where it has any.
#[derive(Clone)]
pub(crate) struct Tab {
    pub(super) window: Window,
    pub(super) panes: Vec<i64>,
    first_index: Value,
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "window {}", self.id)
    }
}

impl fmt::Display for Tab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the tab of {} with panes {:?}", self.window, self.panes)
    }
}

#[export_module]
pub(super) mod functions {
    /// The window's id.
    #[rhai_fn(get = "id", pure)]
    pub fn window_id(window: &mut Window) -> i64 {
        window.id
    }

    /// The window as a fresh snapshot shows it.
    #[rhai_fn(name = "state", return_raw)]
    pub fn window_state(context: NativeCallContext, window: Window) -> Fallible<Dynamic> {
        Ok(json::to_dynamic(&window.state(&Call::of(&context))?))
    }

    /// The window's focused pane.
    #[rhai_fn(name = "pane", return_raw)]
    pub fn window_pane(context: NativeCallContext, window: Window) -> Fallible<Pane> {
        window.pane_in(&window.state(&Call::of(&context))?)
    }

    /// The window's tabs, in order.
    #[rhai_fn(return_raw)]
    pub fn tabs(context: NativeCallContext, window: Window) -> Fallible<Array> {
        let state = window.state(&Call::of(&context))?;
        Ok(items(&state["tabs"]).map(|tab| Dynamic::from(Tab::of(&window, tab))).collect())
    }

    /// Opens a tab in this window and returns it.
    #[rhai_fn(return_raw)]
    pub fn new_tab(context: NativeCallContext, window: Window) -> Fallible<Tab> {
        new_tab_with(context, window, Map::new())
    }

    /// The same, with params such as `cwd`.
    #[rhai_fn(name = "new_tab", return_raw)]
    pub fn new_tab_with(context: NativeCallContext, window: Window, params: Map) -> Fallible<Tab> {
        let reply = json::to_value(&window.request(
            &Call::of(&context),
            "tab.new",
            json::to_value(&params.into())?,
        )?)?;
        Ok(Tab::holding(window, id(&reply["action"]["pane_id"])?))
    }

    /// Gives the window the focus.
    #[rhai_fn(return_raw)]
    pub fn focus(context: NativeCallContext, window: Window) -> Fallible<Dynamic> {
        window.request(&Call::of(&context), "window.focus", json!({}))
    }

    /// Closes the window. The app may exit before it replies, so a lost reply gives `()`.
    #[rhai_fn(name = "close", return_raw)]
    pub fn close_window(context: NativeCallContext, window: Window) -> Fallible<Dynamic> {
        match window.request(&Call::of(&context), "window.close", json!({})) {
            Err(error)
                if Problem::has_code(&error, CONNECTION_CLOSED)
                    || Problem::has_code(&error, REPLY_LOST) =>
            {
                Ok(Dynamic::UNIT)
            }
            other => other,
        }
    }

    /// The tab as a fresh snapshot shows it. A tab's handle follows it as it moves.
    #[rhai_fn(name = "state", return_raw)]
    pub fn tab_state(context: NativeCallContext, tab: Tab) -> Fallible<Dynamic> {
        Ok(json::to_dynamic(&tab.state(&Call::of(&context))?))
    }

    /// The tab's focused pane.
    #[rhai_fn(name = "pane", return_raw)]
    pub fn tab_pane(context: NativeCallContext, tab: Tab) -> Fallible<Pane> {
        Pane::at(&tab.window, &tab.state(&Call::of(&context))?["focused_pane_id"])
    }

    /// The tab's panes, in no particular order.
    #[rhai_fn(return_raw)]
    pub fn panes(context: NativeCallContext, tab: Tab) -> Fallible<Array> {
        let state = tab.state(&Call::of(&context))?;
        items(&state["panes"])
            .map(|pane| Pane::at(&tab.window, &pane["id"]).map(Dynamic::from))
            .collect()
    }

    /// Gives the tab a name; an empty one takes it away.
    #[rhai_fn(return_raw)]
    pub fn rename(context: NativeCallContext, tab: Tab, name: &str) -> Fallible<Dynamic> {
        tab.request(&Call::of(&context), "tab.rename", json!({ "name": name }))
    }

    /// Moves the tab to this index, counted from 0.
    #[rhai_fn(return_raw)]
    pub fn move_to(context: NativeCallContext, tab: Tab, index: i64) -> Fallible<Dynamic> {
        tab.request(&Call::of(&context), "tab.move", json!({ "to_index": index }))
    }

    /// Closes the tab.
    #[rhai_fn(name = "close", return_raw)]
    pub fn close_tab(context: NativeCallContext, tab: Tab) -> Fallible<Dynamic> {
        tab.request(&Call::of(&context), "tab.close", json!({}))
    }
}

impl Window {
    pub(super) fn at(runtime: &Runtime, window_id: &Value) -> Fallible<Self> {
        Ok(Self { runtime: runtime.clone(), id: id(window_id)? })
    }

    /// The window with the focus, or else the first, and its state.
    pub(super) fn current(call: &Call, runtime: &Runtime) -> Fallible<(Self, Value)> {
        let snapshot = runtime.snapshot(call)?;
        let windows = &snapshot["windows"];
        let current = items(windows).find(|window| window["focused"] == true).or(windows.get(0));
        let state = current.ok_or_else(|| gone("a window"))?;
        Ok((Self::at(runtime, &state["id"])?, state.clone()))
    }

    pub(super) fn state(&self, call: &Call) -> Fallible<Value> {
        let snapshot = self.runtime.snapshot(call)?;
        items(&snapshot["windows"])
            .find(|window| window["id"] == self.id)
            .cloned()
            .ok_or_else(|| gone(self))
    }

    /// The focused pane, or the first one while a tab without panes, such as settings, is active.
    pub(super) fn pane_in(&self, state: &Value) -> Fallible<Pane> {
        let panes =
            items(&state["tabs"]).flat_map(|tab| items(&tab["panes"])).map(|pane| &pane["id"]);
        let id = std::iter::once(&state["focused_pane_id"]).chain(panes).find(|id| !id.is_null());
        Pane::at(self, id.ok_or_else(|| gone(format!("a pane in {self}")))?)
    }

    pub(super) fn request(
        &self,
        call: &Call,
        method: &str,
        mut params: Value,
    ) -> Fallible<Dynamic> {
        params["window_id"] = self.id.into();
        self.runtime.request(call, method, &params)
    }
}

impl Tab {
    fn of(window: &Window, state: &Value) -> Self {
        let panes = items(&state["panes"]).filter_map(|pane| pane["id"].as_i64()).collect();
        Self { window: window.clone(), panes, first_index: state["index"].clone() }
    }

    fn holding(window: Window, pane_id: i64) -> Self {
        Self { window, panes: vec![pane_id], first_index: Value::Null }
    }

    /// The tab that `pane` is in.
    pub(super) fn around(call: &Call, pane: &Pane) -> Fallible<(Self, Value)> {
        let state = Self::holding(pane.window.clone(), pane.id).state(call)?;
        Ok((Self::of(&pane.window, &state), state))
    }

    fn state(&self, call: &Call) -> Fallible<Value> {
        let is_this = |tab: &&Value| match self.panes.is_empty() {
            true => tab["index"] == self.first_index,
            false => items(&tab["panes"]).any(|pane| self.panes.iter().any(|&id| pane["id"] == id)),
        };
        items(&self.window.state(call)?["tabs"]).find(is_this).cloned().ok_or_else(|| gone(self))
    }

    fn request(&self, call: &Call, method: &str, mut params: Value) -> Fallible<Dynamic> {
        params["tab_index"] = self.state(call)?["index"].take();
        self.window.request(call, method, params)
    }
}

pub(super) fn id(value: &Value) -> Fallible<i64> {
    value.as_i64().ok_or_else(|| {
        let problem = Problem::misuse(format!("the reply has {value} where an id belongs"))
            .code(MALFORMED_REPLY);
        problem.help("the trace in the artifacts folder has the whole reply").into()
    })
}

pub(super) fn gone(what: impl fmt::Display) -> Thrown {
    let problem =
        Problem::new(format!("the snapshot does not have {what}")).code("target_not_found");
    problem.help("it has been closed; after a restart, ask for it again").into()
}
