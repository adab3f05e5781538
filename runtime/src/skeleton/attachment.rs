//! What slots show.

use crate::Name;
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

/// One thing that a slot can show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct Attachment {
    pub name: Name,
    pub shape: Shape,
    /// For a linked mesh, the attachment whose deform and sequence keys it follows.
    pub follows: Option<u32>,
}

/// What an attachment is, with its geometry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub enum Shape {
    /// `bone_from_picture` takes the whole picture, from (0, 0) at its top left to (1, 1), to the slot's bone.
    Image { look: Look, bone_from_picture: Affine2 },
    /// `uvs` are in the whole picture too, one for each point.
    Mesh { look: Look, points: Points, uvs: Vec<Vec2>, triangles: Vec<u32> },
    /// A polygon outside which the slots drawn after it do not show, up to and including the slot `until`.
    Clipping { points: Points, until: Option<u32> },
    /// Each knot has three points: the handle before it, itself, and the handle after it.
    /// `lengths` are how far along each curve ends, at rest; they stand in unless it has `constant_speed`.
    Path { points: Points, lengths: Vec<f32>, closed: bool, constant_speed: bool },
    /// Another rig of the same file. It plays `animation`, one of its own, or else its idle one.
    Rig { rig: u32, bone_from_rig: Affine2, animation: Option<u32> },
    /// A hit box or a point: never drawn.
    Outline { points: Points },
}

/// The pictures and the tint of an image or a mesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// One, or the frames of a sequence. With none, nothing is drawn.
    pub regions: Vec<Region>,
    /// The frame that shows at rest.
    pub frame: u32,
    /// Not premultiplied.
    pub color: [f32; 4],
}

/// A picture inside an image.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// In [`SkeletonAsset::images`](super::SkeletonAsset::images).
    pub image: u32,
    /// Both go from (0, 0) at the top left to (1, 1). The picture is whole: as it was before it was trimmed.
    pub image_from_picture: Affine2,
    /// The top left and bottom right of what trimming left of the picture.
    pub kept: (Vec2, Vec2),
}

/// The vertices of a mesh, a polygon or a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Points {
    /// In the space of the slot's bone.
    Rigid(Vec<Vec2>),
    /// Each point is the sum of the next so many `influences`.
    Weighted {
        /// How many influences each point has.
        counts: Vec<u32>,
        /// Those of every point, one point's after another's.
        influences: Vec<Influence>,
    },
}

/// One bone's pull on a weighted point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    /// In [`Rig::bones`](super::Rig::bones).
    pub bone: u32,
    /// In that bone's space.
    pub position: Vec2,
    /// Its share of the point, from 0 to 1.
    pub weight: f32,
}

impl Look {
    /// One picture or none, with no tint.
    pub fn of(region: Option<Region>) -> Self {
        Self { regions: region.into_iter().collect(), frame: 0, color: [1.0; 4] }
    }
}

impl Region {
    /// All of an image, neither turned nor trimmed.
    pub fn whole(image: u32) -> Self {
        Self { image, image_from_picture: Affine2::IDENTITY, kept: (Vec2::ZERO, Vec2::ONE) }
    }

    /// Those of what was kept, in the picture.
    #[inline(always)]
    pub(super) fn corners(&self) -> [Vec2; 4] {
        let (low, high) = self.kept;
        [low, low.with_y(high.y), high, low.with_x(high.x)]
    }

    /// All in pixels, with y down. `kept` is the top left and the size of what was packed, within a picture of size
    /// `whole`. It lies with its top left at `corner` of the image, after `quarter_turns` anticlockwise.
    pub fn packed(
        (image, image_size): (u32, Vec2),
        corner: Vec2,
        quarter_turns: u32,
        (offset, size): (Vec2, Vec2),
        whole: Vec2,
    ) -> Self {
        let (x_axis, origin) = match quarter_turns % 4 {
            0 => (Vec2::X, Vec2::ZERO),
            1 => (Vec2::NEG_Y, Vec2::new(0.0, size.x)),
            2 => (Vec2::NEG_X, size),
            _ => (Vec2::Y, Vec2::new(size.y, 0.0)),
        };
        let whole = whole.max(Vec2::ONE);
        let image_from_picture = Affine2::from_scale(image_size.max(Vec2::ONE).recip())
            * Affine2::from_cols(x_axis, x_axis.perp(), corner + origin)
            * Affine2::from_cols(Vec2::X * whole.x, Vec2::Y * whole.y, -offset);
        Self { image, image_from_picture, kept: (offset / whole, (offset + size) / whole) }
    }
}

impl Points {
    /// Of points, however many influences each has.
    pub fn count(&self) -> usize {
        match self {
            Self::Rigid(points) => points.len(),
            Self::Weighted { counts, .. } => counts.len(),
        }
    }

    /// How many offsets a deform key has: one for each point, or if they are weighted, for each influence.
    pub fn offset_count(&self) -> usize {
        match self {
            Self::Rigid(points) => points.len(),
            Self::Weighted { influences, .. } => influences.len(),
        }
    }
}

impl Shape {
    /// A picture of this size, about the origin of `frame`. `pivot` is that point of it, from its top left to (1, 1).
    pub fn image(look: Look, frame: Affine2, size: Vec2, pivot: Vec2) -> Self {
        let upright = Affine2::from_scale(Vec2::new(size.x, -size.y));
        Self::Image { look, bone_from_picture: frame * upright * Affine2::from_translation(-pivot) }
    }

    /// In the slot's bone: an image's middle, turned as it is but not scaled.
    pub(super) fn centre(&self) -> Affine2 {
        let Self::Image { bone_from_picture: frame, .. } = self else { return Affine2::IDENTITY };
        let right = frame.matrix2.x_axis.normalize_or(Vec2::X);
        let up = (-frame.matrix2.y_axis).normalize_or(right.perp());
        Affine2::from_cols(right, up, frame.transform_point2(Vec2::splat(0.5)))
    }

    /// `None` for an image or a rig, which a matrix places.
    pub fn points(&self) -> Option<&Points> {
        match self {
            Self::Mesh { points, .. }
            | Self::Clipping { points, .. }
            | Self::Path { points, .. }
            | Self::Outline { points } => Some(points),
            Self::Image { .. } | Self::Rig { .. } => None,
        }
    }

    /// `None` unless it is an image or a mesh.
    #[inline(always)]
    pub fn look(&self) -> Option<&Look> {
        if let Self::Image { look, .. } | Self::Mesh { look, .. } = self { Some(look) } else { None }
    }
}
