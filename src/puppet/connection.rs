//! A [`Puppet`]: the engine's end of the connection to one that runs.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};

use super::error::PuppetError;
use super::protocol::{
    Answer, MAX_BYTES, Order, SEND_TIMEOUT, Startup, TerminalSize, to_line, write_timeout,
};
use crate::support::deadline::Backoff;
use crate::support::frames::Frames;
use crate::{Deadline, Stopped, process};

/// How long a puppet may take to answer, besides any time that it spends waiting for others.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

/// A puppet program's files. They stay for as long as any puppet runs from them.
pub(super) struct Installed {
    pub(super) path: PathBuf,
    _own_folder: TempDir,
    _shared_folder: Arc<TempDir>,
}

impl Installed {
    pub(super) fn new(path: PathBuf, own_folder: TempDir, shared_folder: Arc<TempDir>) -> Self {
        Self { path, _own_folder: own_folder, _shared_folder: shared_folder }
    }
}

/// It can be moved to another thread. Once it is dropped, the puppet puts its terminal back and ends.
pub(crate) struct Puppet {
    pub(crate) startup: Startup,
    /// `None` once it has been told to quit.
    stream: Option<(Frames<OwnedReadHalf>, OwnedWriteHalf)>,
    /// The number of the latest order.
    number: u64,
    /// What is left of a message if Ctrl-C comes half-way, after which the REPL goes on.
    unsent: Vec<u8>,
    input: Vec<u8>,
    installed: Arc<Installed>,
}

impl Puppet {
    pub(super) fn new(
        startup: Startup,
        stream: (Frames<OwnedReadHalf>, OwnedWriteHalf),
        installed: Arc<Installed>,
    ) -> Self {
        let (unsent, input) = Default::default();
        Self { startup, stream: Some(stream), number: 0, unsent, input, installed }
    }

    /// Writes exactly these bytes, and returns once the terminal has taken them in.
    pub(crate) fn write(&mut self, bytes: &[u8], deadline: &Deadline) -> Result<(), PuppetError> {
        check_length(bytes.len())?;
        let timeout = write_timeout(bytes.len());
        match self.ask(Order::Write(bytes.into()), timeout, deadline)? {
            Answer::Done => Ok(()),
            Answer::NoStatus => Err(PuppetError::NoStatus(timeout)),
            other => Err(self.error_in(other)),
        }
    }

    /// All the input that it has had, without the answers to its own status queries.
    pub(crate) fn received(&mut self, deadline: &Deadline) -> Result<&[u8], PuppetError> {
        match self.ask(Order::TakeInput, Duration::ZERO, deadline)? {
            Answer::Input(new) => self.input.extend(new),
            other => return Err(self.error_in(other)),
        }
        Ok(&self.input)
    }

    pub(crate) fn size(&mut self, deadline: &Deadline) -> Result<TerminalSize, PuppetError> {
        match self.ask(Order::Size, Duration::ZERO, deadline)? {
            Answer::Size(size) => Ok(size),
            other => Err(self.error_in(other)),
        }
    }

    pub(crate) fn echo(&mut self, is_on: bool, deadline: &Deadline) -> Result<(), PuppetError> {
        self.ask(Order::Echo(is_on), Duration::ZERO, deadline).map(drop)
    }

    /// Has it send one message to a Unix socket or a named pipe, and returns the reply.
    pub(crate) fn send(
        &mut self,
        address: &str,
        text: &str,
        deadline: &Deadline,
    ) -> Result<Vec<u8>, PuppetError> {
        check_length(text.len())?;
        let order = Order::Send { address: address.into(), text: text.into() };
        match self.ask(order, 2 * SEND_TIMEOUT, deadline)? {
            Answer::Reply(reply) => Ok(reply),
            Answer::Failed(cause) => Err(PuppetError::Send { address: address.into(), cause }),
            other => Err(self.error_in(other)),
        }
    }

    /// Ends it, and returns once its process has gone. One that does not respond, or does not end,
    /// is killed.
    pub(crate) fn quit(&mut self, code: u8, deadline: &Deadline) -> Result<(), PuppetError> {
        let pid = self.startup.pid;
        let answer = self.ask(Order::Quit(code), Duration::ZERO, deadline).map(drop);
        if self.stream.take().is_none() || (answer.is_ok() && ends_in_time(pid, deadline)?) {
            return answer;
        }
        // If there is nothing to kill, the puppet has ended and another process may have its id.
        let had_stayed = process::kill_if_running(pid, &self.installed.path);
        ends_in_time(pid, deadline)?;
        answer?;
        if had_stayed { Err(PuppetError::Hung { pid, waited: ANSWER_TIMEOUT }) } else { Ok(()) }
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.stream.is_none()
    }

    /// `work` is how long the order itself may take.
    fn ask(
        &mut self,
        order: Order,
        work: Duration,
        deadline: &Deadline,
    ) -> Result<Answer, PuppetError> {
        let Self { startup: Startup { pid, .. }, stream, number, unsent, input, .. } = self;
        let (pid, (answers, orders)) = (*pid, stream.as_mut().ok_or(PuppetError::Ended)?);
        *number += 1;
        unsent.extend(to_line(&(*number, order)));
        let exchange = async {
            while !unsent.is_empty() {
                let written = orders.write(unsent).await?;
                unsent.drain(..written);
            }
            loop {
                let line = answers.next().await?.ok_or(io::ErrorKind::UnexpectedEof)?;
                match serde_json::from_slice::<(u64, Answer)>(&line)? {
                    (answered, answer) if answered == *number => return io::Result::Ok(answer),
                    // These answer orders that were given up on. Input must not be lost that way.
                    (_, Answer::Input(new)) => input.extend(new),
                    _ => {}
                }
            }
        };
        let waited = work + ANSWER_TIMEOUT;
        let answer = deadline.block_on_for(waited, exchange)?;
        answer.ok_or(PuppetError::Hung { pid, waited })?.map_err(|_| PuppetError::Died(pid))
    }

    fn error_in(&self, answer: Answer) -> PuppetError {
        match answer {
            Answer::TooMuchInput => PuppetError::Flooded,
            Answer::Failed(cause) => PuppetError::Terminal(cause),
            _ => PuppetError::Died(self.startup.pid),
        }
    }
}

fn ends_in_time(pid: u32, deadline: &Deadline) -> Result<bool, Stopped> {
    let backoff = Backoff::new(ANSWER_TIMEOUT);
    while process::is_running(pid) {
        if !backoff.pause(deadline)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn check_length(bytes: usize) -> Result<(), PuppetError> {
    if bytes > MAX_BYTES { Err(PuppetError::TooLarge(bytes)) } else { Ok(()) }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::net::{Ipv4Addr, TcpListener};
    use std::process::{Command, Stdio};

    use tokio::net::TcpStream;

    use super::*;
    use crate::support::deadline::BACKGROUND;

    #[test]
    fn a_puppet_that_agrees_to_quit_and_stays_is_killed_and_reported() {
        // This program waits for input, and the test answers in its place.
        let program = PathBuf::from("/bin/cat");
        let mut child = Command::new(&program).stdin(Stdio::piped()).spawn().unwrap();
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let connecting = TcpStream::connect(listener.local_addr().unwrap());
        let (answers, orders) = BACKGROUND.block_on(connecting).unwrap().into_split();
        let (mut other_end, _) = listener.accept().unwrap();
        other_end.write_all(&to_line(&(1, Answer::Done))).unwrap();

        let (args, env, cwd) = Default::default();
        let startup = Startup { pid: child.id(), args, env, cwd };
        let folder = || TempDir::new().unwrap();
        let installed = Installed::new(program, folder(), folder().into());
        let mut puppet = Puppet::new(startup, (Frames::new(answers), orders), installed.into());

        let ended = puppet.quit(0, &Deadline::after(Duration::from_secs(60)));
        assert!(!child.wait().unwrap().success(), "it was not killed");
        assert!(matches!(ended, Err(PuppetError::Hung { .. })), "{ended:?}");
    }
}
