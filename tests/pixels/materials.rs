use super::*;

fn lit_card(material: &str) -> Folder {
    Folder::project(&[camera_3d(), white_light(), card("a", "0, 0, 0", &format!("Material({material})"))])
}

#[test]
fn an_entity_overrides_single_fields_of_a_shared_material() {
    let shared =
        |id, x, more| card(id, &format!("{x}, 0, -1"), &format!(r#"Material(file: "木 头.MATERIAL.RON", {more})"#));
    let folder = Folder::project(&[
        camera_3d(),
        white_light(),
        shared("same", -2, ""),
        shared("green", 0, r##"color: "#00ff00""##),
        shared("default", 2, r##"color: "#ffffff", emissive: "#000000""##),
    ]);
    let text = "\u{feff}Material(\r\n    version: 1,\r\n    color: \"#ff0000\",\r\n    emissive: \"#0000ff\",\r\n)\r\n";
    let frame = Frame::of(folder.write("木 头.MATERIAL.RON", text));
    frame.has((10, 32), [255, 0, 255]).has((32, 32), [0, 255, 255]).has((54, 32), WHITE);
}

#[test]
fn a_model_keeps_what_its_material_does_not_set() {
    let mut own = unlit([1.0, 0.0, 1.0, 1.0]);
    own["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    for (fields, top_right) in
        [("roughness: 1", BLACK), (r##"color: "#ffffff""##, GREEN), ("color_map: None", [255, 0, 255])]
    {
        let folder =
            Folder::project(&[camera_3d(), entity("a", &format!(r#"Model(file: "a.gltf"), Material({fields})"#))]);
        Frame::of(folder.square("a.gltf", own.clone()).picture("map.png", quarters)).has((42, 22), top_right);
    }
}

#[test]
fn occlusion_and_emissive_maps_darken_and_glow() {
    let folder = lit_card(r#"occlusion_map: "shade.png", emissive_map: "glow.png""#);
    folder.picture("shade.png", |x, _| [if x < 8 { 0 } else { 128 }; 4]);
    let frame = Frame::of(folder.picture("glow.png", |_, y| [if y < 8 { 255 } else { 0 }, 0, 0, 255]));
    frame.has((24, 24), RED).has((24, 40), BLACK).has((40, 40), [188; 3]);
}

#[test]
fn a_normal_map_tilts_a_shape_by_its_strength() {
    for (strength, left, right) in [(1, 253, 0), (0, 216, 216)] {
        let material = format!(r#"Material(normal_map: "map.png", normal_strength: {strength}, roughness: 1)"#);
        let from_above = entity("light", "Transform(rotation: (-45, 0, 0)), Light()");
        let folder = Folder::project(&[camera_3d(), card("a", "0, 0, 0", &material), from_above]);
        folder.picture("map.png", |x, _| [128, if x < 8 { 218 } else { 36 }, 217, 255]);
        Frame::of(&folder).has((26, 32), [left; 3]).has((38, 32), [right; 3]);
    }
}

#[test]
fn maps_tile_and_scroll_with_time_on_shapes_and_sprites() {
    let sprite = entity("a", &(patch(32, 0, r#"image: "map.png""#) + ", Material(uv_scroll: (0.25, 0))"));
    for folder in [lit_card(r#"color_map: "map.png", uv_scroll: (0.25, 0)"#), Folder::project(&[sprite])] {
        Frame::of(folder.picture("map.png", quarters)).has((24, 24), RED).has((40, 24), GREEN);
        Frame::at(&folder, 100_002.0).has((24, 24), GREEN).has((40, 24), RED);
    }
    let tiled = Frame::of(lit_card(r#"color_map: "map.png", uv_scale: (2, 1)"#).picture("map.png", quarters));
    tiled.has((20, 24), RED).has((28, 24), GREEN).has((36, 24), RED);
}

#[test]
fn each_blend_joins_what_is_behind() {
    for (blend, expected) in [
        ("Auto", [191, 64, 64]),
        ("Opaque", RED),
        ("Cutout, cutoff: 0.4", RED),
        ("Cutout, cutoff: 0.6", [128; 3]),
        ("Add", [255, 128, 128]),
        ("Multiply", [128, 64, 64]),
    ] {
        let front = card("front", "0, 0, 0.1", &format!(r##"Material(color: "#ff000080", blend: {blend})"##));
        let back = card("back", "0, 0, 0", r##"Material(color: "#808080")"##);
        Frame::of(&Folder::project(&[camera_3d(), white_light(), front, back])).has((32, 32), expected);
    }
}

#[test]
fn depth_and_culling_follow_the_material() {
    for (fields, expected) in [("", WHITE), ("depth: Ignore", RED), ("depth: Ignore, cull: Front", WHITE)] {
        let behind = card("behind", "0, 0, -1", &format!(r##"Material(color: "#ff0000", {fields})"##));
        let folder = Folder::project(&[camera_3d(), white_light(), behind, card("front", "0, 0, 0", "")]);
        Frame::of(&folder).has((32, 32), expected);
    }
}

#[test]
fn a_depth_offset_lifts_a_decal_without_moving_it() {
    for (offset, expected) in [(0.0, WHITE), (0.02, RED)] {
        let decal = format!(
            r##"Transform(position: (0, -0.01, 0)), Shape(kind: Plane), Material(color: "#ff0000", depth_offset: {offset})"##
        );
        let near = entity(
            "near",
            r##"Transform(position: (0, 0.2, 0.2)), Shape(kind: Sphere(radius: 0.1), color: "#0000ff")"##,
        );
        let folder = Folder::project(&[
            camera_3d(),
            white_light(),
            card("wall", "0, 0, 0", ""),
            child("wall", "decal", &decal),
            near,
        ]);
        Frame::of(&folder).has((24, 38), expected).has((23, 38), WHITE).has((32, 28), BLUE);
    }
}

#[test]
fn a_material_that_sets_nothing_leaves_a_sprite_as_it_was() {
    let frames = ["", ", Material()"].map(|material| {
        let sprite = |id, x, z, fields| entity(id, &(patch(x, z, fields) + material));
        let folder = Folder::project(&[
            sprite("front", 24, 1, r#"image: "a.png", flip_x: true, pivot: (0.25, 0.5)"#),
            sprite("back", 32, 0, r##"color: "#0000ff80""##),
            sprite("glow", 50, 2, r##"color: "#004000", blend: Add"##),
        ]);
        Frame::of(folder.picture("a.png", |x, y| if x < 8 { [255, y as u8 * 16, 0, 128] } else { [0, 255, 0, 0] }))
    });
    assert!(frames[0].0.pixels().any(|pixel| pixel[0] > 100));
    for (x, y, pixel) in frames[0].0.enumerate_pixels() {
        frames[1].has((x, y), [pixel[0], pixel[1], pixel[2]]);
    }
}

#[test]
fn mistakes_in_a_material_file_have_their_lines() {
    let text = "Material(\nversion: 1,\nroughness: 2,\ncolour: \"#fff\",\nnormal_map: \"no.png\",\nshader: \"a.wgsl\",\n\
        parameters: (\nglow: true,\ngloww: 1,\n),\n)";
    let folder = lit_card(r#"file: "a.material.ron""#);
    folder
        .write("a.material.ron", text)
        .write("a.wgsl", "param glow: f32;\nfn vertex(in: Vertex) -> Vertex { return in; }");
    let problems = folder.run("check . --json").exits(1).json();
    let found: Vec<_> =
        problems.iter().map(|problem| format!("{} {} {}", problem["file"], problem["line"], problem["code"])).collect();
    let expected = [(3, "limit"), (5, "missing-file"), (8, "bad-value"), (4, "unknown-field"), (9, "unknown-field")];
    assert_eq!(found, expected.map(|(line, code)| format!("\"a.material.ron\" {line} \"{code}\"")));
    Frame::rendered(&folder, ".").has((32, 32), WHITE);
}
