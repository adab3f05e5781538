//! What an SVG's text comes to once its entities, `use`s, markers, masks and patterns are expanded.

use crate::import::Unusable;
use crate::import::allowance::{Allowance, at_most};
use roxmltree::{Document, Node, NodeId};
use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, Rule, StyleSheet};

pub(super) const SHAPES: Allowance = Allowance::of(500_000, "shapes, with all that it reuses counted each time");
/// An element's attributes count as one more shape for each so many bytes.
const BYTES_IN_A_SHAPE: usize = 1024;
/// Of elements inside, or used by, each other.
const DEEPEST: usize = 256;
const MOST_ENTITIES: u64 = 10_000;
const MOST_ENTITY_BYTES: usize = 64 << 20;
/// The most references that the XML reader follows from one.
const MOST_INNER_REFERENCES: usize = 256;

/// Illustrator declares entities for namespaces and styles, so they cannot all be refused.
pub(super) fn check_entities(text: &str) -> Result<(), Unusable> {
    let declarations = text.match_indices("<!ENTITY").map(|(start, _)| &text[start..]);
    at_most(MOST_ENTITIES, declarations.clone().count(), "XML entities")?;
    let values = declarations.filter_map(|declaration| {
        let (quote, rest) = declaration.split_at(declaration.find(['"', '\''])?).1.split_at(1);
        rest.split(quote).next()
    });
    let (longest, nests) =
        values.fold((0, false), |(longest, nests), value| (value.len().max(longest), nests || value.contains('&')));
    let each = longest.saturating_mul(if nests { MOST_INNER_REFERENCES } else { 1 });
    match text.matches('&').count().saturating_mul(each) {
        ..=MOST_ENTITY_BYTES => Ok(()),
        _ => Err(Unusable::limit(format!("its XML entities may expand to over {} MiB", MOST_ENTITY_BYTES >> 20))),
    }
}

/// Counts are floats, which cannot overflow.
#[derive(Clone, Copy, Default)]
struct Weight {
    /// Those that take on its paint and markers.
    elements: f64,
    /// At least as many as the corners of those.
    points: f64,
    shapes: f64,
    height: usize,
}

struct Scales<'a> {
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
    /// Those that refer to an element.
    rules: Vec<Rule<'a>>,
    known: FxHashMap<NodeId, Weight>,
}

pub(super) fn shapes<'a>(document: &'a Document<'a>) -> Result<u64, Unusable> {
    let (mut by_id, mut sheet) = (FxHashMap::default(), StyleSheet::new());
    for node in document.descendants() {
        node.attribute("id").into_iter().for_each(|id| _ = by_id.entry(id).or_insert(node));
        let styles = node.children().filter(|_| node.has_tag_name("style")).filter_map(|text| text.text());
        styles.for_each(|text| sheet.parse_more(text));
    }
    sheet.rules.retain(|rule| rule.declarations.iter().any(|declaration| target(declaration.value).is_some()));
    let mut scales = Scales { by_id, rules: sheet.rules, known: FxHashMap::default() };
    Ok(scales.weigh(document.root_element(), 0)?.shapes as u64)
}

/// The id in `url(#id)`.
fn target(value: &str) -> Option<&str> {
    Some(value.split_once("url(")?.1.split_once('#')?.1.split([')', '"', '\'']).next()?.trim())
}

impl<'a> Scales<'a> {
    /// Each property that names an element, with that element.
    fn references(&self, node: Node<'a, 'a>) -> Vec<(&'a str, Node<'a, 'a>)> {
        let rules = self.rules.iter().filter(|rule| rule.selector.matches(&Styled(node)));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let styles = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);
        let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        let properties = attributes.chain(styles.map(|style| (style.name, style.value)));
        let named = |(name, value): (&'a str, &'a str)| {
            let id = match name {
                "style" => None,
                "href" => value.trim().strip_prefix('#').filter(|_| !node.has_tag_name("a")),
                _ => target(value),
            };
            Some((name, *self.by_id.get(id?)?)).filter(|(_, other)| !other.tag_name().name().ends_with("Gradient"))
        };
        properties.filter_map(named).collect()
    }

    fn weigh(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Weight, Unusable> {
        let known = self.known.get(&node.id()).copied();
        if depth + known.map_or(0, |known| known.height) > DEEPEST {
            return Err(Unusable::limit(format!("its elements nest, or use each other, more than {DEEPEST} deep")));
        } else if let Some(known) = known {
            return Ok(known);
        }
        // The library cuts a ring of references, so one that comes back here adds nothing.
        self.known.insert(node.id(), Weight::default());
        let bytes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
        let (points, shapes) = ((1 + outline.len() / 2) as f64, 1.0 + bytes as f64 / BYTES_IN_A_SHAPE as f64);
        let mut own = Weight { elements: 1.0, points, shapes, height: 0 };
        let (used, applied): (Vec<_>, _) = self.references(node).into_iter().partition(|(name, _)| *name == "href");
        for inner in node.children().filter(Node::is_element).chain(used.into_iter().map(|(_, used)| used)) {
            let inner = self.weigh(inner, depth + 1)?;
            own.elements += inner.elements;
            own.points += inner.points;
            own.shapes += inner.shapes;
            own.height = own.height.max(inner.height + 1);
        }
        for (property, other) in applied {
            let other = self.weigh(other, depth + 1)?;
            let times = match property {
                "marker" | "marker-mid" => own.points,
                "marker-start" | "marker-end" | "fill" | "stroke" => own.elements,
                _ => 1.0,
            };
            own.shapes += times * other.shapes.max(1.0);
            own.height = own.height.max(other.height + 1);
        }
        self.known.insert(node.id(), own);
        Ok(own)
    }
}

/// An element, as a style sheet's selectors see it.
struct Styled<'a>(Node<'a, 'a>);

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.has_tag_name(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        matches!(class, PseudoClass::FirstChild) && self.0.prev_sibling_element().is_none()
    }
}
