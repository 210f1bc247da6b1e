//! Small questions about Rhai's syntax tree.

use std::rc::Rc;

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Module, ScriptFuncDef, Stmt};

/// A compiled script, with the statements of its functions and closures within reach.
pub(super) struct SyntaxTree<'a> {
    pub(super) top: &'a [Stmt],
    pub(super) functions: Vec<(&'a ScriptFuncDef, Vec<Stmt>)>,
}

impl<'a> SyntaxTree<'a> {
    pub(super) fn of(code: &'a AST) -> Self {
        let functions = code.iter_fn_def().map(|function| (&**function, statements_of(function)));
        Self { top: code.statements(), functions: functions.collect() }
    }

    /// The statements at the top, and then those of each function.
    pub(super) fn bodies(&self) -> impl Iterator<Item = &[Stmt]> {
        std::iter::once(self.top).chain(self.functions.iter().map(|(_, body)| body.as_slice()))
    }
}

/// Rhai exposes a function's statements only when walking an AST that contains the function.
fn statements_of(function: &Rc<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut module, mut statements) = (Module::new(), Vec::new());
    module.set_script_fn(function.clone());
    AST::new([], module).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push((*statement).clone());
        }
        true
    });
    statements
}

/// Calls `visit` for each statement and expression in `block`, at any depth.
pub(super) fn each_node(block: &[Stmt], mut visit: impl FnMut(&ASTNode)) {
    for statement in block {
        statement.walk(&mut Vec::new(), &mut |path| {
            path.last().inspect(|node| visit(node));
            true
        });
    }
}

pub(super) fn any_node(block: &[Stmt], is_wanted: impl Fn(&ASTNode) -> bool) -> bool {
    let mut is_found = false;
    each_node(block, |node| is_found |= is_wanted(node));
    is_found
}

pub(super) fn as_call<'a>(node: &ASTNode<'a>) -> Option<&'a FnCallExpr> {
    match *node {
        ASTNode::Stmt(Stmt::FnCall(call, _))
        | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) => Some(call),
        _ => None,
    }
}

/// Rhai keeps a `throw` as a kind of `return`.
pub(super) fn is_throw(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK))
}

/// The call of a function that `statement` consists of.
pub(super) fn as_call_statement(statement: &Stmt) -> Option<&FnCallExpr> {
    match statement {
        Stmt::Expr(value) => as_call(&ASTNode::Expr(value)),
        _ => as_call(&ASTNode::Stmt(statement)),
    }
}
