use super::Area;
use crate::{Choice, Entity, Fields, Name};
use glam::{DVec2, DVec3};

/// The rectangle whose edges an [`Anchor`] keeps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum AnchorFrame {
    /// What is visible and clear of notches and system bars.
    #[default]
    SafeArea,
    /// All that is visible.
    Screen,
    /// The parent's own rectangle.
    Parent {
        /// The size of the parent's Sprite that this was placed for. With 0, it follows only the parent's stretch.
        #[field(min = 0)]
        placed_for: DVec2,
    },
}

/// What an [`Anchor`] keeps to, across its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Horizontal {
    /// It moves as the left edge does.
    Left,
    /// It moves as the middle does.
    #[default]
    Centre,
    /// It moves as the right edge does.
    Right,
    /// It keeps to both edges, and its width changes.
    Stretch,
}

/// What an [`Anchor`] keeps to, up its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Vertical {
    /// It moves as the top edge does.
    Top,
    /// It moves as the middle does.
    #[default]
    Centre,
    /// It moves as the bottom edge does.
    Bottom,
    /// It keeps to both edges, and its height changes.
    Stretch,
}

/// Keeps an entity as far from an edge, on any screen, as it is on the design screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
pub struct Anchor {
    /// Whose edges it keeps to. The safe area is clear of notches and system bars.
    pub to: AnchorFrame,
    /// Stretch keeps to both sides, and makes it wider or narrower.
    pub horizontal: Horizontal,
    /// Stretch keeps to the top and the bottom, and makes it taller or shorter.
    pub vertical: Vertical,
}

impl Anchor {
    /// The point that it keeps to, in fractions of the frame from its bottom left.
    pub fn point(&self) -> DVec2 {
        let x = match self.horizontal {
            Horizontal::Left => 0.0,
            Horizontal::Centre | Horizontal::Stretch => 0.5,
            Horizontal::Right => 1.0,
        };
        let y = match self.vertical {
            Vertical::Bottom => 0.0,
            Vertical::Centre | Vertical::Stretch => 0.5,
            Vertical::Top => 1.0,
        };
        DVec2::new(x, y)
    }

    /// 1 along an axis on which it stretches, and otherwise 0.
    pub fn stretches(&self) -> DVec2 {
        DVec2::new((self.horizontal == Horizontal::Stretch).into(), (self.vertical == Vertical::Stretch).into())
    }

    /// How far it moves and how much it grows, when the frame's corners have moved by these amounts.
    pub(crate) fn response(&self, moved: Area) -> (DVec2, DVec2) {
        (moved.low + moved.size() * self.point(), moved.size() * self.stretches())
    }
}

/// Keeps an entity over another on the screen, even one that another camera draws. Its position is then an offset.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Follow {
    /// What it follows. While that is hidden or behind its camera, this entity is hidden.
    pub target: Option<Entity>,
    /// A bone of the target's Model or Skeleton. Empty for the target's origin.
    pub joint: Name,
    /// Added to the followed point, along the world's axes.
    #[field(precision = 2)]
    pub offset: DVec3,
}
