//! `compare` and `hunt` for a script that runs only to show its matrices, as under `generate`.

use std::collections::BTreeMap;

use rhai::Map;
use rhai::plugin::*;

use super::matrix::{Matrix, score_for_script};
use super::tokens::Highlighter;
use crate::data::tokens::{Hunt, Score};
use crate::fidelity::MatrixJob;
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::script::role::PlannedJobs;

/// They report that all is well, so that the script goes on to any further matrices.
#[export_module]
pub(super) mod overrides {
    #[rhai_fn(return_raw)]
    pub fn compare(
        context: NativeCallContext,
        matrix: Matrix,
        _subject: Highlighter,
    ) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let job = matrix.job(&call, false)?;
        let score = Score::perfect(&job.matrix.grammars, &job.matrix.themes);
        hand_over(&call, job);
        Ok(score_for_script(&score, &BTreeMap::new(), false))
    }

    #[rhai_fn(return_raw)]
    pub fn hunt(
        context: NativeCallContext,
        matrix: Matrix,
        _subject: Highlighter,
        _options: Map,
    ) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        hand_over(&call, matrix.job(&call, true)?);
        Ok(json::to_dynamic(&Hunt::default().summary()))
    }
}

fn hand_over(call: &Call, job: MatrixJob) {
    call.role_state::<PlannedJobs>().borrow_mut().push(job);
    call.start_dry_run();
}
