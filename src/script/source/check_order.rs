//! Makes `expect(actual()).to_equal(expected())` call `actual` first.
//!
//! In a chain of methods, Rhai works out all the arguments from left to right, and only then what
//! the chain starts with. If `expected` changed something, `actual` would see the change too, and
//! the check could not fail. So `expect(…)` becomes `().__expect(…)`, the chain's first method.

use std::collections::BTreeSet;

use rhai::{ASTNode, Expr};

use super::insertions::Insertion;
use super::syntax::{SyntaxTree, each_node};

/// What to insert into the text of `code`, so that its checks run in the order that they are written.
pub(super) fn method_prefixes(code: &SyntaxTree) -> Vec<Insertion> {
    // An arm of a `switch` is visited once for each of its values.
    let mut places = BTreeSet::new();
    for body in code.bodies() {
        each_node(body, |node| {
            if let ASTNode::Expr(Expr::Dot(chain, ..)) = node
                && let Expr::FnCall(call, at) = &chain.lhs
                && call.name == "expect"
                && call.namespace.is_empty()
                && matches!(call.args.len(), 1 | 2)
                && has_computed_argument(&chain.rhs)
            {
                places.insert(*at);
            }
        });
    }
    places.into_iter().map(|at| Insertion::before(at, "().__".into())).collect()
}

/// Whether one of these methods has an argument that is not a literal.
fn has_computed_argument(methods: &Expr) -> bool {
    match methods {
        Expr::MethodCall(call, _) => !call.args.iter().all(Expr::is_constant),
        Expr::Dot(chain, ..) => {
            has_computed_argument(&chain.lhs) || has_computed_argument(&chain.rhs)
        }
        _ => false,
    }
}
