//! The whole editor, driven by pointer and key events. It draws its viewport, but to no window.

use crate::checking::{Shape as GraphShape, graph_text};
use crate::projects::{Folder, SCENE, Shape, sample, scene};
use crate::{Result, median, milliseconds, timed, waited};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};
use myrio_project::Project;
use myriorama::app::App;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

pub struct Editor {
    harness: Harness<'static, App>,
    device: wgpu::Device,
    /// The main thread's CPU time for each frame.
    frames: Vec<Duration>,
    /// Until its first frame was ready for the GPU, in wall time.
    pub opening: Duration,
    _unsaved: tempfile::TempDir,
}

impl Editor {
    pub fn open(folder: &Path) -> Result<Self> {
        let (began, first_frame) = (Instant::now(), Arc::new(OnceLock::new()));
        let (registry, mut device, noted) = (myriorama::standard_registry(), None, first_frame.clone());
        let project = Project::open(folder, &registry)?;
        let _unsaved = tempfile::tempdir()?;
        let folders = myriorama::UserFolders { imports: None, unsaved: Some(_unsaved.path().into()) };
        let builder = Harness::builder().with_size([1400.0, 900.0]).with_step_dt(1.0 / 60.0).with_max_steps(1);
        let harness = builder.wgpu().build_eframe(|creation| {
            device = creation.wgpu_render_state.as_ref().map(|state| state.device.clone());
            creation.egui_ctx.on_end_pass("opening", Arc::new(move |_| _ = noted.set(began.elapsed())));
            App::new(creation, Some(project), &registry, folders).expect("it has wgpu")
        });
        let opening = *first_frame.get().ok_or("there was no frame")?;
        Ok(Self { harness, opening, _unsaved, device: device.ok_or("there is no GPU adapter")?, frames: Vec::new() })
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU answers");
        self.harness.input_mut().events.extend(events);
        self.frames.push(timed(|| self.harness.step()).1);
        self
    }

    /// Until art is imported and the project is checked.
    pub fn settle(&mut self) -> &mut Self {
        while self.frame([]).harness.state().is_busy() {
            std::thread::sleep(Duration::from_millis(10));
        }
        self.frame([])
    }

    /// Of several with that name, the leftmost.
    fn find(&self, name: &str) -> Rect {
        let named = self.harness.query_all(By::new().label(name).include_labels());
        let named = named.filter(|node| node.accesskit_node().has_bounds()).map(|node| node.rect());
        named.min_by(|one, other| one.left().total_cmp(&other.left())).unwrap_or_else(|| panic!("there is no {name}"))
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> &mut Self {
        self.frame([Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }])
    }

    fn click_at(&mut self, at: Pos2) -> &mut Self {
        self.frame([Event::PointerMoved(at)]).button(at, true).button(at, false).settle()
    }

    fn click(&mut self, name: &str) -> &mut Self {
        self.click_at(self.find(name).center())
    }

    fn drag(&mut self, from: Pos2, step: Vec2) -> &mut Self {
        self.frame([Event::PointerMoved(from)]).button(from, true);
        (1..=10).for_each(|steps| _ = self.frame([Event::PointerMoved(from + step * steps as f32)]));
        self.button(from + step * 10.0, false).settle()
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.frame([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }))
    }

    fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |editor, letter| editor.frame([Event::Text(letter.into())]))
    }

    fn set(&mut self, label: &str, text: &str) -> &mut Self {
        let field = self.find(label).right_center() + Vec2::X * 30.0;
        self.click_at(field).key(Modifiers::COMMAND, Key::A).type_text(text).key(Modifiers::NONE, Key::Enter).settle()
    }

    fn scroll(&mut self, name: &str) -> &mut Self {
        let (unit, phase, modifiers) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, Modifiers::NONE);
        self.frame([Event::PointerMoved(self.find(name).center())]);
        (0..10).fold(self, |editor, _| {
            editor.frame([Event::MouseWheel { unit, delta: vec2(0.0, -4.0), phase, modifiers }])
        })
    }

    /// The state's box that is nearest to the middle of the graph's canvas.
    fn state(&self) -> Pos2 {
        let transform = self.harness.ctx.memory(|memory| memory.to_global.values().next().copied()).unwrap_or_default();
        let boxes = self.harness.query_all_by_label_contains("State S").map(|node| transform * node.rect().center());
        let middle = self.find("Graph canvas").center();
        boxes.min_by(|one, other| one.distance(middle).total_cmp(&other.distance(middle))).unwrap_or(middle)
    }

    fn steps(&self) -> usize {
        self.harness.state().project().map_or(0, |project| project.steps()[0].len())
    }

    fn is_idle(&mut self) -> bool {
        self.frame([Event::PointerGone]);
        (0..200).any(|_| !self.frame([]).harness.ctx.has_requested_repaint())
    }
}

/// Its label, the undo steps that it must add, and itself.
type Gesture = (&'static str, isize, fn(&mut Editor) -> &mut Editor);

const UNDO: Gesture = ("Undo that", -1, |editor| editor.key(Modifiers::COMMAND, Key::Z).settle());

const ON_SCENES: [Gesture; 10] = [
    ("Select in the viewport", 0, |editor| editor.click("Scene view")),
    ("Drag there", 1, |editor| editor.drag(editor.find("Scene view").center(), vec2(4.0, 1.0))),
    ("Search", 0, |editor| editor.click("Search the hierarchy").type_text("tree 50").key(Modifiers::NONE, Key::Enter)),
    ("Select in the hierarchy", 0, |editor| editor.click("Tree 150")),
    ("Edit a field", 1, |editor| editor.set("Position", "375")),
    UNDO,
    ("Duplicate", 1, |editor| editor.key(Modifiers::COMMAND, Key::D).settle()),
    UNDO,
    ("Scroll the hierarchy", 0, |editor| editor.scroll("Hierarchy background")),
    ("Zoom the viewport", 0, |editor| editor.scroll("Scene view")),
];

const ON_PREFABS: [Gesture; 3] = [
    ("Open an instance's prefab in place", 0, |editor| editor.click("Tree 0").key(Modifiers::NONE, Key::P).settle()),
    ("Edit the prefab there", 1, |editor| editor.click("Door").set("Position", "5")),
    UNDO,
];

const ON_GRAPHS: [Gesture; 5] = [
    ("Select a state", 0, |editor| editor.click_at(editor.state())),
    ("Drag it", 1, |editor| editor.drag(editor.state(), vec2(4.0, 1.0))),
    ("Edit a field", 1, |editor| editor.set("Speed", "2")),
    UNDO,
    ("Scroll", 0, |editor| editor.scroll("Graph canvas")),
];

fn with_graph(states: usize) -> Result<Folder> {
    let folder = Folder::with_scene(&scene(r#"(id: "hero", components: [Animator(graph: "a.graph.ron")])"#))?;
    folder.write("a.clip.ron", "Clip(version: 1, length: 1)")?;
    folder.write("a.graph.ron", graph_text(GraphShape::Sound, states)?).map(|()| folder)
}

fn report_gestures(gestures: &[Gesture], projects: Vec<(String, Folder)>) -> Result<()> {
    let mut rows = Vec::from_iter(gestures.iter().map(|(label, ..)| format!("| {label} |")));
    let (mut head, mut idle) = ("| Median and worst frame, ms |".to_owned(), "| Repaints when idle |".to_owned());
    for (name, folder) in &projects {
        let mut editor = Editor::open(folder.path())?;
        for ((label, steps, gesture), row) in gestures.iter().zip(&mut rows) {
            let before = editor.settle().steps();
            editor.frames.clear();
            if gesture(&mut editor).steps() != before.saturating_add_signed(*steps) {
                return Err(format!("{label} did not do what it should in {name}").into());
            }
            let worst = milliseconds(editor.frames.iter().copied().max().unwrap_or_default());
            *row += &format!(" {:.1}, {worst:.1} |", median(editor.frames.clone()));
        }
        head += &format!(" {name} |");
        idle += if editor.is_idle() { " no |" } else { " yes |" };
    }
    println!("{head}\n|---|{}\n{}\n{idle}\n", "--:|".repeat(projects.len()), rows.join("\n"));
    Ok(())
}

pub fn report_frames() -> Result<()> {
    let scenes = |shape: Shape| {
        [10_000, 100_000].map(|count| Ok((format!("{shape:?}, {count}"), Folder::with_scene(&shape.text(count))?)))
    };
    report_gestures(
        &ON_SCENES,
        [Shape::Instances, Shape::Grouped].into_iter().flat_map(scenes).collect::<Result<_>>()?,
    )?;
    report_gestures(&ON_PREFABS, scenes(Shape::Instances).into_iter().collect::<Result<_>>()?)?;
    let graphs = [100, 1000].map(|states| Ok((format!("{states} states"), with_graph(states)?)));
    report_gestures(&ON_GRAPHS, graphs.into_iter().collect::<Result<_>>()?)
}

/// How long a designer waits, in wall time.
pub fn report_waits() -> Result<()> {
    println!(
        "| Milliseconds to | Open | Have all art and problems | Save an edit | Play | Show a file's edit in play |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let large = |shape: Shape| Ok((format!("{shape:?}, 100000"), Folder::with_scene(&shape.text(100_000))?));
    let fortune = Folder::copy_of(&sample("fortune")).map(|folder| ("`fortune`".to_owned(), folder));
    for project in [large(Shape::Instances), large(Shape::Grouped), fortune] {
        let (name, folder) = project?;
        let (editor, settling) =
            waited(|| Editor::open(folder.path()).map(|mut editor| (editor.settle().opening, editor)));
        let (opening, mut editor) = editor?;
        editor.click("Scene view").key(Modifiers::COMMAND, Key::D).settle().frame([]);
        let wait_for = |editor: &mut Editor, key| {
            editor
                .device
                .poll(wgpu::PollType::wait_indefinitely())
                .map(|_| waited(|| _ = editor.key(Modifiers::COMMAND, key)).1)
        };
        let saving = wait_for(&mut editor, Key::S)?;
        if editor.steps() == 0 || editor.harness.state().project().is_none_or(|it| !it.unsaved().is_empty()) {
            return Err("nothing was saved".into());
        }
        let playing = wait_for(&mut editor, Key::P)?;
        let showing = time_to_show(&mut editor, &folder)?;
        let figures = [opening, settling, saving, playing, showing].map(|time| format!("{:.0}", milliseconds(time)));
        println!("| {name} | {} |", figures.join(" | "));
    }
    Ok(())
}

/// Writes a picture or a graph, and runs frames in real time until the playing world has it.
fn time_to_show(editor: &mut Editor, folder: &Folder) -> Result<Duration> {
    let is_generated = folder.path().join(SCENE).exists();
    let assets = editor.harness.state().playing().ok_or("nothing plays")?.assets();
    let (file, old) = assets
        .iter()
        .find(|(path, _)| path.ends_with(if is_generated { ".png" } else { ".graph.ron" }))
        .ok_or("no file")?;
    let (file, old) = (file.clone(), old.clone());
    editor.frame([]).frame([]).device.poll(wgpu::PollType::wait_indefinitely())?;
    match is_generated {
        true => folder.write(&file, crate::art::png(9, 0)?)?,
        false => folder.replace(&file, "(name: \"", "(speed: 1.5, name: \"")?,
    }
    // Each frame counts as 1/60 s or its own CPU time, so that a software GPU does not count.
    editor.frames.clear();
    let has_old = |app: &App| app.playing().is_none_or(|world| world.assets().iter().any(|(_, it)| it.is_same(&old)));
    while has_old(editor.frame([]).harness.state()) {
        (editor.frames.len() < 300).then_some(()).ok_or("the edit never showed")?;
    }
    Ok(editor.frames.iter().map(|time| Duration::from_secs_f64(1.0 / 60.0).max(*time)).sum())
}
