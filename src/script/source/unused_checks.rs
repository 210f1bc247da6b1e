//! Finds code that looks like a check and can never fail, such as `a == b;`.

use rhai::{ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::syntax::{SyntaxTree, any_node, as_call, as_call_statement, each_node, is_throw};
use crate::data::Problem;
use crate::script::errors::thrown::USE_EXPECT;

/// Operators and functions with no side effects, whose result must be used. Rhai compiles `in` to
/// `contains`.
#[rustfmt::skip]
const QUERIES: &[&str] = &[
    "==", "!=", "<", "<=", ">", ">=", "!",
    "all", "some", "contains", "starts_with", "ends_with", "is_empty", "is_open", "is_running",
    "path_exists", "supports", "compare_tokens", "compare_html",
];

/// What becomes of the value of a script's last statement.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LastValue {
    /// It is shown, as in the REPL, or handed back.
    Used,
    Dropped,
}

/// The first comparison whose result is unused, or else the first unreachable `expect`.
pub(super) fn first_unused_check(
    code: &SyntaxTree,
    last: LastValue,
) -> Option<(Problem, Position)> {
    let mut search = UnusedCheckSearch { code, dropped: Vec::new(), unreachable: Vec::new() };
    for (index, body) in code.bodies().enumerate() {
        search.look_at(body, if index == 0 { last } else { LastValue::Used });
        each_node(body, |node| search.look_inside(node));
    }
    let dropped = Problem::mistake("nothing was checked by this comparison").help(USE_EXPECT);
    let unreachable = Problem::mistake("nothing was checked after this `return`")
        .help("to leave a case early, use `skip(\"why\")`");
    let first = |places: Vec<Position>| places.into_iter().min();
    first(search.dropped)
        .map(|at| (dropped, at))
        .or(first(search.unreachable).map(|at| (unreachable, at)))
}

/// A function that another test runner would call by its name, and that the script never uses.
pub(super) fn first_uncalled_test(code: &SyntaxTree) -> Option<(Problem, Position)> {
    let is_test = |name: &str| name == "main" || name.starts_with("test");
    let is_used = |name: &str| {
        let mentions = |node: &ASTNode| match node {
            ASTNode::Expr(Expr::Variable(variable, ..)) => variable.1 == name,
            ASTNode::Expr(Expr::StringConstant(text, _)) => text == name,
            _ => as_call(node).is_some_and(|call| call.name == name),
        };
        code.bodies().any(|body| any_node(body, mentions))
    };
    let uncalled = code
        .functions
        .iter()
        .map(|(it, _)| it)
        .filter(|it| is_test(&it.name) && !is_used(&it.name));
    let (at, name) = uncalled.map(|it| (it.body.start_position(), &it.name)).min()?;
    let problem = Problem::mistake(format!("nothing calls `{name}`, so nothing was checked by it"));
    Some((problem.help(format!("a script runs from its first line; add `{name}();`")), at))
}

struct UnusedCheckSearch<'a> {
    code: &'a SyntaxTree<'a>,
    dropped: Vec<Position>,
    unreachable: Vec<Position>,
}

impl UnusedCheckSearch<'_> {
    fn look_inside(&mut self, node: &ASTNode) {
        match node {
            ASTNode::Stmt(Stmt::If(flow, _)) => {
                self.look_at(flow.body.statements(), LastValue::Used);
                self.look_at(flow.branch.statements(), LastValue::Used);
            }
            ASTNode::Stmt(Stmt::While(flow, _) | Stmt::Do(flow, ..)) => {
                self.look_at(flow.body.statements(), LastValue::Dropped);
            }
            ASTNode::Stmt(Stmt::TryCatch(flow, _)) => {
                // A function that ends a `try` block may be called only to see whether it throws.
                let last = match flow.body.statements().last().and_then(as_call_statement) {
                    Some(call) if !call.is_operator_call() => LastValue::Used,
                    _ => LastValue::Dropped,
                };
                self.look_at(flow.body.statements(), last);
                self.look_at(flow.branch.statements(), LastValue::Dropped);
            }
            ASTNode::Stmt(Stmt::For(parts, _)) => {
                self.look_at(parts.2.body.statements(), LastValue::Dropped);
            }
            ASTNode::Stmt(Stmt::Block(block)) | ASTNode::Expr(Expr::Stmt(block)) => {
                self.look_at(block.statements(), LastValue::Used);
            }
            _ => {}
        }
    }

    fn look_at(&mut self, block: &[Stmt], last: LastValue) {
        let dropped = block.len().saturating_sub(usize::from(last == LastValue::Used));
        let queries = block[..dropped].iter().filter_map(|it| query_in(it, Some(self.code)));
        self.dropped.extend(queries);

        let is_return = |it: &Stmt| matches!(it, Stmt::Return(..)) && !is_throw(it);
        let is_expect = |node: &ASTNode| as_call(node).is_some_and(|call| call.name == "expect");
        if let Some(at) = block.iter().position(is_return)
            && any_node(&block[at + 1..], is_expect)
        {
            self.unreachable.push(block[at].position());
        }
    }
}

/// The position of the query whose result is the value of `statement`, if there is one. A call to a
/// function of `code` counts if that function contains only a query.
fn query_in(statement: &Stmt, code: Option<&SyntaxTree>) -> Option<Position> {
    let at_end = |block: &[Stmt]| query_in(block.last()?, code);
    match statement {
        Stmt::FnCall(call, at) => is_query(call, code).then_some(*at),
        Stmt::Expr(expression) => query_in_expression(expression, code),
        Stmt::Block(block) => at_end(block.statements()),
        Stmt::If(flow, _) => at_end(flow.body.statements()).or(at_end(flow.branch.statements())),
        Stmt::Switch(parts, _) => {
            parts.1.expressions.iter().find_map(|case| query_in_expression(&case.rhs, code))
        }
        _ => None,
    }
}

fn query_in_expression(expression: &Expr, code: Option<&SyntaxTree>) -> Option<Position> {
    match expression {
        Expr::FnCall(call, at) | Expr::MethodCall(call, at) => is_query(call, code).then_some(*at),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) if is_chain(&chain.rhs) => {
            query_in_expression(&chain.rhs, code)
        }
        Expr::And(operands, _) | Expr::Or(operands, _) => {
            query_in_expression(operands.last()?, code)
        }
        Expr::Stmt(block) => query_in(block.statements().last()?, code),
        _ => None,
    }
}

/// Whether this is what follows a dot, as opposed to an index in brackets.
fn is_chain(expression: &Expr) -> bool {
    matches!(expression, Expr::MethodCall(..) | Expr::Dot(..) | Expr::Index(..))
}

fn is_query(call: &FnCallExpr, code: Option<&SyntaxTree>) -> bool {
    let own =
        code.into_iter().flat_map(|code| &code.functions).find(|(own, _)| own.name == call.name);
    match own.map(|(_, body)| body.as_slice()) {
        _ if !call.namespace.is_empty() => false,
        Some([lets @ .., last]) => {
            lets.iter().all(|it| matches!(it, Stmt::Var(..))) && query_in(last, None).is_some()
        }
        Some([]) => false,
        None => QUERIES.contains(&call.name.as_str()),
    }
}
