//! [`Layout`]: how a tab's area is divided among its panes.

use serde::{Deserialize, Serialize};

use crate::builtin::runtime::terminal::Size;

pub(super) const WINDOW_SIZE: Size = Size { columns: 116, rows: 30 };

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Direction {
    LeftRight,
    TopBottom,
}

#[derive(Clone, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Layout {
    Pane {
        pane_id: u64,
    },
    /// `ratio` is the share of `first`.
    Split {
        direction: Direction,
        ratio: f32,
        first: Box<Layout>,
        second: Box<Layout>,
    },
}

impl Layout {
    /// Returns the id and size of every pane, depth first.
    pub(super) fn leaves(&self) -> Vec<(u64, Size)> {
        self.leaves_within(WINDOW_SIZE)
    }

    fn leaves_within(&self, area: Size) -> Vec<(u64, Size)> {
        match self {
            // A grid needs room for one wide character.
            Self::Pane { pane_id } => {
                vec![(*pane_id, Size { columns: area.columns.max(2), rows: area.rows.max(1) })]
            }
            Self::Split { direction, ratio, first, second } => {
                let divide = |cells: u16| {
                    let share = (f32::from(cells) * ratio).round() as u16;
                    [share, cells - share]
                };
                let [one, other] = match direction {
                    Direction::LeftRight => {
                        divide(area.columns).map(|columns| Size { columns, ..area })
                    }
                    Direction::TopBottom => divide(area.rows).map(|rows| Size { rows, ..area }),
                };
                [first.leaves_within(one), second.leaves_within(other)].concat()
            }
        }
    }

    /// Splits the pane `source` in half, and puts the pane `new` in the second half.
    pub(super) fn split(&mut self, source: u64, direction: Direction, new: u64) {
        match self {
            Self::Pane { pane_id } if *pane_id == source => {
                let [first, second] = [source, new].map(|pane_id| Box::new(Self::Pane { pane_id }));
                *self = Self::Split { direction, ratio: 0.5, first, second };
            }
            Self::Pane { .. } => {}
            Self::Split { first, second, .. } => {
                first.split(source, direction, new);
                second.split(source, direction, new);
            }
        }
    }

    /// Sets a pane's share of its nearest split. Returns `None` if the pane is not in a split.
    pub(crate) fn set_share(&mut self, pane: u64, share: f32) -> Option<()> {
        let Self::Split { ratio, first, second, .. } = self else { return None };
        if first.is(pane) {
            *ratio = share;
        } else if second.is(pane) {
            *ratio = 1.0 - share;
        } else {
            return first.set_share(pane, share).or_else(|| second.set_share(pane, share));
        }
        Some(())
    }

    /// Removes a pane, so that its sibling takes its space. Returns the first pane in that sibling,
    /// or `None` if the pane is not in a split.
    pub(super) fn remove(&mut self, pane: u64) -> Option<u64> {
        let Self::Split { first, second, .. } = self else { return None };
        let sibling = if first.is(pane) {
            second
        } else if second.is(pane) {
            first
        } else {
            return first.remove(pane).or_else(|| second.remove(pane));
        };
        *self = Self::clone(sibling);
        Some(self.leaves()[0].0)
    }

    fn is(&self, pane: u64) -> bool {
        matches!(self, Self::Pane { pane_id } if *pane_id == pane)
    }
}
