//! Text and names as other systems write them, and the files that art may and may not read.

use super::*;
use myrio_project::{Compiler, Project};

/// The problems of a project whose root is the folder `art`, and which includes the file.
fn problems(shelf: &Shelf, file: &str) -> Vec<String> {
    shelf.write("project.ron", "Project(version: 1)");
    let project = Project::open(&shelf.path(""), &Registry::new()).unwrap();
    let faults = Compiler::default().compile_files(&project, [file.into()]).faults;
    faults
        .iter()
        .filter(|fault| *fault.file == *file)
        .map(|fault| format!("{}: {}", fault.code, fault.message))
        .collect()
}

/// Has a sample name another file for its page.
fn point_at(shelf: &Shelf, naming: &str, path: &str) {
    let path =
        if naming.ends_with(".atlas") || naming.ends_with(".xml") { path.into() } else { path.replace('\\', "\\\\") };
    shelf.rewrite(naming, |text| text.replace(r#""u": "图 片/", "p": ""#, r#""p": "图 片/"#).replace(PAGE, &path));
}

#[test]
fn a_bom_crlf_tabs_and_windows_separators_change_nothing() {
    for (file, naming) in SAMPLES {
        let shelf = Shelf::new();
        let clean = shelf.import(file);
        for text_file in std::collections::BTreeSet::from([file, naming]) {
            let separator = if text_file.ends_with(".atlas") || text_file.ends_with(".xml") { "\\" } else { "\\\\" };
            shelf.rewrite(text_file, |text| {
                let text = text.replace("片/", &format!("片{separator}")).replace("件/", &format!("件{separator}"));
                format!("\u{feff}{}", text.replace("  ", "\t").replace('\n', "\r\n"))
            });
            assert!(shelf.import(file) == clean, "{text_file}");
            assert_eq!(problems(&shelf, file), [""; 0]);
        }
    }
}

#[test]
fn a_point_in_each_whole_number_and_lines_that_end_in_cr_change_nothing() {
    fn add_points(json: &mut Json) {
        json.as_array_mut().into_iter().flatten().for_each(add_points);
        json.as_object_mut().into_iter().flatten().for_each(|(_, item)| add_points(item));
        json.as_f64().into_iter().for_each(|number| *json = number.into());
    }
    for (file, naming) in SAMPLES {
        let shelf = Shelf::new();
        let clean = shelf.import(file);
        shelf.rewrite(naming, |text| text.replace('\n', "\r"));
        [file, naming]
            .iter()
            .filter(|name| name.ends_with(".json") || name.ends_with(".gltf"))
            .for_each(|name| _ = shelf.edit(name, add_points));
        assert!(shelf.import(file) == clean, "{file}");
    }
}

#[test]
fn a_name_in_capitals_with_chinese_and_a_space_changes_nothing() {
    for (file, naming) in SAMPLES {
        let shelf = Shelf::new();
        shelf.rewrite("sheet.json", |text| text.replace(r#"["sheet.json"]"#, "[]"));
        let clean = format!("{:?}", shelf.import(file));
        let loud = |name: &str| {
            let (title, ending) = name.split_once('.').unwrap();
            format!("英 雄{title}.{}", ending.to_uppercase())
        };
        for name in std::collections::BTreeSet::from([file, naming]) {
            fs::rename(shelf.path(name), shelf.path(&loud(name))).unwrap();
        }
        assert!(format!("{:?}", shelf.import(&loud(file))).replace(&loud(file), file) == clean, "{file}");
        assert_eq!(problems(&shelf, &loud(file)), [""; 0]);
    }
}

#[test]
fn a_companion_in_another_letter_case_is_read_and_reported_with_its_real_name() {
    for (file, naming) in SAMPLES {
        for written in ["Äbc/page.png", "äbc/Page.png", "äbc/page.PNG"] {
            let shelf = Shelf::new();
            point_at(shelf.write("äbc/page.png", shelf.read(PAGE)), naming, written);
            let message = format!("\"{written}\" differs in letter case from the file \"äbc/page.png\"; rename one");
            let (assets, warnings) = shelf.import(file);
            assert_eq!(Vec::from_iter(warnings.iter().map(|warning| &*warning.message)), [&*message]);
            assert_eq!(problems(&shelf, file), [format!("letter-case: {message}")]);
            assert!(play(assets, 0) > 0);
        }
    }
}

#[test]
fn no_path_or_address_reads_outside_the_folder() {
    for (file, naming) in SAMPLES {
        let shelf = Shelf::new();
        let outside = shelf.0.path().join("outside.png");
        fs::write(&outside, shelf.read(PAGE)).unwrap();
        let (absolute, original) = (outside.to_str().unwrap(), shelf.read(naming));
        let address = format!("file://{absolute}");
        let mut refusals = ["../outside.png", "..\\outside.png", "图 片/../../outside.png", absolute, &address]
            .into_iter()
            .chain(["C:\\outside.png", "\\\\host.invalid\\a.png", "http://host.invalid/a.png"])
            .map(|path| (path, "outside its folder"))
            .collect::<Vec<_>>();
        // Only glTF has percent-encoding.
        refusals
            .push(("%2e%2e%2foutside.png", if file == "model.gltf" { "outside its folder" } else { "no such file" }));
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink(&outside, shelf.path("link.png")).unwrap();
            std::os::unix::fs::symlink(shelf.0.path(), shelf.path("up")).unwrap();
            refusals.extend([("link.png", "it needs \"link.png\""), ("up/outside.png", "it needs \"up/outside.png\"")]);
        }
        for (path, words) in refusals {
            point_at(shelf.write(naming, &original), naming, path);
            shelf.refuses(file, words);
            assert!(problems(&shelf, file).concat().contains(words), "{file} {path}: {:?}", problems(&shelf, file));
        }
    }
}

#[test]
fn a_skeletons_loose_pictures_stay_inside_too() {
    let shelf = Shelf::new();
    fs::remove_file(shelf.path("spine.atlas")).unwrap();
    for folder in ["..", "../art/in"] {
        ["a1", "a2"].iter().for_each(|name| _ = shelf.write(&format!("{folder}/部 件/{name}.PNG"), shelf.read(PAGE)));
    }
    for folder in ["..", shelf.0.path().to_str().unwrap()] {
        shelf
            .edit("spine.json", |json| json["skeleton"]["images"] = folder.into())
            .refuses("spine.json", "has no image");
    }
    assert_eq!(
        shelf.edit("spine.json", |json| json["skeleton"]["images"] = ".\\in\\".into()).import("spine.json").1,
        []
    );
}

#[test]
fn an_svg_reads_no_file_that_it_links_to() {
    let shelf = Shelf::new();
    let svg = |inner: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{inner}</svg>"#);
    let (blank, page) = (shelf.write("a.svg", svg("")).import("a.svg").0, shelf.path(PAGE).display().to_string());
    for link in [PAGE, &page, &format!("file://{page}"), "http://host.invalid/a.png"] {
        let direct = format!(r#"<image href="{link}"/>"#);
        let filtered =
            format!(r#"<filter id="f"><feImage href="{link}"/></filter><rect width="8" height="8" filter="url(#f)"/>"#);
        let escaped =
            percent_encoding::utf8_percent_encode(&svg(&direct), percent_encoding::NON_ALPHANUMERIC).to_string();
        for inner in [direct, filtered, format!(r#"<image href="data:image/svg+xml,{escaped}"/>"#)] {
            let (assets, warnings) = shelf.write("a.svg", svg(&inner)).import("a.svg");
            assert!(assets == blank && warnings[0].message.contains("images that it links to are left out"), "{inner}");
        }
    }
    let entity = format!("<!DOCTYPE svg [<!ENTITY other SYSTEM \"{}\">]>", shelf.path("a.svg").display());
    shelf.write("b.svg", entity + &*svg("&other;")).refuses("b.svg", "unknown entity reference 'other'");
}
