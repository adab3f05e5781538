//! Reading a script's top level, and with it every script that it imports.

use crate::engine::{self, Outcome};
use crate::failure::{Failure, unparsed};
use crate::{EXTENSION, declare};
use myrio_runtime::{Field, ReadScript, ScriptError, asset::normal_path, limits};
use rhai::{AST, ASTNode, Dynamic, Engine, EvalAltResult, Expr, Module, Position, Scope, Stmt};
use std::{collections::HashMap, sync::Arc};

/// By path, the public functions and the constants of a script and of all that it imports.
#[derive(Clone, Default)]
pub(crate) struct Library(HashMap<String, Arc<Module>>);

pub(crate) struct File {
    pub fields: Vec<Field>,
    /// Its imports and functions.
    pub code: AST,
}

impl Library {
    pub fn load(path: &str, source: &str, read: ReadScript) -> Result<(File, Self), ScriptError> {
        let mut loader = Loader { library: Self::default(), importers: Vec::new(), read };
        Ok((loader.file(path, source)?, loader.library))
    }

    /// `file` is the one whose function is running.
    pub fn constant(&self, file: Option<&str>, name: &str) -> Option<Dynamic> {
        self.0.get(file?)?.get_var(name).map(Dynamic::into_read_only)
    }

    pub fn module(&self, path: &str, position: Position) -> Outcome<Arc<Module>> {
        let found = self.0.get(path).or_else(|| self.0.get(&normal_path(path))).cloned();
        Ok(found.ok_or_else(|| EvalAltResult::ErrorModuleNotFound(path.into(), position))?)
    }
}

struct Loader<'a> {
    library: Library,
    /// The files that are being read, outermost first.
    importers: Vec<String>,
    read: ReadScript<'a>,
}

fn line_of(statement: &Stmt) -> usize {
    statement.position().line().unwrap_or(1)
}

/// What runs is known before play, so that a bundle has it and a mistake is listed.
fn refuse_inner_imports(ast: &AST) -> Result<(), ScriptError> {
    let mut found = None;
    ast.walk(&mut |path| {
        if let Some(ASTNode::Stmt(statement @ Stmt::Import(..))) = path.last()
            && !ast.statements().iter().any(|top| std::ptr::eq(top, *statement))
        {
            found = Some(line_of(statement));
        }
        found.is_none()
    });
    found.map_or(Ok(()), |line| Err(ScriptError::syntax(line, "an import goes at the top of the file")))
}

/// Opening a project reads declarations, and must run no logic. They cannot see their own file's functions.
fn logic_in(declaration: &Stmt) -> Option<&'static str> {
    const CALLS: &str = "a declaration cannot call a script's function; share it as a `const`";
    let mut found = None;
    declaration.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
        found = found.or(match path.last() {
            Some(ASTNode::Stmt(Stmt::While(..) | Stmt::Do(..) | Stmt::For(..))) => {
                Some("a declaration cannot have a loop; put this in `fn start()`")
            }
            Some(ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _))) => {
                call.is_qualified().then_some(CALLS)
            }
            _ => None,
        });
        found.is_none()
    });
    found
}

impl Loader<'_> {
    fn file(&mut self, path: &str, source: &str) -> Result<File, ScriptError> {
        let mut ast = engine::parse(source).map_err(unparsed)?;
        ast.set_source(path);
        refuse_inner_imports(&ast)?;
        self.importers.push(path.into());
        let (mut lines, mut imports) = (HashMap::new(), Vec::new());
        for statement in ast.statements().iter().filter(|statement| !statement.is_noop()) {
            let line = line_of(statement);
            let refusal = |message: &str| Err(ScriptError::syntax(line, message));
            match statement {
                Stmt::Var(..) if let Some(logic) = logic_in(statement) => return refusal(logic),
                Stmt::Var(declaration, ..) => {
                    let name = &declaration.0.name;
                    if lines.insert(name.to_string(), line).is_some() || name == "entity" {
                        return refusal(&format!("the name {name} is taken"));
                    }
                }
                Stmt::Import(import, _) => match &**import {
                    (Expr::StringConstant(other, _), alias) if !alias.name.is_empty() => {
                        self.import(&normal_path(other), line)?;
                        imports.push(statement.clone());
                    }
                    _ => return refusal("an import is written: import \"scripts/tools.rhai\" as tools;"),
                },
                _ => {
                    return refusal(
                        "outside functions there are only imports, `let` fields and `const` values; put this in `fn start()`",
                    );
                }
            }
        }
        self.importers.pop();
        let mut code = AST::new(imports, ast.shared_lib().clone());
        code.set_source(path);
        let engine = engine::declaring(&self.library);
        let mut module =
            Module::eval_ast_as_new(Scope::new(), &code, &engine).map_err(|error| in_declarations(*error, path))?;
        let fields = declarations(&engine, &ast, &lines, &mut module)?;
        // Rhai would index the imports of imports by every path that leads to them, which takes exponential time.
        // The functions keep their own hold on what they import.
        let aliases: Vec<_> = module.iter_sub_modules().map(|(alias, _)| alias.to_owned()).collect();
        aliases.into_iter().for_each(|alias| _ = module.set_sub_module(alias, Module::new()));
        module.build_index();
        self.library.0.insert(path.into(), module.into());
        Ok(File { fields, code })
    }

    fn import(&mut self, path: &str, line: usize) -> Result<(), ScriptError> {
        let refusal = |code, message| Err(ScriptError { code, line, message });
        if let Some(first) = self.importers.iter().position(|importer| importer == path) {
            let circle = self.importers[first..].join(" → ");
            return refusal("import-cycle", format!("scripts import each other in a circle: {circle} → {path}"));
        }
        if self.library.0.contains_key(path) {
            return Ok(());
        }
        if self.importers.len() > limits::NESTING {
            return refusal("limit", format!("imports go more than {} deep", limits::NESTING));
        }
        let is_script = path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(EXTENSION));
        let Some(source) = is_script.then(|| (self.read)(path)).flatten() else {
            let hint = "give its whole path from the project's root, such as \"scripts/tools.rhai\"";
            return refusal("missing-file", format!("there is no script \"{path}\" that can be imported; {hint}"));
        };
        match self.file(path, &source) {
            Ok(_) => Ok(()),
            Err(error) if matches!(error.code, "import-cycle" | "limit") => Err(ScriptError { line, ..error }),
            Err(error) => refusal(error.code, format!("{path}:{}: {}", error.line, error.message)),
        }
    }
}

fn in_declarations(error: EvalAltResult, path: &str) -> ScriptError {
    let line = error.position().line().unwrap_or(1);
    match Failure::of(error, path, line) {
        Failure { file, line, message } if file == path => ScriptError::syntax(line, message),
        elsewhere => ScriptError::syntax(line, elsewhere.to_string()),
    }
}

/// Runs the top level. Returns the fields, and gives `module` the constants.
fn declarations(
    engine: &Engine,
    ast: &AST,
    lines: &HashMap<String, usize>,
    module: &mut Module,
) -> Result<Vec<Field>, ScriptError> {
    let (path, mut scope, mut fields) = (ast.source().unwrap_or_default(), Scope::new(), Vec::new());
    engine
        .run_ast_with_scope(&mut scope, &ast.clone_statements_only())
        .map_err(|error| in_declarations(*error, path))?;
    for (name, is_constant, value) in scope.iter() {
        if is_constant {
            module.set_var(name, value);
            continue;
        }
        let at_line =
            |message| ScriptError::syntax(lines.get(name).copied().unwrap_or(1), format!("{name}: {message}"));
        let field = declare::field_of(&value).map_err(|error| at_line(Failure::of(*error, path, 1).message))?;
        field.conform(field.default.clone()).map_err(|refusal| at_line(refusal.message))?;
        fields.push(Field { name: name.into(), ..field });
    }
    fields.sort_by_key(|field| lines.get(&*field.name).copied());
    Ok(fields)
}
