//! Whatever goes wrong around the editor, it says so and the work is kept.

use super::designer::Designer;
use super::layout::{HOUSE, SCENE, project};
use super::real::{Window, eventually};
use crate::processes::this_test;
use crate::support::{Folder, files_in};
use egui::{Key, Modifiers};
use std::path::Path;
use std::process::Command;

/// Where the second file lies, in the real window.
const ASSET_ROW: u32 = 509;
const OFFER: &str = "Restore your unsaved edits?";

fn edited(folder: &Path, unsaved: &Folder) -> Designer {
    let mut designer = Designer::open_keeping(folder, unsaved.path());
    designer.select("Bean").set("Size", "64");
    designer
}

fn is_edited(text: impl AsRef<[u8]>) -> bool {
    String::from_utf8_lossy(text.as_ref()).contains("(64, 100)")
}

fn save(designer: &mut Designer) -> &mut Designer {
    designer.press(Modifiers::COMMAND, Key::S)
}

fn run(program: &str, folder: &Path, arguments: &str) {
    let output = Command::new(program).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{program} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn after_a_panic_edits_renames_and_code_are_offered_and_one_undo_takes_them_back() {
    let (folder, unsaved) = (project(), Folder::new());
    folder.write("walk.rhai", "let pace = number(1);\r\n");
    let (before, mut work) = (files_in(folder.path()), None);
    let crash = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut designer = edited(folder.path(), &unsaved);
        designer.select("house.prefab").set("Path", "props/hut.prefab.ron").click("New").click("Animation graph");
        designer.press(Modifiers::COMMAND, Key::K).enter("walk.rhai").click_within("Code editor", 0.5, 0.9);
        // The typing never pauses, and all but its last two seconds must be kept.
        designer.type_text("// kept");
        (0..20).for_each(|_| _ = designer.type_text("!"));
        work = Some(designer.work());
        panic!("on purpose");
    }));
    assert!(crash.is_err() && files_in(folder.path()) == before);

    let mut designer = Designer::open_keeping(folder.path(), unsaved.path());
    let (as_saved, mut work) = (designer.work(), work.unwrap());
    assert!(designer.sees(OFFER) && designer.sees("props/hut.prefab.ron"));
    let mut restored = designer.click("Restore").work();
    assert!(restored.remove("walk.rhai").unwrap().starts_with("let pace = number(1);\r\n// kept"));
    work.remove("walk.rhai");
    assert_eq!(restored, work);
    assert_eq!(designer.press(Modifiers::COMMAND, Key::Z).work(), as_saved);
    save(designer.press(Modifiers::COMMAND, Key::Y));
    assert!(is_edited(folder.read(SCENE)) && !folder.path().join(HOUSE).exists());
    drop(designer);
    assert!(files_in(unsaved.path()).is_empty());
}

#[test]
fn an_offer_comes_again_until_it_is_taken_or_discarded() {
    let (folder, unsaved) = (project(), Folder::new());
    edited(folder.path(), &unsaved).wait(10);
    for answer in ["Later", "Discard"] {
        let mut designer = Designer::open_keeping(folder.path(), unsaved.path());
        assert!(designer.sees(OFFER) && !is_edited(designer.click(answer).text(SCENE)));
    }
    assert!(!Designer::open_keeping(folder.path(), unsaved.path()).sees(OFFER));
}

#[test]
fn edits_that_the_user_chose_not_to_save_are_not_offered() {
    let (folder, unsaved) = (project(), Folder::new());
    edited(folder.path(), &unsaved).wait(10).ask_to_close().click("Don't save").wait(10);
    assert!(files_in(unsaved.path()).is_empty());
}

#[test]
fn a_lost_gpu_device_closes_the_editor_with_the_very_last_edit_kept() {
    let (folder, unsaved) = (project(), Folder::new());
    let mut designer = edited(folder.path(), &unsaved);
    let work = designer.press(Modifiers::COMMAND, Key::D).work();
    designer.device.destroy();
    _ = designer.device.poll(wgpu::PollType::wait_indefinitely());
    assert!(designer.frame([]).is_closing());
    drop(designer);
    assert_eq!(Designer::open_keeping(folder.path(), unsaved.path()).click("Restore").work(), work);
}

#[test]
fn a_second_editor_says_so_and_neither_loses_an_edit() {
    let (folder, unsaved) = (project(), Folder::new());
    let mut first = edited(folder.path(), &unsaved);
    first.wait(10);
    let mut second = Designer::open_keeping(folder.path(), unsaved.path());
    assert!(second.sees("open in another editor") && !second.click("OK").sees(OFFER));
    second.select("Bean").set("Size", "77");
    save(&mut first);
    save(second.until(|second| second.sees("changed on disk")).wait(3).click("Keep mine"));
    assert!(is_edited(folder.read("main.scene.ron.theirs")));
    first.until(|first| first.text(SCENE).contains("(77, 100)"));
}

#[test]
fn a_switched_branch_is_named_and_unsaved_edits_outlive_it() {
    let folder = project();
    let git = |arguments: &str| run("git", folder.path(), &format!("-c user.name=a -c user.email=a@a {arguments}"));
    ["init -b summer", "add .", "commit -m a", "switch -c winter"].into_iter().for_each(git);
    folder.replace(SCENE, "Apple", "Icicle");
    ["rm house.prefab.ron", "commit -am b", "switch summer"].into_iter().for_each(git);
    let mut designer = Designer::open(folder.path());
    git("switch winter");
    designer.until(|designer| designer.sees("The branch is now winter") && designer.sees("Icicle"));
    git("switch summer");
    designer.until(|designer| designer.sees("The branch is now summer") && designer.sees("Apple"));

    designer.select("Home").click("Open the prefab").select("Door").set("Size", "64");
    designer.select("house.prefab").set("Path", "hut.prefab.ron");
    git("switch winter");
    designer.until(|designer| designer.sees("It was summer, and is now winter")).wait(3).click("OK");
    save(designer.until(|designer| designer.sees("changed on disk")).wait(3).click("Load theirs"));
    let text = |file| String::from_utf8(folder.read(file)).unwrap();
    assert!(text("hut.prefab.ron").contains("(64, 120)") && text("main.scene.ron.mine").contains("hut.prefab.ron"));
    assert!(text(SCENE).contains("Icicle"));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let (folder, unsaved) = (project(), Folder::new());
    run("chmod", folder.path(), "a-w main.scene.ron");
    let mut designer = edited(folder.path(), &unsaved);
    assert!(
        save(&mut designer).sees("main.scene.ron: it, or its folder, is read-only") && !is_edited(folder.read(SCENE))
    );
    run("chmod", folder.path(), "u+w main.scene.ron");
    save(designer.click("OK"));
    assert!(is_edited(folder.read(SCENE)));
}

#[test]
#[ignore = "it mounts a small disk in a namespace of its own, which not every system allows"]
fn a_full_or_read_only_disk_is_named_and_loses_nothing() {
    const INSIDE: &str = "MYRIO_SMALL_DISK";
    let Some(disk) = std::env::var_os(INSIDE) else {
        let (disk, mut command) = (Folder::new(), Command::new("unshare"));
        let output = command.args(["--map-root-user", "--mount"]).args(this_test()).env(INSIDE, disk.path()).output();
        let output = output.unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    };
    let disk = Path::new(&disk);
    run("mount", disk, &format!("-t tmpfs -o size=256k none {}", disk.display()));
    let (game, filler) = (disk.join("game"), disk.join("filler"));
    run("cp", project().path(), &format!("-r . {}", game.display()));
    let mut designer = Designer::open_keeping(&game, &disk.join("unsaved"));
    let before = files_in(&game);

    std::fs::write(&filler, vec![0; 1 << 20]).unwrap_err();
    designer
        .select("Bean")
        .set("Size", "64")
        .until(|designer| designer.sees("cannot be backed up"))
        .wait(3)
        .click("OK");
    assert!(save(&mut designer).sees("main.scene.ron: the disk is full") && files_in(&game) == before);
    designer.click("OK").press(Modifiers::COMMAND, Key::E).click("Export bundle");
    designer.until(|designer| designer.sees("the disk is full")).wait(3).click("OK");
    std::fs::remove_file(filler).unwrap();

    // On its own, since the disk cannot be made read-only while the editor holds its lock there.
    run("mount", disk, &format!("--bind -o ro {0} {0}", game.display()));
    assert!(save(&mut designer).sees("is read-only") && files_in(&game) == before);
    drop(designer);
    run("umount", disk, "game");
    save(Designer::open_keeping(&game, &disk.join("unsaved")).click("Restore"));
    assert!(is_edited(std::fs::read(game.join(SCENE)).unwrap()));
}

#[test]
fn deleting_a_file_asks_first_and_counts_its_users() {
    let folder = project();
    let mut designer = Designer::open(folder.path());
    designer.select("house.prefab").press(Modifiers::NONE, Key::Delete);
    assert!(designer.sees("Places that use it: 1"));
    assert!(!designer.click("Cancel").sees("to the trash?") && folder.path().join(HOUSE).exists());
}

#[test]
fn the_real_editor_is_killed_offers_its_edit_at_the_next_start_and_trashes_a_file_with_that_in_it() {
    let (folder, settings) = (project(), Folder::new());
    let is_kept = || files_in(settings.path()).values().any(|bytes| String::from_utf8_lossy(bytes).contains("Apple 2"));
    let editor = Window::open_for(&settings, &[folder.path().to_str().unwrap()], "layout");
    // A slow first frame may miss a click, so each gesture is repeated until it shows.
    eventually("the edit to be kept", || {
        editor.click(100, 128);
        editor.send("key ctrl+d sleep 1");
        is_kept().then_some(())
    });
    drop(editor);

    let editor = Window::open_for(&settings, &[], "layout");
    let trashed = settings.path().join("Trash/files").join(SCENE);
    eventually("the scene to be in the trash", || {
        editor.send("key Return sleep 0.5");
        editor.click(100, ASSET_ROW);
        editor.send("key Delete sleep 1 key Return sleep 1");
        trashed.exists().then_some(())
    });
    assert!(std::fs::read_to_string(trashed).unwrap().contains("Apple 2") && !folder.path().join(SCENE).exists());
}
