use crate::convert::{to_dynamic, to_value};
use crate::engine::{DECLARING, RUNNING};
use crate::{declare, host};
use myrio_runtime::{Behaviour, EventKind, Field, Hook, Name, Result, ScriptError, ScriptRef, Table, Value, World};
use rhai::{AST, CallFnOptions, Dynamic, EvalAltResult, ParseError, ParseErrorType, Scope, Stmt};
use std::{collections::HashMap, sync::Arc};

/// Each hook with its parameters.
const HOOKS: [(&str, &[&str]); 11] = [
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
    ("message", &["name", "value"]),
];

pub(crate) type Constants = Arc<HashMap<String, Dynamic>>;

pub(crate) struct RhaiScript {
    path: String,
    functions: AST,
    /// Names and numbers of parameters.
    signatures: Vec<(String, usize)>,
    constants: Constants,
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

fn unparsed(ParseError(cause, position): ParseError) -> ScriptError {
    let hint = match *cause {
        ParseErrorType::AssignmentToInvalidLHS(_) => {
            "; name what a call gives first: let hero = find(\"Hero\"); hero.position.x = 1;"
        }
        _ => "",
    };
    ScriptError { line: position.line().unwrap_or(1), message: format!("{cause}{hint}") }
}

fn located(error: EvalAltResult) -> ScriptError {
    match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, outer) if inner.position().is_none() => {
            ScriptError { line: outer.line().unwrap_or(1), ..located(*inner) }
        }
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => located(*inner),
        EvalAltResult::ErrorRuntime(thrown, position) => {
            ScriptError { line: position.line().unwrap_or(1), message: thrown.to_string() }
        }
        EvalAltResult::ErrorTerminated(_, position) | EvalAltResult::ErrorTooManyOperations(position) => ScriptError {
            line: position.line().unwrap_or(1),
            message: "it ran too long; is there a loop that never ends?".into(),
        },
        EvalAltResult::ErrorStackOverflow(position) => ScriptError {
            line: position.line().unwrap_or(1),
            message: "its calls go too deep; does a function call itself without end?".into(),
        },
        EvalAltResult::ErrorVariableNotFound(name, position) => ScriptError {
            line: position.line().unwrap_or(1),
            message: format!("there is no variable {name}; in a function, a field is written this.{name}"),
        },
        mut other => ScriptError { line: other.take_position().line().unwrap_or(1), message: other.to_string() },
    }
}

impl RhaiScript {
    pub fn compile(path: &str, source: &str) -> Result<(Table, Self), ScriptError> {
        let ast = DECLARING.compile(source).map_err(unparsed)?;
        let mut lines = HashMap::new();
        for statement in ast.statements().iter().filter(|statement| !statement.is_noop()) {
            let line = statement.position().line().unwrap_or(1);
            let refusal = |message: &str| ScriptError { line, message: message.into() };
            let Stmt::Var(declaration, ..) = statement else {
                return Err(refusal(
                    "outside functions there are only `let` fields and `const` values; put this in `fn start()`",
                ));
            };
            if lines.insert(declaration.0.name.to_string(), line).is_some() || declaration.0.name == "entity" {
                return Err(refusal(&format!("the name {} is taken", declaration.0.name)));
            }
        }
        let mut scope = Scope::new();
        DECLARING.run_ast_with_scope(&mut scope, &ast.clone_statements_only()).map_err(|error| located(*error))?;
        let (mut fields, mut constants) = (Vec::new(), HashMap::new());
        for (name, is_constant, value) in scope.iter() {
            if is_constant {
                constants.insert(name.to_owned(), value.into_read_only());
                continue;
            }
            let at_line = |message| ScriptError {
                line: lines.get(name).copied().unwrap_or(1),
                message: format!("{name}: {message}"),
            };
            let field = declare::field_of(&value).map_err(|error| at_line(located(*error).message))?;
            field.conform(field.default.clone()).map_err(|refusal| at_line(refusal.message))?;
            fields.push(Field { name: name.into(), ..field });
        }
        fields.sort_by_key(|field| lines.get(&*field.name).copied());
        let signatures: Vec<_> =
            ast.iter_functions().map(|function| (function.name.to_owned(), function.params.len())).collect();
        for (hook, parameters) in HOOKS {
            if signatures.iter().any(|(name, _)| name == hook) && !signatures.contains(&(hook.into(), parameters.len()))
            {
                let line =
                    source.lines().position(|line| line.contains(&format!("fn {hook}"))).map_or(1, |index| index + 1);
                return Err(ScriptError {
                    line,
                    message: format!("this hook is written `fn {hook}({})`", parameters.join(", ")),
                });
            }
        }
        let table = Table { name: component_name(path), doc: format!("The script {path}."), fields };
        Ok((
            table,
            Self {
                path: path.into(),
                functions: ast.clone_functions_only(),
                signatures,
                constants: Arc::new(constants),
            },
        ))
    }

    fn has(&self, function: &str, parameters: usize) -> bool {
        self.signatures.iter().any(|(name, count)| name == function && *count == parameters)
    }

    fn call(&self, world: &mut World, script: ScriptRef, function: &str, arguments: &[Value]) -> Result<Option<Value>> {
        if !self.has(function, arguments.len()) {
            return Ok(None);
        }
        let arguments: Vec<_> = arguments.iter().map(|argument| to_dynamic(argument.clone(), world)).collect();
        let answer = host::lend(world, script, &self.constants, || {
            let mut this = Dynamic::from(script);
            let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(&mut this);
            RUNNING.call_fn_with_options::<Dynamic>(options, &mut Scope::new(), &self.functions, function, arguments)
        });
        // A function's last expression is its answer whether or not one was meant, so an odd one is no error.
        let answer = answer.map(|answer| Some(to_value(&answer).unwrap_or_default()));
        Ok(answer
            .map_err(|error| located(*error))
            .map_err(|ScriptError { line, message }| format!("{}:{line}: {message}", self.path))?)
    }
}

impl Behaviour for RhaiScript {
    fn ticks(&self) -> bool {
        self.has("update", 1) || self.has("state_update", 2)
    }

    fn run(&self, world: &mut World, script: ScriptRef, hook: Hook) -> Result<Option<Value>> {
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
                    EventKind::Message | EventKind::Log | EventKind::Error => return Ok(None),
                };
                call(function, &[event.name.clone().into()])
            }
        }
    }
}
