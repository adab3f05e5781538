//! Puts alike functions side by side, where Brotli's references to earlier bytes are cheapest.

use rustc_hash::FxHashMap;

/// Functions are compared by the runs of this many bytes that they share.
const RUN: usize = 5;
/// A run that more have says little, and would take long to count.
const MOST_SHARERS: usize = 300;
/// How much of its likeness to the last few a function keeps at each step.
const FADING: f32 = 0.7;
const FORGOTTEN: f32 = 0.05;

/// The rows of `bodies`. Each is the one most like those just before it.
pub fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let runs = Vec::from_iter(bodies.iter().map(|body| {
        let mut runs = Vec::from_iter(body.array_windows::<RUN>().copied());
        runs.sort_unstable();
        runs.dedup();
        runs
    }));
    let mut sharers = FxHashMap::<_, Vec<usize>>::default();
    for (row, runs) in runs.iter().enumerate() {
        runs.iter().for_each(|run| sharers.entry(run).or_default().push(row));
    }
    let mut by_bytes = Vec::from_iter(0..bodies.len());
    by_bytes.sort_by_key(|row| bodies[*row]);
    let mut unlike_any = by_bytes.into_iter();

    let (mut order, mut is_placed) = (Vec::new(), vec![false; bodies.len()]);
    let (mut likeness, mut candidates) = (vec![0.0; bodies.len()], Vec::new());
    let mut next = None;
    while let Some(row) = next.or_else(|| unlike_any.find(|row| !is_placed[*row])) {
        order.push(row);
        is_placed[row] = true;
        candidates.retain(|other: &usize| {
            likeness[*other] *= if is_placed[*other] || likeness[*other] < FORGOTTEN { 0.0 } else { FADING };
            likeness[*other] > 0.0
        });
        for others in runs[row].iter().map(|run| &sharers[run]).filter(|others| others.len() <= MOST_SHARERS) {
            let weight = (others.len() as f32).sqrt().recip();
            for &other in others.iter().filter(|other| !is_placed[**other]) {
                candidates.extend((likeness[other] == 0.0).then_some(other));
                likeness[other] += weight;
            }
        }
        let share = |other: usize| likeness[other] / (runs[other].len() + runs[row].len() / 3 + 10) as f32;
        next = candidates.iter().copied().max_by(|one, other| share(*one).total_cmp(&share(*other)));
    }
    order
}
