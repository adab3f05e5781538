//! Plays a Myriorama world in a window.

mod pointing;
mod screen;

use myrio_runtime::{Flicks, Input, World, canvas, limits};
use pointing::Pointing;
use screen::Screen;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};

/// After a stall, a live host drops wall time. It never drops ticks.
pub const LONGEST_FRAME: Flicks = Flicks(Flicks::SECOND.0 / 4);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a window cannot be opened: {0}")]
    Window(String),
    #[error(transparent)]
    Gpu(#[from] myrio_render::Error),
}

fn window_error(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}

/// Plays until the window is closed or Escape is pressed. `after_step` sees each frame's events, and may drive the world.
///
/// The world gets the window's size and the mouse or finger as inputs, and scripts a `key` message with the key's name.
pub fn play(world: World, after_step: impl FnMut(&mut World)) -> Result<(), Error> {
    let mut player = Player {
        world,
        after_step,
        screen: None,
        last_frame: None,
        pointing: Pointing::default(),
        size: None,
        failure: None,
    };
    EventLoop::new().map_err(window_error)?.run_app(&mut player).map_err(window_error)?;
    player.failure.map_or(Ok(()), Err)
}

struct Player<F> {
    world: World,
    after_step: F,
    screen: Option<Screen>,
    last_frame: Option<Instant>,
    pointing: Pointing,
    /// What the world was last told.
    size: Option<[f64; 2]>,
    failure: Option<Error>,
}

impl<F: FnMut(&mut World)> ApplicationHandler for Player<F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Screen::open(events, &self.world) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => {
                self.failure = Some(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: winit::window::WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key, state: ElementState::Pressed, repeat: false, .. },
                ..
            } => match logical_key {
                Key::Named(NamedKey::Escape) => events.exit(),
                Key::Named(named) => self.world.send("key", format!("{named:?}")),
                Key::Character(text) => self.world.send("key", text.to_uppercase()),
                _ => {}
            },
            WindowEvent::RedrawRequested => {
                let size = screen.size().to_array().map(|side| f64::from(side.min(limits::IMAGE_SIDE)));
                if self.size.replace(size) != Some(size) {
                    self.world.schedule(self.world.time(), Input::Screen(canvas::Screen::new(size[0], size[1])));
                }
                let now = Instant::now();
                let elapsed = self.last_frame.replace(now).map_or(Flicks::ZERO, |last| (now - last).into());
                self.world.step(elapsed.min(LONGEST_FRAME));
                (self.after_step)(&mut self.world);
                screen.show(&self.world);
            }
            other => {
                let design_point = |pixel| self.world.design_point(screen.size().as_dvec2(), pixel);
                // It is applied to the frame that was on show.
                if let Some(pointer) = self.pointing.read(&other, design_point) {
                    self.world.schedule(self.world.time(), Input::Pointer(pointer));
                }
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
