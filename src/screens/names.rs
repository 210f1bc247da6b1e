//! The [`Label`]s by which findings are named: the standard mnemonics of sequences.

use std::fmt;

use unicode_width::UnicodeWidthChar;

use super::piece::{Csi, InputPiece, Parameter};

/// Each sequence without its ESC and its parameters, and its mnemonic. Those in one list do related
/// things, so a terminal often gets them wrong for one reason.
#[rustfmt::skip]
const RELATED: &[&[(&str, &str)]] = &[
    &[("[A", "CUU"), ("[B", "CUD"), ("[C", "CUF"), ("[D", "CUB"), ("[E", "CNL"), ("[F", "CPL"),
      ("[G", "CHA"), ("[H", "CUP"), ("[`", "HPA"), ("[a", "HPR"), ("[d", "VPA"), ("[e", "VPR"),
      ("[f", "HVP"), ("\x08", "BS"), ("\r", "CR")],
    &[("\n", "LF"), ("\x0b", "VT"), ("\x0c", "FF"), ("D", "IND"), ("E", "NEL"), ("M", "RI")],
    &[("[J", "ED"), ("[K", "EL"), ("[X", "ECH"), ("[@", "ICH"), ("[P", "DCH")],
    &[("[L", "IL"), ("[M", "DL"), ("[S", "SU"), ("[T", "SD")],
    &[("\t", "HT"), ("[I", "CHT"), ("[Z", "CBT")],
    &[("H", "HTS"), ("[g", "TBC")],
    &[("7", "DECSC"), ("[s", "SCOSC")],
    &[("8", "DECRC"), ("[u", "SCORC")],
    &[("\x0e", "SO"), ("\x0f", "SI")],
    &[("[m", "SGR")],
    &[("[r", "DECSTBM")],
    &[("[b", "REP")],
    &[("c", "RIS")],
    &[("[!p", "DECSTR")],
    &[("#8", "DECALN")],
];

const MODES: [(&str, &str); 5] =
    [("4", "IRM"), ("20", "LNM"), ("?6", "DECOM"), ("?7", "DECAWM"), ("?25", "DECTCEM")];

/// Such as `CUU`, `ED 1` or `DECOM set`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub(super) mnemonic: String,
    /// The parameter that chooses what the sequence does. A count is not one.
    choice: Option<String>,
}

impl Label {
    pub(super) const PENDING_WRAP: &str = "pending wrap";
    pub(super) const NO_ANSWER: &str = "no answer";

    pub(super) fn plain(mnemonic: &str) -> Self {
        Self { mnemonic: mnemonic.into(), choice: None }
    }

    fn with_choice(mnemonic: &str, choice: &str) -> Self {
        Self { mnemonic: mnemonic.into(), choice: Some(choice.into()) }
    }

    /// Plain text has none, and a list of modes or of attributes has several.
    pub(super) fn of(piece: &InputPiece) -> Vec<Self> {
        match piece {
            InputPiece::Text(text) => {
                let has_width = |width| text.chars().any(|it| it.width() == Some(width));
                let kinds = [(2, "wide character"), (0, "combining mark")].into_iter();
                kinds.filter(|kind| has_width(kind.0)).map(|kind| Self::plain(kind.1)).collect()
            }
            InputPiece::Control(control) => vec![Self::of_control(control)],
            InputPiece::Csi(csi) if csi.is_list() => {
                csi.orders().into_iter().map(|order| Self::of_order(csi, order)).collect()
            }
            InputPiece::Csi(Csi { private, parameters, end }) => {
                vec![match mnemonic(&format!("[{private}{end}")) {
                    Some(name @ ("ED" | "EL" | "TBC")) => {
                        Self::with_choice(name, number(&parameters[0]))
                    }
                    Some(name) => Self::plain(name),
                    None => Self::plain(&format!("CSI {private}{end}")),
                }]
            }
        }
    }

    fn of_control(control: &str) -> Self {
        match control.strip_prefix('\x1b') {
            Some(set) if set.starts_with(['(', ')', '*', '+']) => Self::with_choice("SCS", set),
            Some(string) if string.starts_with([']', 'P', 'X', '^', '_']) => {
                Self::plain("control string")
            }
            Some(rest) => Self::plain(mnemonic(rest).unwrap_or(&format!("ESC {rest}"))),
            None => Self::plain(mnemonic(control).unwrap_or(&control.escape_default().to_string())),
        }
    }

    fn of_order(Csi { private, end, .. }: &Csi, order: &[Parameter]) -> Self {
        let (code, is_set) = (number(&order[0]), end == "h");
        let mode = MODES.iter().find(|(mode, _)| *mode == format!("{private}{code}"));
        match (private.as_str(), end.as_str(), mode) {
            ("", "m", _) => Self::with_choice("SGR", &attribute(order)),
            (_, "h" | "l", Some((_, name))) => {
                Self::with_choice(name, if is_set { "set" } else { "reset" })
            }
            ("?", "h" | "l", _) => {
                Self::with_choice(if is_set { "DECSET" } else { "DECRST" }, code)
            }
            ("", _, _) => Self::with_choice(if is_set { "SM" } else { "RM" }, code),
            _ => Self::plain(&format!("CSI {private}{end}")),
        }
    }

    pub(super) fn is_related_to(&self, other: &Self) -> bool {
        let has =
            |list: &[(&str, &str)], label: &Self| list.iter().any(|it| it.1 == label.mnemonic);
        RELATED.iter().any(|list| has(list, self) && has(list, other))
    }

    /// Whether it may be in an input only so that there is something to move or to erase.
    pub(super) fn only_fills_cells(&self) -> bool {
        matches!(
            self.mnemonic.as_str(),
            "SGR" | "REP" | "DECALN" | "wide character" | "combining mark"
        )
    }

    /// Whether a held list means this label by `name`. A mnemonic alone means it with any choice.
    pub(super) fn is_called(&self, name: &str) -> bool {
        name == self.mnemonic || name == self.to_string()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mnemonic)?;
        self.choice.iter().try_for_each(|choice| write!(f, " {choice}"))
    }
}

fn mnemonic(sequence: &str) -> Option<&'static str> {
    RELATED.iter().copied().flatten().find(|(known, _)| *known == sequence).map(|(_, name)| *name)
}

fn number(parameter: &Parameter) -> &str {
    Some(parameter.digits()).filter(|digits| !digits.is_empty()).unwrap_or("0")
}

/// Names an order of SGR. Colours of one kind share a name, such as `30-37` or `38;5`.
fn attribute(order: &[Parameter]) -> String {
    let code = number(&order[0]);
    match code.parse::<u8>() {
        Ok(colour @ (30..38 | 40..48 | 90..98 | 100..108)) => format!("{0}0-{0}7", colour / 10),
        Ok(_) => Vec::from_iter(order.iter().take(2).map(number)).join(";"),
        Err(_) => Vec::from_iter(code.split(':').take(2)).join(":"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sequences_get_their_standard_names() {
        let text =
            "a中\x1b[3P\x1b[J\x1b[?6;1049l\x1b[01;38;5;9;44;48:2::1:2:3m\x1b(0\x1bM\n\x1b[2 q";
        let labels = InputPiece::split(text).flat_map(|piece| Label::of(&piece.unwrap()));
        assert_eq!(
            Vec::from_iter(labels.map(|label| label.to_string())).join(", "),
            "wide character, DCH, ED 0, DECOM reset, DECRST 1049, SGR 1, SGR 38;5, SGR 40-47, \
             SGR 48:2, SCS (0, RI, LF, CSI  q"
        );
    }
}
