use crate::support::Folder;
use myrio_player::patch::Release;
use myrio_player::{Files, Game, Notice};

/// The exports `v1` to `v3`, in which the bell is at x 25, 26 and 27, and the patches between them.
fn versions() -> Folder {
    let folder = Folder::arcade();
    folder.run("export . --out v1").exits(0);
    folder
        .replace("home.scene.ron", "(25, 75", "(26, 75")
        .replace("art/red.svg", "#f00", "#e00")
        .run("export . --out v2")
        .exits(0);
    folder.replace("home.scene.ron", "(26, 75", "(27, 75").run("export . --out v3").exits(0);
    ["patch v1 v2 --out 2.zip", "patch v2 v3 --out 3.zip"].into_iter().for_each(|call| _ = folder.run(call).exits(0));
    folder
}

struct Start {
    files: Files,
    game: Game,
    bell: f64,
    complaints: String,
}

fn start(folder: &Folder, patches: &[&str]) -> Start {
    let (mut files, record) = (Files::new(&folder.path().join("v1")), folder.path().join("record"));
    let patches: Vec<_> = patches.iter().map(|name| folder.path().join(name).display().to_string()).collect();
    let (game, notices) = files.launch(&myriorama::standard_registry(), Default::default(), &patches, &record).unwrap();
    let world = game.world().unwrap();
    let bell = world.world_from_local(world.find("bell").unwrap()).translation.x;
    let complaints =
        notices.into_iter().filter_map(|it| if let Notice::Lacks { cause, .. } = it { Some(cause) } else { None });
    Start { files, game, bell, complaints: complaints.collect() }
}

impl Start {
    fn plays_well(mut self) -> f64 {
        self.game.advance(myrio_runtime::Flicks::from_seconds(5.0));
        self.files.serve(&mut self.game);
        self.bell
    }

    /// Nothing gets to tidy up.
    fn crashes(self) -> f64 {
        std::mem::forget(self.files);
        self.bell
    }
}

#[test]
fn patches_apply_in_order_and_all_or_nothing() {
    let folder = versions();
    assert_eq!(
        [&[][..], &["2.zip"], &["2.zip", "3.zip"]].map(|patches| start(&folder, patches).bell),
        [25.0, 26.0, 27.0]
    );
    for (patches, words) in
        [(&["3.zip", "2.zip"], "out of order"), (&["2.zip", "4.zip"], "4.zip"), (&["2.zip", "project.ron"], "zip")]
    {
        let Start { bell, complaints, .. } = start(&folder, patches);
        assert!(bell == 25.0 && complaints.contains("safe mode") && complaints.contains(words), "{complaints}");
    }
    folder.run("patch v1 v1 --out same.zip").exits(1).says("nothing to patch");
    folder.run("patch v1 v3 --out 2.zip").exits(1).says("such a file already");
    folder.run("patch v1 nowhere --out 9.zip").exits(1).says("nowhere");
}

#[test]
fn a_patch_cut_short_or_damaged_anywhere_is_refused_or_is_whole() {
    let folder = versions();
    let (base, zip) = (folder.read("v1/bundle.ron"), folder.read("2.zip"));
    let whole = Release::new(&base, [("2.zip", &zip[..])]).unwrap();
    assert_eq!(whole.manifest.to_bytes(), folder.read("v2/bundle.ron"));
    for place in 0..zip.len() {
        assert!(Release::new(&base, [("2.zip", &zip[..place])]).is_err());
        let mut damaged = zip.clone();
        damaged[place] ^= 0x55;
        let applied = Release::new(&base, [("2.zip", &damaged[..])]);
        assert!(
            applied.is_err()
                || applied.is_ok_and(|applied| applied.manifest == whole.manifest && applied.files == whole.files)
        );
    }
    let saved_on_windows = format!("\u{feff}{}", String::from_utf8(base).unwrap().replace('\n', "\r\n"));
    assert!(Release::new(saved_on_windows.as_bytes(), [("2.zip", &zip[..])]).is_ok());
}

#[test]
fn repeated_crashes_fall_back_to_the_last_good_patches_and_clean_exits_do_not() {
    let (folder, both) = (versions(), ["2.zip", "3.zip"]);
    assert_eq!(start(&folder, &["2.zip"]).plays_well(), 26.0);
    assert_eq!([(); 3].map(|()| start(&folder, &both).bell), [27.0; 3]);
    assert_eq!([(); 2].map(|()| start(&folder, &both).crashes()), [27.0; 2]);
    let safe = start(&folder, &both);
    assert!(safe.complaints.contains("crashed at start 2 times") && safe.plays_well() == 26.0);
    folder.replace("home.scene.ron", "(27, 75", "(28, 75").run("export . --out v4").exits(0);
    std::fs::remove_file(folder.path().join("3.zip")).unwrap();
    folder.run("patch v2 v4 --out 3.zip").exits(0);
    assert_eq!(start(&folder, &both).bell, 28.0, "a mended patch gets its chance");
    assert_eq!(start(folder.write("record", [0xff, 0]), &both).bell, 28.0);
}

#[test]
fn a_patch_whose_scene_does_not_load_falls_back() {
    let folder = versions();
    let mut manifest = myrio_runtime::Manifest::from_bytes(&folder.read("v2/bundle.ron")).unwrap();
    manifest.bundles.get_mut("home").unwrap().assets.retain(|path| &**path != "art/red.svg");
    folder.write("v2/bundle.ron", manifest.to_bytes()).run("patch v1 v2 --out bad.zip").exits(0);
    let Start { bell, complaints, .. } = start(&folder, &["bad.zip"]);
    assert!(bell == 25.0 && complaints.contains("art/red.svg"), "{complaints}");
}
