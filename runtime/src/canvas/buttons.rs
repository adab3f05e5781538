use crate::asset::{Handle, ImageAsset};
use crate::{Action, Color, Fields};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// What a finger or the mouse does, in design coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pointer {
    /// It goes down here.
    Press(DVec2),
    /// It moves to here while it is down.
    Drag(DVec2),
    /// It is let go here.
    Release(DVec2),
    /// The system has taken the touch away.
    Cancel,
}

/// Takes a tap on this entity's art, or its children's, at the moment of the press.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Tappable {
    /// While it is off, taps pass through to what is behind.
    pub enabled: bool,
    /// What a tap does. The entity's scripts also get their tap hook.
    pub on_tap: Vec<Action>,
}

impl Default for Tappable {
    fn default() -> Self {
        Self { enabled: true, on_tap: Vec::new() }
    }
}

/// Takes a tap that is pressed and let go on this entity's art, or its children's, and shows the press.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Button {
    /// While it is off, it looks disabled, and taps on it do nothing.
    pub enabled: bool,
    /// Multiplies it and its children while it is held.
    pub pressed_color: Color,
    /// Its size while it is held.
    #[field(min = 0, max = 4, precision = 2)]
    pub pressed_scale: f64,
    /// Replaces its Sprite's image while it is held.
    pub pressed_image: Handle<ImageAsset>,
    /// Multiplies it and its children while it is disabled.
    pub disabled_color: Color,
    /// Replaces its Sprite's image while it is disabled.
    pub disabled_image: Handle<ImageAsset>,
    /// What a tap does. The entity's scripts also get their tap hook.
    pub on_tap: Vec<Action>,
}

impl Default for Button {
    fn default() -> Self {
        Self {
            enabled: true,
            pressed_color: Color::from_bytes([0xcc, 0xcc, 0xcc, 0xff]),
            pressed_scale: 0.95,
            pressed_image: Handle::default(),
            disabled_color: Color::from_bytes([0x99, 0x99, 0x99, 0xff]),
            disabled_image: Handle::default(),
            on_tap: Vec::new(),
        }
    }
}

/// Takes a press on this entity's art, or its children's, and gives its scripts the drag and swipe hooks.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Draggable {
    /// Switching it off cancels a drag.
    pub enabled: bool,
    /// It also takes any press that nothing else does.
    pub anywhere: bool,
    /// How far the pointer must go within half a second to swipe, in design units.
    #[field(min = 1)]
    pub swipe_distance: f64,
}

impl Default for Draggable {
    fn default() -> Self {
        Self { enabled: true, anywhere: false, swipe_distance: 40.0 }
    }
}
