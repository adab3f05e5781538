//! Characters that would show as boxes.

use super::survey::{Chain, Passage, Reach, Survey, own_id};
use myrio_runtime::asset::{Asset, Lettering};
use myrio_runtime::{Bundle, Fault, Name, Registry};
use skrifa::{FontRef, MetadataProvider, charmap::Charmap};
use std::collections::{BTreeMap, BTreeSet};

const MOST_LISTED: usize = 20;

/// A warning for each text with characters that its fonts lack. [`crate::explain`] finds their lines.
pub fn missing_glyphs(bundle: &Bundle, registry: &Registry) -> Vec<Fault> {
    let is_label = |name: &Name| registry.letterings().any(|(id, _)| registry.table(id).name == *name);
    let scenes = bundle.assets.values().filter_map(|asset| if let Asset::Prefab(it) = asset { Some(it) } else { None });
    if !scenes.flat_map(|scene| scene.component_names()).any(is_label) {
        return Vec::new();
    }
    let survey = Survey::of(bundle, registry);
    let checker = Checker::new(bundle, &survey);
    survey.passages.iter().flat_map(|passage| [checker.missing(passage), checker.too_long(passage)]).flatten().collect()
}

struct Checker<'a> {
    survey: &'a Survey,
    charmaps: BTreeMap<&'a Chain, Vec<Charmap<'a>>>,
    /// Those that clips, actions or scripts may give to any label.
    set_in_play: Vec<Charmap<'a>>,
}

fn charmap(bytes: &[u8]) -> Option<Charmap<'_>> {
    Some(FontRef::new(bytes).ok()?.charmap())
}

impl<'a> Checker<'a> {
    fn new(bundle: &'a Bundle, survey: &'a Survey) -> Self {
        let font =
            |path: &Name| if let Asset::Font(font) = bundle.assets.get(path)? { Some(&font.bytes) } else { None };
        let charmaps = |chain: &'a Chain| {
            let built_in = chain.has_built_in.then_some(survey.letterings[chain.lettering].1.built_in);
            let files = built_in.into_iter().chain(chain.fonts.iter().filter_map(|path| Some(&font(path)?[..])));
            (chain, files.filter_map(charmap).collect())
        };
        let set_in_play = bundle.assets.keys().filter(|path| font(path).is_some() && survey.may_be_set_in_play(path));
        Self {
            survey,
            charmaps: survey.labels.values().flatten().collect::<BTreeSet<_>>().into_iter().map(charmaps).collect(),
            set_in_play: set_in_play.filter_map(|path| charmap(font(path)?)).collect(),
        }
    }

    /// The fonts of the labels that may show it. None if nothing says that it is shown.
    fn chains(&self, reach: &'a Reach) -> Vec<&'a Chain> {
        match reach {
            Reach::Label(chain) => vec![chain],
            Reach::Set(Some(id)) if let Some(chains) = self.survey.labels.get(own_id(id)) => chains.iter().collect(),
            Reach::Script(name) if !self.survey.writers.contains(name) => Vec::new(),
            Reach::Data if self.survey.writers.is_empty() => Vec::new(),
            Reach::Unknown => Vec::new(),
            _ => self.charmaps.keys().copied().collect(),
        }
    }

    fn missing(&self, Passage { text, reach, file, place, line }: &'a Passage) -> Option<Fault> {
        let chains = Some(self.chains(reach)).filter(|chains| !chains.is_empty())?;
        let others = if matches!(reach, Reach::Label(_)) { &[][..] } else { &self.set_in_play };
        let charmaps = || chains.iter().flat_map(|chain| &self.charmaps[chain]).chain(others);
        let mut seen = BTreeSet::new();
        let is_missing = |character: &char| {
            Lettering::needs_glyph(*character)
                && charmaps().all(|charmap| charmap.map(*character).is_none())
                && seen.insert(*character)
        };
        let missing: Vec<_> = text.chars().filter(is_missing).collect();
        let fault = || Fault::warning("missing-glyph", file, place.clone(), message(&missing, &chains));
        (!missing.is_empty()).then(|| Fault { line: *line, ..fault() })
    }

    fn too_long(&self, Passage { text, reach, file, place, .. }: &Passage) -> Option<Fault> {
        let Reach::Label(chain) = reach else { return None };
        let lettering = &self.survey.letterings[chain.lettering].1;
        let (most, is_declared) = (lettering.most_characters, place.last() == Some(&lettering.declared.into()));
        let fault = || Fault::error("limit", file, place.clone(), format!("a text has at most {most} characters"));
        (!is_declared && text.chars().count() > most).then(fault)
    }
}

fn message(missing: &[char], chains: &[&Chain]) -> String {
    let paths: BTreeSet<_> = chains.iter().flat_map(|chain| &chain.fonts).map(|path| format!("\"{path}\"")).collect();
    let advice = if paths.is_empty() { "choose a font" } else { "add a fallback font" };
    let built_in = chains.iter().any(|chain| chain.has_built_in).then(|| "the built-in font".to_owned());
    let fonts = built_in.into_iter().chain(paths).collect::<Vec<_>>().join(" or ");
    let listed: String = missing.iter().take(MOST_LISTED).collect();
    let (more, them) = match missing {
        [only] => (format!(" (U+{:04X})", u32::from(*only)), "it"),
        _ if missing.len() > MOST_LISTED => (format!(" and {} more", missing.len() - MOST_LISTED), "them"),
        _ => (String::new(), "them"),
    };
    format!("there is no glyph for \"{listed}\"{more} in {fonts}; {advice} that has {them}")
}
