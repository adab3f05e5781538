//! Making and editing material files, and what an entity inherits from one.

use crate::disk::write_whole;
use crate::ops::file_stem;
use crate::read::{self, MaterialPart};
use crate::{Document, Error, FileKind, Node, Project, Result};
use myrio_runtime::{Field, Name, Value, place};

/// The material file and the shader that an entity uses.
pub struct MaterialUse<'a> {
    project: &'a Project,
    file: Option<&'a Name>,
    files_shader: Option<Name>,
    /// The component that has its shader's parameters. The entity has it, listed or not.
    pub shader: Option<Name>,
}

impl MaterialUse<'_> {
    /// What the file gives to a field that the entity leaves out.
    pub fn inherited(&self, component: &str, field: &Field) -> Option<Value> {
        let part = match component {
            "Material" => MaterialPart::Fields,
            _ if self.files_shader.as_deref() == Some(component) => MaterialPart::Parameters,
            _ => return None,
        };
        self.project.material_value(self.file?, part, field)
    }
}

impl Project {
    /// Like any edit, a new file reaches the disk at the next save.
    pub fn new_material(&mut self, name: &str) -> Name {
        self.add_document("New material", "materials/", name, Document::new(FileKind::Material, []))
    }

    /// Writes a shader that works, at once.
    pub fn create_shader(&mut self, name: &str) -> Result<Name> {
        let path = self.unused_path(&format!("shaders/{}", file_stem(name)), ".wgsl");
        write_whole(&self.root().join(&*path), include_bytes!("template.wgsl"))?;
        self.refresh();
        Ok(path)
    }

    /// `None` if the file does not set it, or sets it to what it cannot be.
    pub fn material_value(&self, file: &str, part: MaterialPart, field: &Field) -> Option<Value> {
        let root = self.document(self.file_named(file)?)?.root();
        let holder = if part == MaterialPart::Fields { root } else { root.get("parameters")? };
        field.kind.conform(holder.get(&field.name)?.to_value()).ok()
    }

    /// `lineage` is an entity, then the root of its prefab, and so on.
    pub(crate) fn material_of(&self, lineage: &[&Node]) -> MaterialUse<'_> {
        let own = |field| lineage.iter().find_map(|entity| entity.at(&place!["components", "Material", field]));
        let file = own("file").and_then(Node::text).and_then(|file| self.file_named(file));
        let shared = file.and_then(|file| self.document(file)?.root().get("shader"));
        let component = |shader: Option<&Node>| Some(read::shader_component(shader?.text()?));
        MaterialUse {
            project: self,
            file,
            files_shader: component(shared),
            shader: component(own("shader").or(shared)),
        }
    }

    /// `None` leaves the value to the art or the shader. A default is written like any value, as it replaces theirs.
    pub fn set_material_value(
        &mut self,
        file: &Name,
        part: MaterialPart,
        field: &Field,
        value: Option<Value>,
    ) -> Result<()> {
        let value =
            value.map(|value| field.conform(value)).transpose().map_err(|refusal| Error::Refused(refusal.message))?;
        let node = value.map(|value| Node::from_value(&value, &field.kind));
        self.update(&format!("Set {}", field.name.replace('_', " ")), file, place![], |root| {
            if part == MaterialPart::Parameters {
                let mut parameters = root.get("parameters").cloned().unwrap_or(Node::record(None, []));
                parameters.set(&field.name, node);
                return root.set("parameters", Some(parameters).filter(|parameters| !parameters.entries().is_empty()));
            }
            if &*field.name == "shader" && root.get("shader") != node.as_ref() {
                root.set("parameters", None);
            }
            root.set(&field.name, node);
        });
        Ok(())
    }
}
