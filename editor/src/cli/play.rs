use super::{json, require_display, source::Source};
use anyhow::Result;
use myrio_runtime::Registry;

#[derive(clap::Args)]
#[command(after_help = "Events are printed as `trace` prints them. Escape closes the window.")]
pub struct Play {
    #[command(flatten)]
    source: Source,
    /// Lets the editor attach, from this machine and with the token that is printed
    #[arg(long)]
    attach: bool,
}

impl Play {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let world = self.source.world(registry)?;
        require_display()?;
        let mut listener = self.attach.then(|| myrio_attach::Listener::open(0)).transpose()?;
        listener.iter().for_each(|listener| {
            eprintln!("To attach the editor, paste this in its Debugger: {}", listener.invitation())
        });
        Ok(myrio_player::play(world, |world| {
            // The game goes on even if nobody reads its events.
            _ = json::write_events(&mut std::io::stdout().lock(), world);
            listener.iter_mut().for_each(|listener| listener.serve(world));
        })?)
    }
}
