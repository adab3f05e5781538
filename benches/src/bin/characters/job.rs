//! The work that every contender must do.

pub const CHARACTERS: usize = 1000;
pub const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// The weight of each of the rig's two clips.
pub const WEIGHTS: [f32; 2] = [0.5, 0.5];

/// The seconds for which a character has played both clips, looping, before the first frame.
pub fn head_start(character: usize) -> f32 {
    character as f32 * 0.013
}

pub trait Contender {
    fn name(&self) -> &str;

    /// Advances every character by [`FRAME_SECONDS`], then computes its model-space joint matrices at the new time.
    fn frame(&mut self);

    /// The translation of a model-space matrix from the last frame. `joint` indexes `Rig::joints`.
    fn joint_position(&self, character: usize, joint: usize) -> [f32; 3];
}
