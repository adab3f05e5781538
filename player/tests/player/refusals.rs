//! Bundles, patches and saved worlds that are made to do harm.

use crate::sample::*;
use crate::support::*;
use myrio_player::patch::Release;
use myrio_player::{Files, Game, Visit};
use myrio_runtime::asset::{Asset, Clip};
use myrio_runtime::{Manifest, Registry, Value, World};
use std::io::Write;

const ESCAPES: [&str; 16] = [
    "../a-1.bin",
    "..",
    "a-1/../../b.bin",
    "/a-1.bin",
    r"..\\a-1.bin",
    r"\\\\host\\a-1.bin",
    "C:a-1.bin",
    r"C:\\a-1.bin",
    "//host.invalid/a-1.bin",
    "http:a-1.bin",
    "%2e%2e/a-1.bin",
    "a-1.bin?b",
    "a-1.bin#b",
    "CON",
    "nul.a-1.bin",
    "",
];

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].into()
}

/// Its own manifest replaces the sample's.
fn patch_with(manifest: &[u8], more: &[(&str, &[u8])], method: rawzip::CompressionMethod) -> Vec<u8> {
    let header = format!("Patch(version: 1, from: {:?}, to: {:?})", hash(EXPORT.manifest()), hash(manifest));
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (row, (name, bytes)) in
        [("patch.ron", header.as_bytes()), (Manifest::FILE, manifest)].iter().chain(more).enumerate()
    {
        let method = if row < 2 { rawzip::CompressionMethod::STORE } else { method };
        let (mut entry, config) = archive.new_file(*name).compression_method(method).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn patched(zip: &[u8]) -> myrio_runtime::Result<Release> {
    Release::new(EXPORT.manifest(), [("patch.zip", zip)])
}

/// A host is only ever asked for a file that a manifest lists, so this holds for the desktop and for a page.
#[test]
fn neither_a_bundle_nor_a_patch_can_name_anything_but_a_plain_file() {
    let file = EXPORT.file_of(MAIN);
    for name in ESCAPES {
        let for_astc = format!("astc: [(High, (\"{name}\", 1))], kind: Prefab");
        for export in
            [EXPORT.clone().edit_manifest(&file, name), EXPORT.clone().edit_manifest("kind: Prefab", &for_astc)]
        {
            let zip = patch_with(export.manifest(), &[], rawzip::CompressionMethod::STORE);
            for error in [export.load().err(), Release::new(export.manifest(), []).err(), patched(&zip).err()] {
                assert_mentions(error.expect(name), "is not a plain file name");
            }
        }
    }
}

#[test]
fn a_patch_keeps_no_file_that_its_manifest_does_not_list_and_unpacks_nothing() {
    let name = format!("x/{}.bin", hash(b"stray"));
    let with = |method| patched(&patch_with(EXPORT.manifest(), &[(&name, b"stray")], method));
    assert!(with(rawzip::CompressionMethod::STORE).unwrap().files.is_empty());
    assert_mentions(with(rawzip::CompressionMethod::DEFLATE).err().unwrap(), "zipped again");
}

#[cfg(unix)]
#[test]
fn a_link_in_an_export_is_not_followed() {
    for linked in [Manifest::FILE.to_owned(), EXPORT.file_of(MAIN)] {
        let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        EXPORT.0.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        let [inside, outside] = [&folder, &elsewhere].map(|it| it.path().join(&linked));
        std::fs::rename(&inside, &outside).and_then(|()| std::os::unix::fs::symlink(&outside, &inside)).unwrap();
        let start = (Default::default(), Visit::default());
        let error =
            Files::new(folder.path()).launch(&REGISTRY, start, &[], &folder.path().join("record")).err().unwrap();
        [&linked, "a link"].iter().for_each(|part| assert_mentions(&error, part));
    }
}

#[test]
fn a_value_that_nests_without_end_is_refused() {
    let (marker, deep) = (Value::Text("marker".into()), [[11, 1].repeat(500_000), vec![0]].concat());
    let encoded = postcard::to_allocvec(&marker).unwrap();
    let deepen = |bytes: &mut Vec<u8>| {
        let at = bytes.windows(encoded.len()).position(|window| window == encoded).unwrap();
        bytes.splice(at..at + encoded.len(), deep.clone());
    };
    let bundle = bundle([]).with("clip", clip(1.0, &[], [track("Text.text", [(0.0, marker.clone())])]));
    let export = Export(bundle.to_files(hash).into_iter().collect());
    assert_mentions(export.clone().forged(&export.file_of("clip"), deepen).load().unwrap_err(), "cannot be read");
    let mut world = bundle.world();
    world.set_stored("it", marker).unwrap();
    assert_mentions(world.restore(&forged_save(&world.save(), deepen)).unwrap_err(), "cannot be read");
}

#[test]
fn a_file_unpacks_to_no_more_than_its_share_and_an_honest_one_always_fits() {
    let file = EXPORT.file_of("art/flag.gltf");
    let bomb = EXPORT.clone().forged(&file, |bytes| bytes.resize(1 << 20, 0));
    assert_mentions(bomb.load().unwrap_err(), "64 times its size");

    let dull: Asset = Clip { markers: vec![Default::default(); 50_000], ..Clip::default() }.into();
    let (entry, files) = myrio_runtime::Entry::pack(std::slice::from_ref(&dull), true, &hash);
    assert!(files[0].len() < 2000);
    assert!(entry.decode("dull", Default::default(), &files[0], &mut Default::default()) == Ok(dull));
}

#[test]
fn a_file_that_many_paths_name_is_held_once() {
    let mut manifest = Manifest::from_bytes(EXPORT.manifest()).unwrap();
    manifest.assets.insert("twin".into(), manifest.assets["art/flag.gltf"].clone());
    manifest.bundles.get_mut("main").unwrap().assets.push("twin".into());
    let export = EXPORT.clone().with_file(Manifest::FILE, manifest.to_bytes());
    let bundle = export.load().unwrap();
    assert!(bundle.assets["twin"].is_same(&bundle.assets["art/flag.gltf"]));
    let game: Game = export.enter(Release::new(export.manifest(), []).unwrap(), "main").unwrap();
    assert!(game.asset("main", "twin").unwrap().is_same(game.asset("main", "art/flag.gltf").unwrap()));
    assert_eq!(game.destroy(), []);
}

#[test]
fn prefabs_that_multiply_long_ids_or_large_values_are_refused() {
    let many =
        |prefab: &str, stem: &str| scene((0..500).map(|row| entity(&format!("{stem}{row}")).instance_of(prefab)));
    let list = Value::List(vec!["coin".into(); 10_000]);
    for (stem, leaf) in
        [("x".repeat(5000), entity("leaf")), ("x".into(), entity("leaf").with(component!(Zone, detects: list)))]
    {
        let bundle =
            bundle([]).with("main", many("row", &stem)).with("row", many("leaf", "x")).with("leaf", scene([leaf]));
        let world = World::draft(&bundle, &Registry::new());
        assert_mentions(world.faults().next().unwrap(), "with prefabs expanded");
    }
}

#[test]
fn a_saved_world_whose_parts_do_not_fit_is_refused() {
    let mut world = world_at(MAIN);
    world.step(seconds(0.1));
    let (saved, bytes) = (world.save(), |number: f64| number.to_le_bytes().to_vec());
    for (old, new, mention) in [
        // The number of a component, the length of a blend's cycle, and the period of a timer.
        (b"\0\x09Transform".to_vec(), b"\x63\x09Transform".to_vec(), "does not list"),
        (bytes(seconds(1.0).0 as f64), bytes(1.0), "graph has changed"),
        (bytes(0.7), bytes(1e-9), "do not fit"),
    ] {
        let forged = forged_save(&saved, |content| {
            let at = content.windows(old.len()).rposition(|window| window == old).expect(mention);
            content[at..at + new.len()].copy_from_slice(&new);
        });
        assert_mentions(world.restore(&forged).unwrap_err(), mention);
    }
}
