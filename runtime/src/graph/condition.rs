//! A link's `when`: its grammar and its value.

use super::VariableDef;
use crate::{Name, Refusal, did_you_mean, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operand {
    Constant(f64),
    Variable(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Equal,
    NotEqual,
    LessOrEqual,
    GreaterOrEqual,
    Less,
    Greater,
}

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<=", Comparison::LessOrEqual),
    (">=", Comparison::GreaterOrEqual),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

impl Comparison {
    pub fn sign(self) -> &'static str {
        COMPARISONS.iter().find(|(_, known)| *known == self).map_or("", |(sign, _)| sign)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Condition {
    /// A Boolean or a Trigger.
    Flag(usize),
    Compare(Operand, Comparison, Operand),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    /// Returns the condition and the Triggers that it names.
    pub fn parse(text: &str, variables: &[(Name, VariableDef)]) -> Result<(Self, Vec<usize>), Refusal> {
        let mut parser = Parser { rest: text, variables, triggers: Vec::new(), depth: 0, negations: 0 };
        let condition = parser.any()?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.expected("&& or ||"));
        }
        Ok((condition, parser.triggers))
    }

    /// `read` gives a variable's number, with 1 for a flag that is set.
    pub fn holds(&self, read: &impl Fn(usize) -> f64) -> bool {
        let number = |operand: &Operand| match *operand {
            Operand::Constant(number) => number,
            Operand::Variable(variable) => read(variable),
        };
        match self {
            Self::Flag(variable) => read(*variable) != 0.0,
            Self::Not(inner) => !inner.holds(read),
            Self::All(parts) => parts.iter().all(|part| part.holds(read)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(read)),
            Self::Compare(left, comparison, right) => match comparison {
                Comparison::Equal => number(left) == number(right),
                Comparison::NotEqual => number(left) != number(right),
                Comparison::LessOrEqual => number(left) <= number(right),
                Comparison::GreaterOrEqual => number(left) >= number(right),
                Comparison::Less => number(left) < number(right),
                Comparison::Greater => number(left) > number(right),
            },
        }
    }
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether a condition could name a variable called this.
pub fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_name_part)
}

struct Parser<'a> {
    rest: &'a str,
    variables: &'a [(Name, VariableDef)],
    triggers: Vec<usize>,
    depth: usize,
    negations: usize,
}

type Parsed<T = Condition> = Result<T, Refusal>;

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> Refusal {
        let found: String = self.rest.trim().chars().take(20).collect();
        let found = if found.is_empty() { "the end".to_owned() } else { format!("\"{found}\"") };
        Refusal::new("syntax", format!("the condition needs {what} at {found}"))
    }

    fn any(&mut self) -> Parsed {
        self.joined("||", Self::all, Condition::Any)
    }

    fn all(&mut self) -> Parsed {
        self.joined("&&", Self::term, Condition::All)
    }

    fn joined(&mut self, joint: &str, part: fn(&mut Self) -> Parsed, join: fn(Vec<Condition>) -> Condition) -> Parsed {
        let mut parts = vec![part(self)?];
        while self.eat(joint) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == limits::NESTING {
            return Err(Refusal::new("limit", format!("the condition nests more than {} deep", limits::NESTING)));
        }
        self.depth += 1;
        let condition = inner(self);
        self.depth -= 1;
        condition
    }

    fn term(&mut self) -> Parsed {
        if self.eat("!") {
            self.negations += 1;
            let inner = self.nested(Self::term)?;
            self.negations -= 1;
            return Ok(Condition::Not(Box::new(inner)));
        }
        if self.eat("(") {
            let inner = self.nested(Self::any)?;
            return if self.eat(")") { Ok(inner) } else { Err(self.expected("a closing bracket")) };
        }
        let left = self.operand()?;
        match (COMPARISONS.into_iter().find(|(token, _)| self.eat(token)), left) {
            (Some((_, comparison)), _) => {
                let left = self.number(left)?;
                let right = self.operand()?;
                Ok(Condition::Compare(left, comparison, self.number(right)?))
            }
            (None, Operand::Variable(variable)) => self.flag(variable),
            (None, Operand::Constant(_)) => Err(self.expected("== != < <= > or >=")),
        }
    }

    fn flag(&mut self, variable: usize) -> Parsed {
        match &self.variables[variable] {
            (name, VariableDef::Number(_)) => Err(self.expected(&format!("a comparison, as in \"{name} == 1\","))),
            (name, VariableDef::Trigger { .. }) if self.negations > 0 => {
                Err(Refusal::new("syntax", format!("\"{name}\" is a Trigger, and a Trigger cannot stand under !")))
            }
            (_, definition) => {
                self.triggers.extend(matches!(definition, VariableDef::Trigger { .. }).then_some(variable));
                Ok(Condition::Flag(variable))
            }
        }
    }

    fn number(&self, operand: Operand) -> Parsed<Operand> {
        let Operand::Variable(variable) = operand else { return Ok(operand) };
        match &self.variables[variable] {
            (_, VariableDef::Number(_)) => Ok(operand),
            (name, other) => {
                let message = format!("\"{name}\" is a {}, and only Numbers compare; write it alone", other.label());
                Err(Refusal::new("syntax", message))
            }
        }
    }

    fn operand(&mut self) -> Parsed<Operand> {
        let text = self.rest.trim_start();
        if text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
            let end = text.find(|next: char| !next.is_ascii_digit() && !"+-.eE".contains(next)).unwrap_or(text.len());
            let number = text[..end].parse().ok().filter(|number: &f64| number.is_finite());
            let number = number.ok_or_else(|| self.expected("a finite number"))?;
            self.rest = &text[end..];
            return Ok(Operand::Constant(number));
        }
        let (name, rest) = text.split_at(text.find(|next| !is_name_part(next)).unwrap_or(text.len()));
        if name.is_empty() {
            return Err(self.expected("a variable or a number"));
        }
        self.rest = rest;
        find_variable(self.variables, name).map(Operand::Variable)
    }
}

pub(super) fn find_variable(variables: &[(Name, VariableDef)], name: &str) -> Parsed<usize> {
    variables.iter().position(|(known, _)| **known == *name).ok_or_else(|| {
        let hint = did_you_mean(name, variables.iter().map(|(known, _)| &**known));
        Refusal::new("unknown-variable", format!("the graph has no variable \"{name}\"{hint}"))
    })
}
