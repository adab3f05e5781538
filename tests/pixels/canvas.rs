//! Fits, slices, blends, masks and particles.

use super::*;

const GREY: [u8; 3] = [128; 3];

/// `frame.png` is the output, so the art is `panel.png`: green, with a red border of 4 whose corners are clear.
fn with_panel(entities: &[String]) -> Folder {
    let (folder, is_border) = (Folder::project(entities), |along| !(4..12).contains(&along));
    folder.picture("panel.png", |x, y| match (is_border(x), is_border(y)) {
        (true, true) => [0; 4],
        (false, false) => [0, 255, 0, 255],
        _ => [255, 0, 0, 255],
    });
    folder
}

fn filling(fields: &str, more: &str) -> String {
    format!("Transform(position: (32, 32, 0)), Sprite(size: (64, 64), {fields}), {more}")
}

const SLICED: &str = "NineSlice(left: 4, right: 4, top: 4, bottom: 4)";

#[test]
fn a_size_is_fitted_as_the_project_says() {
    let corner = r##"Transform(position: (60, 60, 1)), Sprite(size: (8, 8), color: "#f00"), Anchor(horizontal: Right, vertical: Top)"##;
    let folder = Folder::project(&[entity("design", &filling("", "")), entity("corner", corner)]);
    let fitted = |fit: &str, arguments: &str| {
        folder.write(
            "project.ron",
            format!(r#"Project(version: 1, screen: (64, 64), fit: {fit}, start: "main.scene.ron")"#),
        );
        Frame::rendered(&folder, &format!(". {arguments}"))
    };
    fitted("Bars", "--size 128x64").has((30, 32), BLACK).has((34, 32), WHITE).has((92, 4), RED).has((124, 4), BLACK);
    fitted("Expand", "--size 128x64").has((30, 32), BLACK).has((92, 4), WHITE).has((124, 4), RED);
    fitted("Cover", "--size 128x64").has((2, 62), WHITE).has((114, 14), RED).has((110, 14), WHITE);
    folder.write("notch.inputs.ron", "Inputs(version: 1, inputs: [(0, Screen(size: (64, 128), top: 10))])");
    fitted("Width", "--inputs notch.inputs.ron")
        .has((60, 8), BLACK)
        .has((60, 14), RED)
        .has((4, 90), WHITE)
        .has((4, 100), BLACK);
    folder.write("notch.inputs.ron", "Inputs(version: 1, inputs: [(0, Screen(size: (64, 0)))])");
    folder.run("trace . --seconds 1 --inputs notch.inputs.ron").exits(1).says("notch.inputs.ron:1").says("each side");
}

#[test]
fn slices_keep_their_borders_and_tiles_repeat() {
    let frame = |more| Frame::of(&with_panel(&[entity("panel", &filling(r#"image: "panel.png""#, more))]));
    frame("").has((12, 32), RED);
    frame(SLICED).has((1, 1), BLACK).has((2, 32), RED).has((12, 32), GREEN).has((32, 61), RED).has((52, 52), GREEN);
    frame("Tiling()").has((8, 8), GREEN).has((17, 8), RED).has((40, 56), GREEN).has((33, 33), BLACK);
    frame("Tiling(offset: (8, 0))").has((9, 8), RED).has((17, 8), GREEN);
}

#[test]
fn multiply_darkens_and_screen_lightens() {
    let folder = Folder::project(&[
        entity("ground", &filling(r##"color: "#808080""##, "")),
        entity("shade", &patch(16, 1, r##"color: "#ff8000", blend: Multiply"##)),
        entity("light", &patch(48, 1, r##"color: "#ff8000", blend: Screen"##)),
    ]);
    Frame::of(&folder).has((16, 32), [128, 64, 0]).has((48, 32), [255, 192, 128]).has((32, 4), GREY);
}

#[test]
fn a_sliced_sprite_masks_and_fades_what_is_painted() {
    let window = filling(r#"image: "panel.png""#, &format!("{SLICED}, Group(mask: true, opacity: 0.5)"));
    let sheet = |id| child("window", id, "Sprite(size: (99, 99)), Tiling()");
    let frame = Frame::of(&with_panel(&[entity("window", &window), sheet("one"), sheet("other")]));
    frame.has((1, 1), BLACK).has((62, 62), BLACK).has((6, 6), GREY).has((4, 32), GREY).has((32, 32), GREY);
}

#[test]
fn particles_change_colour_over_life_and_obey_a_mask() {
    let dot = r##"Particles(rate: 0, burst: 1, speed: 0, variety: 0, fade_out: 0, size: 900, end_size: 900, color: "#f00", end_color: "#00f")"##;
    let folder =
        Folder::project(&[entity("window", &(patch(32, 0, "") + ", Group(mask: true)")), child("window", "dot", dot)]);
    Frame::at(&folder, 0.0).has((32, 32), RED).has((8, 32), BLACK);
    Frame::at(&folder, 1.0).has((32, 32), [128, 0, 128]);
    Frame::at(&folder, 2.0).has((32, 32), BLACK);
}

#[test]
fn taps_hit_an_animated_model_just_where_it_is_drawn() {
    let dragon = r#"Transform(scale: (0.8, 1.6, 1)), Model(file: "dragon.glb"), Animator(start: "Coil"), Tappable()"#;
    let eye = r##"Transform(position: (0, 0, 5)), Camera(background: "#00f")"##;
    let folder = Folder::project(&[entity("eye", eye), entity("dragon", dragon), white_light()]);
    folder.write("dragon.glb", include_bytes!("../../scenes/flight/art/dragon.glb"));
    let Frame(frame) = Frame::at(&folder, 0.7);
    let grid = (0..16 * 16).map(|cell| (cell % 16 * 4 + 1, cell / 16 * 4 + 1));
    // A pixel on the outline is partly each, and so could go either way.
    let (on, off) = (
        |pixel: &(u32, u32)| frame[*pixel][2] < frame[*pixel][0] / 3,
        |pixel: &(u32, u32)| frame[*pixel].0 == [0, 0, 255, 255],
    );
    let hits = |pixels: &[(u32, u32)]| {
        let taps = pixels.iter().map(|(x, y)| format!("(0.7, Tap(at: ({x}.5, {}.5))),", 63 - y));
        folder.write("taps.inputs.ron", format!("Inputs(version: 1, inputs: [{}])", taps.collect::<String>()));
        let events = folder.run("trace . --seconds 1 --fps 1 --inputs taps.inputs.ron").exits(0).json();
        events.iter().filter(|event| event["event"] == "tap").count()
    };
    let (on, off): (Vec<_>, Vec<_>) = (grid.clone().filter(on).collect(), grid.filter(off).collect());
    assert!(on.len() > 10 && off.len() > 100, "{} and {}", on.len(), off.len());
    assert_eq!([hits(&on), hits(&off)], [on.len(), 0]);
}
