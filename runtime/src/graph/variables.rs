//! The values of one Animator's variables.

use super::{Graph, VariableDef};
use crate::{Flicks, Refusal, Value};
use serde::{Deserialize, Serialize};

/// The link that spent a Trigger.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spending {
    pub time: Flicks,
    pub layer: usize,
    pub link: usize,
    pub from: usize,
}

/// A Trigger's latest firing, which is kept so that a debugger can say what became of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Firing {
    pub time: Flicks,
    pub until: Flicks,
    /// A layer that spends it hides it only from itself, until every layer has had the instant.
    pub spent: Option<Spending>,
    pub is_gone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Variable {
    Number(f64),
    Boolean(bool),
    Trigger(Option<Firing>),
}

impl Variable {
    pub fn initial(definition: VariableDef) -> Self {
        match definition {
            VariableDef::Number(number) => Self::Number(number),
            VariableDef::Boolean(flag) => Self::Boolean(flag),
            VariableDef::Trigger { .. } => Self::Trigger(None),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Variables(pub Vec<Variable>);

impl Graph {
    /// The variable's index, and what setting it would make it.
    pub(super) fn setting(&self, name: &str, value: &Value) -> Result<(usize, Variable), Refusal> {
        let index = self.find_variable(name)?;
        match (self.variables[index].1, value, value.as_number()) {
            (VariableDef::Number(_), _, Some(number)) if number.is_finite() => Ok((index, Variable::Number(number))),
            (VariableDef::Boolean(_), Value::Bool(flag), _) => Ok((index, Variable::Boolean(*flag))),
            (kind, ..) => Err(Refusal::new(
                "bad-value",
                format!("\"{name}\" is a {}, and cannot be set to {value}", kind.label()),
            )),
        }
    }

    pub(super) fn firing(&self, name: &str, time: Flicks) -> Result<(usize, Variable), Refusal> {
        let index = self.find_variable(name)?;
        let VariableDef::Trigger { buffer } = self.variables[index].1 else {
            return Err(Refusal::new("bad-value", format!("\"{name}\" is not a Trigger; set it instead")));
        };
        let firing = Firing { time, until: time + Flicks::from_seconds(buffer), spent: None, is_gone: false };
        Ok((index, Variable::Trigger(Some(firing))))
    }

    /// Whether a variable could be set to `value`, or without one, fired.
    pub fn accepts(&self, name: &str, value: Option<&Value>) -> Result<(), Refusal> {
        value.map_or_else(|| self.firing(name, Flicks::ZERO), |value| self.setting(name, value)).map(drop)
    }
}

impl Variables {
    /// As one layer sees it, with 1 for a flag that is set.
    pub fn number(&self, variable: usize, layer: usize, now: Flicks) -> f64 {
        let is_set = |firing: Firing| {
            firing.until >= now && !firing.is_gone && firing.spent.is_none_or(|spent| spent.layer != layer)
        };
        match self.0[variable] {
            Variable::Number(number) => number,
            Variable::Boolean(flag) => flag.into(),
            Variable::Trigger(firing) => firing.is_some_and(is_set).into(),
        }
    }

    /// Returns whether any of them was set.
    pub fn spend(&mut self, triggers: &[usize], spending: Spending) -> bool {
        let mut any = false;
        for &trigger in triggers {
            let is_set = self.number(trigger, spending.layer, spending.time) != 0.0;
            if let (true, Variable::Trigger(Some(firing))) = (is_set, &mut self.0[trigger]) {
                (firing.spent, any) = (Some(spending), true);
            }
        }
        any
    }

    /// Once every layer has had the instant.
    pub fn clear_spent(&mut self) {
        for variable in &mut self.0 {
            if let Variable::Trigger(Some(firing)) = variable {
                firing.is_gone |= firing.spent.is_some();
            }
        }
    }
}
