//! Draws a figure's slots from back to front, with its equipment and the rigs inside it.

use super::clipping::{Clipper, Stencil};
use super::maths::{direction, nested, placed};
use super::{Animation, Equipment, Figure, Region, Rig, Shape, Skeleton, SkeletonAsset, Solver, Tint};
use crate::asset::{AssetId, AssetKind};
use crate::components::{Blend, Transform};
use crate::draw::{Brush, Fill, FlatImage, Painter, Patch};
use crate::{Entity, Flicks, Name, World};
use glam::{Affine2, Mat2, Vec2, Vec4};
use std::cell::RefCell;

/// Rigs may hold each other in a ring.
const DEEPEST: usize = 8;
const MOST_INNER_RIGS: usize = 1024;

#[derive(Default)]
struct Scratch {
    points: Vec<Vec2>,
    clipper: Clipper,
    spare_stencils: Vec<Stencil>,
    spare_figures: Vec<Figure>,
    solver: Solver,
}

thread_local! {
    /// Painters only read the world, so they have nowhere else to keep their lists from frame to frame.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

pub(super) struct SkeletonPainter;

impl Painter for SkeletonPainter {
    fn paint(&self, world: &World, entity: Entity, brush: &mut Brush) {
        let wearer = world.parent(entity).and_then(|parent| world.get::<Skeleton>(parent));
        if wearer.is_some_and(|wearer| wearer.slot_of(entity).is_some()) {
            return;
        }
        let place = Place { frame: Affine2::IDENTITY, color: Vec4::ONE, depth: 0 };
        SCRATCH.with_borrow_mut(|scratch| {
            Job { world, brush, scratch, inner_rigs: 0, last_image: None }.entity(entity, place)
        });
    }

    fn art(&self, world: &World, entity: Entity) -> Option<AssetId> {
        world.get::<Skeleton>(entity)?.file.id()
    }
}

/// Where something is drawn, in the space of the outermost entity.
#[derive(Clone, Copy)]
struct Place {
    frame: Affine2,
    /// Not premultiplied.
    color: Vec4,
    depth: usize,
}

impl Place {
    fn inside(self, frame: Affine2, color: [f32; 4]) -> Self {
        Self { frame: self.frame * frame, color: self.color * Vec4::from(color), depth: self.depth + 1 }
    }

    #[inline(always)]
    fn fill(&self, image: AssetId, Tint { color, dark }: &Tint, own: &[f32; 4], blend: Blend) -> Fill {
        let outer = self.color;
        let alpha = fraction(outer.w * color[3] * own[3]);
        Fill {
            image: FlatImage::Asset(image),
            color: [
                fraction(outer.x * color[0] * own[0]) * alpha,
                fraction(outer.y * color[1] * own[1]) * alpha,
                fraction(outer.z * color[2] * own[2]) * alpha,
                alpha,
            ],
            dark: [
                fraction(dark[0]) * outer.x * alpha,
                fraction(dark[1]) * outer.y * alpha,
                fraction(dark[2]) * outer.z * alpha,
            ],
            blend,
        }
    }
}

#[inline(always)]
fn fraction(number: f32) -> f32 {
    if number >= 1.0 {
        1.0
    } else if number > 0.0 {
        number
    } else {
        0.0
    }
}

#[derive(Clone, Copy)]
struct Subject<'a, 'f> {
    file: &'a SkeletonAsset,
    rig: &'a Rig,
    figure: &'f Figure,
    tints: &'f [Tint],
    /// With its equipment.
    wearer: Option<(Entity, &'a [(Name, Equipment)])>,
}

struct Job<'a, 'b> {
    world: &'a World,
    brush: &'a mut Brush<'b>,
    scratch: &'a mut Scratch,
    inner_rigs: usize,
    /// Most slots are cut from the same image as the one before.
    last_image: Option<(&'a Name, AssetId)>,
}

impl<'a> Job<'a, '_> {
    fn entity(&mut self, entity: Entity, place: Place) {
        let Some((skeleton, (file, rig, figure))) = self.world.get::<Skeleton>(entity).zip(self.world.figure(entity))
        else {
            return;
        };
        let place = Place { color: place.color * Vec4::from(skeleton.color.0.map(|part| part as f32)), ..place };
        let (tints, wearer) = (figure.pose.tints(rig), Some((entity, &skeleton.equipment[..])));
        self.figure(&Subject { file, rig, figure: &figure, tints, wearer }, &place);
    }

    /// A rig that plays by itself: what the slot's keys `ask` of it, or else its `usual` animation, by the clock.
    fn inner_rig(
        &mut self,
        (file, rig): (&'a SkeletonAsset, &'a Rig),
        skins: &[Name],
        ask: Option<&(Name, Flicks)>,
        usual: Option<&Animation>,
        place: Place,
    ) {
        let asked = ask.and_then(|(name, elapsed)| Some((rig.find_animation(name)?, *elapsed)));
        let usual = usual.or(rig.idle.map(|idle| &rig.animations[idle as usize]));
        let playing = asked.or(usual.map(|animation| (animation, self.world.time())));
        let mut figure = self.scratch.spare_figures.pop().unwrap_or_default();
        let moment = playing.map(|(animation, elapsed)| (animation, animation.time_after(elapsed)));
        figure.hold_with(&mut self.scratch.solver, rig, skins, moment);
        self.figure(&Subject { file, rig, figure: &figure, tints: figure.pose.tints(rig), wearer: None }, &place);
        self.scratch.spare_figures.push(figure);
    }

    fn figure(&mut self, subject @ &Subject { rig, figure, wearer, .. }: &Subject<'a, '_>, place: &Place) {
        self.inner_rigs += 1;
        if place.depth > DEEPEST || self.inner_rigs > MOST_INNER_RIGS {
            return;
        }
        // While one of this figure's stencils is in force, the slot at which it ends.
        let mut clipped_until = None;
        for (slot, shown) in figure.slots(rig) {
            let worn = wearer.and_then(|(_, worn)| worn.iter().find(|(name, _)| *name == rig.slots[slot].name));
            let is_put_away = || figure.pose.choices(rig).shows[slot].is_none() && rig.slots[slot].shows.is_some();
            let shown = match worn.map(|(_, item)| item) {
                Some(_) if is_put_away() || !figure.has_bone(rig, rig.slots[slot].bone as usize) => None,
                Some(item) => self.equipment(subject, slot, shown, item, *place),
                None => shown,
            };
            match shown.map(|shown| (shown, &rig.attachments[shown].shape)) {
                Some((shown, Shape::Clipping { until, .. })) if clipped_until.is_none() => {
                    figure.points(rig, slot, shown, &mut self.scratch.points);
                    self.begin_clipping(place.frame);
                    clipped_until = Some(*until);
                    continue;
                }
                Some((shown, _)) => self.attachment(subject, slot, shown, place),
                None => {}
            }
            if clipped_until.take_if(|until| *until == Some(slot as u32)).is_some() {
                self.end_clipping();
            }
        }
        clipped_until.into_iter().for_each(|_| self.end_clipping());
    }

    fn begin_clipping(&mut self, frame: Affine2) {
        let Scratch { points, clipper, spare_stencils, .. } = self.scratch;
        points.iter_mut().for_each(|point| *point = placed(&frame, *point));
        let mut stencil = spare_stencils.pop().unwrap_or_default();
        stencil.set(points);
        clipper.stencils.push(stencil);
    }

    fn end_clipping(&mut self) {
        self.scratch.spare_stencils.extend(self.scratch.clipper.stencils.pop());
    }

    fn attachment(
        &mut self,
        &Subject { file, rig, figure, tints, .. }: &Subject<'a, '_>,
        slot: usize,
        shown: usize,
        place: &Place,
    ) {
        let (shape, tint) = (&rig.attachments[shown].shape, &tints[slot]);
        let bone = &figure.bones()[rig.slots[slot].bone as usize];
        if let Shape::Rig { rig: inner, bone_from_rig, animation } = shape {
            let inner = &file.rigs[*inner as usize];
            let usual = animation.map(|animation| &inner.animations[animation as usize]);
            let place = place.inside(*bone * *bone_from_rig, tint.color);
            return self.inner_rig((file, inner), &[], figure.pose.choices(rig).plays[slot].as_ref(), usual, place);
        }
        let Some(look) = shape.look().filter(|_| tint.color[3] > 0.0) else { return };
        let Some(region) = figure.region(rig, shown, look) else { return };
        let Some(image) = self.image(&file.images[region.image as usize]) else { return };
        let (fill, image_from_uv) =
            (place.fill(image, tint, &look.color, rig.slots[slot].blend), &region.image_from_picture);
        let Scratch { points, clipper, .. } = self.scratch;
        match shape {
            Shape::Mesh { uvs, triangles: indices, .. } => {
                figure.points(rig, slot, shown, points);
                clipper.paint(self.brush, &fill, &Patch { points, frame: &place.frame, uvs, image_from_uv, indices });
            }
            Shape::Image { bone_from_picture, .. } => {
                let (corners, frame) = (&region.corners(), &nested(&place.frame, &nested(bone, bone_from_picture)));
                let patch = Patch { points: corners, frame, uvs: corners, image_from_uv, indices: Patch::QUAD };
                clipper.paint(self.brush, &fill, &patch);
            }
            _ => {}
        }
    }

    fn image(&mut self, path: &'a Name) -> Option<AssetId> {
        if self.last_image.is_none_or(|(last, _)| !std::ptr::eq(last, path)) {
            self.last_image = Some((path, self.world.assets().find(path, AssetKind::Image).ok()?));
        }
        self.last_image.map(|(_, image)| image)
    }

    /// Draws it in place of the attachment that is `shown`, or returns the attachment that it stands for.
    fn equipment(
        &mut self,
        &Subject { rig, figure, tints, wearer, .. }: &Subject<'a, '_>,
        slot: usize,
        shown: Option<usize>,
        item: &Equipment,
        place: Place,
    ) -> Option<usize> {
        let (world, tint) = (self.world, &tints[slot]);
        let bone = figure.bones()[rig.slots[slot].bone as usize];
        match item {
            Equipment::Nothing => {}
            Equipment::Own { attachment } => {
                let is_it = |known: &super::Placeholder| known.slot as usize == slot && known.name == *attachment;
                return figure
                    .outfit(rig)
                    .attachment(rig.placeholders.iter().position(is_it).map(|index| index as u32));
            }
            Equipment::Image { image, offset, angle, scale } => {
                let size = (world.assets().get(*image)?.size * *scale).as_vec2() * Vec2::new(1.0, -1.0);
                let anchor = bone * shown.map_or(Affine2::IDENTITY, |shown| rig.attachments[shown].shape.centre());
                let (uvs, turn) = (Region::whole(0).corners(), direction(*angle as f32));
                let corner =
                    |corner: Vec2| anchor.transform_point2(offset.as_vec2() + turn.rotate((corner - 0.5) * size));
                let (fill, points) = (place.fill(image.id()?, tint, &[1.0; 4], rig.slots[slot].blend), uvs.map(corner));
                let patch = Patch { frame: &place.frame, ..Patch::new(&points, &uvs, Patch::QUAD) };
                self.scratch.clipper.paint(self.brush, &fill, &patch);
            }
            Equipment::Skeleton { file, rig: name, skin, clip } => {
                let file = world.assets().get(*file)?;
                let inner = &file.rigs[file.find_rig(name)?];
                let (ask, usual) = (figure.pose.choices(rig).plays[slot].as_ref(), inner.find_animation(clip));
                let place = place.inside(bone, tint.color);
                self.inner_rig((file, inner), std::slice::from_ref(skin), ask, usual, place);
            }
            Equipment::Child { entity } => {
                let child = entity.filter(|child| world.parent(*child) == wearer.map(|(wearer, _)| wearer))?;
                let own = world.get::<Transform>(child).filter(|_| world.is_visible(child))?.parent_from_local();
                let [x_axis, y_axis, position] =
                    [own.matrix3.x_axis, own.matrix3.y_axis, own.translation].map(|axis| axis.truncate().as_vec2());
                let own = Affine2::from_mat2_translation(Mat2::from_cols(x_axis, y_axis), position);
                self.entity(child, place.inside(bone * own, tint.color));
            }
        }
        None
    }
}
