//! The static check: mistakes that show without running a script.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{AST, ASTNode, Expr, FnAccess, FnCallExpr, Position, Scope, Stmt};

use super::catalog::Catalog;
use crate::model::{Failure, Problem, Script, Source};
use crate::nebula::METHODS;
use crate::script::errors::thrown::{Fallible, no_matcher};
use crate::script::host::Host;
use crate::script::interpreter::Interpreter;
use crate::script::library::Audience;
use crate::script::role::Role;
use crate::script::source::find_module;
use crate::support::files;
use crate::support::suggest::{near_miss, nearest, or_else};
use crate::support::text::count;

/// Functions whose first string argument names a Runtime API method.
const TAKE_A_METHOD: [&str; 3] = ["request", "try_request", "intercept"];
const ASK_ABOUT_A_METHOD: [&str; 2] = ["requires", "supports"];

impl Host {
    /// The mistakes in `scripts` and in all that they import, each reported once.
    pub(crate) fn check(&self, scripts: &[PathBuf]) -> Vec<Failure> {
        let mut checker = Checker {
            catalog: Catalog::of(&self.with_every_function(PathBuf::new()).engine),
            seen: HashMap::new(),
            found: Vec::new(),
        };
        for script in scripts {
            let interpreter = self.with_every_function(script.clone());
            checker.file(&interpreter, &files::real_path_or_same(script));
        }
        checker.found
    }

    /// A module may be meant for any role.
    fn with_every_function(&self, script: PathBuf) -> Interpreter {
        let mut interpreter = Interpreter::new(Script::at(script), Role::Console, &self.suite);
        for (_, module) in
            self.suite.library.0.iter().filter(|(audience, _)| *audience != Audience::All)
        {
            interpreter.engine.register_global_module(module.clone());
        }
        interpreter
    }
}

/// What a module offers to those that import it.
struct Exports {
    functions: Vec<(String, usize)>,
    variables: Vec<String>,
}

struct Checker {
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
    /// The Runtime API methods that it asks about, and so knows that only some runtimes have.
    required: Vec<String>,
}

impl Checker {
    fn file(&mut self, script: &Interpreter, path: &Path) -> Option<Rc<Exports>> {
        if let Some(known) = self.seen.get(path) {
            return known.clone();
        }
        self.seen.insert(path.to_owned(), None);
        let code = match compile(script, path) {
            Ok(code) => code,
            Err(error) => {
                self.found.push(script.judge().explain(&error, &Scope::new()));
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
            self.gather(script, nodes, path, &mut names, &mut exports);
            true
        });
        let first_new = self.found.len();
        code.walk(&mut |nodes| {
            if let Some((problem, at)) = self.inspect(nodes, &names) {
                self.found.push(Failure::new(problem, script.context.locate(at)));
            }
            true
        });
        self.found[first_new..]
            .sort_by_key(|failure| failure.trail.first().map(|at| (at.line, at.column)));
        let exports = Some(Rc::new(exports));
        self.seen.insert(path.to_owned(), exports.clone());
        exports
    }

    fn gather(
        &mut self,
        script: &Interpreter,
        nodes: &[ASTNode],
        path: &Path,
        names: &mut Names,
        exports: &mut Exports,
    ) {
        match nodes.last() {
            Some(ASTNode::Stmt(Stmt::Import(import, _))) => {
                let (source, alias) = &**import;
                let module = match source {
                    Expr::StringConstant(name, at) => {
                        match find_module(path.parent().unwrap_or(path), name) {
                            Ok(module) => self.file(script, &module),
                            Err(problem) => {
                                self.found.push(Failure::new(problem, script.context.locate(*at)));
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
            Some(
                ASTNode::Stmt(Stmt::FnCall(call, _))
                | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)),
            ) if ASK_ABOUT_A_METHOD.contains(&call.name.as_str()) => {
                names.required.extend(first_literal(call).map(|(method, _)| method.to_owned()));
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
            0 => self.unknown_function(call, is_method, self.receiver(nodes), names),
            1 => unknown_export(call, names),
            _ => None,
        };
        problem.map(|problem| (problem, at)).or_else(|| unknown_method(call, names))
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
                None => mismatch(name, given, &names.functions, |scripted| {
                    match self.catalog.names().any(|known| known == name) {
                        true => "it is a property, so leave the brackets out".into(),
                        false => {
                            self.catalog.suggest(name, receiver.filter(|_| is_method), scripted)
                        }
                    }
                }),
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
    let suggest = |exported| or_else(nearest(&call.name, exported), "a `private fn` is not shared");
    (!is_known).then(|| mismatch(&call.name, call.args.len(), &exports.functions, suggest))
}

/// The problem with a call that fits none of the script functions in `defined`.
fn mismatch<'a>(
    name: &str,
    given: usize,
    defined: &'a [(String, usize)],
    suggest: impl FnOnce(Vec<&'a str>) -> String,
) -> Problem {
    if let Some((_, arity)) = defined.iter().find(|(known, _)| known == name) {
        return wrong_count(name, given).help(format!("it takes {}", count(*arity, "argument")));
    }
    let help = suggest(defined.iter().map(|(name, _)| name.as_str()).collect());
    Problem::new(format!("there is no function `{name}`")).help(help)
}

fn wrong_count(name: &str, given: usize) -> Problem {
    Problem::new(format!("`{name}` does not take {}", count(given, "argument")))
}

fn compile(script: &Interpreter, path: &Path) -> Fallible<AST> {
    script.context.sources.borrow_mut().compile(&script.engine, &Scope::new(), Source::read(path)?)
}

/// The first string among the receiver and the first argument.
fn first_literal(call: &FnCallExpr) -> Option<(&str, Position)> {
    call.args.iter().take(2).find_map(|argument| match argument {
        Expr::StringConstant(text, at) if call.namespace.is_empty() => Some((text.as_str(), *at)),
        _ => None,
    })
}

fn unknown_method(call: &FnCallExpr, names: &Names) -> Option<(Problem, Position)> {
    let (method, at) =
        first_literal(call).filter(|_| TAKE_A_METHOD.contains(&call.name.as_str()))?;
    let is_required = names.required.iter().any(|required| required == method);
    if METHODS.contains(&method) || (is_required && near_miss(method, METHODS).is_none()) {
        return None;
    }
    let help = format!("if only some runtimes have it, say so first: `requires(\"{method}\");`");
    let problem = Problem::new(format!("the Runtime API has no method `{method}`"));
    Some((problem.help(or_else(nearest(method, METHODS), &help)), at))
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
