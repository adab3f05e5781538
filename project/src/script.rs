//! A script or shader that is changed from here is a document like any other: undone with the rest of its step, and written
//! at the next save.

use crate::{Document, Edit, FileKind, Node, Project, document, read, text};
use myrio_runtime::{Fault, Name, limits, place};

impl Project {
    /// With its BOM and line ends as they are. One with conflict markers is refused, so nothing here writes over it.
    pub fn script(&self, path: &Name) -> Result<String, Box<Fault>> {
        if let Some(document) = self.document(path) {
            return Ok(document.text());
        }
        let is_shader = self.kind_of(path) == Some(FileKind::Shader);
        let bytes = self.read(path, if is_shader { read::LARGEST_SHADER } else { limits::TEXT_BYTES })?;
        if let Some(line) = text::conflict_line(document::decode(path, &bytes)?) {
            return Err(Fault::error("syntax", path, place![], "the file has merge conflict markers")
                .on_line(line)
                .into());
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// As a language is given it.
    pub(crate) fn script_source(&self, path: &Name) -> Result<String, Box<Fault>> {
        Ok(self.script(path)?.trim_start_matches(document::BOM).replace("\r\n", "\n"))
    }

    /// Whether its own text can be read. Only the user changes one that cannot; a rename leaves it as it is.
    pub(crate) fn is_readable_script(&self, path: &Name) -> bool {
        let (Ok(source), Some(language)) = (self.script_source(path), self.registry().language_of(path)) else {
            return false;
        };
        let compiled = language.compile(path, &source, &mut |_| None);
        !compiled.is_err_and(|error| error.code == "syntax")
    }

    /// Replaces the text of a script or shader, as an edit in the open step.
    pub fn set_script(&mut self, label: &str, path: &Name, source: &str) {
        if let (None, Ok(on_disk)) = (self.document(path), self.script(path)) {
            let document = Document::of_script(&on_disk, self.next_revision());
            self.saved.insert(path.clone(), document.revision);
            self.documents.insert(path.clone(), Ok(document));
        }
        self.edit(label, path, Edit::Replace { path: place![], node: Node::Raw(source.into()) });
    }
}
