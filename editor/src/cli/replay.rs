use super::{source::bundle_at, tier};
use anyhow::{Context, Result};
use myrio_project::Compiler;
use myrio_runtime::components::Tier;
use myrio_runtime::recording::{Round, Rules};
use myrio_runtime::{Plain, Registry, limits};
use serde_json::json;
use std::io::{Read, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Prints one JSON object: scene, seed, seconds, state, stored, given and errors.")]
pub struct Replay {
    /// A project or an exported bundle
    path: PathBuf,
    /// A round that a player recorded
    round: PathBuf,
    /// A message, store key, variable or field that the host may give, or state, theme, friend or schedule
    #[arg(long, value_name = "NAME")]
    allow: Vec<String>,
    /// high, middle or low, in place of the round's own
    #[arg(long, value_parser = tier)]
    tier: Option<Tier>,
}

impl Replay {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (name, mut bytes) = (|| self.round.display().to_string(), Vec::new());
        let read = |file: std::fs::File| file.take(limits::ROUND_BYTES + 1).read_to_end(&mut bytes);
        std::fs::File::open(&self.round).and_then(read).with_context(name)?;
        let round = Round::from_bytes(&bytes).with_context(name)?;
        let (bundle, registry) = bundle_at(&self.path, &mut Compiler::without_drawing(), registry)?;
        let rules = Rules { allowed: self.allow.iter().map(|name| name.as_str().into()).collect(), tier: self.tier };
        let replayed = round.replay(&bundle, &registry, &rules).with_context(name)?;
        let stored = replayed.world.stored_by_scene().map(|(key, value)| (key.clone(), value.clone())).collect();
        let given =
            replayed.given.iter().map(|(time, name, input)| json!({"t": time.seconds(), "name": name, "input": input}));
        let result = json!({
            "scene": round.scene,
            "seed": round.seed,
            "seconds": round.length.seconds(),
            "state": replayed.world.game_state().label(),
            "stored": Plain(myrio_runtime::Value::Map(stored)),
            "given": Vec::from_iter(given),
            "errors": replayed.errors,
        });
        Ok(writeln!(std::io::stdout(), "{result}")?)
    }
}
