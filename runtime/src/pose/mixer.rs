use super::blending::{self, AsKeyed, ChangeFrom, Over, Reading, Term};
use super::matrices::{self, Quartet};
use super::{BLOCK_ROWS, JointClip, LANES, Moment, Pose, ROTATION, Rig, Row, layering};
use crate::graph::LayerBlend;
use fearless_simd::{Level, dispatch};
use glam::Mat4;

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A clip that fits the rig.
    Clip(&'a JointClip, Moment),
    Rows(&'a [Row]),
    /// No change: what the layers so far gave, or the rest pose.
    Below,
}

/// Blends weighted sources into a pose. It owns the scratch rows, so one serves any number of characters.
pub(crate) struct Mixer {
    level: Level,
    sum: Vec<Row>,
    sum_is_empty: bool,
    below: Vec<Row>,
    /// If not, the rest pose is below.
    has_below: bool,
    blend: LayerBlend,
    no_difference: Vec<Row>,
    locals: Vec<[Quartet; 2]>,
}

impl Default for Mixer {
    fn default() -> Self {
        let (sum, below, has_below, blend, no_difference, locals) = Default::default();
        Self { level: Level::new(), sum, sum_is_empty: true, below, has_below, blend, no_difference, locals }
    }
}

impl Mixer {
    #[inline]
    pub fn begin(&mut self, rig: &Rig) {
        if (self.sum.len(), self.locals.len()) != (rig.rest.len(), rig.blocks()) {
            self.resize(rig);
        }
        (self.sum_is_empty, self.has_below, self.blend) = (true, false, LayerBlend::Override);
    }

    fn resize(&mut self, rig: &Rig) {
        self.sum.resize(rig.rest.len(), Row::default());
        self.below.resize(rig.rest.len(), Row::default());
        self.locals.resize(rig.blocks(), Default::default());
        self.no_difference.clear();
    }

    /// What was blended so far becomes the pose that this layer changes.
    #[inline]
    pub fn begin_layer(&mut self, blend: LayerBlend) {
        if !std::mem::replace(&mut self.sum_is_empty, true) {
            std::mem::swap(&mut self.below, &mut self.sum);
            self.has_below = true;
        }
        self.blend = blend;
    }

    /// `mask` has a row of weights for each block of joints, or is empty.
    #[inline]
    pub fn end_layer(&mut self, rig: &Rig, weight: f32, mask: &[Row]) {
        let (below, sum) = (if self.has_below { &self.below } else { &rig.rest }, &mut self.sum[..]);
        match self.blend {
            LayerBlend::Override if weight == 1.0 && mask.is_empty() => {}
            LayerBlend::Override => {
                dispatch!(self.level, simd => layering::join::<_, false>(simd, rig.blocks(), below, weight, mask, sum))
            }
            _ => dispatch!(self.level, simd => layering::join::<_, true>(simd, rig.blocks(), below, weight, mask, sum)),
        }
    }

    /// The weights of a layer add up to 1.
    #[inline]
    pub fn add(&mut self, rig: &Rig, source: Source, weight: f32) {
        let term = Term { weight, is_first: std::mem::take(&mut self.sum_is_empty) };
        let Source::Clip(clip, moment) = source else { return self.add_rows(rig, source, term) };
        let (level, at, sum) = (self.level, (clip, moment), &mut self.sum[..]);
        match self.blend {
            LayerBlend::Override if self.has_below => add_clip(level, at, Over(&self.below), term, sum),
            LayerBlend::Override => add_clip(level, at, AsKeyed, term, sum),
            LayerBlend::Additive => add_clip(level, at, ChangeFrom::FirstFrame(clip), term, sum),
            LayerBlend::AdditiveFromRest => add_clip(level, at, ChangeFrom::Pose(&rig.rest), term, sum),
        }
    }

    fn add_rows(&mut self, rig: &Rig, source: Source, term: Term) {
        let (rows, normalise) = match source {
            Source::Rows(rows) if rows.len() == self.sum.len() => (rows, false),
            _ if self.blend != LayerBlend::Override => (no_difference(rig, &mut self.no_difference), false),
            _ => (&(if self.has_below { &self.below } else { &rig.rest })[..], true),
        };
        dispatch!(self.level, simd => blending::add_rows(simd, rig.blocks(), rows, normalise, term, &mut self.sum));
    }

    /// The blend so far, for use as a [`Source::Rows`].
    pub fn rows(&self) -> &[Row] {
        &self.sum
    }

    #[inline]
    pub fn finish(&mut self, rig: &Rig, pose: &mut Pose) {
        let rows = if self.sum_is_empty { &rig.rest[..] } else { &self.sum[..] };
        if (pose.joints.len(), pose.morphs.len()) != (rig.joint_count(), rig.morph_count()) {
            pose.joints.resize(rig.joint_count(), Mat4::IDENTITY);
            pose.morphs.resize(rig.morph_count(), 0.0);
        }
        let (locals, joints) = (&mut self.locals[..], &mut pose.joints[..]);
        dispatch!(self.level, simd => {
            matrices::local_matrices(simd, rows, locals);
            matrices::model_matrices(simd, rig, locals.as_flattened(), joints);
        });
        for (index, weight) in pose.morphs.iter_mut().enumerate() {
            *weight = rows[rig.blocks() * BLOCK_ROWS + index / LANES].0[index % LANES];
        }
    }
}

#[inline]
fn add_clip(level: Level, at: (&JointClip, Moment), reading: impl Reading, term: Term, sum: &mut [Row]) {
    dispatch!(level, simd => blending::add_clip(simd, at, reading, term, sum));
}

/// What an additive layer holds where it changes nothing. `rows` keep it for the next time.
fn no_difference<'a>(rig: &Rig, rows: &'a mut Vec<Row>) -> &'a [Row] {
    if rows.is_empty() {
        rows.resize(rig.rest.len(), Row::default());
        (0..rig.blocks()).for_each(|block| rows[block * BLOCK_ROWS + ROTATION + 3] = Row([1.0; LANES]));
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pose::{Curve, Joint, Parent, Target};
    use crate::{Flicks, asset::Interpolation};
    use glam::{Quat, Vec3};

    #[test]
    fn the_best_instruction_set_gives_the_same_bits_as_the_baseline() {
        let turn = |angle: f32| Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), angle);
        let joints: Vec<_> = (0..11)
            .map(|index: u32| Joint {
                name: index.to_string().into(),
                parent: index.checked_sub(1).map_or(Parent::Anchor(0), Parent::Joint),
                translation: Vec3::new(0.1, 0.7, 0.3),
                rotation: turn(0.3),
                scale: Vec3::splat(1.1),
            })
            .collect();
        let rig = Rig::new(&joints, vec![Mat4::IDENTITY], &[]).unwrap();
        let curve = |joint| Curve {
            target: Target::Rotation(joint),
            interpolation: Interpolation::Linear,
            times: vec![Flicks::ZERO, Flicks::SECOND],
            values: vec![turn(0.1).into(), turn(joint as f32 / 5.0).into()],
        };
        let clip = JointClip::bake(&rig, &(0..11).map(curve).collect::<Vec<_>>()).unwrap();
        let blend = |level| {
            let (mut mixer, mut pose) = (Mixer { level, ..Mixer::default() }, Pose::default());
            mixer.begin(&rig);
            mixer.add(&rig, Source::Clip(&clip, clip.moment(Flicks::from_seconds(0.37))), 0.3);
            mixer.add(&rig, Source::Clip(&clip, clip.moment(Flicks::from_seconds(0.81))), 0.7);
            for blend in [LayerBlend::Override, LayerBlend::Additive] {
                mixer.begin_layer(blend);
                mixer.add(&rig, Source::Clip(&clip, clip.moment(Flicks::from_seconds(0.5))), 1.0);
                mixer.end_layer(&rig, 0.6, &rig.mask(&[("3".into(), 0.9)]));
            }
            mixer.finish(&rig, &mut pose);
            pose
        };
        assert_ne!(blend(Level::new()), rig.rest_pose);
        assert_eq!(blend(Level::new()), blend(Level::baseline()));
    }
}
