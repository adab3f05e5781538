//! Opening a like scene in Godot 3's editor and in ours.

use crate::projects::{Folder, IMAGES, Shape, spot};
use crate::window::Editor;
use crate::{Result, waited};
use std::process::{Command, Stdio};

fn scene_text(count: usize) -> String {
    let image =
        |index: usize| format!("[ext_resource path=\"res://art/{index}.png\" type=\"Texture\" id={}]\n", index + 1);
    let sprite = |index: usize| {
        let ([x, y], group) = (spot(index), index / 100 * 100);
        if index == group {
            return format!("[node name=\"Tree {index}\" type=\"Node2D\" parent=\".\"]\n");
        }
        format!(
            "[node name=\"Tree {index}\" type=\"Sprite\" parent=\"Tree {group}\"]\nposition = Vector2( {x}, {y} )\n\
             rotation = {}\nz_index = {}\ntexture = ExtResource( {} )\n",
            ((index % 360) as f32).to_radians(),
            index * 7919 % 100,
            index % IMAGES + 1
        )
    };
    let (images, sprites) = (String::from_iter((0..IMAGES).map(image)), String::from_iter((0..count).map(sprite)));
    format!("[gd_scene format=2]\n{images}[node name=\"Root\" type=\"Node2D\"]\n{sprites}")
}

/// Quits the editor once it has the scene open, or the game once it has the scene in its tree.
const QUITTER: &str =
    "tool\nextends Node\nfunc _process(_delta):\n\tprint(\"opened\")\n\tOS.kill(OS.get_process_id())\n";

const PATIENCE_SECONDS: u32 = 60;

/// In seconds. The headless build is the same editor with no drawing, which a software GPU would slow.
fn godot(folder: &Folder, words: &[&str]) -> Result<String> {
    let mut command = Command::new("timeout");
    command.args(["--signal=KILL", &PATIENCE_SECONDS.to_string(), "godot3-server"]).args(words);
    command.current_dir(folder.path()).env("HOME", folder.path().join(".home")).stderr(Stdio::null());
    let (output, time) = waited(|| command.output());
    match String::from_utf8_lossy(&output?.stdout).contains("opened") {
        true => Ok(format!("{:.2}", time.as_secs_f64())),
        false if time.as_secs() >= PATIENCE_SECONDS.into() => Ok(format!("over {PATIENCE_SECONDS}")),
        false => Err("godot3-server, from Debian's package of that name, did not open the scene".into()),
    }
}

pub fn report() -> Result<()> {
    println!("| Seconds to open | Myriorama's editor | Godot's editor | Godot as a game |\n|--:|--:|--:|--:|");
    for count in [10_000, 100_000] {
        let folder = Folder::with_scene(&Shape::Grouped.text(count))?;
        let ours = Editor::open(folder.path())?.settle().opening;
        folder.write("project.godot", "config_version=4\n")?;
        folder.write("quit.gd", QUITTER)?;
        let quitter = "[node name=\"Quit\" type=\"Node\" parent=\".\"]\nscript = ExtResource( 99 )\n";
        let script = "]\n[ext_resource path=\"res://quit.gd\" type=\"Script\" id=99]\n";
        folder
            .write("empty.tscn", format!("[gd_scene format=2{script}[node name=\"Root\" type=\"Node\"]\n{quitter}"))?;
        // The first run imports the pictures.
        godot(&folder, &["--editor", "empty.tscn"])?;
        folder.write("main.tscn", scene_text(count).replacen("]\n", script, 1) + quitter)?;
        let [editor, game] = [godot(&folder, &["--editor", "main.tscn"])?, godot(&folder, &["main.tscn"])?];
        println!("| {count} entities | {:.2} | {editor} | {game} |", ours.as_secs_f64());
    }
    Ok(())
}
