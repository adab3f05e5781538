//! Pointing the editor's camera: at a scene as it opens, and at the selection.

use super::{EditorCamera, overlay};
use crate::app::{align::Bounds, session::Session};
use glam::DVec3;
use myrio_project::FileKind;
use myrio_runtime::World;
use myrio_runtime::components::{Camera, Model, Shape, Sprite};

/// With fewer, a scene that has 2D layers too opens in 2D.
const FEWEST_MODELS_OF_A_3D_GAME: usize = 6;

/// The selection, or else everything.
pub fn frame(session: &mut Session, aspect: f64) {
    let (world, selected) = (session.timeline.world(&session.live), session.selected_tops());
    let is_scene = session.project.kind_of(session.live.file()) == Some(FileKind::Scene);
    let camera = &mut session.camera;
    if camera.is_new {
        camera.is_flat = opens_flat(world);
    }
    camera.layer = overlay::solid_layer(world).filter(|_| !camera.is_flat);
    if selected.is_empty() || camera.is_new {
        camera.frame(everything(world, camera, camera.is_new && is_scene), aspect);
    } else {
        camera.frame(selected.iter().map(|(_, top)| Bounds::of(world, *top)).flat_map(|it| [it.min, it.max]), aspect);
    }
    camera.is_new.then(|| look_as_the_game_does(world, camera));
}

fn opens_flat(world: &World) -> bool {
    let models = world.all::<Model>().count();
    let has_flat_parts =
        world.all::<Sprite>().next().is_some() || world.all::<Camera>().any(|(_, camera)| camera.is_orthographic());
    let has_solid_parts = models > 0 || world.all::<Shape>().next().is_some() || world.all::<Camera>().next().is_some();
    let is_3d_game = overlay::solid_layer(world).is_some() && models >= FEWEST_MODELS_OF_A_3D_GAME;
    (has_flat_parts || !has_solid_parts || overlay::blocks(world).next().is_some()) && !is_3d_game
}

/// The corners of the art, the screens and the blocks.
fn everything(world: &World, camera: &EditorCamera, prefers_screens: bool) -> Vec<DVec3> {
    let shown = world.entities().filter(|entity| camera.shows(world, *entity));
    let art = Vec::from_iter(shown.filter_map(|entity| overlay::corners(world, entity)).flatten());
    let facing =
        overlay::screens(world).into_iter().filter(|(view, _)| view.camera.is_orthographic() == camera.is_flat);
    let screens = Vec::from_iter(facing.flat_map(|(_, corners)| corners));
    let blocks = Vec::from_iter(overlay::blocks(world).flatten());
    // A backdrop for the widest windows would leave the screen a speck.
    let is_dwarfed = camera.is_flat && blocks.is_empty() && !screens.is_empty() && span(&art) > 3.0 * span(&screens);
    if prefers_screens && is_dwarfed { screens } else { [art, screens, blocks].concat() }
}

/// The longer side of the rectangle round them.
fn span(points: &[DVec3]) -> f64 {
    let [low, high] = [DVec3::min, DVec3::max].map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
    (high - low).truncate().max_element()
}

/// In 3D, since a sky or a long road would leave the rest a speck.
fn look_as_the_game_does(world: &World, camera: &mut EditorCamera) {
    let mut views = overlay::screens(world).into_iter().map(|(view, _)| view);
    let Some(own) = views.find(|view| view.layer.is_some() && view.layer == camera.layer) else { return };
    let models = world.all::<Model>().filter(|(entity, _)| camera.shows(world, *entity));
    let depths = models.map(|(entity, _)| own.depth_of(world.world_from_local(entity).translation));
    let mut depths = Vec::from_iter(depths.filter(|depth| *depth > 0.0));
    depths.sort_by(f64::total_cmp);
    depths.get(depths.len() / 4).into_iter().for_each(|depth| camera.look_as(&own, *depth));
}
