//! Whatever is done to keys, the clip stays sound, saves as it is, and undoes to the same bytes.

use super::{SLIDE, SLIDE_TEXT, with_clips};
use myrio_project::ops::{KeyEdits, KeySet};
use myrio_project::{Compiler, Project, problems, read};
use myrio_runtime::asset::{Ease, Tangent};
use myrio_runtime::{Color, Flicks, Value};
use proptest::prelude::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(4);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// `picks` has a bit for each key that is selected.
fn edit(edits: &mut KeyEdits, (kind, picks, frame, number): (u8, u32, u64, f64)) -> myrio_project::Result<()> {
    let (time, tracks) = (Flicks::of_frame(frame, 30.0), edits.project.tracks_of(SLIDE, edits.registry));
    let all = tracks.iter().enumerate().flat_map(|(row, track)| track.keys.iter().map(move |key| (row, key.time)));
    let keys: KeySet =
        all.enumerate().filter(|(index, _)| picks >> (index % 32) & 1 == 1).map(|(_, key)| key).collect();
    let tangent = |seconds| Tangent { seconds, rise: [number, 0.0, 0.0, 0.0] };
    match kind {
        0 => edits.set_key(None, "Transform.position.x", time, number.into()),
        1 => edits.set_key(None, "Sprite.color", time, Color([number, 0.5, 1.0, 1.0]).into()),
        2 => edits.set_key(Some(&"lamp".into()), "Light.kind", time, Value::Choice("Ambient".into(), Vec::new())),
        3 => edits.change("Move", &keys, |_, key| key.time = key.time + time - Flicks::SECOND).map(drop),
        4 => edits
            .change("Squeeze", &keys, |_, key| key.time = Flicks::of_frame((key.time.seconds() * number) as u64, 1.0))
            .map(drop),
        5 => edits.change("Ease", &keys, |_, key| key.ease = Some(read::EASES[frame as usize % 6].1.clone())).map(drop),
        6 => edits
            .change("Bend", &keys, |_, key| key.ease = Some(Ease::Bezier([tangent(-number), tangent(9.0)].into())))
            .map(drop),
        7 => edits.copy(&keys).map_or(Ok(()), |text| edits.paste(&text, time).map(drop)),
        _ => edits.delete(&keys),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_edits_keep_a_clip_sound_and_undo_to_the_same_bytes(steps in prop::collection::vec((0u8..9, any::<u32>(), 0u64..120, 0.0..1.0), 1..12)) {
        let (folder, registry, file) = (with_clips(), myriorama::standard_registry(), SLIDE.into());
        let mut project = Project::open(folder.path(), &registry).unwrap();
        for step in steps {
            edit(&mut KeyEdits { project: &mut project, registry: &registry, file: &file }, step).unwrap();
            project.commit();
        }
        let tracks = project.tracks_of(SLIDE, &registry);
        prop_assert!(tracks.iter().all(|track| !track.keys.is_empty() && track.keys.is_sorted_by(|one, next| one.time < next.time)));
        project.save().unwrap();
        let saved = Project::open(folder.path(), &registry).unwrap();
        prop_assert_eq!(saved.tracks_of(SLIDE, &registry), tracks);
        prop_assert_eq!(problems(&saved, &Compiler::default().compile(&saved)), []);
        while project.undo_label().is_some() {
            let before = project.document(SLIDE).unwrap().root().clone();
            project.undo();
            prop_assert_ne!(project.document(SLIDE).unwrap().root(), &before, "no step is empty");
        }
        prop_assert_eq!(project.document(SLIDE).unwrap().text(), SLIDE_TEXT);
    }
}
