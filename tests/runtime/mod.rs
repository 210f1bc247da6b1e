//! Driving a terminal: the client, launching, attaching and screens.

mod attach;
mod builds;
mod client;
mod crashes;
mod hostile;
mod instances;
mod launcher;
mod mock;
mod round_trips;
mod screen;
mod tabs;
