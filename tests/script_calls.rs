//! What checks and export learn from the calls in a script.

use crate::support::{Folder, entity};
use myrio_project::{Compiler, Project, export::Checked};
use myrio_runtime::part::{Components, needed_by};

fn scripted(script: &str) -> Folder {
    let folder = Folder::project(&[entity("it", "Logic()")]);
    folder.write("logic.rhai", script);
    folder
}

/// The parts and the plugins' components that its web player gets, and the line that may add anything.
fn needs(script: &str) -> (Vec<&'static str>, Option<usize>) {
    let folder = scripted(script);
    let project = Project::open(folder.path(), &myriorama::standard_registry()).unwrap();
    let checked = Checked::new(&project, &mut Compiler::default()).unwrap();
    let components = Components::of(&checked.bundle, &checked.registry);
    let of_plugins = ["Body", "Text"].into_iter().filter(|name| components.may_have(name));
    let all = needed_by(&components, false).into_iter().chain(of_plugins);
    (all.collect(), components.open_ended.map(|(_, line)| line))
}

#[test]
fn a_component_that_is_added_by_name_brings_its_part_and_no_other() {
    for call in [
        r#"it.add( "Zone" )"#,
        r#"add(it, "Zone")"#,
        "it?.add(`Zone`)",
        r#"[it].map(|it| it.add("Zone").enabled)"#,
        r#"loop { break it.add("Zone"); }"#,
    ] {
        assert_eq!(needs(&format!("fn grow(it) {{ {call}; }}")), (vec!["scripts", "zones"], None), "{call}");
    }
}

#[test]
fn a_word_that_is_only_like_a_component_or_like_add_brings_nothing() {
    let script = r#"
        fn add(one, other) { one + other } // it.add(kind)
        fn start() { find("Body"); emit("Text", add(1, 2)); this.entity.has("Zone"); print("it.add(kind)"); }"#;
    assert_eq!(needs(script), (vec!["scripts"], None));
}

#[test]
fn a_script_that_works_out_what_to_add_needs_every_component() {
    for call in ["it.add(name)", r#"it.add ("Parti" + name)"#, "add(it, name)", "it.add(`${name}`)", r#"Fn("add")"#] {
        let (needed, line) = needs(&format!("// 添加\r\nfn grow(it, name) {{\r\n{call}; }}"));
        assert!(
            ["particles", "terrain", "Body", "Text"].iter().all(|part| needed.contains(part)),
            "{call}: {needed:?}"
        );
        assert_eq!(line, Some(3), "{call}");
    }
}

#[test]
fn a_misspelt_prefab_or_component_is_found_before_play() {
    let folder = scripted(
        r#"fn start() {
            instantiate("con.prefab.ron"); instantiate("coin.prefab.ron"); /* instantiate("old.prefab.ron"); */
            this.entity.add("Partikles"); this.entity.add("Text");
            this.entity.has("Logic"); this.entity.has("Logik");
        }"#,
    );
    folder.write("coin.prefab.ron", format!("Prefab(version: 1, entities: [{}])", entity("coin", "")));
    let found = folder.run("check .").exits(1).out;
    let wanted = [
        r#"rhai:2: error: there is no prefab "con.prefab.ron"; did you mean "coin.prefab.ron"?"#,
        r#"rhai:3: warning: there is no component "Partikles"; did you mean "Particles"?"#,
        r#"rhai:4: warning: there is no component "Logik"; did you mean "Logic"?"#,
    ];
    assert!(found.lines().count() == 3 && wanted.iter().all(|words| found.contains(words)), "{found}");
}
