//! Keying, editing and trimming clips with mouse and keys.

mod any_edits;
mod eases;
mod windows;

use super::designer::Designer;
use crate::support::Folder;
use egui::{Key, Modifiers, Pos2, vec2};

const SCENE: &str = "main.scene.ron";
const SLIDE: &str = "slide.clip.ron";
const FADE: &str = "fade.clip.ron";
const SLIDE_TEXT: &str = r##"Clip(
    version: 1,
    length: 3,
    tracks: [
        (
            field: "Transform.position.x",
            keys: [
                (0, 375),
                (1, 575), // The far end.
                (2, 175),
            ],
        ),
        (
            field: "Sprite.color",
            keys: [
                (0, "#fff"),
                (1, "#f80"),
            ],
        ),
    ],
)
"##;
const FADE_TEXT: &str = r#"Clip(version: 1, tracks: [(field: "Sprite.color.a", keys: [(0, 1), (1, 0)])])"#;

/// A box in the middle of the design screen, and a lamp beside it.
fn project(animator: &str) -> Folder {
    let folder = Folder::new();
    folder.write("project.ron", r#"Project(version: 1, name: "keys", start: "main.scene.ron")"#);
    let scene = format!(
        r#"Scene(version: 1, entities: [
    (id: "box", name: "Box", components: [Transform(position: (375, 500, 0)), Sprite(size: (100, 100)){animator}]),
    (id: "lamp", name: "Lamp", components: [Transform(position: (100, 100, 0)), Light(kind: Point(range: 10)), Spin()]),
])"#
    );
    folder.write(SCENE, scene).write("spin.rhai", "let rate = 2.0;\n");
    folder
}

fn with_clips() -> Folder {
    let folder = project(r#", Animator(graph: "box.graph.ron")"#);
    let states = r#"(name: "Slide", motion: Clip("slide.clip.ron")), (name: "Fade", motion: Clip("fade.clip.ron"), by_code: true)"#;
    folder.write("box.graph.ron", format!("Graph(version: 1, layers: [(name: \"Base\", states: [{states}])])"));
    folder.write(SLIDE, SLIDE_TEXT).write(FADE, FADE_TEXT);
    folder
}

fn open(folder: &Folder, entity: &str) -> Designer {
    let mut designer = Designer::open(folder.path());
    designer.select(entity).click("Timeline tab");
    designer
}

/// A field's value every half second, as the saved project plays.
fn watch(folder: &Folder, field: &str, seconds: f64) -> Vec<f64> {
    let trace = folder.run(&format!("trace . --seconds {seconds} --fps 2 --watch {field}")).exits(0).json();
    trace.iter().filter(|line| line["event"] == "watch").map(|line| line["value"].as_f64().unwrap()).collect()
}

impl Designer {
    fn go_to(&mut self, seconds: &str) -> &mut Self {
        self.click("Playhead").enter(seconds)
    }

    fn x_key(&self, seconds: f64) -> Pos2 {
        self.find(&format!("Key of Box Transform.position.x at {seconds} s")).center()
    }

    fn double_click_at(&mut self, at: Pos2) -> &mut Self {
        self.wait(7).move_to(at).button(at, true).button(at, false).button(at, true).button(at, false).wait(3)
    }

    fn undo(&mut self) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::Z)
    }

    fn redo(&mut self) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::Y)
    }

    fn save(&mut self) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::S)
    }

    fn last_step(&self) -> Option<&str> {
        self.app().project().unwrap().undo_label()
    }

    #[track_caller]
    fn assert_wrote(&self, file: &str, part: &str) {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words(&self.text(file)).contains(part), "no {part} in {}", self.text(file));
    }
}

#[test]
fn one_button_and_a_recorded_drag_make_a_move_that_plays() {
    let folder = project("");
    let mut designer = open(&folder, "Box");
    let bare = designer.text(SCENE);
    let scene = designer.click("Animate Box").text(SCENE);
    let arrow = designer.within("Scene view", 0.5, 0.5) + vec2(50.0, 0.0);
    designer.click("Record").go_to("2").drag(arrow, arrow + vec2(60.0, 0.0));
    designer.assert_wrote(
        "clips/box.clip.ron",
        "length: 2, tracks: [ ( field: \"Transform.position\", keys: [ (0, (375, 500, 0), Auto), (2, (",
    );
    // The gizmo has gone along, and the inspector sets the same key.
    let dragged = designer.text("clips/box.clip.ron");
    assert_ne!(designer.drag(arrow + vec2(60.0, 0.0), arrow + vec2(90.0, 0.0)).text("clips/box.clip.ron"), dragged);
    designer.set("Position", "575").save();
    assert_eq!(designer.text(SCENE), scene);
    folder.run("check .").exits(0);
    assert_eq!(watch(&folder, "box/Transform.position.x", 1.5), [375.0, 406.25, 475.0, 543.75]);
    (0..4).for_each(|_| _ = designer.undo());
    assert_eq!((designer.text(SCENE), designer.last_step()), (bare, None));
    assert!(designer.sees("Animate Box"));
}

#[test]
fn recording_keys_scripts_members_and_switches_of_any_entity() {
    let folder = with_clips();
    let mut designer = open(&folder, "Box");
    let scene = designer.text(SCENE);
    designer.click("Record").go_to("1").click_field("Flip x").select("Lamp").set("Rate", "6").set("Range", "30").save();
    designer.assert_wrote(SLIDE, r#"field: "Sprite.flip_x", keys: [ (0, false), (1, true), ]"#);
    assert_eq!(watch(&folder, "lamp/Spin.rate", 1.0), [2.0, 4.0, 6.0]);
    assert_eq!(watch(&folder, "lamp/Light.kind.range", 1.0), [10.0, 20.0, 30.0]);
    assert_eq!(designer.text(SCENE), scene);
    designer.click("Stop recording").set("Intensity", "3");
    designer.assert_wrote(SCENE, "intensity: 3");
}

#[test]
fn an_instance_of_a_prefab_plays_a_clip_that_names_what_is_inside_it() {
    let folder = with_clips();
    let house = r#"(id: "house", name: "House", components: [Animator(graph: "box.graph.ron"), Sprite()]), (id: "door", name: "Door", parent: "house")"#;
    folder.write("house.prefab.ron", format!("Prefab(version: 1, entities: [{house}])"));
    folder.write(SCENE, r#"Scene(version: 1, entities: [(id: "one", name: "One", prefab: "house.prefab.ron")])"#);
    folder.write(
        SLIDE,
        r#"Clip(version: 1, tracks: [(entity: "door", field: "Transform.rotation.y", keys: [(0, 0), (2, 90)])])"#,
    );
    let mut designer = open(&folder, "One");
    designer.go_to("1").click("Add a key to Door Transform.rotation.y");
    designer.assert_wrote(SLIDE, "keys: [(0, 0), (1, 45), (2, 90)]");
    designer
        .click("Tracks of Door")
        .click("Add to clip")
        .click("Fields of Transform")
        .click("Track of Transform.scale");
    designer.assert_wrote(SLIDE, r#"entity: "door", field: "Transform.scale""#);

    // From outside the instance, it goes by its path.
    let outside = r#"(id: "box", name: "Box", components: [Animator(graph: "box.graph.ron"), Sprite()])"#;
    folder.write(
        "house.prefab.ron",
        format!("Prefab(version: 1, entities: [{}])", house.replace("Animator(graph: \"box.graph.ron\"), ", "")),
    );
    folder
        .write(SCENE, format!(r#"Scene(version: 1, entities: [(id: "one", prefab: "house.prefab.ron"), {outside}])"#));
    folder.write(
        SLIDE,
        r#"Clip(version: 1, tracks: [(entity: "one/door", field: "Transform.rotation.y", keys: [(0, 0)])])"#,
    );
    let mut designer = open(&folder, "Box");
    designer
        .click("Tracks of Door")
        .click("Add to clip")
        .click("Fields of Transform")
        .click("Track of Transform.scale");
    designer.assert_wrote(SLIDE, r#"entity: "one/door", field: "Transform.scale""#);
}

#[test]
fn a_gizmo_on_a_posed_entity_leaves_the_pose_out_of_the_scene_and_records_whole_turns() {
    let folder = with_clips();
    folder.write(SLIDE, r#"Clip(version: 1, tracks: [(field: "Transform.position.z", keys: [(0, 0), (2, 8)])])"#);
    let mut designer = open(&folder, "Box");
    let at = designer.within("Scene view", 0.5, 0.5);
    designer.go_to("1").press(Modifiers::NONE, Key::R).drag(at + vec2(0.0, -72.0), at + vec2(0.0, -144.0));
    designer.assert_wrote(SCENE, "Transform(position: (375, 500, 0), scale: (1, 2, 1))");
    let ring = [(72.0, 0.0), (0.0, -72.0), (-72.0, 0.0), (0.0, 72.0)].map(|(x, y)| at + vec2(x, y));
    designer.click("Record").press(Modifiers::NONE, Key::E).pull(ring[0], ring[1]).move_to(ring[2]).move_to(ring[3]);
    designer.button(ring[3], false).wait(2).assert_wrote(SLIDE, "(0, (0, 0, 0), Auto), (1, (0, 0, 270), Auto),");
}

#[test]
fn a_second_clip_gets_a_state_and_a_broken_one_says_why() {
    let folder = with_clips();
    folder.write(FADE, "Clip(version: 1, tracks: [");
    let mut designer = open(&folder, "Box");
    designer.click("New clip").enter("Hop").click("Key Transform.scale");
    designer.assert_wrote("box.graph.ron", r#"(name: "hop", motion: Clip("clips/hop.clip.ron")"#);
    designer.assert_wrote("clips/hop.clip.ron", "Transform.scale");
    assert!(designer.click("Open clip").click("fade").sees("fade.clip.ron:1"));
}

#[test]
fn the_inspector_marks_keyed_fields_and_shows_their_posed_values() {
    let folder = with_clips();
    let mut designer = Designer::open(folder.path());
    designer.select("Box");
    assert!(designer.sees("Show the keys of Transform.position") && !designer.sees("Key Transform.scale"));
    designer.click("Show the keys of Transform.position").go_to("0.5").click("Add a key to Transform.position");
    assert_eq!(designer.text(SLIDE), SLIDE_TEXT.replace("(1, 575)", "(0.5, 475),\n                (1, 575)"));
    assert_eq!(designer.click("Delete this key of Transform.position").text(SLIDE), SLIDE_TEXT);
    // Without recording, a keyed field still gets a key, since its own value is not what is seen.
    designer.set("Position", "400").click("Key Transform.scale");
    designer.assert_wrote(SLIDE, "(0.5, 400), (1, 575)");
    designer.assert_wrote(SLIDE, r#"field: "Transform.scale", keys: [ (0.5, (1, 1, 1), Auto), ]"#);
    assert_eq!(designer.text(SCENE).as_bytes(), folder.read(SCENE));
}

#[test]
fn scrubbing_and_playing_pose_the_viewport_and_change_nothing() {
    let folder = with_clips();
    let mut designer = open(&folder, "Box");
    let (centre, second) = (designer.within("Scene view", 0.5, 0.5), designer.x_key(1.0));
    let ruler = designer.find("Timeline ruler").top() + 4.0;
    designer.click("Play the preview").wait(37).click("Pause the preview");
    designer.drag(egui::pos2(designer.x_key(2.0).x, ruler), egui::pos2(second.x, ruler));
    assert!(designer.sees("Delete this key of Transform.position"));
    assert!(!designer.click_at(centre).sees("Flip x"), "the box has left the middle");
    designer.move_to(second).press(Modifiers::NONE, Key::Home);
    assert!(designer.click_at(centre + vec2(2.0, 2.0)).sees("Flip x"));
    assert_eq!(designer.save().last_step(), None);
    assert_eq!(folder.read(SLIDE), SLIDE_TEXT.as_bytes());
}

#[test]
fn undo_changes_only_the_clip_that_was_edited_and_shows_it() {
    let folder = with_clips();
    let mut designer = open(&folder, "Box");
    let (key, half_a_second) = (designer.x_key(1.0), (designer.x_key(1.0) - designer.x_key(0.0)) / 2.0);
    // Neither a click, a drag that comes back, nor one that is called off is a step.
    designer.click_at(key).pull(key, key + half_a_second).move_to(key).button(key, false).wait(2);
    designer.pull(key, key + half_a_second).press(Modifiers::NONE, Key::Escape).button(key, false).wait(2);
    assert_eq!((designer.last_step(), &*designer.text(SLIDE)), (None, SLIDE_TEXT));

    let moved = SLIDE_TEXT.replace("(1, 575)", "(1.5, 575)");
    assert_eq!(designer.drag(key, key + half_a_second).text(SLIDE), moved);
    designer.click("Open clip").click("fade");
    assert!(designer.sees("Key of Box Sprite.color.a at 1 s") && !designer.sees("Key of Box Transform"));
    assert!(designer.undo().sees("Key of Box Transform.position.x at 1 s"));
    assert_eq!((&*designer.text(SLIDE), &*designer.text(FADE), designer.last_step()), (SLIDE_TEXT, FADE_TEXT, None));
    assert!(designer.click("Open clip").click("fade").click("Graph tab").redo().sees("Transform.position.x at 1.5 s"));
    assert_eq!((designer.text(SLIDE), &*designer.text(FADE)), (moved, FADE_TEXT));
}

#[test]
fn a_box_of_keys_is_stretched_copied_pasted_and_deleted() {
    let folder = with_clips();
    let mut designer = open(&folder, "Box");
    let second = designer.x_key(1.0) - designer.x_key(0.0);
    let color = designer.find("Key of Box Sprite.color at 1 s").center();
    designer.drag(color + vec2(30.0, 30.0), designer.x_key(0.0) - vec2(12.0, 2.0));
    assert!(designer.sees("4 keys"));
    let edge = designer.find("End of the selection").center();
    // It passes over the key at 2 s, which is still there afterwards.
    designer.pull(edge, edge + second).move_to(edge - second / 2.0).button(edge - second / 2.0, false).wait(2);
    designer.assert_wrote(SLIDE, "(0, 375), (0.5, 575), // The far end. (2, 175),");
    let inside = designer.x_key(0.0) + second / 4.0;
    designer.drag(inside, inside + second).assert_wrote(SLIDE, "(1, 375), (1.5, 575),");
    designer.undo().drag(color + vec2(30.0, 30.0), inside - second / 4.0 - vec2(12.0, 2.0));
    designer.press(Modifiers::COMMAND, Key::C).go_to("3").move_to(color).press(Modifiers::COMMAND, Key::V);
    designer.assert_wrote(SLIDE, "(2, 175), (3, 375), (3.5, 575), ]");
    designer.assert_wrote(SLIDE, "length: 3.5");
    designer.press(Modifiers::NONE, Key::Delete).click("Track Box Sprite.color").press(Modifiers::NONE, Key::Delete);
    designer.assert_wrote(SLIDE, "(2, 175), ], ), ], )");
    assert!(designer.text(SCENE).contains("Box"));
    designer.double_click_at(designer.x_key(0.0) + second * 1.25);
    assert!(designer.sees("1 key") && designer.text(SLIDE).contains("(1.2"), "{}", designer.text(SLIDE));
    (0..5).for_each(|_| _ = designer.undo());
    assert_eq!((&*designer.text(SLIDE), designer.last_step()), (SLIDE_TEXT, None));
}

#[test]
fn easing_values_and_tangents_each_change_one_line() {
    let folder = with_clips();
    let mut designer = open(&folder, "Box");
    let changed = |designer: &Designer| {
        let text = designer.text(SLIDE);
        let lines = text.lines().zip(SLIDE_TEXT.lines()).filter(|(new, old)| new != old);
        lines.map(|(new, _)| new.trim().to_owned()).collect::<Vec<_>>()
    };
    designer.click_at(designer.x_key(1.0)).click("Easing").click("Ease in").click("Key value").enter("600");
    assert_eq!(changed(&designer), ["(1, 600, EaseIn), // The far end."]);
    designer.click("Curves").click("Track Box Transform.position.x");
    designer.click_at(designer.x_key(1.0));
    let handle = designer.find("Leaving tangent").center();
    designer.drag(handle, handle + vec2(0.0, -60.0)).save();
    assert!(
        matches!(&changed(&designer)[..], [line] if line.starts_with("(1, 600, Bezier((-0.3333, -")),
        "{:?}",
        changed(&designer)
    );
    let played = watch(&folder, "box/Transform.position.x", 2.0);
    assert!(played[1] < 480.0 && played[2] == 600.0 && played[3] > 470.0, "both handles have turned: {played:?}");
    let last = designer.undo().undo().undo().x_key(2.0);
    designer.drag(last, egui::pos2(last.x, designer.x_key(0.0).y));
    let [line] = &changed(&designer)[..] else { panic!("{:?}", changed(&designer)) };
    let value: f64 = line.strip_prefix("(2, ").unwrap().trim_end_matches("),").parse().unwrap();
    assert!((value - 375.0).abs() < 3.0, "{line}");
}

#[test]
fn events_and_ranges_are_added_and_dragged_in_the_timeline() {
    let folder = with_clips();
    let mut designer = open(&folder, "Box");
    let second = designer.x_key(1.0) - designer.x_key(0.0);
    designer
        .go_to("1")
        .click("Add to clip")
        .click("Event")
        .enter("bump")
        .click("Add to clip")
        .click("Range")
        .enter("hot");
    let event = designer.find("Event bump").center();
    designer.drag(event, event + second / 2.0);
    designer.assert_wrote(SLIDE, r#"events: [ (1.5, "bump"), ], ranges: [ (1, 1.6, "hot"), ]"#);
    designer.press(Modifiers::NONE, Key::Delete);
    assert!(!designer.text(SLIDE).contains("bump") && designer.text(SLIDE).contains("hot"));
}

#[test]
fn a_clip_keyed_from_frame_5_to_25_has_its_pause_trimmed_and_is_split() {
    let folder = windows::walker("Animator()");
    let art = folder.read("walker.gltf");
    let mut designer = open(&folder, "Walker");
    designer.click("Trim the pause");
    designer.assert_wrote("clips/walk.clip.ron", r#"source: "walker.gltf#Walk", window: (0.208333333, 1.041666667)"#);
    assert!(!designer.sees("Trim the pause") && designer.undo().sees("Trim the pause"));
    assert!(!designer.redo().save().sees("Trim the pause"));
    let mut world = windows::world(&folder);
    assert!((windows::joint_x(&mut world, 0.5) - 12.0).abs() < 1e-4, "it moves from its first instant");
    assert!((world.status(world.find("walker").unwrap())[0].current.seconds - 20.0 / 24.0).abs() < 1e-9);

    designer.go_to("0.5").click("Split at the playhead");
    designer.assert_wrote("clips/walk.clip.ron", "window: (0.208333333, 0.5)");
    designer.assert_wrote("clips/walk_2.clip.ron", "window: (0.5, 1.041666667)");
    designer.click("Open clip").click("walk_2");
    let [begin, end] = ["Begin of the clip", "End of the clip"].map(|name| designer.find(name).center());
    designer.drag(begin, begin.lerp(end, 0.36)).save();
    designer.assert_wrote("clips/walk_2.clip.ron", "window: (0.7, 1.041666667)");
    assert_eq!(folder.read("walker.gltf"), art);
    folder.run("check .").exits(0);
}

#[test]
fn only_what_is_seen_of_200_tracks_of_500_keys_is_drawn() {
    let folder = with_clips();
    let keys: String = (0..500).map(|key| format!("({}, {}), ", f64::from(key) / 10.0, key % 7)).collect();
    let tracks: String = (0..200)
        .map(|row| format!("(entity: \"e{row}\", field: \"Transform.position.x\", keys: [{keys}]),\n"))
        .collect();
    let entities: String = (0..200).map(|row| format!("(id: \"e{row}\", name: \"E{row}\"),\n")).collect();
    let scene = String::from_utf8(folder.read(SCENE)).unwrap();
    folder.write(SCENE, scene.replace("\n])", &format!("\n{entities}])")));
    folder.write(SLIDE, format!("Clip(version: 1, tracks: [\n{tracks}])"));
    let mut designer = open(&folder, "Box");
    let key = |row: u32, seconds: &str| format!("Key of E{row} Transform.position.x at {seconds} s");
    assert!(designer.sees(&key(1, "0")) && !designer.sees(&key(1, "0.1")) && !designer.sees("Tracks of E50"));
    designer.click_at(designer.find(&key(1, "0")).center()).click("Key value").enter("9");
    designer.assert_wrote(SLIDE, r#"(entity: "e1", field: "Transform.position.x", keys: [(0, 9), (0.1, 1),"#);
}
