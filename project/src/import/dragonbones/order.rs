//! Puts things after those that they depend on.

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Waiting,
    Begun,
    Done,
}

/// The indices of `needs`, each after those that it lists and otherwise in order. The error is one that needs itself.
pub(super) fn needed_first(needs: &[Vec<usize>]) -> Result<Vec<usize>, usize> {
    let (mut order, mut visits) = (Vec::new(), vec![Visit::Waiting; needs.len()]);
    // Each with how many of its needs are met.
    let mut stack: Vec<_> = (0..needs.len()).rev().map(|item| (item, 0)).collect();
    while let Some((item, met)) = stack.pop() {
        match needs[item].get(met) {
            _ if visits[item] == Visit::Done => {}
            Some(&needed) if visits[needed] == Visit::Begun => return Err(needed),
            Some(&needed) => {
                visits[item] = Visit::Begun;
                stack.extend([(item, met + 1), (needed, 0)]);
            }
            None => {
                visits[item] = Visit::Done;
                order.push(item);
            }
        }
    }
    Ok(order)
}
