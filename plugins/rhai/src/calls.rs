//! What a script asks of the engine, as far as its text shows.

use myrio_runtime::Call;
use rhai::{AST, ASTNode, Expr, Stmt};

pub(crate) fn calls(source: &str) -> Vec<Call> {
    let mut found = Vec::new();
    if let Ok(code) = crate::engine::parse_as_written(source) {
        code.walk(&mut |path| note(&code, path, &mut found));
    }
    found.sort_by_key(|call| call.line);
    found
}

/// Returns true, for the walk to go on.
fn note(code: &AST, path: &[ASTNode], found: &mut Vec<Call>) -> bool {
    let (call, position, is_method) = match path.last() {
        Some(ASTNode::Expr(Expr::MethodCall(call, position))) => (call, position, true),
        Some(ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position))) => {
            (call, position, false)
        }
        // Rhai's walk passes over the value of a `break`.
        Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
            let visit: &mut dyn FnMut(&[ASTNode]) -> bool = &mut |path| note(code, path, found);
            return value.walk(&mut Vec::new(), visit);
        }
        _ => return true,
    };
    let is_own = code.iter_functions().any(|own| own.name == call.name && own.params.len() == call.args.len());
    if !(is_own || call.is_qualified() || call.is_operator_call()) {
        let text = |argument: &Expr| match argument {
            Expr::StringConstant(text, _) => Some(text.as_str().into()),
            _ => None,
        };
        let arguments = is_method.then_some(None).into_iter().chain(call.args.iter().map(text)).collect();
        found.push(Call { function: call.name.as_str().into(), line: position.line().unwrap_or(1), arguments });
    }
    true
}
