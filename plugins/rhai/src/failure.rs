//! Rhai's errors, in our words and with their file and line.

use myrio_runtime::ScriptError;
use rhai::{EvalAltResult, ParseError, ParseErrorType};
use std::fmt;

pub(crate) fn unparsed(ParseError(cause, position): ParseError) -> ScriptError {
    let hint = match *cause {
        ParseErrorType::AssignmentToInvalidLHS(_) => {
            "; name what a call gives first: let hero = find(\"Hero\"); hero.position.x = 1;"
        }
        _ => "",
    };
    ScriptError::syntax(position.line().unwrap_or(1), format!("{cause}{hint}"))
}

pub(crate) struct Failure {
    pub file: String,
    pub line: usize,
    pub message: String,
}

impl Failure {
    /// The innermost place that the error names. If it names none, that is `line` of `file`.
    pub fn of(mut error: EvalAltResult, file: &str, line: usize) -> Self {
        let line = error.take_position().line().unwrap_or(line);
        let message = match error {
            EvalAltResult::ErrorInFunctionCall(_, source, inner, _) => {
                let is_placed = !source.is_empty() && !inner.position().is_none();
                return Self::of(*inner, if is_placed { &source } else { file }, line);
            }
            EvalAltResult::ErrorRuntime(thrown, _) => thrown.to_string(),
            EvalAltResult::ErrorTerminated(..) | EvalAltResult::ErrorTooManyOperations(_) => {
                "it ran too long; is there a loop that never ends?".into()
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                "its calls go too deep; does a function call itself without end?".into()
            }
            EvalAltResult::ErrorVariableNotFound(ref name, _) if let Some(bare) = name.strip_prefix("global::") => {
                format!("a constant of this file is written {bare}, without global::")
            }
            EvalAltResult::ErrorVariableNotFound(name, _) if name.contains("::") => {
                format!("there is no constant {name}")
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => {
                format!("there is no variable {name}; in a function, a field is written this.{name}")
            }
            EvalAltResult::ErrorModuleNotFound(name, _) => format!("nothing is imported as {name}"),
            other => other.to_string(),
        };
        Self { file: file.into(), line, message }
    }
}

/// The form that `Event::origin` reads.
impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}: {}", self.file, self.line, self.message)
    }
}
