//! A shell on a PTY, and the grid that its output draws. This module knows nothing of windows or
//! tabs.

mod emulator;
mod keys;
mod notifications;
mod pty;
mod screen;
mod wheel;

use emulator::Emulator;
pub(super) use emulator::Size;
pub(super) use keys::{Key, Modifiers};
pub(super) use notifications::Notification;
pub(super) use pty::Terminal;
pub(super) use wheel::Wheel;
