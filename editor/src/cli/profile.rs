use super::seconds;
use super::source::{ErrorLog, Source};
use crate::counters::{Counter, Counts, Phase, gpu_mb, process_mb};
use anyhow::Result;
use myrio_runtime::{Flicks, Registry};
use serde_json::{Map, json};
use std::io::Write;
use std::time::Instant;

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
    /// One JSON object, with load_ms, the mean frame_ms and animation_ms, and more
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
        let (mut counter, mut counts) = (Counter::default(), Counts::default());
        counter.count(&world, &[]);
        let load_ms = began.elapsed().as_secs_f64() * 1e3;
        world.take_profile();
        for _ in 0..(self.seconds * FPS).round().max(1.0) as u64 {
            errors.report_all(world.step(Flicks::of_frame(1, FPS)));
            let spent = world.take_profile();
            counts.add(&counter.count(&world, &spent));
        }
        let animation_ms: f64 = [Phase::Graphs, Phase::Fields, Phase::Poses].map(|it| counts.phase_ms(it)).iter().sum();
        let (entities, memory_mb, gpu_mb) = (world.entity_count(), process_mb(), gpu_mb(&world));
        let (Counts { draw_calls, triangles, .. }, mut out) = (&counts, std::io::stdout().lock());
        if self.json {
            let phases = Phase::ALL.map(|(phase, key)| (key.to_owned(), json!(counts.phase_ms(phase))));
            let scripts = counts
                .scripts()
                .into_iter()
                .map(|(name, ms, calls)| (name.to_string(), json!({ "ms": ms, "calls": calls })));
            let report = json!({
                "load_ms": load_ms,
                "frame_ms": counts.frame_ms(),
                "worst_frame_ms": counts.worst_frame_ms(),
                "animation_ms": animation_ms,
                "phases_ms": Map::from_iter(phases),
                "scripts": Map::from_iter(scripts),
                "entities": entities,
                "draw_calls": draw_calls,
                "triangles": triangles,
                "memory_mb": memory_mb,
                "gpu_mb": gpu_mb,
            });
            writeln!(out, "{report}")?;
            return errors.finish();
        }
        let mut row = |label: &str, figure: String, unit: &str| {
            writeln!(out, "{}", format!("{label:<20}{figure:>10} {unit}").trim_end())
        };
        row("Load", format!("{load_ms:.1}"), "ms")?;
        row("Worst frame", format!("{:.3}", counts.worst_frame_ms()), "ms")?;
        row("Mean frame", format!("{:.3}", counts.frame_ms()), "ms")?;
        for (phase, key) in Phase::ALL {
            row(&format!("  {key}"), format!("{:.3}", counts.phase_ms(phase)), "ms")?;
            for (name, ms, calls) in counts.scripts().into_iter().filter(|_| phase == Phase::Scripts) {
                row(&format!("    {name}"), format!("{ms:.3}"), &format!("ms in {calls:.1} calls"))?;
            }
        }
        row("Entities", entities.to_string(), "")?;
        row("Draw calls", draw_calls.to_string(), "")?;
        row("Triangles", triangles.to_string(), "")?;
        row("Art on the GPU", format!("{gpu_mb:.1}"), "MB")?;
        memory_mb.map(|memory| row("Memory", format!("{memory:.1}"), "MB")).transpose()?;
        errors.finish()
    }
}
