//! The work that every contender must do.

use std::time::Duration;

use cpu_time::ProcessTime;

use crate::{
    rekey,
    rig::{Clip, FLICKS_PER_SECOND, Rig, seconds},
};

pub const CHARACTERS: usize = 1000;
pub const FRAME: i64 = FLICKS_PER_SECOND / 60;
/// The weight of each clip of a pair.
pub const WEIGHTS: [f32; 2] = [0.5, 0.5];
/// How long the youngest character has played. A fade twice as long keeps its weights while the benchmark runs.
/// The odd part keeps frames from falling exactly on a step key, where rounding would decide the pose.
pub const LEAD_IN: i64 = FLICKS_PER_SECOND * 100_000_000 + FLICKS_PER_SECOND / 6000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Fade,
    BlendTree,
    Seeking,
    ManyClips,
    Layers,
    CubicKeys,
    StepKeys,
    IrregularKeys,
}

/// Goes over the blend of a pair.
pub struct Layer {
    pub clip: usize,
    pub weight: f32,
    /// Adds the clip's change since its first frame, in place of overriding.
    pub adds: bool,
    /// It covers this joint and all below it.
    pub top_joint: usize,
}

pub struct Job {
    pub kind: Kind,
    /// With only the clips that play.
    pub rig: Rig,
    /// Characters take these in turn.
    pub pairs: Vec<[usize; 2]>,
    pub layers: Vec<Layer>,
    /// For each character, the flicks that it has played before the first frame. They rise.
    pub ages: Vec<i64>,
}

impl Kind {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Fade, "Two clips in a fade"),
        (Self::BlendTree, "Two clips in a blend tree"),
        (Self::Seeking, "Seeking at random"),
        (Self::ManyClips, "100 different clips"),
        (Self::Layers, "Layers and masks"),
        (Self::CubicKeys, "Cubic keys"),
        (Self::StepKeys, "Step keys"),
        (Self::IrregularKeys, "Irregular keys"),
    ];
}

impl Job {
    pub fn new(kind: Kind, rig: &Rig) -> Self {
        let named = |name| rig.clips.iter().find(|clip| clip.name == name).expect("reading checks the names");
        let (pair, gesture) = (rig.file.pair.map(named), named(rig.file.gesture));
        let mut random = fastrand::Rng::with_seed(1);
        let clips: Vec<Clip> = match kind {
            Kind::Fade | Kind::BlendTree | Kind::Seeking => pair.map(Clip::clone).into(),
            Kind::ManyClips => rekey::with_slower_copies(&rig.clips).take(100).collect(),
            Kind::Layers => [pair[0], pair[1], gesture].map(Clip::clone).into(),
            Kind::CubicKeys => pair.map(rekey::cubic).into(),
            Kind::StepKeys => pair.map(rekey::stepped).into(),
            Kind::IrregularKeys => pair.map(|clip| rekey::irregular(clip, &mut random)).into(),
        };
        let upper_body = rig.joints.iter().position(|joint| joint.name == rig.file.upper_body);
        let layers = match kind {
            Kind::Layers => vec![
                Layer { clip: 2, weight: 0.9, adds: false, top_joint: upper_body.expect("reading checks the names") },
                Layer { clip: 0, weight: 0.3, adds: true, top_joint: 0 },
            ],
            _ => Vec::new(),
        };
        let mut gap = || FLICKS_PER_SECOND / 1000 * if kind == Kind::Seeking { random.i64(1..3000) } else { 13 };
        let ages = std::iter::successors(Some(LEAD_IN), |age| Some(age + gap())).take(CHARACTERS).collect();
        let pairs = (0..clips.len() / 2).map(|pair| [pair * 2, pair * 2 + 1]).collect();
        let rig = Rig { file: rig.file, path: rig.path.clone(), joints: rig.joints.clone(), clips };
        Self { kind, rig, pairs, layers, ages }
    }

    /// The flicks by which each frame advances.
    pub fn steps(&self, frames: usize) -> Vec<i64> {
        let mut random = fastrand::Rng::with_seed(2);
        let step = |_| if self.kind == Kind::Seeking { random.i64(FRAME * 60..FRAME * 600) } else { FRAME };
        (0..frames).map(step).collect()
    }

    pub fn pair_of(&self, character: usize) -> [usize; 2] {
        self.pairs[character % self.pairs.len()]
    }

    /// The flicks in which a clip goes round once. A blend tree keeps its clips in phase.
    pub fn cycle(&self, clip: usize) -> i64 {
        match self.kind {
            Kind::BlendTree => (self.rig.clips[0].length() + self.rig.clips[1].length()) / 2,
            _ => self.rig.clips[clip].length(),
        }
    }

    /// A character's time in a clip, in seconds, once the benchmark has played for `elapsed` flicks.
    pub fn time_in(&self, clip: usize, character: usize, elapsed: i64) -> f64 {
        let cycle = self.cycle(clip);
        ((self.ages[character] + elapsed) % cycle) as f64 / cycle as f64 * seconds(self.rig.clips[clip].length())
    }

    pub fn covers(&self, layer: &Layer, joint: usize) -> bool {
        std::iter::successors(Some(joint), |joint| self.rig.joints[*joint].parent).any(|above| above == layer.top_joint)
    }
}

pub trait Contender {
    fn name(&self) -> &str;

    /// For each step, advances every character by those flicks and then computes its model-space joint matrices.
    /// Returns the CPU time that this took.
    fn play(&mut self, steps: &[i64]) -> Duration;

    /// The translations of a character's model-space matrices from the last frame, in the order of `Rig::joints`.
    fn joint_positions(&mut self, character: usize) -> Vec<[f32; 3]>;

    /// The memory that the job's clips take, if it can tell.
    fn clip_bytes(&self) -> Option<usize> {
        None
    }
}

/// The whole process's time, so that work handed to another thread would still count.
pub fn cpu_time_of(steps: &[i64], frame: impl FnMut(i64)) -> Duration {
    let start = ProcessTime::now();
    steps.iter().copied().for_each(frame);
    start.elapsed()
}
