//! Starts the runtime: reads the settings, opens the first window and listens for requests.

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, io, path};

use super::app::App;
use super::autosave::Autosave;
use super::hooks::HookPipe;
use super::ownership::{Endpoint, Ownership};
use super::quirks::Quirk;
use super::settings::Settings;
use super::shell::{Launcher, Shell};
use super::{autosave, hooks, server, settings};
use crate::process::listen_for_stop_signals;
use crate::support::deadline::BACKGROUND;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Open the first pane in this folder, instead of restoring the saved session
    #[arg(long, value_name = "DIR")]
    working_directory: Option<PathBuf>,
    /// Run this shell (a name or a path), instead of restoring the saved session
    #[arg(long)]
    shell: Option<String>,
    /// Accepted as Nebula accepts it, and ignored
    #[arg(long)]
    gpui: bool,
}

/// Serves until the last window closes or a signal asks it to stop, and then ends the process.
///
/// Returns `Ok` only when another instance owns the config folder and has opened a tab instead.
pub(crate) fn serve(args: Args) -> io::Result<()> {
    let config_dir = settings::config_dir()?;
    let settings = Settings::load(&config_dir)?;
    let folder = args.working_directory.and_then(existing_folder);
    let shell = match args.shell.as_ref().or(settings.shell.as_ref()) {
        Some(id) => Shell::find(id).map_err(io::Error::other)?,
        None => Shell::of_user(),
    };

    let asked_shell = args.shell.is_some().then(|| shell.program());
    let Some(ownership) = Ownership::claim(&config_dir, folder.as_deref(), asked_shell)? else {
        return Ok(());
    };
    let session_path = config_dir.join("session.json");
    let restores = settings.restore_session && folder.is_none() && args.shell.is_none();
    let session = restores.then(|| autosave::begin_restore(&session_path)).flatten();

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let endpoint = Endpoint::new(listener.local_addr()?.port())?;
    let default_folder = (folder.clone().filter(|_| !settings.quirks.has(Quirk::EmptyCwd)))
        .unwrap_or_else(|| env::current_dir().unwrap_or_else(|_| env::temp_dir()));
    let _runtime = BACKGROUND.enter();
    // A socket's path may be only about 100 bytes long, and everything else works without it.
    let hook_pipe = HookPipe::open(&config_dir)
        .inspect_err(|cause| eprintln!("not listening for the hooks of agents: {cause}"))
        .ok();
    let mut launcher = Launcher::new(shell, default_folder, config_dir, &endpoint);
    launcher.announce_hook_pipe(hook_pipe.as_ref().map(|pipe| pipe.address.as_path()));
    if cfg!(unix) && settings.quirks.has(Quirk::Login) {
        launcher.install_login()?;
    }
    let app = App::new(settings, launcher, endpoint, ownership, Autosave::start(session_path)?);

    let stopping = listen_for_stop_signals(|_| app.quit())?;
    app.update(|workspace| workspace.open_first_window(session, folder.as_deref()))
        .map_err(io::Error::other)?;
    app.start_frame_loop()?;
    hook_pipe.map(|pipe| hooks::start(pipe, Arc::clone(&app))).transpose()?;
    server::start(listener, Arc::clone(&app))?;
    app.write_port_file()?;
    BACKGROUND.block_on(stopping);
    Ok(())
}

fn existing_folder(folder: PathBuf) -> Option<PathBuf> {
    let found = path::absolute(&folder).ok().filter(|folder| folder.is_dir());
    if found.is_none() {
        eprintln!("ignoring --working-directory: {} is not a folder", folder.display());
    }
    found
}
