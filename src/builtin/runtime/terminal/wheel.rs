//! The bytes that a program gets for one step of the mouse [`Wheel`].

use alacritty_terminal::term::TermMode;

use super::keys::{Key, Modifiers};

/// A step up or down, over a cell that is counted from 0.
#[derive(Clone, Copy)]
pub(crate) struct Wheel {
    pub(crate) is_up: bool,
    pub(crate) column: u16,
    pub(crate) row: u16,
    /// The step does nothing on the main screen.
    pub(crate) is_application_only: bool,
}

impl Wheel {
    /// Empty where only the view would scroll. This runtime has no view.
    pub(super) fn encode(self, mode: TermMode) -> Vec<u8> {
        let Self { is_up, column, row, is_application_only } = self;
        let button = if is_up { 64 } else { 65 };
        if is_application_only && !mode.contains(TermMode::ALT_SCREEN) {
            Vec::new()
        } else if mode.intersects(TermMode::MOUSE_MODE) && mode.contains(TermMode::SGR_MOUSE) {
            format!("\x1b[<{button};{};{}M", column + 1, row + 1).into()
        } else if mode.intersects(TermMode::MOUSE_MODE) {
            // The old form has one byte for each number, so it cannot name a far cell.
            let numbers = [32 + button, 33 + column, 33 + row].map(u8::try_from);
            let [Ok(button), Ok(column), Ok(row)] = numbers else { return Vec::new() };
            vec![0x1b, b'[', b'M', button, column, row]
        } else if mode.contains(TermMode::ALT_SCREEN | TermMode::ALTERNATE_SCROLL) {
            let arrow = Key::Cursor(if is_up { 'A' } else { 'B' });
            arrow.in_xterm(Modifiers::default(), mode.contains(TermMode::APP_CURSOR)).into()
        } else {
            Vec::new()
        }
    }
}
