//! A picture of each panel at work. `UPDATE_SNAPSHOTS=1` takes them again, to be looked at before they are committed.

use super::designer::{Designer, sample};
use crate::support::{Folder, files_in};
use egui::{Key, Modifiers};
use egui_kittest::{SnapshotOptions, SnapshotResults, try_image_snapshot_options};

struct Album {
    _folder: Folder,
    designer: Designer,
    results: SnapshotResults,
}

impl Album {
    fn of(folder: Folder) -> Self {
        Self { designer: Designer::open(folder.path()), _folder: folder, results: SnapshotResults::new() }
    }

    fn of_the_sample() -> Self {
        let folder = Folder::new();
        files_in(&sample()).into_iter().for_each(|(path, bytes)| _ = folder.write(path.to_str().unwrap(), bytes));
        Self::of(folder)
    }

    fn take(&mut self, panel: &str, name: &str, prepare: impl FnOnce(&mut Designer) -> &mut Designer) {
        let picture = prepare(&mut self.designer).picture_of(&format!("{panel} panel"));
        // Drivers differ a little at the edges of things.
        let options = SnapshotOptions::new().threshold(4.0).max_failed_pixels(150).output_path("../tests/snapshots");
        self.results.add(try_image_snapshot_options(&picture, name, &options));
    }
}

#[test]
fn the_panels_that_edit() {
    let mut album = Album::of_the_sample();
    album.take("Viewport", "viewport", |designer| designer.select("Dragon"));
    album.take("Inspector", "inspector", |designer| designer);
    album.take("Graph", "graph", |designer| designer);
    album.take("Assets", "assets", |designer| designer);
    album.take("Inspector", "inspector-model", |designer| designer.select("dragon.glb"));
    album.take("Assets", "assets-tiles", |designer| designer.click("Show tiles"));
    album.take("Clips", "clips", |designer| designer.click_state("Jump").click("Clips tab").click("Event"));
    album.take("Code", "code", |designer| designer.press(Modifiers::COMMAND, Key::K).enter("sway"));
}

#[test]
fn the_panels_that_watch_play() {
    let mut album = Album::of_the_sample();
    album.take("Game", "game", |designer| {
        designer.click("Play").wait(40).click("Pause").click("Screen shape").click("Tall phone")
    });
    album.take("Debugger", "debugger", |designer| designer.click("Debugger tab"));
    album.take("Console", "console", |designer| designer.click("Console tab"));
}

#[test]
fn the_panels_of_a_scene_with_prefabs_and_keys() {
    let mut album = Album::of(super::layout::project());
    album.take("Inspector", "inspector-overrides", |designer| {
        designer.click("Expand Home").select("Door").set("Size", "64").click("Add component").click("Group")
    });
    album.take("Hierarchy", "hierarchy", |designer| {
        designer.click("Hide Apple in the editor").click("Lock Bean in the viewport")
    });
    album.take("Timeline", "timeline", |designer| {
        designer
            .select("Corn")
            .click("Timeline tab")
            .click("Animate Corn")
            .click("Record")
            .click_within("Timeline panel", 0.7, 0.17)
            .set("Position", "100")
    });
    album.take("History", "history", |designer| designer.click("History tab").press(Modifiers::COMMAND, Key::Z));
}

#[test]
fn the_panels_of_a_terrain() {
    let mut album = Album::of(super::terrain::with_scenario());
    album.take("Terrain", "terrain", |designer| designer.click("Terrain tab").click("Time into the run").enter("4"));
    album.take("Viewport", "depth", |designer| designer.click("Spread out the layers"));
    album.take("Host", "host", |designer| designer.click("Host tab").click("Play").wait(40).click("Pause"));
}

#[test]
fn a_data_table() {
    let (_folder, designer) = super::tables::open(6);
    Album { _folder, designer, results: SnapshotResults::new() }
        .take("Table", "table", |designer| designer.click("Column odds"));
}

#[test]
fn problems_in_the_light_theme() {
    let folder = super::layout::project();
    folder.write("lost.prefab.ron", r#"Prefab(version: 1, entities: [(id: "a", name: "Sign", components: [Sprite(image: "sign.png", colour: "red")])])"#);
    Album::of(folder).take("Problems", "problems", |designer| {
        designer.click("View").click("Switch light and dark").click("Problems tab")
    });
}
