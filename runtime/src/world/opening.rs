//! Making a world a piece at a time.

use super::Library;
use crate::asset::{Asset, Assets};
use crate::{Bundle, EventKind, Registry, World, part, place};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// [`World::draft`] in pieces, for a host that has frames to draw meanwhile. Dropping it cancels it.
pub struct Opening(Pin<Box<dyn Future<Output = World> + Send + Sync>>);

impl Opening {
    /// It does nothing until it is advanced.
    pub fn new(bundle: Bundle, registry: Registry) -> Self {
        Self(Box::pin(World::open_in_pieces(bundle, registry)))
    }

    /// Does one piece, such as compiling a script, spawning the scene or measuring a terrain's block. Gives the world
    /// after the last, and until then itself.
    pub fn advance(mut self) -> Result<World, Self> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(world) => Ok(world),
            Poll::Pending => Err(self),
        }
    }
}

/// Ends a piece.
fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    std::future::poll_fn(
        move |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
}

impl World {
    /// Plays whatever loads, and looks only at what the start scene uses.
    pub fn draft(bundle: &Bundle, registry: &Registry) -> Self {
        let mut opening = Opening::new(bundle.clone(), registry.clone());
        loop {
            match opening.advance() {
                Ok(world) => return world,
                Err(rest) => opening = rest,
            }
        }
    }

    async fn open_in_pieces(bundle: Bundle, mut registry: Registry) -> Self {
        let (mut assets, mut faults, mut without_language) = (Assets::default(), Vec::new(), Vec::new());
        let read = &mut |path: &str| match bundle.assets.get(path)? {
            Asset::Script(script) => Some(script.source.clone()),
            _ => None,
        };
        for (path, asset) in &bundle.assets {
            assets.replace(path, Some(asset.clone()));
            let Asset::Script(script) = asset else { continue };
            if !part::scripts() {
                continue;
            }
            let added = match registry.language_of(path).map(|language| language.compile(path, &script.source, read)) {
                Some(Ok((table, behaviour))) => registry.add_table(table, Some(behaviour)),
                Some(Err(error)) => {
                    faults.push(error.in_file(path));
                    registry.add_table(script.table.clone(), None)
                }
                None => {
                    without_language.push(path);
                    registry.add_table(script.table.clone(), None)
                }
            };
            faults.extend(added.err().map(|refusal| refusal.at(path, place![])));
            pause().await;
        }
        let mut world = Self::blank(Library::new(bundle.settings.clone(), registry, assets));
        world.faults.extend(faults);
        world.link_materials();
        for path in without_language {
            let cause = format!("{path} has its fields but will not run: the registry has no language for it");
            world.emit(crate::Entity::NONE, EventKind::Log, "script-not-run".into(), cause.into());
        }
        world.open(&bundle.settings.start);
        pause().await;
        for (prefab, heading) in world.listed_blocks() {
            world.block_plan(prefab, heading);
            pause().await;
        }
        world.check_terrains();
        world.check_components();
        pause().await;
        world.refresh();
        world
    }
}
