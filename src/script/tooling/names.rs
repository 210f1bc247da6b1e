//! The [`Names`] that one file defines, imports and shares, read from its syntax tree.

use std::collections::HashMap;
use std::rc::Rc;

use rhai::{AST, ASTFlags, ASTNode, Expr, FnAccess, FnCallExpr, Position, Stmt};

const ASK_ABOUT_A_METHOD: [&str; 2] = ["requires", "supports"];

pub(super) struct ScriptFunction {
    pub(super) name: String,
    pub(super) arity: usize,
    pub(super) is_public: bool,
}

#[derive(Default)]
pub(super) struct Names {
    pub(super) functions: Vec<ScriptFunction>,
    pub(super) exported_variables: Vec<String>,
    /// By alias; `None` for a module whose names cannot be known.
    pub(super) modules: HashMap<String, Option<Rc<Names>>>,
    /// Keys of maps, any of which may hold a closure that is called like a method.
    pub(super) properties: Vec<String>,
    /// The Runtime API methods that the file passes to `requires` or `supports`.
    pub(super) required: Vec<String>,
}

impl Names {
    /// `import` gives the names of the module that a path, written at a position, stands for.
    pub(super) fn of(
        code: &AST,
        mut import: impl FnMut(&str, Position) -> Option<Rc<Self>>,
    ) -> Self {
        let functions = code.iter_functions().map(|function| ScriptFunction {
            name: function.name.to_owned(),
            arity: function.params.len(),
            is_public: function.access == FnAccess::Public,
        });
        let mut names = Self { functions: functions.collect(), ..Self::default() };
        code.walk(&mut |nodes| {
            nodes.last().inspect(|node| names.add(node, &mut import));
            true
        });
        names
    }

    fn add(&mut self, node: &ASTNode, import: &mut impl FnMut(&str, Position) -> Option<Rc<Self>>) {
        match node {
            ASTNode::Stmt(Stmt::Import(statement, _)) => {
                let (path, alias) = &**statement;
                let module = if let Expr::StringConstant(path, at) = path {
                    import(path, *at)
                } else {
                    None
                };
                self.modules.insert(alias.name.to_string(), module);
            }
            ASTNode::Stmt(Stmt::Var(variable, flags, _)) if flags.contains(ASTFlags::EXPORTED) => {
                self.exported_variables.push(variable.0.name.to_string());
            }
            ASTNode::Stmt(Stmt::Export(export, _)) => {
                let (name, alias) = &**export;
                let exported = if alias.name.is_empty() { name } else { alias };
                self.exported_variables.push(exported.name.to_string());
            }
            ASTNode::Stmt(Stmt::FnCall(call, _))
            | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
                if ASK_ABOUT_A_METHOD.contains(&call.name.as_str()) =>
            {
                self.required.extend(first_literal(call).map(|(method, _)| method.to_owned()));
            }
            ASTNode::Expr(Expr::Map(map, _)) => {
                self.properties.extend(map.0.iter().map(|(key, _)| key.name.to_string()))
            }
            ASTNode::Expr(Expr::Property(property, _)) => {
                self.properties.push(property.2.to_string())
            }
            _ => {}
        }
    }

    pub(super) fn module(&self, alias: &str) -> Option<&Self> {
        self.modules.get(alias)?.as_deref()
    }
}

/// The first string among a call's receiver and first argument.
pub(super) fn first_literal(call: &FnCallExpr) -> Option<(&str, Position)> {
    call.args.iter().take(2).find_map(|argument| match argument {
        Expr::StringConstant(text, at) if call.namespace.is_empty() => Some((text.as_str(), *at)),
        _ => None,
    })
}
