//! A headless terminal that serves Nebula's Runtime API.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn serve(_args: Args) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
