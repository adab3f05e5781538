//! Random things for a designer to do.

use crate::fixture::{Fixture, GRAPH, HOUSE, SCENE};
use glam::{DVec2, DVec3};
use myrio_project::ops::Part;
use myrio_runtime::graph::{LinkDef, MotionDef, Repeat, StateDef, VariableDef};
use myrio_runtime::{Name, Value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verb {
    Add,
    AddInstance,
    Rename,
    Delete,
    Duplicate,
    Reparent,
    MakePrefab,
    Paste,
    Revert,
    Apply,
    MoveFile,
    AddComponent,
    RemoveComponent,
    SetField,
    ClearField,
    AddState,
    MoveState,
    SetState,
    RenameState,
    RemoveState,
    SetStart,
    AddLink,
    SetLink,
    RemoveLink,
    SwapLinks,
    SetVariable,
    RenameVariable,
    Undo,
    Redo,
    Cancel,
    Save,
}

use Verb::*;

const PLAIN: &[Verb] = &[Add, Rename, Delete, Duplicate, Reparent, AddComponent, RemoveComponent, SetField, ClearField];
const PREFAB: &[Verb] = &[AddInstance, MakePrefab, Paste, Revert, Apply, MoveFile];
const STATES: &[Verb] = &[AddState, MoveState, SetState, RenameState, RemoveState, SetStart];
const LINKS: &[Verb] = &[AddLink, SetLink, RemoveLink, SwapLinks, SetVariable, RenameVariable];
const HISTORY: &[Verb] = &[Undo, Undo, Redo, Cancel, Save];

const COMPONENTS: [&str; 7] = ["Transform", "Sprite", "Group", "Visibility", "Animator", "Walker", "Terrain"];
const NAMES: [&str; 5] = ["Idle", "speed", "跳 2", "a \"b\" \\ // c\n", "é\u{301}\u{200b}\0'"];

#[derive(Clone, Copy, Debug)]
pub struct Action {
    verb: Verb,
    /// Each picks from whatever there is by then.
    picks: [usize; 3],
    is_in_prefab: bool,
    pub ends_gesture: bool,
}

impl Action {
    pub fn is_plain(&self) -> bool {
        !self.is_in_prefab && PLAIN.contains(&self.verb)
    }
}

/// `PROPTEST_CASES` asks for a longer run.
pub fn for_any_actions(test: impl Fn(Fixture, &[Action])) {
    let verb = select([PLAIN, PLAIN, PLAIN, PREFAB, PREFAB, STATES, LINKS, HISTORY].concat());
    let action = (verb, prop::array::uniform3(0..60usize), prop::bool::weighted(0.1), prop::bool::weighted(0.7))
        .prop_map(|(verb, picks, is_in_prefab, ends_gesture)| Action { verb, picks, is_in_prefab, ends_gesture });
    let config = Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let config =
        Config { cases: if std::env::var_os("PROPTEST_CASES").is_some() { config.cases } else { 96 }, ..config };
    let outcome = TestRunner::new(config).run(&prop::collection::vec(action, 1..20), |actions| {
        // New ids come from here.
        fastrand::seed(1);
        test(Fixture::new(), &actions);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure:?}"));
}

fn pick<T: Clone>(items: &[T], number: usize) -> T {
    items[number % items.len()].clone()
}

impl Fixture {
    pub fn act(&mut self, action: Action) {
        match action.verb {
            Undo => _ = self.project.undo(),
            Redo => _ = self.project.redo(),
            Cancel => self.project.cancel(),
            Save => _ = self.project.save().unwrap(),
            verb if STATES.contains(&verb) || LINKS.contains(&verb) => self.edit_graph(action),
            _ => self.edit_scene(action),
        }
    }

    /// An edit that is refused is one more thing that a designer may try.
    fn edit_scene(&mut self, Action { verb, picks: [a, b, c], is_in_prefab, .. }: Action) {
        let file = if is_in_prefab { HOUSE } else { SCENE };
        let ids: Vec<_> = self.project.document(file).unwrap().entities().map(|(id, _)| id.clone()).collect();
        let places: Vec<_> =
            [None, Some("home/door".into())].into_iter().chain(ids.iter().cloned().map(Some)).collect();
        let id = pick(&[ids, vec!["home/door".into()]].concat(), a);
        let overrides = self.project.overrides_of(&file.into(), &"home".into());
        let other: Option<Name> = pick(&places, b);
        let reference = other.clone().map_or(Value::None, Value::Text);
        let fields = [
            ("Transform", "position", DVec3::new((b % 3) as f64, 0.0, 0.0).into()),
            ("Sprite", "size", DVec2::new(b as f64 * 1e18, 0.1).into()),
            ("Sprite", "image", pick(&["sun.svg", "lost.png"], b).into()),
            ("Group", "opacity", pick(&[1.0, 0.25], b).into()),
            ("Visibility", "visible", pick(&[true, false], b).into()),
            ("Animator", "graph", GRAPH.into()),
            ("Walker", "pace", (b as f64).into()),
            ("Walker", "goal", reference.clone()),
            ("Terrain", "camera", reference),
        ];
        let ((component, field, value), mut edits) = (pick(&fields, c), self.edits(file));
        match verb {
            Add => _ = edits.add(pick(&NAMES, c), other.as_ref(), Vec::new()),
            AddInstance => _ = edits.add_instance(&pick(&[HOUSE, "hills.prefab.ron"], c).into(), other.as_ref()),
            Rename => _ = edits.rename(&id, pick(&NAMES, c)),
            Delete => _ = edits.delete(&[id]),
            Duplicate => _ = edits.duplicate(&[id]),
            Reparent => _ = edits.reparent(&[id], other.as_ref(), pick(&places, c).as_ref()),
            MakePrefab => _ = edits.make_prefab(&id),
            Paste => _ = edits.copy(&[id]).map(|text| edits.paste(&text, None)),
            Revert | Apply if overrides.is_empty() => {}
            Revert => _ = edits.revert("Revert", &pick(&overrides, c)),
            Apply => _ = edits.apply("Apply", &pick(&overrides, c)),
            MoveFile => {
                let [one, other] = pick(&[["sun.svg", "art/太阳.svg"], ["hop.clip.ron", "Hop.clip.ron"]], c);
                let (from, to) = if b % 2 == 0 { (one, other) } else { (other, one) };
                _ = edits.project.move_path(&mut myrio_project::Compiler::default(), from, to);
            }
            AddComponent => edits.add_component(&id, pick(&COMPONENTS, c)),
            RemoveComponent => edits.remove_component(&id, pick(&COMPONENTS, c)),
            _ => edits.set_field(&id, component, field, matches!(verb, SetField).then_some(value)).unwrap(),
        }
    }

    fn edit_graph(&mut self, Action { verb, picks: [a, b, c], .. }: Action) {
        let (index, position) = (a % 4, DVec2::new(b as f64, -(c as f64)));
        let motion = pick(&[None, Some("idle.clip.ron".into()), Some("hop.clip.ron".into())], b).map(MotionDef::Clip);
        let link = LinkDef {
            from: pick(&[&["Idle"][..], &["Hop"], &["*"], &["Idle", "Hop"]], b)
                .iter()
                .map(|name| (*name).into())
                .collect(),
            to: pick(&["Idle", "Hop", "State", ""], c).into(),
            when: pick(&["", "hop", "speed >", "speed < 1", "hop && speed > 1"], b).into(),
            at: pick(&[None, Some(0.5)], c),
            fade: pick(&[0.0, 0.1], b),
            interruptible: c % 3 > 0,
            ..LinkDef::default()
        };
        let variable = pick(&[None, Some(VariableDef::Boolean(true)), Some(VariableDef::Trigger { buffer: 0.15 })], c);
        let repeat = pick(&[Repeat::Forever, Repeat::Times(2)], c);
        let mut edits = self.graph();
        match verb {
            AddState => _ = edits.add_state(&StateDef { motion, ..StateDef::default() }, position),
            MoveState => edits.move_parts(&[(index.checked_sub(1).map_or(Part::AnyState, Part::State), position)]),
            SetState => edits.set_state(index, &StateDef { motion, repeat, ..StateDef::default() }),
            RenameState => _ = edits.rename_state(index, pick(&NAMES, b)),
            RemoveState => edits.remove(&[Part::State(index)]),
            SetStart => edits.set_start(&pick(&["Idle", "Hop"], b).into()),
            AddLink => _ = edits.add_link(&link),
            SetLink => edits.set_link(index, &link),
            RemoveLink => edits.remove(&[Part::Link(index)]),
            SwapLinks => edits.swap_links(index, b % 3),
            SetVariable => edits.set_variable(pick(&["speed", "hop", "跑"], b), variable),
            _ => _ = edits.rename_variable(pick(&["speed", "hop"], b), pick(&["跑", "speed", "true"], c)),
        }
    }
}
