//! What `myrio render` draws. The screen is 64 × 64 and black, and pixels are counted from its top left.

mod canvas;
mod light;
mod materials;
mod shaders;
mod shapes;

use crate::support::{Folder, child, entity, matte, square, unlit};
use image::RgbaImage;
use serde_json::json;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

struct Frame(RgbaImage);

impl Frame {
    fn of(folder: &Folder) -> Self {
        Self::at(folder, 0.0)
    }

    fn at(folder: &Folder, seconds: f64) -> Self {
        assert_eq!(folder.run("check .").exits(0).out, "");
        Self::rendered(folder, &format!(". --time {seconds}"))
    }

    fn rendered(folder: &Folder, arguments: &str) -> Self {
        folder.run(&format!("render {arguments} --out frame.png")).exits(0);
        Self(image::load_from_memory(&folder.read("frame.png")).unwrap().into_rgba8())
    }

    #[track_caller]
    fn has(&self, at: (u32, u32), expected: [u8; 3]) -> &Self {
        let found = self.0[at].0;
        let is_near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 3);
        assert!(is_near && found[3] == 255, "{at:?} is {found:?}, and should be {expected:?}");
        self
    }
}

/// The components of a square of side 32, halfway up the screen.
fn patch(x: i32, z: i32, fields: &str) -> String {
    format!("Transform(position: ({x}, 32, {z})), Sprite(size: (32, 32), {fields})")
}

/// It sees from -2 to 2 at z = 0, so `square.gltf` fills the middle half.
fn camera_3d() -> String {
    entity("eye", "Transform(position: (0, 0, 2)), Camera(projection: Perspective(fov: 90))")
}

fn model(id: &str, transform: &str, file: &str) -> String {
    entity(id, &format!(r#"Transform({transform}), Model(file: "{file}.gltf")"#))
}

/// A white square where `square.gltf` would be, with more components.
fn card(id: &str, position: &str, more: &str) -> String {
    entity(
        id,
        &format!("Transform(position: ({position}), rotation: (90, 0, 0)), Shape(kind: Plane(size: (2, 2))), {more}"),
    )
}

/// Under it, whatever is not metal shows its own colour.
fn white_light() -> String {
    entity("ambient", "Light(kind: Ambient)")
}

fn quarters(x: u32, y: u32) -> [u8; 4] {
    [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [200, 100, 50, 255]][(x / 8 + y / 8 * 2) as usize]
}

#[test]
fn a_sprite_is_upright_and_keeps_its_srgb_bytes() {
    let folder = Folder::project(&[entity("a", &patch(32, 0, r#"image: "a.png""#))]);
    let frame = Frame::of(folder.picture("a.png", quarters));
    frame.has((20, 20), RED).has((44, 20), GREEN).has((20, 44), BLUE).has((44, 44), [200, 100, 50]);
    frame.has((15, 32), BLACK).has((16, 16), RED);
}

#[test]
fn alpha_blends_premultiplied_in_gamma_space() {
    let folder = Folder::project(&[
        entity("back", &patch(32, 0, r##"color: "#0000ff""##)),
        entity("front", &patch(32, 1, r#"image: "a.png""#)),
        entity("glow", &patch(60, 2, r##"color: "#004000", blend: Add"##)),
    ]);
    // The green of the clear pixels would bleed into the edge if it were filtered unmultiplied.
    let frame = Frame::of(folder.picture("a.png", |x, _| if x < 8 { [255, 0, 0, 128] } else { [0, 255, 0, 0] }));
    frame.has((20, 32), [128, 0, 127]).has((31, 32), [96, 0, 159]).has((40, 32), BLUE).has((46, 32), [0, 64, 255]);
}

#[test]
fn a_larger_z_is_nearer_and_ties_go_in_file_order() {
    let folder = Folder::project(&[
        entity("near", &patch(16, 5, r##"color: "#ff0000""##)),
        entity("far", &patch(32, 1, r##"color: "#00ff00""##)),
        entity("later", &patch(56, 1, r##"color: "#0000ff""##)),
    ]);
    Frame::of(&folder).has((24, 32), RED).has((36, 32), GREEN).has((44, 32), BLUE);
}

#[test]
fn layers_put_2d_behind_and_over_3d() {
    let flat = |layer| {
        let components = format!(
            "Transform(position: (32, 32, 0)), Camera(projection: Orthographic(height: 64)), Layer(number: {layer})"
        );
        entity(&format!("camera{layer}"), &components)
    };
    let folder = Folder::project(&[
        flat(1),
        entity("over", &(patch(56, -50, r##"color: "#0000ff""##) + ", Layer(number: 1)")),
        camera_3d(),
        model("middle", "", "green"),
        flat(-1),
        entity("behind", &(patch(8, 50, r##"color: "#ff0000""##) + ", Layer(number: -1)")),
    ]);
    let frame = Frame::of(folder.square("green.gltf", unlit([0.0, 1.0, 0.0, 1.0])));
    frame.has((8, 32), RED).has((20, 32), GREEN).has((44, 32), BLUE).has((32, 4), BLACK);
}

#[test]
fn a_group_fades_as_one_picture() {
    let folder = Folder::project(&[
        entity("group", "Group(opacity: 0.5)"),
        child("group", "red", &patch(24, 0, r##"color: "#ff0000""##)),
        child("group", "green", &patch(40, 1, r##"color: "#00ff00""##)),
        child("group", "inner", "Transform(position: (0, 0, 2)), Group(opacity: 0.5)"),
        child("inner", "blue", &patch(76, 0, r##"color: "#0000ff""##)),
    ]);
    Frame::of(&folder).has((12, 32), [128, 0, 0]).has((32, 32), [0, 128, 0]).has((62, 32), [0, 0, 64]);
}

#[test]
fn in_perspective_a_faded_group_stays_behind_what_is_before_it() {
    let folder = Folder::project(&[
        camera_3d(),
        entity(
            "group",
            r#"Transform(position: (0, 0, -1), scale: (9, 9, 1)), Model(file: "red.gltf"), Group(opacity: 0.5)"#,
        ),
        model("post", "scale: (0.3, 0.3, 1)", "green"),
    ]);
    folder.square("red.gltf", unlit([1.0, 0.0, 0.0, 1.0])).square("green.gltf", unlit([0.0, 1.0, 0.0, 1.0]));
    Frame::of(&folder).has((32, 32), GREEN).has((6, 32), [128, 0, 0]);
}

#[test]
fn a_mask_shows_children_through_its_alpha() {
    let folder = Folder::project(&[
        entity("mask", &(patch(32, 0, r#"image: "mask.png""#) + ", Group(mask: true)")),
        child("mask", "red", r##"Sprite(color: "#ff0000")"##),
    ]);
    let frame = Frame::of(folder.picture("mask.png", |x, y| [0, 255, 0, if y < 8 { 255 } else { x as u8 / 8 * 128 }]));
    frame.has((20, 20), RED).has((20, 44), BLACK).has((44, 44), [128, 0, 0]).has((4, 4), BLACK);
}

#[test]
fn a_slanted_edge_is_smoothed() {
    let folder = Folder::project(&[camera_3d(), model("a", "rotation: (0, 0, 20)", "white")]);
    let frame = Frame::of(folder.square("white.gltf", unlit([1.0; 4])));
    let shades: std::collections::BTreeSet<_> = frame.0.pixels().map(|pixel| pixel[0]).collect();
    assert!(shades.len() > 3, "there are only the shades {shades:?}");
}

#[test]
fn a_model_texture_is_upright_and_its_factor_is_linear() {
    let mut material = unlit([0.5, 1.0, 1.0, 1.0]);
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    let folder = Folder::project(&[camera_3d(), model("a", "", "a")]);
    let frame = Frame::of(folder.square("a.gltf", material).picture("map.png", quarters));
    frame.has((22, 22), [188, 0, 0]).has((42, 22), GREEN).has((22, 42), BLUE).has((42, 42), [146, 100, 50]);
}

#[test]
fn models_hide_each_other_by_depth_and_show_only_their_fronts() {
    let folder = Folder::project(&[
        camera_3d(),
        model("slanted", "rotation: (0, 30, 0)", "red"),
        model("mirrored", "scale: (-1, 1, 1)", "green"),
        model("turned_away", "position: (0, 0, 1), rotation: (0, 180, 0)", "green"),
    ]);
    folder.square("red.gltf", unlit([1.0, 0.0, 0.0, 1.0])).square("green.gltf", unlit([0.0, 1.0, 0.0, 1.0]));
    Frame::of(&folder).has((24, 32), RED).has((40, 32), GREEN).has((4, 4), BLACK);
}

#[test]
fn alpha_modes_ignore_cut_or_blend() {
    for (mode, alpha, expected) in
        [("OPAQUE", 0.25, RED), ("MASK", 0.25, BLACK), ("MASK", 0.75, RED), ("BLEND", 0.25, [64, 0, 0])]
    {
        let mut material = unlit([1.0, 0.0, 0.0, alpha]);
        material["alphaMode"] = json!(mode);
        Frame::of(Folder::project(&[camera_3d(), model("a", "", "a")]).square("a.gltf", material))
            .has((32, 32), expected);
    }
}

#[test]
fn joints_and_morphs_move_what_is_drawn() {
    let mut moved = square(unlit([1.0, 0.0, 0.0, 1.0]));
    // The morph doubles the square, and the clip begins one unit down and to the left.
    moved["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 0 }]);
    moved["meshes"][0]["weights"] = json!([1]);
    moved["animations"] = json!([{
        "samplers": [{ "input": 3, "output": 4 }],
        "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
    }]);
    let folder = Folder::project(&[camera_3d(), entity("a", r#"Model(file: "a.gltf"), Animator()"#)]);
    folder.square("a.gltf", json!({})).write("a.gltf", moved.to_string());
    Frame::of(&folder).has((46, 18), RED).has((2, 62), RED).has((50, 18), BLACK).has((46, 14), BLACK);
}

fn lit_by(transform: &str, light: &str) -> Frame {
    let light = entity("light", &format!("Transform({transform}), Light({light})"));
    Frame::of(Folder::project(&[camera_3d(), model("a", "", "a"), light]).square("a.gltf", matte([0.5, 0.5, 0.5, 1.0])))
}

#[test]
fn ambient_light_multiplies_the_colour() {
    lit_by("", r##"kind: Ambient, color: "#ff0000", intensity: 0.5"##).has((32, 32), [137, 0, 0]);
}

#[test]
fn directional_light_falls_with_the_cosine() {
    lit_by("", "kind: Directional").has((32, 32), [186; 3]);
    lit_by("rotation: (60, 0, 0)", "kind: Directional").has((32, 32), [137; 3]);
    lit_by("rotation: (180, 0, 0)", "kind: Directional").has((32, 32), BLACK);
}

#[test]
fn a_point_light_ends_at_its_range() {
    // At half its range, (1 - 0.5²)² of it is left.
    lit_by("position: (-0.5, 0, 0.5)", "kind: Point(range: 1)").has((24, 32), [143; 3]).has((42, 32), BLACK);
}

#[test]
fn a_spot_light_stays_in_its_cone() {
    let frame = lit_by("position: (0, 0.5, 1)", "kind: Spot(range: 1000, angle: 40)");
    frame.has((32, 24), [186; 3]).has((32, 34), BLACK).has((42, 24), BLACK);
}

#[test]
fn a_normal_map_tilts_the_surface_with_green_up() {
    let mut material = matte([0.5, 0.5, 0.5, 1.0]);
    material["normalTexture"] = json!({ "index": 0 });
    let from_above = entity("light", "Transform(rotation: (-45, 0, 0)), Light()");
    let folder = Folder::project(&[camera_3d(), model("a", "", "a"), from_above]);
    folder.square("a.gltf", material).picture("map.png", |x, _| [128, if x < 8 { 218 } else { 36 }, 217, 255]);
    Frame::of(&folder).has((26, 32), [186; 3]).has((38, 32), BLACK);
}
