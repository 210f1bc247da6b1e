//! The [`Inspector`] finds what is wrong with one node of a syntax tree, given the names in sight.

use rhai::{ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::catalog::Catalog;
use super::names::{Names, ScriptFunction, first_literal};
use crate::data::Problem;
use crate::nebula::METHODS;
use crate::script::errors::thrown::no_matcher;
use crate::script::library::{Audience, Library};
use crate::support::suggest::{near_miss, nearest, suggestion_or};
use crate::support::text::count;

/// Functions whose first string argument names a Runtime API method.
const TAKE_A_METHOD: [&str; 3] = ["request", "try_request", "intercept"];

pub(super) struct Inspector<'a> {
    /// Has the functions of every role.
    pub(super) catalog: &'a Catalog,
    pub(super) library: &'a Library,
    /// `None` for a module, which may be meant for any role.
    pub(super) audience: Option<Audience>,
    pub(super) names: &'a Names,
}

impl Inspector<'_> {
    /// Looks at the last of `nodes`, which are the path to it.
    pub(super) fn inspect(&self, nodes: &[ASTNode]) -> Option<(Problem, Position)> {
        if let Some(at) = bare_expect(nodes) {
            return Some((no_matcher(), at));
        }
        let (call, at, is_method) = match nodes.last()? {
            ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)) => {
                (call, *at, false)
            }
            ASTNode::Expr(Expr::MethodCall(call, at)) => (call, *at, true),
            ASTNode::Expr(Expr::Variable(variable, _, at)) if variable.2.path.len() == 1 => {
                return Some((self.unknown_variable(variable.2.root(), &variable.1)?, *at));
            }
            _ => return None,
        };
        let problem = match call.namespace.path.len() {
            _ if call.op_token.is_some() => None,
            0 => self.unknown_function(call, is_method, self.receiver(nodes).filter(|_| is_method)),
            1 => self.unknown_export(call),
            _ => None,
        };
        problem.map(|problem| (problem, at)).or_else(|| self.unknown_method(call))
    }

    fn unknown_variable(&self, module: &str, name: &str) -> Option<Problem> {
        let exported = &self.names.module(module)?.exported_variables;
        let help =
            suggestion_or(nearest(name, exported), "a module shares a value with `export const`");
        let is_known = exported.iter().any(|known| known == name);
        (!is_known).then(|| Problem::mistake(format!("`{module}` exports no `{name}`")).help(help))
    }

    /// The type of `f(…)` in `f(…).method()`, where `nodes` end in that method.
    fn receiver<'a>(&'a self, nodes: &[ASTNode<'a>]) -> Option<&'a str> {
        let [.., ASTNode::Expr(Expr::Dot(pair, ..)), _] = nodes else { return None };
        match &pair.lhs {
            Expr::FnCall(call, _) => self.catalog.result_of(&call.name),
            Expr::Property(property, _) if property.2 == "not" => Some("Expectation"),
            _ => None,
        }
    }

    fn unknown_function(
        &self,
        call: &FnCallExpr,
        is_method: bool,
        receiver: Option<&str>,
    ) -> Option<Problem> {
        let (name, given, own) = (call.name.as_str(), call.args.len(), &self.names.functions);
        let may_be_closure =
            is_method && self.names.properties.iter().any(|property| property == name);
        if may_be_closure
            || own.iter().any(|function| function.name == name && function.arity == given)
        {
            return None;
        }
        if self.catalog.accepts(name, given + usize::from(is_method)) {
            return self.library.out_of_place(name, &[self.audience?]);
        }
        let wrong_usage = || {
            Some(wrong_count(call).help(format!("it is called as {}", self.catalog.usage(name)?)))
        };
        let help = || match self.catalog.names().any(|known| known == name) {
            true => "it is a property, so leave the brackets out".into(),
            false => self.catalog.suggest(
                name,
                receiver,
                own.iter().map(|function| function.name.as_str()),
            ),
        };
        wrong_arity(call, own.iter())
            .or_else(wrong_usage)
            .or_else(|| Some(no_function(call).help(help())))
    }

    fn unknown_export(&self, call: &FnCallExpr) -> Option<Problem> {
        let module = self.names.module(call.namespace.root())?;
        let shared = module.functions.iter().filter(|function| function.is_public);
        if shared.clone().any(|function| {
            function.name == call.name.as_str() && function.arity == call.args.len()
        }) {
            return None;
        }
        let nearest = nearest(&call.name, shared.clone().map(|function| &function.name));
        wrong_arity(call, shared).or_else(|| {
            Some(no_function(call).help(suggestion_or(nearest, "a `private fn` is not shared")))
        })
    }

    fn unknown_method(&self, call: &FnCallExpr) -> Option<(Problem, Position)> {
        let (method, at) =
            first_literal(call).filter(|_| TAKE_A_METHOD.contains(&call.name.as_str()))?;
        let is_required = self.names.required.iter().any(|required| required == method);
        if METHODS.contains(&method) || (is_required && near_miss(method, METHODS).is_none()) {
            return None;
        }
        let help =
            format!("if only some runtimes have it, say so first: `requires(\"{method}\");`");
        let problem = Problem::mistake(format!("the Runtime API has no method `{method}`"));
        Some((problem.help(suggestion_or(nearest(method, METHODS), &help)), at))
    }
}

/// The problem with `call`, if one of `defined` has its name.
fn wrong_arity<'a>(
    call: &FnCallExpr,
    mut defined: impl Iterator<Item = &'a ScriptFunction>,
) -> Option<Problem> {
    let function = defined.find(|function| function.name == call.name.as_str())?;
    Some(wrong_count(call).help(format!("it takes {}", count(function.arity, "argument"))))
}

fn wrong_count(call: &FnCallExpr) -> Problem {
    Problem::mistake(format!(
        "`{}` does not take {}",
        call.name,
        count(call.args.len(), "argument")
    ))
}

fn no_function(call: &FnCallExpr) -> Problem {
    Problem::mistake(format!("there is no function `{}`", call.name))
}

/// The position of a statement that is `expect(…)` with at most properties after it.
fn bare_expect(nodes: &[ASTNode]) -> Option<Position> {
    fn only_properties(chain: &Expr) -> bool {
        match chain {
            Expr::Dot(pair, ..) => only_properties(&pair.lhs) && only_properties(&pair.rhs),
            other => matches!(other, Expr::Property(..)),
        }
    }
    let (call, at) = match nodes.last()? {
        ASTNode::Stmt(Stmt::FnCall(call, at)) => (call, at),
        ASTNode::Stmt(Stmt::Expr(statement)) => match &**statement {
            Expr::FnCall(call, at) => (call, at),
            Expr::Dot(pair, ..) if only_properties(&pair.rhs) => match &pair.lhs {
                Expr::FnCall(call, at) => (call, at),
                _ => return None,
            },
            _ => return None,
        },
        _ => return None,
    };
    (call.name == "expect" && call.namespace.is_empty()).then_some(*at)
}
