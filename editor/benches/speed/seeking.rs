//! Twenty minutes of the sample game, recorded at 60 fps, and then reached at random moments.

use crate::{Result, milliseconds, timed};
use myrio_project::{Compiler, Project};
use myrio_runtime::components::{Animator, Model};
use myrio_runtime::recording::Recording;
use myrio_runtime::{Flicks, Input, World};

const FRAMES: u64 = 20 * 60 * 60;
const SEEKS: usize = 300;

/// With more dragons than its one. Returns the ids of them all.
fn flight(dragons: usize) -> Result<(World, Vec<myrio_runtime::Name>)> {
    let registry = myriorama::standard_registry();
    let project = Project::open(&crate::projects::sample("flight"), &registry)?;
    let mut world = World::new(&Compiler::without_drawing().compile(&project).bundle, &registry)?;
    let first = world.find("dragon")?;
    let (model, animator) =
        world.get::<Model>(first).cloned().zip(world.get::<Animator>(first).cloned()).ok_or("no dragon")?;
    let mut ids = Vec::from_iter(world.id(first).cloned());
    for _ in 1..dragons {
        let copy = world.spawn_empty("dragon", None)?;
        world.insert(copy, model.clone())?;
        world.insert(copy, animator.clone())?;
        ids.extend(world.id(copy).cloned());
    }
    Ok((world, ids))
}

pub fn report() -> Result<()> {
    println!(
        "| Dragons | Kept, minutes | Memory, MB | Recording, ms a frame | Mean seek, ms | Worst seek, ms |\n|--:|--:|--:|--:|--:|--:|"
    );
    for dragons in [1, 100, 1000] {
        let ((world, ids), mut random) = (flight(dragons)?, fastrand::Rng::with_seed(11));
        let mut recording = Recording::new(world, Recording::DEFAULT_BUDGET);
        let ((), playing) = timed(|| {
            for frame in 1..=FRAMES {
                let entity = ids[random.usize(..ids.len())].clone();
                recording.input(match frame % 90 {
                    0 => Input::Fire { entity, trigger: "jump".into() },
                    _ => Input::Set { entity, variable: "speed".into(), value: random.f64().into() },
                });
                recording.step(Flicks::of_frame(frame, 60.0) - recording.world().time());
            }
        });
        let ((start, end), mut seeks) = (recording.span(), Vec::new());
        for _ in 0..SEEKS {
            let (outcome, time) = timed(|| recording.seek(Flicks(random.i64(start.0..=end.0))));
            seeks.push(outcome.map(|()| milliseconds(time))?);
        }
        let (mean, worst) = (seeks.iter().sum::<f64>() / SEEKS as f64, seeks.iter().copied().fold(0.0, f64::max));
        let (minutes, megabytes) = ((end - start).seconds() / 60.0, recording.bytes() as f64 / 1e6);
        println!(
            "| {dragons} | {minutes:.1} | {megabytes:.0} | {:.3} | {mean:.1} | {worst:.1} |",
            milliseconds(playing) / FRAMES as f64
        );
    }
    Ok(())
}
