//! Art dropped in from elsewhere.

use crate::fixture::Fixture;
use myrio_project::Compiler;

const MODEL: &str = r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "some%20data.bin", "byteLength": 1}]}"#;

#[test]
fn a_model_brings_its_companions_and_overwrites_nothing() {
    let (mut fixture, elsewhere) = (Fixture::new(), Fixture::new());
    elsewhere.write("Fox.GLTF", MODEL);
    for (data, path) in [("one", "art/Fox.GLTF"), ("one", "art/Fox.GLTF"), ("two", "art/Fox_2/Fox.GLTF")] {
        elsewhere.write("some data.bin", data);
        assert_eq!(&*fixture.project.copy_in(&elsewhere.path("Fox.GLTF")).unwrap(), path);
        assert!(Compiler::default().asset(&fixture.project, &path.into()).is_ok());
    }
    assert_eq!([fixture.read("art/some data.bin"), fixture.read("art/Fox_2/some data.bin")], ["one", "two"]);
}

#[test]
fn a_name_that_differs_only_in_letter_case_is_taken() {
    let (mut fixture, elsewhere) = (Fixture::new(), Fixture::new());
    assert_eq!(&*fixture.project.copy_in(&elsewhere.path("sun.svg")).unwrap(), "art/sun.svg");
    elsewhere.write("SUN.svg", &elsewhere.read("sun.svg").replace('4', "8"));
    assert_eq!(&*fixture.project.copy_in(&elsewhere.path("SUN.svg")).unwrap(), "art/SUN_2.svg");
}

#[test]
fn nothing_is_copied_of_art_that_is_damaged_incomplete_or_inside_already() {
    let (mut fixture, elsewhere) = (Fixture::new(), Fixture::new());
    let before = fixture.on_disk();
    for (file, text) in [("alone.gltf", MODEL), ("torn.png", "PNG"), ("notes.txt", "")] {
        elsewhere.write(file, text);
        assert!(fixture.project.copy_in(&elsewhere.path(file)).unwrap_err().to_string().contains(file));
    }
    assert_eq!(&*fixture.project.copy_in(&fixture.path("sun.svg")).unwrap(), "sun.svg");
    assert_eq!(fixture.on_disk(), before);
}
