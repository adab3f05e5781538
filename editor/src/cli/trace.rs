use super::source::{ErrorLog, Source};
use super::{json, seconds};
use anyhow::{Context, Result};
use myrio_runtime::{Flicks, Registry};
use std::io::{BufWriter, Write};

#[derive(clap::Args)]
pub struct Trace {
    #[command(flatten)]
    source: Source,
    /// How long to play
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: f64,
    /// Frames a second, such as 60, 0.4 or 30000/1001
    #[arg(long, value_name = "F", default_value = "60", value_parser = frame_rate)]
    fps: f64,
    /// Prints a field at each frame, as in hero/Transform.position.x
    #[arg(long, value_name = "ID/FIELD", value_parser = watch)]
    watch: Vec<(String, String)>,
}

fn frame_rate(text: &str) -> Result<f64, String> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let rate = frames
        .trim()
        .parse::<f64>()
        .ok()
        .zip(seconds.trim().parse::<f64>().ok())
        .map(|(frames, seconds)| frames / seconds);
    rate.filter(|rate| *rate > 0.0 && *rate <= 1e6).ok_or_else(|| "expected a rate above 0, up to 1000000".into())
}

fn watch(text: &str) -> Result<(String, String), String> {
    let (id, field) = text.rsplit_once('/').ok_or("expected ID/FIELD, as in hero/Transform.position.x")?;
    Ok((id.into(), field.into()))
}

impl Trace {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let mut world = self.source.undrawn_world(registry)?;
        let mut watched = Vec::new();
        for (id, field) in &self.watch {
            let checked = || -> myrio_runtime::Result<_> {
                // A terrain's blocks and spawned prefabs do not exist yet.
                let may_be_in_a_block =
                    id.contains('/') && world.all::<myrio_runtime::components::Terrain>().next().is_some();
                if !id.contains('#') && !may_be_in_a_block {
                    world.field(world.find(id)?, field)?;
                }
                Ok(world.registry().address(field)?)
            };
            watched.push((id, field, checked().with_context(|| format!("--watch {id}/{field}"))?));
        }
        let (mut out, end) = (BufWriter::new(std::io::stdout().lock()), Flicks::from_seconds(self.seconds));
        let mut errors = ErrorLog::default();
        for frame in 0.. {
            let time = Flicks::of_frame(frame, self.fps).min(end);
            errors.report_bad_inputs(world.advance(time - world.time()));
            json::write_events(&mut out, &world)?;
            for (id, field, address) in &watched {
                if let Some(value) = world.find(id).ok().and_then(|entity| world.read(entity, *address)) {
                    json::write_watched(&mut out, &world, time, [id, field], value)?;
                }
            }
            if time == end {
                break;
            }
        }
        out.flush()?;
        errors.finish()
    }
}
