//! Art files of any size, in each format that can be written in a few lines.

use crate::Result;
use crate::projects::{Folder, list, spot};

pub fn png(side: u32, seed: usize) -> Result<Vec<u8>> {
    let pixel = |x: u32, y: u32| image::Rgba([(x * 3) as u8, (y ^ x) as u8, (seed * 30) as u8, 255 - (seed / 8) as u8]);
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(side, side, pixel).write_to(&mut bytes, image::ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// What is counted, the usual count, the component that shows the file, the file, and how to write it.
pub type Format = (&'static str, usize, &'static str, &'static str, fn(&Folder, usize) -> Result<Vec<u8>>);

pub const FORMATS: [Format; 9] = [
    ("PNG, thousands of pixels", 400, "Sprite(image", "a.png", |_, count| png((count * 1000).isqrt() as u32, 0)),
    ("SVG, paths", 500, "Sprite(image", "a.svg", |_, count| Ok(svg(count).into())),
    ("glTF, keyed nodes", 100, "Model(file", "a.gltf", gltf),
    ("Spine, keyed bones", 100, "Skeleton(file", "a.json", spine),
    ("DragonBones, keyed bones", 100, "Skeleton(file", "a_ske.json", dragonbones),
    ("Lottie, keyed layers", 100, "Lottie(file", "a.json", |_, count| Ok(lottie(count).into())),
    ("TexturePacker, frames", 400, "Flipbook(file", "a.json", texture_packer),
    ("Sparrow, frames", 400, "Flipbook(file", "a.xml", sparrow),
    ("Numbered images, files", 50, "Flipbook(file", "run_0000.png", |folder, count| {
        (1..count).try_for_each(|index| folder.write(&format!("run_{index:04}.png"), png(32, index)?))?;
        png(32, 0)
    }),
];

fn svg(paths: usize) -> String {
    let path = |index| format!("<path d=\"M{} {}q20 30 40 0t40 0z\" fill=\"#48c8\"/>", spot(index)[0], spot(index)[1]);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"750\" height=\"1000\">{}</svg>",
        String::from_iter((0..paths).map(path))
    )
}

/// A triangle on each node, in a binary tree, with 30 keys for each.
fn gltf(folder: &Folder, nodes: usize) -> Result<Vec<u8>> {
    let numbers =
        [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].into_iter().chain((0..120).map(|number| number as f32 / 30.0));
    folder.write("a.bin", Vec::from_iter(numbers.flat_map(f32::to_le_bytes)))?;
    let node = |index: usize| {
        let children = Vec::from_iter([1, 2].map(|side| index * 2 + side).into_iter().filter(|child| *child < nodes));
        let children = if children.is_empty() { String::new() } else { format!(r#", "children": {children:?}"#) };
        format!(r#"{{"name": "n{index}", "mesh": 0{children}}}"#)
    };
    let channel = |index| format!(r#"{{"sampler": 0, "target": {{"node": {index}, "path": "translation"}}}}"#);
    let accessor = |offset, count, kind| {
        format!(r#""bufferView": 0, "componentType": 5126, "byteOffset": {offset}, "count": {count}, "type": "{kind}""#)
    };
    let text = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}], "nodes": [{}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "animations": [{{"name": "Go", "samplers": [{{"input": 1, "output": 2}}], "channels": [{}]}}],
        "buffers": [{{"uri": "a.bin", "byteLength": 516}}], "bufferViews": [{{"buffer": 0, "byteLength": 516}}],
        "accessors": [{{{}, "min": [0, 0, 0], "max": [1, 1, 0]}}, {{{}, "min": [0], "max": [1]}}, {{{}}}]}}"#,
        list(nodes, node),
        list(nodes, channel),
        accessor(0, 3, "VEC3"),
        accessor(36, 30, "SCALAR"),
        accessor(156, 30, "VEC3"),
    );
    Ok(text.into())
}

fn parent_of(bone: usize) -> String {
    bone.checked_sub(1).map_or(String::new(), |below| format!(r#", "parent": "b{}""#, below / 2))
}

fn spine(folder: &Folder, bones: usize) -> Result<Vec<u8>> {
    folder.write("a.png", png(32, 0)?)?;
    folder.write("a.atlas", "a.png\nsize: 32, 32\npart\nbounds: 0, 0, 32, 32\n")?;
    let keys = list(30, |key| format!(r#"{{"time": {}, "value": {key}}}"#, key as f32 / 30.0));
    let text = format!(
        r#"{{"skeleton": {{"spine": "4.1.24"}}, "bones": [{}], "slots": [{}],
        "skins": [{{"name": "default", "attachments": {{{}}}}}], "animations": {{"go": {{"bones": {{{}}}}}}}}}"#,
        list(bones, |bone| format!(r#"{{"name": "b{bone}", "x": 10{}}}"#, parent_of(bone))),
        list(bones, |bone| format!(r#"{{"name": "s{bone}", "bone": "b{bone}", "attachment": "part"}}"#)),
        list(bones, |bone| format!(r#""s{bone}": {{"part": {{"width": 32, "height": 32}}}}"#)),
        list(bones, |bone| format!(r#""b{bone}": {{"rotate": [{keys}]}}"#)),
    );
    Ok(text.into())
}

fn dragonbones(folder: &Folder, bones: usize) -> Result<Vec<u8>> {
    folder.write("a_tex.png", png(32, 0)?)?;
    let part = r#"{"name": "part", "x": 0, "y": 0, "width": 32, "height": 32}"#;
    folder.write("a_tex.json", format!(r#"{{"name": "a", "imagePath": "a_tex.png", "SubTexture": [{part}]}}"#))?;
    let keys = list(30, |key| format!(r#"{{"duration": 1, "tweenEasing": 0, "rotate": {key}}}"#));
    let text = format!(
        r#"{{"name": "a", "version": "5.5", "frameRate": 30, "armature": [{{"name": "a", "bone": [{}], "slot": [{}],
        "skin": [{{"slot": [{}]}}], "animation": [{{"name": "go", "duration": 30, "bone": [{}]}}]}}]}}"#,
        list(bones, |bone| format!(r#"{{"name": "b{bone}", "transform": {{"x": 10}}{}}}"#, parent_of(bone))),
        list(bones, |bone| format!(r#"{{"name": "s{bone}", "parent": "b{bone}"}}"#)),
        list(bones, |bone| format!(r#"{{"name": "s{bone}", "display": [{{"name": "part"}}]}}"#)),
        list(bones, |bone| format!(r#"{{"name": "b{bone}", "rotateFrame": [{keys}]}}"#)),
    );
    Ok(text.into())
}

/// 200 × 200, with a turning rectangle on each layer.
pub fn lottie(layers: usize) -> String {
    let layer = |index: usize| {
        let [x, y] = spot(index).map(|along| along / 5.0);
        format!(
            r#"{{"ty": 4, "ind": {index}, "ip": 0, "op": 60, "st": 0, "ks": {{"p": {{"a": 0, "k": [{x}, {y}]}},
            "r": {{"a": 1, "k": [{{"t": 0, "s": [0], "o": {{"x": 0, "y": 0}}, "i": {{"x": 1, "y": 1}}}}, {{"t": 60, "s": [360]}}]}}}},
            "shapes": [{{"ty": "rc", "p": {{"a": 0, "k": [0, 0]}}, "s": {{"a": 0, "k": [30, 20]}}, "r": {{"a": 0, "k": 4}}}},
            {{"ty": "fl", "c": {{"a": 0, "k": [0.2, 0.5, 0.8, 1]}}, "o": {{"a": 0, "k": 80}}}}]}}"#
        )
    };
    format!(r#"{{"v": "5.7.0", "fr": 30, "ip": 0, "op": 60, "w": 200, "h": 200, "layers": [{}]}}"#, list(layers, layer))
}

/// Where a frame of 8 × 8 is in a sheet of 512 × 512.
fn cell(frame: usize) -> [usize; 2] {
    [frame % 64 * 8, frame / 64 * 8]
}

fn texture_packer(folder: &Folder, frames: usize) -> Result<Vec<u8>> {
    folder.write("a.png", png(512, 0)?)?;
    let frame = |index: usize| {
        let [x, y] = cell(index);
        format!(r#""run_{index:04}.png": {{"frame": {{"x": {x}, "y": {y}, "w": 8, "h": 8}}}}"#)
    };
    Ok(format!(r#"{{"frames": {{{}}}, "meta": {{"image": "a.png"}}}}"#, list(frames, frame)).into())
}

fn sparrow(folder: &Folder, frames: usize) -> Result<Vec<u8>> {
    folder.write("a.png", png(512, 0)?)?;
    let frame = |index: usize| {
        let [x, y] = cell(index);
        format!(r#"<SubTexture name="run{index:04}" x="{x}" y="{y}" width="8" height="8"/>"#)
    };
    Ok(format!(r#"<TextureAtlas imagePath="a.png">{}</TextureAtlas>"#, String::from_iter((0..frames).map(frame)))
        .into())
}
