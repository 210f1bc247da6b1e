//! Warns of a script that has come to its end without holding the target to anything.

use rhai::{AST, ASTFlags, ASTNode, Dynamic, Expr, FnCallExpr, FnPtr, Position, Stmt};

use super::context::ScriptContext;
use crate::model::{Failure, Location, Problem};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
const USE_EXPECT: &str = "a value decides nothing; check it, as in `expect(a).to_equal(b);`";

/// `value` is what the script `code` has just ended with.
pub(super) fn warn_of_idle_code(context: &ScriptContext, code: &AST, value: &Dynamic) {
    let warn = |message: &str, help: &str, at: Position| {
        let location = context.locate(at).or_else(|| context.start());
        context.warn(Failure::warning(Problem::new(message).help(help), location));
    };
    let last = code.statements().last();
    if value.as_bool() == Ok(false) {
        let at = last.map_or(Position::NONE, Stmt::position);
        return warn("the script ends in `false`, but nothing was checked by that", USE_EXPECT, at);
    }
    if value.is::<FnPtr>() {
        let at = last.map_or(Position::NONE, Stmt::position);
        warn(
            "the script ends in a closure, and nothing was checked by that",
            "take the `||` out",
            at,
        );
    }
    for (name, at) in uncalled_tests(context, code) {
        let help = format!("a script runs from its first line; add `{name}();`");
        warn(&format!("nothing calls `{name}`, so nothing was checked by it"), &help, at);
    }
    let comparisons = code.statements().iter().filter(|statement| {
        call_in(statement).is_some_and(|call| COMPARISONS.contains(&call.name.as_str()))
    });
    for comparison in comparisons {
        warn("nothing was checked by this comparison", USE_EXPECT, comparison.position());
    }
    if may_throw(context, code) {
        context.case().record.has_checked = true;
    }
}

/// `value` is what the closure of the `each` that is `at` has just returned.
pub(super) fn warn_of_idle_variant(context: &ScriptContext, value: &Dynamic, at: Option<Location>) {
    if value.as_bool() == Ok(false) {
        let problem = Problem::new("the variant ends in `false`, but nothing was checked by that");
        context.warn(Failure::warning(problem.help(USE_EXPECT), at));
    }
    let may_throw = context.sources.borrow().texts().any(|text| text.contains("throw"));
    context.case().record.has_checked |= may_throw;
}

/// For a case that has passed, once its `defer` blocks have had their say too.
pub(super) fn nothing_checked(context: &ScriptContext) -> Failure {
    let help = "add an `expect(…)`, or end the case with `skip(\"why\")`";
    Failure::warning(Problem::new("nothing was checked").help(help), context.start())
}

/// The functions that another test runner would call by their names, and that the script never does.
fn uncalled_tests(context: &ScriptContext, code: &AST) -> Vec<(String, Position)> {
    let Some(start) = context.start() else { return Vec::new() };
    let mentions = |name: &str| {
        let lines = start.source.text.lines().map(|line| line.split("//").next().unwrap_or(line));
        let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.filter(|word| *word == name).count()
    };
    let tests = code.iter_fn_def().filter(|own| own.name == "main" || own.name.starts_with("test"));
    let uncalled = tests.filter(|own| mentions(&own.name) == 1);
    uncalled.map(|own| (own.name.to_string(), own.body.start_position())).collect()
}

fn call_in(statement: &Stmt) -> Option<&FnCallExpr> {
    match statement {
        Stmt::FnCall(call, _) => Some(call),
        Stmt::Expr(expression) if let Expr::FnCall(call, _) = &**expression => Some(call),
        _ => None,
    }
}

/// Whether the script checks with `if … { throw … }`, which leaves no trace when all is well.
fn may_throw(context: &ScriptContext, code: &AST) -> bool {
    let any_file_throws = context.sources.borrow().texts().any(|text| text.contains("throw"));
    let is_scripted = |call: &FnCallExpr| {
        !call.namespace.is_empty()
            || code.iter_functions().any(|own| own.name == call.name.as_str())
    };
    let leads_to_throw = |node: &ASTNode| match node {
        ASTNode::Stmt(Stmt::Return(_, flags, _)) => flags.contains(ASTFlags::BREAK),
        ASTNode::Stmt(Stmt::FnCall(call, _))
        | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) => {
            any_file_throws && is_scripted(call)
        }
        _ => false,
    };
    // A walk stops, and gives `false`, at the first node that is refused.
    !code.statements().iter().all(|statement| {
        statement.walk(&mut Vec::new(), &mut |nodes| !nodes.last().is_some_and(leads_to_throw))
    })
}
