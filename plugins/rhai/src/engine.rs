//! The engines that parse, read declarations and run hooks. All bound every call.

use crate::library::Library;
use crate::{data, declare, entities, host, maths};
use myrio_runtime::limits;
use rhai::packages::{Package, StandardPackage};
use rhai::{
    AST, ASTFlags, ASTNode, Dynamic, Engine, EvalAltResult, EvalContext, Expr, Module, ModuleResolver,
    OptimizationLevel, ParseError, Position, Scope, Stmt, Token,
};
use std::sync::{Arc, LazyLock};

pub(crate) type Outcome<T = ()> = Result<T, Box<EvalAltResult>>;

/// For one hook, with all that it calls.
pub(crate) const MOST_OPERATIONS: u64 = 1_000_000;
/// Functions inside functions, in one script.
pub(crate) const MOST_LEVELS: usize = 24;

fn refuse_sleep<T>(_seconds: T) -> Outcome {
    Err("a script cannot sleep; use this.after(seconds, \"name\")".into())
}

/// The bytes of all its texts. `None` if it nests deeper than `levels`.
fn text_in(value: &Dynamic, levels: usize) -> Option<usize> {
    if let Ok(items) = value.as_array_ref() {
        items.iter().map(|item| text_in(item, levels.checked_sub(1)?)).sum()
    } else if let Ok(map) = value.as_map_ref() {
        map.values().map(|item| text_in(item, levels.checked_sub(1)?)).sum()
    } else {
        Some(value.as_immutable_string_ref().map_or(0, |text| text.len()))
    }
}

/// For each read of a variable. Rhai copies values recursively, so `loop { a = [a]; }` would overflow the stack, and
/// work on long texts takes far longer than its count of operations says.
fn check_variables(context: &mut EvalContext) -> Outcome {
    // Rhai starts the tag afresh for each call, so the same reads are checked in every run.
    let reads = context.tag().as_int().unwrap_or(0) + 1;
    *context.tag_mut() = reads.into();
    if reads % 32 == 0 {
        let bytes: Option<usize> =
            context.scope().iter_raw().map(|(_, _, value)| text_in(value, limits::NESTING)).sum();
        host::charge(bytes.ok_or_else(|| format!("a value nests more than {} deep", limits::NESTING))?);
    }
    Ok(())
}

fn bounded() -> Engine {
    static STANDARD: LazyLock<StandardPackage> = LazyLock::new(StandardPackage::new);
    let mut engine = Engine::new_raw();
    STANDARD.register_into_engine(&mut engine);
    engine
        .set_max_operations(MOST_OPERATIONS)
        .set_max_call_levels(MOST_LEVELS)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        .set_max_string_size(1 << 20)
        // Rhai measures a whole collection after each change to it, so filling one takes quadratic time.
        .set_max_array_size(10_000)
        .set_max_map_size(10_000)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval");
    engine.register_fn("sleep", refuse_sleep::<i64>).register_fn("sleep", refuse_sleep::<f64>);
    maths::register(&mut engine);
    engine
}

/// Answers imports from the scripts that were read beforehand, and never from a disk.
struct Resolver<F>(F);

impl<F: Fn(&str, Position) -> Outcome<Arc<Module>> + Send + Sync> ModuleResolver for Resolver<F> {
    fn resolve(&self, _: &Engine, _: Option<&str>, path: &str, position: Position) -> Outcome<Arc<Module>> {
        self.0(path, position)
    }
}

static PARSING: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = bounded();
    engine.set_optimization_level(OptimizationLevel::None);
    // Rhai's own `print` is not told its line.
    #[allow(deprecated)]
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if *word == "print" => Token::Identifier(Box::new(host::PRINT.into())),
        other => other,
    });
    engine
});

pub(crate) fn parse_as_written(source: &str) -> Result<AST, ParseError> {
    PARSING.compile(source)
}

pub(crate) fn parse(source: &str) -> Result<AST, ParseError> {
    let is_constant =
        |node: &ASTNode| matches!(node, ASTNode::Stmt(Stmt::Var(_, flags, _)) if flags.contains(ASTFlags::CONSTANT));
    let can_grow = |node: &ASTNode| {
        matches!(
            node,
            ASTNode::Expr(
                Expr::StringConstant(..)
                    | Expr::CharConstant(..)
                    | Expr::InterpolatedString(..)
                    | Expr::Array(..)
                    | Expr::Map(..)
            )
        )
    };
    let ast = parse_as_written(source)?;
    // The optimiser copies constants into each other with no bound, so a few lines could fill the memory.
    let is_safe = ast.walk(&mut |path| !(path.last().is_some_and(can_grow) && path.iter().any(is_constant)));
    Ok(if is_safe { PARSING.optimize_ast(&Scope::new(), ast, OptimizationLevel::Simple) } else { ast })
}

/// For a script whose imports are in `library`.
pub(crate) fn declaring(library: &Library) -> Engine {
    let (mut engine, modules, constants) = (bounded(), library.clone(), library.clone());
    declare::register(&mut engine);
    engine.set_module_resolver(Resolver(move |path: &str, position| modules.module(path, position)));
    find_constants(&mut engine, move |file, name| constants.constant(file, name));
    engine
}

/// Lets a function see the constants of its own file.
fn find_constants(engine: &mut Engine, find: impl Fn(Option<&str>, &str) -> Option<Dynamic> + Send + Sync + 'static) {
    // Rhai marks this hook as one that may change; it is the only way to a constant from inside a function.
    #[allow(deprecated)]
    engine.on_var(move |name, index, mut context| {
        check_variables(&mut context)?;
        let is_local = index > 0 || context.scope().contains(name);
        Ok(if is_local { None } else { find(context.source(), name) })
    });
}

pub(crate) static RUNNING: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = bounded();
    entities::register(&mut engine);
    data::register(&mut engine);
    host::register(&mut engine);
    crate::game::register(&mut engine);
    crate::play::register(&mut engine);
    engine.set_module_resolver(Resolver(|path: &str, position| host::library().module(path, position)));
    find_constants(&mut engine, |file, name| host::library().constant(file, name));
    engine
});
