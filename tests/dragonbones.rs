//! DragonBones files through the real binary. Made-up files have y down, and what is expected of them has y up.

mod faults;
mod motion;
mod pictures;
mod shapes;

use crate::skeletons::point;
use crate::support::{Folder, assets, files_in, json_lines, myrio};
use glam::DVec2;
use serde_json::{Value as Json, json};

const INSPECT: &str = "inspect hero_ske.json --json";

/// Version 5.5, at 10 frames a second. An armature without a name is "hero".
fn file(mut armatures: Json) -> Json {
    for armature in armatures.as_array_mut().unwrap() {
        armature.as_object_mut().unwrap().entry("name").or_insert("hero".into());
    }
    json!({ "name": "hero", "version": "5.5", "frameRate": 10, "armature": armatures })
}

/// One armature, beside a loose white picture of 16 × 16 named "dot".
fn rig(armature: Json) -> Folder {
    let folder = Folder::new();
    folder.write("hero_ske.json", file(json!([armature])).to_string()).picture("hero_texture/dot.png", |_, _| [255; 4]);
    folder
}

struct Pose(Json);

impl Pose {
    fn with(folder: &Folder, options: &str) -> Self {
        let run = folder.run(&format!("{INSPECT} {options}")).exits(0);
        assert_eq!(run.err, "");
        Self(run.json().remove(0))
    }

    /// So far into the clip "go".
    fn at(folder: &Folder, seconds: f64) -> Self {
        Self::with(folder, &format!("--clip go --time {seconds}"))
    }

    /// `place` is such as `joints/tip` or `bounds/0`.
    #[track_caller]
    fn has(&self, place: &str, x: impl Into<f64>, y: impl Into<f64>) -> &Self {
        let found = point(self.0.pointer(&format!("/{place}")).unwrap_or(&Json::Null));
        let expected = DVec2::new(x.into(), y.into());
        assert!(found.distance(expected) < 0.2, "{place} is at {found}, and should be at {expected}");
        self
    }

    fn slots(&self) -> Vec<&str> {
        self.0["slots"].as_object().unwrap().keys().map(String::as_str).collect()
    }
}

/// The references have no bounds, so a rig's size is that of its joints, which is stricter.
#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn joints_are_within_a_hundredth_of_the_size() {
    let mut errors = Vec::new();
    for pose in json_lines(&std::fs::read_to_string(assets().join("poses/dragonbones.jsonl")).unwrap()) {
        let [file, rig, clip] = ["file", "rig", "clip"].map(|key| pose[key].as_str().unwrap());
        let (time, joints) = (pose["time"].to_string(), pose["joints"].as_object().unwrap());
        let call = ["inspect", file, "--rig", rig, "--clip", clip, "--time", &time, "--json"];
        let found = myrio(&assets(), &call).exits(0).json().remove(0);
        let corner = |pick: fn(DVec2, DVec2) -> DVec2| joints.values().map(point).reduce(pick).unwrap();
        let size = (corner(DVec2::max) - corner(DVec2::min)).max_element();
        for (name, expected) in joints {
            let error = point(&found["joints"][name]).distance(point(expected)) / size;
            errors.push((error, format!("{file} {clip} {time} {name}")));
        }
    }
    errors.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!("the worst of {} joints: {:?}", errors.len(), errors[0]);
    assert!(errors[0].0 < 1e-2, "{:#?}", &errors[..10]);
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn every_sample_is_read_with_its_pictures() {
    let folder = assets().join("dragonbones");
    let paths: Vec<_> = files_in(&folder).into_keys().map(|path| path.to_string_lossy().into_owned()).collect();
    let skeletons: Vec<_> = paths.iter().filter(|path| path.ends_with(".json") && !path.contains("_tex")).collect();
    assert!(skeletons.len() >= 12, "{skeletons:?}");
    for path in skeletons {
        let run = myrio(&folder, &["inspect", path, "--json"]).exits(0);
        // The knight's atlas does lack its hand.
        let lost = run.err.replace("no region \"knightFolder/hand\" [", "");
        assert!(run.json()[0]["images"] == 1 && !lost.contains("no region"), "{path}: {}", run.err);
    }
}
