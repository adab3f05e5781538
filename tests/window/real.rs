//! The real binary in a real X window, with xdotool for mouse and keys.

use crate::support::Folder;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);

/// There is one pointer and one focus.
static DISPLAY: Mutex<()> = Mutex::new(());

pub struct Window {
    process: Child,
    id: String,
    lines: Receiver<String>,
    _settings: Option<Folder>,
    _display: MutexGuard<'static, ()>,
}

fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split_whitespace()).output().expect("xdotool is installed");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

impl Window {
    /// `title` is one word of the window's title.
    pub fn open(arguments: &[&str], title: &str) -> Self {
        let settings = Folder::new();
        let mut window = Self::open_for(&settings, arguments, title);
        window._settings = Some(settings);
        window
    }

    /// For a user whose data folder is `settings`.
    pub fn open_for(settings: &Folder, arguments: &[&str], title: &str) -> Self {
        assert!(std::env::var_os("DISPLAY").is_some(), "this test needs an X display; scripts/test gives it one");
        let _display = DISPLAY.lock().unwrap_or_else(PoisonError::into_inner);
        let mut process = Command::new(env!("CARGO_BIN_EXE_myrio"))
            .args(arguments)
            .env("XDG_DATA_HOME", settings.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, lines) = channel();
        let outputs: [Box<dyn Read + Send>; 2] =
            [Box::new(process.stdout.take().unwrap()), Box::new(process.stderr.take().unwrap())];
        for (output, sender) in outputs.into_iter().zip([sender.clone(), sender]) {
            std::thread::spawn(move || {
                BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
            });
        }
        let mut window = Self { process, id: String::new(), lines, _settings: None, _display };
        let search = format!("search --all --onlyvisible --pid {} --name {title}", window.process.id());
        window.id = eventually("the window", || {
            assert_eq!(window.process.try_wait().unwrap(), None, "it ended before it opened a window");
            xdotool(&search).lines().last().map(str::to_owned)
        });
        window
    }

    /// Without a window manager, nothing else gives it the focus.
    pub fn send(&self, actions: &str) {
        xdotool(&format!("windowfocus {} sleep 0.3 {actions}", self.id));
    }

    pub fn click(&self, x: u32, y: u32) {
        self.send(&format!("mousemove --window {} {x} {y} sleep 0.3 click 1", self.id));
    }

    pub fn wait_for_line(&self, words: &str) -> String {
        let (deadline, mut others) = (Instant::now() + PATIENCE, Vec::new());
        loop {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) if line.contains(words) => return line,
                Ok(line) => others.push(line),
                Err(cause) => panic!("no line has \"{words}\" ({cause}); there were {others:#?}"),
            }
        }
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        eventually("the window to close", || self.process.try_wait().unwrap())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn the_real_editor_takes_clicks_and_keys_saves_and_quits() {
    let folder = Folder::new();
    folder.run("new game").exits(0);
    let mut editor = Window::open(&[folder.path().join("game").to_str().unwrap()], "Myriorama");
    // A slow first frame may miss a click, so the gesture is repeated until it shows.
    eventually("the duplicate to be saved", || {
        editor.click(100, 128);
        editor.send("key ctrl+d sleep 0.5 key ctrl+s sleep 0.5");
        String::from_utf8(folder.read("game/main.scene.ron")).unwrap().contains("Camera 2").then_some(())
    });
    editor.send("key ctrl+s sleep 0.5 key ctrl+q");
    assert!(editor.wait_for_exit().success());
}

#[test]
fn the_first_start_opens_the_showcase() {
    let mut editor = Window::open(&[], "Fortune");
    assert_eq!(editor.process.try_wait().unwrap(), None);
}

#[test]
fn the_player_gives_scripts_taps_and_keys() {
    let folder = Folder::new();
    folder.write("project.ron", r#"Project(version: 1, name: "taps", screen: (200, 100), start: "main.scene.ron")"#);
    folder.write("main.scene.ron", r#"Scene(version: 1, entities: [(id: "ear", components: [Echo()])])"#);
    folder.write("echo.rhai", "fn start() { emit(\"ready\"); }\nfn message(name, value) { emit(name, value); }");
    let player = Window::open(&["play", folder.path().to_str().unwrap()], "taps");
    player.wait_for_line("ready");
    player.click(50, 25);
    assert!(player.wait_for_line("tap").contains("[50.0,75.0]"));
    player.send("key space");
    assert!(player.wait_for_line("key").contains("\"Space\""));
}
