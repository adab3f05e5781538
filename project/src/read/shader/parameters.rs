//! Lines such as `param glow: f32 = 1.5 in 0..4;`, each with the `///` lines above it as its tip.

use super::Mistake;
use crate::text;
use myrio_runtime::asset::AssetKind;
use myrio_runtime::draw::MOST_SHADER_IMAGES;
use myrio_runtime::{Field, Kind, did_you_mean};

const MOST_PARAMETERS: usize = 32;
const TYPES: [(&str, Kind); 7] = [
    ("f32", Kind::Number),
    ("i32", Kind::Integer),
    ("bool", Kind::Bool),
    ("vec2f", Kind::Vec2),
    ("vec3f", Kind::Vec3),
    ("color", Kind::Color),
    ("image", Kind::Asset(AssetKind::Image)),
];

/// The parameters with their lines, the mistakes in them, and the rest of the code. That has no comments,
/// and keeps its line numbers.
pub(super) fn extract(source: &str) -> (Vec<(usize, Field)>, Vec<Mistake>, String) {
    let (mut fields, mut mistakes, mut code, mut tip) = (Vec::new(), Vec::new(), String::new(), Vec::new());
    let (bare, unclosed) = without_comments(source);
    mistakes.extend(unclosed.map(|line| (line, "this comment has no */ to end it".to_owned())));
    for ((written, line), number) in source.split('\n').zip(bare.split('\n')).zip(1..) {
        match line.trim().strip_prefix("param").filter(|rest| rest.starts_with(char::is_whitespace)) {
            Some(declaration) => match field(declaration).and_then(|field| fit_among(field, &fields)) {
                Ok(field) => fields.push((number, Field { doc: tip.join(" "), ..field })),
                Err(message) => mistakes.push((number, message)),
            },
            None => code += line.trim_end(),
        }
        code.push('\n');
        match written.trim().strip_prefix("///") {
            Some(words) => tip.push(words.trim()),
            None => tip.clear(),
        }
    }
    (fields, mistakes, code.trim_end().to_owned() + "\n")
}

/// Also returns the line of a block comment that does not end. WGSL's nest, and it has no strings.
fn without_comments(source: &str) -> (String, Option<usize>) {
    let (mut bare, mut rest, mut open_blocks, mut line) = (String::new(), source, Vec::new(), 1);
    while let Some(character) = rest.chars().next() {
        let length = match rest.get(..2) {
            Some("//") if open_blocks.is_empty() => rest.find('\n').unwrap_or(rest.len()),
            Some("/*") => {
                open_blocks.push(line);
                bare.push(' ');
                2
            }
            Some("*/") if open_blocks.pop().is_some() => 2,
            _ => {
                line += usize::from(character == '\n');
                bare.extend((open_blocks.is_empty() || character == '\n').then_some(character));
                character.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    (bare, open_blocks.first().copied())
}

fn split<'a>(text: &'a str, separator: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(separator).map_or((text.trim(), None), |(head, tail)| (head.trim(), Some(tail.trim())))
}

fn field(declaration: &str) -> Result<Field, String> {
    let malformed = || "a parameter takes one line, like `param glow: f32 = 1.5 in 0..4;`".to_owned();
    let declaration = declaration.strip_suffix(';').filter(|inner| !inner.contains(';')).ok_or_else(malformed)?;
    let (declaration, range) = split(declaration, " in ");
    let (declaration, default) = split(declaration, "=");
    let (name, Some(type_name)) = split(declaration, ":") else { return Err(malformed()) };
    if !text::is_identifier(name) {
        return Err(format!("\"{name}\" cannot name a parameter: use letters, digits and _"));
    }
    let (_, kind) = TYPES.into_iter().find(|(known, _)| *known == type_name).ok_or_else(|| {
        let names = TYPES.map(|(name, _)| name);
        format!("\"{type_name}\" is not one of {}{}", names.join(", "), did_you_mean(type_name, names))
    })?;
    let mut field = Field::new(name, kind.clone(), kind.blank());
    field.precision = matches!(kind, Kind::Number | Kind::Vec2 | Kind::Vec3).then_some(3);
    if let Some(range) = range {
        let bound = |text: &str| text.parse().ok().filter(|bound: &f64| bound.is_finite());
        let (min, max) = split(range, "..");
        let bounds = bound(min).zip(max.and_then(bound)).filter(|(min, max)| min <= max);
        (field.min, field.max) = Some(bounds.ok_or("a range goes from low to high, as in `0..4`")?).unzip();
    }
    let default = match default {
        Some(_) if matches!(kind, Kind::Asset(_)) => {
            return Err("an image is chosen in a material; until then it is white".into());
        }
        Some(written) => text::parse(written)
            .map_err(|_| format!("{name}: expected {}, found {written}", kind.describe()))?
            .to_value(),
        None => kind.blank(),
    };
    field.default = field.conform(default).map_err(|refusal| format!("{name}: {}", refusal.message))?;
    Ok(field)
}

fn fit_among(field: Field, earlier: &[(usize, Field)]) -> Result<Field, String> {
    let images =
        earlier.iter().map(|(_, other)| other).chain([&field]).filter(|field| matches!(field.kind, Kind::Asset(_)));
    if earlier.iter().any(|(_, other)| other.name == field.name) {
        Err(format!("the parameter \"{}\" is given twice", field.name))
    } else if earlier.len() >= MOST_PARAMETERS || images.count() > MOST_SHADER_IMAGES {
        Err(format!("a shader has at most {MOST_PARAMETERS} parameters, of which {MOST_SHADER_IMAGES} may be images"))
    } else {
        Ok(field)
    }
}
