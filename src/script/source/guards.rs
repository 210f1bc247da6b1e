//! Makes `if wrong { throw "why" }` count as a check.
//!
//! Such a condition leaves no trace when all is well, and Rhai has no hook for it. So a call of
//! `__guard` is put before the condition. It gives `()`, and `() ?? condition` is the condition.

use std::slice;

use rhai::{ASTNode, Expr, Position, Stmt};

use super::insertions::Insertion;
use super::syntax::{SyntaxTree, any_node, as_call, as_call_statement, each_node, is_throw};

/// The names of the functions of `code` that throw whenever they are called, such as a `fail(why)`.
pub(super) fn throwing_functions(code: &SyntaxTree) -> impl Iterator<Item = String> {
    let throwing = code.functions.iter().filter(|(_, body)| body.iter().any(is_throw));
    throwing.map(|(function, _)| function.name.to_string())
}

/// What to insert into the text of `code`, so that each of its guards says when it is evaluated.
pub(super) fn guard_calls(code: &SyntaxTree) -> Vec<Insertion> {
    let throwing = Vec::from_iter(throwing_functions(code).chain(["exit".into()]));
    let fails = |node: &ASTNode| match node {
        ASTNode::Stmt(statement) if is_throw(statement) => true,
        _ => as_call(node).is_some_and(|call| throwing.iter().any(|name| call.name == name)),
    };
    let jumps =
        |node: &ASTNode| matches!(node, ASTNode::Stmt(Stmt::Return(..) | Stmt::BreakLoop(..)));

    let mut calls = Vec::new();
    for body in code.bodies() {
        // In `if is_fine { return; } throw "why";` the condition guards the code after it.
        let can_fail = any_node(body, fails);
        each_node(body, |node| {
            if let ASTNode::Stmt(Stmt::TryCatch(flow, _)) = node
                && any_node(flow.branch.statements(), fails)
            {
                calls.push(Insertion::in_block(flow.body.position(), "__guard();"));
            }
            let Some((condition, guarded)) = as_choice(node) else { return };
            let guarded = slice::from_ref(&guarded);
            let call = match any_node(guarded, |node| fails(node) || (can_fail && jumps(node))) {
                true => Some("__guard() ?? ".into()),
                // Modules are loaded later, so only the run can tell whether their functions throw.
                false => module_calls(guarded).map(|names| format!("__guard({names:?}) ?? ")),
            };
            calls.extend(call.map(|text| Insertion::before(start_of(condition), text)));
        });
    }
    calls
}

/// The condition of a node that chooses what runs, and the whole node as a statement.
fn as_choice<'a>(node: &ASTNode<'a>) -> Option<(&'a Expr, Stmt)> {
    let statement = match *node {
        ASTNode::Expr(
            whole @ (Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _)),
        ) => {
            return Some((parts.first()?, Stmt::Expr(whole.clone().into())));
        }
        ASTNode::Stmt(statement) => statement,
        _ => return None,
    };
    let condition = match statement {
        Stmt::If(flow, _) => &flow.expr,
        Stmt::Switch(parts, _) => &parts.0,
        Stmt::For(parts, _) if parts.2.body.iter().any(is_throw) => &parts.2.expr,
        _ => return None,
    };
    Some((condition, statement.clone()))
}

/// The names of the functions of modules that `block` calls as statements, if there are any.
fn module_calls(block: &[Stmt]) -> Option<Vec<String>> {
    let mut names = Vec::new();
    each_node(block, |node| {
        let ASTNode::Stmt(statement) = node else { return };
        let Some(call) = as_call_statement(statement) else { return };
        names.extend((!call.namespace.is_empty()).then(|| call.name.to_string()));
    });
    Some(names).filter(|names| !names.is_empty())
}

/// Rhai's own `start_position` gives the operator of `a == b`.
fn start_of(expression: &Expr) -> Position {
    let mut places = Vec::new();
    expression.walk(&mut Vec::new(), &mut |path| {
        if let Some(node @ ASTNode::Expr(part)) = path.last() {
            places.push(part.start_position());
            let module = as_call(node).map(|call| &call.namespace).filter(|it| !it.is_empty());
            places.extend(module.map(|module| module.position()));
        }
        true
    });
    places.into_iter().filter(|at| !at.is_none()).min().unwrap_or(Position::NONE)
}
