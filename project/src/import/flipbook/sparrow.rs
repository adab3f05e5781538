//! The XML of Sparrow and Starling, which Adobe Animate and Kenney's packs use too.

use super::{Cell, Sheet, check_frames, names};
use crate::import::{ReadBeside, Unusable};
use glam::{Vec2, Vec2Swizzles};
use roxmltree::{Document, Node};
use rustc_hash::FxHashMap;

fn number(node: Node, name: &str) -> Result<Option<f32>, String> {
    let parse = |text: &str| {
        let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| format!("{name} is \"{text}\", which is not a number"))
    };
    node.attribute(name).map(parse).transpose()
}

fn pair(node: Node, names: [&str; 2]) -> Result<Option<Vec2>, String> {
    Ok(number(node, names[0])?.zip(number(node, names[1])?).map(Vec2::from))
}

/// `pivots` holds the last one of each run of frames, as a file gives it only where it changes.
fn cell<'a>(node: Node<'a, '_>, pivots: &mut FxHashMap<&'a str, Vec2>) -> Result<Cell, String> {
    let needed = |names: [&str; 2]| {
        let found = pair(node, names)?.filter(|numbers| numbers.min_element() >= 0.0);
        found.ok_or_else(|| format!("a SubTexture needs {} and {}, of 0 or more", names[0], names[1]))
    };
    let name = node.attribute("name").ok_or("a SubTexture needs a name")?;
    let (size, is_turned) = (needed(["width", "height"])?.round(), node.attribute("rotated") == Some("true"));
    let size = if is_turned { size.yx() } else { size };
    let mut cell = Cell::new(name, 0, needed(["x", "y"])?.round().as_uvec2(), size.as_uvec2());
    cell.region.is_turned = is_turned;
    if let Some(whole) = pair(node, ["frameWidth", "frameHeight"])?.filter(|whole| whole.min_element() > 0.0) {
        (cell.whole, cell.offset) = (whole, -pair(node, ["frameX", "frameY"])?.unwrap_or_default());
    }
    let run = names::split_number(name).0;
    pivots.extend(pair(node, ["pivotX", "pivotY"])?.map(|pivot| (run, pivot)));
    cell.pivot = pivots.get(run).map_or(cell.pivot, |pivot| pivot / cell.whole.max(Vec2::ONE));
    Ok(cell)
}

pub(super) fn read(path: &str, bytes: &[u8], read: ReadBeside) -> Result<Sheet, Unusable> {
    let text = std::str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?;
    let document = Document::parse(text.trim_start()).map_err(|error| format!("it is not whole XML: {error}"))?;
    let atlas =
        document.descendants().find(|node| node.has_tag_name("TextureAtlas")).ok_or("it has no TextureAtlas")?;
    let nodes = atlas.children().filter(|node| node.has_tag_name("SubTexture"));
    check_frames(nodes.clone().count())?;
    let (mut sheet, mut pivots) = (Sheet::default(), FxHashMap::default());
    for node in nodes {
        let line = || document.text_pos_at(node.range().start).row;
        sheet.cells.push(cell(node, &mut pivots).map_err(|cause| format!("line {}: {cause}", line()))?);
    }
    sheet.load_image(path, atlas.attribute("imagePath"), read)?;
    Ok(sheet)
}
