//! Draws a world into a texture that egui shows.

use egui::{Color32, Rect, Ui, pos2};
use myrio_render::{Gpu, Renderer};
use myrio_runtime::draw::{DrawList, Viewpoint};
use myrio_runtime::{Color, World};
use std::collections::HashMap;

pub struct Graphics {
    state: eframe::egui_wgpu::RenderState,
    gpu: Gpu,
    surfaces: HashMap<&'static str, Surface>,
}

struct Surface {
    renderer: Renderer,
    list: DrawList,
    target: Option<(wgpu::TextureView, egui::TextureId)>,
}

impl Graphics {
    pub fn new(state: eframe::egui_wgpu::RenderState) -> Self {
        Self { gpu: Gpu { device: state.device.clone(), queue: state.queue.clone() }, state, surfaces: HashMap::new() }
    }

    /// Paints `world` over what is in `rect` already. Without a viewpoint, its own cameras draw it.
    pub fn paint(&mut self, ui: &Ui, name: &'static str, rect: Rect, world: &World, viewpoint: Option<&Viewpoint>) {
        let fresh = || Surface {
            renderer: Renderer::new(&self.gpu, myrio_render::FORMAT),
            list: DrawList::default(),
            target: None,
        };
        let surface = self.surfaces.entry(name).or_insert_with(fresh);
        let size = [rect.width(), rect.height()].map(|side| (side * ui.pixels_per_point()).round() as u32);
        if surface.target.as_ref().is_none_or(|(view, _)| [view.texture().width(), view.texture().height()] != size) {
            let Ok(texture) = self.gpu.target(size) else { return };
            let (view, mut egui_renderer) = (texture.create_view(&Default::default()), self.state.renderer.write());
            surface.target.take().into_iter().for_each(|(_, old)| egui_renderer.free_texture(&old));
            let id = egui_renderer.register_native_texture(&self.gpu.device, &view, wgpu::FilterMode::Linear);
            surface.target = Some((view, id));
        }
        let Some((view, id)) = &surface.target else { return };
        let aspect = f64::from(rect.aspect_ratio());
        match viewpoint {
            Some(viewpoint) => {
                surface.list.build_from(world, viewpoint, aspect);
                // The editor's camera goes far beyond the game's, where fog would hide all that is being edited.
                surface.list.views.iter_mut().flat_map(|view| &mut view.fog).for_each(|fog| fog.color[3] /= 2.0);
            }
            None => surface.list.build(world, aspect),
        }
        let backdrop = if viewpoint.is_some() { Color::CLEAR } else { Color([0.0, 0.0, 0.0, 1.0]) };
        surface.renderer.draw(&surface.list, world.assets(), backdrop, view);
        ui.painter().image(*id, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
}
