//! Strongly connected components, by Tarjan's method with a stack of its own.

/// For each node, a number that it shares with exactly those that it can both reach and be reached from.
pub(super) fn components<I: Iterator<Item = usize>>(count: usize, next: impl Fn(usize) -> I) -> Vec<usize> {
    const NONE: usize = usize::MAX;
    let (mut order, mut lowest, mut component) = (vec![NONE; count], vec![NONE; count], vec![NONE; count]);
    let (mut path, mut unplaced, mut seen) = (Vec::<(usize, I)>::new(), Vec::new(), 0);
    for root in 0..count {
        let mut entering = (order[root] == NONE).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                (order[node], lowest[node], seen) = (seen, seen, seen + 1);
                unplaced.push(node);
                path.push((node, next(node)));
            }
            let Some((node, others)) = path.last_mut() else { break };
            let node = *node;
            match others.next() {
                Some(other) if order[other] == NONE => entering = Some(other),
                Some(other) if component[other] == NONE => lowest[node] = lowest[node].min(order[other]),
                Some(_) => {}
                None => {
                    path.pop();
                    path.last().into_iter().for_each(|(parent, _)| lowest[*parent] = lowest[*parent].min(lowest[node]));
                    while lowest[node] == order[node] && component[node] == NONE {
                        unplaced.pop().into_iter().for_each(|member| component[member] = node);
                    }
                }
            }
        }
    }
    component
}
