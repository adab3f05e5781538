use super::{BLOCK_ROWS, JointClip, LANES, Pose, Rig, Row, kernels, layering};
use crate::{Flicks, graph::LayerBlend};
use fearless_simd::{Level, dispatch};
use glam::Mat4;

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A clip that fits the rig.
    Clip(&'a JointClip, Flicks),
    Rows(&'a [Row]),
    /// No change: what the layers so far gave, or the rest pose.
    Below,
}

/// Blends weighted sources into a pose. It owns the scratch rows, so one serves any number of characters.
pub(crate) struct Mixer {
    level: Level,
    sum: Vec<Row>,
    sum_is_empty: bool,
    /// Empty while that is the rest pose.
    below: Vec<Row>,
    blend: LayerBlend,
    spare: Vec<Row>,
    first_frame: Vec<Row>,
    bases: Vec<[Row; 9]>,
}

impl Default for Mixer {
    fn default() -> Self {
        let (sum, below, blend, spare, first_frame, bases) = Default::default();
        Self { level: Level::new(), sum, sum_is_empty: true, below, blend, spare, first_frame, bases }
    }
}

impl Mixer {
    pub fn begin(&mut self, rig: &Rig) {
        self.sum.resize(rig.rest.len(), Row::default());
        self.bases.resize(rig.blocks(), Default::default());
        self.below.clear();
        (self.sum_is_empty, self.blend) = (true, LayerBlend::Override);
    }

    /// What was blended so far becomes the pose that this layer changes.
    #[inline]
    pub fn begin_layer(&mut self, blend: LayerBlend) {
        if !std::mem::replace(&mut self.sum_is_empty, true) {
            self.below.clone_from(&self.sum);
        }
        self.blend = blend;
    }

    /// `mask` has a row of weights for each block of joints, or is empty.
    #[inline]
    pub fn end_layer(&mut self, rig: &Rig, weight: f32, mask: &[Row]) {
        let (below, sum) = (if self.below.is_empty() { &rig.rest } else { &self.below }, &mut self.sum[..]);
        match self.blend {
            LayerBlend::Override if weight == 1.0 && mask.is_empty() => {}
            LayerBlend::Override => {
                dispatch!(self.level, simd => layering::join::<_, false>(simd, rig.blocks(), below, weight, mask, sum))
            }
            _ => dispatch!(self.level, simd => layering::join::<_, true>(simd, rig.blocks(), below, weight, mask, sum)),
        }
    }

    fn sample(level: Level, clip: &JointClip, time: Flicks, rows: &mut Vec<Row>) {
        rows.resize(clip.row_count(), Row::default());
        dispatch!(level, simd => kernels::add_clip::<_, true>(simd, clip, time, 1.0, rows));
    }

    /// Leaves in `spare` what a source adds in an additive layer.
    fn find_difference(&mut self, rig: &Rig, source: Source) {
        let mut reference = &rig.rest;
        if let Source::Clip(clip, time) = source {
            Self::sample(self.level, clip, time, &mut self.spare);
            if self.blend == LayerBlend::Additive {
                Self::sample(self.level, clip, Flicks::ZERO, &mut self.first_frame);
                reference = &self.first_frame;
            }
        } else {
            self.spare.clone_from(&rig.rest);
        }
        dispatch!(self.level, simd => layering::subtract(simd, rig.blocks(), reference, &mut self.spare));
    }

    /// The weights of a layer add up to 1.
    pub fn add(&mut self, rig: &Rig, source: Source, weight: f32) {
        let source =
            if matches!(source, Source::Rows(rows) if rows.len() != self.sum.len()) { Source::Below } else { source };
        let adds = self.blend != LayerBlend::Override && !matches!(source, Source::Rows(_));
        if adds {
            self.find_difference(rig, source);
        }
        let (is_first, sum) = (std::mem::take(&mut self.sum_is_empty), &mut self.sum[..]);
        let rows = match source {
            _ if adds => &self.spare,
            Source::Clip(clip, time) if self.below.is_empty() => {
                return match is_first {
                    true => dispatch!(self.level, simd => kernels::add_clip::<_, true>(simd, clip, time, weight, sum)),
                    false => {
                        dispatch!(self.level, simd => kernels::add_clip::<_, false>(simd, clip, time, weight, sum))
                    }
                };
            }
            Source::Clip(clip, time) => {
                Self::sample(self.level, clip, time, &mut self.spare);
                fill_unkeyed(clip, &self.below, &mut self.spare);
                &self.spare
            }
            Source::Rows(rows) => rows,
            Source::Below if self.below.is_empty() => &rig.rest,
            Source::Below => &self.below,
        };
        let (blocks, normalise) = (rig.blocks(), !matches!(source, Source::Rows(_)));
        match is_first {
            true => {
                dispatch!(self.level, simd => kernels::add_rows::<_, true>(simd, blocks, rows, normalise, weight, sum))
            }
            false => {
                dispatch!(self.level, simd => kernels::add_rows::<_, false>(simd, blocks, rows, normalise, weight, sum))
            }
        }
    }

    /// The blend so far, for use as a [`Source::Rows`].
    pub fn rows(&self) -> &[Row] {
        &self.sum
    }

    pub fn finish(&mut self, rig: &Rig, pose: &mut Pose) {
        if self.sum_is_empty {
            self.sum.clone_from(&rig.rest);
        }
        pose.joints.resize(rig.joint_count(), Mat4::IDENTITY);
        let (joint_rows, morph_rows) = self.sum.split_at(rig.blocks() * BLOCK_ROWS);
        dispatch!(self.level, simd => {
            kernels::local_bases(simd, joint_rows, &mut self.bases);
            kernels::model_matrices(simd, rig, joint_rows, &self.bases, &mut pose.joints);
        });
        pose.morphs.clear();
        pose.morphs.extend(morph_rows.iter().flat_map(|row| row.0).take(rig.morph_count()));
    }
}

fn fill_unkeyed(clip: &JointClip, below: &[Row], sampled: &mut [Row]) {
    let keyed_lanes = clip.channels().flat_map(|(channel, rows)| std::iter::repeat_n(channel.keyed_lanes, rows));
    for ((row, below), keyed) in sampled.iter_mut().zip(below).zip(keyed_lanes).filter(|(_, keyed)| *keyed != u8::MAX) {
        for lane in (0..LANES).filter(|lane| keyed >> lane & 1 == 0) {
            row.0[lane] = below.0[lane];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::Interpolation;
    use crate::pose::{Curve, Joint, Parent, Target};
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
            mixer.add(&rig, Source::Clip(&clip, Flicks::from_seconds(0.37)), 0.3);
            mixer.add(&rig, Source::Clip(&clip, Flicks::from_seconds(0.81)), 0.7);
            for blend in [LayerBlend::Override, LayerBlend::Additive] {
                mixer.begin_layer(blend);
                mixer.add(&rig, Source::Clip(&clip, Flicks::from_seconds(0.5)), 1.0);
                mixer.end_layer(&rig, 0.6, &rig.mask(&[("3".into(), 0.9)]));
            }
            mixer.finish(&rig, &mut pose);
            pose
        };
        assert_ne!(blend(Level::new()), rig.rest_pose);
        assert_eq!(blend(Level::new()), blend(Level::baseline()));
    }
}
