//! [`Terminal`]: a shell on a PTY, with a thread each for its output, its input and its exit.

use std::io::{Read, Write};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use alacritty_terminal::sync::FairMutex;
use portable_pty::{ChildKiller, CommandBuilder, MasterPty, PtyPair, PtySize, native_pty_system};

use super::emulator::CELL_PIXELS;
use super::{Emulator, Notification, Size};
use crate::builtin::runtime::quirks::Quirks;

/// How many writes may wait for a program that is not reading.
const MAX_QUEUED_WRITES: usize = 1024;

pub(crate) struct Terminal {
    /// Fair, so that a flood of output cannot starve readers.
    pub(crate) emulator: Arc<FairMutex<Emulator>>,
    pub(crate) pid: u32,
    master: Box<dyn MasterPty + Send>,
    killer: Box<dyn ChildKiller + Send + Sync>,
    size: Size,
    /// The size last requested, and the earliest time at which it may be applied.
    wanted: (Size, Instant),
    /// The terminal keeps its first size until then.
    held_until: Instant,
    resize_delay: Duration,
}

impl Terminal {
    /// `notify` is called from other threads, with no lock held.
    pub(crate) fn spawn(
        command: CommandBuilder,
        size: Size,
        scrollback: usize,
        quirks: Quirks,
        notify: impl Fn(Vec<Notification>) + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let PtyPair { master, slave } =
            native_pty_system().openpty(size.into()).map_err(io::Error::other)?;
        let reader = master.try_clone_reader().map_err(io::Error::other)?;
        let mut writer = master.take_writer().map_err(io::Error::other)?;
        let mut child = slave.spawn_command(command).map_err(io::Error::other)?;
        let (pid, killer) = (child.process_id().unwrap_or_default(), child.clone_killer());

        let (input, queued) = mpsc::sync_channel::<Vec<u8>>(MAX_QUEUED_WRITES);
        let emulator = Emulator::new(size, scrollback, quirks.enter_delay(), input.clone());
        let emulator = Arc::new(FairMutex::new(emulator));
        thread::Builder::new()
            .spawn(move || queued.iter().try_for_each(|bytes| writer.write_all(&bytes)))?;
        thread::Builder::new().spawn({
            let (emulator, notify) = (Arc::clone(&emulator), notify.clone());
            move || read_output(reader, &emulator, notify)
        })?;
        thread::Builder::new().spawn(move || {
            let failure = child.wait().ok().filter(|status| !status.success());
            // Dropping the writer sends a newline. Any earlier, that would run a half-typed line.
            drop(input);
            notify(vec![Notification::Exited(failure.map(|status| status.to_string()))]);
        })?;
        let held_until = Instant::now() + quirks.first_size_delay();
        Ok(Self {
            emulator,
            pid,
            master,
            killer,
            size,
            wanted: (size, held_until),
            held_until,
            resize_delay: quirks.resize_delay(),
        })
    }

    /// If a quirk delays the resize, a later call with the same size applies it. With `is_drawn_now`,
    /// only the hold on a new pane's size can delay it.
    pub(crate) fn resize(&mut self, size: Size, is_drawn_now: bool) {
        let now = Instant::now();
        if is_drawn_now {
            self.wanted = (size, self.held_until);
        } else if size != self.wanted.0 {
            self.wanted = (size, self.wanted.1.max(now + self.resize_delay));
        }
        if size != self.size && self.wanted.1 <= now {
            self.size = size;
            // Resize the grid first, so that it is ready when the shell redraws.
            self.emulator.lock().term.resize(size);
            let _ = self.master.resize(size.into());
        }
    }

    /// The leader of the foreground process group. Windows has no groups, so there it is the shell.
    pub(crate) fn foreground(&self) -> Option<u32> {
        #[cfg(unix)]
        return self.master.process_group_leader().map(i32::cast_unsigned);
        #[cfg(not(unix))]
        Some(self.pid)
    }

    /// Sends the shell SIGHUP, or on Windows terminates it.
    pub(crate) fn hang_up(&self) {
        let _ = self.killer.clone_killer().kill();
    }
}

fn read_output(
    mut output: impl Read,
    emulator: &FairMutex<Emulator>,
    notify: impl Fn(Vec<Notification>),
) {
    // The buffer is small, because the grid stays locked while one chunk is processed.
    let mut chunk = [0; 4096];
    loop {
        let notifications = match output.read(&mut chunk) {
            Ok(read @ 1..) => emulator.lock().advance(&chunk[..read]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
        };
        if !notifications.is_empty() {
            notify(notifications);
        }
    }
}

impl From<Size> for PtySize {
    fn from(Size { columns, rows }: Size) -> Self {
        let (pixel_width, pixel_height) = (columns * CELL_PIXELS.0, rows * CELL_PIXELS.1);
        Self { rows, cols: columns, pixel_width, pixel_height }
    }
}
