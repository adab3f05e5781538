//! The engines that parse, read declarations and run hooks. All bound every call.

use crate::library::Library;
use crate::{data, declare, entities, host, maths};
use myrio_runtime::limits;
use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Module, ModuleResolver, Position, Token};
use std::sync::{Arc, LazyLock};

pub(crate) type Outcome<T = ()> = Result<T, Box<EvalAltResult>>;

/// For one hook, with all that it calls.
pub(crate) const MOST_OPERATIONS: u64 = 1_000_000;
/// Functions inside functions, in one script.
pub(crate) const MOST_LEVELS: usize = 24;

fn refuse_sleep<T>(_seconds: T) -> Outcome {
    Err("a script cannot sleep; use this.after(seconds, \"name\")".into())
}

fn nests_deeper(value: &Dynamic, levels: usize) -> bool {
    let goes_on = |item: &Dynamic| levels == 0 || nests_deeper(item, levels - 1);
    value.as_array_ref().is_ok_and(|items| items.iter().any(goes_on))
        || value.as_map_ref().is_ok_and(|map| map.values().any(goes_on))
}

/// For each read of a variable. Rhai copies values recursively, so `loop { a = [a]; }` would overflow the stack.
fn check_nesting(context: &mut EvalContext) -> Outcome {
    // Rhai starts the tag afresh for each call, so the same reads are checked in every run.
    let reads = context.tag().as_int().unwrap_or(0) + 1;
    *context.tag_mut() = reads.into();
    if reads % 32 == 0 && context.scope().iter_raw().any(|(_, _, value)| nests_deeper(value, limits::NESTING)) {
        return Err(format!("a value nests more than {} deep", limits::NESTING).into());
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

pub(crate) static PARSING: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = bounded();
    // Rhai's own `print` is not told its line.
    #[allow(deprecated)]
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if *word == "print" => Token::Identifier(Box::new(host::PRINT.into())),
        other => other,
    });
    engine
});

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
        check_nesting(&mut context)?;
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
