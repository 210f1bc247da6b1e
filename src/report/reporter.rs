//! The one interface of every output.

use crate::FileError;
use crate::data::Event;

pub(super) trait Reporter {
    /// An error makes the run end with exit 2, but stops neither it nor the other reporters.
    fn report(&mut self, event: &Event) -> Result<(), FileError>;
}
