//! Aseprite's files, and the JSON that it exports.

use super::*;
use crate::support::assets;
use serde_json::json;

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let bytes = parts.concat();
    [&(bytes.len() as u32 + 4).to_le_bytes()[..], &bytes].concat()
}

fn layer(is_visible: bool, kind: u16, level: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, is_visible.into(), kind, level, 0, 0, 0, 255, 0, 1]), b"L", &[0; 4]])
}

fn cel(layer: u16, opacity: u8, color: [u8; 4]) -> Vec<u8> {
    sized(&[&words(&[0x2005, layer, 0, 0]), &[opacity], &[0; 9], &words(&[1, 1]), &color])
}

/// One pixel, in frames of 100 ms that each have these chunks.
fn file(frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, 1, 1, 32, 1]);
    header.resize(124, 0);
    let frame = |chunks: &Vec<Vec<u8>>| {
        sized(&[&words(&[0xf1fa, chunks.len() as u16, 100, 0, chunks.len() as u16, 0]), &chunks.concat()])
    };
    sized(&[&header, &frames.iter().flat_map(frame).collect::<Vec<_>>()])
}

fn made_up() -> Vec<u8> {
    let tag = sized(&[&words(&[0x2018, 1, 0, 0, 0, 0, 0, 2]), &[3], &[0; 12], &words(&[3]), "跳".as_bytes()]);
    let first =
        vec![layer(true, 0, 0), layer(false, 1, 0), layer(true, 0, 1), tag, cel(0, 255, RED), cel(2, 255, WHITE)];
    file(&[first, vec![cel(0, 128, GREEN)], vec![cel(0, 255, BLUE)]])
}

fn play(name: &str, bytes: &[u8]) -> Played {
    Played::with_problems(project_of(&format!("Flipbook(file: \"{name}\")")).write(name, bytes))
}

#[test]
fn a_file_gives_its_tags_and_leaves_out_the_layers_of_a_hidden_group() {
    let mut played = play("英雄.ASE", &made_up());
    assert_eq!(played.problems, [""; 0]);
    assert_eq!(played.clip("英雄.ASE#跳"), (vec![2, 1, 0, 1], Flicks::from_seconds(0.4)));
    assert_eq!([0, 1].map(|frame| played.set("Flipbook.frame", frame).color()), [RED, [0, 255, 0, 128]]);
}

#[test]
fn a_cut_or_damaged_or_vast_file_is_refused() {
    let whole = made_up();
    for end in (0..whole.len()).step_by(13) {
        play("a.ase", &whole[..end]).complains("bad-art a.ase: it is not a whole Aseprite file");
    }
    let mut vast = whole.clone();
    vast[8..12].fill(255);
    play("a.ase", &vast).complains("limit a.ase");
    let mut short = cel(0, 255, RED);
    short[22] = 9;
    play("a.ase", &file(&[vec![layer(true, 0, 0), short]])).complains("frame 1, layer \"L\": its pixels are damaged");
    play("a.ase", &file(&[vec![layer(true, 0, 0), cel(1, 255, RED)]])).complains("not a whole Aseprite file");
    play("a.ase", &file(&[vec![layer(true, 2, 0)]])).complains("layer \"L\" is a tilemap");
}

#[test]
fn exported_tags_have_their_directions_repeats_and_durations() {
    let frames = [10, 20, 30].map(|ms| json!({ "frame": { "x": 0, "y": 0, "w": 8, "h": 8 }, "duration": ms }));
    let cases = [
        ("forward", 0, vec![0, 1, 2], 60),
        ("reverse", 2, vec![2, 1, 0, 2, 1, 0], 120),
        ("pingpong", 0, vec![0, 1, 2, 1], 80),
        ("pingpong", 3, vec![0, 1, 2, 1, 0, 1, 2], 140),
        ("pingpong_reverse", 0, vec![2, 1, 0, 1], 80),
    ];
    let play = |direction: &str, last: u32, repeat: u64| {
        let tag = json!({ "name": "t", "from": 0, "to": last, "direction": direction, "repeat": repeat.to_string() });
        let sheet = json!({ "frames": frames, "meta": { "frameTags": [tag, tag] } }).to_string();
        Played::with_problems(
            project_of(r#"Flipbook(file: "a.json")"#).picture("a.png", quarters).write("a.json", sheet),
        )
    };
    for (direction, repeat, order, ms) in cases {
        assert_eq!(play(direction, 2, repeat).clip("a.json#t"), (order, Flicks(ms * 705_600)), "{direction}");
    }
    play("forward", 2, 0).complains("two clips are named \"t\"; the later one is \"t_2\"");
    play("forward", 3, 0).complains("tag \"t\" spans frames 0 to 3, of 3 frames");
    play("forward", 2, u64::MAX).complains("limit a.json");
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn real_files_match_the_images_that_aseprite_exported() {
    let read = |path: &str| std::fs::read(assets().join("art2d").join(path)).unwrap();
    let seen =
        |image: RgbaImage| -> Vec<_> { image.pixels().map(|at| if at[3] == 0 { CLEAR } else { at.0 }).collect() };
    for (name, count) in [("indexed", 1), ("layers_and_tags", 4), ("linked_cels", 3)] {
        let mut played = play("a.aseprite", &read(&format!("aseprite-features/{name}.aseprite")));
        for frame in 0..count {
            let expected = image::load_from_memory(&read(&format!("aseprite-features/{name}_0{}.png", frame + 1)));
            let is_same = seen(played.set("Flipbook.frame", frame).picture()) == seen(expected.unwrap().into_rgba8());
            assert!(is_same, "{name}, frame {frame}");
        }
    }
    let [own, json, png] =
        ["aseprite", "json", "png"].map(|end| read(&format!("aseprite-deliveryman/16x16Deliveryman.{end}")));
    let exported = Played::new(project_of(r#"Flipbook(file: "a.json")"#).write("a.json", json).write("a.png", png));
    let own = play("a.aseprite", &own);
    assert_eq!(own.clip("a.aseprite#walk").0, exported.clip("a.json#walk").0);
    assert_eq!(exported.clip("a.json#idle"), (vec![0, 1], Flicks::from_seconds(1.05)));
    assert_eq!(seen(own.picture()), seen(exported.picture()));
}
