//! What scripts hold on to: an [`App`], its [`Window`]s, [`Tab`]s and [`Pane`]s, and a [`Process`].
//!
//! A handle into a runtime has ids alone, and reads everything else when it is asked.

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use rhai::Dynamic;
use serde_json::{Value, json};

use crate::nebula::{
    Caller, Driver, DriverError, RuntimeSnapshot, TabIdentity, TabState, WindowState,
};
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

#[derive(Clone)]
pub(crate) struct Tab {
    pub(super) window: Window,
    /// Shared by the handle's copies, since renaming a tab without panes changes what it is known by.
    identity: Rc<RefCell<TabIdentity>>,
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
    /// The tab at this index of the window, whose state is `state`.
    pub(super) fn at(window: &Window, state: &WindowState, index: usize) -> Self {
        Self { window: window.clone(), identity: Rc::new(TabIdentity::at(state, index).into()) }
    }

    pub(super) fn holding(pane: &Pane) -> Self {
        let identity = Rc::new(TabIdentity::with_pane(pane.id).into());
        Self { window: pane.window.clone(), identity }
    }

    /// Where the tab is now among those of its window.
    pub(super) fn index_in(&self, state: &WindowState) -> Result<usize, DriverError> {
        let found = self.identity.borrow().find(state, &self.window.driver.cache().tabs);
        found.map_err(|_| DriverError::AmbiguousTab(self.to_string()))?.ok_or_else(|| gone(self))
    }

    pub(super) fn state<C: Caller>(&self, caller: &C) -> Result<TabState, C::Error> {
        let mut window = self.window.state(caller)?;
        let index = self.index_in(&window)?;
        Ok(window.tabs.swap_remove(index))
    }

    pub(super) fn request<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        mut params: Value,
    ) -> Result<Value, C::Error> {
        let index = self.state(caller)?.index;
        params["tab_index"] = index.into();
        let index_after = match method {
            "tab.rename" => usize::try_from(index).ok(),
            _ => params["to_index"].as_u64().and_then(|index| index.try_into().ok()),
        };
        let reply = self.window.request(caller, method, params)?;
        // A tab without panes is known by its label and its place, which may have just changed.
        let has_no_panes = self.identity.borrow().panes.is_empty();
        if let Some(index) = index_after.filter(|_| has_no_panes)
            && let Ok(snapshot) = RuntimeSnapshot::read(reply["snapshot"].clone())
            && let Ok(window) = self.window.state_in(snapshot)
            && window.tabs.get(index).is_some_and(|tab| tab.panes.is_empty())
        {
            self.identity.replace(TabIdentity::at(&window, index));
        }
        Ok(reply)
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
    let of_tab =
        |tab: &Tab| json!({ "window_id": tab.window.id, "pane_ids": tab.identity.borrow().panes });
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
        write!(f, "the tab of {} with panes {:?}", self.window, self.identity.borrow().panes)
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
