//! A custom shader: WGSL functions named `vertex` and `fragment`, and `param` lines that become a component.

mod check;
mod parameters;

use crate::ops::title_of;
use myrio_runtime::asset::{ShaderAsset, ShaderCode};
use myrio_runtime::{Fault, Name, Table, place};

/// Small enough that no shader can keep a checker or a driver busy for long.
pub(crate) const LARGEST_SHADER: u64 = 1 << 20;

/// `HeatHazeShader` for `shaders/heat_haze.wgsl`. The ending keeps it apart from a script of the same name.
pub fn shader_component(path: &str) -> Name {
    let words = title_of(path).split(|character: char| !character.is_alphanumeric());
    let name: String =
        words.flat_map(|word| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1))).collect();
    if name.starts_with(char::is_alphabetic) { format!("{name}Shader") } else { format!("Shader{name}") }.into()
}

/// Whatever is wrong with its code, it keeps the parameters that can be read, and so do the entities that set them.
pub fn shader(path: &Name, source: &str) -> (ShaderAsset, Vec<Fault>) {
    let (fields, mut mistakes, wgsl) = parameters::extract(source);
    let declares = |function| line_of(&wgsl, &["fn", function]).is_some();
    let code = ShaderCode { has_vertex: declares("vertex"), has_fragment: declares("fragment"), wgsl };
    if mistakes.is_empty() {
        mistakes.extend(check::first_mistake(&fields, &code));
    }
    let fields = fields.into_iter().map(|(_, field)| field).collect();
    let table =
        Table { name: shader_component(path), doc: format!("The parameters of {path}, on this entity."), fields };
    let fault = |(line, message)| Fault::error("shader", path, place![], message).on_line(line);
    (ShaderAsset { table, code: mistakes.is_empty().then_some(code) }, mistakes.into_iter().map(fault).collect())
}

/// A line, counted from 1, and what is wrong on it.
type Mistake = (usize, String);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// The first line on which these words follow each other.
fn line_of(code: &str, wanted: &[&str]) -> Option<usize> {
    let numbered: Vec<_> =
        code.split('\n').zip(1..).flat_map(|(line, number)| words(line).map(move |word| (word, number))).collect();
    let is_it = |run: &&[(&str, usize)]| run.iter().map(|(word, _)| word).eq(wanted);
    numbered.windows(wanted.len()).find(is_it).map(|run| run[0].1)
}
