//! Stacks an animation's layers. velato's own stacking has no mask modes, blend modes or time remapping.

use crate::animation::{Animation, Layer};
use crate::canvas::Canvas;
use myrio_runtime::draw::Picture;
use myrio_runtime::{glam::UVec2, limits};
use velato::Renderer;
use velato::model::Content;
use vello_cpu::kurbo::{Affine, Size};
use vello_cpu::peniko::{BlendMode, Compose};

/// With layers, in one frame. Import refuses more, but does not count a matte each time that it is used.
const MOST_SHAPES: usize = 200_000;
/// Times that After Effects means to be whole come a hair late.
const NUDGE: f64 = 0.0005;

/// Where and when some layers are drawn.
#[derive(Clone, Copy)]
struct Stack<'a> {
    layers: &'a [Layer],
    transform: Affine,
    frame: f64,
    depth: usize,
}

impl Stack<'_> {
    fn transform_of(&self, layer: &Layer) -> Affine {
        let lineage = std::iter::successors(Some(layer), |layer| self.layers.get(layer.model.parent?));
        let own = lineage.take(self.layers.len()).map(|layer| layer.model.transform.evaluate(self.frame).into_owned());
        self.transform * own.fold(Affine::IDENTITY, |inner, outer| outer * inner)
    }
}

struct Drawing<'a> {
    animation: &'a Animation,
    canvas: Canvas,
    renderer: Renderer,
    layers_drawn: usize,
}

pub(crate) fn draw(animation: &Animation, frame: u32, size: UVec2) -> Picture {
    let scale = (f64::from(size.x) / animation.size.width, f64::from(size.y) / animation.size.height);
    let (transform, frame) = (Affine::scale_non_uniform(scale.0, scale.1), animation.first_frame + f64::from(frame));
    let mut drawing = Drawing { animation, canvas: Canvas::new(size), renderer: Renderer::new(), layers_drawn: 0 };
    drawing.stack(Stack { layers: &animation.layers, transform, frame: frame + NUDGE, depth: 0 });
    drawing.canvas.finish()
}

impl Drawing<'_> {
    fn stack(&mut self, stack: Stack) {
        stack.layers.iter().rev().filter(|layer| !layer.model.is_mask).for_each(|layer| self.layer(layer, stack));
    }

    fn layer(&mut self, layer: &Layer, stack: Stack) {
        let model = &layer.model;
        let alpha = model.opacity.evaluate(stack.frame) / 100.0;
        let is_empty = matches!(model.content, Content::None) || alpha <= 0.0 || !model.frames.contains(&stack.frame);
        self.layers_drawn += 1;
        if is_empty || stack.depth > 2 * limits::NESTING || self.layers_drawn + self.canvas.shapes_drawn > MOST_SHAPES {
            return;
        }
        let (transform, deeper) = (stack.transform_of(layer), Stack { depth: stack.depth + 1, ..stack });
        let matte = model.mask_layer.and_then(|(mode, index)| Some((mode, stack.layers.get(index)?)));
        let is_group = alpha < 1.0 || model.blend_mode.is_some() || matte.is_some() || !model.masks.is_empty();
        is_group.then(|| self.canvas.begin_group(model.blend_mode.unwrap_or_default(), alpha));
        self.content(layer, Stack { transform, ..deeper });
        self.masks(layer, transform, stack.frame);
        if let Some((mode, matte)) = matte {
            let keeps = if mode == BlendMode::from(Compose::SrcOut) { Compose::DestOut } else { Compose::DestIn };
            self.canvas.begin_group(keeps, 1.0);
            self.layer(matte, deeper);
            self.canvas.end_group();
        }
        is_group.then(|| self.canvas.end_group());
    }

    fn content(&mut self, Layer { model, shapes, .. }: &Layer, stack @ Stack { transform, frame, .. }: Stack) {
        let animation = self.animation;
        match (&model.content, shapes) {
            (_, Some(shapes)) => self.renderer.append(shapes, frame, transform, 1.0, &mut self.canvas.sink()),
            (Content::Image { asset_id }, _) if let Some((pixmap, size)) = animation.images.get(asset_id) => {
                self.canvas.image(transform, pixmap, *size);
            }
            (Content::Instance { name, time_remap }, _) if let Some(layers) = animation.precompositions.get(name) => {
                let remapped = time_remap.as_ref().map(|seconds| seconds.evaluate(frame) * animation.frame_rate);
                let frame = remapped.unwrap_or((frame - model.start_frame) / model.stretch);
                let is_clipped = self.canvas.begin_clip(transform, Size::new(model.width, model.height));
                self.stack(Stack { layers, frame, ..stack });
                is_clipped.then(|| self.canvas.end_clip());
            }
            _ => {}
        }
    }

    fn masks(&mut self, layer: &Layer, transform: Affine, frame: f64) {
        let Some((first_mode, _)) = layer.mask_modes.first().filter(|_| !layer.model.masks.is_empty()) else { return };
        self.canvas.begin_group(Compose::DestIn, 1.0);
        matches!(first_mode, Compose::DestOut | Compose::DestIn).then(|| self.canvas.cover());
        for (mask, (mode, is_inverted)) in layer.model.masks.iter().zip(&layer.mask_modes) {
            let mut path = Vec::new();
            mask.geometry.evaluate(frame, &mut path);
            self.canvas.begin_group(*mode, mask.opacity.evaluate(frame) / 100.0);
            if *is_inverted {
                self.canvas.cover();
                self.canvas.begin_group(Compose::DestOut, 1.0);
            }
            self.canvas.fill_mask(transform, &path.as_slice());
            is_inverted.then(|| self.canvas.end_group());
            self.canvas.end_group();
        }
        self.canvas.end_group();
    }
}
