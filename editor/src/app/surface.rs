//! Draws a world into a texture that egui shows.

use egui::{Color32, Rect, Ui, pos2};
use myrio_render::{Gpu, Renderer};
use myrio_runtime::draw::{DrawList, Viewpoint};
use myrio_runtime::{Color, Entity, World};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub struct Graphics {
    state: eframe::egui_wgpu::RenderState,
    gpu: Gpu,
    surfaces: HashMap<&'static str, Surface>,
    slices: Vec<Option<Picture>>,
    /// For the next picture only: see [`DrawList::rehearsal`].
    pub rehearsal: Option<(Entity, f64)>,
    /// Why the device was lost, once it has been. eframe cannot go on with another.
    pub loss: Arc<OnceLock<String>>,
}

struct Surface {
    renderer: Renderer,
    list: DrawList,
    target: Option<Picture>,
}

/// A texture that egui can show for as long as this lives.
pub struct Picture {
    pub id: egui::TextureId,
    view: wgpu::TextureView,
    state: eframe::egui_wgpu::RenderState,
}

impl Drop for Picture {
    fn drop(&mut self) {
        self.state.renderer.write().free_texture(&self.id);
    }
}

impl Graphics {
    pub fn new(state: eframe::egui_wgpu::RenderState, context: &egui::Context) -> Self {
        let loss = Arc::new(OnceLock::new());
        let (noted, context) = (loss.clone(), context.clone());
        state.device.set_device_lost_callback(move |reason, words| {
            noted.get_or_init(|| if words.is_empty() { format!("{reason:?}") } else { words });
            context.request_repaint();
        });
        Self {
            loss,
            gpu: Gpu { device: state.device.clone(), queue: state.queue.clone() },
            state,
            surfaces: HashMap::new(),
            slices: Vec::new(),
            rehearsal: None,
        }
    }

    /// Without a viewpoint, the world's own cameras draw it.
    fn draw(
        &mut self,
        name: &'static str,
        size: [u32; 2],
        world: &World,
        viewpoint: Option<&Viewpoint>,
        thin_out: Option<&dyn Fn(&mut DrawList)>,
    ) -> Option<&mut Option<Picture>> {
        let fresh = || Surface {
            renderer: Renderer::new(&self.gpu, myrio_render::FORMAT),
            list: DrawList::default(),
            target: None,
        };
        let surface = self.surfaces.entry(name).or_insert_with(fresh);
        if surface
            .target
            .as_ref()
            .is_none_or(|Picture { view, .. }| [view.texture().width(), view.texture().height()] != size)
        {
            let view = self.gpu.target(size).ok()?.create_view(&Default::default());
            let id =
                self.state.renderer.write().register_native_texture(&self.gpu.device, &view, wgpu::FilterMode::Linear);
            surface.target = Some(Picture { id, view, state: self.state.clone() });
        }
        let aspect = f64::from(size[0]) / f64::from(size[1]);
        (surface.list.pixels_high, surface.list.rehearsal) = (size[1], self.rehearsal.take());
        match viewpoint {
            Some(viewpoint) => {
                surface.list.build_from(world, viewpoint, aspect);
                // The editor's camera goes far beyond the game's, where fog would hide all that is being edited.
                surface.list.views.iter_mut().flat_map(|view| &mut view.fog).for_each(|fog| fog.color[3] /= 2.0);
            }
            None => surface.list.build(world, aspect),
        }
        thin_out.inspect(|thin_out| thin_out(&mut surface.list));
        let backdrop =
            if viewpoint.is_some() || thin_out.is_some() { Color::CLEAR } else { Color([0.0, 0.0, 0.0, 1.0]) };
        surface.renderer.draw(&surface.list, world.assets(), backdrop, &surface.target.as_ref()?.view);
        Some(&mut surface.target)
    }

    /// Paints `world` over what is in `rect` already.
    pub fn paint(&mut self, ui: &Ui, name: &'static str, rect: Rect, world: &World, viewpoint: Option<&Viewpoint>) {
        let size = [rect.width(), rect.height()].map(|side| (side * ui.pixels_per_point()).round() as u32);
        if let Some(Some(picture)) = self.draw(name, size, world, viewpoint, None) {
            ui.painter().image(picture.id, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        }
    }

    /// What the world's cameras see, once for each way of thinning that out. They last until the next call.
    pub fn slices(
        &mut self,
        world: &World,
        size: egui::Vec2,
        ways: impl Iterator<Item = impl Fn(&mut DrawList)>,
    ) -> Vec<egui::TextureId> {
        let (size, mut spare) =
            ([size.x, size.y].map(|side| side.round().max(1.0) as u32), std::mem::take(&mut self.slices).into_iter());
        for thin_out in ways {
            self.surfaces.get_mut("slices").into_iter().for_each(|surface| surface.target = spare.next().flatten());
            let picture = self.draw("slices", size, world, None, Some(&thin_out)).and_then(Option::take);
            self.slices.push(picture);
        }
        self.slices.iter().flatten().map(|picture| picture.id).collect()
    }

    /// A square one, to keep.
    pub fn picture(&mut self, world: &World, viewpoint: &Viewpoint, side: u32) -> Option<Picture> {
        self.draw("pictures", [side; 2], world, Some(viewpoint), None)?.take()
    }
}
