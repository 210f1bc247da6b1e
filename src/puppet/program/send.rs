//! Sends one message from the puppet's own process, as an agent's hook does.

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use super::platform;
use crate::puppet::protocol::{MAX_BYTES, SEND_TIMEOUT};
use crate::support::deadline::BACKGROUND;

/// The reply is all that comes until the other side closes, or until the time is up.
pub(super) fn send(address: &str, text: &str) -> io::Result<Vec<u8>> {
    let too_slow = |what| io::Error::other(format!("{what} within {} s", SEND_TIMEOUT.as_secs()));
    BACKGROUND.block_on(async {
        let deliver = async {
            let (mut stream, can_reply) = platform::connect(address).await?;
            stream.write_all(text.as_bytes()).await?;
            // The other side may have replied and closed already, which macOS reports here.
            let _ = stream.shutdown().await;
            io::Result::Ok(can_reply.then_some(stream))
        };
        let delivered = timeout(SEND_TIMEOUT, deliver).await;
        let Some(stream) = delivered.map_err(|_| too_slow("it took no message"))?? else {
            return Ok(Vec::new());
        };
        let (mut reply, mut limited) = (Vec::new(), stream.take(MAX_BYTES as u64 + 1));
        match timeout(SEND_TIMEOUT, limited.read_to_end(&mut reply)).await {
            _ if reply.len() > MAX_BYTES => {
                Err(io::Error::other("the reply is over the limit of 16 MiB"))
            }
            Ok(Err(cause)) if reply.is_empty() => Err(cause),
            // A pipe cannot be closed one way, so its other side may still be waiting for the end.
            Err(_) if reply.is_empty() && cfg!(unix) => {
                Err(too_slow("it neither replied nor closed"))
            }
            _ => Ok(reply),
        }
    })
}
