use super::{json, require_display, source::Source};
use anyhow::Result;
use myrio_runtime::Registry;

#[derive(clap::Args)]
#[command(after_help = "Events are printed as `trace` prints them. Escape closes the window.")]
pub struct Play {
    #[command(flatten)]
    source: Source,
}

impl Play {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let world = self.source.world(registry)?;
        require_display()?;
        // The game goes on even if nobody reads its events.
        Ok(myrio_player::play(world, |world| _ = json::write_events(&mut std::io::stdout().lock(), world))?)
    }
}
