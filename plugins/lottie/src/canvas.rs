//! Hands velato's shapes to vello_cpu.

use crate::mend::EVEN_ODD;
use myrio_runtime::draw::Picture;
use myrio_runtime::glam::UVec2;
use std::sync::Arc;
use velato::RenderSink;
use velato::model::{ImageAsset, fixed};
use vello_cpu::kurbo::{Affine, BezPath, Rect, Shape, Size, Stroke};
use vello_cpu::peniko::{BlendMode, Fill, ImageSampler, InterpolationAlphaSpace};
use vello_cpu::{Image, ImageSource, Pixmap, PixmapMut, RenderContext, Resources};

const TOLERANCE: f64 = 0.1;
/// Beyond this many units or pixels, flattening a curve takes too long.
const FARTHEST: f64 = 1e6;
const MOST_DASHES: f64 = 10_000.0;

pub(crate) struct Canvas {
    context: RenderContext,
    pub shapes_drawn: usize,
}

fn is_within_reach(path: &BezPath, transform: Affine, margin: f64) -> bool {
    let bounds = path.control_box().inflate(margin, margin);
    let edges = [bounds, transform.transform_rect_bbox(bounds)].map(|Rect { x0, y0, x1, y1 }| [x0, y0, x1, y1]);
    path.is_finite() && transform.is_finite() && edges.as_flattened().iter().all(|edge| edge.abs() < FARTHEST)
}

impl Canvas {
    pub fn new(size: UVec2) -> Self {
        Self { context: RenderContext::new(size.x as u16, size.y as u16), shapes_drawn: 0 }
    }

    pub fn finish(mut self) -> Picture {
        let (width, height) = (self.context.width(), self.context.height());
        let mut pixels = vec![0; usize::from(width) * usize::from(height) * 4];
        self.context.flush();
        PixmapMut::new(width, height, &mut pixels)
            .into_iter()
            .for_each(|target| self.context.render(target, &mut Resources::new()));
        Picture { size: [width.into(), height.into()], pixels }
    }

    /// What is drawn until [`Canvas::end_group`] is blended as one.
    pub fn begin_group(&mut self, blend: impl Into<BlendMode>, alpha: f64) {
        self.context.push_layer(None, Some(blend.into()), Some(alpha.clamp(0.0, 1.0) as f32), None, None);
    }

    pub fn end_group(&mut self) {
        self.context.pop_layer();
    }

    /// Returns whether it began one, for [`Canvas::end_clip`] to end.
    pub fn begin_clip(&mut self, transform: Affine, size: Size) -> bool {
        let path = size.to_rect().to_path(TOLERANCE);
        let is_needed = size.min_side() > 0.0 && is_within_reach(&path, transform, 0.0);
        if is_needed {
            self.context.set_transform(transform);
            self.context.push_clip_path(&path);
        }
        is_needed
    }

    pub fn end_clip(&mut self) {
        self.context.pop_clip_path();
    }

    pub fn cover(&mut self) {
        let whole = Rect::new(0.0, 0.0, self.context.width().into(), self.context.height().into());
        self.fill_mask(Affine::IDENTITY, &whole);
    }

    pub fn fill_mask(&mut self, transform: Affine, shape: &impl Shape) {
        self.draw(None, transform, &fixed::Color::WHITE.into(), shape);
    }

    pub fn image(&mut self, transform: Affine, pixmap: &Arc<Pixmap>, size: Size) {
        let own = Size::new(pixmap.width().into(), pixmap.height().into());
        let transform = transform.pre_scale_non_uniform(size.width / own.width, size.height / own.height);
        let path = own.to_rect().to_path(TOLERANCE);
        if is_within_reach(&path, transform, 0.0) && transform.inverse().is_finite() {
            self.context.set_transform(transform);
            self.context
                .set_paint(Image { image: ImageSource::Pixmap(pixmap.clone()), sampler: ImageSampler::default() });
            self.context.fill_path(&path);
        }
    }

    fn stroke(&mut self, path: &BezPath, mut stroke: Stroke) {
        let period: f64 = stroke.dash_pattern.iter().sum();
        if period <= 0.0 || path.perimeter(1.0) / period > MOST_DASHES {
            stroke.dash_pattern.clear();
        } else {
            // An odd pattern swaps dashes and gaps on its second round.
            stroke.dash_offset = stroke.dash_offset.rem_euclid(2.0 * period);
        }
        self.context.set_stroke(stroke);
        self.context.stroke_path(path);
    }

    pub fn sink(&mut self) -> Sink<'_> {
        Sink { canvas: self, groups: 0 }
    }

    fn draw(&mut self, stroke: Option<&Stroke>, transform: Affine, brush: &fixed::Brush, shape: &impl Shape) {
        self.shapes_drawn += 1;
        let (path, width) = (shape.to_path(TOLERANCE), stroke.map(|stroke| stroke.width));
        if !is_within_reach(&path, transform, width.unwrap_or(0.0).max(0.0)) {
            return;
        }
        match brush {
            fixed::Brush::Solid(color) => self.context.set_paint(*color),
            fixed::Brush::Gradient(gradient) => {
                let mut gradient = gradient.clone();
                gradient.interpolation_alpha_space = InterpolationAlphaSpace::Unpremultiplied;
                self.context.set_paint(gradient);
            }
            fixed::Brush::Image(_) => return,
        }
        self.context.set_transform(transform);
        match stroke {
            None => self.context.fill_path(&path),
            Some(_) if width == Some(EVEN_ODD) => {
                self.context.set_fill_rule(Fill::EvenOdd);
                self.context.fill_path(&path);
                self.context.set_fill_rule(Fill::NonZero);
            }
            Some(stroke) if stroke.width > 0.0 => self.stroke(&path, stroke.clone()),
            Some(_) => {}
        }
    }
}

/// velato is only ever given one layer's shapes. So its one clip is to the animation's edge, which is the
/// canvas's own, its groups are unclipped, and it has no images.
pub(crate) struct Sink<'a> {
    canvas: &'a mut Canvas,
    groups: usize,
}

impl RenderSink for Sink<'_> {
    fn push_layer(&mut self, blend: impl Into<BlendMode>, alpha: f32, _: Affine, _: &impl Shape) {
        self.groups += 1;
        self.canvas.begin_group(blend, alpha.into());
    }

    fn push_clip_layer(&mut self, _: Affine, _: &impl Shape) {}

    fn pop_layer(&mut self) {
        if self.groups > 0 {
            self.groups -= 1;
            self.canvas.end_group();
        }
    }

    fn draw(&mut self, stroke: Option<&Stroke>, transform: Affine, brush: &fixed::Brush, shape: &impl Shape) {
        self.canvas.draw(stroke, transform, brush, shape);
    }

    fn draw_image(&mut self, _: &ImageAsset, _: Affine, _: f64) {}
}
