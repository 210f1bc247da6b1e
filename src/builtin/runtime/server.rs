//! The TCP server. Each thread accepts a connection, serves it and then accepts another, so a
//! request never waits for a thread to start or to be handed the connection.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;
use std::{io, thread};

use super::app::App;
use super::methods::Reply;
use super::wire::{Incoming, MAX_LINE_BYTES};
use super::{methods, wire};
use crate::support::files::MIB;

const MAX_CONNECTIONS: usize = 64;
const IO_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_DISCARDED_BYTES: u64 = 64 * MIB as u64;

struct Server {
    listener: TcpListener,
    app: Arc<App>,
    idle_threads: AtomicUsize,
    connections: AtomicUsize,
}

pub(super) fn start(listener: TcpListener, app: Arc<App>) -> io::Result<()> {
    Arc::new(Server { listener, app, idle_threads: 0.into(), connections: 0.into() }).add_thread()
}

/// Counts one connection against [`MAX_CONNECTIONS`] until it is dropped.
struct Slot<'a>(&'a AtomicUsize);

impl<'a> Slot<'a> {
    fn take(taken: &'a AtomicUsize) -> Option<Self> {
        let one_more = |count| (count < MAX_CONNECTIONS).then_some(count + 1);
        taken.fetch_update(SeqCst, SeqCst, one_more).ok().map(|_| Self(taken))
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}

impl Server {
    fn add_thread(self: &Arc<Self>) -> io::Result<()> {
        let server = Arc::clone(self);
        thread::Builder::new().spawn(move || server.accept_forever()).map(drop)
    }

    fn accept_forever(self: Arc<Self>) {
        loop {
            self.idle_threads.fetch_add(1, SeqCst);
            let accepted = self.listener.accept();
            let was_last_idle = self.idle_threads.fetch_sub(1, SeqCst) == 1;
            let Ok((stream, _)) = accepted else {
                // The process is probably out of file descriptors, so retrying at once would spin.
                thread::sleep(Duration::from_millis(10));
                continue;
            };
            let Some(slot) = Slot::take(&self.connections) else { continue };
            if was_last_idle {
                // If no thread can be started, the next client just waits until this one is served.
                let _ = self.add_thread();
            }
            // An error here affects only this client, so the server carries on.
            let _ = self.handle_connection(&stream, slot);
        }
    }

    fn handle_connection(&self, mut stream: &TcpStream, slot: Slot) -> io::Result<()> {
        stream.set_read_timeout(Some(IO_TIMEOUT))?;
        stream.set_write_timeout(Some(IO_TIMEOUT))?;
        let mut line = Vec::new();
        BufReader::new(stream.take(MAX_LINE_BYTES as u64 + 1)).read_until(b'\n', &mut line)?;

        let request = match Incoming::parse(&line, self.app.token()) {
            Incoming::Request(request) => request,
            Incoming::Ignored => return Ok(()),
            Incoming::Answered(frame) => {
                stream.write_all(frame.as_bytes())?;
                return if line.ends_with(b"\n") { Ok(()) } else { discard_rest(stream) };
            }
        };
        let frame = match methods::call(&self.app, &request.method, request.params) {
            Err(error) => wire::failure(&request.id, &error),
            Ok(Reply::Result(result)) => wire::success(&request.id, &result),
            Ok(Reply::ResultThenExit(result)) => {
                let _ = stream.write_all(wire::success(&request.id, &result).as_bytes());
                self.app.quit()
            }
            Ok(Reply::Events(subscription)) => {
                return subscription.stream(&self.app, &request.id, stream);
            }
        };
        // Free the slot first, because the client may reconnect as soon as it has the reply.
        drop(slot);
        stream.write_all(frame.as_bytes())
    }
}

/// Closing a socket with unread input resets the connection, and the client would miss the error.
fn discard_rest(stream: &TcpStream) -> io::Result<()> {
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(MAX_DISCARDED_BYTES), &mut io::sink()).map(drop)
}
