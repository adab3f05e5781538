//! How egui-snarl shows a blend tree's nodes.

use super::nodes::{self, BlendNode};
use crate::app::graph::diagram::mix_words;
use crate::app::inspector::{pick_clip, pick_variable};
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::widgets::{self, icon_button};
use crate::app::words::tr;
use egui::emath::TSTransform;
use egui::{Rect, Ui};
use egui_phosphor::regular as icon;
use egui_snarl::ui::{PinInfo, SnarlPin, SnarlViewer};
use egui_snarl::{InPin, NodeId, OutPin, Snarl};
use myrio_runtime::Name;
use myrio_runtime::graph::{ClipStatus, Mix, MixPart};

pub struct Viewer<'a> {
    pub session: &'a mut Session,
    pub chosen: Option<NodeId>,
    pub accent: egui::Color32,
    pub state: Name,
    pub playing: &'a [ClipStatus],
    /// Replaces the view if it is given, and comes back as the view that was used.
    pub to_screen: Option<TSTransform>,
    pub rects: Vec<(NodeId, Rect)>,
    pub to_remove: Vec<NodeId>,
    pub part_to_remove: Option<(NodeId, usize)>,
}

impl Viewer<'_> {
    /// Of all the clips that feed a node.
    fn weight(&self, snarl: &Snarl<BlendNode>, node: NodeId) -> f64 {
        match &snarl[node] {
            BlendNode::Output => 1.0,
            _ if !nodes::downstream(snarl, node).any(|node| matches!(snarl[node], BlendNode::Output)) => 0.0,
            BlendNode::Clip(path) => {
                let is_it = |clip: &&ClipStatus| self.session.clip_title(&clip.path) == self.session.clip_title(path);
                self.playing.iter().filter(is_it).map(|clip| clip.weight).sum()
            }
            BlendNode::Mix(_, parts) => (0..parts.len())
                .filter_map(|input| nodes::source(snarl, node, input))
                .map(|from| self.weight(snarl, from))
                .sum(),
        }
    }

    fn pin(&self, ui: &Ui, snarl: &Snarl<BlendNode>, from: Option<NodeId>) -> PinInfo {
        let weight = from.map_or(0.0, |from| self.weight(snarl, from));
        PinInfo::circle().with_fill(tokens(ui).weak.lerp_to_gamma(tokens(ui).live, weight.min(1.0).sqrt() as f32))
    }

    fn part(&mut self, ui: &mut Ui, mix: &Mix, part: &mut MixPart, index: usize) {
        let number = |ui: &mut Ui, value, range, name: &'static str| {
            widgets::name_widget(
                &ui.add_sized([52.0, 22.0], widgets::number(value, range, 0.02)),
                &tr!("{name} of part {number}", name = tr(name), number = index + 1),
            );
        };
        match mix {
            Mix::Blend1d { .. } => number(ui, &mut part.at.x, -1e9..=1e9, "Place"),
            Mix::Blend2d { .. } => {
                number(ui, &mut part.at.x, -1e9..=1e9, "X");
                number(ui, &mut part.at.y, -1e9..=1e9, "Y");
            }
            Mix::Random => number(ui, &mut part.weight, 0.01..=1e6, "Odds"),
            Mix::Direct => {
                number(ui, &mut part.weight, 0.0..=1.0, "Weight");
                ui.weak("×");
                widgets::of_width(ui, 84.0, |ui| {
                    widgets::name_field(&pick_variable(ui, self.session, &mut part.weight_by, "1"), "Variable")
                });
            }
        }
    }
}

impl SnarlViewer<BlendNode> for Viewer<'_> {
    fn title(&mut self, _: &BlendNode) -> String {
        String::new()
    }

    fn show_header(&mut self, node: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, snarl: &mut Snarl<BlendNode>) {
        let variable = |ui: &mut Ui, name| {
            widgets::of_width(ui, 70.0, |ui| {
                widgets::name_field(&pick_variable(ui, self.session, name, "…"), "Variable")
            })
        };
        if let BlendNode::Mix(mix, _) = &mut snarl[node] {
            let (symbol, label) = mix_words(mix);
            widgets::of_width(ui, 0.0, |ui| ui.add(egui::Label::new(format!("{symbol} {}", tr(label))).extend()));
            match mix {
                Mix::Blend1d { by } => variable(ui, by),
                Mix::Blend2d { x, y } => [x, y].into_iter().for_each(|name| variable(ui, name)),
                Mix::Direct | Mix::Random => {}
            }
        }
    }

    fn node_frame(
        &mut self,
        frame: egui::Frame,
        node: NodeId,
        _: &[InPin],
        _: &[OutPin],
        _: &Snarl<BlendNode>,
    ) -> egui::Frame {
        if self.chosen == Some(node) { frame.stroke((1.0, self.accent)) } else { frame }
    }

    fn header_frame(
        &mut self,
        frame: egui::Frame,
        node: NodeId,
        _: &[InPin],
        _: &[OutPin],
        snarl: &Snarl<BlendNode>,
    ) -> egui::Frame {
        if matches!(snarl[node], BlendNode::Mix(..)) { frame } else { egui::Frame::NONE }
    }

    fn inputs(&mut self, node: &BlendNode) -> usize {
        match node {
            BlendNode::Output => 1,
            BlendNode::Clip(_) => 0,
            BlendNode::Mix(_, parts) => parts.len() + 1,
        }
    }

    fn show_input(&mut self, pin: &InPin, ui: &mut Ui, snarl: &mut Snarl<BlendNode>) -> impl SnarlPin + 'static {
        match &mut snarl[pin.id.node] {
            BlendNode::Mix(mix, parts) if pin.id.input < parts.len() => {
                self.part(ui, mix, &mut parts[pin.id.input], pin.id.input);
                if icon_button(ui, icon::X, "Remove this part", false).clicked() {
                    self.part_to_remove = Some((pin.id.node, pin.id.input));
                }
            }
            BlendNode::Mix(..) => _ = ui.weak(tr("Wire or drop a clip")),
            _ => _ = ui.label(format!("{} {}", icon::SQUARE, self.state)),
        }
        self.pin(ui, snarl, pin.remotes.first().map(|from| from.node))
    }

    fn outputs(&mut self, node: &BlendNode) -> usize {
        usize::from(!matches!(node, BlendNode::Output))
    }

    fn show_output(&mut self, pin: &OutPin, ui: &mut Ui, snarl: &mut Snarl<BlendNode>) -> impl SnarlPin + 'static {
        let weight = self.weight(snarl, pin.id.node);
        if let BlendNode::Clip(path) = &mut snarl[pin.id.node] {
            let share = if self.playing.is_empty() { String::new() } else { format!("{:.0}%", weight.abs() * 100.0) };
            ui.add_sized([30.0, 22.0], egui::Label::new(egui::RichText::new(share).small().weak()));
            let chosen = widgets::of_width(ui, 140.0, |ui| pick_clip(ui, self.session, Some(path), false));
            chosen.flatten().into_iter().for_each(|chosen| *path = chosen);
            ui.add_sized([16.0, 22.0], egui::Label::new(egui::RichText::new(icon::FILM_STRIP).weak()));
        }
        self.pin(ui, snarl, Some(pin.id.node))
    }

    fn connect(&mut self, from: &OutPin, to: &InPin, snarl: &mut Snarl<BlendNode>) {
        nodes::connect(snarl, from.id.node, to.id);
    }

    fn has_node_menu(&mut self, node: &BlendNode) -> bool {
        !matches!(node, BlendNode::Output)
    }

    fn show_node_menu(&mut self, node: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, _: &mut Snarl<BlendNode>) {
        self.to_remove.extend(ui.button(tr("Delete node")).clicked().then_some(node));
    }

    fn final_node_rect(&mut self, node: NodeId, rect: Rect, _: &mut Ui, _: &mut Snarl<BlendNode>) {
        self.rects.push((node, rect));
    }

    fn current_transform(&mut self, to_screen: &mut TSTransform, _: &mut Snarl<BlendNode>) {
        *to_screen = *self.to_screen.get_or_insert(*to_screen);
    }
}
