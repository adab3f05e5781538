//! Reading a page of Markdown.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[derive(Default)]
pub struct Page {
    /// Where its links and pictures lead.
    pub links: Vec<String>,
    /// One for each heading, as GitHub makes them.
    pub anchors: Vec<String>,
    /// The anchor of the heading that each piece of inline code is under, and that code.
    spans: Vec<(String, String)>,
    /// The language and the text of each block of code.
    blocks: Vec<(String, String)>,
}

impl Page {
    /// `path` starts at the repository's root.
    pub fn read(path: impl AsRef<Path>) -> Self {
        let source = fs::read_to_string(root().join(path)).unwrap();
        let (mut page, mut text) = (Self::default(), String::new());
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.add_heading(&text),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let language =
                        if let CodeBlockKind::Fenced(name) = kind { name.to_string() } else { String::new() };
                    page.blocks.push((language, String::new()));
                    text.clear();
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.last_mut().unwrap().1 = text.clone(),
                Event::Code(code) => {
                    page.spans.push((page.anchors.last().cloned().unwrap_or_default(), code.to_string()));
                    text += &code;
                }
                Event::Text(words) => text += &words,
                _ => {}
            }
        }
        page
    }

    fn add_heading(&mut self, heading: &str) {
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|character| character.is_alphanumeric() || "-_".contains(character));
        let mut choices = std::iter::once(plain.clone()).chain((1..).map(|number| format!("{plain}-{number}")));
        self.anchors.push(choices.find(|anchor| !self.anchors.contains(anchor)).unwrap());
    }

    #[track_caller]
    pub fn blocks(&self, language: &str) -> Vec<&str> {
        having(&self.blocks, language)
    }

    #[track_caller]
    pub fn spans_under(&self, anchor: &str) -> Vec<&str> {
        having(&self.spans, anchor)
    }
}

#[track_caller]
fn having<'a>(pairs: &'a [(String, String)], wanted: &str) -> Vec<&'a str> {
    let found: Vec<_> = pairs.iter().filter(|(key, _)| key == wanted).map(|(_, text)| text.as_str()).collect();
    assert!(!found.is_empty(), "the page has no code for {wanted}");
    found
}
