//! The Rhai engine as every script gets it, before any function is added.

use rhai::{AST, Engine, LexError, OptimizationLevel, ParseErrorType, Token};

use super::limits::{MAX_CALL_DEPTH, MAX_NESTING};

pub(super) fn bare_engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .set_fail_on_invalid_map_property(true)
        // The optimiser moves positions, and drops code that `check` should see.
        .set_optimization_level(OptimizationLevel::None)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .disable_symbol("eval");
    // Rhai reserves `module` without using it, and scripts need it as a key for the provenance
    // lock.
    #[allow(deprecated, reason = "it is marked so only because it may change")]
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if *word == "module" => Token::Identifier(word),
        token => token,
    });
    engine
}

/// Whether `code` compiles only because an open `/*` swallows the rest of it, which Rhai allows.
pub(super) fn ends_in_comment(code: &str) -> bool {
    // A `//!` line is kept as the script's documentation, unless it is swallowed too.
    const END: &str = "//! the end of the script";
    let is_swallowed = |compiled: AST| !compiled.doc().ends_with(END);
    code.contains("/*") && bare_engine().compile(format!("{code}\n{END}")).is_ok_and(is_swallowed)
}

/// Whether `code` stops in the middle of something, so that more lines should follow.
pub(crate) fn is_incomplete(code: &str) -> bool {
    // The extra line tells an error at the end of the input from one in the last line typed.
    let padded = format!("{code}\n ");
    ends_in_comment(code)
        || bare_engine().compile(&padded).is_err_and(|error| match error.err_type() {
            ParseErrorType::BadInput(LexError::UnterminatedString) => {
                code.matches('`').count() % 2 == 1
            }
            ParseErrorType::UnexpectedEOF => true,
            _ => error.position().line().is_none_or(|line| line >= padded.lines().count()),
        })
}

/// Whether `code` is one expression, and so can be the argument of a call.
pub(crate) fn is_expression(code: &str) -> bool {
    bare_engine().compile(format!("f({code})")).is_ok()
}
