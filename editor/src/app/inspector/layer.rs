//! A graph's layer: its weight, how it blends, and its mask.

use super::{heading, name_field, pick_variable, pick_word};
use crate::app::problems;
use crate::app::session::Session;
use crate::app::widgets::{self, icon_button, property};
use crate::app::words::tr;
use egui::Ui;
use egui::collapsing_header::CollapsingState;
use egui_phosphor::regular as icon;
use myrio_project::read::LAYER_BLENDS;
use myrio_runtime::asset::{Asset, ModelAsset};
use myrio_runtime::{Name, Step, place};
use myrio_runtime::{pose::Parent, skeleton::Rig};

/// A branch with no more joints than a hand begins folded.
const FOLDED: usize = 16;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let (root, index) = (session.graph.root.clone(), session.graph.layer);
    let Some(old) = root.layers.get(index) else { return };
    let (mut layer, mut swap_with, mut deletes) = (old.clone(), None, false);
    heading(ui, icon::STACK_SIMPLE, "Layer", "A later layer goes over the earlier ones.", |ui| {
        let mut button = |symbol, name: &'static str, is_enabled| {
            ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, symbol, name, false)).inner.clicked()
        };
        deletes = button(icon::TRASH, "Delete layer", root.layers.len() > 1);
        swap_with = button(icon::ARROW_DOWN, "Move later", index + 1 < root.layers.len()).then_some(index + 1);
        swap_with = button(icon::ARROW_UP, "Move earlier", index > 0).then(|| index - 1).or(swap_with);
    });
    name_field(ui, session, &old.name, "").into_iter().for_each(|name| layer.name = name.trim().into());
    property(ui, "Weight", "From 0 to 1. A variable can multiply it.", true, |ui| {
        ui.horizontal(|ui| {
            ui.add_sized([56.0, 22.0], widgets::number(&mut layer.weight, 0.0..=1.0, 0.005));
            ui.weak("×");
            pick_variable(ui, session, &mut layer.weight_by, tr("No variable"));
        });
    });
    let tip = "Override replaces what its clips key. Additive adds how far a clip is from its first frame, or from the rest pose.";
    property(ui, "Blend", tip, true, |ui| pick_word(ui, &LAYER_BLENDS, &mut layer.blend));
    let place = place!["layers", index];
    let own = session
        .checker
        .within(&session.graph.location.file, &place)
        .filter(|fault| !matches!(fault.place.get(3), Some(Step::Index(_))));
    own.for_each(|fault| problems::inline(ui, fault));
    heading(ui, icon::BONE, "Mask", "The joints that this layer moves. A joint takes those under it along.", |ui| {
        ui.add_enabled(!layer.mask.is_empty(), egui::Button::new(tr("All joints")).small())
            .clicked()
            .then(|| layer.mask.clear());
    });
    match joints(session) {
        Some((names, parents)) => Mask::new(&names, &parents, &mut layer.mask).show(ui),
        None => _ = ui.weak(tr("The joints are listed here once the graph plays a clip of a model.")),
    }
    session.layer_edits(|edits| {
        (layer != *old).then(|| edits.set_layer(index, &layer));
        swap_with.into_iter().for_each(|other| edits.swap_layers(index, other));
        deletes.then(|| edits.remove_layer(index));
    });
    session.graph.layer = swap_with.unwrap_or(index);
}

/// Each with its parent.
fn joints(session: &mut Session) -> Option<(Vec<Name>, Vec<Option<u32>>)> {
    let of_model = |model: &ModelAsset| {
        let parent = |parent: &Parent| if let Parent::Joint(joint) = *parent { Some(joint) } else { None };
        (model.rig.names().to_vec(), model.rig.parents().iter().map(parent).collect())
    };
    let of_rig = |rig: &Rig| rig.bones.iter().map(|bone| (bone.name.clone(), bone.parent)).unzip();
    let (world, host) = (session.live.world(), session.graph_host());
    let own =
        host.and_then(|host| world.pose(host).map(|(model, _)| of_model(model)).or(world.rig_of(host).map(of_rig)));
    own.or_else(|| match session.compiler.asset(&session.project, &session.model_of_clips()?) {
        Ok(Asset::Model(model)) => Some(of_model(model)),
        Ok(Asset::Skeleton(file)) => file.rigs.first().map(of_rig),
        _ => None,
    })
}

struct Mask<'a> {
    names: &'a [Name],
    entries: &'a mut Vec<(Name, f64)>,
    children: Vec<Vec<usize>>,
    roots: Vec<usize>,
    /// For each joint, itself and all under it.
    sizes: Vec<usize>,
}

impl<'a> Mask<'a> {
    fn new(names: &'a [Name], parents: &[Option<u32>], entries: &'a mut Vec<(Name, f64)>) -> Self {
        let (mut children, mut roots, mut sizes) = (vec![Vec::new(); names.len()], Vec::new(), vec![1; names.len()]);
        for (joint, parent) in parents.iter().enumerate().rev() {
            match *parent {
                Some(parent) => {
                    children[parent as usize].insert(0, joint);
                    sizes[parent as usize] += sizes[joint];
                }
                None => roots.insert(0, joint),
            }
        }
        Self { names, entries, children, roots, sizes }
    }

    fn show(&mut self, ui: &mut Ui) {
        (ui.spacing_mut().indent, ui.spacing_mut().item_spacing.y) = (12.0, 0.0);
        let inherited = f64::from(self.entries.is_empty());
        self.roots.clone().into_iter().for_each(|root| self.joint(ui, root, inherited));
    }

    /// From "all joints", ticking off one leaves the rest on.
    fn set(&mut self, joint: usize, weight: f64, inherited: f64) {
        let names = self.names;
        let inherited = if self.roots.contains(&joint) { 0.0 } else { inherited };
        if self.entries.is_empty() {
            self.entries.extend(self.roots.iter().map(|root| (names[*root].clone(), 1.0)));
        }
        let mut branch = vec![joint];
        while let Some(inner) = branch.pop() {
            self.entries.retain(|(name, _)| *name != names[inner]);
            branch.extend(&self.children[inner]);
        }
        self.entries.retain(|(name, weight)| *weight > 0.0 || self.roots.iter().all(|root| names[*root] != *name));
        if weight != inherited || self.entries.is_empty() {
            self.entries.push((names[joint].clone(), weight));
        }
    }

    fn joint(&mut self, ui: &mut Ui, joint: usize, inherited: f64) {
        let (name, children) = (&self.names[joint], self.children[joint].clone());
        let weight = self.entries.iter().find(|(known, _)| known == name).map_or(inherited, |(_, weight)| *weight);
        let (mut is_on, mut new) = (weight > 0.0, weight);
        let mut row = |ui: &mut Ui| {
            widgets::with_buttons(ui, |ui| {
                if is_on {
                    let field =
                        ui.add_sized([34.0, 20.0], widgets::number(&mut new, 0.01..=1.0, 0.005).max_decimals(2));
                    widgets::name_field(&field, &tr!("Weight of {name}", name));
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    ui.checkbox(&mut is_on, &**name).changed().then(|| new = f64::from(is_on));
                });
            });
        };
        if children.is_empty() {
            ui.horizontal(|ui| {
                ui.add_space(12.0);
                row(ui);
            });
        } else {
            let state =
                CollapsingState::load_with_default_open(ui.ctx(), ui.id().with(joint), self.sizes[joint] > FOLDED);
            let (toggle, ..) = state
                .show_header(ui, row)
                .body(|ui| children.into_iter().for_each(|child| self.joint(ui, child, weight)));
            widgets::name_widget(&toggle, &tr!("Expand {name}", name));
        }
        (new != weight).then(|| self.set(joint, new, inherited));
    }
}
