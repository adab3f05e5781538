use super::{chinese_project, label, project, world_of};
use myrio_runtime::{World, glam::Vec2};
use myrio_text::{Line, MOST_CHARACTERS, Text};

/// Of each letter of `mono.ttf`, in ems.
const MONO_WIDTH: f32 = 1233.0 / 2048.0;

fn mono() -> World {
    world_of(&project(&[label("it", r#"font: "mono.ttf", size: 10"#)]))
}

fn chinese() -> World {
    world_of(&chinese_project(&[label("it", r#"font: "cjk.ttc", size: 10"#)]))
}

fn laid_out(world: &mut World, text: &str, wrap_width: f64) -> Vec<Line> {
    let it = world.find("it").unwrap();
    world.set_field(it, "Text.text", text).unwrap();
    world.set_field(it, "Text.wrap_width", wrap_width).unwrap();
    world.get::<Text>(it).unwrap().lines(world.assets())
}

fn lines(world: &mut World, text: &str, wrap_width: f64) -> Vec<String> {
    laid_out(world, text, wrap_width).into_iter().map(|line| line.text).collect()
}

/// The middle of each glyph, in drawing order.
fn glyph_centres(world: &World) -> Vec<Vec2> {
    let mesh = world.painted(world.find("it").unwrap());
    mesh.vertices.chunks(4).map(|corners| (corners[0].position + corners[2].position).truncate() / 2.0).collect()
}

#[test]
fn lines_break_between_words_and_at_every_kind_of_line_ending() {
    let world = &mut mono();
    assert_eq!(lines(world, "one two  three well-known", 61.0), ["one two", "three", "well-known"]);
    assert_eq!(lines(world, "well-known", 40.0), ["well-", "known"]);
    assert_eq!(lines(world, "a\r\nb\n\n\tc\u{2028}d\0", 0.0), ["a", "b", "", "    c", "d"]);
    assert_eq!(lines(world, "a 10\u{a0}kg", 31.0), ["a", "10\u{a0}kg"]);
    assert_eq!(lines(world, "", 50.0), [""]);
    assert!((laid_out(world, "abc   def", 20.0)[0].width - 30.0 * MONO_WIDTH).abs() < 0.01);
}

#[test]
fn a_word_longer_than_a_line_is_cut_but_never_inside_a_letter() {
    let world = &mut mono();
    assert_eq!(lines(world, "a abcdefghij", 25.0), ["a", "abcd", "efgh", "ij"]);
    assert_eq!(lines(world, "e\u{301}x\u{301}", 0.01), ["e\u{301}", "x\u{301}"]);
}

#[test]
fn chinese_wraps_anywhere_but_keeps_punctuation_with_its_words() {
    let world = &mut chinese();
    assert_eq!(lines(world, "春眠不觉晓处处闻啼鸟", 40.0), ["春眠不觉", "晓处处闻", "啼鸟"]);
    assert_eq!(lines(world, "春眠不觉晓，处处闻啼鸟。", 50.0), ["春眠不觉", "晓，处处闻", "啼鸟。"]);
    assert_eq!(lines(world, "请读《春晓》吧", 30.0), ["请读", "《春", "晓》吧"]);
    assert_eq!(lines(world, "获得Lucky红包", 40.0), ["获得", "Lucky红", "包"]);
    assert_eq!(lines(world, "好！「走」。", 10.0), ["好！", "「走」。"]);
}

#[test]
fn letters_are_kerned_and_joined() {
    let world = &mut world_of(&project(&[label("it", "size: 100")]));
    let mut width = |text| laid_out(world, text, 0.0)[0].width;
    assert!(width("AV") < width("A") + width("V") - 1.0);
    laid_out(world, "fi", 0.0);
    assert_eq!(glyph_centres(world).len(), 1);
}

#[test]
fn a_fallback_font_supplies_only_what_the_font_lacks() {
    let fields = r#"font: "mono.ttf", fallback_fonts: ["latin.ttf", "cjk.ttc"], size: 10"#;
    let width = laid_out(&mut world_of(&chinese_project(&[label("it", fields)])), "i福i", 0.0)[0].width;
    assert!((width - 10.0 - 20.0 * MONO_WIDTH).abs() < 0.01, "{width}");
}

#[test]
fn right_to_left_words_are_shown_from_the_right() {
    let world = &mut mono();
    // The font has no Hebrew, so the letters are boxes, and the full stop is the low glyph.
    laid_out(world, "אב.", 0.0);
    let mut glyphs = glyph_centres(world);
    glyphs.sort_by(|one, other| one.x.total_cmp(&other.x));
    assert!(glyphs[0].y < glyphs[1].y - 1.0 && glyphs[1].y == glyphs[2].y, "{glyphs:?}");
}

#[test]
fn alignment_pivot_and_line_spacing_place_the_lines() {
    let world = &mut mono();
    let it = world.find("it").unwrap();
    laid_out(world, "o\nooo", 100.0);
    world.set_field(it, "Text.line_spacing", 2.0).unwrap();
    let mut placed = |align: &str| {
        world.set_field(it, "Text.align", align).unwrap();
        glyph_centres(world)
    };
    let (left, centre, right) = (placed("Left"), placed("Center"), placed("Right"));
    assert!((left[0] - left[1]).abs_diff_eq(Vec2::new(0.0, 20.0), 0.01) && (left[0].x + 47.0).abs() < 0.5);
    assert!((centre[0].x - centre[2].x).abs() < 0.01 && centre[0].x.abs() < 0.5);
    assert!((right[0].x - right[3].x).abs() < 0.01 && (right[0].x - 47.0).abs() < 0.5);
    world.set_field(it, "Text.pivot", glam::DVec2::new(0.0, 1.0)).unwrap();
    let bounds = world.local_bounds(it).unwrap();
    assert_eq!((bounds.min.truncate(), bounds.max.truncate()), (Vec2::new(0.0, -40.0), Vec2::new(100.0, 0.0)));
}

#[test]
fn huge_texts_and_extreme_sizes_stay_bounded() {
    let world = &mut mono();
    let it = world.find("it").unwrap();
    assert_eq!(lines(world, &"x".repeat(1_000_000), 61.0).len(), MOST_CHARACTERS / 10);
    assert_eq!(glyph_centres(world).len(), MOST_CHARACTERS);
    assert_eq!(lines(world, &"。".repeat(MOST_CHARACTERS), 1.0).len(), 1);
    laid_out(world, "W@ j", 1e300);
    for size in [0.0, 1e-300, 1e-9, 1e5] {
        world.set_field(it, "Text.size", size).unwrap();
        world.set_field(it, "Text.outline", 1e300).unwrap();
        let glyphs = glyph_centres(world);
        assert!(glyphs.len() == if size > 0.0 { 6 } else { 0 } && glyphs.iter().all(|glyph| glyph.is_finite()));
    }
}

#[test]
fn any_text_keeps_its_characters_fits_and_begins_no_line_with_closing_punctuation() {
    let (world, mut random) = (&mut chinese(), fastrand::Rng::with_seed(5));
    let pieces = [
        "福",
        "龙腾",
        "好，",
        "了。",
        "吗？",
        "（注）",
        "“对”",
        "word",
        " ",
        "  ",
        "fi",
        "3.5",
        "e\u{301}",
        "😀",
        "שלום",
        "a\u{200d}",
        "\n",
    ];
    for _ in 0..300 {
        let text: String = (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let width = 40.0 + 150.0 * random.f32();
        let lines = laid_out(world, &text, width.into());
        let shown: String = lines.iter().flat_map(|line| line.text.split_whitespace()).collect();
        assert_eq!(shown, text.split_whitespace().collect::<String>());
        for line in &lines {
            assert!(line.width <= width + 0.02 || line.text.starts_with(' '), "{line:?} in {width}");
            assert!(!line.text.starts_with(['，', '。', '？', '）', '”', '\u{301}']), "{lines:?}");
            assert!(!line.text.ends_with(['（', '“']), "{lines:?}");
        }
        assert!(glyph_centres(world).iter().all(|glyph| glyph.is_finite()));
    }
}

#[test]
fn a_stretching_anchor_widens_the_wrap() {
    let text = r#"Transform(position: (128, 128, 0)), Text(text: "one two three", size: 20, wrap_width: 60), Anchor(horizontal: Stretch)"#;
    let folder = super::project(&[crate::support::entity("it", text)]);
    folder.write("project.ron", r#"Project(version: 1, screen: (256, 256), fit: Expand, start: "main.scene.ron")"#);
    let mut world = super::world_of(&folder);
    let height = |world: &myrio_runtime::World| world.local_bounds(world.find("it").unwrap()).unwrap().size().y;
    let narrow = height(&world);
    world.set_screen(myrio_runtime::canvas::Screen::new(512.0, 256.0)).unwrap();
    world.refresh();
    assert!(height(&world) < narrow * 0.7, "{} against {narrow}", height(&world));
}
