//! `host BUNDLE ENTITY` loads an exported bundle, drives one entity's graph, and prints the events.

use myrio_runtime::{Bundle, Flicks, Registry, World};
use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [folder, name] = &arguments[..] else { return Err("usage: host BUNDLE ENTITY".into()) };
    let bundle = Bundle::load(|file| fs::read(Path::new(folder).join(file)))?;
    let mut world = World::new(&bundle, &Registry::new())?;
    let hero = world.find(name)?;

    play(&mut world, 0.5);
    world.set(hero, "speed", 3.0)?;
    play(&mut world, 2.0);
    world.fire(hero, "jump")?;
    play(&mut world, 2.0);
    Ok(())
}

fn play(world: &mut World, seconds: f64) {
    world.step(Flicks::from_seconds(seconds)).iter().for_each(|event| println!("{event}"));
}
