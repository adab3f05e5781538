//! Every text in a bundle that may be shown, and where it is written.

use super::literals::literals;
use myrio_runtime::asset::{Asset, AssetKind, Clip, ComponentDef, Lettering, SceneAsset, ScriptAsset, normal_path};
use myrio_runtime::graph::{MachineDef, SubGraph};
use myrio_runtime::{Action, Bundle, FieldType, Kind, Name, Registry, Step, Value, World, place};
use std::collections::{BTreeMap, BTreeSet};

/// The fonts that a label tries in turn.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Chain {
    /// An index into [`Survey::letterings`].
    pub lettering: usize,
    pub has_built_in: bool,
    pub fonts: Vec<Name>,
}

/// How a text may come to be shown.
#[derive(Clone)]
pub(super) enum Reach {
    /// It is a label's own.
    Label(Chain),
    /// A track or an action sets it, on the label with this id if it names one.
    Set(Option<Name>),
    /// It is written in, or given to, the script of this name.
    Script(Name),
    /// Any script may read it from a data table.
    Data,
    /// Nothing says that it is, but code may pass it on.
    Unknown,
}

pub(super) struct Passage {
    pub text: Name,
    pub reach: Reach,
    pub file: Name,
    pub place: Vec<Step>,
    pub line: Option<usize>,
}

#[derive(Default)]
pub(super) struct Survey {
    /// By the name of their component.
    pub letterings: Vec<(Name, Lettering)>,
    pub passages: Vec<Passage>,
    /// The fonts of the labels with each id, without the ids of the instances that they are in.
    pub labels: BTreeMap<Name, BTreeSet<Chain>>,
    /// The scripts that name a component that shows text.
    pub writers: BTreeSet<Name>,
    file: Name,
}

pub(super) fn own_id(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}

fn with(place: &[Step], rest: Vec<Step>) -> Vec<Step> {
    [place, &rest].concat()
}

/// Colours, ids and paths are written as text too.
fn may_hold_words(registry: &Registry, component: &str, field: &str) -> bool {
    let table = registry.id_of(component).map(|id| registry.table(id));
    match table.and_then(|table| Some(&table.fields[table.index_of(field)?].kind)) {
        Some(Kind::Asset(kind)) => *kind == AssetKind::Font,
        kind => !matches!(kind, Some(Kind::Color | Kind::Entity)),
    }
}

impl Survey {
    pub fn of(bundle: &Bundle, registry: &Registry) -> Self {
        let letterings = registry.letterings().map(|(id, lettering)| (registry.table(id).name.clone(), lettering));
        let mut survey = Self { letterings: letterings.collect(), ..Self::default() };
        let registry = registry.without_scripts();
        for (path, asset) in &bundle.assets {
            survey.file = path.clone();
            match asset {
                Asset::Prefab(scene) => survey.scene(scene, &registry, &|| {
                    let mut bundle = bundle.clone();
                    bundle.settings.start = path.clone();
                    World::draft(&bundle, &registry)
                }),
                Asset::Clip(clip) => survey.clip(clip),
                Asset::Script(script) => survey.script(script),
                Asset::Graph(graph) => {
                    let layers = graph.layers.iter().enumerate();
                    layers.for_each(|(index, layer)| survey.machine(&layer.machine, &place!["layers", index]));
                }
                Asset::Data(data) => {
                    let rows = data.rows.iter().enumerate();
                    rows.for_each(|(index, row)| survey.value(row, &Reach::Data, &|| place!["rows", index]));
                }
                _ => {}
            }
        }
        survey
    }

    /// Whether something other than a label names this font, so that any label may come to have it.
    pub fn may_be_set_in_play(&self, font: &str) -> bool {
        let mut loose = self.passages.iter().filter(|passage| !matches!(passage.reach, Reach::Label(_)));
        loose.any(|passage| passage.text.contains('.') && normal_path(&passage.text) == font)
    }

    fn add(&mut self, text: &Name, reach: Reach, place: Vec<Step>, line: Option<usize>) {
        self.passages.push(Passage { text: text.clone(), reach, file: self.file.clone(), place, line });
    }

    fn value(&mut self, value: &Value, reach: &Reach, place: &dyn Fn() -> Vec<Step>) {
        value.for_each_text(&mut |text| self.add(text, reach.clone(), place(), None));
    }

    /// What a label says and in which fonts may come from several prefabs and overrides, so a world is asked.
    fn scene(&mut self, scene: &SceneAsset, registry: &Registry, make_world: &dyn Fn() -> World) {
        let mut world = None;
        for entity in scene.entities() {
            let overrides = entity.overrides.iter().map(|inner| (Some(&inner.id), &inner.components));
            for (inner, components) in [(None, &entity.components)].into_iter().chain(overrides) {
                for ComponentDef(name, fields) in components {
                    let here = || {
                        let within = inner.map_or(place![], |inner| place!["overrides", inner]);
                        [place!["entities", &entity.id], within, place!["components", name]].concat()
                    };
                    if let Some(lettering) = self.letterings.iter().position(|(known, _)| known == name) {
                        let id = inner.map_or(entity.id.to_string(), |inner| format!("{}/{inner}", entity.id));
                        self.label(world.get_or_insert_with(make_world), &id, lettering, fields, &here());
                    } else {
                        for (key, value) in fields.iter().filter(|(key, _)| may_hold_words(registry, name, key)) {
                            self.field(name, value, &|| with(&here(), place![key]));
                        }
                    }
                }
            }
        }
    }

    /// Of a component that shows no text itself.
    fn field(&mut self, component: &Name, value: &Value, place: &dyn Fn() -> Vec<Step>) {
        let Value::List(items) = value else { return self.value(value, &Reach::Script(component.clone()), place) };
        for (index, item) in items.iter().enumerate() {
            let here = || with(&place(), place![index]);
            match Action::kind().conform(item.clone()).ok().and_then(Action::from_value) {
                Some(action) => self.action(&action, &here),
                None => self.field(component, item, &here),
            }
        }
    }

    /// `written` are the fields that this file gives it.
    fn label(&mut self, world: &World, id: &str, index: usize, written: &[(Name, Value)], place: &[Step]) {
        let (component, lettering) = self.letterings[index].clone();
        let Some(entity) = world.find_by_id(id) else { return };
        let texts_in = |field: &str| {
            let (value, mut texts) = (world.field(entity, &format!("{component}.{field}")), Vec::new());
            world.with_names(value.unwrap_or_default()).for_each_text(&mut |text| texts.push(text.clone()));
            texts
        };
        let font = texts_in(lettering.font);
        let has_built_in = font.is_empty();
        let chain = Chain { lettering: index, has_built_in, fonts: [font, texts_in(lettering.fallbacks)].concat() };
        self.labels.entry(own_id(id).into()).or_default().insert(chain.clone());
        let is_written = |field: &&str| written.iter().any(|(key, _)| **key == **field);
        for field in [lettering.text, lettering.declared] {
            let Some(cause) = [field, lettering.font, lettering.fallbacks].into_iter().find(is_written) else {
                continue;
            };
            for text in texts_in(field) {
                self.add(&text, Reach::Label(chain.clone()), with(place, place![cause]), None);
            }
        }
    }

    fn reach_of(&self, field: &str, entity: Option<&Name>) -> Reach {
        let is_shown = |(component, lettering): &(Name, Lettering)| {
            field.split('.').map(str::trim).eq([&**component, lettering.text])
        };
        let entity = entity.filter(|id| !id.is_empty()).cloned();
        if self.letterings.iter().any(is_shown) { Reach::Set(entity) } else { Reach::Unknown }
    }

    fn action(&mut self, action: &Action, place: &dyn Fn() -> Vec<Step>) {
        if let Action::SetField { entity, field, value } = action {
            self.value(value, &self.reach_of(field, Some(entity)), place);
        }
    }

    fn actions(&mut self, actions: &[Action], list: &[Step]) {
        actions.iter().enumerate().for_each(|(index, action)| self.action(action, &|| with(list, place![index])));
    }

    fn clip(&mut self, clip: &Clip) {
        for (row, track) in clip.tracks.iter().enumerate() {
            let reach = self.reach_of(&track.field, track.entity.as_ref());
            for (index, key) in track.keys.iter().enumerate() {
                self.value(&key.value, &reach, &|| place!["tracks", row, "keys", index]);
            }
        }
        for (row, event) in clip.events.iter().enumerate() {
            self.actions(&event.actions, &place!["events", row, 2]);
        }
    }

    fn machine(&mut self, machine: &MachineDef, place: &[Step]) {
        for (index, state) in machine.states.iter().enumerate() {
            let here = with(place, place!["states", index]);
            self.actions(&state.on_enter, &with(&here, place!["on_enter"]));
            self.actions(&state.on_exit, &with(&here, place!["on_exit"]));
            if let Some(SubGraph::Inline(inner)) = &state.sub_graph {
                self.machine(inner, &here);
            }
        }
    }

    fn script(&mut self, ScriptAsset { table, source }: &ScriptAsset) {
        let mut words = source.split(|character: char| !character.is_alphanumeric() && character != '_');
        if words.any(|word| self.letterings.iter().any(|(component, _)| **component == *word)) {
            self.writers.insert(table.name.clone());
        }
        // A unit, a tip or a heading is only for the inspector, where it is declared.
        let mut declared =
            Vec::from_iter(table.fields.iter().flat_map(|field| [&field.unit, &field.doc, &field.group]));
        for (line, text) in literals(source) {
            if let Some(row) = declared.iter().position(|known| **known == text) {
                declared.swap_remove(row);
                continue;
            }
            self.add(&text.into(), Reach::Script(table.name.clone()), place![], Some(line));
        }
    }
}
