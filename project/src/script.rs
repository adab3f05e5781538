//! A script or shader that is changed from here is a document like any other: undone with the rest of its step, and written
//! at the next save.

use crate::{Document, Edit, FileKind, Node, Project, document, read};
use myrio_runtime::{Fault, Name, limits, place};

impl Project {
    /// With its BOM and line ends as they are.
    pub fn script(&self, path: &Name) -> Result<String, Box<Fault>> {
        if let Some(document) = self.document(path) {
            return Ok(document.text());
        }
        let is_shader = self.kind_of(path) == Some(FileKind::Shader);
        let bytes = self.read(path, if is_shader { read::LARGEST_SHADER } else { limits::TEXT_BYTES })?;
        document::decode(path, &bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// As a language is given it.
    pub(crate) fn script_source(&self, path: &Name) -> Result<String, Box<Fault>> {
        Ok(self.script(path)?.trim_start_matches(document::BOM).replace("\r\n", "\n"))
    }

    pub fn set_script(&mut self, label: &str, path: &Name, source: &str) {
        if let (None, Ok(on_disk)) = (self.document(path), self.script(path)) {
            let document = Document::of_script(&on_disk, self.next_revision());
            self.saved.insert(path.clone(), document.revision);
            self.documents.insert(path.clone(), Ok(document));
        }
        self.edit(label, path, Edit::Replace { path: place![], node: Node::Raw(source.into()) });
    }
}
