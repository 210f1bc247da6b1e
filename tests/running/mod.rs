//! Choosing scripts and running them.

mod attempts;
mod choosing;
mod init;
mod jobs;
mod project;
mod shells;
mod suites;
mod watch;
