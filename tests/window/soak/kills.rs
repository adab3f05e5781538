//! The editor is killed as it edits, saves, renames and exports. Each next start must offer the work back.

use crate::processes::{setting, this_test};
use crate::support::{Folder, files_in};
use crate::window::designer::{Designer, stroke};
use crate::window::layout::{SCENE, project};
use egui::{Event, Key, Modifiers};
use myrio_project::{Project, load_bundle};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// Names the folders, in the process that is to be killed.
const VICTIM: [&str; 2] = ["MYRIO_VICTIM_PROJECT", "MYRIO_VICTIM_UNSAVED"];
const DEEDS: [&str; 4] = ["edit", "rename", "save", "export"];
/// Of the prefab that is renamed.
const USERS: usize = 40;

/// The width of a sprite, and the number in a prefab's name. Each edit raises one of them.
type Progress = [u64; 2];

fn prefab(number: u64) -> String {
    format!("cabin_{number}.prefab.ron")
}

fn progress(designer: &Designer) -> Progress {
    let work = designer.work();
    let cabins = Vec::from_iter(work.keys().filter_map(|file| file.strip_prefix("cabin_")?.split('.').next()));
    let [cabin] = cabins[..] else { panic!("there must be one cabin: {cabins:?}") };
    let cabin = cabin.parse().unwrap();
    assert_eq!(work.values().filter(|text| text.contains(&prefab(cabin))).count(), USERS, "all must follow a rename");
    let width = work[SCENE].split("name: \"Bean\"").nth(1).and_then(|rest| rest.split("size: (").nth(1)).unwrap();
    [width.split(',').next().unwrap().parse().unwrap(), cabin]
}

/// Reports each deed as it begins and ends, with the progress that it leads to.
fn work_until_killed(folder: &Path, unsaved: &Path) -> ! {
    let mut designer = Designer::open_keeping(folder, unsaved);
    designer.sees("Restore your unsaved edits?").then(|| designer.click("Restore"));
    assert!(!designer.sees("changed on disk") && designer.until(|it| !it.app().is_busy()).sees("No problems"));
    let (mut now, mut random) = (progress(&designer), fastrand::Rng::with_seed(setting("MYRIO_SEED", 1)));
    println!("\n@ found start {} {}", now[0], now[1]);
    designer.follow_the_wall_clock();
    loop {
        let deed = random.choice(["edit", "edit", "rename", "rename", "save", "export"]).unwrap();
        let typed = match deed {
            "edit" => Some(("Bean".to_owned(), "Size", (now[0] + 1).to_string())),
            "rename" => Some((format!("cabin_{}.prefab", now[1]), "Path", prefab(now[1] + 1))),
            _ => None,
        };
        if let Some((row, field, _)) = &typed {
            designer.select(row).click_field(field).frame(stroke(Modifiers::COMMAND, Key::A));
        }
        (deed == "export").then(|| designer.press(Modifiers::COMMAND, Key::E));
        now = [now[0] + u64::from(deed == "edit"), now[1] + u64::from(deed == "rename")];
        println!("@ begin {deed} {} {}", now[0], now[1]);
        typed.map(|(.., text)| designer.frame([Event::Text(text)]));
        designer.frame(if deed == "save" {
            stroke(Modifiers::COMMAND, Key::S)
        } else {
            stroke(Modifiers::NONE, Key::Enter)
        });
        while deed == "export" && (designer.frame([]).sees("Pack") || !designer.sees("Exported")) {}
        println!("@ end {deed} {} {}", now[0], now[1]);
        // Longer than a double click.
        let rest = Instant::now() + Duration::from_millis(random.u64(320..500));
        while Instant::now() < rest {
            designer.frame([]);
            std::thread::sleep(Duration::from_millis(50));
        }
        assert_eq!(progress(&designer), now, "after a {deed}");
    }
}

struct Report {
    at: Instant,
    stage: String,
    deed: String,
    progress: Progress,
}

struct Victim {
    process: Child,
    reports: Receiver<Report>,
}

impl Victim {
    fn start(folders: [&Folder; 2], seed: u64) -> Self {
        let ([program, arguments @ ..], (sender, reports)) = (this_test(), channel());
        let mut command = Command::new(program);
        command.args(arguments).envs(VICTIM.into_iter().zip(folders.map(Folder::path)));
        let mut process = command.env("MYRIO_SEED", seed.to_string()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        let report = |line: String| {
            let ["@", stage, deed, width, cabin] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
            let progress = [width.parse().ok()?, cabin.parse().ok()?];
            Some(Report { at: Instant::now(), stage: stage.into(), deed: deed.into(), progress })
        };
        std::thread::spawn(move || lines.filter_map(report).try_for_each(|report| sender.send(report)));
        Self { process, reports }
    }

    fn next(&self) -> Report {
        self.reports.recv_timeout(Duration::from_secs(180)).expect("the editor goes on working")
    }
}

impl Drop for Victim {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn make_project() -> Folder {
    let folder = project();
    folder.write(&prefab(0), r#"Prefab(version: 1, entities: [(id: "logs", components: [Sprite(size: (9, 9))])])"#);
    for user in 0..USERS {
        let text = format!(r#"Prefab(version: 1, entities: [(id: "a", prefab: "{}")])"#, prefab(0));
        // Its row in Assets comes after the cabin's, which must stay in view.
        folder.write(&format!("user_{user}.prefab.ron"), text);
    }
    folder
}

fn assert_whole(folder: &Path) {
    let project = Project::open(folder, &myriorama::standard_registry()).unwrap();
    project.files().for_each(|(file, _)| assert_eq!(project.failure(file), None));
    let export = folder.join("export");
    export.join("bundle.ron").exists().then(|| load_bundle(&export).unwrap());
}

#[test]
fn killed_at_any_moment_the_editor_offers_its_work_back() {
    if let [Some(folder), Some(unsaved)] = VICTIM.map(std::env::var_os) {
        work_until_killed(folder.as_ref(), unsaved.as_ref());
    }
    let (folder, unsaved, rounds) = (make_project(), Folder::new(), setting("MYRIO_ROUNDS", 4));
    let mut random = fastrand::Rng::with_seed(setting("MYRIO_SEED", 1));
    let (mut lengths, mut struck, mut worst_loss) = (BTreeMap::new(), BTreeMap::<_, u32>::new(), Duration::ZERO);
    let mut victim = Victim::start([&folder, &unsaved], random.u64(..));
    let mut found = victim.next();
    for target in DEEDS.into_iter().cycle().take(rounds as usize) {
        let (mut reports, warm_up) = (vec![found], random.usize(2..8));
        while reports.len() < warm_up || reports.last().is_none_or(|last| last.stage != "begin" || last.deed != target)
        {
            reports.push(victim.next());
            let [.., begin, end] = &reports[..] else { continue };
            (end.stage == "end").then(|| lengths.insert(end.deed.clone(), end.at - begin.at));
        }
        // Most fall within the deed, and the rest just after it.
        std::thread::sleep(lengths.get(target).unwrap_or(&Duration::from_millis(20)).mul_f64(random.f64() * 1.2));
        victim.process.kill().unwrap();
        let killed = Instant::now();
        assert_eq!(victim.process.wait().unwrap().code(), None, "it must not have ended by itself");
        reports.extend(victim.reports.iter());
        let last = reports.last().filter(|last| last.stage == "begin");
        *struck.entry(last.map_or("just after".into(), |last| last.deed.clone())).or_default() += 1;
        assert_whole(folder.path());

        victim = Victim::start([&folder, &unsaved], random.u64(..));
        found = victim.next();
        let kept =
            reports.iter().rposition(|report| report.progress == found.progress).expect("a state that it was in");
        let mut lost = reports[kept + 1..].iter().filter(|report| report.stage == "end");
        assert!(lost.clone().all(|report| report.deed != "save"), "saved work was lost");
        worst_loss =
            worst_loss.max(lost.next().map_or(Duration::ZERO, |oldest| killed.saturating_duration_since(oldest.at)));
    }
    drop(victim);
    println!("Kills: {struck:?}. The oldest edit lost was made {worst_loss:?} before its kill.");
    // How long a write takes depends on the machine's load, so only the long run is timed.
    assert!(rounds <= 4 || worst_loss < Duration::from_secs(2));
    drop(Designer::open_keeping(folder.path(), unsaved.path()));
    assert!(files_in(folder.path()).keys().all(|file| file.extension() != Some("part".as_ref())), "litter is left");
}
