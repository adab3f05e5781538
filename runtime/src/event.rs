//! What goes into a world and what comes out.

use crate::{Entity, Flicks, Name, Schedule, Value, components::Tier};
use serde::{Deserialize, Serialize};
use std::fmt;

/// What an [`Event`] reports, and so what its name and value mean.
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
    /// They have parted. The name is the other side's id.
    ContactEnd,
    /// Zones, or a trigger and a collider, have come to overlap. The name is the other side's id.
    TriggerEnter,
    /// They overlap no more. The name is the other side's id.
    TriggerExit,
    /// A script or an action told the host something.
    Message,
    /// The sound that it names is to play once. The value is its volume.
    Sound,
    /// It is to play until it is stopped.
    SoundLoop,
    /// The sound that it names is to stop.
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
    /// Whether it is about a scheduled item, whose id is then the name.
    pub fn is_of_item(self) -> bool {
        matches!(self, Self::ItemAppear | Self::ItemHide | Self::Item | Self::ItemUnplaced)
    }

    /// Whether it comes from a Terrain: its detectors, blocks, run or items.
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

/// Something that happened during a step. It prints as one line of a trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The exact instant on the world's clock, which may be before the end of the step.
    pub time: Flicks,
    /// [`Entity::NONE`] if it concerns none. It may have been destroyed since.
    pub entity: Entity,
    /// The entity's id, which outlives the entity.
    pub id: Name,
    /// Says what the name and the value mean.
    pub kind: EventKind,
    /// Such as that of the state, the clip's event or the message.
    pub name: Name,
    /// [`Value::None`] unless its kind gives it one.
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

/// Where a game stands. The host or a script sets it, and every script hears of a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameState {
    /// Waiting to begin. Time passes.
    Idle,
    /// Under way. A world begins in it.
    #[default]
    Playing,
    /// Teaching the player. Time passes.
    Tutorial,
    /// The round has ended. Time passes, and the next scene begins as `Playing`.
    Over,
    /// A player lets no time pass, but still gives it taps.
    Paused,
    /// The page or the window is out of sight. Only the host can set it.
    Background,
}

impl GameState {
    /// Each with its label.
    pub const ALL: [(&str, Self); 6] = [
        ("idle", Self::Idle),
        ("playing", Self::Playing),
        ("tutorial", Self::Tutorial),
        ("over", Self::Over),
        ("paused", Self::Paused),
        ("background", Self::Background),
    ];

    /// The word that events and scripts use.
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
    /// Sets a Number or Boolean variable of a graph.
    Set {
        /// The one with the Animator.
        entity: Name,
        /// As its graph names it.
        variable: Name,
        /// A number or a Boolean, to suit the variable.
        value: Value,
    },
    /// Fires a Trigger variable of a graph.
    Fire {
        /// The one with the Animator.
        entity: Name,
        /// As its graph names it.
        trigger: Name,
    },
    /// As [`World::cross_fade`](crate::World::cross_fade).
    CrossFade {
        /// The one with the Animator.
        entity: Name,
        /// One in a sub-graph goes by a path such as `Jump/Land`.
        state: Name,
        /// The length of the fade. At 0 it cuts.
        seconds: f64,
    },
    /// As [`World::travel`](crate::World::travel).
    Travel {
        /// The one with the Animator.
        entity: Name,
        /// Where the journey ends.
        state: Name,
    },
    /// As [`World::set_field`](crate::World::set_field).
    SetField {
        /// It must have the component already, unless that is a Visibility.
        entity: Name,
        /// A path such as `Transform.position.x`.
        field: Name,
        /// An entity may be given by its id, and an asset by its path.
        value: Value,
    },
    /// Chooses the theme of each Terrain that has one of this name.
    Theme {
        /// Refused if no Terrain has it.
        name: Name,
    },
    /// Says whether a friend helps on this run.
    Friend {
        /// Becomes `friend_help` of every Terrain.
        helps: bool,
    },
    /// Begins or joins a run, or corrects the one that is under way.
    Schedule(Schedule),
    /// Corrects the run's clock.
    Clock {
        /// In seconds, on the clock that the [`Schedule`] uses.
        now: f64,
    },
    /// As [`World::set_tier`](crate::World::set_tier).
    Tier(Tier),
    /// Has play go on without an asset: what uses it is not drawn, and Mounts fall back to a lower tier.
    LoadFailed {
        /// Of art, a sound or a prefab, from the project's root.
        path: Name,
    },
    /// A press and a release at one instant, in design coordinates.
    Tap {
        /// From the design screen's bottom left, with y up.
        at: glam::DVec2,
    },
    /// One part of a touch, for Buttons and Draggables, which tell a press from a release.
    Pointer(crate::canvas::Pointer),
    /// The name is such as `Space`, `ArrowLeft` or `W`.
    Key {
        /// Scripts get it in a `key` or `key_up` message.
        name: Name,
        /// False when it is let go. A repeat changes nothing.
        down: bool,
    },
    /// Tells of the real screen's size and insets, which Anchors and cameras follow.
    Screen(crate::canvas::Screen),
    /// Sets a value of the store that the host and the scene share.
    Store {
        /// Any text.
        key: Name,
        /// [`Value::None`] removes the key.
        value: Value,
    },
    /// Changes the game's state. A world only reports it; it is the host that stops time.
    State(GameState),
    /// Switches the Effects of this name on or off.
    Effect {
        /// The `name` field of the Effects.
        name: Name,
        /// One that is off plays on, but is not drawn.
        on: bool,
    },
    /// Runs the `message` hook of every script.
    Send {
        /// For scripts to tell messages apart by.
        name: Name,
        /// [`Value::None`] if the name says all.
        value: Value,
    },
}
