//! A headless terminal that serves Nebula's Runtime API from real PTYs, shells and grids.
//!
//! A request passes from `server` through `wire` to one of the `methods`, which changes the
//! `model` by way of `app`. Each pane of the model owns a `terminal` that runs a `shell`.

mod app;
mod autosave;
mod fault;
mod launch;
mod methods;
mod model;
mod ownership;
mod processes;
mod quirks;
mod server;
mod settings;
mod shell;
mod terminal;
mod wire;

pub(crate) use launch::{Args, serve};
