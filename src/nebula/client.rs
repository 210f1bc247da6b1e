//! The JSONL [`Client`]. It sends each request once, on a connection of its own.

use std::io;
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use super::client_error::ClientError;
use super::endpoint::Endpoint;
use super::reply::{PROTOCOL, Reply, VERSION};
use crate::Deadline;
use crate::support::frames::Frames;

/// Nebula itself gives up on its UI thread after 30 s.
const REPLY_TIMEOUT: Duration = Duration::from_secs(35);

#[derive(Serialize)]
struct Request<'a> {
    protocol: &'a str,
    version: u16,
    id: &'a str,
    token: &'a str,
    method: &'a str,
    params: &'a Value,
}

/// Talks to one instance. It never resends: after a lost reply, input may have been delivered.
#[derive(Debug, Clone)]
pub struct Client {
    endpoint: Endpoint,
}

impl Client {
    /// Creates a client without connecting.
    pub fn new(endpoint: Endpoint) -> Self {
        Self { endpoint }
    }

    /// Sends one request and returns its result. Blocks, so do not call it from async code.
    pub fn request(
        &self,
        method: &str,
        params: &Value,
        deadline: &Deadline,
    ) -> Result<Value, ClientError> {
        self.send(method, params, deadline)?.result()
    }

    pub(crate) fn send(
        &self,
        method: &str,
        params: &Value,
        deadline: &Deadline,
    ) -> Result<Reply, ClientError> {
        Ok(self.open(method, params, deadline)?.0)
    }

    /// Like [`Self::send`], but keeps the connection for the frames that follow the reply.
    pub(crate) fn open(
        &self,
        method: &str,
        params: &Value,
        deadline: &Deadline,
    ) -> Result<(Reply, Subscription), ClientError> {
        let asked_wait =
            Duration::from_millis(params.get("timeout_ms").and_then(Value::as_u64).unwrap_or(0));
        with_reply_timeout(asked_wait, deadline, self.call(method, params))
    }

    /// Sends a `runtime.describe` request with `changes` merged into it. A null removes that key.
    pub(crate) fn send_altered(
        &self,
        changes: &Value,
        deadline: &Deadline,
    ) -> Result<Reply, ClientError> {
        let mut request =
            serde_json::json!(self.envelope("altered", "runtime.describe", &Map::new().into()));
        if let (Value::Object(request), Value::Object(changes)) = (&mut request, changes) {
            request.extend(changes.clone());
            request.retain(|_, value| !value.is_null());
        }
        self.send_line(&request.to_string(), deadline)
    }

    pub(crate) fn send_line(&self, line: &str, deadline: &Deadline) -> Result<Reply, ClientError> {
        Ok(with_reply_timeout(Duration::ZERO, deadline, self.exchange(line.into(), String::new()))?
            .0)
    }

    pub(super) async fn call(
        &self,
        method: &str,
        params: &Value,
    ) -> Result<(Reply, Subscription), ClientError> {
        static SENT: AtomicU64 = AtomicU64::new(1);
        let id = format!("r{}", SENT.fetch_add(1, Ordering::Relaxed));
        let line = serde_json::to_vec(&self.envelope(&id, method, params))
            .expect("a JSON value serialises");
        self.exchange(line, id).await
    }

    fn envelope<'a>(&'a self, id: &'a str, method: &'a str, params: &'a Value) -> Request<'a> {
        Request {
            protocol: PROTOCOL,
            version: VERSION,
            id,
            token: &self.endpoint.token,
            method,
            params,
        }
    }

    async fn exchange(
        &self,
        mut line: Vec<u8>,
        id: String,
    ) -> Result<(Reply, Subscription), ClientError> {
        let port = self.endpoint.port;
        let connected = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await;
        let mut stream = connected.map_err(|cause| ClientError::Unreachable { port, cause })?;
        line.push(b'\n');
        // A server may refuse a long request before it is all sent, so ignore a write error and
        // read the reply.
        let _ = stream.write_all(&line).await;
        let mut connection = Subscription(Frames::new(stream));
        let reply = connection.read().await?.ok_or(ClientError::Closed)?;
        Ok((Reply::new(reply, id)?, connection))
    }
}

fn with_reply_timeout<T>(
    asked_wait: Duration,
    deadline: &Deadline,
    exchange: impl Future<Output = Result<T, ClientError>>,
) -> Result<T, ClientError> {
    let timeout = REPLY_TIMEOUT.saturating_add(asked_wait);
    let timed_out =
        || Err(ClientError::Lost(format!("no whole line came within {} s", timeout.as_secs())));
    deadline.block_on_for(timeout, exchange)?.unwrap_or_else(timed_out)
}

/// An open connection on which events arrive. Dropping it is the only way to unsubscribe.
pub(crate) struct Subscription(Frames<TcpStream>);

impl Subscription {
    /// Returns the next event frame, or `None` if none comes within `timeout`.
    pub(crate) fn next(
        &mut self,
        timeout: Duration,
        deadline: &Deadline,
    ) -> Result<Option<Reply>, ClientError> {
        let Some(frame) = deadline.block_on_for(timeout, self.read())? else { return Ok(None) };
        let ended = "the runtime ended the subscription, as it does on exit or to a reader 16 events behind";
        Reply::new(frame?.ok_or(ClientError::Lost(ended.into()))?, String::new())?
            .into_event()
            .map(Some)
    }

    async fn read(&mut self) -> Result<Option<Vec<u8>>, ClientError> {
        match self.0.next().await {
            Ok(frame) => Ok(frame),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                Err(ClientError::Malformed(error.to_string()))
            }
            // If the server closes without reading our request, we see a reset instead of the end
            // of input.
            Err(_) if !self.0.is_within_a_line() => Ok(None),
            Err(error) => Err(ClientError::Lost(error.to_string())),
        }
    }
}
