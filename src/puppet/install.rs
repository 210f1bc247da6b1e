//! Installs a [`PuppetProgram`] in a [`PuppetFolder`], and lets in only the puppets started from it.

use std::env::consts::EXE_SUFFIX;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{env, fs};

use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempDir};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::task::JoinSet;

use super::connection::{Installed, Puppet};
use super::error::PuppetError;
use super::protocol::{KeyFile, to_line};
use crate::support::deadline::BACKGROUND;
use crate::support::frames::Frames;
use crate::support::secrets;
use crate::{Deadline, Stopped, process};

/// How long a new connection may take to show that it is a puppet.
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);
/// The most connections that are being checked, and the most puppets that nobody has asked for yet.
const MAX_WAITING: usize = 64;

/// A temporary folder with one copy of this binary, to which each puppet program is a link.
#[derive(Clone)]
pub(crate) struct PuppetFolder(Arc<TempDir>);

impl PuppetFolder {
    pub(crate) fn new() -> Result<Self, PuppetError> {
        let folder = Self(process::scratch_dir().map_err(io::Error::other)?.into());
        let (engine, binary) = (env::current_exe()?, folder.binary());
        // Windows could not remove a link to the engine while the engine runs.
        if cfg!(windows) { fs::copy(engine, binary).map(drop) } else { link(&engine, &binary) }?;
        Ok(folder)
    }

    /// Makes an executable of this name in a folder of its own, with a port and a secret of its own.
    pub(crate) fn install(&self, name: &str) -> Result<PuppetProgram, PuppetError> {
        let own_folder = tempfile::Builder::new().prefix("").tempdir_in(self.0.path())?;
        let path = own_folder.path().join(format!("{name}{EXE_SUFFIX}"));
        link(&self.binary(), &path)?;

        let listener = BACKGROUND.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))?;
        let key = KeyFile { port: listener.local_addr()?.port(), secret: new_secret()? };
        // A temporary file is readable by its owner alone.
        let mut key_file = NamedTempFile::new_in(&own_folder)?;
        key_file.write_all(&to_line(&key))?;
        key_file.persist(KeyFile::beside(&path)).map_err(io::Error::from)?;

        let installed = Arc::new(Installed::new(path, own_folder, self.0.clone()));
        let (arrived, arrivals) = mpsc::channel(MAX_WAITING);
        let mut listening = JoinSet::new();
        let accepting = accept(listener, key.secret, Arc::downgrade(&installed), arrived);
        listening.spawn_on(accepting, BACKGROUND.handle());
        Ok(PuppetProgram { installed, arrivals, _listening: listening })
    }

    fn binary(&self) -> PathBuf {
        self.0.path().join("binary")
    }
}

/// An executable that is a puppet each time that it is started. Once this is dropped, no more are
/// let in, and those that nobody has asked for end.
pub(crate) struct PuppetProgram {
    installed: Arc<Installed>,
    arrivals: Receiver<Puppet>,
    _listening: JoinSet<()>,
}

impl PuppetProgram {
    pub(crate) fn path(&self) -> &Path {
        &self.installed.path
    }

    /// The next puppet in the order in which they started, or `None` if none starts in time.
    pub(crate) fn next_puppet(
        &mut self,
        timeout: Duration,
        deadline: &Deadline,
    ) -> Result<Option<Puppet>, Stopped> {
        Ok(deadline.block_on_for(timeout, self.arrivals.recv())?.flatten())
    }

    /// Lets go of the puppets that have started and that nobody has asked for.
    pub(crate) fn forget_waiting(&mut self) {
        while self.arrivals.try_recv().is_ok() {}
    }
}

/// A symbolic link would not do, since the process must show under the new name. A hard link cannot
/// lead to another file system or another user's file, so it is then a copy.
fn link(original: &Path, new: &Path) -> io::Result<()> {
    fs::hard_link(original, new).or_else(|_| fs::copy(original, new).map(drop))
}

fn new_secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    let secret = hex::encode(bytes);
    secrets::register(&secret);
    Ok(secret)
}

/// Checks connections side by side, so that one that says nothing holds up no puppet.
async fn accept(
    listener: TcpListener,
    secret: String,
    installed: Weak<Installed>,
    arrived: Sender<Puppet>,
) {
    let mut checks = JoinSet::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The process may be out of file descriptors for a moment.
            tokio::time::sleep(Duration::from_millis(10)).await;
            continue;
        };
        let (secret, installed, arrived) = (secret.clone(), installed.clone(), arrived.clone());
        checks.spawn(tokio::time::timeout(GREETING_TIMEOUT, async move {
            arrived.try_send(admit(stream, &secret, installed).await?).ok()
        }));
        while checks.try_join_next().is_some() {}
        if checks.len() >= MAX_WAITING {
            checks.join_next().await;
        }
    }
}

async fn admit(stream: TcpStream, secret: &str, installed: Weak<Installed>) -> Option<Puppet> {
    stream.set_nodelay(true).ok()?;
    let ((mut incoming, outgoing), mut offered) = (stream.into_split(), vec![0; secret.len()]);
    incoming.read_exact(&mut offered).await.ok()?;
    // Comparing hashes takes a time that tells nothing about the secret.
    if Sha256::digest(offered) != Sha256::digest(secret) {
        return None;
    }
    let mut answers = Frames::new(incoming);
    let startup = serde_json::from_slice(&answers.next().await.ok()??).ok()?;
    Some(Puppet::new(startup, (answers, outgoing), installed.upgrade()?))
}
