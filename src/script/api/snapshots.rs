//! The matcher that compares a value with a file beside the case.

use rhai::plugin::*;

use super::expect::Expectation;
use crate::golden::{SnapshotFile, SnapshotValue};
use crate::model::{Activity, Problem};
use crate::script::errors::thrown::Fallible;
use crate::support::files;

#[export_module]
pub(super) mod functions {
    /// A screen, string or JSON value that equals the one in `snapshots/CASE.NAME.txt`, or `.json`,
    /// beside the case. A missing file fails; `run --update-snapshots` writes it.
    #[rhai_fn(return_raw)]
    pub fn to_match_snapshot(
        context: NativeCallContext,
        expectation: Expectation,
        name: &str,
    ) -> Fallible {
        let call = expectation.matched(&context);
        if expectation.is_negated {
            let problem = Problem::mistake(
                "`.not` cannot go with a snapshot, since nearly any value would pass",
            );
            return Err(problem
                .help("say what the value must not have, with `.not.to_contain(…)`")
                .into());
        }
        let value = match &expectation.screen {
            Some(screen) => SnapshotValue::text(&screen.to_string()),
            None => SnapshotValue::of(&expectation.actual),
        };
        let file = SnapshotFile::beside(&call.script.script.path, name, value)?;
        call.depends_on(file.path.clone());

        // A later use of the name is held to the first, or the next run could only fail.
        let is_first_use = call.script.snapshots.borrow_mut().insert(file.path.clone());
        match file.check(&expectation.subject) {
            Err(_) if call.settings().update_snapshots && is_first_use => {
                file.write()?;
                call.emit(Activity::Print(format!("wrote {}", files::display(&file.path))));
                Ok(())
            }
            Err(problem) if call.settings().update_snapshots => Err(problem
                .help("this case has already used the name for another value; give each its own")
                .into()),
            checked => Ok(checked?),
        }
    }
}
