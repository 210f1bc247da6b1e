//! Drives `rhaiform builtin runtime` over real sockets, with a client that shares no code with the
//! engine's.

mod clocks;
mod commands;
mod events;
mod harness;
mod hooks;
mod input;
mod launch;
mod layout;
mod quirks;
mod reading;
mod session;
mod transport;
mod validation;
