//! The SIMD loops that turn a blended pose into model-space matrices. A whole matrix is one vector.

use super::lanes::{dot, load, unrolled};
use super::{BLOCK_ROWS, Parent, ROTATION, Rig, Row, SCALE, TRANSLATION};
use fearless_simd::{f32x4, f32x8, f32x16, prelude::*, u8x64, u32x16};
use glam::{Mat4, Vec4};

/// The local matrices of four joints, without their last row: by row, then column, then joint.
#[repr(C, align(64))]
#[derive(Clone, Copy, Default)]
pub(super) struct Quartet([[f32; 16]; 3]);

/// Rotations need not be normalised.
#[inline(always)]
pub(super) fn local_matrices<S: Simd>(simd: S, pose: &[Row], locals: &mut [[Quartet; 2]]) {
    let (one, two) = (f32x8::splat(simd, 1.0), f32x8::splat(simd, 2.0));
    let mut start = 0;
    for [low, high] in locals {
        let block = &pose[start..start + BLOCK_ROWS];
        let translation = load::<S, 3>(simd, block, TRANSLATION);
        let rotation @ [x, y, z, w] = load(simd, block, ROTATION);
        let [scale_x, scale_y, scale_z] = load(simd, block, SCALE);
        let twice = two / dot(rotation, rotation);
        let (x2, y2, z2) = (x * twice, y * twice, z * twice);
        let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        let turn = [
            [one - (yy + zz), xy - wz, xz + wy],
            [xy + wz, one - (xx + zz), yz - wx],
            [xz - wy, yz + wx, one - (xx + yy)],
        ];
        unrolled!(row < 3 => {
            let (a, b) = ((turn[row][0] * scale_x).split(), (turn[row][1] * scale_y).split());
            let (c, d) = ((turn[row][2] * scale_z).split(), translation[row].split());
            a.0.combine(b.0).combine(c.0.combine(d.0)).store_array(&mut low.0[row]);
            a.1.combine(b.1).combine(c.1.combine(d.1)).store_array(&mut high.0[row]);
        });
        start += BLOCK_ROWS;
    }
}

/// One row of one joint's matrix, with each number filling its column.
#[inline(always)]
fn spread<S: Simd>(simd: S, quartet: &Quartet, row: usize, joint: usize) -> f32x16<S> {
    let bytes_of_joint: u8x64<S> = u32x16::splat(simd, 0x0302_0100 + 0x0404_0404 * joint as u32).bitcast();
    f32x16::load_array_ref(simd, &quartet.0[row]).swizzle_dyn_within_blocks(bytes_of_joint)
}

#[inline(always)]
fn column<S: Simd>(simd: S, column: &Vec4) -> f32x4<S> {
    f32x4::load_array_ref(simd, column.as_ref())
}

#[inline(always)]
fn compose<S: Simd>(simd: S, parent: &Mat4, quartet: &Quartet, joint: usize) -> f32x16<S> {
    // Unlike 0, adding -0 changes no number, so narrower instruction sets can leave it out.
    let nothing = f32x4::splat(simd, -0.0);
    let origin = nothing.combine(nothing).combine(nothing.combine(column(simd, &parent.w_axis)));
    let x = f32x16::block_splat(column(simd, &parent.x_axis)) * spread(simd, quartet, 0, joint);
    let y = f32x16::block_splat(column(simd, &parent.y_axis)) * spread(simd, quartet, 1, joint);
    let z = f32x16::block_splat(column(simd, &parent.z_axis)) * spread(simd, quartet, 2, joint);
    (x + y) + (z + origin)
}

#[inline(always)]
pub(super) fn model_matrices<S: Simd>(simd: S, rig: &Rig, locals: &[Quartet], joints: &mut [Mat4]) {
    let parents = &rig.parents[..joints.len()];
    let mut first = 0;
    for quartet in locals {
        unrolled!(joint < 4 => {
            let index = first + joint;
            if index >= parents.len() {
                return;
            }
            let parent = match parents[index] {
                Parent::Joint(parent) => &joints[parent as usize],
                Parent::Anchor(anchor) => &rig.anchors[anchor as usize],
            };
            compose(simd, parent, quartet, joint).store_array(joints[index].as_mut());
        });
        first += 4;
    }
}
