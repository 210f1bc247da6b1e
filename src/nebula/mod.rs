//! Nebula's Runtime API: finding an instance, launching one in isolation, and a [`Client`].

mod archive;
mod client;
mod endpoint;
mod executable;
mod instance;
mod methods;
mod reply;

pub(crate) use client::Subscription;
pub use client::{Client, ClientError};
pub(crate) use endpoint::Live;
pub use endpoint::{DiscoveryError, Endpoint};
pub(crate) use executable::Executable;
pub(crate) use instance::{Instance, Launch, LaunchError};
pub(crate) use methods::{METHODS, is_read_only};
pub use reply::Refusal;
pub(crate) use reply::Reply;
