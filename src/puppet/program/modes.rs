//! [`ChangedModes`]: the terminal's modes that a puppet has changed, and how to put them back.
//!
//! A full reset would be simpler, but it would also wipe the screen and its history.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// Autowrap, the cursor, and the wheel as arrow keys. Every other private mode starts off.
const ON_AT_FIRST: [u32; 3] = [7, 25, 1007];
const ALTERNATE_SCREENS: [u32; 3] = [47, 1047, 1049];

/// Resets the colours, the character set, the keypad, insert mode, new-line mode and the scrolling
/// region. The last of these moves the cursor, so the cursor is saved and restored around it.
const RESET_THE_REST: &str = "\x1b[m\x1b(B\x0f\x1b>\x1b[4l\x1b[20l\x1b7\x1b[r\x1b8";

static MODE_CHANGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\x1b\[\?(?<modes>[0-9;]+)(?<action>[hl])|\x1b\[(?<kitty>[>=])[0-9;]*u|\x1bc")
        .expect("valid")
});

#[derive(Default)]
pub(super) struct ChangedModes {
    has_written_controls: bool,
    /// Whether each private mode that has been changed is now on.
    private: BTreeMap<u32, bool>,
    /// How often kitty's keyboard flags were changed on the main screen, and on the alternate one.
    kitty_changes: [usize; 2],
}

impl ChangedModes {
    pub(super) fn note(&mut self, written: &[u8]) {
        self.has_written_controls |= written.contains(&0x1b) || written.contains(&0x0e);
        for change in MODE_CHANGE.captures_iter(written) {
            if let Some(modes) = change.name("modes") {
                let modes = String::from_utf8_lossy(modes.as_bytes());
                let modes = modes.split(';').filter_map(|mode| mode.parse::<u32>().ok());
                self.private.extend(modes.map(|mode| (mode, &change["action"] == b"h")));
            } else if change.name("kitty").is_some() {
                self.kitty_changes[usize::from(self.is_on_alternate_screen())] += 1;
            } else {
                // A full reset has put everything back.
                (self.private, self.kitty_changes) = Default::default();
            }
        }
    }

    /// The sequences that put the modes back.
    pub(super) fn reset(&self) -> String {
        if !self.has_written_controls {
            return String::new();
        }
        let pop_kitty_flags = |screen: usize| match self.kitty_changes[screen] {
            0 => String::new(),
            changes => format!("\x1b[<{changes}u"),
        };
        let changed = self.private.iter().filter(|&(mode, &on)| on != ON_AT_FIRST.contains(mode));
        let changed =
            changed.map(|(mode, &on)| format!("\x1b[?{mode}{}", if on { 'l' } else { 'h' }));
        // Each screen has kitty flags of its own, which can be popped only while it shows.
        let alternate = pop_kitty_flags(1).repeat(self.is_on_alternate_screen().into());
        [alternate, changed.collect(), pop_kitty_flags(0), RESET_THE_REST.into()].concat()
    }

    fn is_on_alternate_screen(&self) -> bool {
        ALTERNATE_SCREENS.iter().any(|mode| self.private.get(mode) == Some(&true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reset_after(written: &str) -> String {
        let mut modes = ChangedModes::default();
        modes.note(written.as_bytes());
        modes.reset().replace(RESET_THE_REST, "…")
    }

    #[test]
    fn only_what_is_still_changed_is_put_back() {
        assert_eq!(reset_after("plain text"), "");
        assert_eq!(reset_after("\x1b[?1;2004h\x1b[?25l\x1b[?1l\x1b[?7h"), "\x1b[?25h\x1b[?2004l…");
        assert_eq!(reset_after("\x1b[>1u\x1b[?1049h\x1b[>8u"), "\x1b[<1u\x1b[?1049l\x1b[<1u…");
        assert_eq!(reset_after("\x1b[?1049h\x1bc"), "…");
    }
}
