//! Damaged documents are refused or play, and never panic. `MYRIO_ROUNDS` and `MYRIO_SEED` make it look further.

use super::{frozen, in_repository, texts_in};
use crate::processes::setting;
use crate::support::Folder;
use fastrand::Rng;
use myrio_project::{Compiler, Document, FileKind, Node, Project, problems, read};
use myrio_runtime::draw::DrawList;
use myrio_runtime::{Fault, Flicks, Name, Schema, World, place};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, SystemTime};

const NUMBERS: [&str; 12] =
    ["0", "-1", "1e308", "-1e308", "1e-320", "4294967295", "-0.0", "1e-9", "0.001", "1e9", "1e19", "3e38"];
const SCRAPS: [&str; 20] = [
    "None", "()", "[]", "{}", "\"\"", "\"*\"", "\"/\"", "\"#\"", "\"..\"", "\"é#.\"", "Some(", "true", "'x'", "r#\"",
    "/*", "//", "\r\n", "，", "\\", "#![",
];

fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit()) && word.parse::<f64>().is_ok()
}

/// Where each word, number, text in quotes and pair of brackets is, outside comments.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let (mut pieces, mut open, mut start) = (Vec::new(), Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start + first.len_utf8()..];
        let is_in_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
        let more = match first {
            '"' => rest.find('"').map_or(0, |quote| quote + 1),
            '/' if rest.starts_with('/') => rest.find('\n').unwrap_or(0),
            _ if is_in_word(first) => rest.find(|letter| !is_in_word(letter)).unwrap_or(0),
            _ => 0,
        };
        let end = start + first.len_utf8() + more;
        match first {
            '(' | '[' | '{' => open.push(start),
            ')' | ']' | '}' => pieces.extend(open.pop().map(|opening| opening..end)),
            _ if first == '"' || is_in_word(first) => pieces.push(start..end),
            _ => {}
        }
        start = end;
    }
    pieces
}

/// Mostly it swaps like for like, so that the file still parses and the damage reaches further.
fn mutate(text: &mut String, donor: &str, random: &mut Rng) {
    let (mut candidates, wants_number) = (pieces(text), random.u8(..3) == 0);
    candidates.retain(|piece| !wants_number || is_number(&text[piece.clone()]));
    let Some(piece) = random.choice(candidates) else { return };
    let old = &text[piece.clone()];
    let class = |piece: &str| {
        piece.chars().next().map(|first| if first.is_alphabetic() { Err(first.is_uppercase()) } else { Ok(first) })
    };
    let like_it = |source: &str, random: &mut Rng| {
        let alike = pieces(source).into_iter().map(|other| &source[other]).filter(|other| class(other) == class(old));
        random.choice(Vec::from_iter(alike)).unwrap_or_default().to_owned()
    };
    let new = match random.u8(..12) {
        0 => String::new(),
        1 => random.choice(SCRAPS).unwrap().into(),
        2 => format!("{}{old}", random.choice(SCRAPS).unwrap()),
        3 => format!("{old}, {old}"),
        _ if is_number(old) => random.choice(NUMBERS).unwrap().into(),
        4..8 => like_it(donor, random),
        _ => like_it(text, random),
    };
    text.replace_range(piece, &new);
}

struct Subject {
    folder: Folder,
    texts: Vec<(String, String)>,
    project: Project,
    compiler: Compiler,
    writes: u64,
}

impl Subject {
    fn new(folder: Folder) -> Self {
        let project = Project::open(folder.path(), &myriorama::standard_registry()).unwrap();
        Self { texts: texts_in(&folder), folder, project, compiler: Compiler::without_drawing(), writes: 0 }
    }

    fn write(&mut self, file: &str, text: &str) {
        // The clock may not have moved since the last write.
        self.writes += 1;
        let written = std::fs::File::options().write(true).open(self.folder.write(file, text).path().join(file));
        written.unwrap().set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(self.writes)).unwrap();
    }

    /// Returns the errors that the project has while its file of that index holds `text`.
    fn errors_with(&mut self, index: usize, text: &str) -> Vec<Fault> {
        let (file, original) = self.texts[index].clone();
        self.write(&file, text);
        let faults = catch_unwind(AssertUnwindSafe(|| self.check_and_play(&file.as_str().into(), text)));
        self.write(&file, &original);
        faults.unwrap_or_else(|_| panic!("with {file} as:\n{text}")).into_iter().filter(Fault::is_error).collect()
    }

    fn check_and_play(&mut self, file: &Name, text: &str) -> Vec<Fault> {
        self.project.refresh();
        let compiled = self.compiler.compile(&self.project);
        let faults = problems(&self.project, &compiled);
        assert!(faults.iter().all(|fault| fault.line.is_some() && !fault.message.is_empty()));

        let (mut world, mut list) = (World::draft(&compiled.bundle, self.project.registry()), DrawList::default());
        for inputs in self.project.files_of_kind(FileKind::Inputs).iter().take(1) {
            self.project.document(inputs).into_iter().for_each(|it| read::inputs(inputs, it).0.schedule(&mut world));
        }
        for _ in 0..4 {
            world.advance(Flicks::from_seconds(0.5));
            list.build(&world, 1.0);
        }

        if let Some(document) = self.project.document(file) {
            assert_eq!(document.text(), text);
            let place = document.entities().last().map_or(place![], |(id, _)| place!["entities", id]);
            self.project.update("Mark", file, place, |node| node.set("mark", Some(Node::from(true))));
            let edited = self.project.document(file).unwrap();
            let again = Document::parse(file, edited.kind(), edited.text().as_bytes()).unwrap();
            assert!(again.root() == edited.root() && again.entities().eq(edited.entities()));
            self.project.cancel();
        }
        assert_eq!(self.project.save().unwrap().written, []);
        assert_eq!(self.folder.read(file), text.as_bytes());
        faults
    }
}

#[test]
fn any_damage_to_a_document_is_refused_or_plays_and_is_never_saved() {
    let folders = ["tests/cases", "scenes"].into_iter().flat_map(|place| in_repository(place).read_dir().unwrap());
    let mut folders = Vec::from_iter(folders.map(|entry| entry.unwrap().path()));
    folders.retain(|folder| folder.join("project.ron").exists());
    folders.sort();
    let mut subjects = Vec::from_iter(folders.iter().map(|folder| Subject::new(Folder::copy_of(folder))));
    subjects.push(Subject::new(frozen()));
    let donors = Vec::from_iter(subjects.iter().flat_map(|subject| subject.texts.clone()));
    // A large project takes longer, and so gets fewer turns.
    let turns = subjects.iter().enumerate().flat_map(|(index, it)| vec![index; (200 / it.texts.len()).max(1)]);
    let (turns, mut refused) = (Vec::from_iter(turns), 0);
    let (mut random, rounds) = (Rng::with_seed(setting("MYRIO_SEED", 7)), setting("MYRIO_ROUNDS", 150));
    for _ in 0..rounds {
        let subject = &mut subjects[*random.choice(&turns).unwrap()];
        let index = random.usize(..subject.texts.len());
        let (file, mut text) = subject.texts[index].clone();
        let kin = Vec::from_iter(donors.iter().filter(|(other, _)| other.split('.').nth(1) == file.split('.').nth(1)));
        let (_, donor) = random.choice(kin).unwrap();
        (0..random.usize(1..=2)).for_each(|_| mutate(&mut text, donor, &mut random));
        refused += u64::from(!subject.errors_with(index, &text).is_empty());
    }
    println!("{rounds} damaged files: {refused} had errors, and {} had none", rounds - refused);
    assert!(rounds < 100 || (1..rounds).contains(&refused));
}

#[test]
fn any_number_in_any_document_is_refused_or_harmless() {
    let mut subject = Subject::new(frozen());
    let rounds = setting("MYRIO_ROUNDS", 0) as usize;
    let numbers = if rounds > 1000 { &NUMBERS[..] } else { &NUMBERS[..3] };
    for (index, (file, text)) in subject.texts.clone().into_iter().enumerate().filter(|(_, it)| it.0.ends_with(".ron"))
    {
        for (count, piece) in pieces(&text).into_iter().filter(|piece| is_number(&text[piece.clone()])).enumerate() {
            let with = |number: &str| [&text[..piece.start], number, &text[piece.end..]].concat();
            numbers.iter().for_each(|number| _ = subject.errors_with(index, &with(number)));
            let number = ["NaN", "inf", "-inf", "1e999"][count % 4];
            let errors = subject.errors_with(index, &with(number));
            // A game may give one of its own fields an infinite bound.
            assert!(
                file == Schema::FILE || errors.iter().any(|error| *error.file == *file),
                "{file}:\n{}",
                with(number)
            );
        }
    }
}
