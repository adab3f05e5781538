//! The program that `docs/runtime.md` builds, block by block. It plays the export of `scenes/flight` that is in `out`.

use myrio_runtime::{Bundle, Flicks, Registry, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bundle = Bundle::load(|file| std::fs::read(format!("out/{file}")))?;
    let mut registry = Registry::new();
    registry.add_language(myrio_rhai::Rhai);
    let mut world = World::new(&bundle, &registry)?;
    for event in world.step(Flicks::from_seconds(0.5)) {
        println!("{event}");
    }

    let dragon = world.find("Dragon")?;
    world.set(dragon, "speed", 0.0)?;
    world.step(Flicks::from_seconds(0.5));
    println!("{:?}", world.state(dragon));

    world.set(dragon, "speed", 3.0)?;
    world.fire(dragon, "jump")?;
    world.step(Flicks::from_seconds(0.1));
    println!("{:?}", world.state(dragon));

    use myrio_runtime::{EventKind, Input, glam::dvec2};

    let tap = Input::Tap { at: dvec2(375.0, 500.0) };
    world.schedule(Flicks::from_seconds(2.5), tap.clone());
    for event in world.step(Flicks::from_seconds(1.9)) {
        match event.kind {
            EventKind::Enter => println!("{} began at {:.2} s", event.name, event.time.seconds()),
            EventKind::Error => eprintln!("{event}"),
            _ => {}
        }
    }

    use myrio_render::{FORMAT, Gpu, Renderer};
    use myrio_runtime::{Color, draw::DrawList};

    let (gpu, size) = (Gpu::headless()?, [375, 500]);
    let target = gpu.target(size)?;
    let (mut renderer, mut list) = (Renderer::new(&gpu, FORMAT), DrawList::default());

    renderer.set_viewport(list.build_fitted(&world, size));
    renderer.draw(&list, world.assets(), Color::WHITE, &target.create_view(&Default::default()));
    gpu.read(&target)?.save("frame.png")?;

    use myrio_runtime::{Context, Fields, Script};

    #[derive(Clone, Default, Fields)]
    struct JumpCounter {
        jumps: i64,
    }

    impl Script for JumpCounter {
        fn state_enter(&mut self, context: &mut Context, state: &str) -> myrio_runtime::Result<()> {
            if state == "Jump" {
                self.jumps += 1;
                context.emit("jumped", self.jumps);
            }
            Ok(())
        }
    }

    let mut world = World::new(&bundle, registry.add_script::<JumpCounter>())?;
    let dragon = world.find("Dragon")?;
    world.insert(dragon, JumpCounter::default())?;
    world.schedule(Flicks::from_seconds(0.25), tap.clone());
    for event in world.step(Flicks::SECOND).iter().filter(|event| event.kind == EventKind::Message) {
        println!("{event}");
    }

    std::fs::write("saved.bin", world.save())?;

    let mut world = World::new(&bundle, &registry)?;
    world.restore(&std::fs::read("saved.bin")?)?;
    println!("jumps at {} s: {}", world.time().seconds(), world.field(dragon, "JumpCounter.jumps")?);

    use myrio_runtime::recording::Recording;

    let mut recording = Recording::new(world, Recording::DEFAULT_BUDGET);
    recording.step(Flicks::from_seconds(1.5));
    recording.input(tap);
    recording.step(Flicks::from_seconds(0.5));
    for seconds in [2.0, 1.0, 3.0] {
        recording.seek(Flicks::from_seconds(seconds))?;
        println!("jumps at {seconds} s: {}", recording.world().field(dragon, "JumpCounter.jumps")?);
    }

    if std::env::args().any(|word| word == "play") {
        myrio_player::play(World::new(&bundle, &registry)?, |world| {
            world.events().iter().for_each(|event| println!("{event}"));
        })?;
    }
    Ok(())
}
