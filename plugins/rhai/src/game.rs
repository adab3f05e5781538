//! What scripts ask of the player: sounds, scenes, the store and the game's state.

use crate::convert::{number, to_dynamic, to_value};
use crate::host::{as_own_entity, with_world};
use rhai::{Dynamic, Engine};

pub(crate) fn register(engine: &mut Engine) {
    for (name, loops) in [("play_sound", false), ("loop_sound", true)] {
        let play = move |path: &str, volume| as_own_entity(|world, own| world.play_sound(own, path, volume, loops));
        engine.register_fn(name, move |path: &str| play(path, 1.0));
        engine.register_fn(name, move |path: &str, volume: Dynamic| play(path, number(&volume)?));
    }
    engine
        .register_fn("stop_sound", |path: &str| as_own_entity(|world, own| world.stop_sound(own, path)))
        .register_fn("go_to", |bundle: &str| as_own_entity(|world, own| world.go_to(own, bundle)))
        .register_fn("get_stored", |key: &str| with_world(|world| Ok(to_dynamic(world.stored(key), world))))
        .register_fn("set_stored", |key: &str, value: Dynamic| {
            let value = to_value(&value)?;
            with_world(|world| world.set_stored(key, value))
        })
        .register_fn("get_game_state", || with_world(|world| Ok(world.game_state().label())))
        .register_fn("set_game_state", |state: &str| with_world(|world| world.set_game_state(state)));
}
