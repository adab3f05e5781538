//! Vectors, colours, and `libm` in place of the system's maths, so that desktop and web agree bit for bit.

use crate::convert::number;
use crate::engine::Outcome;
use myrio_runtime::Color;
use myrio_runtime::glam::{DVec2, DVec3};
use rhai::{Dynamic, Engine};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: [(&str, Unary); 16] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
    ("sqrt", libm::sqrt),
];

const BINARY: [(&str, Binary); 4] = [
    ("atan", libm::atan2),
    ("hypot", libm::hypot),
    ("**", libm::pow),
    ("log", |x, base| libm::log(x) / libm::log(base)),
];

macro_rules! register_vector {
    ($engine:expr, $vector:ty, $name:literal, $($axis:ident),+) => {
        $engine
            .register_type_with_name::<$vector>($name)
            .register_fn($name, |$($axis: Dynamic),+| -> Outcome<$vector> { Ok(<$vector>::new($(number(&$axis)?),+)) })
            $(
                .register_get(stringify!($axis), |vector: &mut $vector| vector.$axis)
                .register_set(stringify!($axis), |vector: &mut $vector, to: Dynamic| number(&to).map(|to| vector.$axis = to))
            )+
            .register_fn("+", |one: $vector, other: $vector| one + other)
            .register_fn("-", |one: $vector, other: $vector| one - other)
            .register_fn("*", |one: $vector, other: $vector| one * other)
            .register_fn("-", |vector: $vector| -vector)
            .register_fn("*", |vector: $vector, by: Dynamic| number(&by).map(|by| vector * by))
            .register_fn("*", |by: Dynamic, vector: $vector| number(&by).map(|by| vector * by))
            .register_fn("/", |vector: $vector, by: Dynamic| number(&by).map(|by| vector / by))
            .register_fn("==", |one: $vector, other: $vector| one == other)
            .register_fn("!=", |one: $vector, other: $vector| one != other)
            .register_fn("length", <$vector>::length)
            .register_fn("distance", <$vector>::distance)
            .register_fn("dot", <$vector>::dot)
            .register_fn("normalize", <$vector>::normalize_or_zero)
            .register_fn("lerp", |from: $vector, to: $vector, t: Dynamic| number(&t).map(|t| from.lerp(to, t)))
            .register_fn("to_string", |vector: $vector| myrio_runtime::Value::from(vector).to_string())
    };
}

pub(crate) fn register(engine: &mut Engine) {
    // With fast operators on, `**` would go to the system's `pow` whatever is registered.
    engine.set_fast_operators(false);
    for (name, function) in UNARY {
        engine.register_fn(name, function).register_fn(name, move |x: i64| function(x as f64));
    }
    for (name, function) in BINARY {
        engine.register_fn(name, function);
        // Rhai's own `**` keeps whole numbers whole.
        if name != "**" {
            engine.register_fn(name, move |x: i64, y: i64| function(x as f64, y as f64));
        }
        engine
            .register_fn(name, move |x: f64, y: i64| function(x, y as f64))
            .register_fn(name, move |x: i64, y: f64| function(x as f64, y));
    }
    engine
        .register_fn("**=", |x: &mut f64, y: f64| *x = libm::pow(*x, y))
        .register_fn("**=", |x: &mut f64, y: i64| *x = libm::pow(*x, y as f64));
    engine
        .register_fn("lerp", |from: Dynamic, to: Dynamic, t: Dynamic| -> Outcome<f64> {
            Ok(number(&from)? + (number(&to)? - number(&from)?) * number(&t)?)
        })
        .register_fn("clamp", |x: i64, low: i64, high: i64| x.max(low).min(high))
        .register_fn("clamp", |x: Dynamic, low: Dynamic, high: Dynamic| -> Outcome<f64> {
            Ok(number(&x)?.max(number(&low)?).min(number(&high)?))
        });
    register_vector!(engine, DVec2, "vec2", x, y);
    register_vector!(engine, DVec3, "vec3", x, y, z).register_fn("cross", DVec3::cross);
    register_color(engine);
}

fn register_color(engine: &mut Engine) {
    let from_channels = |r: Dynamic, g: Dynamic, b: Dynamic, a: Dynamic| -> Outcome<Color> {
        Ok(Color([number(&r)?, number(&g)?, number(&b)?, number(&a)?]))
    };
    engine
        .register_type_with_name::<Color>("color")
        .register_fn("color", |hex: &str| -> Outcome<Color> {
            Ok(Color::from_hex(hex).ok_or("a colour is written like \"#ff8800\"")?)
        })
        .register_fn("color", from_channels)
        .register_fn("color", move |r: Dynamic, g: Dynamic, b: Dynamic| from_channels(r, g, b, 1.0.into()))
        .register_fn("==", |one: Color, other: Color| one == other)
        .register_fn("!=", |one: Color, other: Color| one != other)
        .register_fn("to_string", |color: Color| color.to_string());
    for (index, channel) in ["r", "g", "b", "a"].into_iter().enumerate() {
        engine.register_get(channel, move |color: &mut Color| color.0[index]);
        engine.register_set(channel, move |color: &mut Color, to: Dynamic| {
            number(&to).map(|to| color.0[index] = to.clamp(0.0, 1.0))
        });
    }
}
