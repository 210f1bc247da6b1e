//! The product as its users meet it. There is a folder for each subject, and all of them are one
//! program, so that they share their helpers and run side by side.
#![cfg(all(unix, feature = "builtin"))]

mod builtin_runtime;
#[cfg(target_os = "linux")]
mod cases;
mod common;
mod compatibility;
mod docs;
mod explore;
mod fidelity;
mod goldens;
mod layers;
mod outputs;
mod prove;
mod puppets;
mod repl;
mod rules;
mod running;
mod runtime;
mod screens;
mod scripts;
