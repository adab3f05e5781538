//! TexturePacker's JSON and Sparrow's XML.

use super::*;
use serde_json::{Value as Json, json};

fn frame(x: u32, y: u32, w: u32, h: u32) -> Json {
    json!({ "frame": { "x": x, "y": y, "w": w, "h": h } })
}

fn sheet(file: &str, text: impl AsRef<[u8]>) -> Folder {
    let folder = project_of(&format!("Flipbook(file: \"{file}\"), Animator"));
    folder.picture("图.png", quarters).write(file, text);
    folder
}

#[test]
fn numbered_frames_make_clips_in_the_order_of_their_numbers_from_a_hash_or_an_array() {
    let frames = [("跑_10.png", frame(0, 0, 8, 8)), ("跑_9.png", frame(8, 0, 8, 8)), ("hurt.png", frame(0, 8, 8, 8))];
    let array = frames.iter().map(|(name, entry)| json!({ "filename": name, "frame": entry["frame"] })).collect();
    for frames in [array, Json::from_iter(frames.clone())] {
        let text = format!("\u{feff}{:#}", json!({ "frames": frames, "meta": { "image": "图.png" } }));
        let played = Played::new(&sheet("英雄.JSON", text.replace('\n', "\r\n")));
        assert_eq!(played.clips(), ["跑", "hurt"]);
        assert_eq!(played.clip("英雄.JSON#跑"), (vec![1, 0], Flicks(Flicks::SECOND.0 / 6)));
        assert_eq!(played.color(), GREEN);
    }
}

#[test]
fn a_turned_and_trimmed_frame_stands_upright_round_its_pivot() {
    let entry = json!({
        "frame": { "x": 0, "y": 0, "w": 8, "h": 16 }, "rotated": true, "pivot": { "x": 0.5, "y": 1 },
        "spriteSourceSize": { "x": 2, "y": 1 }, "sourceSize": { "w": 20, "h": 20 },
    });
    let json = json!({ "frames": { "a": entry }, "meta": { "image": "图.png" } }).to_string();
    let xml = r#"<?xml version="1.0"?><TextureAtlas imagePath="图.png"><SubTexture name="a" x="0" y="0" width="16"
        height="8" rotated="true" frameX="-2" frameY="-1" frameWidth="20" frameHeight="20" pivotX="10" pivotY="20"/>
        </TextureAtlas>"#;
    for folder in [sheet("a.json", json), sheet("a.XML", format!("\u{feff}{xml}"))] {
        let mut played = Played::new(&folder);
        // Turning clockwise took its top to the right.
        let picture = played.picture();
        assert_eq!((picture.dimensions(), picture[(0, 0)].0, picture[(7, 15)].0), ((8, 16), GREEN, RED));
        assert_eq!(played.corners(), [[-8.0, 3.0], [0.0, 19.0]]);
        assert_eq!(played.set("Flipbook.flip_x", true).corners(), [[8.0, 3.0], [0.0, 19.0]]);
        assert_eq!(played.set("Flipbook.pivot.y", 1.0).corners(), [[8.0, -7.0], [0.0, 9.0]]);
    }
}

#[test]
fn an_animation_takes_frames_from_every_page_of_a_multi_pack() {
    let meta = |image, other| json!({ "image": image, "scale": "0.5", "related_multi_packs": [other] });
    let first = json!({ "frames": { "a": frame(0, 0, 8, 8) }, "meta": meta("图.png", "more/b.json") });
    let second = json!({
        "frames": { "b": frame(0, 0, 4, 4) }, "animations": { "blink": ["b", "a", "b"] }, "meta": meta("b.png", "a.json"),
    });
    let folder = sheet("a.json", first.to_string());
    folder.write("more/b.json", second.to_string()).picture("more/b.png", |_, _| BLUE);
    let mut played = Played::new(&folder);
    assert_eq!((played.color(), played.corners()), (BLUE, [[-4.0; 2], [4.0; 2]]));
    assert_eq!(played.go_to(0.1).color(), RED);
}

#[test]
fn a_frame_is_shown_still_by_its_name_and_a_wrong_name_is_a_problem() {
    let folder = project_of(r#"Flipbook(file: "pack.xml", still: "swrod")"#);
    let rows = r#"<SubTexture name="hat.png" x="0" y="0" width="8" height="8"/>
        <SubTexture name="sword.png" x="0" y="8" width="8" height="8"/>"#;
    // Kenney's sheets name an image that has since been renamed.
    folder.write("pack.xml", format!("<TextureAtlas imagePath=\"sheet.png\">{rows}</TextureAtlas>"));
    let mut played = Played::with_problems(folder.picture("pack.png", quarters));
    played.complains("bad-value main.scene.ron: the file has no frame \"swrod\"").complains("\"sword\"");
    assert!(played.world.painted(played.world.find_by_id("it").unwrap()).runs.is_empty());
    for name in ["sword", "sword.png"] {
        assert_eq!(played.set("Flipbook.still", name).color(), BLUE);
    }
}

#[test]
fn a_bad_sheet_is_refused_with_its_place_and_cause() {
    let json =
        |frames: Json, rest: Json| json!({ "frames": frames, "animations": rest, "meta": { "image": "图.png" } });
    let many: Json = (0..10_001).map(|_| frame(0, 0, 1, 1)).collect();
    let one = json!({ "a": frame(0, 0, 8, 8) });
    let cases = [
        (json(json!({ "a": frame(9, 0, 8, 8) }), json!({})), "frame \"a\" reaches outside its image of 16 × 16"),
        (json(json!({ "a": frame(u32::MAX, 0, u32::MAX, 8) }), json!({})), "reaches outside"),
        (json(json!({ "a": {} }), json!({})), "frame \"a\": missing field `frame`"),
        (json(json!([]), json!({})), "it has no frames"),
        (json(many, json!({})), "limit a.json: it has more than 10000 frames"),
        (json(one.clone(), json!({ "run": ["b"] })), "animation \"run\" lists \"b\""),
        (json!({ "frames": one, "meta": { "image": "gone.png" } }), "missing-file a.json: it needs \"gone.png\""),
        (json!({ "frames": one, "meta": { "image": "../out.png" } }), "outside its folder"),
    ];
    for (text, words) in cases {
        Played::with_problems(&sheet("a.json", text.to_string())).complains(words);
    }
    Played::with_problems(&sheet("a.json", "{\"frames\":\n{\"a\": {\"fra")).complains("at line 2");
    let xml = "<TextureAtlas>\n<SubTexture name=\"a\" x=\"0\" y=\"0\" width=\"NaN\" height=\"1\"/>\n</TextureAtlas>";
    Played::with_problems(&sheet("a.xml", xml)).complains("line 2: width is \"NaN\"");
    Played::with_problems(&sheet("a.xml", &xml[..30])).complains("it is not whole XML");
}

#[test]
fn no_colour_of_a_neighbour_shows_when_a_frame_is_enlarged_or_shrunk() {
    let text =
        json!({ "frames": [frame(0, 0, 8, 8), frame(8, 0, 8, 8), frame(0, 8, 8, 8)], "meta": { "image": "图.png" } });
    for scale in [7.3, 0.3, 0.13] {
        let transform = format!("Transform(position: (32.4, 32.4, 0), scale: ({scale}, {scale}, 1))");
        let folder = project_of(&format!("{transform}, Flipbook(file: \"a.json\", frame: 1)"));
        let picture = rendered(folder.picture("图.png", quarters).write("a.json", text.to_string()), ".");
        assert!(picture.pixels().all(|pixel| pixel[0] == 0 && pixel[2] == 0), "at {scale}");
        assert!(picture.pixels().any(|pixel| pixel[1] > 100), "at {scale}");
    }
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn every_real_sheet_reads_without_a_warning() {
    let (root, mut count) = (crate::support::assets().join("art2d"), 0);
    for path in crate::support::files_in(&root).into_keys() {
        if path.extension().is_some_and(|ending| ["json", "xml", "aseprite"].iter().any(|known| ending == *known)) {
            let (assets, warnings) = myrio_project::import::lone_file(&root.join(&path)).unwrap();
            assert!(warnings.is_empty() && !assets[0].1.clips().unwrap().is_empty(), "{path:?}: {warnings:?}");
            count += 1;
        }
    }
    assert!(count >= 20, "{count}");
}
