use super::{BLOCK_ROWS, JointClip, LANES, Pose, Rig, Row, kernels};
use crate::Flicks;
use fearless_simd::{Level, dispatch};
use glam::Mat4;

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A clip that fits the rig.
    Clip(&'a JointClip, Flicks),
    Rows(&'a [Row]),
    /// What the layers so far gave, or the rest pose.
    Below,
}

/// Blends weighted sources into a pose. It owns the scratch rows, so one serves any number of characters.
pub(crate) struct Mixer {
    level: Level,
    sum: Vec<Row>,
    sum_is_empty: bool,
    below: Vec<Row>,
    spare: Vec<Row>,
    bases: Vec<[Row; 9]>,
}

impl Default for Mixer {
    fn default() -> Self {
        let (sum, below, spare, bases) = Default::default();
        Self { level: Level::new(), sum, sum_is_empty: true, below, spare, bases }
    }
}

impl Mixer {
    pub fn begin(&mut self, rig: &Rig) {
        self.sum.resize(rig.rest.len(), Row::default());
        self.bases.resize(rig.blocks(), Default::default());
        self.below.clear();
        self.sum_is_empty = true;
    }

    /// What was blended so far becomes the pose that the next layer's clips override.
    pub fn next_layer(&mut self) {
        self.below.clone_from(&self.sum);
        self.sum_is_empty = true;
    }

    /// The weights of a layer add up to 1.
    pub fn add(&mut self, rig: &Rig, source: Source, weight: f32) {
        let is_first = std::mem::take(&mut self.sum_is_empty);
        let sum = &mut self.sum[..];
        let rows = match source {
            Source::Clip(clip, time) if self.below.is_empty() => {
                return match is_first {
                    true => dispatch!(self.level, simd => kernels::add_clip::<_, true>(simd, clip, time, weight, sum)),
                    false => {
                        dispatch!(self.level, simd => kernels::add_clip::<_, false>(simd, clip, time, weight, sum))
                    }
                };
            }
            Source::Clip(clip, time) => {
                self.spare.resize(rig.rest.len(), Row::default());
                dispatch!(self.level, simd => kernels::add_clip::<_, true>(simd, clip, time, 1.0, &mut self.spare));
                fill_unkeyed(clip, &self.below, &mut self.spare);
                &self.spare
            }
            Source::Rows(rows) if rows.len() == sum.len() => rows,
            Source::Rows(_) | Source::Below if self.below.is_empty() => &rig.rest,
            Source::Rows(_) | Source::Below => &self.below,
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
    for ((row, below), keyed) in sampled.iter_mut().zip(below).zip(keyed_lanes) {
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
            mixer.finish(&rig, &mut pose);
            pose
        };
        assert_ne!(blend(Level::new()), rig.rest_pose);
        assert_eq!(blend(Level::new()), blend(Level::baseline()));
    }
}
