//! Adding entities: from the Add menu, and from assets dropped into the scene.

use super::session::Session;
use super::viewport::EditorCamera;
use super::widgets::{self, component_symbol};
use super::words::{choice_label, tr};
use egui_phosphor::regular as icon;
use glam::DVec3;
use myrio_project::ops::{component, title_of};
use myrio_project::{FileKind, Node};
use myrio_runtime::asset::Asset;
use myrio_runtime::components::{Animator, Camera, Layer, Shape, Sprite, Transform};
use myrio_runtime::{Fields, Kind, Name, Table};

impl Session {
    /// Where entities go by default: in a prefab, under its root.
    pub fn default_parent(&self) -> Option<Name> {
        let (world, is_prefab) = (self.live.world(), self.project.kind_of(self.live.file()) == Some(FileKind::Prefab));
        if let ([root], true) = (world.children(None), is_prefab) { world.id(*root).cloned() } else { None }
    }

    /// Something new joins the drawing layer that the selection is on, or else the camera would not see it.
    fn parent_for_new(&self) -> Option<Name> {
        let world = self.live.world();
        let mut above = std::iter::successors(self.selected_entity(), |entity| world.parent(*entity));
        let holder =
            above.find(|entity| world.get::<Layer>(*entity).is_some() && world.local_bounds(*entity).is_none());
        holder.and_then(|holder| world.id(holder)).cloned().or_else(|| self.default_parent())
    }

    /// Whether sizes are in screen units, as they are in a 2D scene however it is looked at.
    fn is_2d(&self) -> bool {
        let world = self.live.world();
        self.camera.is_flat
            || (world.all::<Sprite>().next().is_some()
                && world.all::<Camera>().all(|(_, camera)| camera.is_orthographic()))
    }

    pub fn can_place(&self, path: &str) -> bool {
        matches!(self.project.kind_of(path), Some(FileKind::Image | FileKind::Model | FileKind::Prefab))
    }

    /// `transform` is in the world.
    fn settle_new(&mut self, id: Option<Name>, parent: Option<&Name>, mut transform: Transform) {
        let (Some(id), world) = (id, self.live.world()) else { return };
        if let Some(parent) = parent.and_then(|parent| world.find_by_id(parent)) {
            transform.position = world.world_from_local(parent).inverse().transform_point3(transform.position);
        }
        self.attempt(|session| session.edits().set_transform(&id, &transform));
        self.select(Some(id));
    }

    fn tidy(&self, position: DVec3) -> DVec3 {
        let is_2d = self.is_2d();
        let step = if self.snapping.to_grid {
            self.snapping.steps[usize::from(is_2d)]
        } else if is_2d {
            1.0
        } else {
            0.01
        };
        let position = (position / step).round() * step;
        if is_2d { position.with_z(0.0) } else { position }
    }

    pub fn place_asset(&mut self, path: &Name, parent: Option<Name>, position: DVec3) {
        let (parent, mut transform) = (
            parent.or_else(|| self.parent_for_new()),
            Transform { position: self.tidy(position), ..Transform::default() },
        );
        let screen_height = f64::from(self.live.world().settings().screen.1);
        let (is_2d, mut is_a_speck) = (self.is_2d(), false);
        let components = match self.compiler.asset(&self.project, path) {
            Ok(Asset::Prefab(prefab)) => {
                let own = prefab.single_root().and_then(|root| {
                    myrio_project::ops::components_of(&self.project, self.live.world().registry(), path, &root.id)
                        .into_iter()
                        .next()
                });
                // The instance overrides only the position.
                own.iter()
                    .flat_map(|own| own.fields.iter().enumerate().skip(1))
                    .for_each(|(index, field)| myrio_runtime::Record::set(&mut transform, index, field.value.clone()));
                let id = self.attempt(|session| session.edits().add_instance(path, parent.as_ref()));
                return self.settle_new(id, parent.as_ref(), transform);
            }
            Ok(Asset::Model(model)) => {
                // A model is a few units tall, which on a 2D screen would be a speck.
                let size = model
                    .loose_bounds(&model.rig.rest_pose().joints)
                    .map_or(1.0, |bounds| bounds.size().max_element().into());
                transform.scale =
                    DVec3::splat(if is_2d { (screen_height * 0.3 / size).round().clamp(1.0, 1e6) } else { 1.0 });
                // In front of scenery, which is dropped at 0.
                transform.position.z += f64::from(is_2d);
                is_a_speck = !is_2d && self.camera.height > size * 100.0;
                transform.position = if is_a_speck { DVec3::ZERO } else { transform.position };
                let animator = (!model.clips.is_empty()).then(|| component("Animator", []));
                [component("Model", [("file", path.into())])].into_iter().chain(animator).collect()
            }
            Ok(_) => {
                transform.scale = DVec3::splat(if is_2d { 1.0 } else { 0.01 });
                vec![component("Sprite", [("image", path.into())])]
            }
            Err(fault) => {
                let cause = fault.map_or_else(|| tr!("{path} cannot be placed", path), ToString::to_string);
                return self.warn(cause);
            }
        };
        let id = self.attempt(|session| session.edits().add(title_of(path), parent.as_ref(), components));
        self.settle_new(id, parent.as_ref(), transform);
        if is_a_speck {
            self.camera.wants_frame = true;
        }
    }

    fn first_with<T: Fields>(&self) -> Node {
        let world = self.live.world();
        let first = world.all::<T>().map(|(entity, _)| entity).min().and_then(|entity| world.id(entity));
        first.map_or(Node::Word("None".into()), Node::from)
    }

    pub fn add_menu(&mut self, ui: &mut egui::Ui, parent: Option<Name>) {
        let centre = self.tidy(self.camera.target);
        let height = f64::from(self.live.world().settings().screen.1);

        let terrain = [
            ("camera", self.first_with::<Camera>()),
            ("actor", self.first_with::<Animator>()),
            ("carry_actor", true.into()),
            ("speed", 300.0.into()),
            ("themes", Node::Map(vec![("main".into(), Node::List(Vec::new()))])),
        ];
        let flat = Node::record(Some("Orthographic"), [("height", height.into())]);
        let (level, tilted) = (DVec3::ZERO, DVec3::new(-45.0, 30.0, 0.0));
        // A 3D camera takes the present view, and a lamp stands a little before what is looked at.
        let view = Transform::from_matrix(EditorCamera { is_flat: false, ..self.camera }.viewpoint().world_from_view);
        let (lamp, reach) = (self.camera.target.lerp(view.position, 0.5), (self.camera.height * 3.0).ceil());
        let light = |kind| component("Light", [("kind", Node::record(Some(kind), [("range", reach.into())]))]);
        let above = centre + DVec3::Y * (self.camera.height * 0.35).round();
        let presets = [
            ("Empty", None, centre, level),
            ("Sprite", Some(component("Sprite", [])), centre, level),
            ("Model", Some(component("Model", [])), centre, level),
            ("2D camera", Some(component("Camera", [("projection", flat)])), centre + DVec3::Z * 100.0, level),
            ("3D camera", Some(component("Camera", [])), view.position, view.rotation),
            (
                "Ambient light",
                Some(component("Light", [("kind", Node::Word("Ambient".into())), ("intensity", 0.4.into())])),
                centre,
                level,
            ),
            ("Directional light", Some(component("Light", [("shadows", true.into())])), above, tilted),
            ("Point light", Some(light("Point")), lamp, level),
            ("Spot light", Some(light("Spot")), lamp, view.rotation),
            ("Environment light", Some(component("Environment", [("intensity", 0.6.into())])), centre, level),
            ("Fog", Some(component("Fog", [])), centre, level),
            ("Terrain", Some(component("Terrain", terrain)), DVec3::ZERO, level),
            ("Detector", Some(component("Detector", [("z", 1.0.into()), ("fade", 0.2.into())])), centre, level),
        ];
        for (name, part, position, rotation) in presets {
            let symbol = part.as_ref().and_then(Node::name).map_or(icon::CIRCLE_DASHED, |name| component_symbol(name));
            if widgets::action(ui, symbol, name).clicked() {
                self.add_preset(name, part, parent.clone(), Transform { position, rotation, ..Transform::default() });
            }
        }
        self.canvas_presets(ui, parent.as_ref(), centre);
        ui.menu_button(format!("{}  {}", component_symbol("Shape"), tr("Shape")), |ui| self.shapes_menu(ui, parent))
            .response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, tr("Shape")));
    }

    pub fn add_preset(
        &mut self,
        name: &str,
        part: impl IntoIterator<Item = Node>,
        parent: Option<Name>,
        transform: Transform,
    ) {
        let parent = parent.or_else(|| self.parent_for_new());
        let id = self.attempt(|session| session.edits().add(name, parent.as_ref(), part.into_iter().collect()));
        self.settle_new(id, parent.as_ref(), transform);
    }

    fn shapes_menu(&mut self, ui: &mut egui::Ui, parent: Option<Name>) {
        let field = &Shape::table().fields[0];
        let Kind::Choice(kinds) = &field.kind else { return };
        for Table { name, .. } in kinds {
            if widgets::action(ui, component_symbol("Shape"), &choice_label(field, name)).clicked() {
                // A shape is about a unit across, which on a 2D screen would be a speck.
                let scale = DVec3::splat(if self.is_2d() { 100.0 } else { 1.0 });
                let transform = Transform {
                    position: self.tidy(self.camera.target * DVec3::new(1.0, self.is_2d().into(), 1.0)),
                    scale,
                    ..Transform::default()
                };
                let shape = component("Shape", [("kind", Node::Word(name.clone()))]);
                self.add_preset(name, Some(shape), parent.clone(), transform);
            }
        }
    }

    /// Whether it is a material or a shader, which can be dropped on an entity.
    pub fn is_material(&self, path: &str) -> bool {
        matches!(self.project.kind_of(path), Some(FileKind::Material | FileKind::Shader))
    }

    /// Gives the entity with this id a material file or a shader. What it overrides stays overridden.
    pub fn drop_material(&mut self, id: &Name, path: &Name) {
        let field = if self.project.kind_of(path) == Some(FileKind::Shader) { "shader" } else { "file" };
        self.attempt(|session| session.edits().set_field(id, "Material", field, Some(path.clone().into())));
        self.select(Some(id.clone()));
    }
}
