//! One state's blend tree, as nodes to wire, and the blend space of one of them.

mod nodes;
mod space;
mod viewer;

use super::diagram::mix_words;
use super::editing::new_mixes;
use crate::app::reader_names::label_contents;
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::widgets::{self, Dragged};
use crate::app::words::tr;
use egui::emath::TSTransform;
use egui::{Frame, Pos2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;
use egui_snarl::ui::{BackgroundPattern, PinPlacement, SnarlStyle, SnarlWidget};
use egui_snarl::{InPinId, NodeId};
use glam::DVec2;
use myrio_project::ops::Location;
use myrio_project::read;
use myrio_runtime::Name;
use myrio_runtime::graph::{ClipStatus, MachineDef, Mix, Repeat, StateDef};
use nodes::{BlendNode, Nodes, Trees};
use viewer::Viewer;

#[derive(Default)]
pub struct TreeEditor {
    /// The state that `nodes` are of, and its trees as the file last had them.
    source: Option<((Location, usize), Trees)>,
    nodes: Option<Nodes>,
    /// The node that was last pressed.
    chosen: Option<NodeId>,
    space: space::Space,
    wants_fit: bool,
    menu_at: Option<Pos2>,
}

fn style(ui: &Ui) -> SnarlStyle {
    let tokens = tokens(ui);
    let frame = Frame::new().fill(tokens.panel).stroke((1.0, tokens.line)).corner_radius(6).inner_margin(5);
    SnarlStyle {
        node_frame: Some(frame),
        header_frame: Some(frame.fill(tokens.bar)),
        header_drag_space: Some(egui::Vec2::ZERO),
        bg_frame: Some(Frame::new().fill(tokens.well)),
        bg_pattern: Some(BackgroundPattern::NoPattern),
        collapsible: Some(false),
        pin_size: Some(9.0),
        pin_placement: Some(PinPlacement::Edge),
        wire_width: Some(2.0),
        wire_frame_size: Some(40.0),
        max_scale: Some(1.5),
        ..SnarlStyle::new()
    }
}

/// The clips that the state is playing: in the game or the live preview, or else alone.
fn playing(ui: &Ui, session: &mut Session, state: &StateDef) -> Vec<ClipStatus> {
    if session.live_graph().is_some() || session.graph.strip_leads {
        let current = session
            .layer_status()
            .map(|status| &status.current)
            .filter(|current| current.name == session.graph.full_name(&state.name));
        return current.map(|current| current.clips.clone()).unwrap_or_default();
    }
    let states = vec![StateDef { repeat: Repeat::Forever, ..state.clone() }];
    let Some((solo, _)) = session.solo(MachineDef { states, ..MachineDef::default() }) else { return Vec::new() };
    solo.play_on(ui.ctx());
    solo.status().map(|status| status.current.clips).unwrap_or_default()
}

impl TreeEditor {
    pub fn arrange(&mut self) {
        self.nodes.iter_mut().for_each(Nodes::arrange);
        self.wants_fit = true;
    }

    pub fn add_menu(&mut self, ui: &mut Ui, session: &mut Session, position: Option<Pos2>) {
        let mut added = None;
        let clips = ui.menu_button(format!("{}  {}", icon::FILM_STRIP, tr("Clip")), |ui| {
            egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                added = session
                    .clips()
                    .into_iter()
                    .filter(|clip| ui.button(session.clip_title(clip)).clicked())
                    .last()
                    .map(BlendNode::Clip);
            });
        });
        widgets::name_widget(&clips.response, "Clip");
        for mix in new_mixes(session) {
            let (symbol, label) = mix_words(&mix);
            added = widgets::action(ui, symbol, label).clicked().then(|| BlendNode::Mix(mix, Vec::new())).or(added);
        }
        if let Some((nodes, content)) = self.nodes.as_mut().zip(added) {
            self.chosen = Some(nodes.add(position, content));
            position.is_none().then(|| self.arrange());
        }
    }

    /// Nodes stay where they were dragged for as long as the file changes only from here.
    fn read(&mut self, session: &Session, state: usize) -> Trees {
        let node =
            session.graph.location.node(&session.project).and_then(|machine| machine.items_at("states").get(state));
        let trees =
            (session.graph.machine.states[state].motion.clone(), node.map(read::spare_motions).unwrap_or_default());
        let source = Some(((session.graph.location.clone(), state), trees.clone()));
        if self.source != source {
            (self.nodes, self.source, self.chosen, self.wants_fit) = (Some(Nodes::new(&trees)), source, None, true);
        }
        trees
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, index: usize) {
        let (before, state) = (self.read(session, index), session.graph.machine.states[index].clone());
        let playing = playing(ui, session, &state);
        self.show_nodes(ui, session, &state, &playing);
        self.write(session, index, before);
    }

    /// Of the 1D or 2D blend that was last pressed, or else the first.
    pub fn show_space(&mut self, ui: &mut Ui, session: &mut Session, index: usize) {
        let before = self.read(session, index);
        self.plot(ui, session);
        self.write(session, index, before);
    }

    fn write(&mut self, session: &mut Session, index: usize, before: Trees) {
        let Some(after) = self.nodes.as_ref().map(Nodes::trees).filter(|after| *after != before) else { return };
        session.graph_edits().set_blend_tree(index, after.0.as_ref(), &after.1);
        session.sync();
        // The file leaves out what a kind of blend does not use, so the nodes are compared with what it gives back.
        let nodes = self.nodes.take();
        let (chosen, wants_fit) = (self.chosen, self.wants_fit);
        self.read(session, index);
        (self.nodes, self.chosen, self.wants_fit) = (nodes, chosen, wants_fit);
    }

    fn add_clip(&mut self, clip: Name, to: NodeId, place: Option<DVec2>) {
        let Some(nodes) = &mut self.nodes else { return };
        let BlendNode::Mix(_, parts) = &nodes.snarl[to] else { return };
        let (input, from) = (parts.len(), nodes.add(None, BlendNode::Clip(clip)));
        nodes::connect(&mut nodes.snarl, from, InPinId { node: to, input });
        if let (BlendNode::Mix(_, parts), Some(place)) = (&mut nodes.snarl[to], place) {
            parts[input].at = place;
        }
        self.arrange();
    }

    fn plot(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(nodes) = &mut self.nodes else { return };
        let axes_of = |node: NodeId| match nodes.snarl.get_node(node)? {
            BlendNode::Mix(Mix::Blend1d { by }, parts) => Some((node, vec![by.clone()], parts.len())),
            BlendNode::Mix(Mix::Blend2d { x, y }, parts) => Some((node, vec![x.clone(), y.clone()], parts.len())),
            _ => None,
        };
        let mut candidates =
            self.chosen.into_iter().chain(nodes.root()).chain(nodes.snarl.node_ids().map(|(node, _)| node));
        let Some((node, axes, count)) = candidates.find_map(axes_of) else { return };
        let title = |input| match nodes::source(&nodes.snarl, node, input).map(|from| &nodes.snarl[from]) {
            Some(BlendNode::Clip(clip)) => session.clip_title(clip).to_owned(),
            Some(BlendNode::Mix(mix, _)) => tr(mix_words(mix).1).to_owned(),
            _ => tr("Rest pose").to_owned(),
        };
        let titles: Vec<_> = (0..count).map(title).collect();
        let BlendNode::Mix(_, parts) = &mut nodes.snarl[node] else { return };
        if let Some((clip, place)) = self.space.show(ui, session, &axes, parts, &titles) {
            self.add_clip(session.playable(&clip), node, Some(place));
        }
    }

    fn show_nodes(&mut self, ui: &mut Ui, session: &mut Session, state: &StateDef, playing: &[ClipStatus]) {
        let Some(nodes) = &mut self.nodes else { return };
        let (outer, widget) =
            (ui.available_rect_before_wrap(), SnarlWidget::new().id("blend tree".into()).style(style(ui)));
        let area = ui.interact(outer, ui.id().with("nodes"), egui::Sense::hover());
        widgets::name_widget(&area, "Blend tree");
        let to_screen = std::mem::take(&mut self.wants_fit).then(|| fitted(nodes, outer));
        let (rects, to_remove, part_to_remove) = Default::default();
        let mut viewer = Viewer {
            session,
            chosen: self.chosen,
            accent: tokens(ui).accent,
            state: state.name.clone(),
            playing,
            to_screen,
            rects,
            to_remove,
            part_to_remove,
        };
        let shown = ui.scope(|ui| {
            label_contents(ui, &area);
            widget.show(&mut nodes.snarl, &mut viewer, ui)
        });
        let background = shown.inner;
        let Viewer { to_screen, rects, mut to_remove, part_to_remove, .. } = viewer;
        let pointer = ui.ctx().pointer_interact_pos().filter(|pointer| outer.contains(*pointer));
        let pointer = pointer.map(|pointer| to_screen.unwrap_or_default().inverse() * pointer);
        let under = rects
            .iter()
            .rev()
            .find(|(_, rect)| pointer.is_some_and(|pointer| rect.contains(pointer)))
            .map(|(node, _)| *node);
        if pointer.is_some() {
            session.hint =
                "Drag from a pin to wire it; right-click a wire to cut it. Drop a clip on a blend to add it.";
            // A press in one of a node's lists is not a press on what lies under the list.
            let is_pressed = ui.input(|input| input.pointer.any_pressed()) && !egui::Popup::is_any_open(ui.ctx());
            if is_pressed {
                (self.chosen, session.graph.detail) = (under, None);
            }
        }
        if std::mem::take(&mut session.wants_delete_nodes) {
            to_remove.extend(widget.get_selected_nodes(ui).into_iter().chain(self.chosen.take()));
        }
        part_to_remove.into_iter().for_each(|(node, part)| nodes::remove_part(&mut nodes.snarl, node, part));
        to_remove.into_iter().for_each(|node| nodes.remove(node));
        if let Some(Dragged::Asset(clip)) = widgets::drop_target(ui, outer, |dragged| session.is_clip(dragged)) {
            match under.filter(|node| matches!(nodes.snarl.get_node(*node), Some(BlendNode::Mix(..)))) {
                Some(blend) => self.add_clip(session.playable(&clip), blend, None),
                None => _ = nodes.add(pointer, BlendNode::Clip(session.playable(&clip))),
            }
        }
        self.menu_at = if background.secondary_clicked() { pointer } else { self.menu_at };
        background.context_menu(|ui| self.add_menu(ui, session, self.menu_at));
    }
}

fn fitted(nodes: &Nodes, outer: Rect) -> TSTransform {
    let size = |node: &BlendNode| match node {
        BlendNode::Mix(_, parts) => vec2(250.0, 80.0 + 26.0 * parts.len() as f32),
        BlendNode::Clip(_) => vec2(230.0, 40.0),
        BlendNode::Output => vec2(100.0, 40.0),
    };
    let rects = nodes.snarl.nodes_pos().map(|(position, node)| Rect::from_min_size(position, size(node)));
    let all = rects.fold(Rect::NOTHING, Rect::union).expand(16.0);
    let scaling = (outer.size() / all.size()).min_elem().clamp(0.2, 1.0);
    TSTransform::new(outer.center().to_vec2() - all.center().to_vec2() * scaling, scaling)
}
