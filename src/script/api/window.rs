//! What scripts do with a [`Window`] and a [`Tab`].

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::json;

use crate::nebula;
use crate::script::call::Call;
use crate::script::errors::thrown::{Fallible, code_of};
use crate::script::handles::{Pane, Tab, Window, gone};
use crate::script::json;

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
        json::to_dynamic_exact(&window.state(&Call::of(&context))?.json)
    }

    /// Like `app.request`, with `window_id` filled in.
    #[rhai_fn(return_raw)]
    pub fn request(
        context: NativeCallContext,
        window: Window,
        method: &str,
        params: Map,
    ) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&window.request(
            &Call::of(&context),
            method,
            json::to_value(&params.into())?,
        )?)
    }

    /// The window's focused pane.
    #[rhai_fn(name = "pane", return_raw)]
    pub fn window_pane(context: NativeCallContext, window: Window) -> Fallible<Pane> {
        Ok(window.current_pane(&window.state(&Call::of(&context))?)?)
    }

    /// The window's tabs, in order.
    #[rhai_fn(return_raw)]
    pub fn tabs(context: NativeCallContext, window: Window) -> Fallible<Array> {
        let state = window.state(&Call::of(&context))?;
        Ok((0..state.tabs.len())
            .map(|index| Dynamic::from(Tab::at(&window, &state, index)))
            .collect())
    }

    /// Opens a tab in this window and returns it.
    #[rhai_fn(return_raw)]
    pub fn new_tab(context: NativeCallContext, window: Window) -> Fallible<Tab> {
        new_tab_with(context, window, Map::new())
    }

    /// The same, with params such as `cwd`.
    #[rhai_fn(name = "new_tab", return_raw)]
    pub fn new_tab_with(context: NativeCallContext, window: Window, params: Map) -> Fallible<Tab> {
        let reply =
            window.request(&Call::of(&context), "tab.new", json::to_value(&params.into())?)?;
        Ok(Tab::holding(&window.pane(nebula::id(&reply["action"]["pane_id"])?)))
    }

    /// Gives the window the focus.
    #[rhai_fn(return_raw)]
    pub fn focus(context: NativeCallContext, window: Window) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&window.request(&Call::of(&context), "window.focus", json!({}))?)
    }

    /// Closes the window. The app may exit before it replies, so a lost reply gives `()`.
    #[rhai_fn(name = "close", return_raw)]
    pub fn close_window(context: NativeCallContext, window: Window) -> Fallible<Dynamic> {
        match window.request(&Call::of(&context), "window.close", json!({})) {
            Err(error) if code_of(&error).is_some_and(|code| code.is_disconnect()) => {
                Ok(Dynamic::UNIT)
            }
            reply => json::to_dynamic_exact(&reply?),
        }
    }

    /// The tab as a fresh snapshot shows it. A tab's handle follows it as it moves, and as its panes change.
    #[rhai_fn(name = "state", return_raw)]
    pub fn tab_state(context: NativeCallContext, tab: Tab) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&tab.state(&Call::of(&context))?.json)
    }

    /// The tab's focused pane.
    #[rhai_fn(name = "pane", return_raw)]
    pub fn tab_pane(context: NativeCallContext, tab: Tab) -> Fallible<Pane> {
        let focused = tab.state(&Call::of(&context))?.focused_pane;
        Ok(tab.window.pane(focused.ok_or_else(|| gone(format!("a focused pane in {tab}")))?))
    }

    /// The tab's panes, in no particular order.
    #[rhai_fn(return_raw)]
    pub fn panes(context: NativeCallContext, tab: Tab) -> Fallible<Array> {
        let state = tab.state(&Call::of(&context))?;
        Ok(state.panes.iter().map(|pane| Dynamic::from(tab.window.pane(pane.id))).collect())
    }

    /// Gives the tab a name; an empty one takes it away.
    #[rhai_fn(return_raw)]
    pub fn rename(context: NativeCallContext, tab: Tab, name: &str) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&tab.request(
            &Call::of(&context),
            "tab.rename",
            json!({ "name": name }),
        )?)
    }

    /// Moves the tab to this index, counted from 0.
    #[rhai_fn(return_raw)]
    pub fn move_to(context: NativeCallContext, tab: Tab, index: i64) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&tab.request(
            &Call::of(&context),
            "tab.move",
            json!({ "to_index": index }),
        )?)
    }

    /// Closes the tab.
    #[rhai_fn(name = "close", return_raw)]
    pub fn close_tab(context: NativeCallContext, tab: Tab) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&tab.request(&Call::of(&context), "tab.close", json!({}))?)
    }
}
