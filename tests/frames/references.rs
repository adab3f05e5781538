//! Other people's Lottie files, against the frames that After Effects drew for them.

use super::*;
use crate::support::{assets, files_in};
use myrio_runtime::draw::DrawList;
use std::{collections::BTreeMap, path::Path, time::Instant};

/// Each of these differs from its reference, and has a warning that names this feature.
const KNOWN_TO_DIFFER: [(&str, &str); 9] = [
    ("shape-modifiers/bloat", "pucker and bloat"),
    ("shape-modifiers/offset-path-round", "offset paths"),
    ("shape-modifiers/pucker", "pucker and bloat"),
    ("shape-modifiers/round-corners", "rounded corners"),
    ("shape-modifiers/zig-zag", "zig-zags"),
    ("shape-modifiers/zig-zag-smooth", "zig-zags"),
    ("shape-style/fill-blend-darken", "the blend modes of shapes"),
    ("shape-style/gradient-linear-midpoint", "off-centre midpoints of gradients"),
    ("shape-style/gradient-radial-highlight", "the highlights of radial gradients"),
];

fn play(bytes: &[u8]) -> Played {
    Played::with_problems(project_of(r#"Transform, Lottie(file: "a.json")"#).write("a.json", bytes))
}

/// The share of pixels that are more than an edge's smoothing apart.
fn difference(premultiplied: &RgbaImage, reference: &RgbaImage) -> f64 {
    assert_eq!(premultiplied.dimensions(), reference.dimensions());
    let differs = |(ours, theirs): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        let weight = |channel| if channel == 3 { 255 } else { u32::from(theirs[3]) };
        let gap =
            |channel: usize| u32::from(ours[channel]).abs_diff(u32::from(theirs[channel]) * weight(channel) / 255);
        let is_inside = ours[3] == 255 && theirs[3] == 255;
        (0..4).any(|channel| gap(channel) > if is_inside { 32 } else { 64 })
    };
    premultiplied.pixels().zip(reference.pixels()).filter(differs).count() as f64 / reference.pixels().len() as f64
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn each_feature_matches_its_reference_frames_or_has_a_warning() {
    let (files, mut results) = (files_in(&assets().join("lottie/features")), BTreeMap::new());
    for (path, bytes) in &files {
        let path = path.to_str().unwrap().replace('\\', "/");
        let Some((name, frame)) = path.strip_suffix(".png").and_then(|stem| stem.rsplit_once('-')) else { continue };
        let mut played = play(&files[Path::new(&format!("{name}.json"))]);
        assert!(played.problems.iter().all(|problem| problem.starts_with("unsupported")), "{:?}", played.problems);
        let ours = played.set("Lottie.frame", frame.parse::<i64>().unwrap()).picture();
        let share = difference(&ours, &image::load_from_memory(bytes).unwrap().into_rgba8());
        let (worst, _) = results.entry(name.to_owned()).or_insert((share, played.problems));
        *worst = share.max(*worst);
    }
    assert_eq!(results.len(), 60);
    results.retain(|name, (share, warnings)| match KNOWN_TO_DIFFER.iter().find(|(known, _)| known == name) {
        Some((_, feature)) => *share <= 0.005 || !warnings.concat().contains(feature),
        None => *share > 0.005 || !warnings.is_empty(),
    });
    assert!(results.is_empty(), "{results:#?}");
}

/// With `--nocapture`, it prints what a frame takes.
#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn whole_animations_draw_and_move() {
    for folder in ["lottie-android", "noto-emoji"] {
        let files = files_in(&assets().join("lottie").join(folder));
        for (path, bytes) in files.iter().filter(|(path, _)| path.extension().is_some_and(|ending| ending == "json")) {
            let mut played = play(bytes);
            assert!(played.problems.iter().all(|problem| problem.starts_with("unsupported")), "{:?}", played.problems);
            let [early, late] = [10, 45].map(|frame| played.set("Lottie.frame", frame).picture());
            assert!(early != late, "{path:?}");
            let (mut list, longest) = (DrawList::default(), early.width().max(early.height()));
            for side in [256, 512, 1024] {
                played.set("Transform.scale", glam::DVec3::splat(f64::from(side) / f64::from(longest))).world.refresh();
                let began = Instant::now();
                (0..100).for_each(|frame| list.build(&played.set("Lottie.frame", frame).world, 1.0));
                println!("{} at {side} px: {:.2?} a frame", path.display(), began.elapsed() / 100);
            }
        }
    }
}
