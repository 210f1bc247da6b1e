//! The table of [`METHODS`]. `runtime.describe` is made from it, so it lists only what is served.

use std::sync::{Arc, LazyLock};

use serde_json::json;
use serde_json::value::RawValue;

use super::params::parse;
use super::{
    Reply, agent_input, agent_inspect, agent_start, close, exec, input, inspect, run, structure,
    wait,
};
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::wire::{APP_VERSION, PROTOCOL, VERSION};

type Method = fn(&App, &RawValue) -> Result<Reply>;

const METHODS: &[(&str, Method)] = &[
    ("runtime.describe", |_, _| Ok(Reply::Result(Arc::clone(&DESCRIPTION)))),
    ("runtime.snapshot", |app, _| Ok(Reply::Result(app.snapshot().json))),
    ("events.subscribe", |_, params| parse(params).map(Reply::Events)),
    ("window.create", |app, params| structure::create_window(app, parse(params)?)),
    ("window.close", |app, params| close::window(app, parse(params)?)),
    ("window.focus", |app, params| structure::focus(app, parse(params)?)),
    ("tab.new", |app, params| structure::new_tab(app, parse(params)?)),
    ("tab.close", |app, params| close::tab(app, parse(params)?)),
    ("tab.rename", |app, params| structure::rename_tab(app, parse(params)?)),
    ("tab.move", |app, params| structure::move_tab(app, parse(params)?)),
    ("pane.split", |app, params| structure::split(app, parse(params)?)),
    ("pane.close", |app, params| close::pane(app, parse(params)?)),
    ("pane.zoom", |app, params| structure::zoom(app, parse(params)?)),
    ("pane.resize", |app, params| structure::resize(app, parse(params)?)),
    ("pane.prompt", |app, params| input::prompt(app, parse(params)?)),
    ("pane.paste", |app, params| input::paste(app, parse(params)?)),
    ("pane.send_key", |app, params| input::send_key(app, parse(params)?)),
    ("pane.scroll", |app, params| input::scroll(app, parse(params)?)),
    ("pane.read", |app, params| inspect::read(app, parse(params)?)),
    ("pane.procs", |app, params| inspect::procs(app, parse(params)?)),
    ("pane.run", |app, params| run::run(app, parse(params)?)),
    ("pane.exec", |app, params| exec::exec(app, parse(params)?)),
    ("pane.wait", |app, params| wait::wait(app, parse(params)?)),
    ("agents.list", |app, params| agent_inspect::list(app, parse(params)?)),
    ("agent.start", |app, params| agent_start::start(app, parse(params)?)),
    ("agent.get", |app, params| agent_inspect::get(app, parse(params)?)),
    ("agent.read", |app, params| agent_inspect::read(app, parse(params)?)),
    ("agent.wait", |app, params| agent_inspect::wait(app, parse(params)?)),
    ("agent.prompt", |app, params| agent_input::prompt(app, parse(params)?)),
    ("agent.paste", |app, params| agent_input::paste(app, parse(params)?)),
    ("agent.delegate", |app, params| agent_input::delegate(app, parse(params)?)),
];

/// Nebula answers these without its UI thread, so they do not wait for a tick.
const IMMEDIATE: &[&str] = &[
    "runtime.describe",
    "pane.wait",
    "events.subscribe",
    "agents.list",
    "agent.get",
    "agent.wait",
];

const FEATURES: &[&str] = &[
    "pane.wait.after_seq",
    "pane.wait.lifecycle",
    "events.pane_lifecycle",
    "layout.typed_mutations",
    "pane.exec.non_tty",
    "env.pane_identity",
    "pane.read.screen.v1",
];

static DESCRIPTION: LazyLock<Arc<str>> = LazyLock::new(|| {
    let description = json!({
        "app_version": APP_VERSION,
        "protocol": PROTOCOL,
        "protocol_version": VERSION,
        "supported_versions": [VERSION],
        "schema": "docs/runtime-api-v1.schema.json",
        "capabilities": METHODS.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "features": FEATURES,
        "commands": {},
    });
    description.to_string().into()
});

pub(crate) fn call(app: &App, method: &str, params: &RawValue) -> Result<Reply> {
    match METHODS.iter().find(|(name, _)| *name == method) {
        Some((_, serve)) => {
            if !IMMEDIATE.contains(&method) {
                app.wait_for_tick();
            }
            serve(app, params)
        }
        None => Err(ApiError::new("method_not_found", format!("there is no method `{method}`"))),
    }
}
