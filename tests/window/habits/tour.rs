//! A walk through every panel, menu and inspector, in either language.

use super::catalogue::CHINESE;
use crate::support::Folder;
use crate::window::designer::{Designer, sample};
use egui::{Key, Modifiers, vec2};
use egui_phosphor::regular as icon;
use myrio_runtime::Registry;
use myriorama::app::Language;
use std::collections::HashSet;
use std::sync::LazyLock;

pub const SCRIPT: &str = "let speed = number(90);\n";
const GRAPH: &str = r#"Graph(version: 1, variables: {"速": Number(0), "跳": Trigger(), "飞": Boolean(false)}, layers: [(
    name: "底", any_position: (0, 240),
    states: [
        (name: "甲", motion: Clip("龙.glb#Idle"), position: (0, 0)),
        (name: "乙", motion: Clip("龙.glb#Fly"), position: (320, 0)),
    ],
    links: [(from: "甲", to: "乙", when: "速 > 5", fade: 0.2), (from: "乙", to: "甲", at: 1)],
)])"#;
const SCENE: &str = r#"Scene(version: 1, entities: [
    (id: "a", name: "龙", components: [Model(file: "龙.glb"), Animator(graph: "图.graph.ron")]),
    (id: "b", name: "箱"),
])"#;

/// What the dragon's file names, what the catalogue keeps, keys, and the names that new things get.
static NOT_TRANSLATED: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let dragon = std::fs::read(sample().join("art/dragon.glb")).unwrap();
    let dragon = String::from_utf8_lossy(&dragon);
    let names = dragon.split("\"name\":").skip(1).filter_map(|rest| rest.split('"').nth(1));
    let kept = CHINESE.values().flat_map(|text| text.split(['{', '}']).step_by(2));
    names
        .chain(kept)
        .chain(["Myriorama fortune flight ring toss runner sorter Delete Plus Minus fps graphs prefabs Blend Sub graph event range left"])
        .flat_map(words)
        .map(String::from)
        .collect()
});

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| word.len() > 2)
}

/// The texts on show that have English words, outside paths, colours and problems.
pub fn english_texts(designer: &Designer) -> Vec<String> {
    let is_english = |text: &String| {
        let pieces = text.split(' ').filter(|piece| !piece.trim_end_matches('.').contains(['.', '/', '#']));
        pieces.flat_map(words).any(|word| !NOT_TRANSLATED.contains(word))
    };
    let marks = [icon::WARNING, icon::WARNING_CIRCLE, ".ron, ", ".ron   "];
    let is_problem = |text: &String| marks.iter().any(|mark| text.contains(mark));
    designer.texts().into_iter().filter(|text| !is_problem(text)).filter(is_english).collect()
}

struct Tour<'a> {
    designer: Designer,
    language: Language,
    look: &'a mut dyn FnMut(&Designer),
}

impl Tour<'_> {
    /// `State {name}|甲` gives the placeholder a value, and `field:Light` the entry's context.
    fn name(&self, english: &str) -> String {
        let (pattern, value) = english.split_once('|').unwrap_or((english, ""));
        let (context, pattern) = pattern.split_once(':').unwrap_or(("", pattern));
        let chinese = CHINESE.get(&(context.into(), pattern.into())).filter(|_| self.language != Language::English);
        match chinese.map_or(pattern, |chinese| chinese).split(['{', '}']).collect::<Vec<_>>()[..] {
            [before, _, after] => format!("{before}{}{after}", self.name(value)),
            ref whole => whole.concat(),
        }
    }

    fn act(&mut self, act: impl FnOnce(&mut Designer) -> &mut Designer) -> &mut Self {
        (self.look)(act(&mut self.designer));
        self
    }

    fn click(&mut self, names: &[&str]) -> &mut Self {
        for name in names.iter().map(|name| self.name(name)).collect::<Vec<_>>() {
            self.act(|designer| designer.click(&name));
        }
        self
    }

    fn escape(&mut self) -> &mut Self {
        self.act(|designer| designer.press(Modifiers::NONE, Key::Escape))
    }

    /// Opens each menu, and closes it again.
    fn peek(&mut self, menus: &[&str]) -> &mut Self {
        menus.iter().for_each(|menu| _ = self.click(&[menu]).escape());
        self
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        self.act(|designer| designer.enter(text))
    }

    fn on_canvas(&self, state: &str) -> egui::Pos2 {
        self.designer.on_canvas(&self.name(&format!("State {{name}}|{state}")))
    }

    fn click_state(&mut self, state: &str) -> &mut Self {
        let at = self.on_canvas(state);
        self.act(|designer| designer.click_at(at))
    }

    fn scene(&mut self) {
        self.peek(&["File", "Edit", "Entity", "View", "Run", "Snapping", "Align and distribute", "New"]);
        self.click(&["Add", "Shape"]).escape().act(|designer| designer.press(Modifiers::COMMAND, Key::K)).escape();
        for tab in [
            "Game", "Code", "Table", "History", "Timeline", "Clips", "Terrain", "Host", "Debugger", "Problems",
            "Console", "Size", "Profiler",
        ] {
            self.click(&[&format!("{{name}} tab|{tab}")]);
        }
        self.click(&["{name} tab|Inspector", "{name} tab|Viewport", "Export", "Cancel"]);
        self.act(|designer| designer.right_click_at(designer.row("箱"))).click(&["Rename"]).escape();
        let registry = Registry::new();
        for table in registry.ids().map(|id| registry.table(id)).filter(|table| &*table.name != "Transform") {
            self.click(&["Add component", &format!("field:{}", table.name)]).peek(&["Edit"]);
            self.act(|designer| designer.press(Modifiers::COMMAND, Key::Z));
        }
        self.act(|designer| designer.holding(Modifiers::COMMAND, |designer| designer.select("龙")));
        self.act(|designer| designer.select("龙.glb")).click(&["Show tiles", "Show tiles"]);
    }

    fn timeline(&mut self) {
        self.act(|designer| designer.select("箱")).click(&["{name} tab|Timeline", "Animate {name}|箱"]);
        self.click(&["Add to clip", "Fields of {name}|field:Transform", "Track of {path}|Transform.position"])
            .peek(&["New clip"]);
        self.click(&["Tracks of {name}|箱"]);
        self.click(&["Record", "Curves", "Stop recording"]).peek(&["Easing"]);
        self.click(&["Entity", "Make prefab"]).peek(&["Overrides"]);
    }

    fn graph(&mut self) {
        self.act(|designer| designer.select("龙")).click(&["{name} workspace|Animate", "Show the whole graph"]);
        self.peek(&["Add variable"]).click(&["底"]).click_state("*").click_state("甲");
        let state = self.on_canvas("甲");
        self.act(|designer| designer.right_click_at(state)).escape();
        for action in ["Set a variable", "Set a field", "Spawn a prefab"] {
            self.click(&["Add to {title}|On enter", action]).act(|designer| designer.press(Modifiers::COMMAND, Key::Z));
        }
        for cue in ["Event", "Range", "Marker"] {
            self.click(&[cue]).enter("记");
        }
        let link = self.on_canvas("甲").lerp(self.on_canvas("乙"), 0.5) - vec2(0.0, 7.0);
        self.act(|designer| designer.click_at(link));
        self.designer.find(&self.name("Link strip"));
        self.click(&["Add to graph", "Comment"]).enter("注");
        for blend in ["Sub-graph", "Direct blend", "2D blend"] {
            self.click(&["Add to graph", blend]).enter(&"丙".repeat(blend.len()));
        }
        self.click(&["Open blend tree", "Add node", "Clip", "Jump", "Go to {name}|底"]);
    }

    fn play(&mut self) {
        self.click(&["Live preview", "Live preview", "Play", "Pause"]).peek(&["Save as test"]).click(&["Stop"]);
        self.peek(&["Attach to a game"]).act(|designer| designer.press(Modifiers::COMMAND, Key::K));
        self.enter("close project").click(&["Don't save"]);
        self.designer.find(&self.name("Recent projects"));
    }
}

/// `look` is called after each step.
pub fn take(language: Language, look: &mut dyn FnMut(&Designer)) {
    let folder = Folder::new();
    folder.write("project.ron", r#"Project(version: 1, name: "游", start: "景.scene.ron")"#);
    folder.write("景.scene.ron", SCENE).write("图.graph.ron", GRAPH);
    folder.write("龙.glb", std::fs::read(sample().join("art/dragon.glb")).unwrap());
    let mut designer = Designer::open(folder.path());
    (language != Language::English).then(|| designer.click("View").click("Language: 简体中文"));
    let mut tour = Tour { designer, language, look };
    tour.scene();
    tour.timeline();
    tour.graph();
    tour.play();
}
