//! What goes into a world and what comes out.

use crate::{Entity, Flicks, Name, Value};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    /// A state became the current one.
    Enter,
    /// A state is fully gone.
    Exit,
    /// A `Times` state played its last cycle.
    Finished,
    /// An event of the current state's clip.
    Clip,
    /// The current state's clip came into an event range.
    Begin,
    /// It left the range, or the state was left. Every `Begin` gets one.
    End,
    /// The camera reached a detector. The entity is the Terrain, and the value is the detector's z.
    Detector,
    /// A Tappable or a Button took a tap. The name is that of the entity hit, and the value is the point.
    Tap,
    /// A script or an action told the host something.
    Message,
    /// A script printed text, which is the name. The value is `file:line`.
    Log,
    /// The name is a code such as `endless-loop`, and the value, if any, says more.
    Error,
}

impl EventKind {
    /// The word that a trace uses.
    pub fn label(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Finished => "finished",
            Self::Clip => "clip",
            Self::Begin => "begin",
            Self::End => "end",
            Self::Detector => "detector",
            Self::Tap => "tap",
            Self::Message => "message",
            Self::Log => "log",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub time: Flicks,
    pub entity: Entity,
    /// The entity's id, which outlives the entity.
    pub id: Name,
    pub kind: EventKind,
    pub name: Name,
    pub value: Value,
}

impl Event {
    /// For a print or a script's error: the file and line that it came from, and what it says.
    pub fn origin(&self) -> Option<(&str, usize, &str)> {
        let text = self.value.as_text()?;
        match (self.kind, &*self.name) {
            (EventKind::Log, printed) => {
                let (file, line) = text.rsplit_once(':')?;
                Some((file, line.parse().ok()?, printed))
            }
            (EventKind::Error, "script-error") => text.match_indices(':').find_map(|(colon, _)| {
                let (line, message) = text[colon + 1..].split_once(": ")?;
                Some((&text[..colon], line.parse().ok()?, message))
            }),
            _ => None,
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.3} ", self.time.seconds())?;
        if !self.id.is_empty() {
            write!(out, "{} ", self.id)?;
        }
        write!(out, "{} {}", self.kind.label(), self.name)?;
        if self.value == Value::None { Ok(()) } else { write!(out, " {}", self.value) }
    }
}

/// Something from outside, to be applied at an exact time. Entities go by id, path or name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Set {
        entity: Name,
        variable: Name,
        value: Value,
    },
    Fire {
        entity: Name,
        trigger: Name,
    },
    CrossFade {
        entity: Name,
        state: Name,
        seconds: f64,
    },
    Travel {
        entity: Name,
        state: Name,
    },
    SetField {
        entity: Name,
        field: Name,
        value: Value,
    },
    /// A press and a release at one instant, in design coordinates.
    Tap {
        at: glam::DVec2,
    },
    Pointer(crate::canvas::Pointer),
    Screen(crate::canvas::Screen),
    /// Runs the `message` hook of every script.
    Send {
        name: Name,
        value: Value,
    },
}
