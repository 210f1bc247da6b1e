//! The static check: mistakes that show without running a script.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{AST, ASTNode, Expr, FnAccess, FnCallExpr, Position, Scope, Stmt};

use super::api::no_matcher;
use super::explain::or_else;
use super::{Catalog, Failure, Host, Problem, Source, imports};
use crate::nebula::METHODS;
use crate::support::suggest::nearest;
use crate::support::text::count;

/// Functions whose first string argument names a Runtime API method.
const TAKE_A_METHOD: [&str; 3] = ["request", "try_request", "intercept"];

impl Host {
    /// The mistakes in `scripts` and in all that they import, each reported once.
    pub(crate) fn check(&self, scripts: &[PathBuf]) -> Vec<Failure> {
        let mut checker = Checker {
            host: self,
            catalog: Catalog::of(&self.engine),
            seen: HashMap::new(),
            found: Vec::new(),
        };
        for script in scripts {
            self.begin();
            checker.file(&script.canonicalize().unwrap_or_else(|_| script.clone()));
        }
        checker.found
    }
}

/// What a module offers to those that import it.
struct Exports {
    functions: Vec<(String, usize)>,
    variables: Vec<String>,
}

struct Checker<'a> {
    host: &'a Host,
    catalog: Catalog,
    /// `None` for a file that does not compile, or is still being checked.
    seen: HashMap<PathBuf, Option<Rc<Exports>>>,
    found: Vec<Failure>,
}

/// The names that one file can use.
#[derive(Default)]
struct Names {
    functions: Vec<(String, usize)>,
    modules: HashMap<String, Option<Rc<Exports>>>,
    /// Keys of maps, any of which may hold a closure that is called like a method.
    properties: Vec<String>,
}

impl Checker<'_> {
    fn file(&mut self, path: &Path) -> Option<Rc<Exports>> {
        if let Some(known) = self.seen.get(path) {
            return known.clone();
        }
        self.seen.insert(path.to_owned(), None);
        let code = match self.compile(path) {
            Ok(code) => code,
            Err(error) => {
                self.found.push(self.host.explain(&error, &Scope::new()));
                return None;
            }
        };
        let functions = |only_public: bool| {
            let visible = code
                .iter_functions()
                .filter(move |function| !only_public || function.access == FnAccess::Public);
            visible.map(|function| (function.name.to_owned(), function.params.len())).collect()
        };
        let mut names = Names { functions: functions(false), ..Names::default() };
        let mut exports = Exports { functions: functions(true), variables: Vec::new() };
        code.walk(&mut |nodes| {
            self.gather(nodes, path, &mut names, &mut exports);
            true
        });
        let first_new = self.found.len();
        code.walk(&mut |nodes| {
            if let Some((problem, at)) = self.inspect(nodes, &names) {
                self.report(problem, at);
            }
            true
        });
        self.found[first_new..]
            .sort_by_key(|failure| failure.trail.first().map(|at| (at.line, at.column)));
        let exports = Some(Rc::new(exports));
        self.seen.insert(path.to_owned(), exports.clone());
        exports
    }

    fn compile(&self, path: &Path) -> super::problem::Fallible<AST> {
        self.host.session.sources.borrow_mut().compile(
            &self.host.engine,
            &Scope::new(),
            Source::read(path)?,
        )
    }

    fn report(&mut self, problem: Problem, at: Position) {
        self.found.push(Failure::new(problem, self.host.session.locate(at)));
    }

    fn gather(&mut self, nodes: &[ASTNode], path: &Path, names: &mut Names, exports: &mut Exports) {
        match nodes.last() {
            Some(ASTNode::Stmt(Stmt::Import(import, _))) => {
                let (source, alias) = &**import;
                let module = match source {
                    Expr::StringConstant(name, at) => {
                        match imports::find(path.parent().unwrap_or(path), name) {
                            Ok(module) => self.file(&module),
                            Err(problem) => {
                                self.report(problem, *at);
                                None
                            }
                        }
                    }
                    _ => None,
                };
                names.modules.insert(alias.name.to_string(), module);
            }
            Some(ASTNode::Stmt(Stmt::Var(variable, flags, _)))
                if flags.contains(rhai::ASTFlags::EXPORTED) =>
            {
                exports.variables.push(variable.0.name.to_string());
            }
            Some(ASTNode::Stmt(Stmt::Export(export, _))) => {
                let (name, alias) = &**export;
                exports
                    .variables
                    .push(if alias.name.is_empty() { &name.name } else { &alias.name }.to_string());
            }
            Some(ASTNode::Expr(Expr::Map(map, _))) => {
                names.properties.extend(map.0.iter().map(|(key, _)| key.name.to_string()))
            }
            Some(ASTNode::Expr(Expr::Property(property, _))) => {
                names.properties.push(property.2.to_string())
            }
            _ => {}
        }
    }

    fn inspect(&self, nodes: &[ASTNode], names: &Names) -> Option<(Problem, Position)> {
        if let Some(at) = bare_expect(nodes) {
            return Some((no_matcher(), at));
        }
        let (call, at, is_method) = match nodes.last()? {
            ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)) => {
                (call, *at, false)
            }
            ASTNode::Expr(Expr::MethodCall(call, at)) => (call, *at, true),
            ASTNode::Expr(Expr::Variable(variable, _, at)) if variable.2.path.len() == 1 => {
                let (name, module) = (variable.1.as_str(), variable.2.root());
                let exports = names
                    .modules
                    .get(module)?
                    .as_ref()
                    .filter(|exports| !exports.variables.iter().any(|known| known == name))?;
                let help = or_else(
                    nearest(name, &exports.variables),
                    "a module shares a value with `export const`",
                );
                return Some((
                    Problem::new(format!("`{module}` exports no `{name}`")).help(help),
                    *at,
                ));
            }
            _ => return None,
        };
        let problem = match call.namespace.path.len() {
            _ if call.op_token.is_some() => None,
            0 => self.unknown_function(call, is_method, names),
            1 => unknown_export(call, names),
            _ => None,
        };
        problem.map(|problem| (problem, at)).or_else(|| unknown_method(call))
    }

    fn unknown_function(
        &self,
        call: &FnCallExpr,
        is_method: bool,
        names: &Names,
    ) -> Option<Problem> {
        let (name, given) = (call.name.as_str(), call.args.len());
        let is_known = self.catalog.accepts(name, given + usize::from(is_method))
            || names.functions.iter().any(|(known, arity)| known == name && *arity == given)
            || (is_method && names.properties.iter().any(|property| property == name));
        if is_known {
            return None;
        }
        Some(
            match self
                .catalog
                .usage(name)
                .filter(|_| !names.functions.iter().any(|(known, _)| known == name))
            {
                Some(usage) => wrong_count(name, given).help(format!("it is called as {usage}")),
                None => mismatch(name, given, &names.functions, self.catalog.names()),
            },
        )
    }
}

fn unknown_export(call: &FnCallExpr, names: &Names) -> Option<Problem> {
    let exports = names.modules.get(call.namespace.root())?.as_ref()?;
    let is_known = exports
        .functions
        .iter()
        .any(|(name, arity)| *name == call.name.as_str() && *arity == call.args.len());
    (!is_known)
        .then(|| mismatch(&call.name, call.args.len(), &exports.functions, std::iter::empty()))
}

/// The problem with a call that fits none of the script functions in `defined`.
fn mismatch<'a>(
    name: &str,
    given: usize,
    defined: &'a [(String, usize)],
    others: impl Iterator<Item = &'a str>,
) -> Problem {
    if let Some((_, arity)) = defined.iter().find(|(known, _)| known == name) {
        return wrong_count(name, given).help(format!("it takes {}", count(*arity, "argument")));
    }
    let help = match nearest(name, defined.iter().map(|(name, _)| name.as_str()).chain(others)) {
        Some(same) if same == name => "it is a property, so leave the brackets out".to_owned(),
        near => or_else(
            near,
            "`rhaiform docs` lists the functions; a closure in a variable is called as \
             `name.call(…)`",
        ),
    };
    Problem::new(format!("there is no function `{name}`")).help(help)
}

fn wrong_count(name: &str, given: usize) -> Problem {
    Problem::new(format!("`{name}` does not take {}", count(given, "argument")))
}

fn unknown_method(call: &FnCallExpr) -> Option<(Problem, Position)> {
    let literal = call.args.iter().take(2).find_map(|argument| match argument {
        Expr::StringConstant(text, at) => Some((text.as_str(), *at)),
        _ => None,
    });
    let is_request = call.namespace.is_empty() && TAKE_A_METHOD.contains(&call.name.as_str());
    let (method, at) = literal.filter(|(method, _)| is_request && !METHODS.contains(method))?;
    let help = or_else(
        nearest(method, METHODS),
        "if only some runtime has it, keep its name in a variable",
    );
    Some((Problem::new(format!("the Runtime API has no method `{method}`")).help(help), at))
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
