use super::seconds;
use super::source::{ErrorLog, Source};
use anyhow::Result;
use myrio_runtime::{Flicks, Registry, draw::DrawList};
use serde_json::json;
use std::io::Write;
use std::time::{Duration, Instant};

const FPS: f64 = 60.0;

#[derive(clap::Args)]
pub struct Profile {
    #[command(flatten)]
    source: Source,
    /// How long to play
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: f64,
    /// Threads that pose characters
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    /// One JSON object, with load_ms and the mean frame_ms and animation_ms
    #[arg(long)]
    json: bool,
}

impl Profile {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let began = Instant::now();
        let mut world = self.source.world(registry)?;
        world.set_threads(self.threads.into());
        let mut errors = ErrorLog::default();
        errors.report_all(world.step(Flicks::ZERO));
        let load_ms = began.elapsed().as_secs_f64() * 1e3;
        let (mut list, mut batches) = (DrawList::default(), myrio_render::Batches::default());
        let (frames, mut animation, mut whole) =
            ((self.seconds * FPS).round().max(1.0), Duration::ZERO, Duration::ZERO);
        for _ in 0..frames as u64 {
            let began = Instant::now();
            world.advance(Flicks::of_frame(1, FPS));
            world.refresh_poses();
            animation += began.elapsed();
            world.refresh_transforms();
            list.build(&world, world.settings().aspect());
            batches.build(&list, world.assets(), Some([0.0; 4]), true);
            whole += began.elapsed();
            errors.report_all(world.events());
        }
        let [frame_ms, animation_ms] = [whole, animation].map(|total| total.as_secs_f64() * 1e3 / frames);
        let (entities, mut out) = (world.entity_count(), std::io::stdout().lock());
        if self.json {
            writeln!(
                out,
                "{}",
                json!({ "load_ms": load_ms, "frame_ms": frame_ms, "animation_ms": animation_ms, "entities": entities })
            )?;
        } else {
            writeln!(
                out,
                "entities   {entities}\nload       {load_ms:.1} ms\nframe      {frame_ms:.3} ms\nanimation  {animation_ms:.3} ms"
            )?;
        }
        errors.finish()
    }
}
