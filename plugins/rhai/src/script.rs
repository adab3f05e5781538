use crate::convert::{to_dynamic, to_value};
use crate::engine::RUNNING;
use crate::failure::Failure;
use crate::host;
use crate::library::{File, Library};
use myrio_runtime::{
    Behaviour, EventKind, Hook, Name, ReadScript, Result, ScriptError, ScriptRef, Table, Value, World,
};
use rhai::{AST, CallFnOptions, Dynamic, Scope};
use std::sync::Arc;

/// Each hook with its parameters.
const HOOKS: [(&str, &[&str]); 25] = [
    ("start", &[]),
    ("update", &["seconds"]),
    ("state_enter", &["state"]),
    ("state_update", &["state", "seconds"]),
    ("state_exit", &["state"]),
    ("state_finished", &["state"]),
    ("clip_event", &["name"]),
    ("range_begin", &["name"]),
    ("range_end", &["name"]),
    ("detector", &["name"]),
    ("block_enter", &["prefab"]),
    ("block_leave", &["prefab"]),
    ("item_event", &["event", "id", "kind"]),
    ("joined", &["seconds"]),
    ("run_end", &[]),
    ("tap", &["at"]),
    ("drag", &["phase", "at", "from"]),
    ("swipe", &["direction", "velocity"]),
    ("contact_begin", &["other"]),
    ("contact_end", &["other"]),
    ("trigger_enter", &["other"]),
    ("trigger_exit", &["other"]),
    ("message", &["name", "value"]),
    ("stored", &["key", "value"]),
    ("game_state", &["state"]),
];

struct Function {
    name: String,
    parameters: usize,
    line: usize,
}

pub(crate) struct RhaiScript {
    path: String,
    code: AST,
    functions: Vec<Function>,
    library: Arc<Library>,
}

/// `CoinSpinner` for `scripts/coin_spinner.rhai`.
fn component_name(path: &str) -> Name {
    let file = path.rsplit('/').next().unwrap_or(path);
    let words =
        file.rsplit_once('.').map_or(file, |(stem, _)| stem).split(|character: char| !character.is_alphanumeric());
    let capitalised =
        words.flat_map(|word| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)));
    let name: String = capitalised.collect();
    if name.starts_with(char::is_alphabetic) { name.into() } else { format!("Script{name}").into() }
}

/// The line on which a function is declared.
fn line_of_function(source: &str, name: &str) -> usize {
    let declares = |line: &str| {
        let after = line.split("fn ").skip(1).filter_map(|rest| rest.trim_start().strip_prefix(name));
        after.map(str::trim_start).any(|rest| rest.starts_with('('))
    };
    source.lines().position(declares).map_or(1, |index| index + 1)
}

pub(crate) fn near_hooks(source: &str) -> Vec<(usize, String, &'static str)> {
    let near_hook = |(line, number): (&str, usize)| {
        let name = line.trim_start().strip_prefix("fn ")?.split('(').next()?.trim();
        // As other engines name them.
        let meant = name.trim_start_matches('_').trim_start_matches("on_").replace("collision_enter", "contact_begin");
        let mut hooks = HOOKS.iter().map(|(hook, _)| *hook);
        let hook = hooks
            .clone()
            .find(|hook| *hook == meant)
            .or_else(|| hooks.find(|hook| !myrio_runtime::did_you_mean(&meant, [*hook]).is_empty()))?;
        (hook != name).then(|| (number, name.to_owned(), hook))
    };
    source.lines().zip(1..).filter_map(near_hook).collect()
}

impl RhaiScript {
    pub fn compile(path: &str, source: &str, read: ReadScript) -> Result<(Table, Self), ScriptError> {
        let (File { fields, code }, library) = Library::load(path, source, read)?;
        let functions = code.iter_functions().map(|function| Function {
            name: function.name.to_owned(),
            parameters: function.params.len(),
            line: line_of_function(source, function.name),
        });
        let script = Self { path: path.into(), functions: functions.collect(), code, library: Arc::new(library) };
        for (hook, parameters) in
            HOOKS.into_iter().filter(|(hook, parameters)| script.find(hook, parameters.len()).is_none())
        {
            if let Some(function) = script.functions.iter().find(|function| function.name == hook) {
                let message = format!("this hook is written `fn {hook}({})`", parameters.join(", "));
                return Err(ScriptError::syntax(function.line, message));
            }
        }
        Ok((Table { name: component_name(path), doc: format!("The script {path}."), fields }, script))
    }

    fn find(&self, name: &str, parameters: usize) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name && function.parameters == parameters)
    }

    fn call(&self, world: &mut World, script: ScriptRef, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        let Some(function) = self.find(name, arguments.len()) else { return Ok(None) };
        let arguments: Vec<_> = arguments.iter().map(|argument| to_dynamic(argument.clone(), world)).collect();
        let answer = host::lend(world, script, &self.library, || {
            let mut this = Dynamic::from(script);
            let options = CallFnOptions::new().bind_this_ptr(&mut this);
            RUNNING.call_fn_with_options::<Dynamic>(options, &mut Scope::new(), &self.code, name, arguments)
        });
        // A function's last expression is its answer whether or not one was meant, so an odd one is no error.
        let answer = answer.map(|answer| Some(to_value(&answer).unwrap_or_default()));
        Ok(answer.map_err(|error| Failure::of(*error, &self.path, function.line).to_string())?)
    }
}

fn names_another_entity(kind: EventKind) -> bool {
    matches!(kind, EventKind::ContactBegin | EventKind::ContactEnd | EventKind::TriggerEnter | EventKind::TriggerExit)
}

impl Behaviour for RhaiScript {
    fn ticks(&self) -> bool {
        self.find("update", 1).or(self.find("state_update", 2)).is_some()
    }

    fn run(&self, world: &mut World, script: ScriptRef, hook: Hook) -> Result<Option<Value>> {
        let other = match hook {
            Hook::Event(event) if names_another_entity(event.kind) => world.find_by_id(&event.name),
            _ => None,
        };
        let other = [other.map_or(Value::None, Value::Entity)];
        let mut call = |function, arguments: &[Value]| self.call(world, script, function, arguments);
        match hook {
            Hook::Start => call("start", &[]),
            Hook::Update(seconds) => call("update", &[seconds.into()]),
            Hook::StateUpdate(state, seconds) => call("state_update", &[state.into(), seconds.into()]),
            Hook::Message(name, value) => call("message", &[name.into(), value.clone()]),
            Hook::Call(function, arguments) => call(function, arguments),
            Hook::Event(event) => {
                let function = match event.kind {
                    EventKind::Enter => "state_enter",
                    EventKind::Exit => "state_exit",
                    EventKind::Finished => "state_finished",
                    EventKind::Clip => "clip_event",
                    EventKind::Begin => "range_begin",
                    EventKind::End => "range_end",
                    EventKind::Detector => "detector",
                    EventKind::Tap => return call("tap", std::slice::from_ref(&event.value)),
                    EventKind::Drag if let Value::List(points) = &event.value => {
                        return call("drag", &[&[event.name.clone().into()], &points[..]].concat());
                    }
                    EventKind::Swipe => return call("swipe", &[event.name.clone().into(), event.value.clone()]),
                    EventKind::ContactBegin if other != [Value::None] => return call("contact_begin", &other),
                    EventKind::ContactEnd => return call("contact_end", &other),
                    EventKind::TriggerEnter if other != [Value::None] => return call("trigger_enter", &other),
                    EventKind::TriggerExit => return call("trigger_exit", &other),
                    EventKind::BlockEnter => "block_enter",
                    EventKind::BlockLeave => "block_leave",
                    EventKind::ItemAppear | EventKind::ItemHide | EventKind::Item | EventKind::ItemUnplaced => {
                        return call(
                            "item_event",
                            &[event.kind.label().into(), event.name.clone().into(), event.value.clone()],
                        );
                    }
                    EventKind::Joined => return call("joined", std::slice::from_ref(&event.value)),
                    EventKind::RunEnd => return call("run_end", &[]),
                    EventKind::Stored => return call("stored", &[event.name.clone().into(), event.value.clone()]),
                    EventKind::GameState => "game_state",
                    _ => return Ok(None),
                };
                call(function, &[event.name.clone().into()])
            }
        }
    }
}
