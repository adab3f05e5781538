//! Input that would never end or would fill the memory, in a child process under caps on both.
#![cfg(target_os = "linux")]

use crate::processes::capped;
use crate::sample::*;
use crate::support::*;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress};
use myrio_runtime::asset::ScriptAsset;
use myrio_runtime::{Language, Registry, World};

#[test]
fn a_deflate_bomb_is_refused_in_a_bundle_and_in_a_patch() {
    capped(900, 60, || {
        // A block that can follow itself and holds a mebibyte of zeros, two thousand times.
        let mut block = vec![0; 1 << 16];
        let (.., length) = compress(&mut CompressorOxide::new(128), &vec![0; 1 << 20], &mut block, TDEFLFlush::Full);
        let bomb = EXPORT.clone().with_file(&EXPORT.file_of("wave.clip.ron"), block[..length].repeat(2000));
        let zip =
            myrio_player::patch::make(EXPORT.manifest(), bomb.manifest(), |file| Ok(bomb.0[file].clone())).unwrap();
        let patched = myrio_player::patch::Release::new(EXPORT.manifest(), [("patch.zip", &zip[..])]).unwrap();
        for error in [bomb.load().err(), EXPORT.enter(patched, "main").err()] {
            ["wave.clip.ron", "64 times its size"]
                .iter()
                .for_each(|part| assert_mentions(error.as_ref().unwrap(), part));
        }
    });
}

#[test]
fn prefabs_that_multiply_are_refused() {
    capped(900, 60, || {
        let halves = |level| scene(["a", "b"].map(|id| entity(id).instance_of(&format!("level{level}"))));
        let bottom = bundle([entity("top").instance_of("level40")]).with("level0", scene([entity("leaf")]));
        let bundle = (0..40).fold(bottom, |bundle, level| bundle.with(&format!("level{}", level + 1), halves(level)));
        assert_mentions(World::new(&bundle, &Registry::new()).err().unwrap(), "more than 1000000 entities");
    });
}

#[test]
fn scripts_that_never_end_are_stopped_and_play_goes_on() {
    capped(900, 60, || {
        let long = r#"let text = "x"; for round in 0..19 { text += text; }"#;
        let doubling = |twice: &str| {
            let next = |row| format!("const T{} = {};", row + 1, twice.replace('T', &format!("T{row}")));
            format!("const T0 = 1; {} print(T60);", (0..60).map(next).collect::<String>())
        };
        for (start, words) in [
            ("loop {}".to_owned(), "never ends"),
            (r#"this.after(0, "start");"#.into(), "endless-loop"),
            (r#"for round in 0..9 { this.after(0.001, "start"); }"#.into(), "timers already"),
            (r#"let text = "x"; loop { text += text; }"#.into(), "too large"),
            (doubling("[T, T]"), "too large"),
            (doubling("`${T}${T}`"), "too large"),
            (format!("{long} loop {{ text.to_upper(); }}"), "never ends"),
            (format!(r#"{long} loop {{ emit("it", text); }}"#), "never ends"),
            (format!("{long} loop {{ this.after(9, text); }}"), "so long a name"),
            (format!(r#"{long} set_stored(`${{time()}}`, text); this.after(0.01, "start");"#), "the store"),
            (r#"loop { instantiate("main"); }"#.into(), "too much in one instant"),
            (r#"instantiate("main"); instantiate("main");"#.into(), "too much in one instant"),
        ] {
            let source = format!("fn start() {{ {start} }}");
            let (table, _) = myrio_rhai::Rhai.compile("runaway.rhai", &source, &mut |_| None).unwrap();
            let bundle =
                bundle([entity("it").with(component!(Runaway))]).with("runaway.rhai", ScriptAsset { table, source });
            let mut world = World::new(&bundle, &REGISTRY).unwrap();
            let last = world.advance(seconds(1.0)).last().map(line).unwrap_or_default();
            assert!(last.contains(words), "{start}: {last:.400}");
            assert_eq!(world.play(1.0), NO_EVENTS, "{start}");
        }
    });
}
