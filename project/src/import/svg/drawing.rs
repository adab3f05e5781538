//! What drawing an SVG would take: the pixels of the layers and tiles that are held at once, and all that are painted.

use crate::import::Unusable;
use crate::import::allowance::{Allowance, at_most};
use crate::import::picture::MOST_PIXELS;
use glam::DVec2;
use resvg::tiny_skia::Transform;
use resvg::usvg::{Group, ImageKind, Node, Paint, Rect, Tree};

const MOST_PAINTED: u64 = 20_000_000_000;
/// How many plain pixels take as long as one of a layer or a picture, and one of a step of a filter.
const LAYER_COST: f64 = 4.0;
const FILTER_COST: f64 = 16.0;
/// A filter's layer may be this many times as wide and high as the canvas.
const FILTER_REACH: f64 = 5.0;
/// The rasteriser counts pixels in 32 bits.
const FARTHEST: f32 = 1e9;

/// Where some shapes are drawn.
#[derive(Clone, Copy)]
struct Surface {
    transform: Transform,
    size: DVec2,
    /// The pixels of the layers that it is within, and its own.
    held: f64,
}

impl Surface {
    fn covered_by(self, bounds: Rect, reach: f64) -> DVec2 {
        let bounds = bounds.transform(self.transform);
        bounds
            .map_or(DVec2::ZERO, |bounds| DVec2::new(bounds.width().into(), bounds.height().into()))
            .min(self.size * reach)
    }

    fn moved(self, inner: Transform) -> Self {
        Self { transform: self.transform.pre_concat(inner), ..self }
    }

    /// One that is made while this is held, with `painted` paying for it.
    fn layer(self, size: DVec2, painted: &mut Allowance) -> Result<Self, Unusable> {
        let held = self.held + size.element_product();
        at_most(MOST_PIXELS, held as usize, "pixels at once in its layers and patterns")?;
        painted.spend((size.element_product() * LAYER_COST) as u64)?;
        Ok(Self { size, held, ..self })
    }
}

pub(super) fn check(tree: &Tree, transform: Transform, size: DVec2) -> Result<(), Unusable> {
    let mut painted = Allowance::of(MOST_PAINTED, "pixels to paint; make it smaller or simpler");
    children(tree.root(), Surface { transform, size, held: 0.0 }, &mut painted)
}

fn children(group: &Group, on: Surface, painted: &mut Allowance) -> Result<(), Unusable> {
    group.children().iter().try_for_each(|child| node(child, on, painted))
}

fn node(node: &Node, on: Surface, painted: &mut Allowance) -> Result<(), Unusable> {
    match node {
        Node::Group(group) => {
            let mut on = on.moved(group.transform());
            if let Some(bounds) = group.should_isolate().then(|| group.layer_bounding_box()).flatten() {
                let steps: usize = group.filters().iter().map(|filter| filter.nodes().len()).sum();
                on = on.layer(on.covered_by(bounds.to_rect(), if steps > 0 { FILTER_REACH } else { 1.0 }), painted)?;
                painted.spend((on.size.element_product() * steps as f64 * FILTER_COST) as u64)?;
            }
            // Its clips and masks, and the pictures in its filters.
            let mut result = children(group, on, painted);
            node.subroots(|root| {
                if result.is_ok() {
                    result = on.layer(on.size, painted).and_then(|on| children(root, on, painted));
                }
            });
            result
        }
        Node::Path(path) => {
            let bounds = path.data().bounds().transform(on.transform);
            let edges = bounds.map(|it| [it.left(), it.top(), it.right(), it.bottom()]);
            if edges.is_none_or(|edges| edges.iter().any(|edge| edge.abs() > FARTHEST)) {
                return Err(format!("it has a shape that reaches further than {FARTHEST} px").into());
            }
            let paints = path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|it| it.paint()));
            for paint in paints {
                painted.spend(on.covered_by(path.data().bounds(), 1.0).element_product() as u64)?;
                let Paint::Pattern(pattern) = paint else { continue };
                let ((across, down), tile) = (on.moved(pattern.transform()).transform.get_scale(), pattern.rect());
                let size = DVec2::new((tile.width() * across).into(), (tile.height() * down).into()).round();
                let on = Surface { transform: Transform::from_scale(across, down), ..on };
                children(pattern.root(), on.layer(size, painted)?, painted)?;
            }
            Ok(())
        }
        Node::Image(image) => match image.kind() {
            ImageKind::SVG(tree) => children(tree.root(), on.layer(on.size, painted)?, painted),
            _ => on.layer(DVec2::new(image.size().width().into(), image.size().height().into()), painted).map(drop),
        },
        Node::Text(_) => Ok(()),
    }
}
