//! [`Frames`]: the lines that Nebula and the adapters send.

use std::io;

use tokio::io::AsyncRead;
use tokio_stream::StreamExt;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};

use super::files::MIB;

/// The longest reply, as in Nebula's own harness.
pub(crate) const MAX_FRAME_BYTES: usize = 32 * MIB;

pub(crate) struct Frames<R>(FramedRead<R, AnyDelimiterCodec>);

impl<R: AsyncRead + Unpin> Frames<R> {
    pub(crate) fn new(reader: R) -> Self {
        let lines =
            AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), MAX_FRAME_BYTES);
        Self(FramedRead::new(reader, lines))
    }

    /// The next line without its newline, or `None` at the end of input. A call that is dropped
    /// half-way loses nothing.
    pub(crate) async fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        match self.0.try_next().await {
            Ok(line) => Ok(line.map(Into::into)),
            Err(AnyDelimiterCodecError::Io(error)) => Err(error),
            Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => {
                let message = "the line is over the limit of 32 MiB for a reply";
                Err(io::Error::new(io::ErrorKind::InvalidData, message))
            }
        }
    }

    /// Whether a part of a line has been read.
    pub(crate) fn is_within_a_line(&self) -> bool {
        !self.0.read_buffer().is_empty()
    }
}
