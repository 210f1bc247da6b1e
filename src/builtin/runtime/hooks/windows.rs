//! The [`HookPipe`] on Windows, which is a named pipe that only takes messages.

use std::path::{Path, PathBuf};
use std::{io, process};

use interprocess::os::windows::named_pipe::tokio::{PipeListener, RecvPipeStream};
use interprocess::os::windows::named_pipe::{PipeListenerOptions, pipe_mode};

type PipeStream = RecvPipeStream<pipe_mode::Bytes>;

pub(crate) struct HookPipe {
    pub(crate) address: PathBuf,
    listener: PipeListener<pipe_mode::Bytes, pipe_mode::None>,
}

impl HookPipe {
    pub(crate) fn open(_config_dir: &Path) -> io::Result<Self> {
        let address = PathBuf::from(format!(r"\\.\pipe\pebrel-notify-{}", process::id()));
        let listener = PipeListenerOptions::new().path(address.clone()).create_tokio_recv_only()?;
        Ok(Self { address, listener })
    }

    /// The next connection, with the id of the process that made it.
    pub(super) async fn accept(&self) -> io::Result<(PipeStream, Option<u32>)> {
        let stream = self.listener.accept().await?;
        let sender = stream.client_process_id().ok();
        Ok((stream, sender))
    }

    /// On Windows the protocol has no reply.
    pub(super) async fn acknowledge(_stream: PipeStream) {}
}
