//! Whatever users call things, the generated Rust and TypeScript hold those names as text.

use crate::support::{Folder, entity};
use myrio_project::export::content_hash;
use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

#[test]
fn each_name_gets_a_constant_of_its_own_with_its_very_text() {
    let hash = content_hash(b"a b")[..6].to_uppercase();
    let odd = [
        "\"; panic!(\"",
        "'`${a}`\\",
        "</script><!--",
        "*/ /*",
        "one\ntwo\r\n\0",
        "\u{2028}\u{202e}",
        "self",
        "Self",
        "__proto__",
        "_",
        "?",
        "0",
        "金币",
        "🙂",
        "caf\u{e9}",
        "cafe\u{301}",
        "a b",
        "a_b",
        "aB",
        &format!("A_B_{hash}"),
        &format!("A_B__{hash}"),
    ];
    let actions = odd.map(|name| format!("Tell(name: {name:?})")).join(", ");
    let folder = Folder::project(&[entity("a", &format!("Sprite(), Tappable(on_tap: [{actions}])"))]);
    folder.run("export . --out out").exits(0);

    let typescript = String::from_utf8(folder.read("out/names.ts")).unwrap();
    let lines = typescript.split('\n').skip_while(|line| *line != "export const messages = {").skip(1);
    let constant = |line: &str| {
        let (identifier, text) = line.trim_start().strip_suffix(',').unwrap().split_once(": ").unwrap();
        assert!(
            identifier.chars().all(|it| it.is_alphanumeric() || it == '_') && !identifier.starts_with(char::is_numeric)
        );
        (identifier.to_owned(), serde_json::from_str::<String>(text).unwrap())
    };
    let constants = BTreeMap::from_iter(lines.take_while(|line| *line != "} as const;").map(constant));
    assert_eq!(BTreeSet::from_iter(constants.values().map(String::as_str)), odd.into());

    let checks = constants.iter().map(|(identifier, text)| {
        format!("const _: () = assert!(matches!(names::messages::{identifier}.as_bytes(), {:?}));\n", text.as_bytes())
    });
    folder.write("game.rs", format!("#[path = \"out/names.rs\"] mod names;\n{}", String::from_iter(checks)));
    let mut rustc = Command::new("rustc");
    rustc.current_dir(folder.path()).args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "game.rs"]);
    assert_eq!(String::from_utf8(rustc.output().unwrap().stderr).unwrap(), "");
}
