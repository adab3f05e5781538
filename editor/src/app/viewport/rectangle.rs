//! The handles on a sprite's corners, sides and pivot.

use super::camera::Lens;
use super::snapping::{Guides, Magnet};
use crate::app::align::Bounds;
use crate::app::session::Session;
use crate::app::theme::tokens;
use egui::{Pos2, Rect, StrokeKind, Ui, Vec2};
use glam::{DAffine3, DVec2, DVec3};
use myrio_runtime::components::{Sprite, Transform};
use myrio_runtime::{Name, Value};

const GRIP: f32 = 7.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    /// By fractions of the image, from its bottom left.
    Edge(DVec2),
    Pivot,
}

/// The selected sprite, as it was at one moment.
pub struct Rectangle {
    id: Name,
    lens: Lens,
    world_from_local: DAffine3,
    parent_from_world: DAffine3,
    transform: Transform,
    /// The image's bottom left and top right corners.
    corners: (DVec2, DVec2),
    /// How much of its size comes from an Anchor.
    stretch: DVec2,
    pivot: DVec2,
    children: Vec<(Name, Transform)>,
}

fn round(value: DVec2, per_unit: f64) -> Value {
    ((value * per_unit).round() / per_unit).into()
}

impl Rectangle {
    pub fn new(session: &Session, lens: Lens) -> Option<Self> {
        let (world, entity) =
            (session.shown_world(), session.selected_entity().filter(|_| session.also_selected.is_empty())?);
        let (sprite, world_from_local) = (world.get::<Sprite>(entity)?, world.world_from_local(entity));
        let child = |child: &_| Some((world.id(*child)?.clone(), *world.get::<Transform>(*child)?));
        (world_from_local.inverse().is_finite() && !session.is_locked(entity)).then_some(Self {
            id: world.id(entity)?.clone(),
            lens,
            world_from_local,
            parent_from_world: world.world_from_parent(entity).inverse(),
            transform: *world.get::<Transform>(entity)?,
            corners: world.sprite_corners(entity, sprite),
            stretch: world.stretch(entity),
            pivot: sprite.pivot,
            children: world.children(Some(entity)).iter().filter_map(child).collect(),
        })
    }

    fn in_world(&self, grip: Grip) -> DVec3 {
        let ((low, high), part) = (self.corners, if let Grip::Edge(part) = grip { part } else { self.pivot });
        self.world_from_local.transform_point3((low + (high - low) * part).extend(0.0))
    }

    fn grips(&self) -> impl Iterator<Item = (Grip, Pos2)> {
        let parts =
            (0..9).filter(|cell| *cell != 4).map(|cell| DVec2::new(f64::from(cell % 3), f64::from(cell / 3)) / 2.0);
        parts
            .map(Grip::Edge)
            .chain([Grip::Pivot])
            .filter_map(|grip| Some((grip, self.lens.project(self.in_world(grip))?)))
    }

    /// The pivot is on top.
    pub fn grip_at(&self, pointer: Pos2) -> Option<Grip> {
        self.grips().filter(|(_, at)| at.distance(pointer) <= GRIP).last().map(|(grip, _)| grip)
    }

    pub fn paint(&self, ui: &Ui, lit: Option<Grip>) {
        let (painter, tokens) = (ui.painter_at(self.lens.rect), tokens(ui));
        for (grip, at) in self.grips() {
            let fill = if lit == Some(grip) { tokens.warning } else { tokens.on_accent };
            match grip {
                Grip::Pivot => _ = painter.circle(at, 5.0, tokens.accent, (2.0, fill)),
                Grip::Edge(_) => {
                    _ = painter.rect(
                        Rect::from_center_size(at, Vec2::splat(8.0)),
                        1,
                        fill,
                        (1.0, tokens.accent),
                        StrokeKind::Inside,
                    )
                }
            }
        }
    }

    /// The opposite side stays where it is. Moving the pivot leaves the picture and the children where they are.
    pub fn drag(
        &self,
        session: &mut Session,
        grip: Grip,
        [from, to]: [Pos2; 2],
        magnet: &Magnet,
        keeps_shape: bool,
    ) -> Guides {
        let (start, (low, high)) = (self.in_world(grip), self.corners);
        let free = self.lens.on_view_plane(to, start) - self.lens.on_view_plane(from, start);
        let (moved, guides) = magnet.adjust(start, Bounds::point(start), free);
        let (moved, span) = (self.world_from_local.inverse().transform_vector3(moved).truncate(), high - low);
        let (field, value, origin) = match grip {
            Grip::Pivot => {
                let reach =
                    self.lens.units_per_point(start) * f64::from(GRIP) / self.world_from_local.matrix3.x_axis.length();
                let wanted = self.pivot + moved / span;
                let half = (wanted * 2.0).round() / 2.0;
                let pivot = DVec2::select(
                    ((half - wanted) * span).abs().cmplt(DVec2::splat(reach)),
                    half,
                    (wanted * 1e3).round() / 1e3,
                );
                ("pivot", round(pivot, 1e3), low + span * pivot)
            }
            Grip::Edge(part) => {
                let outwards = part * 2.0 - 1.0;
                let mut factor = (1.0 + outwards * moved / span).max(DVec2::splat(0.01));
                if keeps_shape {
                    factor = DVec2::splat((factor * outwards.abs()).max_element());
                }
                let anchor = low + span * (1.0 - part);
                let size = ((span * factor).abs() - self.stretch).max(span.abs() * 0.01);
                // A stretch is shared equally by both sides, wherever the pivot is.
                let lopsided = self.stretch * span.signum() * (self.pivot - 0.5);
                ("size", round(size, 1e4), (anchor - lopsided) * (1.0 - factor))
            }
        };
        session.key_or_set(&self.id, "Sprite", field, value);
        let position = (self.parent_from_world * self.world_from_local).transform_point3(origin.extend(0.0));
        session.set_transform(&self.id, &Transform { position, ..self.transform });
        for (id, old) in self.children.iter().filter(|_| grip == Grip::Pivot) {
            session.set_transform(id, &Transform { position: old.position - origin.extend(0.0), ..*old });
        }
        guides
    }
}
