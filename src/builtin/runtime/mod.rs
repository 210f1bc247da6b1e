//! A headless terminal that serves Nebula's Runtime API from real PTYs, shells and grids.
//!
//! `server` reads a request, `wire` parses it, and one of the `methods` handles it by changing the
//! `state` through `app`. Each pane owns a `terminal`, which runs a `shell`. The
//! `agents` in the panes report their states through `hooks`.

mod agents;
mod app;
mod autosave;
mod error;
mod hooks;
mod launch;
mod methods;
mod ownership;
mod processes;
mod quirks;
mod server;
mod settings;
mod shell;
mod state;
mod terminal;
mod wire;

pub(crate) use launch::{Args, serve};
