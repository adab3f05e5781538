//! Seeded random conditions and graphs, and values that between them meet every case of a condition.

use super::*;
use myrio_runtime::graph::{GraphDef, VariableDef};
use myrio_runtime::{Flicks, Input};

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// It compares `numbers` with each other and with 0 and 1.
    pub fn condition(&mut self, depth: usize, numbers: &[&str], flags: &[&str]) -> String {
        if depth > 0 && !self.one_in(4) {
            let (joint, is_negated) = (self.pick(&["&&", "&&", "||"]), self.one_in(5));
            let flags: Vec<_> = flags.iter().copied().filter(|flag| !is_negated || *flag != "go").collect();
            let [left, right] = [(); 2].map(|()| self.condition(depth - 1, numbers, &flags));
            return format!("{}({left} {joint} {right})", if is_negated { "!" } else { "" });
        }
        if self.below(numbers.len() + flags.len()) < flags.len() {
            let flag = self.pick(flags);
            return format!("{}{flag}", if flag != "go" && self.one_in(2) { "!" } else { "" });
        }
        let operands = [numbers, &["0", "1"]].concat();
        let left = if self.one_in(6) { self.pick(&operands) } else { self.pick(numbers) };
        format!("{left} {} {}", self.pick(&["==", "!=", "<", "<=", ">", ">="]), self.pick(&operands))
    }
}

/// Which features a graph may have.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Class {
    /// Sub-graphs, sets, any-state links, states without motion and poses.
    Untimed,
    /// And exit points.
    Timed,
    /// And fades that end with the clip.
    Early,
    /// And offsets, `sync`, uninterruptible fades and changing speeds.
    Wild,
}

pub const CLASSES: [Class; 4] = [Class::Untimed, Class::Timed, Class::Early, Class::Wild];
pub const STATES: [&str; 4] = ["A", "B", "G/C", "G/D"];

/// With the Number `n`, the Boolean `a` and the Trigger `go`. Each clip lasts a second or no time.
pub fn random_graph(seed: u64, class: Class) -> GraphDef {
    let dice = &mut Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| match dice.below(8) {
        0 => no_motion(name),
        1 => looping(name, "pose"),
        2..=4 => times(name, "ramp", 1),
        5 if class == Class::Wild => StateDef { speed_by: "n".into(), ..looping(name, "ramp") },
        _ => looping(name, "ramp"),
    });
    let mut links = |count: usize, names: &[&str]| {
        let random_link = |_| {
            let (from, to) = (if dice.one_in(4) { "*" } else { dice.pick(names) }, dice.pick(names));
            let depth = dice.below(3);
            let when = if dice.one_in(6) { String::new() } else { dice.condition(depth, &["n"], &["a", "go"]) };
            let mut link = fading(dice.pick(&[0.0, 0.0, 0.25, 1.0]), link(from, to, &when));
            link.from.extend((from != "*" && dice.one_in(6)).then(|| dice.pick(names).into()));
            if class >= Class::Timed && !link.from.contains(&"G".into()) && dice.one_in(2) {
                (link.at, link.end_with_clip) =
                    (Some(dice.pick(&[0.5, 0.75, 1.0])), class >= Class::Early && dice.one_in(3));
            }
            match dice.below(8) {
                0 if class == Class::Wild => link.offset = dice.pick(&[0.25, 0.5, 0.75]),
                1 if class == Class::Wild => link.sync = true,
                2 if class == Class::Wild => link.interruptible = false,
                _ => {}
            }
            link
        };
        (0..count).map(random_link).collect::<Vec<_>>()
    };
    let (inner, outer) = (links(2, &["C", "D"]), links(5, &["A", "A", "B", "B", "G", "G/C", "G/D"]));
    let mut graph = graph([layer([a, b, group("G", [c, d], inner)], outer)]);
    graph.variables.retain(|(name, _)| ["n", "a", "go"].contains(&&**name));
    // So that one try leaves no Trigger behind for the next.
    graph.variables[2].1 = VariableDef::Trigger { buffer: 0.0 };
    graph
}

/// With only the clips that a random graph plays.
pub fn bare(graph: GraphDef) -> Bundle {
    let hero = entity("hero").with(component!(Animator, graph: "graph"));
    bundle([hero]).with("graph", graph).with("ramp", clip(1.0, &[], [])).with("pose", clip(0.0, &[], []))
}

#[derive(Clone, Copy, Debug)]
pub struct Values {
    pub n: f64,
    pub a: bool,
    pub go: bool,
}

impl Values {
    pub fn all() -> impl Iterator<Item = Self> {
        let flags = [(false, false), (false, true), (true, false), (true, true)];
        [-1.0, 0.0, 0.5, 1.0, 2.0].into_iter().flat_map(move |n| flags.map(|(a, go)| Self { n, a, go }))
    }

    /// Those that a message gives.
    pub fn of(fault: &Fault) -> Self {
        let n = fault.message.split_once("when n = ").and_then(|(_, rest)| rest.split([',', ';']).next());
        let (a, go) = (fault.message.contains(" a = true"), fault.message.contains("go is fired"));
        Self { n: n.map_or(0.0, |n| n.parse().unwrap()), a, go }
    }

    /// They arrive before links are tried at `time`.
    pub fn apply(self, world: &mut World, time: Flicks) {
        for (variable, value) in [("n", self.n.into()), ("a", self.a.into())] {
            world.schedule(time, Input::Set { entity: "hero".into(), variable: variable.into(), value });
        }
        if self.go {
            world.schedule(time, Input::Fire { entity: "hero".into(), trigger: "go".into() });
        }
    }
}
