use super::cursor::{Cursor, count, flag, number, read, seconds, text, word};
use crate::{Document, Error, FileKind, Result, disk};
use glam::DVec2;
use myrio_runtime::canvas::{Pointer, Screen};
use myrio_runtime::components::Tier;
use myrio_runtime::{Fault, Flicks, GameState, Input, ItemStatus, Name, Schedule, ScheduledItem, Value, World, limits};
use std::path::Path;

const INPUTS: &str = "Set, Fire, CrossFade, Travel, SetField, Send, Tap, Press, Drag, Release, Cancel, Key, Screen, \
                      Theme, Friend, Schedule, Clock, Tier, LoadFailed, Store, State, Effect";

/// How a host sets a run up, before anything plays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    /// The Terrain's theme, in place of the scene's choice.
    pub theme: Option<Name>,
    /// Whether a friend helps, in place of the scene's choice.
    pub friend: Option<bool>,
    /// The device's tier.
    pub tier: Option<Tier>,
    /// Assets that fail to load.
    pub fail: Vec<Name>,
    /// Its `now` is the time of joining.
    pub schedule: Option<Schedule>,
}

impl Scenario {
    /// The inputs that set it up, all for time 0.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let failures = self.fail.iter().map(|path| Input::LoadFailed { path: path.clone() });
        let (theme, friend) =
            (self.theme.clone().map(|name| Input::Theme { name }), self.friend.map(|helps| Input::Friend { helps }));
        self.tier
            .map(Input::Tier)
            .into_iter()
            .chain(failures)
            .chain(theme)
            .chain(friend)
            .chain(self.schedule.clone().map(Input::Schedule))
    }
}

/// Everything that a run takes from outside.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Of the scripts' random numbers.
    pub seed: u64,
    /// What is set before anything plays.
    pub scenario: Scenario,
    /// Each with its time, in file order.
    pub inputs: Vec<(Flicks, Input)>,
}

impl Inputs {
    /// The scenario's, and then the rest in order of time.
    pub fn all(&self) -> Vec<(Flicks, Input)> {
        let mut inputs: Vec<_> =
            self.scenario.inputs().map(|input| (Flicks::ZERO, input)).chain(self.inputs.clone()).collect();
        inputs.sort_by_key(|(time, _)| *time);
        inputs
    }

    /// Gives a world that has not begun the seed and every input.
    pub fn schedule(&self, world: &mut World) {
        world.set_seed(self.seed);
        self.all().into_iter().for_each(|(time, input)| world.schedule(time, input));
    }
}

/// Reads a `*.inputs.ron` document.
pub fn inputs(file: &Name, document: &Document) -> (Inputs, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&["version", "seed", "theme", "friend", "tier", "fail", "schedule", "join", "inputs"]);
        Inputs { scenario: scenario(root), ..inputs_in(root) }
    })
}

fn scenario(root: &Cursor) -> Scenario {
    let join = root.get("join", number);
    let planned = root.get("schedule", |cursor| {
        cursor.fields(&["start", "end", "items"]);
        schedule(cursor, |start| Some(start + join.unwrap_or(0.0)))
    });
    let without_end = join.map(|now| Schedule { end: limits::RUN_SECONDS, now, ..Schedule::default() });
    Scenario {
        theme: root.get("theme", text).filter(|theme| !theme.is_empty()),
        friend: root.get("friend", flag),
        tier: root.get("tier", word(&Tier::ALL)),
        fail: root.list("fail", text),
        schedule: planned.or(without_end),
    }
}

/// `now` is given the start.
fn schedule(cursor: &Cursor, now: impl FnOnce(f64) -> Option<f64>) -> Option<Schedule> {
    let items = cursor.list("items", |item| {
        item.fields(&["id", "time", "kind", "status"]);
        let (id, time, kind) = (item.require("id", text), item.require("time", number), item.require("kind", text));
        let status = item.get("status", word(&ItemStatus::ALL)).unwrap_or_default();
        Some(ScheduledItem { id: id?, time: time?, kind: kind?, status })
    });
    let start = cursor.get("start", number).unwrap_or(0.0);
    let schedule = Schedule { start, end: cursor.require("end", number)?, now: now(start)?, items };
    schedule.validate().unwrap_or_else(|refusal| cursor.refuse(refusal.code, refusal.message));
    Some(schedule)
}

pub(super) fn inputs_in(root: &Cursor) -> Inputs {
    let inputs = root.list("inputs", |entry| entry.pair("(time, input)", seconds, input));
    Inputs { seed: root.get("seed", count).unwrap_or(0).into(), scenario: Scenario::default(), inputs }
}

/// Reads an inputs file, or a test's inputs, from anywhere. Returns its warnings too, and refuses one with errors.
pub fn inputs_file(path: &Path) -> Result<(Inputs, Vec<Fault>)> {
    let name: Name = path.display().to_string().into();
    let bytes = disk::read_at_most(path, limits::TEXT_BYTES).map_err(|(_, cause)| Error::file(path, cause))?;
    let kind = if name.to_lowercase().ends_with(".test.ron") { FileKind::Test } else { FileKind::Inputs };
    let document = Document::parse(&name, kind, &bytes).map_err(|fault| Error::Faults(vec![*fault]))?;
    let (inputs, mut faults) = match kind {
        FileKind::Test => {
            let (test, faults) = super::test(&name, &document);
            (test.inputs, faults)
        }
        _ => inputs(&name, &document),
    };
    crate::check::add_lines(&document, &mut faults);
    if faults.iter().any(Fault::is_error) { Err(Error::Faults(faults)) } else { Ok((inputs, faults)) }
}

fn value(cursor: &Cursor) -> Option<Value> {
    match cursor.variant() {
        ("Number", 1) => cursor.item(0, number).map(Value::Number),
        ("Boolean", 1) => cursor.item(0, flag).map(Value::Bool),
        (name, 1..) if !name.is_empty() => cursor.expected_one_of("a value", ["Number", "Boolean"]),
        _ => Some(cursor.node.to_value()),
    }
}

/// Whole numbers are integers, as they are from a page.
fn shared_value(cursor: &Cursor) -> Option<Value> {
    if cursor.variant() == ("Number", 1) { value(cursor) } else { value(cursor).map(Value::with_integers) }
}

fn point(cursor: &Cursor) -> Option<DVec2> {
    cursor.pair("(x, y)", number, number).map(DVec2::from)
}

fn screen(cursor: &Cursor) -> Option<Screen> {
    cursor.fields(&["size", "left", "right", "top", "bottom"]);
    let [left, right, top, bottom] =
        ["left", "right", "top", "bottom"].map(|side| cursor.get(side, number).unwrap_or(0.0));
    let screen = Screen { size: cursor.require("size", point)?, left, right, top, bottom };
    screen.validate().map_err(|error| cursor.refuse("limit", error.to_string())).ok().map(|()| screen)
}

fn game_state(cursor: &Cursor) -> Option<GameState> {
    let (label, labels) = (text(cursor)?, GameState::ALL.map(|(label, _)| label));
    let found = GameState::ALL.into_iter().find(|(known, _)| *known == &*label).map(|(_, state)| state);
    found.or_else(|| cursor.expected_one_of(&format!("one of {}", labels.join(", ")), labels))
}

fn input(cursor: &Cursor) -> Option<Input> {
    let named = |key| cursor.require(key, text);
    let at = || {
        cursor.fields(&["at"]);
        cursor.require("at", point)
    };
    Some(match cursor.variant() {
        ("Tap", 0) => Input::Tap { at: at()? },
        ("Press", 0) => Input::Pointer(Pointer::Press(at()?)),
        ("Drag", 0) => Input::Pointer(Pointer::Drag(at()?)),
        ("Release", 0) => Input::Pointer(Pointer::Release(at()?)),
        ("Cancel", 0) => Input::Pointer(Pointer::Cancel),
        ("Key", 0) => {
            cursor.fields(&["name", "down"]);
            Input::Key { name: named("name")?, down: cursor.require("down", flag)? }
        }
        ("Screen", 0) => Input::Screen(screen(cursor)?),
        ("Set", 0) => {
            cursor.fields(&["entity", "variable", "value"]);
            Input::Set {
                entity: named("entity")?,
                variable: named("variable")?,
                value: cursor.require("value", value)?,
            }
        }
        ("Fire", 0) => {
            cursor.fields(&["entity", "trigger"]);
            Input::Fire { entity: named("entity")?, trigger: named("trigger")? }
        }
        ("CrossFade", 0) => {
            cursor.fields(&["entity", "state", "seconds"]);
            let seconds = cursor.get("seconds", number).unwrap_or(0.0);
            Input::CrossFade { entity: named("entity")?, state: named("state")?, seconds }
        }
        ("Travel", 0) => {
            cursor.fields(&["entity", "state"]);
            Input::Travel { entity: named("entity")?, state: named("state")? }
        }
        ("SetField", 0) => {
            cursor.fields(&["entity", "field", "value"]);
            let value = cursor.get("value", value).unwrap_or_default();
            Input::SetField { entity: named("entity")?, field: named("field")?, value }
        }
        ("Theme", 0) => {
            cursor.fields(&["name"]);
            Input::Theme { name: named("name")? }
        }
        ("Friend", 0) => {
            cursor.fields(&["helps"]);
            Input::Friend { helps: cursor.require("helps", flag)? }
        }
        ("Schedule", 0) => {
            cursor.fields(&["start", "end", "now", "items"]);
            Input::Schedule(schedule(cursor, |_| cursor.require("now", number))?)
        }
        ("Clock", 0) => {
            cursor.fields(&["now"]);
            Input::Clock { now: cursor.require("now", number)? }
        }
        ("Tier", 1) => Input::Tier(cursor.item(0, word(&Tier::ALL))?),
        ("LoadFailed", 0) => {
            cursor.fields(&["path"]);
            Input::LoadFailed { path: named("path")? }
        }
        ("Store", 0) => {
            cursor.fields(&["key", "value"]);
            Input::Store { key: named("key")?, value: cursor.get("value", shared_value).unwrap_or_default() }
        }
        ("State", 1) => Input::State(cursor.item(0, game_state)?),
        ("Effect", 0) => {
            cursor.fields(&["name", "on"]);
            Input::Effect { name: named("name")?, on: cursor.require("on", flag)? }
        }
        ("Send", 0) => {
            cursor.fields(&["name", "value"]);
            Input::Send { name: named("name")?, value: cursor.get("value", shared_value).unwrap_or_default() }
        }
        _ => return cursor.expected_one_of(&format!("one of {INPUTS}"), INPUTS.split(", ")),
    })
}
