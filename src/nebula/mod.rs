//! Nebula's Runtime API: finding an instance, launching one in isolation, and a [`Client`].

mod app_process;
mod archive;
mod batch;
mod client;
mod client_error;
mod driver;
mod driver_error;
mod endpoint;
mod executable;
mod instance;
pub(crate) mod isolation;
mod launch;
mod launch_cache;
mod methods;
mod reply;
mod screen;
pub(crate) mod shells;
mod snapshot;

pub(crate) use batch::{BatchRequest, request_batch};
pub use client::Client;
pub(crate) use client::Subscription;
pub use client_error::{ClientError, Refusal};
pub(crate) use driver::{Caller, Driver, FrameKind, Interceptor};
pub(crate) use driver_error::DriverError;
pub use endpoint::{DiscoveryError, Endpoint};
pub(crate) use endpoint::{ExternalInstance, hide_inherited_token};
pub(crate) use executable::Executable;
pub(crate) use instance::EXIT_TIMEOUT;
pub(crate) use launch::{Launch, SESSION_FILE, Start};
pub(crate) use methods::{FEATURES, METHODS, is_read_only};
pub(crate) use reply::Reply;
pub(crate) use screen::{Cell, Colour, Screen, ScreenError};
pub(crate) use snapshot::{InvalidId, RuntimeSnapshot, TabState, WindowState, id};
