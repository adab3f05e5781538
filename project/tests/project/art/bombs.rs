//! Small files that ask for vast amounts of memory or time. Each is refused within caps that it would burst.

use super::*;
use crate::processes::capped;
use base64::{Engine, prelude::BASE64_STANDARD};
use image::ImageFormat;
use serde_json::json;

const MEBIBYTES: u64 = 900;
const SECONDS: u64 = 60;

fn many(count: usize, item: impl Fn(usize) -> Json) -> Json {
    (0..count).map(item).collect()
}

fn address(kind: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn svg(inner: impl std::fmt::Display) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="2000">{inner}</svg>"#)
}

/// A picture of one pixel, whose header says that it is a square of this side.
fn declaring(format: ImageFormat, side: u16) -> Vec<u8> {
    let mut bytes = encoded(image::RgbImage::new(1, 1).into(), format);
    match format {
        ImageFormat::Png => {
            bytes[16..24].copy_from_slice(&u32::from(side).to_be_bytes().repeat(2));
            let sum = crc32fast::hash(&bytes[12..29]);
            bytes[29..33].copy_from_slice(&sum.to_be_bytes());
        }
        ImageFormat::Jpeg => {
            let frame = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
            bytes[frame + 5..][..4].copy_from_slice(&side.to_be_bytes().repeat(2));
        }
        // Only the extended header can hold a side beyond the limit.
        _ => {
            let sides = (u32::from(side) - 1).to_le_bytes()[..3].repeat(2);
            bytes.splice(12..12, [&b"VP8X\x0a\0\0\0\0\0\0\0"[..], &sides].concat());
            bytes[4] += 18;
        }
    }
    bytes
}

#[test]
fn a_vast_picture_is_refused_wherever_it_is() {
    capped(MEBIBYTES, SECONDS, || {
        let too_large =
            [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(|it| (it, 60_000, "at most 16384 px"));
        let hollow = [ImageFormat::Png, ImageFormat::Jpeg].map(|it| (it, 16_384, "cannot hold 16384 × 16384 px"));
        for (format, side, words) in too_large.into_iter().chain(hollow) {
            let (shelf, bomb, ending) = (Shelf::new(), declaring(format, side), format.extensions_str()[0]);
            let (file, embedded) = (format!("a.{ending}"), address(ending, &bomb));
            shelf.write(&file, &bomb).write(PAGE, &bomb).refuses(&file, words);
            SAMPLES.iter().for_each(|(file, _)| shelf.refuses(file, words));
            fs::remove_file(shelf.path(PAGE)).unwrap();
            shelf.edit("model.gltf", |json| json["images"][0]["uri"] = json!(embedded)).refuses("model.gltf", words);
            shelf.edit("lottie.json", |json| json["assets"][0]["p"] = json!(embedded)).refuses("lottie.json", words);
            let inner = svg(format!(r#"<image href="{embedded}"/>"#));
            shelf.write("a.svg", &inner).refuses("a.svg", words);
            shelf
                .write("a.svg", svg(format!(r#"<image href="{}"/>"#, address("svg+xml", inner))))
                .refuses("a.svg", words);
        }
    });
}

#[test]
fn a_files_pictures_are_counted_together() {
    capped(MEBIBYTES, SECONDS, || {
        let (shelf, words) = (Shelf::new(), "pixels in all its pictures");
        shelf.write("b.webp", declaring(ImageFormat::WebP, 16_384));
        shelf
            .rewrite("spine.atlas", |text| text.replace("部 件/a2", "\nb.webp\n部 件/a2"))
            .refuses("spine.json", words);
        let another = json!({ "id": "b", "w": 1, "p": "b.webp" });
        shelf
            .edit("lottie.json", |json| json["assets"].as_array_mut().unwrap().push(another))
            .refuses("lottie.json", words);
        shelf.edit("model.gltf", |json| {
            json["images"] = many(5, |_| json!({ "uri": "b.webp" }));
            json["textures"] = many(5, |at| json!({ "source": at }));
            json["materials"] = many(5, |at| json!({ "emissiveTexture": { "index": at } }));
        });
        shelf.refuses("model.gltf", words);
    });
}

#[test]
fn one_companion_is_not_read_without_end() {
    capped(2 * MEBIBYTES, SECONDS, || {
        let shelf = Shelf::new();
        fs::File::create(shelf.path("a.bin")).unwrap().set_len(32 << 20).unwrap();
        shelf.edit("model.gltf", |json| json["buffers"] = many(1000, |_| json!({ "uri": "a.bin", "byteLength": 1 })));
        shelf.refuses("model.gltf", "the files that it refers to come to more than 1024 MiB");
    });
}

#[test]
fn an_svg_cannot_multiply() {
    capped(MEBIBYTES, SECONDS, || {
        let levels = |level: &dyn Fn(usize, usize) -> String| (0..12).map(|at| level(at, at + 1)).collect::<String>();
        let ten = |part: String| part.repeat(10);
        let square = |more: &str| format!(r#"<rect width="2000" height="2000" {more}/>"#);
        let zigzag = r#"path d="M0 0 1 1 2 0 3 1 4 0 5 1 6 0 7 1 8 0 9 1""#;
        let uses = levels(&|at, next| format!(r#"<g id="a{at}">{}</g>"#, ten(format!(r##"<use href="#a{next}"/>"##))));
        let applied = |element: &str, property: &str| {
            levels(&|at, next| {
                format!(r#"<{element} id="a{at}">{}</{element}>"#, ten(square(&format!("{property}='url(#a{next})'"))))
            }) + &*square(&format!("{property}='url(#a0)'"))
        };
        let markers = levels(&|at, next| {
            format!(
                r#"<style>.m{at} {{ marker-mid: url(#a{next}) }}</style><marker id="a{at}"><{zigzag} class="m{at}"/></marker>"#
            )
        });
        let long =
            format!(r##"<path id="p" d="M0 0{}"/>{}"##, " 1 2".repeat(50_000), r##"<use href="#p"/>"##.repeat(10_000));
        let chain: String = (0..20_000).map(|at| format!(r#"<mask id="a{at}" mask="url(#a{})"/>"#, at + 1)).collect();
        let tile =
            r#"<pattern id="p" width="90000" height="90000" patternUnits="userSpaceOnUse"><circle r="9"/></pattern>"#;
        let veils = format!("{}{}", format!("<g opacity='0.9'>{}", square("")).repeat(200), "</g>".repeat(200));
        let embed = |inner: &[u8]| format!(r#"<image href="{}"/>"#, address("svg+xml", inner));
        let dolls = (0..6).fold(String::new(), |inner, _| embed(svg(inner).as_bytes()));
        let shapes = "more than 500000 shapes";
        let shelf = Shelf::new();
        for (inner, words) in [
            (embed(svg(&uses).as_bytes()), shapes),
            (uses, shapes),
            (long, shapes),
            (applied("mask", "mask"), shapes),
            (applied("pattern", "fill"), shapes),
            (markers + &*format!(r#"<{zigzag} style="marker: url(#a0)"/>"#), shapes),
            (chain + &*square("mask='url(#a0)'"), "more than 256 deep"),
            ("<g>".repeat(100_000) + &*"</g>".repeat(100_000), "more than 256 deep"),
            (tile.to_owned() + &*square("fill='url(#p)'"), "pixels at once in its layers and patterns"),
            (veils, "pixels at once in its layers and patterns"),
            (square("").repeat(5000), "pixels to paint"),
            (embed(b"\x1f\x8b\x08\0\0\0\0\0"), "an embedded picture: the SVG is compressed with gzip"),
            (dolls, "nest more than 4 deep"),
        ] {
            shelf.write("a.svg", svg(inner)).refuses("a.svg", words);
        }
        shelf.write("a.svg", b"\x1f\x8b\x08\0\0\0\0\0").refuses("a.svg", "compressed with gzip");
    });
}

#[test]
fn xml_entities_cannot_multiply() {
    capped(MEBIBYTES, SECONDS, || {
        let shelf = Shelf::new();
        let laughs: String =
            (1..10).map(|at| format!("<!ENTITY a{at} '{}'>", format!("&a{};", at - 1).repeat(10))).collect();
        let laughs = format!("<!DOCTYPE x [<!ENTITY a0 'ha'>{laughs}]>");
        shelf.write("a.svg", laughs.clone() + &*svg("&a9;")).refuses("a.svg", "entity reference loop");
        shelf.write("a.xml", laughs + "<TextureAtlas>&a9;</TextureAtlas>").refuses("a.xml", "DTD");
        let wide = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "x".repeat(100_000));
        shelf.write("a.svg", wide + &*svg(format!("<g id='{}'/>", "&a;".repeat(100_000))));
        shelf.refuses("a.svg", "its XML entities may expand to over 64 MiB");
        let styled = "<!DOCTYPE svg [<!ENTITY red 'fill:red'>]><svg width='2' height='2'><rect width='2' height='2' style='&red;'/></svg>";
        let (assets, _) = shelf.write("a.svg", styled).import("a.svg");
        let Asset::Image(image) = &assets[0].1 else { panic!("no image") };
        assert_eq!(image::load_from_memory(&image.encoded).unwrap().into_rgba8()[(1, 1)].0, [255, 0, 0, 255]);
    });
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn record(parts: &[&[u8]]) -> Vec<u8> {
    let bytes = parts.concat();
    [&(bytes.len() as u32 + 4).to_le_bytes()[..], &bytes].concat()
}

/// Its first frame has the `chunks`.
fn aseprite(side: u16, frames: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames, side, side, 32, 1]);
    header.resize(124, 0);
    let frame = |chunks: &[Vec<u8>]| {
        record(&[&words(&[0xf1fa, chunks.len() as u16, 100, 0, chunks.len() as u16, 0]), &chunks.concat()])
    };
    record(&[&header, &frame(chunks), &frame(&[]).repeat(usize::from(frames) - 1)])
}

#[test]
fn an_aseprite_file_cannot_multiply() {
    capped(MEBIBYTES, SECONDS, || {
        let layer = record(&[&words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 1]), b"L"]);
        let cel = |side| record(&[&words(&[0x2005, 0, 0, 0]), &[255, 2], &[0; 8], &words(&[side, side]), b"x"]);
        let shelf = Shelf::new();
        for (bytes, words) in [
            (aseprite(60_000, 1, &[]), "at most 16384 px"),
            (aseprite(16_000, 9000, &[]), "more than 268 million pixels"),
            (aseprite(1, 9000, &vec![layer.clone(); 9000]), "more than 1000000 cels"),
            (aseprite(1, 1, &[layer.clone(), cel(60_000)]), "more than 268 million pixels"),
            (aseprite(1, 1, &[layer, cel(16_384)]), "its pixels are damaged"),
        ] {
            shelf.write("a.ase", bytes).refuses("a.ase", words);
        }
        // A property that is a list of one list, of one list, and so on.
        let lists = words(&[1, 0, 0x11]).repeat(500_000);
        let properties = record(&[&words(&[1, 0, 0, 0, 1, 0, 0, 0x11]), &lists]);
        let notes = record(&[&words(&[0x2020, 4, 0]), &properties]);
        assert_eq!(shelf.write("a.ase", aseprite(1, 1, &[notes])).import("a.ase").1, []);
    });
}

type Spoil<'a> = &'a dyn Fn(&mut Json);

#[track_caller]
fn each_is_refused(file: &str, cases: &[(&str, Spoil)]) {
    cases.iter().for_each(|(words, spoil)| Shelf::new().edit(file, spoil).refuses(file, words));
}

#[test]
fn a_model_cannot_multiply() {
    capped(MEBIBYTES, SECONDS, || {
        let zeros = |count: u64, kind| json!({ "componentType": 5126, "count": count, "type": kind });
        let hollow = "vertex and key values, with only 96 bytes of data";
        each_is_refused(
            "model.gltf",
            &[
                (hollow, &|json| json["accessors"][0] = zeros(49_000_000, "VEC3")),
                ("more than 50000000 vertex", &|json| json["accessors"][0] = zeros(u64::MAX, "MAT4")),
                ("primitives and morph targets", &|json| {
                    json["nodes"] = many(10_000, |_| json!({ "mesh": 0 }));
                    json["meshes"][0]["primitives"][0]["targets"] = many(30_000, |_| json!({}));
                }),
                (hollow, &|json| {
                    json["accessors"][2] = zeros(9000, "SCALAR");
                    json["meshes"][0]["primitives"][0]["targets"] = many(5000, |_| json!({}));
                }),
                (hollow, &|json| {
                    json["nodes"] = many(10_000, |_| json!({}));
                    json["skins"][0]["joints"] = many(10_000, Json::from);
                    json["animations"] = many(10_000, |_| json!({ "channels": [], "samplers": [] }));
                }),
                ("its nodes are their own ancestors", &|json| json["nodes"][2]["children"] = json!([1])),
                ("node 2 has two parents", &|json| json["nodes"][2]["children"] = json!([2])),
            ],
        );
    });
}

#[test]
fn a_spine_file_cannot_multiply() {
    capped(MEBIBYTES, SECONDS, || {
        let expanded = "values, once its meshes and keys are expanded";
        let numbers = |count| many(count, |_| json!(0));
        let attach = |json: &mut Json, slot: &str, count: usize, item: Json| {
            (0..count).for_each(|at| json["skins"][0]["attachments"][slot][at.to_string()] = item.clone())
        };
        let widen = |json: &mut Json| {
            let mesh = &mut json["skins"][0]["attachments"]["skin"]["mesh"];
            (mesh["uvs"], mesh["vertices"]) = (numbers(100_000), numbers(100_000));
        };
        let slots = |json: &mut Json, count| {
            let more = (0..count).map(|at: usize| json!({ "name": at.to_string(), "bone": "root" }));
            json["slots"].as_array_mut().unwrap().extend(more)
        };
        let mask = json!({ "type": "clipping", "vertexCount": 50_000, "vertices": numbers(100_000) });
        each_is_refused(
            "spine.json",
            &[
                (expanded, &|json| {
                    widen(json);
                    attach(json, "skin", 5000, json!({ "type": "linkedmesh", "parent": "mesh", "path": "部 件/a1" }));
                }),
                (expanded, &|json| {
                    widen(json);
                    let keys = many(10_000, |_| json!({ "offset": 99_000 }));
                    json["animations"]["走"]["attachments"]["default"]["skin"]["mesh"]["deform"] = keys;
                }),
                (expanded, &|json| {
                    slots(json, 9000);
                    json["animations"]["走"]["drawOrder"] = many(50_000, |_| json!({}));
                }),
                (expanded, &|json| {
                    json["events"]["step"]["string"] = "x".repeat(200_000).into();
                    json["animations"]["走"]["events"] = many(10_000, |_| json!({ "name": "step" }));
                }),
                ("has no region", &|json| attach(json, "fire", 5000, json!({ "sequence": { "count": 10_000 } }))),
                ("uses of pictures", &|json| {
                    attach(json, "fire", 5000, json!({ "path": "x", "sequence": { "count": 900 } }))
                }),
                ("10000 frames in its sequence", &|json| {
                    attach(json, "fire", 1, json!({ "sequence": { "count": 4e9 } }))
                }),
                ("more than 500 points to clip by", &|json| attach(json, "mask", 1, mask.clone())),
                ("a rig has at most 10000", &|json| slots(json, 10_000)),
                ("more than 1000 constraints", &|json| json["ik"] = many(1001, |at| json!({ "name": at.to_string() }))),
                ("there is no bone \"hand\"", &|json| json["bones"][1]["parent"] = "hand".into()),
            ],
        );
    });
}

#[test]
fn a_dragonbones_file_cannot_multiply() {
    capped(MEBIBYTES, SECONDS, || {
        let expanded = "values, once its meshes and keys are expanded";
        let widen = |json: &mut Json| {
            let numbers = many(100_000, |_| json!(0));
            json["armature"][0]["skin"][0]["slot"][0]["display"][0] =
                json!({ "name": "mesh", "type": "mesh", "path": "部 件/a1", "vertices": numbers, "uvs": numbers });
        };
        let dolls = |levels: usize, slots: usize| {
            many(levels, |level| {
                let inner = json!([{ "name": (level + 1).to_string(), "type": "armature" }]);
                json!({
                    "name": level.to_string(), "bone": [{ "name": "root" }],
                    "slot": many(slots, |at| json!({ "name": at.to_string(), "parent": "root" })),
                    "skin": [{ "slot": many(slots, |at| json!({ "name": at.to_string(), "display": inner })) }],
                })
            })
        };
        each_is_refused(
            "dragon_ske.json",
            &[
                (expanded, &|json| {
                    widen(json);
                    let twins = many(5000, |at| json!({ "name": at.to_string(), "type": "mesh", "share": "mesh" }));
                    json["armature"][0]["skin"][0]["slot"][2]["display"] = twins;
                }),
                (expanded, &|json| {
                    widen(json);
                    json["armature"][0]["animation"][0]["ffd"][0]["frame"] =
                        many(10_000, |_| json!({ "offset": 99_000 }));
                }),
                (expanded, &|json| {
                    let frames = many(100_000, |_| json!({ "duration": 0 }));
                    json["armature"][0]["animation"][0]["bone"][0] =
                        json!({ "name": "臂", "scale": 0.01, "frame": frames });
                }),
                ("more than 1024 armatures showing at once", &|json| json["armature"] = dolls(8, 10)),
                ("armatures nest more than 8 deep", &|json| json["armature"] = dolls(100, 1)),
                ("it contains itself", &|json| {
                    json["armature"][0]["skin"][0]["slot"][0]["display"][2]["path"] = "dragon".into()
                }),
                ("it is its own ancestor", &|json| json["armature"][0]["bone"][0]["parent"] = "臂".into()),
            ],
        );
    });
}

#[test]
fn a_lottie_file_cannot_multiply() {
    capped(MEBIBYTES, SECONDS, || {
        let (added, shapes) = ("values to add", "one frame may have more than 200000 shapes");
        let path = |count| {
            let points = many(count, |_| json!([0, 0]));
            json!({ "v": points, "i": points, "o": points })
        };
        let (fill, dot) =
            (json!({ "ty": "fl", "c": { "k": [1, 0, 0] } }), json!({ "ty": "sh", "ks": { "k": path(1) } }));
        let repeater = |copies: f64| json!({ "ty": "rp", "c": { "k": copies }, "tr": {} });
        let inside = |id: usize| json!({ "ty": 0, "refId": id.to_string(), "ip": 0, "op": 20 });
        let doubling = |at: usize| json!({ "id": at.to_string(), "layers": many(if at < 40 { 2 } else { 0 }, |_| inside(at + 1)) });
        let draw = |json: &mut Json, shapes: Json| json["layers"][0]["shapes"] = shapes;
        each_is_refused(
            "lottie.json",
            &[
                (added, &|json| {
                    json["slots"]["ink"]["p"]["x"] = "x".repeat(1 << 20).into();
                    draw(json, many(10_000, |_| json!({ "ty": "fl", "c": { "sid": "ink" } })));
                }),
                (added, &|json| {
                    let key = |at| if at == 0 { json!({ "t": 0, "s": [path(5000)] }) } else { json!({ "t": at }) };
                    draw(json, json!([{ "ty": "sh", "ks": { "k": many(10_000, key) } }]));
                }),
                (added, &|json| {
                    let star = &mut json["layers"][0]["shapes"][0]["it"][1];
                    (star["pt"]["k"], star["r"]["k"]) =
                        (json!(100), many(1000, |at| json!({ "t": at * 240, "s": [at] })));
                }),
                (shapes, &|json| draw(json, json!([dot, fill, repeater(1e12)]))),
                (shapes, &|json| draw(json, json!([repeater(1e12)]))),
                (shapes, &|json| {
                    draw(json, json!([{ "ty": "sh", "ks": { "k": path(5000) } }, fill, repeater(50_000.0)]))
                }),
                (shapes, &|json| draw(json, many(2000, |at| if at < 1000 { dot.clone() } else { fill.clone() }))),
                (shapes, &|json| (json["assets"], json["layers"]) = (many(41, doubling), json!([inside(0)]))),
                ("its parents go round in a ring", &|json| json["layers"][2]["parent"] = 1.into()),
            ],
        );
    });
}

#[test]
fn nesting_without_end_is_refused_in_each_text_format() {
    capped(MEBIBYTES, SECONDS, || {
        let (shelf, deep) = (Shelf::new(), "[".repeat(200_000) + &*"]".repeat(200_000));
        for (file, spoilt, key) in [
            ("dragon_ske.json", "dragon_tex.json", "\"scale\""),
            ("dragon_ske.json", "dragon_ske.json", "\"frameRate\""),
            ("spine.json", "spine.json", "\"length\""),
            ("sheet.json", "sheet.json", "\"duration\""),
            ("lottie.json", "lottie.json", "\"markers\""),
            ("model.gltf", "model.gltf", "\"KHR_texture_transform\""),
        ] {
            shelf.rewrite(spoilt, |text| text.replacen(key, &format!("\"deep\": {deep}, {key}"), 1));
            shelf.refuses(file, "recursion limit exceeded");
        }
        shelf.write(
            "a.xml",
            format!("<TextureAtlas>{}{}</TextureAtlas>", "<a>".repeat(200_000), "</a>".repeat(200_000)),
        );
        shelf.refuses("a.xml", "it has no frames");
    });
}
