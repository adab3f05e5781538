//! What goes into a world and what comes out.

use crate::{Entity, Flicks, Name, Schedule, Value, components::Tier};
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
    /// A block came onto the screen. The name is its prefab, and the value its number.
    BlockEnter,
    /// It left the screen.
    BlockLeave,
    /// A scheduled item appeared in a slot. The name is its id, and the value its kind.
    ItemAppear,
    /// It began to hide.
    ItemHide,
    /// An item of a kind that takes no slot is due, for the host to show.
    Item,
    /// The run ended before an item found a slot.
    ItemUnplaced,
    /// A run was joined under way. The value is how many seconds in.
    Joined,
    /// The schedule's end was reached.
    RunEnd,
    /// Play goes on without the asset that it names.
    LoadFailed,
    /// A Tappable or a Button took a tap. The name is that of the entity hit, and the value is the point.
    Tap,
    /// A Draggable is held. The name is the phase, and the value has the point and where the press began.
    Drag,
    /// The name is its direction, and the value its velocity.
    Swipe,
    /// Solid colliders have met. The name is the other side's id.
    ContactBegin,
    ContactEnd,
    /// Zones, or a trigger and a collider, have come to overlap. The name is the other side's id.
    TriggerEnter,
    TriggerExit,
    /// A script or an action told the host something.
    Message,
    /// The sound that it names is to play once. The value is its volume.
    Sound,
    /// It is to play until it is stopped.
    SoundLoop,
    SoundStop,
    /// The host is asked to go to the scene of the bundle that it names.
    Go,
    /// A value in the store has changed.
    Stored,
    /// The game is now in the [`GameState`] that it names.
    GameState,
    /// A script printed text, which is the name. The value is `file:line`.
    Log,
    /// The name is a code such as `endless-loop`, and the value, if any, says more.
    Error,
}

impl EventKind {
    pub fn is_of_item(self) -> bool {
        matches!(self, Self::ItemAppear | Self::ItemHide | Self::Item | Self::ItemUnplaced)
    }

    pub fn is_of_terrain(self) -> bool {
        matches!(self, Self::Detector | Self::BlockEnter | Self::BlockLeave | Self::Joined | Self::RunEnd)
            || self.is_of_item()
    }

    /// Whether scripts have no hook for it.
    pub fn is_only_for_host(self) -> bool {
        use EventKind::{Error, Go, LoadFailed, Log, Message, Sound, SoundLoop, SoundStop};
        matches!(self, Message | Log | Error | LoadFailed | Sound | SoundLoop | SoundStop | Go)
    }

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
            Self::BlockEnter => "block-enter",
            Self::BlockLeave => "block-leave",
            Self::ItemAppear => "item-appear",
            Self::ItemHide => "item-hide",
            Self::Item => "item",
            Self::ItemUnplaced => "item-unplaced",
            Self::Joined => "joined",
            Self::RunEnd => "run-end",
            Self::LoadFailed => "load-failed",
            Self::Tap => "tap",
            Self::Drag => "drag",
            Self::Swipe => "swipe",
            Self::ContactBegin => "contact-begin",
            Self::ContactEnd => "contact-end",
            Self::TriggerEnter => "trigger-enter",
            Self::TriggerExit => "trigger-exit",
            Self::Message => "message",
            Self::Sound => "sound",
            Self::SoundLoop => "sound-loop",
            Self::SoundStop => "sound-stop",
            Self::Go => "go",
            Self::Stored => "stored",
            Self::GameState => "game-state",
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameState {
    Idle,
    #[default]
    Playing,
    Tutorial,
    Over,
    Paused,
    Background,
}

impl GameState {
    pub const ALL: [(&str, Self); 6] = [
        ("idle", Self::Idle),
        ("playing", Self::Playing),
        ("tutorial", Self::Tutorial),
        ("over", Self::Over),
        ("paused", Self::Paused),
        ("background", Self::Background),
    ];

    pub fn label(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Whether it is one in which no time passes, and that gives way to the state before.
    pub fn is_interruption(self) -> bool {
        matches!(self, Self::Paused | Self::Background)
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
    /// Chooses the theme of each Terrain that has one of this name.
    Theme {
        name: Name,
    },
    Friend {
        helps: bool,
    },
    /// Begins or joins a run, or corrects the one that is under way.
    Schedule(Schedule),
    /// Corrects the run's clock.
    Clock {
        now: f64,
    },
    Tier(Tier),
    LoadFailed {
        path: Name,
    },
    /// A press and a release at one instant, in design coordinates.
    Tap {
        at: glam::DVec2,
    },
    Pointer(crate::canvas::Pointer),
    /// The name is such as `Space`, `ArrowLeft` or `W`.
    Key {
        name: Name,
        down: bool,
    },
    Screen(crate::canvas::Screen),
    /// Sets a value of the store that the host and the scene share.
    Store {
        key: Name,
        value: Value,
    },
    State(GameState),
    /// Switches the Effects of this name on or off.
    Effect {
        name: Name,
        on: bool,
    },
    /// Runs the `message` hook of every script.
    Send {
        name: Name,
        value: Value,
    },
}
