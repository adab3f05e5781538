//! Makes one pointer of the mouse and the first finger.

use myrio_runtime::canvas::Pointer;
use myrio_runtime::glam::DVec2;
use winit::event::{ElementState, MouseButton, Touch, TouchPhase, WindowEvent};

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Mouse,
    Finger(u64),
}

#[derive(Default)]
pub(crate) struct Pointing {
    cursor: DVec2,
    holder: Option<Holder>,
}

impl Pointing {
    /// `design_point` converts from the window's pixels.
    pub fn read(&mut self, event: &WindowEvent, design_point: impl Fn(DVec2) -> DVec2) -> Option<Pointer> {
        let (holder, phase, pixel) = match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = DVec2::new(position.x, position.y);
                (Holder::Mouse, TouchPhase::Moved, self.cursor)
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                let phase = if state == ElementState::Pressed { TouchPhase::Started } else { TouchPhase::Ended };
                (Holder::Mouse, phase, self.cursor)
            }
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                (Holder::Finger(id), phase, DVec2::new(location.x, location.y))
            }
            WindowEvent::Focused(false) => (self.holder?, TouchPhase::Cancelled, self.cursor),
            _ => return None,
        };
        let may_begin = phase == TouchPhase::Started && self.holder.is_none();
        if !may_begin && self.holder != Some(holder) {
            return None;
        }
        self.holder = matches!(phase, TouchPhase::Started | TouchPhase::Moved).then_some(holder);
        Some(match phase {
            TouchPhase::Started => Pointer::Press(design_point(pixel)),
            TouchPhase::Moved => Pointer::Drag(design_point(pixel)),
            TouchPhase::Ended => Pointer::Release(design_point(pixel)),
            TouchPhase::Cancelled => Pointer::Cancel,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_finger_counts_until_it_lifts() {
        let mut pointing = Pointing::default();
        let mut touch = |id, phase| {
            let (device_id, location) = (winit::event::DeviceId::dummy(), (1.0, 2.0).into());
            pointing
                .read(&WindowEvent::Touch(Touch { device_id, phase, location, force: None, id }), |pixel| pixel * 2.0)
        };
        let at = DVec2::new(2.0, 4.0);
        assert_eq!(touch(7, TouchPhase::Started), Some(Pointer::Press(at)));
        assert_eq!([touch(8, TouchPhase::Started), touch(8, TouchPhase::Ended)], [None; 2]);
        assert_eq!(touch(7, TouchPhase::Moved), Some(Pointer::Drag(at)));
        assert_eq!(touch(7, TouchPhase::Ended), Some(Pointer::Release(at)));
        assert_eq!(touch(8, TouchPhase::Started), Some(Pointer::Press(at)));
        assert_eq!(touch(8, TouchPhase::Cancelled), Some(Pointer::Cancel));
    }
}
