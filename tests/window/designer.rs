//! Drives the whole editor as a designer does: widgets are found by their names, and get pointer and key events.

use egui::accesskit::{Action, Role};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};
use myrio_project::{FileKind, Project};
use myrio_runtime::Name;
use myriorama::{UserFolders, app::App};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

pub struct Designer {
    harness: Harness<'static, App>,
    held: Modifiers,
    pub device: wgpu::Device,
}

/// Stands for the user's settings file.
#[derive(Default)]
pub struct Memory(std::collections::HashMap<String, String>);

impl eframe::Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenes/flight")
}

pub fn stroke(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

/// Gives each frame the real time, counted from a moment.
struct WallClock(Instant, f64);

impl egui::Plugin for WallClock {
    fn debug_name(&self) -> &'static str {
        "wall clock"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.time = Some(self.1 + self.0.elapsed().as_secs_f64());
    }
}

impl Designer {
    pub fn open(folder: &Path) -> Self {
        Self::open_with(folder, Memory::default())
    }

    pub fn open_with(folder: &Path, storage: Memory) -> Self {
        Self::start(folder, storage, UserFolders::default())
    }

    /// Unsaved edits are kept in `unsaved`. Dropping it is then a crash.
    pub fn open_keeping(folder: &Path, unsaved: &Path) -> Self {
        Self::start(folder, Memory::default(), UserFolders { imports: None, unsaved: Some(unsaved.into()) })
    }

    fn start(folder: &Path, storage: Memory, folders: UserFolders) -> Self {
        let mut device = None;
        let (registry, storage) = (myriorama::standard_registry(), &*Box::leak(Box::new(storage)));
        let project = Project::open(folder, &registry).unwrap();
        let harness = Harness::builder().with_size([1400.0, 900.0]).with_step_dt(0.1).wgpu().build_eframe(|creation| {
            creation.storage = Some(storage);
            device = creation.wgpu_render_state.as_ref().map(|state| state.device.clone());
            App::new(creation, Some(project), &registry, folders).unwrap()
        });
        let mut designer = Self { harness, held: Modifiers::NONE, device: device.unwrap() };
        designer.wait(1).until(|designer| !designer.app().is_busy()).wait(2);
        designer
    }

    pub fn quit_into(&mut self, storage: &mut Memory) {
        eframe::App::save(self.harness.state_mut(), storage);
    }

    pub fn holding(&mut self, keys: Modifiers, act: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.held = keys;
        self.harness.event(Event::ModifiersChanged(keys));
        act(self).held = Modifiers::NONE;
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.wait(1)
    }

    /// Once all is drawn, and with the pointer out of the way.
    pub fn picture_of(&mut self, name: &str) -> image::RgbaImage {
        self.harness.event(Event::PointerGone);
        self.wait(20).until(|designer| !designer.app().is_busy()).wait(20);
        let (area, whole) = (self.find(name), self.harness.render().unwrap());
        image::imageops::crop_imm(
            &whole,
            area.left() as u32,
            area.top() as u32,
            area.width() as u32,
            area.height() as u32,
        )
        .to_image()
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.harness.event(Event::Paste(text.into()));
        self.wait(1)
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    /// The text that saving would write.
    pub fn text(&self, file: &str) -> String {
        self.app().project().unwrap().document(file).unwrap().text()
    }

    /// Each file that Myriorama uses, with what saving would write if it is text.
    pub fn work(&self) -> BTreeMap<String, String> {
        let project = self.app().project().unwrap();
        let text = |(file, kind): (&Name, FileKind)| {
            (file.to_string(), if kind.is_art() { String::new() } else { project.script(file).unwrap() })
        };
        project.files().map(text).collect()
    }

    /// The name and the place of all that can be clicked, and whether it has the focus.
    pub fn controls(&self) -> Vec<(String, Rect, bool)> {
        let all = self.harness.query_all_by(|node| node.has_bounds() && node.data().supports_action(Action::Click));
        all.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect(), node.is_focused())).collect()
    }

    pub fn follow_the_wall_clock(&mut self) {
        self.harness.ctx.add_plugin(WallClock(Instant::now(), self.harness.ctx.time()));
    }

    pub fn has_menu_open(&self) -> bool {
        egui::Popup::is_any_open(&self.harness.ctx)
    }

    /// What the last frame put on the clipboard.
    pub fn copied(&self) -> Option<String> {
        self.harness.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    }

    /// Whether the last frame asked for the window to close.
    pub fn is_closing(&self) -> bool {
        let mut commands = self.harness.output().viewport_output.values().flat_map(|viewport| &viewport.commands);
        commands.any(|command| *command == egui::ViewportCommand::Close)
    }

    /// In a single frame, and without waiting for anything.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        self
    }

    /// A frame is a tenth of a second.
    pub fn wait(&mut self, frames: usize) -> &mut Self {
        self.harness.run_steps(frames);
        // How long that takes must not change what a test sees.
        super::real::eventually("imports", || {
            (!self.app().is_importing()).then_some(()).or_else(|| {
                self.harness.run_steps(2);
                None
            })
        });
        self
    }

    pub fn sees(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    /// A field that has its label's name is left out, so that the name means the label.
    fn named<'a>(&'a self, name: &'a str) -> impl DoubleEndedIterator<Item = egui_kittest::Node<'a>> {
        let all = self.harness.query_all(By::new().label(name).include_labels());
        all.filter(|node| node.accesskit_node().data().labelled_by().is_empty())
    }

    /// The control that a screen reader gives this name.
    pub fn control(&self, name: &str) -> Rect {
        let mut all = self.harness.query_all_by_label(name).filter(|node| node.accesskit_node().role() != Role::Label);
        all.next_back().unwrap_or_else(|| panic!("no control is named {name:?}")).rect()
    }

    /// The role and the place of each control that a screen reader has no name for.
    pub fn unnamed_controls(&self) -> Vec<String> {
        let is_unnamed = |node: &egui_kittest::kittest::AccessKitNode| {
            let is_control = [Action::Focus, Action::Click].iter().any(|action| node.data().supports_action(*action));
            let name = if node.role() == Role::Label { node.value() } else { node.label() };
            is_control && !name.is_some_and(|name| name.contains(char::is_alphanumeric))
        };
        let unnamed = self.harness.query_all_by(is_unnamed);
        unnamed.map(|node| format!("{:?} at {:?}", node.accesskit_node().role(), node.rect())).collect()
    }

    /// All that is painted or spoken.
    pub fn texts(&self) -> Vec<String> {
        fn painted(shape: &egui::Shape) -> Vec<String> {
            match shape {
                egui::Shape::Text(text) => vec![text.galley.text().into()],
                egui::Shape::Vec(shapes) => shapes.iter().flat_map(painted).collect(),
                _ => Vec::new(),
            }
        }
        let spoken = self.harness.query_all_by(|_| true).filter_map(|node| node.accesskit_node().label());
        self.harness.output().shapes.iter().flat_map(|clipped| painted(&clipped.shape)).chain(spoken).collect()
    }

    /// As when the window is moved to another screen.
    pub fn set_pixels_per_point(&mut self, pixels: f32) -> &mut Self {
        self.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(pixels);
        self.wait(5)
    }

    pub fn screenshot(&mut self) -> image::RgbaImage {
        self.harness.render().unwrap()
    }

    /// All in one frame.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.wait(2)
    }

    pub fn is_typing(&self) -> bool {
        self.harness.ctx.text_edit_focused()
    }

    pub fn right_click_at(&mut self, pos: Pos2) -> &mut Self {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.move_to(pos).send([button(true), button(false)])
    }

    /// Of several with one name, the last drawn, which is the one in an open menu.
    pub fn find(&self, name: &str) -> Rect {
        self.named(name).next_back().unwrap_or_else(|| panic!("nothing is named {name:?}")).rect()
    }

    /// The graph's boxes, and a blend tree's nodes, are reported in spaces of their own.
    fn to_screen(&self, is_tree: bool) -> egui::emath::TSTransform {
        let is_it = |layer: &egui::LayerId| (layer.id == egui::Id::new("blend tree")) == is_tree;
        let transforms = self.harness.ctx.memory(|memory| memory.to_global.clone());
        transforms.into_iter().find(|(layer, _)| is_it(layer)).map(|(_, transform)| transform).unwrap_or_default()
    }

    pub fn on_canvas(&self, name: &str) -> Pos2 {
        self.to_screen(false) * self.find(name).center()
    }

    pub fn in_tree(&self, name: &str) -> Rect {
        self.to_screen(true) * self.find(name)
    }

    /// The output pin of the blend tree's node that shows these words.
    pub fn find_pin_beside(&self, words: &str) -> Pos2 {
        self.in_tree(words).right_center() + Vec2::X * 10.0
    }

    pub fn click_containing(&mut self, words: &str) -> &mut Self {
        let first = self.harness.query_all_by_label_contains(words).next().map(|node| node.rect().center());
        self.click_at(first.unwrap_or_else(|| panic!("nothing says {words:?}")))
    }

    pub fn click_within(&mut self, name: &str, x: f32, y: f32) -> &mut Self {
        self.click_at(self.within(name, x, y))
    }

    pub fn click_state(&mut self, name: &str) -> &mut Self {
        self.click_at(self.on_canvas(&format!("State {name}")))
    }

    /// Each link keeps a little to one side of the line between its two states.
    pub fn click_link(&mut self, from: &str, to: &str) -> &mut Self {
        let [from, to] = [from, to].map(|name| self.on_canvas(&format!("State {name}")));
        self.click_at(from.lerp(to, 0.5) + (to - from).normalized().rot90() * 7.0 * self.to_screen(false).scaling)
    }

    /// Waits for what another thread or process does.
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        super::real::eventually("the editor", || is_done(self.wait(1)).then_some(()));
        self
    }

    /// Of several with one name, the leftmost, which is in Hierarchy or Assets.
    pub fn row(&self, name: &str) -> Pos2 {
        self.named(name).map(|node| node.rect().center()).min_by(|one, other| one.x.total_cmp(&other.x)).unwrap()
    }

    /// A point in a widget, by fractions of its size.
    pub fn within(&self, name: &str, x: f32, y: f32) -> Pos2 {
        self.find(name).lerp_inside([x, y])
    }

    pub fn move_to(&mut self, position: Pos2) -> &mut Self {
        self.harness.event(Event::PointerMoved(position));
        self.wait(1)
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) -> &mut Self {
        self.harness.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: self.held });
        self.wait(1)
    }

    pub fn click_at(&mut self, position: Pos2) -> &mut Self {
        self.move_to(position).button(position, true).button(position, false).wait(3)
    }

    pub fn click(&mut self, name: &str) -> &mut Self {
        self.click_at(self.find(name).center())
    }

    pub fn select(&mut self, name: &str) -> &mut Self {
        self.click_at(self.row(name))
    }

    /// Leaves the button down.
    pub fn pull(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.move_to(from).button(from, true).move_to(from.lerp(to, 0.5)).move_to(to).wait(1)
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.pull(from, to).button(to, false).wait(2)
    }

    pub fn drag_row(&mut self, name: &str, to: Pos2) -> &mut Self {
        self.drag(self.row(name), to)
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.wait(3)
    }

    /// Replaces what is in the focused field.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::A).harness.event(Event::Text(text.into()));
        self.wait(1).press(Modifiers::NONE, Key::Enter)
    }

    /// Clicks the editor beside a label in the inspector.
    pub fn click_field(&mut self, label: &str) -> &mut Self {
        self.click_at(self.find(label).right_center() + Vec2::X * 30.0)
    }

    pub fn set(&mut self, label: &str, text: &str) -> &mut Self {
        self.click_field(label).enter(text)
    }

    pub fn link(&mut self, from: &str, to: &str) -> &mut Self {
        self.drag(self.on_canvas(&format!("Link from {from}")), self.on_canvas(&format!("State {to}")))
    }

    pub fn drop_file(&mut self, path: PathBuf) -> &mut Self {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
        self.wait(3)
    }

    pub fn ask_to_close(&mut self) -> &mut Self {
        self.harness
            .input_mut()
            .viewports
            .entry(egui::ViewportId::ROOT)
            .or_default()
            .events
            .push(egui::ViewportEvent::Close);
        self.wait(3)
    }
}
