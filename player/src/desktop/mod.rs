//! Plays a game in a window.

mod files;
mod pointing;
mod screen;
mod speaker;

pub use files::Files;
pub use speaker::Speaker;

use crate::display::Display;
use crate::{Error, Game, Notice, window_error};
use myrio_runtime::{Flicks, Input, Name, Registry, World, canvas};
use pointing::Pointing;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey, PhysicalKey};
use winit::window::Window;

/// A display that is lost sooner than this after it was opened is not going to work.
const SHORTEST_LIFE: Duration = Duration::from_secs(1);

/// Plays one world. `after_step` sees each frame's events, and may drive it.
pub fn play(world: World, mut after_step: impl FnMut(&mut World)) -> Result<(), Error> {
    play_game(Game::of_world(world), Vec::new(), |game, _| game.world_mut().into_iter().for_each(&mut after_step))
        .map(drop)
}

/// Plays the export in a folder, from its start scene.
pub fn play_export(
    folder: &std::path::Path,
    registry: &Registry,
    mut after_step: impl FnMut(&mut Game, &[Notice]),
) -> Result<(), Error> {
    let mut files = Files::new(folder);
    let (game, notices) = files.launch(registry, Default::default(), &[], "".as_ref())?;
    play_game(game, notices, |game, notices| {
        after_step(game, notices);
        files.serve(game);
    })
    .map(drop)
}

/// Plays until the window is closed or Escape is pressed. `earlier` are notices that have been taken from the game.
///
/// The game gets the window's size, the mouse or finger and the keys as inputs. It is given back, as it ended.
pub fn play_game(
    mut game: Game,
    earlier: Vec<Notice>,
    after_step: impl FnMut(&mut Game, &[Notice]),
) -> Result<Game, Error> {
    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    game.set_clock(|| BEGAN.elapsed().as_secs_f64());
    let (window, display, last_frame, pointing, keys, size, speaker, failure) = Default::default();
    let mut player = Player {
        game,
        after_step,
        notices: earlier,
        window,
        display,
        last_frame,
        pointing,
        keys,
        size,
        speaker,
        failure,
    };
    EventLoop::new().map_err(window_error)?.run_app(&mut player).map_err(window_error)?;
    player.failure.map_or(Ok(player.game), Err)
}

struct Player<F> {
    game: Game,
    after_step: F,
    notices: Vec<Notice>,
    window: Option<Arc<Window>>,
    /// With when it was opened.
    display: Option<(Display, Instant)>,
    last_frame: Option<Instant>,
    pointing: Pointing,
    /// Those that are down, with the names that they went down under.
    keys: HashMap<PhysicalKey, Name>,
    /// What the game was last told.
    size: Option<[u32; 2]>,
    speaker: Speaker,
    failure: Option<Error>,
}

impl<F: FnMut(&mut Game, &[Notice])> Player<F> {
    fn step(&mut self) {
        let now = Instant::now();
        self.game.step(self.last_frame.replace(now).map_or(Flicks::ZERO, |last| (now - last).into()));
        self.notices.append(&mut self.game.take_notices());
        (self.after_step)(&mut self.game, &self.notices);
        for notice in self.notices.drain(..) {
            if let Notice::Sound(cue) = notice {
                self.speaker.obey(cue);
            }
        }
    }

    fn frame(&mut self, events: &ActiveEventLoop, window: &Arc<Window>) -> Result<(), Error> {
        window.request_redraw();
        let size = screen::size_of(window).to_array();
        if self.size.replace(size) != Some(size) {
            self.game.input(Input::Screen(canvas::Screen::new(size[0].into(), size[1].into())))?;
        }
        self.step();
        if let Some((lost, opened)) = self.display.take_if(|(display, _)| display.loss().is_some())
            && opened.elapsed() < SHORTEST_LIFE
        {
            return Err(window_error(lost.loss().cloned().unwrap_or_default()));
        }
        let (display, _) = match &mut self.display {
            Some(open) => open,
            none => none.insert((screen::open_display(events, window)?, Instant::now())),
        };
        display.show(&mut self.game, size);
        Ok(())
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: Error) {
        self.failure.get_or_insert(error);
        events.exit();
    }
}

impl<F: FnMut(&mut Game, &[Notice])> ApplicationHandler for Player<F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match screen::open_window(events, self.game.settings()) {
            Ok(window) => self.window.insert(window).request_redraw(),
            Err(error) => self.fail(events, error),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: winit::window::WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key: Key::Named(NamedKey::Escape), .. }, ..
            } => events.exit(),
            WindowEvent::KeyboardInput { event, .. } => {
                // Shift may come or go while it is held, and change what it types.
                let held = self.keys.remove(&event.physical_key);
                let name = held.or_else(|| match &event.logical_key {
                    Key::Named(named) => Some(format!("{named:?}").into()),
                    Key::Character(text) => Some(text.to_uppercase().into()),
                    _ => None,
                });
                let Some(name) = name else { return };
                self.keys.extend(event.state.is_pressed().then(|| (event.physical_key, name.clone())));
                (!event.repeat).then(|| self.game.input(Input::Key { name, down: event.state.is_pressed() }));
            }
            WindowEvent::Occluded(is_hidden) => {
                self.game.set_hidden(is_hidden);
                self.step();
            }
            WindowEvent::RedrawRequested => {
                self.frame(events, &window).unwrap_or_else(|error| self.fail(events, error))
            }
            other => {
                let Some(world) = self.game.world() else { return };
                // It is applied to the frame that was on show.
                let pointer =
                    self.pointing.read(&other, |pixel| world.design_point(screen::size_of(&window).as_dvec2(), pixel));
                pointer.into_iter().for_each(|pointer| _ = self.game.input(Input::Pointer(pointer)));
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.display, self.window) = (None, None);
    }
}
