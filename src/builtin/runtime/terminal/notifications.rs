//! A [`Notification`] is what a terminal reports to its pane. [`Marks`] parses those that shells
//! send as OSC sequences.

use std::path::PathBuf;

use alacritty_terminal::vte::Perform;

pub(crate) enum Notification {
    /// OSC 133 A.
    PromptMark,
    /// OSC 133 C.
    CommandStarted,
    /// OSC 133 D, with the exit code if it gave one.
    CommandEnded(Option<i32>),
    /// The text before the cursor looks like a prompt. This is for shells that send no marks.
    PromptShown,
    /// OSC 7.
    Folder(PathBuf),
    Title(Option<String>),
    Bell,
    /// The shell has ended, with this description of its status if it failed.
    Exited(Option<String>),
}

/// Collects the OSC sequences that the grid's own parser ignores.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) notifications: Vec<Notification>,
}

impl Perform for Marks {
    fn osc_dispatch(&mut self, params: &[&[u8]], _bell_terminated: bool) {
        self.notifications.extend(match params {
            [b"133", b"A", ..] => Some(Notification::PromptMark),
            [b"133", b"C", ..] => Some(Notification::CommandStarted),
            [b"133", b"D", rest @ ..] => {
                let code = rest.first().and_then(|code| str::from_utf8(code).ok()?.parse().ok());
                Some(Notification::CommandEnded(code))
            }
            [b"7", url @ ..] => folder(&url.join(&b';')).map(Notification::Folder),
            _ => None,
        });
    }
}

/// The path of a `file://host/path` URL.
fn folder(url: &[u8]) -> Option<PathBuf> {
    let address = url.strip_prefix(b"file://")?;
    let path = &address[address.iter().position(|&byte| byte == b'/')?..];
    let path = percent_encoding::percent_decode(path).decode_utf8().ok()?.into_owned();
    // On Windows the path is written `/C:/Users`.
    Some(if cfg!(windows) { path[1..].into() } else { path.into() })
}
