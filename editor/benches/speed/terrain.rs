//! Twenty minutes of the sample's endless terrain, played at 60 fps with its draw lists, and then joined under way.

use crate::Result;
use cpu_time::ThreadTime;
use myrio_project::{Compiler, Project};
use myrio_runtime::draw::DrawList;
use myrio_runtime::{Bundle, Flicks, Input, Registry, Schedule, ScheduledItem, World};

const MINUTES: u64 = 20;
const JOINS: usize = 20;

/// A bag every four seconds, with an egg in place of every tenth.
fn world_at(bundle: &Bundle, registry: &Registry, now: f64, end: f64) -> Result<World> {
    let item = |index: u32| ScheduledItem {
        id: index.to_string().into(),
        time: f64::from(index) * 4.0,
        kind: if index.is_multiple_of(10) { "egg" } else { "bag" }.into(),
        ..ScheduledItem::default()
    };
    let mut world = World::new(bundle, registry)?;
    world.input(Input::Schedule(Schedule {
        start: 0.0,
        end,
        now,
        items: (0..(end / 4.0) as u32).map(item).collect(),
    }))?;
    Ok(world)
}

fn resident_kilobytes() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).ok_or("no RssAnon")?;
    Ok(line.trim().trim_end_matches(" kB").parse()?)
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn report() -> Result<()> {
    let registry = myriorama::standard_registry();
    let project = Project::open(&crate::projects::sample("fortune"), &registry)?;
    let mut bundle = Compiler::without_drawing().compile(&project).bundle;
    bundle.settings.start = "travel.scene.ron".into();
    let (mut world, mut list) = (world_at(&bundle, &registry, 0.0, 60.0 * MINUTES as f64)?, DrawList::default());
    println!("| Minute | Memory, kB | Most entities | Mean frame, ms | Worst frame, ms |\n|--:|--:|--:|--:|--:|");
    for minute in 1..=MINUTES {
        let (mut total, mut worst, mut entities) = (0.0, 0.0, 0);
        for _ in 0..3600 {
            let frame = milliseconds(|| {
                world.step(Flicks::of_frame(1, 60.0));
                list.build(&world, world.settings().aspect());
            });
            (total, worst, entities) = (total + frame, frame.max(worst), world.entity_count().max(entities));
        }
        if minute == 1 || minute.is_multiple_of(5) {
            println!("| {minute} | {} | {entities} | {:.3} | {worst:.2} |", resident_kilobytes()?, total / 3600.0);
        }
    }
    println!("\n| Joined after, minutes | Mean, ms | Worst, ms |\n|--:|--:|--:|");
    for minutes in [2.0, 20.0, 200.0] {
        let mut times = Vec::new();
        for _ in 0..JOINS {
            let mut world = world_at(&bundle, &registry, minutes * 60.0 - 0.01, minutes * 60.0)?;
            times.push(milliseconds(|| _ = world.step(Flicks::ZERO)));
        }
        let (mean, worst) = (times.iter().sum::<f64>() / JOINS as f64, times.iter().copied().fold(0.0, f64::max));
        println!("| {minutes} | {mean:.2} | {worst:.2} |");
    }
    Ok(())
}
