//! What scripts hold on to: an [`App`], its [`Window`]s, [`Tab`]s and [`Pane`]s, and a [`Process`].
//!
//! A handle into a runtime has ids alone, and reads everything else when it is asked.

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use rhai::Dynamic;
use serde_json::{Value, json};

use crate::nebula::{Caller, Driver, DriverError, RuntimeSnapshot, TabState, WindowState};
use crate::process::{ProcessError, Running};
use crate::support::{files, text};

#[derive(Clone)]
pub(crate) struct App(pub(super) Driver);

#[derive(Clone)]
pub(crate) struct Window {
    pub(super) driver: Driver,
    pub(super) id: i64,
    /// The launch that the id belongs to.
    launch: u32,
}

/// A tab's index changes as others move and close, so it is known by its panes where it has any.
#[derive(Clone)]
pub(crate) struct Tab {
    pub(super) window: Window,
    panes: Vec<i64>,
    first_index: i64,
}

#[derive(Clone)]
pub(crate) struct Pane {
    pub(super) window: Window,
    pub(super) id: i64,
}

#[derive(Clone)]
pub(crate) struct Process(pub(super) Rc<RefCell<Running>>);

pub(super) fn gone(what: impl fmt::Display) -> DriverError {
    DriverError::Gone(what.to_string())
}

impl Window {
    pub(super) fn new(driver: &Driver, id: i64) -> Self {
        Self { driver: driver.clone(), id, launch: driver.launches() }
    }

    pub(super) fn pane(&self, id: i64) -> Pane {
        Pane { window: self.clone(), id }
    }

    /// Returns the driver. Fails if the app has restarted, since the id may now belong to another
    /// window.
    pub(super) fn same_launch<C: Caller>(&self, caller: &C) -> Result<&Driver, C::Error> {
        self.driver.recover(caller)?;
        match self.driver.launched().is_none_or(|instance| instance.launches == self.launch) {
            true => Ok(&self.driver),
            false => Err(DriverError::Stale(format!("this handle into {self}")).into()),
        }
    }

    pub(super) fn state_in(&self, snapshot: RuntimeSnapshot) -> Result<WindowState, DriverError> {
        snapshot.windows.into_iter().find(|window| window.id == self.id).ok_or_else(|| gone(self))
    }

    pub(super) fn state<C: Caller>(&self, caller: &C) -> Result<WindowState, C::Error> {
        Ok(self.state_in(self.same_launch(caller)?.snapshot(caller)?)?)
    }

    pub(super) fn request<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        mut params: Value,
    ) -> Result<Value, C::Error> {
        params["window_id"] = self.id.into();
        self.same_launch(caller)?.request(caller, method, &params)
    }

    pub(super) fn current_pane(&self, state: &WindowState) -> Result<Pane, DriverError> {
        state
            .current_pane()
            .map(|id| self.pane(id))
            .ok_or_else(|| gone(format!("a pane in {self}")))
    }
}

impl Tab {
    pub(super) fn of(window: &Window, state: &TabState) -> Self {
        let panes = state.panes.iter().map(|pane| pane.id).collect();
        Self { window: window.clone(), panes, first_index: state.index }
    }

    pub(super) fn holding(pane: &Pane) -> Self {
        Self { window: pane.window.clone(), panes: vec![pane.id], first_index: 0 }
    }

    pub(super) fn state<C: Caller>(&self, caller: &C) -> Result<TabState, C::Error> {
        let is_this = |tab: &TabState| match self.panes.is_empty() {
            true => tab.index == self.first_index,
            false => tab.panes.iter().any(|pane| self.panes.contains(&pane.id)),
        };
        Ok(self.window.state(caller)?.tabs.into_iter().find(is_this).ok_or_else(|| gone(self))?)
    }

    pub(super) fn request<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        mut params: Value,
    ) -> Result<Value, C::Error> {
        params["tab_index"] = self.state(caller)?.index.into();
        self.window.request(caller, method, params)
    }
}

impl Pane {
    pub(super) fn all(driver: &Driver, snapshot: &RuntimeSnapshot) -> Vec<Self> {
        snapshot
            .panes()
            .map(|(window, pane)| Window::new(driver, window.id).pane(pane.id))
            .collect()
    }

    pub(super) fn state_in(&self, snapshot: &RuntimeSnapshot) -> Result<Value, DriverError> {
        let found = snapshot
            .panes()
            .find(|(window, pane)| (window.id, pane.id) == (self.window.id, self.id));
        found.map(|(_, pane)| pane.json.clone()).ok_or_else(|| gone(self))
    }

    pub(super) fn request<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        mut params: Value,
    ) -> Result<Value, C::Error> {
        params["pane_id"] = self.id.into();
        self.window.request(caller, method, params)
    }
}

impl Process {
    pub(super) fn stop(&self) {
        self.0.borrow_mut().child.stop();
    }

    /// Fails if the program has exceeded the output limit, even if the script never read its
    /// output.
    pub(super) fn check_limits(&self) -> Result<(), ProcessError> {
        self.0.borrow().check_limits()
    }

    /// If the program has failed by itself, describes its exit and quotes part of its output.
    pub(super) fn exit_details(&self) -> Option<String> {
        let exit = self.0.borrow_mut().child.failure()?;
        self.stop();
        let output =
            self.log().map(|(_, output)| format!("; it wrote:\n{}", text::both_ends(&output)));
        Some(format!(
            "`{}` ended with {exit}{}",
            self.0.borrow().program,
            output.unwrap_or_default()
        ))
    }

    /// The name and the output of a stopped program, if it wrote any.
    pub(super) fn log(&self) -> Option<(String, String)> {
        let running = self.0.borrow();
        let output = running.stdout.final_text() + running.stderr.final_text().as_str();
        (!output.is_empty()).then(|| (files::stem(Path::new(&running.program)), output))
    }
}

/// The ids that a handle stands for, which is how matchers and reports see it.
pub(super) fn handle_to_value(value: &Dynamic) -> Option<Value> {
    let of_pane = |pane: &Pane| json!({ "window_id": pane.window.id, "pane_id": pane.id });
    let of_tab = |tab: &Tab| json!({ "window_id": tab.window.id, "pane_ids": tab.panes });
    let of_window = |window: &Window| json!({ "window_id": window.id });
    let pane = value.read_lock::<Pane>().as_deref().map(of_pane);
    pane.or_else(|| value.read_lock::<Tab>().as_deref().map(of_tab))
        .or_else(|| value.read_lock::<Window>().as_deref().map(of_window))
}

impl fmt::Display for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("app")
    }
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

impl fmt::Display for Pane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pane {}", self.id)
    }
}

impl fmt::Display for Process {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "process {}", self.0.borrow().child.pid())
    }
}
