use crate::graphs::{Graphs, HERO, JUMP};
use glam::DVec2;
use myrio_project::ops::{Comment, Location, Part, graph_layout};
use myrio_project::read;
use myrio_runtime::asset::{Clip, ClipEvent};
use myrio_runtime::graph::{
    FadeCurve, LayerBlend, LayerDef, LinkDef, MachineDef, Mix, MixPart, MotionDef, Repeat, RootMotion, StateDef,
    SubGraph,
};
use myrio_runtime::{Action, Flicks, Name};

fn reopened(graphs: &mut Graphs) -> myrio_project::Project {
    graphs.saved();
    myrio_project::Project::open(graphs.project.root(), graphs.project.registry()).unwrap()
}

fn machine(graphs: &Graphs, file: &str) -> MachineDef {
    graphs.project.graph(&file.into()).layers.remove(0).machine
}

fn ends(machine: &MachineDef) -> Vec<String> {
    machine.links.iter().map(|link| format!("{} > {}", link.from.join(" "), link.to)).collect()
}

#[test]
fn every_setting_of_a_state_link_and_layer_comes_back_from_the_file() {
    let (mut graphs, clip) = (Graphs::new(), || Some(MotionDef::Clip("step.clip.ron".into())));
    let mix = |mix, parts: &[MixPart]| Some(MotionDef::Mix(mix, parts.into()));
    let part = |motion| MixPart { motion, ..MixPart::default() };
    let random = mix(Mix::Random, &[MixPart { weight: 3.0, ..part(clip()) }, part(None)]);
    let direct = mix(Mix::Direct, &[MixPart { weight: 0.5, weight_by: "speed".into(), ..part(random.clone()) }]);
    let plane = Mix::Blend2d { x: "speed".into(), y: "speed_2".into() };
    let own = Name::default;
    let state = StateDef {
        name: "Idle".into(),
        motion: mix(plane, &[MixPart { at: DVec2::new(-1.0, 0.25), ..part(direct) }, part(clip())]),
        speed: -2.0,
        speed_by: "speed".into(),
        repeat: Repeat::Times(2),
        root_motion: RootMotion::MoveAndTurn,
        by_code: true,
        on_enter: vec![
            Action::Set { entity: own(), variable: "speed".into(), value: 0.0.into() },
            Action::SetField {
                entity: "bird".into(),
                field: "Transform.position".into(),
                value: glam::DVec3::X.into(),
            },
            Action::Tell { entity: own(), name: "say \"hi\"".into(), value: "".into() },
        ],
        on_exit: vec![
            Action::Hide { entity: own() },
            Action::Spawn { entity: "eye".into(), prefab: "hill.prefab.ron".into() },
        ],
        sub_graph: None,
    };
    let link = LinkDef {
        from: vec!["Move".into(), "Jump/Air".into()],
        to: "Fight".into(),
        when: "go".into(),
        at: Some(0.9),
        fade: 0.3,
        curve: FadeCurve::Bezier([0.1, 0.0, 0.5, 1.0]),
        end_with_clip: true,
        offset: 0.25,
        sync: false,
        interruptible: false,
    };
    let mask = vec![("脊椎".into(), 1.0), ("Head".into(), 0.0)];
    let layer = LayerDef {
        name: "Upper".into(),
        weight: 0.5,
        weight_by: "speed".into(),
        blend: LayerBlend::AdditiveFromRest,
        mask,
        ..LayerDef::default()
    };
    let mut edits = graphs.edits(HERO);
    edits.set_state(0, &state);
    edits.set_link(0, &link);
    edits.set_blend_tree(1, None, &[random.clone().unwrap()]);
    let added = edits.add_layer();
    edits.set_layer(added, &layer);
    assert_eq!(graphs.errors(), [""; 0]);
    let project = reopened(&mut graphs);
    let graph = project.graph(&HERO.into());
    assert_eq!(
        (&graph.layers[0].machine.states[0], &graph.layers[0].machine.links[0], &graph.layers[1]),
        (&state, &link, &layer)
    );
    let half_made = &Location::of_layer(&HERO.into(), 0).node(&project).unwrap().items_at("states")[1];
    assert_eq!(read::spare_motions(half_made), [random.unwrap()]);
    assert!(graphs.saved()[HERO].contains("// In metres a second."));
}

#[test]
fn a_half_made_link_reopens_as_it_was_with_one_problem() {
    let mut graphs = Graphs::new();
    let link = LinkDef { from: vec!["Idle".into()], ..LinkDef::default() };
    let index = graphs.edits(HERO).add_link(&link);
    graphs.project = reopened(&mut graphs);
    assert_eq!(machine(&graphs, HERO).links[index], link);
    let faults = myrio_project::problems(&graphs.project, &myrio_project::Compiler::default().compile(&graphs.project));
    assert_eq!(faults.iter().map(|fault| fault.code).collect::<Vec<_>>(), ["unknown-state"]);
}

#[test]
fn deleting_states_takes_their_links_and_leaves_the_rest_of_a_set() {
    let mut graphs = Graphs::new();
    graphs.edits(HERO).remove(&[Part::State(0), Part::State(3)]);
    assert_eq!(
        (ends(&machine(&graphs, HERO)), &*machine(&graphs, HERO).start),
        (vec!["Move > Jump".to_owned()], "Move")
    );
}

#[test]
fn pasted_states_get_new_names_their_own_links_and_the_variables_that_they_need() {
    let mut graphs = Graphs::new();
    let comment = Comment { text: "Ground\n地面".into(), position: DVec2::ZERO, size: Comment::USUAL_SIZE };
    graphs.edits(HERO).add_comment(&comment);
    let text = graphs.edits(HERO).copy(&[Part::State(0), Part::State(2), Part::Comment(0)]).unwrap();
    assert_eq!(
        graphs.edits(HERO).paste(&text, DVec2::splat(900.0)).unwrap(),
        [Part::State(4), Part::State(5), Part::Comment(1)]
    );
    assert_eq!(ends(&machine(&graphs, HERO))[4..], ["Idle 2 > Jump 2", "Jump 2/Land > Idle 2"]);

    graphs.edits("bird.graph.ron").paste(&text, DVec2::ZERO).unwrap();
    let bird = graphs.project.graph(&"bird.graph.ron".into());
    assert_eq!(bird.variables.iter().map(|(name, _)| &**name).collect::<Vec<_>>(), ["go", "speed", "speed_2"]);
    assert_eq!(graphs.errors(), [""; 0]);
    let layout = graph_layout(Location::of_layer(&"bird.graph.ron".into(), 0).node(&graphs.project).unwrap());
    assert_eq!(layout.comments[0].text, comment.text);
    assert!(graphs.edits(HERO).paste("some other text", DVec2::ZERO).is_err());
}

#[test]
fn an_inline_sub_graph_moves_to_a_file_with_its_variables() {
    let mut graphs = Graphs::new();
    let (paths, file) = (graphs.project.states_of(&HERO.into()), graphs.edits(HERO).move_to_file(3).unwrap());
    assert_eq!(machine(&graphs, HERO).states[3].sub_graph, Some(SubGraph::File(file.clone())));
    assert_eq!((graphs.project.states_of(&HERO.into()), graphs.errors()), (paths, Vec::new()));
    assert_eq!(&*graphs.project.graph(&file).variables[0].0, "speed_2");
    assert_eq!(graphs.edits(HERO).move_to_file(2), None);
}

#[test]
fn a_graph_that_contains_itself_is_a_problem_and_can_still_be_edited() {
    let mut graphs = Graphs::new();
    graphs
        .edits(JUMP)
        .add_state(&StateDef { sub_graph: Some(SubGraph::File(HERO.into())), ..StateDef::default() }, DVec2::ZERO);
    assert!(graphs.errors().iter().any(|error| error.contains("contains itself")));
    graphs.edits(JUMP).rename_state(0, "Up").unwrap();
    assert_eq!(ends(&machine(&graphs, JUMP)), ["Up > Land"]);
}

#[test]
fn arranging_puts_no_two_boxes_on_each_other_and_runs_from_the_start() {
    let mut graphs = Graphs::new();
    let mut edits = graphs.edits(HERO);
    (0..5).for_each(|_| _ = edits.add_state(&StateDef::default(), DVec2::ZERO));
    edits.add_link(&LinkDef { from: vec!["*".into()], to: "State 2".into(), ..LinkDef::default() });
    edits.arrange();
    let layout = graph_layout(Location::of_layer(&HERO.into(), 0).node(&graphs.project).unwrap());
    let boxes = [&layout.states[..], &[layout.any]].concat();
    assert!(
        boxes.iter().enumerate().all(|(index, one)| boxes[..index].iter().all(|other| one.distance(*other) >= 100.0)),
        "{boxes:?}"
    );
    assert!(boxes[0].x < boxes[1].x && boxes[1].x < boxes[3].x);
}

#[test]
fn moving_the_last_event_of_a_clip_does_not_change_its_length() {
    let mut graphs = Graphs::new();
    std::fs::write(graphs.project.root().join("short.clip.ron"), r#"Clip(version: 1, events: [(2, "end")])"#).unwrap();
    graphs.project.refresh();
    let events = vec![ClipEvent { time: Flicks::SECOND, name: "end".into(), actions: Vec::new() }];
    let file = graphs.project.set_cues(&"short.clip.ron".into(), &Clip { events: events.clone(), ..Clip::default() });
    let clip = read::clip(&file, reopened(&mut graphs).document(&file).unwrap()).0;
    assert_eq!((&*file, clip.length, clip.events), ("short.clip.ron", Flicks::from_seconds(2.0), events));
}
