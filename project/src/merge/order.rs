//! The order of merged items: each side's additions and moves land where that side put them.

use super::align::Row;
use super::{BASE, OURS, THEIRS};

/// The longest rising run among `numbers`, whose members need not be neighbours.
fn longest_rising(numbers: &[usize]) -> Vec<usize> {
    let (mut ends, mut before) = (Vec::<usize>::new(), vec![None; numbers.len()]);
    for (position, number) in numbers.iter().enumerate() {
        let length = ends.partition_point(|end| numbers[*end] < *number);
        before[position] = length.checked_sub(1).map(|shorter| ends[shorter]);
        if length == ends.len() { ends.push(position) } else { ends[length] = position }
    }
    std::iter::successors(ends.last().copied(), |position| before[*position])
        .map(|position| numbers[position])
        .collect()
}

/// Every row's index in the merged order, and the rows that the sides moved to different places.
/// Those go where the `favoured` side put them.
pub(super) fn arrange(rows: &[Row], favoured: usize) -> (Vec<usize>, Vec<usize>) {
    let old_count = rows.partition_point(|row| row[BASE].is_some());
    let sequences = [BASE, OURS, THEIRS].map(|side| {
        let mut present: Vec<_> = (0..rows.len()).filter(|row| rows[*row][side].is_some()).collect();
        present.sort_unstable_by_key(|row| rows[*row][side]);
        present
    });
    // By side and row: whether the side added or moved it.
    let places = sequences.each_ref().map(|sequence| {
        let mut is_placed = vec![false; rows.len()];
        sequence.iter().for_each(|row| is_placed[*row] = true);
        let old: Vec<_> = sequence.iter().copied().filter(|row| *row < old_count).collect();
        longest_rising(&old).into_iter().for_each(|row| is_placed[row] = false);
        is_placed
    });
    let stays = |row: usize| !places[OURS][row] && !places[THEIRS][row];
    // Run 0 opens the list, and run n + 1 follows the base's item n.
    let (mut runs, mut run_of, mut disputed) = (vec![Vec::new(); old_count + 1], vec![None; rows.len()], Vec::new());
    for side in [OURS, THEIRS] {
        let mut run = 0;
        for &row in &sequences[side] {
            if stays(row) {
                run = row + 1;
            } else if places[side][row] {
                let is_disputed = row < old_count && run_of[row].is_some_and(|ours| ours != run);
                disputed.extend(is_disputed.then_some(row));
                if run_of[row].is_none() || (is_disputed && favoured == THEIRS) {
                    run_of[row] = Some(run);
                    runs[run].push(row);
                }
            }
        }
    }
    let mut order = Vec::with_capacity(rows.len());
    for (run, placed) in runs.into_iter().enumerate() {
        order.extend(run.checked_sub(1).filter(|row| stays(*row)));
        order.extend(placed.into_iter().filter(|row| run_of[*row] == Some(run)));
    }
    (order, disputed)
}
