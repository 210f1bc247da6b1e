//! Reads and writes `session.json`. [`Autosave`] writes on its own thread, so requests do not wait.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use super::state::Session;
use crate::support::files;
use crate::support::sharing::retry_if_in_use;

const MAX_BOOT_ATTEMPTS: u64 = 3;
const PERIOD: Duration = Duration::from_secs(1);

/// Returns the session to restore, if there is one, and counts this attempt in its file.
pub(super) fn begin_restore(path: &Path) -> Option<Session> {
    let mut session = files::read_json::<Session>(path)
        .inspect_err(|error| {
            if !error.is_not_found() {
                eprintln!("not restoring the session: {error}");
            }
        })
        .ok()
        .filter(Session::is_restorable)?;
    if session.boot_attempts >= MAX_BOOT_ATTEMPTS {
        eprintln!("not restoring the session: it failed to start {MAX_BOOT_ATTEMPTS} times");
        let _ = retry_if_in_use(|| fs::rename(path, path.with_file_name("session.crashed.json")));
        return None;
    }
    session.boot_attempts += 1;
    save(path, &session);
    Some(session)
}

pub(super) struct Autosave {
    latest: Option<Session>,
    queue: Sender<Session>,
    writer: Option<JoinHandle<()>>,
}

impl Autosave {
    pub(super) fn start(path: PathBuf) -> io::Result<Self> {
        let (queue, sessions) = mpsc::channel();
        let writer = thread::Builder::new().spawn(move || save_periodically(&path, &sessions))?;
        Ok(Self { latest: None, queue, writer: Some(writer) })
    }

    /// Saves `session` within a second, if it differs from the last one.
    pub(super) fn schedule(&mut self, session: Session) {
        if self.latest.as_ref() != Some(&session) {
            let _ = self.queue.send(session.clone());
            self.latest = Some(session);
        }
    }

    /// Saves the last session again with `clean_exit` set, and waits until it is written.
    pub(super) fn finish(&mut self) {
        if let (Some(mut session), Some(writer)) = (self.latest.take(), self.writer.take()) {
            session.clean_exit = true;
            let _ = self.queue.send(session);
            let _ = writer.join();
        }
    }
}

/// Writes the newest unsaved session once every [`PERIOD`]. A session with `clean_exit` set is
/// written at once, and ends the loop.
fn save_periodically(path: &Path, sessions: &Receiver<Session>) {
    let (mut unsaved, mut tick) = (None, Instant::now() + PERIOD);
    loop {
        match sessions.recv_timeout(tick.saturating_duration_since(Instant::now())) {
            Ok(session) if session.clean_exit => {
                save(path, &session);
                return;
            }
            Ok(session) => unsaved = Some(session),
            Err(RecvTimeoutError::Timeout) => {
                unsaved = unsaved.filter(|session| !save(path, session));
                tick = Instant::now() + PERIOD;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn save(path: &Path, session: &Session) -> bool {
    files::write_json(path, session).inspect_err(|error| eprintln!("{error}")).is_ok()
}
