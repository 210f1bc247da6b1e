//! The [`HookPipe`] on Linux and macOS, which is a socket in the config folder.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tokio::io::AsyncWriteExt;
use tokio::net::{UnixListener, UnixStream};

pub(crate) struct HookPipe {
    pub(crate) address: PathBuf,
    listener: UnixListener,
}

impl HookPipe {
    /// The caller must own the config folder, because this replaces an earlier launch's socket.
    pub(crate) fn open(config_dir: &Path) -> io::Result<Self> {
        let address = config_dir.join("hook.sock");
        if fs::symlink_metadata(&address).is_ok_and(|found| found.file_type().is_socket()) {
            fs::remove_file(&address)?;
        }
        let listener = UnixListener::bind(&address)?;
        fs::set_permissions(&address, Permissions::from_mode(0o600))?;
        Ok(Self { address, listener })
    }

    /// The next connection, with the id of the process that made it.
    pub(super) async fn accept(&self) -> io::Result<(UnixStream, Option<u32>)> {
        let (stream, _) = self.listener.accept().await?;
        let sender = stream.peer_cred().ok().and_then(|sender| sender.pid());
        Ok((stream, sender.map(i32::cast_unsigned)))
    }

    /// Tells the sender that its message was parsed, which does not mean that it was accepted.
    pub(super) async fn acknowledge(mut stream: UnixStream) {
        let _ = stream.write_all(b"\n").await;
    }
}
