//! Materials and shader parameters. An entity holds only what it sets; the rest is looked up when it is read,
//! so a change to a material file reaches every entity that uses it.

use crate::asset::{Asset, AssetId, AssetKind, Handle, MaterialAsset, ShaderAsset};
use crate::components::Material;
use crate::{
    Address, ComponentId, Entity, Fault, Name, Record, Refusal, Severity, Step, Table, Value, World, part, place,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// By field. `None` is not set, which differs from being set to the default or to no asset.
type Sparse = Vec<Option<Value>>;

fn given(values: &[Option<Value>], field: usize) -> Option<&Value> {
    values.get(field)?.as_ref()
}

fn slot(values: &mut Sparse, field: usize) -> &mut Option<Value> {
    values.resize(values.len().max(field + 1), None);
    &mut values[field]
}

fn asset_in(value: Option<&Value>) -> Option<AssetId> {
    if let Some(Value::Asset(id)) = value { Some(*id) } else { None }
}

/// How a component whose fields are inherited is stored.
#[derive(Clone, Default)]
pub(crate) struct Overrides {
    own: Sparse,
    /// Apart from `own`, so that a field goes back to being inherited when its clip ends.
    keyed: Sparse,
}

/// Only saving and restoring come this way. A field is a list of its own value, which may be empty.
impl Record for Overrides {
    fn get(&self, field: usize) -> Value {
        Value::List(given(&self.own, field).cloned().into_iter().collect())
    }

    fn set(&mut self, field: usize, value: Value) {
        if let Value::List(mut own) = value {
            *slot(&mut self.own, field) = own.pop();
        }
    }
}

/// A material file, with its names resolved.
#[derive(Clone, Default)]
struct Shared {
    fields: Sparse,
    /// With its shader's component.
    parameters: Option<(ComponentId, Sparse)>,
}

#[derive(Clone, Default)]
pub(super) struct Materials {
    files: FxHashMap<AssetId, Shared>,
    /// With the field of each parameter, which after an edit during play may be anywhere in the component.
    shaders: FxHashMap<AssetId, (ComponentId, Vec<usize>)>,
}

/// Where one component's values come from on one entity: clips, the entity, and then its material file.
#[derive(Clone, Copy)]
pub(crate) struct Layers<'a>([&'a [Option<Value>]; 3]);

impl<'a> Layers<'a> {
    pub fn get(&self, field: usize) -> Option<&'a Value> {
        self.0.iter().find_map(|layer| given(layer, field))
    }

    pub fn shader(&self) -> Option<AssetId> {
        asset_in(self.get(Material::SHADER))
    }
}

impl World {
    fn overrides(&self, entity: Entity, component: ComponentId) -> Option<&Overrides> {
        self.column_at(component)?.get(entity)
    }

    fn shared_material(&self, entity: Entity) -> Option<&Shared> {
        let Overrides { own, keyed } = self.overrides(entity, ComponentId::MATERIAL)?;
        self.library.materials.files.get(&asset_in(given(keyed, Material::FILE).or(given(own, Material::FILE)))?)
    }

    fn layers(&self, entity: Entity, component: ComponentId) -> Layers<'_> {
        let shared = self.shared_material(entity).and_then(|shared| match component {
            ComponentId::MATERIAL => Some(&shared.fields),
            _ => shared.parameters.as_ref().filter(|(known, _)| *known == component).map(|(_, values)| values),
        });
        let overrides = self.overrides(entity, component);
        let layers = [overrides.map(|held| &held.keyed), overrides.map(|held| &held.own), shared];
        Layers(layers.map(|layer| layer.map_or(&[][..], Vec::as_slice)))
    }

    pub(crate) fn has_materials(&self) -> bool {
        self.stores.get(ComponentId::MATERIAL.index()).is_some_and(|store| !store.entities().is_empty())
    }

    /// `None` without a Material.
    pub(crate) fn material_layers(&self, entity: Entity) -> Option<Layers<'_>> {
        self.has(entity, ComponentId::MATERIAL).then(|| self.layers(entity, ComponentId::MATERIAL))
    }

    /// An entity's Material as it stands, with what it inherits from its file. Change it with [`World::set_field`].
    pub fn material(&self, entity: Entity) -> Option<Material> {
        let mut material = Material::default();
        for layer in self.material_layers(entity)?.0.into_iter().rev() {
            let set = layer.iter().enumerate().filter_map(|(field, value)| Some((field, value.clone()?)));
            set.for_each(|(field, value)| material.set(field, value));
        }
        Some(material)
    }

    /// The values that an entity gives to a shader's parameters, in the order of its table.
    pub(crate) fn shader_values<'a>(
        &'a self,
        entity: Entity,
        id: AssetId,
        shader: &'a ShaderAsset,
    ) -> impl Iterator<Item = &'a Value> {
        let linked = self.library.materials.shaders.get(&id);
        let layers = linked.map(|(component, fields)| (self.layers(entity, *component), fields));
        shader.table.fields.iter().enumerate().map(move |(index, field)| {
            layers.and_then(|(layers, fields)| layers.get(*fields.get(index)?)).unwrap_or(&field.default)
        })
    }

    /// The whole of an inherited field. `None` if the entity lacks the component.
    pub(super) fn inherited(&self, entity: Entity, address: Address) -> Option<Value> {
        self.has(entity, address.component).then(|| {
            let value = self.layers(entity, address.component).get(address.field);
            value.unwrap_or(&self.registry().field(address).default).clone()
        })
    }

    /// Takes away what clips gave to an inherited field, until they are next worked out.
    pub(super) fn unkey(&mut self, entity: Entity, address: Address) {
        if let Some(held) = self.stored_mut::<Overrides>(entity, address.component) {
            *slot(&mut held.keyed, address.field) = None;
        }
    }

    pub(super) fn store_override(&mut self, entity: Entity, address: Address, value: Value, is_keyed: bool) {
        if !is_keyed {
            self.unkey(entity, address);
        }
        let whole = address.part.write(self.registry().field(address), || self.inherited(entity, address), value);
        if let Some((held, whole)) = self.stored_mut::<Overrides>(entity, address.component).zip(whole) {
            *slot(if is_keyed { &mut held.keyed } else { &mut held.own }, address.field) = Some(whole);
        }
    }

    fn shader_component(&self, entity: Entity) -> Option<ComponentId> {
        Some(self.library.materials.shaders.get(&self.material_layers(entity)?.shader()?)?.0)
    }

    /// An entity has its shader's component without listing it, so that tracks and scripts reach the parameters.
    pub(super) fn add_shader_component(&mut self, entity: Entity) {
        if !part::meshes() {
            return;
        }
        if let Some(component) = self.shader_component(entity) {
            self.add_missing(entity, component);
        }
    }

    /// Makes each shader a component, and resolves each material file. It is done again when assets change.
    pub(super) fn link_materials(&mut self) {
        if !part::meshes() {
            return;
        }
        let assets = self.assets();
        let is_ours = |asset: &Asset| matches!(asset.kind(), AssetKind::Shader | AssetKind::Material);
        let ours = assets.iter().filter(|(_, asset)| is_ours(asset));
        let ours: Vec<_> =
            ours.filter_map(|(path, asset)| Some((path.clone(), assets.find(path, asset.kind()).ok()?))).collect();
        self.faults.retain(|fault| ours.iter().all(|(path, _)| fault.file != *path));
        for (path, id) in &ours {
            if let Some(shader) = self.assets().get(Handle::<ShaderAsset>::new(*id)).cloned() {
                self.link_shader(path, *id, &shader.table);
            }
        }
        for (path, id) in &ours {
            if let Some(material) = self.assets().get(Handle::<MaterialAsset>::new(*id)).cloned() {
                let shared = self.link_material(path, &material);
                Arc::make_mut(&mut self.library).materials.files.insert(*id, shared);
            }
        }
        for entity in self.stores[ComponentId::MATERIAL.index()].entities().to_vec() {
            self.add_shader_component(entity);
        }
    }

    fn link_shader(&mut self, path: &Name, id: AssetId, table: &Table) {
        let library = Arc::make_mut(&mut self.library);
        let known = library.materials.shaders.get(&id).map(|(component, _)| *component);
        match known.map_or_else(|| library.registry.add_inherited(table.clone()), Ok) {
            Ok(component) => {
                library.materials.shaders.insert(id, (component, library.registry.renew_fields(component, table)));
                self.stores.extend(known.is_none().then(|| library.registry.new_store(component)));
            }
            Err(refusal) => self.faults.extend([refusal.at(path, place![])]),
        }
    }

    fn link_material(&mut self, path: &Name, material: &MaterialAsset) -> Shared {
        let fields = self.link_values(path, &[], ComponentId::MATERIAL, &material.fields);
        let shader = asset_in(given(&fields, Material::SHADER)).and_then(|id| self.library.materials.shaders.get(&id));
        let parameters = shader.map(|(component, _)| *component).map(|component| {
            (component, self.link_values(path, &place!["parameters"], component, &material.parameters))
        });
        Shared { fields, parameters }
    }

    fn link_values(&mut self, path: &Name, at: &[Step], component: ComponentId, values: &[(Name, Value)]) -> Sparse {
        let (table, mut linked) = (self.registry().table(component).clone(), Sparse::new());
        for (key, value) in values {
            let fault = |refusal: Refusal| refusal.at(path, [at, &place![key]].concat());
            let link = |index: usize| {
                let field = &table.fields[index];
                let value = field.conform(value.clone()).and_then(|value| self.resolve(&field.kind, value, &|_| None));
                value.map(|value| (index, value)).map_err(|refusal| fault(refusal.about(key)))
            };
            let unknown = |refusal| Fault { severity: Severity::Warning, ..fault(refusal) };
            match table.require(key).map(link) {
                Ok(Ok((index, value))) => *slot(&mut linked, index) = Some(value),
                Ok(Err(fault)) => self.faults.extend([fault]),
                Err(refusal) => self.faults.extend([unknown(refusal)]),
            }
        }
        linked
    }

    /// Warns of parameters that are set for a shader which the entity does not use.
    pub(super) fn check_shader_parameters(&mut self) {
        for (id, (component, _)) in &self.library.materials.shaders {
            let (name, path) = (&self.registry().table(*component).name, self.assets().path(*id));
            let message =
                format!("{name} does nothing until this entity's Material uses \"{}\"", path.map_or("", |path| path));
            let idle = self.column_at::<Overrides>(*component).into_iter().flat_map(|column| column.iter());
            let faults: Vec<_> = idle
                .filter(|(entity, _)| self.shader_component(*entity) != Some(*component))
                // Its prefab is checked alone too, and an instance may have another material on purpose.
                .filter(|(entity, _)| self.tree.node(*entity).is_some_and(|node| node.scope_length == 0))
                .filter_map(|(entity, _)| self.component_origin(entity, name))
                .map(|origin| Fault::warning("unused-shader", &origin.file, origin.place, &message))
                .collect();
            self.faults.extend(faults);
        }
    }
}
