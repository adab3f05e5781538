//! Takes out of one function the code that can no longer run.

use crate::fates::{Fate, Fates};
use crate::object::{Item, Object};
use anyhow::{Context, Result};
use std::ops::Range;
use wasm_encoder::InstructionSink;
use wasmparser::Operator;

pub const NO_LOCALS: u8 = 0;

enum Step {
    /// One that always goes on to the next, and that nothing outside the instance can see.
    Plain(Range<usize>),
    Call(u32),
    Control(Range<usize>),
    Flag(bool),
    Trap,
}

/// A block, a loop or an `if` that is reached.
struct Frame {
    is_loop: bool,
    /// Whether its end is reached other than from the line before.
    is_jumped_to: bool,
    /// An `if` with no `else` may skip to its end.
    may_be_skipped: bool,
}

pub struct Pruned {
    pub body: Vec<u8>,
    pub needs: Vec<Item>,
}

struct Pruner<'a> {
    fates: &'a [Fate],
    steps: Vec<Step>,
    frames: Vec<Frame>,
    is_reached: bool,
    /// How many blocks are open in code that is not reached.
    unreached_depth: usize,
}

pub fn prune(object: &Object, function: u32, fates: &Fates) -> Result<Pruned> {
    let (file, body) = (object.file, object.body(function).context("it lacks a function")?);
    if fates.calls[function as usize] == Fate::WritesNothing {
        let mut body = vec![NO_LOCALS];
        // `Ok(())` is 0, which a function that gives nothing drops.
        InstructionSink::new(&mut body).i32_const(0).return_().end();
        return Ok(Pruned { body, needs: Vec::new() });
    }
    let mut operators = body.get_operators_reader()?;
    let locals = &file[body.range().start..operators.original_position()];
    let frames = vec![Frame { is_loop: false, is_jumped_to: false, may_be_skipped: false }];
    let mut pruner = Pruner { fates: &fates.calls, steps: Vec::new(), frames, is_reached: true, unreached_depth: 0 };
    while !operators.eof() {
        let (operator, start) = operators.read_with_offset()?;
        pruner.take(operator, start..operators.original_position())?;
    }
    let mut pruned = Pruned { body: locals.into(), needs: Vec::new() };
    for step in pruner.steps {
        match step {
            Step::Plain(place) => {
                let place = fates.instead_of_location(object, place);
                pruned.needs.extend(object.pointed_at(place.clone()));
                pruned.body.extend(&file[place]);
            }
            Step::Call(callee) => {
                let callee = fates.instead_of_call(&object.names[function as usize], callee);
                pruned.needs.push(Item::Function(callee));
                InstructionSink::new(&mut pruned.body).call(callee);
            }
            Step::Control(place) => pruned.body.extend(&file[place]),
            Step::Flag(flag) => _ = InstructionSink::new(&mut pruned.body).i32_const(flag.into()),
            Step::Trap => _ = InstructionSink::new(&mut pruned.body).unreachable(),
        }
    }
    Ok(pruned)
}

impl Pruner<'_> {
    fn take(&mut self, operator: Operator, place: Range<usize>) -> Result<()> {
        use Operator::*;
        match operator {
            Block { .. } | Loop { .. } | If { .. } if !self.is_reached => self.unreached_depth += 1,
            End if self.unreached_depth > 0 => self.unreached_depth -= 1,
            Else if self.unreached_depth > 0 => {}
            Else => {
                let frame = self.frames.last_mut().context("an `else` has no `if`")?;
                (frame.is_jumped_to, frame.may_be_skipped) = (frame.is_jumped_to || self.is_reached, false);
                self.is_reached = true;
                self.steps.push(Step::Control(place));
            }
            End => {
                let frame = self.frames.pop().context("an `end` has no block")?;
                self.is_reached |= frame.is_jumped_to || frame.may_be_skipped;
                self.steps.push(Step::Control(place));
                // What follows is left out, and so are the values that it would have made.
                self.steps.extend((!self.is_reached && !self.frames.is_empty()).then_some(Step::Trap));
            }
            _ if !self.is_reached => {}
            Block { .. } | Loop { .. } | If { .. } => {
                let (is_loop, may_be_skipped) = (matches!(operator, Loop { .. }), matches!(operator, If { .. }));
                self.frames.push(Frame { is_loop, is_jumped_to: false, may_be_skipped });
                self.steps.push(Step::Control(place));
            }
            Br { relative_depth } => self.leave(place, [relative_depth], false)?,
            BrIf { relative_depth } => self.leave(place, [relative_depth], true)?,
            BrTable { targets } => {
                let depths = targets.targets().chain([Ok(targets.default())]).collect::<Result<Vec<_>, _>>()?;
                self.leave(place, depths, false)?
            }
            Return => self.leave(place, [], false)?,
            Unreachable => {
                self.steps
                    .pop_if(|last| matches!(last, Step::Call(to) if self.fates[*to as usize] == Fate::TrapsIfLast));
                self.trap();
            }
            Call { function_index } => match self.fates.get(function_index as usize).context("it calls nothing")? {
                Fate::Traps => self.trap(),
                Fate::Gives(flag) => self.steps.push(Step::Flag(*flag)),
                Fate::Goes => {}
                Fate::Stays | Fate::TrapsIfLast | Fate::WritesNothing => self.steps.push(Step::Call(function_index)),
            },
            CallIndirect { .. } => self.steps.push(Step::Control(place)),
            Try { .. } | TryTable { .. } | ReturnCall { .. } | ReturnCallIndirect { .. } | RefFunc { .. } => {
                anyhow::bail!("it is built with exceptions, tail calls or function references")
            }
            _ => self.steps.push(Step::Plain(place)),
        }
        Ok(())
    }

    fn leave(&mut self, place: Range<usize>, depths: impl IntoIterator<Item = u32>, may_stay: bool) -> Result<()> {
        for depth in depths {
            let frame = self.frames.iter_mut().nth_back(depth as usize).context("a branch has no block")?;
            frame.is_jumped_to |= !frame.is_loop;
        }
        self.is_reached = may_stay;
        self.steps.push(Step::Control(place));
        Ok(())
    }

    /// An instance is not used after a trap, so what led straight to it goes too.
    fn trap(&mut self) {
        while self.steps.pop_if(|last| matches!(last, Step::Plain(_) | Step::Flag(_))).is_some() {}
        self.steps.push(Step::Trap);
        self.is_reached = false;
    }
}
