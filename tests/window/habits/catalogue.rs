//! The Chinese catalogue, held against the source code and the field tables.

use crate::support::files_in;
use myrio_runtime::{Field, Kind};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Literals that look like words of the interface, but are names in files, of keys or of fonts.
const NOT_SHOWN: &str = "Actor|First|Second|Arrow|Down|Left|Right|Up|Remove|Set|New project|Myriorama|Hack|Noto Sans CJK SC|\
    Source Han Sans SC|PingFang SC|Microsoft YaHei|WenQuanYi Micro Hei|Prefab(|Animator.graph|Model.file|Terrain.|Transform.{}";

fn source(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder)
}

/// By context and English text.
pub static CHINESE: LazyLock<BTreeMap<(String, String), String>> = LazyLock::new(|| {
    let file = polib::po_file::parse(&source("editor/src/app/words/zh_CN.po")).unwrap();
    let entries = file.messages().map(|message| {
        let key = (message.msgctxt().unwrap_or_default().into(), message.msgid().into());
        (key, message.msgstr().unwrap().into())
    });
    entries.collect()
});

/// Each string literal outside comments and tests, and whether `tr` is called on it.
fn literals(folder: &str) -> BTreeSet<(String, bool)> {
    let mut found = BTreeSet::new();
    for (_, bytes) in files_in(&source(folder)).iter().filter(|(path, _)| path.extension() == Some("rs".as_ref())) {
        let code = str::from_utf8(bytes).unwrap().split("#[cfg(test)]").next().unwrap();
        let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let code = code.replace("'\"'", "").replace("\\\"", "\0");
        for [before, text] in code.split('"').collect::<Vec<_>>().as_chunks().0 {
            let call = before.trim_end().strip_suffix('(').unwrap_or_default().trim_end_matches('!');
            let is_passed = call.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next() == Some("tr");
            found.insert((text.replace('\0', "\"").replace("\\n", "\n"), is_passed));
        }
    }
    found
}

fn texts_of(field: &Field) -> Vec<String> {
    let mut texts =
        vec![[field.name[..1].to_uppercase(), field.name[1..].replace('_', " ")].concat(), field.doc.clone()];
    texts.extend((!field.group.is_empty()).then(|| field.group.to_string()));
    if let Kind::List(item) = &field.kind
        && let Kind::Record(members) = &**item
    {
        texts.extend(members.fields.iter().flat_map(texts_of));
    }
    let kind = if let Kind::Map(inner) = &field.kind { inner } else { &field.kind };
    if let Kind::Choice(options) = kind {
        texts.extend(options.iter().map(|option| option.name.to_string()));
        texts.extend(options.iter().flat_map(|option| &option.fields).flat_map(texts_of));
    }
    texts
}

fn keys(is_wanted: impl Fn(&str) -> bool) -> BTreeSet<String> {
    CHINESE.keys().filter(|(context, _)| is_wanted(context)).map(|(_, english)| english.clone()).collect()
}

fn is_capitalised(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.chars().nth(1).is_some_and(|next| next.is_lowercase() || next == ' ')
}

#[test]
fn every_text_in_the_source_has_an_entry() {
    let (plain, any, steps) = (keys(str::is_empty), keys(|_| true), keys(|context| context == "step"));
    let is_missing = |(text, is_passed): &(String, bool)| match is_passed {
        true => !plain.contains(text),
        false => is_capitalised(text) && !any.contains(text) && !NOT_SHOWN.split('|').any(|known| known == text),
    };
    let mut missing: Vec<_> = literals("editor/src/app").into_iter().filter(is_missing).map(|(text, _)| text).collect();
    let is_step = |text: &String| is_capitalised(text) && text.contains(' ') && !text.contains('{');
    let labels = literals("project/src/ops").into_iter().map(|(text, _)| text).filter(is_step);
    missing.extend(labels.filter(|label| !steps.contains(label)));
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn no_entry_is_unused() {
    use myrio_project::read::{FADE_CURVES, LAYER_BLENDS, ROOT_MOTIONS};
    let texts = |folder| literals(folder).into_iter().map(|(text, _)| text).collect::<BTreeSet<_>>();
    let [editor, project, runtime] = ["editor/src/app", "project/src", "runtime/src"].map(texts);
    let options = [
        &FADE_CURVES.map(|word| word.0)[..],
        &LAYER_BLENDS.map(|word| word.0),
        &ROOT_MOTIONS.map(|word| word.0),
        &myrio_runtime::canvas::Fit::WORDS.map(|word| word.0),
        &myrio_runtime::WhenHidden::WORDS.map(|word| word.0),
        &myrio_runtime::components::Tier::ALL.map(|word| word.0),
    ]
    .concat();
    let is_used = |context: &str, english: &String| match context {
        "step" | "kind" => project.contains(english),
        "event" => runtime.contains(english),
        "option" => options.iter().any(|word| word.eq_ignore_ascii_case(&english.replace(' ', ""))),
        // The runtime names the kinds of variable.
        _ => context == "field" || ["Number", "Boolean"].contains(&&**english),
    };
    let unused: Vec<_> =
        CHINESE.keys().filter(|(context, english)| !editor.contains(english) && !is_used(context, english)).collect();
    assert!(unused.is_empty(), "{unused:#?}");
}

#[test]
fn the_entries_for_fields_are_those_of_the_built_in_tables() {
    let (registry, mut texts) = (myriorama::standard_registry(), BTreeSet::new());
    for table in registry.ids().map(|id| registry.table(id)) {
        texts.extend([table.name.to_string(), table.doc.clone()]);
        texts.extend(table.fields.iter().filter(|field| !field.hidden).flat_map(texts_of));
    }
    let entries = keys(|context| context == "field");
    assert!(texts == entries, "missing: {:#?}\nunused: {:#?}", &texts - &entries, &entries - &texts);
}

#[test]
fn a_translation_has_the_placeholders_of_its_text() {
    let placeholders =
        |text: &str| text.split(['{', '}']).skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>();
    for ((_, english), chinese) in CHINESE.iter() {
        assert!(!chinese.is_empty() && placeholders(english) == placeholders(chinese), "{english:?} and {chinese:?}");
    }
}
