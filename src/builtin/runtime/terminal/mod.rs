//! One shell on a PTY, and the grid that its output draws. Knows nothing of windows or tabs.

mod emulator;
mod keys;
mod pty;
mod screen;
mod signals;

use emulator::Emulator;
pub(super) use emulator::Size;
pub(super) use keys::{Key, Modifiers};
pub(super) use pty::Terminal;
pub(super) use signals::Signal;
