//! The bytes that a named [`Key`] sends, in xterm's encoding or in kitty's.

use alacritty_terminal::term::TermMode;
use serde::Deserialize;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Modifiers {
    shift: bool,
    alt: bool,
    control: bool,
}

impl Modifiers {
    /// The number that stands for them in a key's sequence.
    fn code(self) -> u8 {
        1 + u8::from(self.shift) + 2 * u8::from(self.alt) + 4 * u8::from(self.control)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Key {
    Escape,
    Enter,
    Tab,
    Backspace,
    /// An arrow, Home or End, with the letter that ends its sequence.
    Cursor(char),
    /// F1 to F4, with the letter that ends its sequence.
    Function(char),
    /// A key whose sequence is this number and a tilde.
    Numbered(u8),
    /// A letter pressed with Control, as the control character that it sends.
    Control(char),
}

impl Key {
    /// Returns `None` for an unknown name, and for a letter without Control.
    pub(crate) fn named(name: &str, modifiers: Modifiers) -> Option<Self> {
        Some(match name {
            "escape" => Self::Escape,
            "enter" => Self::Enter,
            "tab" => Self::Tab,
            "backspace" => Self::Backspace,
            "up" => Self::Cursor('A'),
            "down" => Self::Cursor('B'),
            "right" => Self::Cursor('C'),
            "left" => Self::Cursor('D'),
            "home" => Self::Cursor('H'),
            "end" => Self::Cursor('F'),
            "insert" => Self::Numbered(2),
            "delete" => Self::Numbered(3),
            "page_up" => Self::Numbered(5),
            "page_down" => Self::Numbered(6),
            "f1" => Self::Function('P'),
            "f2" => Self::Function('Q'),
            "f3" => Self::Function('R'),
            "f4" => Self::Function('S'),
            "f5" => Self::Numbered(15),
            "f6" => Self::Numbered(17),
            "f7" => Self::Numbered(18),
            "f8" => Self::Numbered(19),
            "f9" => Self::Numbered(20),
            "f10" => Self::Numbered(21),
            "f11" => Self::Numbered(23),
            "f12" => Self::Numbered(24),
            _ => match name.as_bytes() {
                [letter @ b'a'..=b'z'] if modifiers.control => {
                    Self::Control((letter & 0x1f).into())
                }
                _ => return None,
            },
        })
    }

    pub(super) fn encode(self, modifiers: Modifiers, mode: TermMode) -> String {
        let kitty = TermMode::DISAMBIGUATE_ESC_CODES
            | TermMode::REPORT_EVENT_TYPES
            | TermMode::REPORT_ALL_KEYS_AS_ESC;
        match mode.intersects(kitty) {
            true => self.in_kitty(modifiers.code(), mode.contains(TermMode::REPORT_EVENT_TYPES)),
            false => self.in_xterm(modifiers, mode.contains(TermMode::APP_CURSOR)),
        }
    }

    /// Like Nebula's `pane.send_key`, this also encodes a plain Enter, Tab or Backspace under the
    /// first flag, where the protocol leaves those as they are.
    fn in_kitty(self, modifier_code: u8, reports_release: bool) -> String {
        let (number, last) = match self {
            Self::Escape => (27, 'u'),
            Self::Enter => (13, 'u'),
            Self::Tab => (9, 'u'),
            Self::Backspace => (127, 'u'),
            Self::Control(byte) => (byte as u8 | 0x60, 'u'),
            // `CSI R` would read as a report of the cursor's position.
            Self::Function('R') => (13, '~'),
            Self::Cursor(last) | Self::Function(last) => (1, last),
            Self::Numbered(number) => (number, '~'),
        };
        let press = match (number, modifier_code) {
            (1, 1) => format!("\x1b[{last}"),
            (_, 1) => format!("\x1b[{number}{last}"),
            _ => format!("\x1b[{number};{modifier_code}{last}"),
        };
        match reports_release {
            true => format!("{press}\x1b[{number};{modifier_code}:3{last}"),
            false => press,
        }
    }

    pub(super) fn in_xterm(self, modifiers: Modifiers, application_cursor: bool) -> String {
        let (Modifiers { shift, alt, control }, modifier_code) = (modifiers, modifiers.code());
        let with_alt = |byte: char| if alt { format!("\x1b{byte}") } else { byte.into() };
        match self {
            Self::Escape => "\x1b".into(),
            Self::Tab => if shift { "\x1b[Z" } else { "\t" }.into(),
            Self::Enter => with_alt(if shift { '\n' } else { '\r' }),
            Self::Backspace => with_alt(if control { '\x08' } else { '\x7f' }),
            Self::Control(byte) => with_alt(byte),
            Self::Cursor(last) | Self::Function(last) if modifier_code > 1 => {
                format!("\x1b[1;{modifier_code}{last}")
            }
            Self::Cursor(last) if !application_cursor => format!("\x1b[{last}"),
            Self::Cursor(last) | Self::Function(last) => format!("\x1bO{last}"),
            Self::Numbered(number) if modifier_code > 1 => {
                format!("\x1b[{number};{modifier_code}~")
            }
            Self::Numbered(number) => format!("\x1b[{number}~"),
        }
    }
}
