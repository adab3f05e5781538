use super::{json, require_display, source::Source};
use anyhow::Result;
use myrio_runtime::{Flicks, Input, LatePicture, Registry, World};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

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
        let (mut world, mut pictures) = self.source.world_without_pictures(registry)?;
        require_display()?;
        world.step(Flicks::ZERO);
        _ = json::write_events(&mut std::io::stdout().lock(), &world);
        let needed_first = world.sort_by_need(&mut pictures);
        let arriving = read_behind(self.source.folder().into(), pictures);
        arriving.iter().take(needed_first).for_each(|arrived| take_in(&mut world, arrived));
        let mut listener = self.attach.then(|| myrio_attach::Listener::open(0)).transpose()?;
        listener.iter().for_each(|listener| {
            eprintln!("To attach the editor, paste this in its Debugger: {}", listener.invitation())
        });
        Ok(myrio_player::play(world, |world| {
            // The game goes on even if nobody reads its events.
            _ = json::write_events(&mut std::io::stdout().lock(), world);
            listener.iter_mut().for_each(|listener| listener.serve(world));
            arriving.try_iter().for_each(|arrived| take_in(world, arrived));
        })?)
    }
}

type Arrival = (LatePicture, Result<Vec<u8>, String>);

fn read_behind(folder: PathBuf, pictures: Vec<LatePicture>) -> Receiver<Arrival> {
    let (sender, arriving) = channel();
    std::thread::spawn(move || {
        pictures.into_iter().try_for_each(|picture| {
            let bytes = myrio_project::read_bundle_file(&folder, &picture.file);
            sender.send((picture, bytes))
        })
    });
    arriving
}

/// The game goes on without a picture that cannot be read.
fn take_in(world: &mut World, (picture, bytes): Arrival) {
    if let Err(cause) = bytes.and_then(|bytes| world.receive(&picture, &bytes).map_err(|error| error.to_string())) {
        eprintln!("{}: {cause}", picture.path);
        world.schedule(world.time(), Input::LoadFailed { path: picture.path });
    }
}
