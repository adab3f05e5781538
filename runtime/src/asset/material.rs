use crate::{Name, Table, Value};
use serde::{Deserialize, Serialize};

/// The values that a material file sets, with paths as text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MaterialAsset {
    /// Of the Material component.
    pub fields: Vec<(Name, Value)>,
    /// Of its shader.
    pub parameters: Vec<(Name, Value)>,
}

impl MaterialAsset {
    /// Visits each text that may be a path.
    pub fn for_each_path(&self, visit: &mut impl FnMut(&Name)) {
        self.fields.iter().chain(&self.parameters).for_each(|(_, value)| value.for_each_text(visit));
    }
}

/// A WGSL file, split into its parameters and its code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShaderAsset {
    /// Its parameters. They are a component, through which an entity overrides them.
    pub table: Table,
    /// `None` for one with an error, which is drawn with a fallback.
    pub code: Option<ShaderCode>,
}

/// What a custom shader adds to [the program](crate::draw::wgsl::program).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShaderCode {
    /// Without the parameters' declarations.
    pub wgsl: String,
    /// Whether it defines `fn vertex`.
    pub has_vertex: bool,
    /// Whether it defines `fn fragment`.
    pub has_fragment: bool,
}
