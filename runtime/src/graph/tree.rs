//! What a state plays: one clip, or a tree of them kept in phase.
//!
//! A place in a state's cycle is an offset. For one clip it is the clip's time. A tree's cycle is cut into
//! beats at the markers that its clips share, and has [`CYCLE`] offsets however long it lasts.

use super::blend_weights;
use super::linked::{Actions, Amount, LinkedClip};
use crate::sort::SmallSort;
use crate::{EventKind, Flicks, Name, part};
use glam::DVec2;

/// More than the flicks in any likely cycle, so that a clip's times come back exactly.
const CYCLE: i64 = 1 << 44;
const MOST_BEATS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Leaf(usize),
    Space {
        x: Option<usize>,
        y: Option<usize>,
        is_2d: bool,
        points: Vec<DVec2>,
        parts: Vec<Node>,
    },
    Direct(Vec<(Amount, Node)>),
    /// `draw` says which of a playhead's random numbers picks among the odds.
    Random {
        draw: usize,
        choices: Vec<(f64, Node)>,
    },
}

/// An event, or one end of a range.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cue {
    pub offset: i64,
    pub kind: EventKind,
    pub name: Name,
    pub actions: Option<Actions>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Leaf {
    /// `None` is the rest pose.
    pub clip: Option<usize>,
    pub length: i64,
    /// In a tree: the clip's time, counted on past its end, at each beat and at the end of the last.
    pub beats: Vec<i64>,
    /// In order of offset.
    pub cues: Vec<Cue>,
}

/// A cycle, and an offset in it.
pub(super) type Spot = (i64, i64);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tree {
    /// `None` for one clip, or for none.
    pub root: Option<Node>,
    pub leaves: Vec<Leaf>,
    pub draws: usize,
    /// Of a cycle, in offsets. 0 if nothing in it moves.
    pub length: i64,
    /// In a tree, the offset of each beat and of the end of the last.
    pub cuts: Vec<i64>,
    /// The offsets of the markers by which a link carries the phase over.
    pub marks: Vec<(i64, Name)>,
}

impl Node {
    /// Adds to each leaf's weight. What a direct blend leaves over, or lacks, goes to the last: the rest pose.
    pub fn weigh(&self, share: f64, read: &impl Fn(usize) -> f64, draws: &[f64], weights: &mut [f64]) {
        match self {
            _ if share == 0.0 => {}
            Self::Leaf(leaf) => weights[*leaf] += share,
            _ if !part::blends() => {}
            Self::Space { x, y, is_2d, points, parts } => {
                let place = DVec2::from([x, y].map(|variable| variable.map_or(0.0, read)));
                for (part, weight) in parts.iter().zip(blend_weights(points, place, *is_2d)) {
                    part.weigh(share * weight, read, draws, weights);
                }
            }
            Self::Direct(parts) => {
                let mut left = 1.0;
                for (amount, part) in parts {
                    let weight = amount.value(read).clamp(0.0, 1.0);
                    part.weigh(share * weight, read, draws, weights);
                    left -= weight;
                }
                weights[weights.len() - 1] += share * left;
            }
            Self::Random { draw, choices } => {
                let mut left = draws[*draw] * choices.iter().map(|(odds, _)| odds).sum::<f64>();
                let passes = |(odds, _): &&(f64, Node)| {
                    left -= odds;
                    left < 0.0
                };
                let chosen = choices.iter().find(passes).or(choices.last());
                chosen.into_iter().for_each(|(_, part)| part.weigh(share, read, draws, weights));
            }
        }
    }

    fn blends(&self) -> bool {
        match self {
            Self::Leaf(_) => false,
            Self::Random { choices, .. } => choices.iter().any(|(_, part)| part.blends()),
            Self::Space { .. } | Self::Direct(_) => true,
        }
    }

    pub fn for_each_variable(&self, visit: &mut impl FnMut(usize)) {
        match self {
            Self::Leaf(_) => {}
            Self::Space { x, y, parts, .. } => {
                x.iter().chain(y).for_each(|variable| visit(*variable));
                parts.iter().for_each(|part| part.for_each_variable(visit));
            }
            Self::Direct(parts) => parts.iter().for_each(|(amount, part)| {
                amount.by.into_iter().for_each(&mut *visit);
                part.for_each_variable(visit);
            }),
            Self::Random { choices, .. } => choices.iter().for_each(|(_, part)| part.for_each_variable(visit)),
        }
    }
}

#[inline]
fn part_way(from: i64, to: i64, part: i64, whole: i64) -> i64 {
    from + ((i128::from(to - from) * i128::from(part) + i128::from(whole / 2)) / i128::from(whole.max(1))) as i64
}

/// `bounds` are where each beat begins and the last one ends.
#[inline]
pub(super) fn beat_at<T: PartialOrd>(bounds: &[T], at: T) -> usize {
    bounds.partition_point(|start| *start <= at).clamp(1, bounds.len() - 1) - 1
}

/// The same part of the same beat, among other bounds.
#[inline]
fn rescale(at: i64, from: &[i64], to: &[i64]) -> i64 {
    let beat = beat_at(from, at);
    part_way(to[beat], to[beat + 1], at - from[beat], from[beat + 1] - from[beat])
}

impl Leaf {
    /// How many whole times the clip has played, and its time.
    #[inline]
    pub fn time_at(&self, cuts: &[i64], (cycle, offset): Spot) -> (i64, Flicks) {
        let [first, .., last] = self.beats[..] else { return (cycle, Flicks(offset.min(self.length))) };
        let time = rescale(offset, cuts, &self.beats);
        // The end of a cycle is the clip's last frame, not its first.
        let lap = (time - i64::from(time == last)) / self.length;
        (cycle * ((last - first) / self.length) + lap, Flicks(time - lap * self.length))
    }

    /// Each offset at which the clip is at `time`: several if it plays several times in a cycle.
    fn offsets_of(&self, cuts: &[i64], time: Flicks) -> Vec<i64> {
        let [first, .., last] = self.beats[..] else { return vec![time.0] };
        let laps = (-1..=last / self.length).map(|lap| time.0 + lap * self.length);
        let is_within = |counted: &i64| match time.0 == self.length {
            true => first < *counted && *counted <= last,
            false => first <= *counted && *counted < last,
        };
        let offset = |counted: i64| if counted == first { 0 } else { rescale(counted, &self.beats, cuts) };
        laps.filter(is_within).map(offset).collect()
    }

    fn place_cues(&mut self, cuts: &[i64], clip: &LinkedClip) {
        let ends = clip.ranges.iter().map(|(_, end, name)| (*end, EventKind::End, name, None));
        let events = clip.events.iter().map(|(time, name, actions)| (*time, EventKind::Clip, name, Some(actions)));
        let begins = clip.ranges.iter().map(|(begin, _, name)| (*begin, EventKind::Begin, name, None));
        for (time, kind, name, actions) in ends.chain(events).chain(begins) {
            let cue = |offset| Cue { offset, kind, name: name.clone(), actions: actions.cloned() };
            self.cues.extend(self.offsets_of(cuts, time).into_iter().map(cue));
        }
        self.cues.small_stable_sort_by_key(|cue| cue.offset);
    }
}

/// For each clip with markers, those whose names every such clip has.
fn shared_markers<'a>(clips: &[Option<&'a LinkedClip>]) -> Vec<Vec<&'a (Flicks, Name)>> {
    let marked = || clips.iter().flatten().filter(|clip| !clip.markers.is_empty());
    let is_shared = |(_, name): &&(Flicks, Name)| marked().all(|clip| clip.markers.iter().any(|(_, own)| own == name));
    clips.iter().map(|clip| clip.iter().flat_map(|clip| &clip.markers).filter(is_shared).collect()).collect()
}

impl Tree {
    /// Lines the leaves up, and returns whether their markers allowed that. If not, whole cycles are lined up.
    pub fn align(&mut self, clips: &[LinkedClip], loops: bool) -> bool {
        let clips: Vec<_> = self.leaves.iter().map(|leaf| leaf.clip.map(|clip| &clips[clip])).collect();
        self.leaves.iter_mut().zip(&clips).for_each(|(leaf, clip)| leaf.length = clip.map_or(0, |clip| clip.length.0));
        let mut agrees = true;
        if let Some(root) = &self.root
            && part::blends()
        {
            let markers = if root.blends() { shared_markers(&clips) } else { vec![Vec::new(); clips.len()] };
            let has_markers = root.blends() && clips.iter().flatten().any(|clip| !clip.markers.is_empty());
            let names = self.cut_at_markers(&markers, loops);
            agrees = names.is_some() || !has_markers;
            if names.is_none() {
                self.leaves.iter_mut().for_each(|leaf| leaf.beats.clear());
            }
            self.cuts = self.mean_cuts();
            self.marks = self.cuts[1..].iter().copied().zip(names.unwrap_or_default()).collect();
            for leaf in self.leaves.iter_mut().filter(|leaf| leaf.length > 0 && leaf.beats.is_empty()) {
                leaf.beats = self.cuts.iter().map(|cut| part_way(0, leaf.length, *cut, CYCLE)).collect();
            }
            self.length = if self.leaves.iter().any(|leaf| leaf.length > 0) { CYCLE } else { 0 };
        } else if let [Some(clip)] = clips[..] {
            self.length = clip.length.0;
            self.marks = clip.markers.iter().map(|(time, name)| (time.0, name.clone())).collect();
        }
        self.leaves
            .iter_mut()
            .zip(clips)
            .for_each(|(leaf, clip)| clip.into_iter().for_each(|clip| leaf.place_cues(&self.cuts, clip)));
        agrees
    }

    /// A beat has the share of the cycle that it has, on average, of the clips with markers. So a fraction of
    /// the cycle is as near as it can be to that fraction of each clip.
    fn mean_cuts(&self) -> Vec<i64> {
        let marked: Vec<_> = self.leaves.iter().map(|leaf| &leaf.beats).filter(|beats| !beats.is_empty()).collect();
        let Some(last) = marked.first().map(|beats| beats.len() - 1) else { return vec![0, CYCLE] };
        let own =
            |beats: &[i64], beat: usize| i128::from(part_way(0, CYCLE, beats[beat] - beats[0], beats[last] - beats[0]));
        let mean = |beat| marked.iter().map(|beats| own(beats, beat)).sum::<i128>() / marked.len() as i128;
        (0..=last).map(|beat| mean(beat) as i64).collect()
    }

    /// Returns the names of the markers at which the beats after the first begin. A cycle that loops begins with
    /// the first of the clips, and the others at the same phase; one that does not, with all its clips.
    fn cut_at_markers(&mut self, markers: &[Vec<&(Flicks, Name)>], loops: bool) -> Option<Vec<Name>> {
        let marked = || markers.iter().filter(|own| !own.is_empty());
        let first = marked().next()?;
        let count = (first.len()..=MOST_BEATS).find(|count| marked().all(|own| count % own.len() == 0))?;
        let name_at = |beat: usize| &first[beat % first.len()].1;
        let mut seam = None;
        for (leaf, own) in self.leaves.iter_mut().zip(markers).filter(|(_, own)| !own.is_empty()) {
            let follows = |start: &usize| (0..count).all(|beat| own[(start + beat) % own.len()].1 == *name_at(beat));
            let start = (0..own.len()).find(follows).filter(|start| loops || (*start, own.len()) == (0, count))?;
            // Counted from a lap earlier, so that the cycle can begin before the clip's time 0.
            let time = |beat: usize| {
                own[(start + beat) % own.len()].0.0 + ((start + beat) / own.len() + 1) as i64 * leaf.length
            };
            let (last, next) = (time(count - 1), time(count));
            let (part, whole) = *seam.get_or_insert((next - first[0].0.0 - last, next - last));
            let end = if loops { part_way(last, next, part, whole) } else { 2 * leaf.length };
            leaf.beats = [end - (next - time(0))].into_iter().chain((0..count).map(time)).chain([end]).collect();
        }
        Some((0..count).map(|beat| name_at(beat).clone()).collect())
    }

    /// Whether a playhead means the same in both.
    pub fn is_timed_like(&self, other: &Self) -> bool {
        (self.length, self.draws, &self.cuts, &self.marks) == (other.length, other.draws, &other.cuts, &other.marks)
            && self.leaves.iter().map(|leaf| &leaf.beats).eq(other.leaves.iter().map(|leaf| &leaf.beats))
    }

    /// Whether both have markers, and the same names among them.
    pub fn shares_marks(&self, other: &Self) -> bool {
        let has_all =
            |one: &Self, other: &Self| other.marks.iter().all(|(_, name)| one.marks.iter().any(|(_, own)| own == name));
        !self.marks.is_empty() && has_all(self, other) && has_all(other, self)
    }

    /// The offset of a mark, counted on through the cycles. Without markers, each cycle's start is one.
    fn mark(&self, number: i64, by_markers: bool) -> Spot {
        let count = self.marks.len() as i64;
        if by_markers {
            (number.div_euclid(count), self.marks[number.rem_euclid(count) as usize].0)
        } else {
            (number, 0)
        }
    }

    fn distance(&self, from: Spot, to: Spot) -> i64 {
        (to.0 - from.0) * self.length + to.1 - from.1
    }

    /// The last mark that a spot has passed, and how far it is towards the next.
    pub fn phase_at(&self, spot: Spot, by_markers: bool) -> (i64, f64) {
        let passed = self.marks.partition_point(|(offset, _)| *offset <= spot.1) as i64;
        let number = if by_markers { spot.0 * self.marks.len() as i64 + passed - 1 } else { spot.0 };
        let (last, next) = (self.mark(number, by_markers), self.mark(number + 1, by_markers));
        (number, self.distance(last, spot) as f64 / self.distance(last, next).max(1) as f64)
    }

    pub fn spot_at(&self, (number, fraction): (i64, f64), by_markers: bool) -> Spot {
        let (last, next) = (self.mark(number, by_markers), self.mark(number + 1, by_markers));
        let offset = last.1 + libm::round(self.distance(last, next) as f64 * fraction) as i64;
        (last.0 + offset / self.length.max(1), offset % self.length.max(1))
    }
}
