use super::*;

const MAGENTA: [u8; 3] = [255, 0, 255];

/// Paints `color`, which is WGSL, with no light.
fn painting(parameters: &str, color: &str) -> String {
    format!(
        "{parameters}\nfn fragment(in: Surface) -> Surface {{\n    var out = in;\n    out.color = {color};\n    return out;\n}}\n"
    )
}

const SHADED: &str = r#"Material(shader: "paint.wgsl", lighting: Unlit)"#;

fn painted(source: &str, more: &str) -> Folder {
    let folder = Folder::project(&[camera_3d(), card("a", "0, 0, 0", &format!("{SHADED}, {more}"))]);
    folder.write("paint.wgsl", source);
    folder
}

#[test]
fn parameters_come_from_the_entity_then_its_material_then_the_shader() {
    let shared =
        |id, x, more| card(id, &format!("{x}, 0, -1"), &format!(r#"Material(file: "a.material.ron"), {more}"#));
    let folder =
        Folder::project(&[camera_3d(), shared("same", -2, ""), shared("own", 2, "热浪Shader(green: 0, blue: true)")]);
    let parameters =
        "\u{feff}param red: i32 = 1;\r\nparam green: f32; // 绿\r\nparam blue: bool;\r\n/* param no: what; */";
    folder.write("热 浪.WGSL", painting(parameters, "vec4f(f32(params.red), params.green, f32(params.blue), 1.0)"));
    folder.write(
        "a.material.ron",
        r#"Material(version: 1, shader: "热 浪.WGSL", lighting: Unlit, parameters: (green: 1))"#,
    );
    Frame::of(&folder).has((10, 32), [255, 255, 0]).has((54, 32), MAGENTA);
    folder.run("export . --out out").exits(0);
    Frame::rendered(&folder, "out").has((10, 32), [255, 255, 0]).has((54, 32), MAGENTA);
}

#[test]
fn a_shader_gets_the_time_and_a_clip_keys_its_parameters() {
    let source = painting("param mix_in: vec3f;", "vec4f(time / 2.0, params.mix_in.yz, 1.0)");
    let folder = painted(&source, r#"Animator(graph: "a.graph.ron")"#);
    folder
        .write("a.clip.ron", r#"Clip(version: 1, tracks: [(field: "PaintShader.mix_in.z", keys: [(0, 0), (4, 1)])])"#);
    folder.write(
        "a.graph.ron",
        r#"Graph(version: 1, layers: [(name: "Base", start: "A", states: [(name: "A", motion: Clip("a.clip.ron"))])])"#,
    );
    Frame::of(&folder).has((32, 32), BLACK);
    Frame::at(&folder, 2.0).has((32, 32), [255, 0, 188]);
}

#[test]
fn a_script_sets_a_material_and_its_parameters() {
    let folder = painted(&painting("param blue: f32 = 0.5;", "in.color + vec4f(0.0, 0.0, params.blue, 0.0)"), "Tune()");
    let body = r##"this.entity.Material.color = color("#ff0000"); this.entity.PaintShader.blue *= 2;"##;
    Frame::of(folder.write("tune.rhai", format!("fn start() {{ {body} }}"))).has((32, 32), MAGENTA);
}

#[test]
fn the_manuals_example_works() {
    let manual = include_str!("../../docs/materials.md");
    let block = |language: &str, index| {
        manual.split(&format!("```{language}")).nth(index).unwrap().split("```").next().unwrap()
    };
    let eye = entity("eye", "Transform(position: (0, 1, 0), rotation: (-90, 0, 0)), Camera(), Light(intensity: 0)");
    let folder = Folder::project(&[eye, block("ron", 2).into()]);
    folder.write("lava.material.ron", block("ron", 1)).write("shaders/lava.wgsl", block("wgsl", 1));
    Frame::of(folder.picture("art/lava.png", quarters)).has((32, 32), [255, 223, 0]);
}

#[test]
fn a_shader_reads_its_images_and_bends_the_colour_map() {
    let noise = painted(
        &painting("param noise: image;", "textureSample(noise, tiling, in.uv + 1.0)"),
        r#"PaintShader(noise: "map.png")"#,
    );
    Frame::of(noise.picture("map.png", quarters)).has((22, 22), RED).has((22, 42), BLUE);
    let sprite = Folder::project(&[entity("a", &format!("{}, {SHADED}", patch(32, 0, r#"image: "map.png""#)))]);
    sprite.write("paint.wgsl", painting("", "color_map_at(in.uv.yx)")).picture("map.png", quarters);
    Frame::of(&sprite).has((22, 22), RED).has((22, 42), GREEN).has((42, 42), [200, 100, 50]);
}

const SHIFT: &str = "param by: vec2f;
fn vertex(in: Vertex) -> Vertex {
    var out = in;
    out.position += vec3f(params.by, 0.0);
    out.extra = vec4f(0.0, 1.0, 0.0, 1.0);
    return out;
}";

#[test]
fn a_vertex_shader_moves_a_sprite_in_its_own_units_even_from_off_screen() {
    let folder = Folder::project(&[entity("a", &format!("{}, {SHADED}, PaintShader(by: (12, 0))", patch(-18, 0, "")))]);
    Frame::of(folder.write("paint.wgsl", painting(SHIFT, "in.extra"))).has((9, 32), GREEN).has((10, 32), BLACK);
}

#[test]
fn a_vertex_shader_runs_after_the_skin() {
    let mut skinned = square(matte([1.0; 4]));
    let attributes = &mut skinned["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (json!(5), json!(6));
    skinned["nodes"] = json!([{ "mesh": 0, "skin": 0 }, { "name": "Bone", "scale": [0.5, 0.5, 0.5] }]);
    (skinned["scenes"], skinned["skins"]) = (json!([{ "nodes": [0, 1] }]), json!([{ "joints": [1] }]));
    let bytes = |offset| json!({ "bufferView": 1, "byteOffset": offset, "componentType": 5121, "normalized": offset > 0, "count": 4, "type": "VEC4" });
    skinned["accessors"].as_array_mut().unwrap().extend([bytes(0), bytes(16)]);
    skinned["buffers"].as_array_mut().unwrap().push(json!({ "uri": "skin.bin", "byteLength": 32 }));
    skinned["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 1, "byteLength": 32 }));
    let folder = Folder::project(&[
        camera_3d(),
        entity("a", &format!(r#"Model(file: "a.gltf"), {SHADED}, PaintShader(by: (1, 0))"#)),
    ]);
    folder.square("a.gltf", json!({})).write("a.gltf", skinned.to_string());
    folder.write("skin.bin", [[0; 4].repeat(4), [255, 0, 0, 0].repeat(4)].concat());
    let frame = Frame::of(folder.write("paint.wgsl", painting(SHIFT, "in.extra")));
    frame.has((39, 32), BLACK).has((40, 32), GREEN).has((55, 25), GREEN).has((56, 32), BLACK);
}

#[test]
fn a_shader_error_is_listed_at_its_own_line_and_drawn_magenta() {
    let with_color = |color: &str| painting("/// A tip.\nparam glow: f32;", color);
    let with_line = |line: &str| painting(&format!("param glow: f32;\n{line}"), "in.color");
    for (source, line, words) in [
        (with_color("in.colour"), 5, "colour"),
        (with_color("params.glow"), 5, "type of `params.glow`"),
        (with_color("vec4f(1.0"), 5, "expected"),
        (with_color(&["in.color"; 50_000].join("+")), 5, "operators"),
        (with_color("in.color").replace("return out;\n}", "return out;"), 6, "expected"),
        (with_color("in.color").replace("    return out;\n", ""), 3, "return"),
        (
            with_color("in.color").replace("-> Surface", "-> f32").replace("return out", "return 1.0"),
            3,
            "fn fragment(in: Surface)",
        ),
        (with_line("fn vertex(in: Vertex) -> Vertex { color_map_at(in.uv); return in; }"), 2, "only `fragment`"),
        (with_color(&format!("in.color{}", ".rgba".repeat(50_000))), 5, "operators"),
        (
            with_line(&(0..30_000).map(|n| format!("fn f{n}() {{ f{}(); }}", n + 1)).collect::<String>()),
            2,
            "declarations",
        ),
        (with_line("var<private> many: array<vec4f, 10000000>;"), 2, "64 KiB"),
        (with_line("fn view() {}"), 2, "choose another"),
        (with_line("fn mix() {}"), 2, "choose another"),
        (with_line("@group(0) @binding(9) var<uniform> mine: f32;"), 2, "`param` lines"),
        (with_line("param target: f32;"), 2, "cannot name"),
        (with_line("param glow: f32;"), 2, "twice"),
        (with_line("param tint: colour;"), 2, "did you mean \"color\""),
        (with_line("param size: f32 = 9 in 0..1;"), 2, "from 0 to 1"),
        (with_line("param size: f32 = 1"), 2, "one line"),
        (with_line("/* open"), 2, "*/"),
        ("param glow: f32;".into(), 1, "needs `fn vertex"),
    ] {
        let folder = painted(&source, "PaintShader(glow: 2)");
        let problems = folder.run("check . --json").exits(1).json();
        let [problem] = &problems[..] else { panic!("{words}: {problems:?}") };
        assert_eq!(
            [&problem["file"], &problem["line"], &problem["code"]],
            [&json!("paint.wgsl"), &json!(line), &json!("shader")],
            "{problem}"
        );
        assert!(problem["message"].as_str().unwrap().contains(words), "{problem}");
    }
    let folder = painted(&with_color("in.colour"), "");
    folder.run("export . --out out").exits(1).says("paint.wgsl:5");
    Frame::rendered(&folder, ".").has((32, 32), MAGENTA).has((4, 4), BLACK);
}

#[test]
fn a_shader_spoiled_in_a_bundle_is_drawn_magenta() {
    let folder = painted(&painting("", "in.color"), "");
    folder.run("export . --out out").exits(0);
    let files = crate::support::files_in(&folder.path().join("out"));
    let (name, bytes) = files.iter().find(|(name, _)| name.to_string_lossy().starts_with("shader-")).unwrap();
    folder.write(&format!("out/{}", name.display()), String::from_utf8_lossy(bytes).replace("in.color", "in.colour"));
    Frame::rendered(&folder, "out").has((32, 32), MAGENTA);
}
