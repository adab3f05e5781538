//! A game on another thread, and an editor's end talking to it over loopback.

use myrio_attach::{Attachment, Listener, Probe, Report, Watch};
use myrio_runtime::asset::{Asset, Clip, ComponentDef, EntityDef, SceneAsset};
use myrio_runtime::graph::{Cause, GraphDef, LayerDef, LinkDef, LinkId, MachineDef, MotionDef, StateDef, VariableDef};
use myrio_runtime::{Bundle, EventKind, Flicks, Input, Note, Registry, World};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

fn graph(when: &str) -> Asset {
    let state = |name: &str| StateDef {
        name: name.into(),
        motion: Some(MotionDef::Clip("clip".into())),
        ..StateDef::default()
    };
    let link = LinkDef { from: vec!["Idle".into()], to: "Run".into(), when: when.into(), ..LinkDef::default() };
    let machine = MachineDef { states: vec![state("Idle"), state("Run")], links: vec![link], ..MachineDef::default() };
    GraphDef {
        variables: vec![("speed".into(), VariableDef::Number(0.0))],
        layers: vec![LayerDef { machine, ..LayerDef::default() }],
    }
    .into()
}

/// It runs until this is dropped.
struct Game {
    invitation: String,
    _is_wanted: Sender<()>,
}

impl Game {
    fn start() -> Self {
        Self::served_by(|listener, world| listener.serve(world))
    }

    fn served_by(mut serve: impl FnMut(&mut Listener, &mut World) + Send + 'static) -> Self {
        let animator = ComponentDef("Animator".into(), vec![("graph".into(), "graph".into())]);
        let hero =
            EntityDef { id: "hero".into(), name: "Hero".into(), components: vec![animator], ..EntityDef::default() };
        let mut bundle = Bundle::default();
        bundle.settings.start = "main".into();
        let (scene, clip) = (SceneAsset::new([hero]), Clip { length: Flicks::SECOND, ..Clip::default() });
        bundle.assets.extend([
            ("main".into(), scene.into()),
            ("graph".into(), graph("speed > 5")),
            ("clip".into(), clip.into()),
        ]);
        let (mut listener, (_is_wanted, wanted)) = (Listener::open(0).unwrap(), channel());
        let invitation = listener.invitation();
        std::thread::spawn(move || {
            let mut world = World::new(&bundle, &Registry::new()).unwrap();
            while wanted.try_recv() == Err(TryRecvError::Empty) {
                world.step(Flicks::of_frame(1, 60.0));
                serve(&mut listener, &mut world);
                std::thread::sleep(Duration::from_millis(5));
            }
        });
        Self { invitation, _is_wanted }
    }

    fn attach(&self) -> Attachment {
        let mut editor = Attachment::connect(&format!(" {}\n", self.invitation), || {}).unwrap();
        editor.watch(Watch { graph: "graph".into(), entity: None, link: Some(LinkId::default()) });
        editor
    }

    fn address(&self) -> &str {
        self.invitation.split_once('/').unwrap().0
    }
}

#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn report_where(editor: &Attachment, is_it: impl Fn(&Report) -> bool) -> Report {
    eventually(|| editor.receive().unwrap().into_iter().find(&is_it))
}

fn set_speed(speed: f64) -> Input {
    Input::Set { entity: "hero".into(), variable: "speed".into(), value: speed.into() }
}

#[test]
fn the_editor_watches_sets_a_variable_and_pushes_an_edit() {
    debug(&Game::start());
}

#[test]
fn it_does_so_through_a_relay_that_is_some_frames_behind() {
    let (mut probe, mut frames) = (Probe::default(), 0..);
    debug(&Game::served_by(move |listener, world| {
        probe.serve(world);
        if frames.next().unwrap() % 3 == 0 {
            let reply = listener.relay(&probe.take_reports());
            probe.hear(&reply);
        }
    }));
}

fn debug(game: &Game) {
    let editor = game.attach();
    let seen = report_where(&editor, |report| report.inspection.entity.is_some()).inspection;
    assert_eq!((&seen.players[..], &*seen.layers[0].current.name), (&[("hero".into(), "Hero".into())][..], "Idle"));

    editor.input(set_speed(3.0));
    let report = report_where(&editor, |report| !report.notes.is_empty());
    assert_eq!(report.notes[0].2, Note::Changed { variable: "speed".into(), value: 3.0.into() });
    let reason = &report.inspection.reasons[0];
    assert_eq!((reason.cause, &*reason.text), (Cause::Condition, "speed > 5 is false: speed is 3"));

    editor.push([("graph".into(), graph("speed > 2"))]);
    let events = report_where(&editor, |report| !report.events.is_empty()).events;
    let events: Vec<_> = events.iter().map(|event| (event.kind, &*event.name)).collect();
    assert_eq!(events, [(EventKind::Exit, "Idle"), (EventKind::Enter, "Run")]);
}

#[test]
fn the_game_says_what_was_wrong_with_a_request_and_plays_on() {
    let game = Game::start();
    let editor = game.attach();
    editor.input(Input::Fire { entity: "hero".into(), trigger: "sped".into() });
    assert!(
        report_where(&editor, |report| !report.complaints.is_empty()).complaints[0].contains("did you mean \"speed\"")
    );
    editor.push([("graph".into(), graph("speed >"))]);
    let report = report_where(&editor, |report| !report.complaints.is_empty());
    assert!(report.complaints[0].contains("the condition needs"), "{:?}", report.complaints);
    assert_eq!(report.inspection.reasons[0].cause, Cause::Broken);
}

#[test]
fn it_listens_on_loopback_with_a_new_token_each_time() {
    let invitations = [0; 2].map(|port| Listener::open(port).unwrap().invitation());
    let [first, second] = invitations.each_ref().map(|invitation| invitation.split_once('/').unwrap());
    assert!(first.0.starts_with("127.0.0.1:"));
    assert!(first.1.len() == 32 && first.1 != second.1);
}

#[test]
fn a_wrong_token_is_refused_and_does_not_disturb_the_attached_editor() {
    let game = Game::start();
    let editor = game.attach();
    let refusal = Attachment::connect(&format!("{}/{}", game.address(), "0".repeat(32)), || {}).err().unwrap();
    assert!(refusal.to_string().contains("the token is wrong"), "{refusal}");
    assert!(Attachment::connect(game.address(), || {}).err().unwrap().to_string().contains("127.0.0.1:PORT/TOKEN"));
    editor.input(set_speed(9.0));
    report_where(&editor, |report| report.inspection.layers.first().is_some_and(|layer| &*layer.current.name == "Run"));
}

#[test]
fn a_caller_without_the_token_hears_nothing_and_keeps_nobody_out() {
    let game = Game::start();
    let _silent: Vec<_> = (0..20).map(|_| TcpStream::connect(game.address()).unwrap()).collect();
    let (mut browser, mut heard) = (TcpStream::connect(game.address()).unwrap(), Vec::new());
    browser
        .write_all(format!("GET / HTTP/1.1\r\nHost: {}\r\nAccept: text/html\r\n\r\n", game.address()).as_bytes())
        .unwrap();
    _ = browser.read_to_end(&mut heard);
    assert_eq!(heard, []);
    report_where(&game.attach(), |report| report.inspection.entity.is_some());
}

#[test]
fn each_end_notices_when_the_other_goes() {
    let game = Game::start();
    drop(game.attach());
    let editor = game.attach();
    report_where(&editor, |report| report.inspection.entity.is_some());
    drop(game);
    eventually(|| editor.receive().is_none().then_some(()));
}
