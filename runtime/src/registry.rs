//! The component types and script languages that a world or a project knows.

use crate::canvas::{Anchor, Button, Draggable, Follow, NineSlice, Particles, Tappable, Tiling};
use crate::components as built_in;
use crate::draw::Painter;
use crate::field::Slot;
use crate::script::RustScript;
use crate::world::{Column, Overrides, Store};
use crate::{
    Address, Behaviour, Field, Fields, Language, Name, Part, Record, Refusal, Script, Table, did_you_mean, part,
};
use crate::{Outline, System};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::{any::TypeId, sync::Arc};

/// A component type's place in one [`Registry`]. It means nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ComponentId(pub(crate) u32);

/// Built-in components come first, so that the world reaches them without a lookup.
impl ComponentId {
    pub(crate) const TRANSFORM: Self = Self(0);
    pub(crate) const VISIBILITY: Self = Self(1);
    pub(crate) const LAYER: Self = Self(2);
    pub(crate) const GROUP: Self = Self(3);
    pub(crate) const MODEL: Self = Self(4);
    pub(crate) const ANIMATOR: Self = Self(5);
    pub(crate) const TERRAIN: Self = Self(6);
    pub(crate) const ATTACHMENT: Self = Self(7);
    pub(crate) const MATERIAL: Self = Self(8);
    pub(crate) const MOUNT: Self = Self(9);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
struct ComponentType {
    table: Arc<Table>,
    new_store: Arc<dyn Fn() -> Box<dyn Store> + Send + Sync>,
    behaviour: Option<Arc<dyn Behaviour>>,
    is_inherited: bool,
    part: Option<&'static str>,
    is_left_out: bool,
}

/// The components, systems and script languages that a world has. Fill it before making the world, which copies it.
#[derive(Clone)]
pub struct Registry {
    types: Vec<ComponentType>,
    by_name: FxHashMap<Name, ComponentId>,
    by_rust_type: FxHashMap<TypeId, ComponentId>,
    languages: Vec<Arc<dyn Language>>,
    painters: Vec<(ComponentId, Arc<dyn Painter>)>,
    outlines: Vec<(ComponentId, Outline)>,
    systems: Vec<fn() -> Box<dyn System>>,
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// The built-in components.
    pub fn new() -> Self {
        use built_in::*;
        let mut registry = Self::empty();
        /// A web player that lacks a part knows only the names of its components, which keep their places.
        macro_rules! add {
            ($part:ident: $($name:ident),+) => { $(add!($part: $name => registry.add_component::<$name>());)+ };
            ($part:ident: $name:ident => $add:expr) => {{
                match part::$part() {
                    true => _ = $add,
                    false => registry.add_left_out(stringify!($name)),
                }
                registry.types.last_mut().into_iter().for_each(|added| added.part = Some(stringify!($part)));
            }};
        }
        registry.add_component::<Transform>().add_component::<Visibility>().add_component::<Layer>();
        add!(groups: Group);
        add!(models: Model);
        add!(animators: Animator);
        add!(terrain: Terrain);
        registry.add_component::<Attachment>();
        add!(meshes: Material => registry.add_inherited(Material::table()).expect("its name is its own"));
        add!(mounts: Mount);
        registry.add_component::<Effect>();
        add!(terrain: Block, Parallax, Detector);
        registry.add_component::<Sprite>().add_component::<Camera>();
        add!(meshes: Light, Shape, Environment, Fog, PlanarShadow);
        add!(skeletons: Skeleton => crate::skeleton::register(&mut registry));
        add!(flipbooks: Flipbook => crate::flipbook::register(&mut registry));
        add!(particles: Particles);
        add!(slices: NineSlice, Tiling);
        add!(taps: Tappable, Button, Draggable);
        add!(anchors: Anchor, Follow);
        add!(zones: Zone => crate::zone::register(&mut registry));
        registry
    }

    /// For a web player that lacks a component's code, so that a scene which has one is refused.
    #[doc(hidden)]
    pub fn add_left_out(&mut self, name: &str) {
        if let Ok(id) = self.add_table(Table { name: name.into(), doc: String::new(), fields: Vec::new() }, None) {
            self.types[id.index()].is_left_out = true;
        }
    }

    /// The [part](crate::part) of a web player that a built-in component needs, unless every player has it.
    pub fn part_for(&self, component: &str) -> Option<&'static str> {
        self.types[self.id_of(component)?.index()].part
    }

    /// No entity may have a component whose code is not there.
    pub(crate) fn require_linked(&self, id: ComponentId) -> Result<(), Refusal> {
        match self.types.get(id.index()).filter(|known| known.is_left_out) {
            Some(known) => Err(Refusal::new("left-out", part::lack_of(&known.table.name))),
            None => Ok(()),
        }
    }

    /// The same components, which still draw, but with no hooks, languages or systems.
    pub fn without_scripts(&self) -> Self {
        let types = self.types.iter().map(|known| ComponentType { behaviour: None, ..known.clone() }).collect();
        Self { types, languages: Vec::new(), systems: Vec::new(), ..self.clone() }
    }

    pub(crate) fn empty() -> Self {
        let (types, by_name, by_rust_type, languages, painters, outlines, systems) = Default::default();
        Self { types, by_name, by_rust_type, languages, painters, outlines, systems }
    }

    /// Adds a component that is only data.
    ///
    /// # Panics
    /// If a component of that name is there already.
    pub fn add_component<T: Fields>(&mut self) -> &mut Self {
        self.add_rust_type::<T>(None)
    }

    /// Adds a component with hooks.
    ///
    /// # Panics
    /// If a component of that name is there already.
    pub fn add_script<T: Script>(&mut self) -> &mut Self {
        self.add_rust_type::<T>(Some(Arc::new(RustScript::<T>::default())))
    }

    /// Adds a component that draws.
    ///
    /// # Panics
    /// If a component of that name is there already.
    pub fn add_painted<T: Fields>(&mut self, painter: impl Painter + 'static) -> &mut Self {
        self.painters.push((ComponentId(self.types.len() as u32), Arc::new(painter)));
        self.add_component::<T>()
    }

    pub(crate) fn painters(&self) -> impl Iterator<Item = (ComponentId, &dyn Painter)> {
        self.painters.iter().map(|(component, painter)| (*component, &**painter))
    }

    /// Adds a component that only an editor shows.
    ///
    /// # Panics
    /// If a component of that name is there already.
    pub fn add_outlined<T: Fields>(&mut self, outline: Outline) -> &mut Self {
        self.outlines.push((ComponentId(self.types.len() as u32), outline));
        self.add_component::<T>()
    }

    /// What [`Registry::add_outlined`] was given, each with its component.
    pub fn outlines(&self) -> &[(ComponentId, Outline)] {
        &self.outlines
    }

    /// Systems run in the order in which they are added.
    pub fn add_system<T: System + Default + 'static>(&mut self) -> &mut Self {
        self.systems.push(|| Box::new(T::default()));
        self
    }

    pub(crate) fn new_systems(&self) -> Vec<Box<dyn System>> {
        self.systems.iter().map(|new| new()).collect()
    }

    /// Each script of a bundle that has its extension then becomes a component.
    pub fn add_language(&mut self, language: impl Language + 'static) -> &mut Self {
        self.languages.push(Arc::new(language));
        self
    }

    /// Adds a component that has no Rust type.
    pub fn add_table(&mut self, table: Table, behaviour: Option<Arc<dyn Behaviour>>) -> Result<ComponentId, Refusal> {
        let defaults: Vec<_> = table.fields.iter().map(Slot::new).collect();
        self.add(table, defaults, behaviour)
    }

    pub(crate) fn add_inherited(&mut self, table: Table) -> Result<ComponentId, Refusal> {
        let id = self.add(table, Overrides::default(), None)?;
        self.types[id.index()].is_inherited = true;
        Ok(id)
    }

    /// Gives a component the fields of `new`, and returns where each is. Addresses are in use, so no field moves:
    /// one that is gone, or is now of another kind, stays behind with no name.
    pub(crate) fn renew_fields(&mut self, id: ComponentId, new: &Table) -> Vec<usize> {
        let fields = &mut Arc::make_mut(&mut self.types[id.index()].table).fields;
        for old in fields.iter_mut() {
            *old = match new.fields.iter().find(|field| (&field.name, &field.kind) == (&old.name, &old.kind)) {
                Some(field) => field.clone(),
                None => Field { name: Name::default(), hidden: true, ..old.clone() },
            };
        }
        let place = |field: &Field| {
            fields.iter().position(|known| known.name == field.name).unwrap_or_else(|| {
                fields.push(field.clone());
                fields.len() - 1
            })
        };
        new.fields.iter().map(place).collect()
    }

    /// Whether a field that an entity leaves out comes from its material, so that even a default is an override.
    pub fn is_inherited(&self, id: ComponentId) -> bool {
        self.types[id.index()].is_inherited
    }

    fn add_rust_type<T: Fields>(&mut self, behaviour: Option<Arc<dyn Behaviour>>) -> &mut Self {
        let id = self.add(T::table(), T::default(), behaviour).unwrap_or_else(|refusal| panic!("{}", refusal.message));
        self.by_rust_type.insert(TypeId::of::<T>(), id);
        self
    }

    fn add<T: Record>(
        &mut self,
        table: Table,
        default: T,
        behaviour: Option<Arc<dyn Behaviour>>,
    ) -> Result<ComponentId, Refusal> {
        if self.by_name.contains_key(&table.name) {
            return Err(Refusal::new("duplicate", format!("there is already a component named {}", table.name)));
        }
        let id = ComponentId(self.types.len() as u32);
        self.by_name.insert(table.name.clone(), id);
        let new_store = Arc::new(move || Column::store(default.clone()));
        self.types.push(ComponentType {
            table: Arc::new(table),
            new_store,
            behaviour,
            is_inherited: false,
            part: None,
            is_left_out: false,
        });
        Ok(id)
    }

    /// The language that reads this file, by its extension.
    pub fn language_of(&self, path: &str) -> Option<&Arc<dyn Language>> {
        let (_, extension) = path.rsplit_once('.')?;
        self.languages.iter().find(|language| language.extension().eq_ignore_ascii_case(extension))
    }

    /// Those in a script, by its language.
    pub fn calls_in(&self, path: &str, source: &str) -> Vec<crate::Call> {
        self.language_of(path).map(|language| language.calls(source)).unwrap_or_default()
    }

    /// Every component, in the order in which they were added.
    pub fn ids(&self) -> impl Iterator<Item = ComponentId> + use<> {
        (0..self.types.len() as u32).map(ComponentId)
    }

    /// By its exact name, such as `Sprite`.
    pub fn id_of(&self, name: &str) -> Option<ComponentId> {
        self.by_name.get(name).copied()
    }

    /// As [`Registry::id_of`], but a name that is not there is refused, with the likely one.
    pub fn require(&self, name: &str) -> Result<ComponentId, Refusal> {
        self.id_of(name).ok_or_else(|| {
            let hint = did_you_mean(name, self.types.iter().map(|known| &*known.table.name));
            Refusal::new("unknown-component", format!("there is no component or script named {name}{hint}"))
        })
    }

    /// A component's name and fields. It may panic for the id of another registry.
    pub fn table(&self, id: ComponentId) -> &Arc<Table> {
        &self.types[id.index()].table
    }

    /// The declaration of the whole field, whichever part the address means.
    pub fn field(&self, address: Address) -> &Field {
        &self.table(address.component).fields[address.field]
    }

    /// Reads a path such as `Sprite.color` or `Transform.position.x`.
    pub fn address(&self, path: &str) -> Result<Address, Refusal> {
        let mut names = path.splitn(3, '.').map(str::trim);
        let (Some(component), Some(field)) = (names.next(), names.next()) else {
            return Err(Refusal::new("unknown-field", format!("\"{path}\" is not like \"Transform.position.x\"")));
        };
        let component = self.require(component)?;
        let table = self.table(component);
        if self.types[component.index()].is_left_out {
            return Err(Refusal::new("missing-component", format!("nothing in this game has a {}", table.name)));
        }
        let field = table.require(field)?;
        let part = names.next().map_or(Ok(Part::Whole), |part| Part::named(&table.fields[field], part))?;
        Ok(Address { component, field, part })
    }

    /// `None` for a component that is only data.
    pub fn behaviour(&self, id: ComponentId) -> Option<&Arc<dyn Behaviour>> {
        self.types[id.index()].behaviour.as_ref()
    }

    pub(crate) fn id_of_type<T: 'static>(&self) -> Option<ComponentId> {
        self.by_rust_type.get(&TypeId::of::<T>()).copied()
    }

    pub(crate) fn new_store(&self, id: ComponentId) -> Box<dyn Store> {
        (self.types[id.index()].new_store)()
    }

    pub(crate) fn new_stores(&self) -> Vec<Box<dyn Store>> {
        self.ids().map(|id| self.new_store(id)).collect()
    }
}
