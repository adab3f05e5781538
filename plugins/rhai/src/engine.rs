//! The two engines: one that reads declarations, and one that runs hooks. Both bound every call.

use crate::{declare, entities, host, maths};
use rhai::packages::{Package, StandardPackage};
use rhai::{Engine, EvalAltResult};
use std::sync::LazyLock;

pub(crate) type Outcome<T = ()> = Result<T, Box<EvalAltResult>>;

/// For one hook, with all that it calls.
pub(crate) const MOST_OPERATIONS: u64 = 1_000_000;

fn refuse_sleep<T>(_seconds: T) -> Outcome {
    Err("a script cannot sleep; use this.after(seconds, \"name\")".into())
}

fn bounded() -> Engine {
    static STANDARD: LazyLock<StandardPackage> = LazyLock::new(StandardPackage::new);
    let mut engine = Engine::new_raw();
    STANDARD.register_into_engine(&mut engine);
    engine
        .set_max_operations(MOST_OPERATIONS)
        .set_max_call_levels(24)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        .set_max_string_size(1 << 20)
        .set_max_array_size(100_000)
        .set_max_map_size(100_000)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval");
    engine.register_fn("sleep", refuse_sleep::<i64>).register_fn("sleep", refuse_sleep::<f64>);
    maths::register(&mut engine);
    engine
}

pub(crate) static DECLARING: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = bounded();
    declare::register(&mut engine);
    engine
});

pub(crate) static RUNNING: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = bounded();
    entities::register(&mut engine);
    host::register(&mut engine);
    engine
});
