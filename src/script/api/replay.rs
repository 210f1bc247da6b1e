//! `compare` under `merge`, where it is answered with the shards' results.

use rhai::plugin::*;

use super::matrix::Matrix;
use super::tokens::Highlighter;
use crate::data::Problem;
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::role::ReplayedResults;

#[export_module]
pub(super) mod overrides {
    #[rhai_fn(return_raw)]
    pub fn compare(
        context: NativeCallContext,
        matrix: Matrix,
        _subject: Highlighter,
    ) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let next = call.role_state::<ReplayedResults>().borrow_mut().pop_front();
        let is_one_shard = call.settings().matrices.shard.is_some();
        let compared =
            next.filter(|it| is_one_shard || matrix.is_covered_by(it)).ok_or_else(|| {
                Problem::mistake("the shards' results are not those of this matrix")
                    .help("merge in a checkout of the commit that the shards ran")
            })?;
        matrix.score(&call, compared)
    }
}
