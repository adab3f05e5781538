//! Plays a Myriorama world in a window.

mod screen;

use myrio_runtime::{Flicks, Value, World};
use screen::Screen;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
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
/// Scripts get a `tap` message with the point in design coordinates, and a `key` message with the key's name.
pub fn play(world: World, after_step: impl FnMut(&mut World)) -> Result<(), Error> {
    let mut player = Player { world, after_step, screen: None, last_frame: None, pointer: [0.0; 2], failure: None };
    EventLoop::new().map_err(window_error)?.run_app(&mut player).map_err(window_error)?;
    player.failure.map_or(Ok(()), Err)
}

struct Player<F> {
    world: World,
    after_step: F,
    screen: Option<Screen>,
    last_frame: Option<Instant>,
    pointer: [f64; 2],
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
            WindowEvent::CursorMoved { position, .. } => self.pointer = position.into(),
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                screen
                    .design_point(self.pointer, self.world.settings())
                    .into_iter()
                    .for_each(|point| self.world.send("tap", Value::Vec2(point)));
            }
            WindowEvent::RedrawRequested => {
                let now = Instant::now();
                let elapsed = self.last_frame.replace(now).map_or(Flicks::ZERO, |last| (now - last).into());
                self.world.step(elapsed.min(LONGEST_FRAME));
                (self.after_step)(&mut self.world);
                screen.show(&self.world);
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
