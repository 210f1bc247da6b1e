//! The matcher that compares a value with a file beside the case.

use rhai::plugin::*;

use super::expect::Expectation;
use crate::data::{Activity, Problem};
use crate::golden::{SnapshotFile, SnapshotFileValue};
use crate::script::errors::thrown::Fallible;
use crate::support::files;

#[export_module]
pub(super) mod functions {
    /// A screen, string or JSON value that equals the snapshot file `snapshots/CASE.NAME.txt` (or
    /// `.json`) next to the case. A missing file is a failure; `run --update-snapshots` writes it.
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
            Some(screen) => SnapshotFileValue::text(&screen.to_string()),
            None => SnapshotFileValue::of(&expectation.actual),
        };
        let file = SnapshotFile::beside(call.script_path(), name, value)?;
        call.depends_on(file.path.clone());

        // After `known_failure` the value is expected to be wrong, so it must not overwrite the
        // file.
        let may_write =
            call.settings().update_snapshots && call.case_record().known_failure.is_none();
        let mismatch = match file.check(&expectation.subject) {
            Err(problem) if !may_write => return Err(problem.into()),
            checked => checked.is_err(),
        };
        let case = call.case_name();
        call.settings().used_snapshots.add(&file, &case)?;
        if mismatch {
            file.write()?;
            call.emit(Activity::Print(format!("wrote {}", files::display(&file.path))));
        }
        Ok(())
    }
}
