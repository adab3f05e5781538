//! Text and fonts. The Chinese font is the one that `scripts/setup.sh` installs.

mod drawing;
mod export;
mod layout;
mod problems;

use crate::support::{Folder, entity};
use egui::FontDefinitions;
use image::RgbaImage;
use myrio_project::{Compiler, Project};
use myrio_runtime::{Flicks, World};

const NOTO_CJK: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

/// One of the fonts that come with egui.
fn egui_font(name: &str) -> Vec<u8> {
    FontDefinitions::default().font_data[name].font.to_vec()
}

/// A project with a screen of 256 × 256, and the fonts `mono.ttf` and `latin.ttf`.
fn project(entities: &[String]) -> Folder {
    let folder = Folder::project(entities);
    folder.write("project.ron", r#"Project(version: 1, screen: (256, 256), start: "main.scene.ron")"#);
    folder.write("mono.ttf", egui_font("Hack")).write("latin.ttf", egui_font("Ubuntu-Light"));
    folder
}

/// It also has `cjk.ttc`.
fn chinese_project(entities: &[String]) -> Folder {
    let folder = project(entities);
    folder.write("cjk.ttc", std::fs::read(NOTO_CJK).expect("scripts/setup.sh installs Noto CJK"));
    folder
}

/// In the middle of the screen.
fn label(id: &str, fields: &str) -> String {
    entity(id, &format!("Transform(position: (128, 128, 0)), Text({fields})"))
}

fn world_of(folder: &Folder) -> World {
    let project = Project::open(folder.path(), &myriorama::standard_registry()).unwrap();
    let mut world = World::new(&Compiler::default().compile(&project).bundle, project.registry()).unwrap();
    world.step(Flicks::ZERO);
    world
}

fn rendered(folder: &Folder, arguments: &str) -> RgbaImage {
    folder.run(&format!("render {arguments} --out .frame.png")).exits(0);
    image::load_from_memory(&folder.read(".frame.png")).unwrap().into_rgba8()
}

fn inked(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] > 127).count()
}
