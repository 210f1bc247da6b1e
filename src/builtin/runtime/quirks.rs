//! [`Quirks`] make this runtime imitate Nebula's delays and oddities, which cases must cope with.

use std::time::Duration;
use std::{env, io};

use clap::ValueEnum;

const VARIABLE: &str = "RHAIFORM_QUIRKS";

/// How often Nebula picks up its requests.
pub(super) const TICK: Duration = Duration::from_millis(120);

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Quirk {
    /// Requests wait for the next tick.
    Tick,
    /// Enter is sent some time after the typed text has appeared, instead of at once.
    HeldEnter,
    /// Only the PTYs of the active tab are resized, and late unless a split, a zoom or a resize
    /// changed the layout.
    LatePty,
    /// A new pane starts at a placeholder size.
    FirstSize,
    /// The divider between two panes takes up columns.
    Dividers,
    /// The shell starts late, as the child of a `login` that prints a greeting first.
    Login,
    /// A tab opened without a folder uses the runtime's working directory, and reports an empty
    /// `cwd`.
    EmptyCwd,
    /// A shell's activity is not published until the next request for a snapshot or a change.
    QuietIdle,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Quirks(u16);

impl Quirks {
    /// Reads [`VARIABLE`], which is `all` or a comma-separated list of quirks.
    pub(super) fn from_environment() -> io::Result<Self> {
        let names = env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().to_lowercase();
        let mut quirks = Self::default();
        for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            quirks.0 |= match Quirk::from_str(name, false) {
                Ok(quirk) => 1 << quirk as u16,
                Err(_) if name == "all" => u16::MAX,
                Err(_) => return Err(unknown(name)),
            };
        }
        Ok(quirks)
    }

    pub(super) fn has(self, quirk: Quirk) -> bool {
        self.0 & (1 << quirk as u16) != 0
    }

    /// Long enough for a request on the next tick to find the Enter still held.
    pub(super) fn enter_delay(self) -> Duration {
        self.delay(Quirk::HeldEnter, TICK * 3 / 2)
    }

    /// Long enough for a command submitted on the next tick to find the old size.
    pub(super) fn resize_delay(self) -> Duration {
        self.delay(Quirk::LatePty, TICK * 3)
    }

    pub(super) fn first_size_delay(self) -> Duration {
        self.delay(Quirk::FirstSize, Duration::from_millis(400))
    }

    fn delay(self, quirk: Quirk, delay: Duration) -> Duration {
        if self.has(quirk) { delay } else { Duration::ZERO }
    }
}

fn unknown(name: &str) -> io::Error {
    let known = Quirk::value_variants().iter().filter_map(Quirk::to_possible_value);
    let known: Vec<_> = known.map(|quirk| quirk.get_name().to_owned()).collect();
    io::Error::other(format!(
        "{VARIABLE} names `{name}`, but takes `all` or a list from: {}",
        known.join(", ")
    ))
}
