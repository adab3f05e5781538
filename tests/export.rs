//! What `myrio export` writes, and what it leaves alone.

use crate::support::{Folder, entity, files_in, matte};

fn project() -> Folder {
    let folder = Folder::project(&[
        entity("hill", r#"Sprite(image: "hill.png")"#),
        entity("wall", r#"Transform(position: (9, 9, 1), scale: (8, 8, 8)), Model(file: "wall.gltf")"#),
    ]);
    folder.picture("hill.png", |x, y| [x as u8 * 16, y as u8 * 16, 0, 255]).square("wall.gltf", matte([1.0; 4]));
    folder
}

fn exported(folder: &Folder) -> impl PartialEq + std::fmt::Debug {
    folder.run("export . --out out").exits(0);
    files_in(&folder.path().join("out"))
}

#[test]
fn the_same_project_exports_to_the_same_bytes() {
    let (one, other) = (project(), project());
    other.picture("unused.png", |_, _| [9; 4]);
    let first = exported(&one);
    assert_eq!(first, exported(&other));
    // Now the bundle is inside the project.
    assert_eq!(first, exported(&one));
}

#[test]
fn a_bundle_draws_as_its_project_does() {
    let folder = project();
    for call in ["export . --out out", "render . --out project.png", "render out --out bundle.png"] {
        folder.run(call).exits(0);
    }
    assert_eq!(folder.read("project.png"), folder.read("bundle.png"));
}

#[test]
fn an_export_removes_only_what_the_last_one_wrote() {
    let (folder, fresh) = (project(), project());
    folder.run("export . --out out").exits(0);
    for folder in [&folder, &fresh] {
        folder.write("out/index.html", "mine").write("out/0123456789abcdef.bin", "mine too");
        folder.picture("hill.png", |_, _| [1, 2, 3, 255]);
    }
    assert_eq!(exported(&folder), exported(&fresh));
    assert_eq!(folder.read("out/index.html"), b"mine");
    assert_eq!(folder.read("out/0123456789abcdef.bin"), b"mine too");
}

#[test]
fn a_foreign_file_named_as_the_manifest_is_kept() {
    let folder = project();
    folder.write("out/bundle.ron", "my notes").run("export . --out out").exits(1).says("in the way");
    assert_eq!(folder.read("out/bundle.ron"), b"my notes");
}

#[test]
fn a_bundle_with_a_file_cut_short_is_refused() {
    let folder = project();
    folder.run("export . --out out").exits(0);
    let is_played = |file: &std::path::Path| file.extension().is_some_and(|ending| ending == "ron" || ending == "bin");
    for (file, bytes) in files_in(&folder.path().join("out")).into_iter().filter(|(file, _)| is_played(file)) {
        let file = format!("out/{}", file.display());
        folder.write(&file, &bytes[..bytes.len() / 2]).run("trace out --seconds 0").exits(1).says("out");
        folder.write(&file, bytes);
    }
}
