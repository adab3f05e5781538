//! Why a link is not being taken, in words.

use super::Instance;
use super::choose::Standing;
use super::condition::{Condition, Operand};
use super::linked::{Graph, Layer, Link, LinkId};
use super::machine::Machine;
use super::variables::{Variable, Variables};
use crate::Flicks;
use serde::{Deserialize, Serialize};

/// The kind of a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// It did fire, and led to the current state.
    Taken,
    /// Another link was open too, and came first.
    Beaten,
    /// The layer is not in a state that it leaves.
    Elsewhere,
    /// An uninterruptible fade, a journey or a loop keeps links from being tried.
    Blocked,
    /// A part of its `when` does not hold.
    Condition,
    /// A Trigger was never fired, expired or was spent.
    Trigger,
    /// Its state has not come to the link's `at`.
    ExitPoint,
    /// It has a fault, and was left out of the graph.
    Broken,
}

/// One answer of [`World::explain`](crate::World::explain).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// For a program to tell reasons apart by.
    pub cause: Cause,
    /// A sentence for people, in English, with the values and times in it.
    pub text: String,
    /// Another link that it speaks of.
    pub link: Option<LinkId>,
    /// A moment that it speaks of.
    pub time: Option<Flicks>,
}

fn seconds(time: Flicks) -> String {
    format!("{:.3} s", time.seconds())
}

struct Explainer<'a> {
    graph: &'a Graph,
    variables: &'a Variables,
    layer_index: usize,
    now: Flicks,
    reasons: Vec<Reason>,
}

impl<'a> Explainer<'a> {
    fn say(&mut self, cause: Cause, text: String, link: Option<&Link>, time: Option<Flicks>) {
        self.reasons.push(Reason { cause, text, link: link.map(|link| link.id.clone()), time });
    }

    fn reader(&self) -> impl Fn(usize) -> f64 + use<'a> {
        let (variables, layer, now) = (self.variables, self.layer_index, self.now);
        move |variable| variables.number(variable, layer, now)
    }

    /// Names each part that keeps `condition` from being `wanted`.
    fn condition(&mut self, condition: &Condition, wanted: bool) {
        let (read, names) = (self.reader(), &self.graph.variables);
        match condition {
            _ if condition.holds(&read) == wanted => {}
            Condition::Not(inner) => self.condition(inner, !wanted),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|part| self.condition(part, wanted)),
            Condition::Flag(variable) => self.flag(*variable, wanted),
            Condition::Compare(left, comparison, right) => {
                let written = |operand: &Operand| match *operand {
                    Operand::Constant(number) => number.to_string(),
                    Operand::Variable(variable) => names[variable].0.to_string(),
                };
                let values = [left, right].into_iter().filter_map(|operand| match *operand {
                    Operand::Variable(variable) => Some(format!(", {} is {}", names[variable].0, read(variable))),
                    Operand::Constant(_) => None,
                });
                let (left, sign, right) = (written(left), comparison.sign(), written(right));
                let values = values.collect::<String>().replacen(',', ":", 1);
                self.say(Cause::Condition, format!("{left} {sign} {right} is {}{values}", !wanted), None, None);
            }
        }
    }

    fn flag(&mut self, variable: usize, wanted: bool) {
        let name = &self.graph.variables[variable].0;
        let firing = match self.variables.0[variable] {
            Variable::Trigger(Some(firing)) => firing,
            Variable::Trigger(None) => {
                return self.say(Cause::Trigger, format!("{name} has not been fired"), None, None);
            }
            _ => return self.say(Cause::Condition, format!("{name} is {}", !wanted), None, None),
        };
        let fired = format!("{name} was fired at {}", seconds(firing.time));
        let spender = firing.spent.and_then(|spent| {
            let layer = self.graph.layers.get(spent.layer)?;
            Some((spent, layer, layer.links.get(spent.link)?, layer.states.get(spent.from)?))
        });
        match spender {
            Some((spent, layer, link, _)) => {
                let text = format!(
                    "{fired}, and {} spent it at {}",
                    layer.describe(spent.link, spent.from),
                    seconds(spent.time)
                );
                self.say(Cause::Trigger, text, Some(link), Some(spent.time));
            }
            None if firing.is_gone => self.say(Cause::Trigger, format!("{fired}, and spent"), None, Some(firing.time)),
            None => {
                let text = format!("{fired}, and expired at {}", seconds(firing.until));
                self.say(Cause::Trigger, text, None, Some(firing.until));
            }
        }
    }

    /// What happened when a state that it leaves was last left. Returns whether that is all there is to say.
    fn departure(&mut self, machine: &Machine, layer: &Layer, index: usize) -> bool {
        let (time, at) = (Some(machine.current.entered), seconds(machine.current.entered));
        let is_source = |state| layer.links_of(state).any(|(other, _)| other == index);
        let Some(departure) = machine.departures.iter().rev().find(|departure| is_source(departure.from)) else {
            return false;
        };
        let (from, applies_now) = (&layer.states[departure.from].name, is_source(machine.current.state));
        match departure.link {
            Some(winner) if winner == index => self.say(Cause::Taken, format!("It was taken at {at}"), None, time),
            Some(winner) if departure.beaten.contains(&index) => {
                let winning = layer.describe(winner, departure.from);
                let text = format!("It was open at {at}, but {winning} is tried first, and won");
                self.say(Cause::Beaten, text, Some(&layer.links[winner]), time);
            }
            _ if applies_now => {}
            Some(winner) => {
                let text =
                    format!("{} was taken at {at}, while this was not open", layer.describe(winner, departure.from));
                self.say(Cause::Elsewhere, text, Some(&layer.links[winner]), time);
                return false;
            }
            None => {
                self.say(Cause::Elsewhere, format!("A cross-fade left {from} at {at}"), None, time);
                return false;
            }
        }
        !applies_now
    }

    fn obstacles(&mut self, machine: &Machine, layer: &Layer, index: usize) {
        let (link, current) = (&layer.links[index], machine.current.state);
        let (state, read) = (&layer.states[current], self.reader());
        let Some((_, standing)) = machine.standings(layer, &read, self.now).find(|(other, _)| *other == index) else {
            let mut beside = layer.sub_graphs_around(current, None).flat_map(|group| layer.states[group].span.clone());
            let text =
                match beside.find(|other| link.at.is_some() && layer.links_of(*other).any(|(own, _)| own == index)) {
                    Some(last) => format!(
                        "It waits for the exit point of {}, and the current state is {}",
                        layer.states[last].name, state.name
                    ),
                    None => format!("The current state is {}, which this link does not leave", state.name),
                };
            return self.say(Cause::Elsewhere, text, None, None);
        };
        if !layer.leads_away(link, current) {
            let text = format!("{} is playing, and an any-state link never leads to the current state", state.name);
            return self.say(Cause::Elsewhere, text, None, None);
        }
        if let Standing::HeldBy(holder) = standing {
            let text =
                format!("{} comes first and is still open, so it holds its state", layer.describe(holder, current));
            self.say(Cause::Beaten, text, Some(&layer.links[holder]), None);
        }
        if machine.is_locked(layer, self.now) {
            let text =
                format!("The fade into {} cannot be interrupted until {}", state.name, seconds(machine.fade_end()));
            self.say(Cause::Blocked, text, None, None);
        }
        if machine.resting {
            self.say(Cause::Blocked, "Links are resting after a loop that took no time".into(), None, None);
        }
        if let Some(goal) = machine.goal(layer).filter(|_| !link.is_from_any) {
            self.say(Cause::Blocked, format!("The layer is travelling to {}", layer.states[goal].name), None, None);
        }
        if let Some(at) = link.at.filter(|_| machine.exit(state, link, self.now).is_none()) {
            let progress = machine.current.progress(state, self.now).1 as f64 / state.tree.length.max(1) as f64;
            let next = match machine.next_exit(state, link, self.now) {
                Flicks::NEVER => "and at this speed never comes".to_owned(),
                next => format!("and next comes at {}", seconds(next)),
            };
            let text = format!(
                "{} is {:.0}% through; the exit point is {:.0}%, {next}",
                state.name,
                progress * 100.0,
                at * 100.0
            );
            self.say(Cause::ExitPoint, text, None, None);
        }
    }
}

impl Instance {
    /// Empty for a link that is about to be taken.
    pub fn explain(&self, graph: &Graph, id: &LinkId, now: Flicks) -> Vec<Reason> {
        let found = graph.find_link(id);
        let layer_index = found.map_or(0, |(layer, _)| layer);
        let mut explainer = Explainer { graph, variables: &self.variables, layer_index, now, reasons: Vec::new() };
        match found.map(|(layer, index)| (&self.layers[layer], &graph.layers[layer], index)) {
            None => explainer.say(Cause::Broken, "It has a problem, so it is left out of play".into(), None, None),
            Some((machine, layer, index)) if !explainer.departure(machine, layer, index) => {
                explainer.obstacles(machine, layer, index);
                layer.links[index].when.iter().for_each(|when| explainer.condition(when, true));
            }
            Some(_) => {}
        }
        explainer.reasons
    }
}
