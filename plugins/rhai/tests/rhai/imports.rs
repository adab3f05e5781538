//! Scripts that import each other, in a project and in its export.

use crate::stage::registry;
use crate::support::*;
use myrio_project::{Compiler, Project, export, load_bundle, problems};
use myrio_runtime::{Flicks, World};
use std::fs;

const MAIN: &str = r#"import "lib/工具 box.RHAI" as tools;
const STEP = 1;
let pace = tools::PACE;
let most = tools::STEP;
fn run() { tools::hurry(this); [this.pace, this.most, STEP, tools::twice(STEP), [1, 2].map(|n| tools::twice(n))] }
fn start() {
    print(vec2(1, 2));
    tools::complain();
}
fn message(name, value) {
    loop {}
}"#;
const TOOLS: &str = "\u{feff}import \"./base.rhai\" as base;\r
const STEP = base::UNIT * 10;\r
const PACE = number(STEP).range(0, 100);\r
fn hurry(script) { script.pace += STEP; }\r
fn twice(n) { helper(n) * base::two() }\r
private fn helper(n) { n * STEP }\r
fn complain() {\r
    debug(\"odd\");\r
    base::fail();\r
}";
const BASE: &str = "const UNIT = 1;\nfn two() { UNIT + 1 }\nfn fail() {\n    print(\"bye\");\n    throw \"ouch\";\n}";

fn project(scripts: &[(&str, &str)]) -> (tempfile::TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("game");
    fs::create_dir_all(root.join("lib")).unwrap();
    let scene = r#"Scene(version: 1, entities: [(id: "top", components: [Main()])])"#;
    let documents = [("project.ron", r#"Project(version: 1, start: "main.scene.ron")"#), ("main.scene.ron", scene)];
    documents.iter().chain(scripts).for_each(|(name, text)| fs::write(root.join(name), text).unwrap());
    (folder, Project::open(&root, &registry()).unwrap())
}

fn sound_project() -> (tempfile::TempDir, Project) {
    project(&[("main.rhai", MAIN), ("lib/工具 box.RHAI", TOOLS), ("base.rhai", BASE)])
}

fn answer(world: &mut World) -> String {
    world.call(world.the("top"), "run", &[]).unwrap().to_string()
}

fn errors(project: &Project, compiler: &mut Compiler) -> Vec<String> {
    problems(project, &compiler.compile(project))
        .iter()
        .filter(|fault| fault.is_error())
        .map(ToString::to_string)
        .collect()
}

#[test]
fn an_export_carries_imports_and_each_file_has_its_own_constants() {
    let ((folder, project), out) = (sound_project(), tempfile::tempdir().unwrap());
    export(&project, &mut Compiler::default(), out.path()).unwrap();
    drop(folder);
    let mut world = World::new(&load_bundle(out.path()).unwrap(), &registry()).unwrap();
    assert_eq!(answer(&mut world), "[20, 10, 1, 20, [20, 40]]");
}

#[test]
fn prints_and_errors_name_the_file_and_line_that_they_came_from() {
    let mut world = World::new(&Compiler::default().compile(&sound_project().1).bundle, &registry()).unwrap();
    world.send("go", 0);
    let origins: Vec<_> = world.step(Flicks::ZERO).iter().map(|event| event.origin().unwrap()).collect();
    let expected = [
        ("main.rhai", 7, "(1, 2)"),
        ("lib/工具 box.RHAI", 8, "\"odd\""),
        ("base.rhai", 4, "bye"),
        ("base.rhai", 5, "ouch"),
        ("main.rhai", 10, "it ran too long; is there a loop that never ends?"),
    ];
    assert_eq!(origins, expected);
}

#[test]
fn a_change_to_an_imported_file_recompiles_its_users() {
    let ((_folder, mut project), mut compiler) = (sound_project(), Compiler::default());
    let mut rewrite = |text: Option<&str>| {
        let path = project.root().join("base.rhai");
        text.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
        project.refresh();
        (errors(&project, &mut compiler), compiler.compile(&project).bundle)
    };
    assert_eq!(rewrite(Some(BASE)).0, NO_EVENTS);
    assert_mentions(
        rewrite(Some("\nconst UNIT = ;")).0.concat(),
        "main.rhai:1: error: lib/工具 box.RHAI:1: base.rhai:2: ",
    );
    assert_mentions(
        rewrite(None).0.concat(),
        "main.rhai:1: error: lib/工具 box.RHAI:1: there is no script \"base.rhai\"",
    );
    let (_, bundle) = rewrite(Some(&BASE.replace("UNIT = 1", "UNIT = 1 + 1")));
    assert_eq!(answer(&mut World::new(&bundle, &registry()).unwrap()), "[40, 20, 1, 60, [60, 120]]");
    assert_eq!(World::new(&bundle, &myrio_runtime::Registry::new()).unwrap().number("top", "Main.pace"), 20.0);
}

#[test]
fn a_circle_of_imports_is_listed_in_each_of_its_files() {
    let (_folder, project) =
        project(&[("main.rhai", "\nimport \"a.rhai\" as a;"), ("a.rhai", "import \"main.rhai\" as main;")]);
    let expected = [
        "a.rhai:1: error: scripts import each other in a circle: a.rhai → main.rhai → a.rhai [import-cycle]",
        "main.rhai:2: error: scripts import each other in a circle: main.rhai → a.rhai → main.rhai [import-cycle]",
    ];
    assert_eq!(errors(&project, &mut Compiler::default()), expected);
}

#[test]
fn only_the_projects_own_scripts_can_be_imported() {
    let (folder, mut project) = project(&[("../outside.rhai", ""), ("base.rhai", "")]);
    let absolute = folder.path().join("outside.rhai");
    for path in ["../outside.rhai", absolute.to_str().unwrap(), "project.ron", "base", "Base.rhai"] {
        fs::write(project.root().join("main.rhai"), format!("import {path:?} as other;")).unwrap();
        project.refresh();
        let errors = errors(&project, &mut Compiler::default());
        assert!(errors[0].starts_with("main.rhai:1:") && errors[0].ends_with("[missing-file]"), "{path}: {errors:?}");
    }
}

#[test]
fn a_long_chain_of_imports_is_refused_and_a_shared_one_is_read_once() {
    let link =
        |at: usize| (format!("s{at}.rhai"), format!("import \"s{0}.rhai\" as a; import \"s{0}.rhai\" as b;", at + 1));
    let chain: Vec<_> = (0..66).map(link).chain([("s66.rhai".into(), "fn f() {}".into())]).collect();
    let read = &mut |path: &str| chain.iter().find(|(known, _)| known == path).map(|(_, text)| text.clone());
    let compile =
        |at: usize| myrio_runtime::Language::compile(&myrio_rhai::Rhai, &chain[at].0, &chain[at].1, read).err();
    assert_eq!([0, 2].map(compile).map(|error| error.map(|error| error.code)), [Some("limit"), None]);
}

#[test]
fn opening_a_project_runs_no_logic() {
    let functions = r#"fn start() { throw "it ran"; } fn most() { throw "it ran"; }"#;
    for (top, mention) in [
        ("let most = tools::MOST;", ""),
        ("loop {}", "outside functions"),
        ("tools::most();", "outside functions"),
        (r#"let most = { for row in 0..9 { throw "it ran"; } 1 };"#, "cannot have a loop"),
        ("let most = number(tools::most());", "cannot call"),
        ("const MOST = most();", "not found"),
    ] {
        let main = format!("import \"tools.rhai\" as tools; {top} {functions}");
        let (_folder, project) =
            project(&[("main.rhai", &main), ("tools.rhai", &format!("const MOST = 9; {functions}"))]);
        let said = errors(&project, &mut Compiler::default()).concat();
        assert!(said.contains(mention) && said.is_empty() == mention.is_empty() && !said.contains("it ran"), "{said}");
    }
}
