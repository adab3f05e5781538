//! Recordings kept as tests: inputs, and the events that they must give.

use crate::{Compiled, Document, Error, FileKind, Node, Project, Result, read};
use myrio_runtime::asset::normal_path;
use myrio_runtime::canvas::{Pointer, Screen};
use myrio_runtime::{
    Event, EventKind, Fault, Flicks, Input, ItemStatus, Kind, Name, Schedule, ScheduledItem, Value, World, place,
};

/// Where a replay first departs from its recording. Either side is `None` where it has run out of events.
#[derive(Debug, PartialEq)]
pub struct Difference {
    /// In the test's file.
    pub line: usize,
    /// The event that the test has, as it is written.
    pub expected: Option<String>,
    /// The event that happened instead.
    pub found: Option<String>,
}

/// Times are given to the microsecond, as in a trace.
fn event_node(world: &World, event: &Event) -> Node {
    let value = match world.with_names(event.value.clone()) {
        Value::None => None,
        // A print is the same print when its line moves.
        _ if event.kind == myrio_runtime::EventKind::Log => None,
        Value::Text(text) => Some(Node::Text(text)),
        Value::Bool(flag) => Some(flag.into()),
        other => Some(
            other
                .as_number()
                .filter(|number| number.is_finite())
                .map_or_else(|| other.to_string().as_str().into(), Node::from),
        ),
    };
    let time = (event.time.seconds() * 1e6).round() / 1e6;
    let parts = [time.into(), (&event.id).into(), event.kind.label().into(), (&event.name).into()];
    Node::Tuple(None, parts.into_iter().chain(value).collect())
}

/// A scheduled item, as an inputs file has it.
pub fn item_node(ScheduledItem { id, time, kind, status }: &ScheduledItem) -> Node {
    let mut item = Node::record(None, [("id", id.into()), ("time", (*time).into()), ("kind", kind.into())]);
    item.set("status", (*status != ItemStatus::Pending).then(|| Node::Word(format!("{status:?}").into())));
    item
}

fn input_node((time, input): &(Flicks, Input)) -> Node {
    let node = |value: &Value| Node::from_value(value, &Kind::Any);
    let pointing = |word, at: &glam::DVec2| Node::record(Some(word), [("at", Node::vector(&at.to_array()))]);
    let input = match input {
        Input::Tap { at } => pointing("Tap", at),
        Input::Pointer(Pointer::Press(at)) => pointing("Press", at),
        Input::Pointer(Pointer::Drag(at)) => pointing("Drag", at),
        Input::Pointer(Pointer::Release(at)) => pointing("Release", at),
        Input::Pointer(Pointer::Cancel) => Node::Word("Cancel".into()),
        &Input::Screen(Screen { size, left, right, top, bottom }) => {
            let mut screen = Node::record(Some("Screen"), [("size", Node::vector(&size.to_array()))]);
            for (side, inset) in [("left", left), ("right", right), ("top", top), ("bottom", bottom)] {
                screen.set(side, (inset != 0.0).then(|| inset.into()));
            }
            screen
        }
        Input::Set { entity, variable, value } => Node::record(
            Some("Set"),
            [("entity", entity.into()), ("variable", variable.into()), ("value", node(value))],
        ),
        Input::Fire { entity, trigger } => {
            Node::record(Some("Fire"), [("entity", entity.into()), ("trigger", trigger.into())])
        }
        Input::CrossFade { entity, state, seconds } => Node::record(
            Some("CrossFade"),
            [("entity", entity.into()), ("state", state.into()), ("seconds", (*seconds).into())],
        ),
        Input::Travel { entity, state } => {
            Node::record(Some("Travel"), [("entity", entity.into()), ("state", state.into())])
        }
        Input::SetField { entity, field, value } => {
            Node::record(Some("SetField"), [("entity", entity.into()), ("field", field.into()), ("value", node(value))])
        }
        Input::Key { name, down } => Node::record(Some("Key"), [("name", name.into()), ("down", (*down).into())]),
        Input::Theme { name } => Node::record(Some("Theme"), [("name", name.into())]),
        Input::Friend { helps } => Node::record(Some("Friend"), [("helps", (*helps).into())]),
        Input::Schedule(Schedule { start, end, now, items }) => {
            let [start, end, now] = [start, end, now].map(|time| Node::from(*time));
            let items = Node::List(items.iter().map(item_node).collect());
            Node::record(Some("Schedule"), [("start", start), ("end", end), ("now", now), ("items", items)])
        }
        Input::Clock { now } => Node::record(Some("Clock"), [("now", (*now).into())]),
        Input::Tier(tier) => Node::Tuple(Some("Tier".into()), vec![Node::Word(format!("{tier:?}").into())]),
        Input::LoadFailed { path } => Node::record(Some("LoadFailed"), [("path", path.into())]),
        Input::Store { key, value } => Node::record(Some("Store"), [("key", key.into()), ("value", node(value))]),
        Input::State(state) => Node::call("State", state.label()),
        Input::Effect { name, on } => Node::record(Some("Effect"), [("name", name.into()), ("on", (*on).into())]),
        Input::Send { name, value } => Node::record(Some("Send"), [("name", name.into()), ("value", node(value))]),
    };
    Node::Tuple(None, vec![time.seconds().into(), input])
}

impl Project {
    /// Plays a test's inputs on the project as it stands, and returns the events.
    fn replay(&self, compiled: &Compiled, file: &Name, document: &Document) -> Result<Vec<Node>> {
        let (test, faults) = read::test(file, document);
        if faults.iter().any(|fault| fault.is_error()) {
            return Err(Error::Faults(faults));
        }
        let mut bundle = compiled.bundle.clone();
        bundle.settings.start = test.scene.map_or(bundle.settings.start, |scene| normal_path(&scene).into());
        if !bundle.assets.contains_key(&bundle.settings.start) {
            return Err(Error::Refused(format!("{file}: there is no scene \"{}\"", bundle.settings.start)));
        }
        let (mut world, mut trace) = (World::draft(&bundle, self.registry()), Vec::new());
        test.inputs.schedule(&mut world);
        loop {
            world.advance((test.length - world.time()).min(Flicks::SECOND));
            // Such a test would pass while testing nothing.
            if let Some(refused) =
                world.events().iter().find(|event| event.kind == EventKind::Error && &*event.name == "bad-input")
            {
                let (time, cause) = (refused.time.seconds(), refused.value.as_text().map_or("", |cause| cause));
                return Err(Error::Refused(format!("{file}: the input at {time:.3} s cannot be given: {cause}")));
            }
            trace.extend(world.events().iter().map(|event| event_node(&world, event)));
            if world.time() >= test.length {
                return Ok(trace);
            }
        }
    }

    /// A fault for each test whose `scene` is not there.
    pub(crate) fn tests_without_scenes(&self) -> impl Iterator<Item = Fault> {
        self.files_of_kind(FileKind::Test).into_iter().filter_map(|file| {
            let scene = self.document(&file)?.root().text_at("scene").filter(|scene| !self.is_scene(scene))?;
            let fault = Fault::error("missing-file", &file, place!["scene"], format!("there is no scene \"{scene}\""));
            Some(Fault { missing_file: Some(normal_path(scene).into()), ..fault })
        })
    }

    fn test_document(&self, file: &Name) -> Result<&Document> {
        let failure = || Error::Faults(self.failure(file).into_iter().cloned().collect());
        self.document(file).ok_or_else(failure)
    }

    /// Adds a test with the events that these inputs give now. Like any edit, it reaches the disk at the next save.
    pub fn new_test(
        &mut self,
        compiled: &Compiled,
        name: &str,
        scene: &Name,
        (seed, inputs): (u64, &[(Flicks, Input)]),
        length: Flicks,
    ) -> Result<Name> {
        let inputs = Node::List(inputs.iter().map(input_node).collect());
        let seed = ("seed", (seed as f64).into());
        let fields = [("scene", scene.into()), ("seconds", length.seconds().into()), seed, ("inputs", inputs)];
        let trace = self.replay(compiled, &name.into(), &Document::new(FileKind::Test, fields.clone()))?;
        let [scene, seconds, seed, inputs] = fields;
        let document = Document::new(FileKind::Test, [scene, seconds, seed, inputs, ("trace", Node::List(trace))]);
        Ok(self.add_document("Save as test", "tests/", name, document))
    }

    /// `None` if the test passes.
    pub fn run_test(&self, compiled: &Compiled, file: &Name) -> Result<Option<Difference>> {
        let document = self.test_document(file)?;
        let (expected, found) = (document.root().items_at("trace"), self.replay(compiled, file, document)?);
        let differs = (0..expected.len().max(found.len())).find(|index| expected.get(*index) != found.get(*index));
        Ok(differs.map(|index| Difference {
            line: document.lines_of(&[&place!["trace", index.min(expected.len().saturating_sub(1))]])[0],
            expected: expected.get(index).map(Node::to_string),
            found: found.get(index).map(Node::to_string),
        }))
    }

    /// Makes the test expect what happens now.
    pub fn update_test(&mut self, compiled: &Compiled, file: &Name) -> Result<()> {
        let trace = self.replay(compiled, file, self.test_document(file)?)?;
        self.update("Update test", file, place![], |root| root.set("trace", Some(Node::List(trace))));
        Ok(())
    }
}
