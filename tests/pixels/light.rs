//! Environment light, fog and shadows.

use super::*;

#[test]
fn an_environment_lights_from_every_side_and_shows_in_a_mirror() {
    let sky = entity("sky", r##"Environment(sky: "#ff0000", horizon: "#00ff00", ground: "#0000ff")"##);
    for (turn, expected) in [(-90, [253, 0, 0]), (0, [0, 253, 0]), (90, [0, 0, 253])] {
        let folder = Folder::project(&[
            sky.clone(),
            entity("rig", &format!("Transform(rotation: ({turn}, 0, 0)), Camera(projection: Orthographic(height: 4))")),
            child("rig", "a", "Shape()"),
        ]);
        Frame::of(&folder).has((32, 32), expected);
    }
    let mirror = card("a", "0, 0, 0", "Material(metallic: 1, roughness: 0)");
    Frame::of(&Folder::project(&[camera_3d(), sky, mirror])).has((32, 18), RED).has((32, 46), BLUE);
}

#[test]
fn a_panorama_turns_with_its_entity() {
    for (turn, expected) in [(90, GREEN), (-90, RED)] {
        let sky = entity("sky", &format!(r#"Transform(rotation: (0, {turn}, 0)), Environment(panorama: "sky.png")"#));
        let folder = Folder::project(&[camera_3d(), sky, card("a", "0, 0, 0", "Material(metallic: 1, roughness: 0)")]);
        // Turned to look along -x, it has the camera's back, which the mirror shows, on its left.
        Frame::of(folder.picture("sky.png", |x, _| quarters(15 - x, 0))).has((32, 32), expected);
    }
}

#[test]
fn fog_thickens_with_distance_over_shapes_and_sprites() {
    let fog = entity("fog", r##"Fog(color: "#0000ff", start: 3, end: 5)"##);
    for (z, expected) in [(0, WHITE), (-2, [128, 128, 255]), (-4, BLUE)] {
        let sprite = entity("a", &format!("Transform(position: (0, 0, {z})), Sprite()"));
        for thing in [card("a", &format!("0, 0, {z}"), ""), sprite] {
            Frame::of(&Folder::project(&[camera_3d(), white_light(), fog.clone(), thing])).has((32, 32), expected);
        }
    }
}

/// Seen from above at 16 pixels a unit, a floor with things over it. The sun shines down and towards +x, at 45°.
fn floor_with(light: &str, things: &[&str]) -> Folder {
    let fixed = [
        entity(
            "eye",
            "Transform(position: (0, 4, 0), rotation: (-90, 0, 0)), Camera(projection: Perspective(fov: 53.13))",
        ),
        entity("floor", "Shape(kind: Plane(size: (9, 9))), Material(roughness: 1)"),
        entity("sun", &format!("Transform(position: (-20, 20, 0), rotation: (-45, -90, 0)), Light({light})")),
    ];
    let things = things.iter().enumerate().map(|(index, thing)| entity(&index.to_string(), thing));
    Folder::project(&fixed.into_iter().chain(things).collect::<Vec<_>>())
}

const SUNLIT: [u8; 3] = [216; 3];
/// It is out of view, and its shadow covers the middle square unit of the floor.
const ROOF: &str = "Transform(position: (-3, 3, 0)), Shape(kind: Plane";

#[test]
fn a_shadow_falls_from_what_is_out_of_view() {
    for light in ["shadows: true", "shadows: true, kind: Spot(range: 1000)"] {
        let frame = Frame::of(&floor_with(light, &[&format!("{ROOF})")]));
        frame.has((26, 26), BLACK).has((37, 37), BLACK).has((20, 32), SUNLIT).has((32, 43), SUNLIT);
    }
    Frame::of(&floor_with("", &[&format!("{ROOF})")])).has((32, 32), SUNLIT);
    Frame::of(&floor_with("shadows: true", &[&format!("{ROOF}, casts_shadow: false)")])).has((32, 32), SUNLIT);
    Frame::of(&floor_with("shadows: true, shadow_distance: 3", &[&format!("{ROOF})")])).has((32, 32), SUNLIT);
}

#[test]
fn holes_in_a_material_are_holes_in_its_shadow() {
    for material in [r#"color_map: "half.png", blend: Cutout"#, r#"shader: "half.wgsl""#] {
        let folder = floor_with("shadows: true", &[&format!("{ROOF}), Material({material})")]);
        folder.picture("half.png", |x, _| [if x < 8 { 255 } else { 0 }; 4]);
        folder.write("half.wgsl", "fn fragment(in: Surface) -> Surface { if in.uv.x > 0.5 { discard; } return in; }");
        Frame::of(&folder).has((27, 32), BLACK).has((37, 32), SUNLIT);
    }
}

#[test]
fn neither_a_flat_nor_a_round_surface_shadows_itself() {
    let globe = "Transform(position: (0, -2, 0)), Shape(kind: Sphere(radius: 4)), Material(roughness: 1)";
    for things in [&[][..], &[globe]] {
        let [shadowed, bare] = ["shadows: true", ""].map(|light| Frame::of(&floor_with(light, things)));
        for (x, y, pixel) in bare.0.enumerate_pixels() {
            shadowed.has((x, y), [pixel[0], pixel[1], pixel[2]]);
        }
    }
}

#[test]
fn a_shadow_begins_at_its_casters_foot() {
    let wall = "Transform(position: (-0.01, 0.5, 0)), Shape(kind: Box(size: (0.02, 1, 1)))";
    Frame::of(&floor_with("shadows: true", &[wall])).has((32, 32), BLACK).has((46, 32), BLACK).has((49, 32), SUNLIT);
}

#[test]
fn planar_shadows_darken_once_where_they_overlap() {
    let caster = |x: f64| {
        format!(r##"Transform(position: ({x}, 3, 0)), Shape(kind: Sphere), PlanarShadow(color: "#00000080")"##)
    };
    let stone = r##"Transform(position: (0, 0, 0.3)), Shape(kind: Sphere(radius: 0.1)), Material(color: "#ff0000", lighting: Unlit)"##;
    let frame = Frame::of(&floor_with("", &[&caster(-3.0), &caster(-3.5), stone]));
    frame
        .has((16, 32), [108; 3])
        .has((28, 32), [108; 3])
        .has((40, 32), [108; 3])
        .has((46, 32), SUNLIT)
        .has((32, 37), RED);
}

#[test]
fn a_planar_shadow_lies_on_its_ground_entity_in_an_orthographic_view() {
    let folder = Folder::project(&[
        entity("eye", "Camera(projection: Orthographic(height: 4))"),
        entity("sun", "Transform(rotation: (0, -45, 0)), Light(intensity: 0)"),
        entity(
            "a",
            r##"Transform(position: (-0.5, 0, 1)), Shape(kind: Sphere(radius: 0.25)), PlanarShadow(ground: "wall", color: "#ff0000")"##,
        ),
        white_light(),
        card("wall", "0, 0, 0", ""),
    ]);
    Frame::of(&folder).has((40, 32), RED).has((32, 32), WHITE);
}

#[test]
fn an_attached_shape_is_drawn_on_its_joint() {
    let mut moved = square(unlit([0.0, 0.0, 0.0, 1.0]));
    // The clip goes from (-1, -1) to (1, -1) in a second.
    moved["animations"] = json!([{
        "samplers": [{ "input": 3, "output": 4 }],
        "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
    }]);
    let folder = Folder::project(&[
        camera_3d(),
        white_light(),
        entity("a", r#"Model(file: "a.gltf"), Animator()"#),
        child(
            "a",
            "ball",
            r#"Transform(position: (0, 1, 0)), Shape(kind: Sphere(radius: 0.2)), Attachment(joint: "Square")"#,
        ),
    ]);
    folder.square("a.gltf", json!({})).write("a.gltf", moved.to_string());
    Frame::at(&folder, 0.75).has((40, 32), WHITE).has((32, 32), BLACK);
}
