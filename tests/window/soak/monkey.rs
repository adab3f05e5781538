//! Random clicks, drags, keys and text. The editor must not panic, and undoing it all must restore every byte.

use crate::processes::setting;
use crate::support::{Folder, files_in};
use crate::window::designer::{Designer, sample, stroke};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use fastrand::Rng;
use std::collections::VecDeque;

/// These leave the project, open the system's dialogs, or would hide the others' names and places.
const OUT_OF_BOUNDS: [&str; 11] = [
    "New project",
    "Open project",
    "Close project",
    "Quit",
    "Import files",
    "Export",
    "Move to the trash",
    "Command palette",
    "Language",
    "Larger interface",
    "Smaller interface",
];
const TEXTS: [&str; 22] = [
    "0",
    "1",
    "-1",
    "0.5",
    "2",
    "90",
    "1e9",
    "-1e9",
    "1e-9",
    "1e308",
    "NaN",
    "inf",
    "",
    " ",
    "hero",
    "龙 甲",
    "a\"b\\c",
    "speed > 1 && !(",
    "#ff000080",
    "../up",
    "art/moved.svg",
    "blocks/new.prefab.ron",
];
const PLAIN_KEYS: [Key; 22] = {
    use Key::*;
    [Delete, Delete, Escape, Enter, F2, F5, F6, F7, F9, F10, W, E, R, T, F, H, L, P, X, Num2, ArrowLeft, ArrowUp]
};
const COMMAND_KEYS: [Key; 12] =
    [Key::Z, Key::Z, Key::Y, Key::D, Key::D, Key::G, Key::A, Key::S, Key::W, Key::F, Key::Num1, Key::Num2];
const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1400.0, 900.0));
/// Duplicating all, again and again, would only test the machine's memory.
const MOST_ENTITIES: usize = 2_000;

struct Monkey {
    designer: Designer,
    random: Rng,
    /// What to print if it panics.
    latest: VecDeque<String>,
}

impl Drop for Monkey {
    fn drop(&mut self) {
        std::thread::panicking().then(|| eprintln!("The last actions were: {:#?}", self.latest));
    }
}

fn is_out_of_bounds(name: &str) -> bool {
    OUT_OF_BOUNDS.iter().any(|start| name.starts_with(start))
}

impl Monkey {
    fn place(&mut self) -> (Pos2, String) {
        let mut controls = self.designer.controls();
        // The inspector and the hierarchy are where most edits are made.
        let inspector = WINDOW.with_min_x(1130.0).with_min_y(80.0);
        let hierarchy = WINDOW.with_max_x(230.0).with_min_y(80.0).with_max_y(390.0);
        let is_in_menu = self.designer.has_menu_open() && self.random.u8(..4) > 0;
        let area = self.random.choice([inspector, inspector, hierarchy, WINDOW, WINDOW]).filter(|_| !is_in_menu);
        controls.retain(|(_, rect, _)| area.unwrap_or(WINDOW).contains(rect.center()));
        controls.extend(controls.is_empty().then(|| (String::new(), WINDOW, false)));
        // The last drawn are those of an open menu.
        let from = if is_in_menu { controls.len().saturating_sub(16) } else { 0 };
        let (name, rect, _) = &controls[self.random.usize(from..controls.len())];
        let (rect, name) = if self.random.u8(..8) == 0 { (&WINDOW, "anywhere") } else { (rect, &**name) };
        (rect.lerp_inside([self.random.f32(), self.random.f32()]), name.into())
    }

    /// From one place to another, which for a click is the same.
    fn press(&mut self, [from, to]: [Pos2; 2], button: PointerButton, modifiers: Modifiers) {
        self.designer.frame([Event::ModifiersChanged(modifiers), Event::PointerMoved(from)]);
        let is_near = |rect: &Rect| rect.expand(6.0).contains(from);
        if !self.designer.controls().iter().any(|(name, rect, _)| is_near(rect) && is_out_of_bounds(name)) {
            let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
            if from == to {
                self.designer.frame([event(from, true), event(from, false)]);
            } else {
                self.designer.frame([event(from, true)]).frame([Event::PointerMoved(from.lerp(to, 0.5))]);
                self.designer.frame([Event::PointerMoved(to)]).frame([event(to, false)]);
            }
        }
        self.designer.frame([Event::ModifiersChanged(Modifiers::NONE)]);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) -> String {
        self.designer.frame(stroke(modifiers, key)).frame([]);
        format!("press {modifiers:?} {key:?}")
    }

    fn act(&mut self) -> String {
        let is_cornered = self
            .designer
            .controls()
            .iter()
            .any(|(name, _, has_focus)| (*has_focus && is_out_of_bounds(name)) || name == "Move to the trash");
        if is_cornered {
            return self.key(Modifiers::NONE, Key::Escape);
        }
        if self.designer.app().scene().unwrap().entities().count() > MOST_ENTITIES && !self.designer.is_typing() {
            self.stop_playing();
            return self.key(Modifiers::COMMAND, Key::Z);
        }
        let (at, name) = self.place();
        let held = [Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT].get(self.random.usize(..16)).copied();
        let held = held.unwrap_or_default();
        match self.random.u8(..100) {
            roll if roll < 85 && self.designer.is_typing() => {
                let text = self.random.choice(TEXTS).unwrap();
                self.designer.frame(stroke(Modifiers::COMMAND, Key::A)).frame([Event::Text(text.into())]);
                self.key(Modifiers::NONE, Key::Enter);
                format!("type {text:?}")
            }
            roll @ 0..56 => {
                let button = if roll < 4 { PointerButton::Secondary } else { PointerButton::Primary };
                (0..1 + u8::from(roll > 48)).for_each(|_| self.press([at; 2], button, held));
                format!("click {name} at {at} with {button:?} {held:?}, twice: {}", roll > 48)
            }
            56..76 => {
                let near = (at + vec2(self.random.f32() - 0.5, self.random.f32() - 0.5) * 160.0, "nearby".into());
                let (to, target) = if self.random.bool() { near } else { self.place() };
                self.press([at, to], PointerButton::Primary, held);
                format!("drag {name} at {at} to {target} at {to} with {held:?}")
            }
            76..80 => {
                let (unit, delta) = (egui::MouseWheelUnit::Point, vec2(0.0, (self.random.f32() - 0.5) * 900.0));
                let wheel = Event::MouseWheel { unit, delta, modifiers: held, phase: egui::TouchPhase::Move };
                self.designer.frame([Event::PointerMoved(at)]).frame([wheel]);
                format!("scroll {delta} over {name} at {at}")
            }
            80..83 => {
                let event = self.random.choice([Event::Copy, Event::Cut]).unwrap();
                let copied = self.designer.frame([event.clone()]).copied().unwrap_or_default();
                self.designer.frame([Event::Paste(copied)]).frame([]);
                format!("{event:?} and paste")
            }
            83..92 => {
                let key = self.random.choice(PLAIN_KEYS).unwrap();
                self.key(Modifiers::NONE, key)
            }
            _ => {
                let key = self.random.choice(COMMAND_KEYS).unwrap();
                self.key(Modifiers::COMMAND, key)
            }
        }
    }

    fn steps(&self) -> usize {
        self.designer.app().project().unwrap().steps()[0].len()
    }

    fn close_all(&mut self) {
        (0..3).for_each(|_| _ = self.key(Modifiers::NONE, Key::Escape));
    }

    fn command(&mut self, name: &str) {
        self.close_all();
        self.designer.press(Modifiers::COMMAND, Key::K).enter(name);
    }

    /// Undo waits for that.
    fn stop_playing(&mut self) {
        while self.designer.app().playing().is_some() {
            self.key(Modifiers::NONE, Key::F5);
        }
    }
}

#[test]
fn a_monkey_breaks_nothing_and_undo_restores_every_file() {
    let folder = Folder::copy_of(&sample());
    let (before, random) = (files_in(folder.path()), Rng::with_seed(setting("MYRIO_SEED", 1)));
    let mut monkey = Monkey { designer: Designer::open(folder.path()), random, latest: VecDeque::new() };
    // Most of a frame would go on pixels that nobody looks at.
    monkey.designer.set_pixels_per_point(0.34);
    let (rounds, mut edits) = (setting("MYRIO_ROUNDS", 200), 0);
    for count in 1..=rounds {
        // It closes and squeezes panels, and leaves the game playing.
        if count % 150 == 0 {
            monkey.command("reset the layouts");
            monkey.stop_playing();
        }
        let (steps, action) = (monkey.steps(), monkey.act());
        edits += u64::from(monkey.steps() > steps);
        monkey.latest.push_back(format!("{count}: {action}"));
        monkey.latest.drain(..monkey.latest.len().saturating_sub(12));
    }
    monkey.close_all();
    monkey.stop_playing();
    monkey.command("save");
    let steps = monkey.steps();
    println!("Of {rounds} actions, {edits} made an edit, and {steps} steps are left to undo.");
    assert!(edits >= rounds / 100, "the monkey must not get stuck");
    (0..steps).for_each(|_| _ = monkey.designer.frame(stroke(Modifiers::COMMAND, Key::Z)));
    monkey.command("save");

    let mut after = files_in(folder.path());
    // New scripts and shaders are written at once, for other editors to open, and undo leaves them.
    after.retain(|file, _| before.contains_key(file) || file.extension().is_none_or(|it| it != "rhai" && it != "wgsl"));
    let differing =
        Vec::from_iter(before.keys().chain(after.keys()).filter(|file| before.get(*file) != after.get(*file)));
    assert!(differing.is_empty(), "{differing:?} differ, and the editor shows {:?}", monkey.designer.texts());
}
