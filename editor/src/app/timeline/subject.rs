//! Which clip is open, and which entity plays it. Both follow the selection and every edit.

use crate::app::dock::Tab;
use crate::app::session::Session;
use crate::app::widgets::Dragged;
use myrio_project::ops::Part;
use myrio_project::{Changes, FileKind, read};
use myrio_runtime::asset::{AssetId, Track, normal_path};
use myrio_runtime::components::Animator;
use myrio_runtime::{Entity, Flicks, Name};
use std::rc::Rc;

impl Session {
    pub(super) fn timeline_host(&self) -> Option<Entity> {
        self.live.world().find_by_id(self.timeline.host.as_ref()?)
    }

    fn asset_path(&self, id: Option<AssetId>) -> Option<Name> {
        self.live.world().assets().path(id?).cloned()
    }

    pub(super) fn graph_of(&self, entity: Entity) -> Option<Name> {
        self.asset_path(self.live.world().get::<Animator>(entity)?.graph.id())
    }

    /// Those of its graph, or without one, of its model.
    pub(super) fn clips_played_by(&mut self, entity: Entity) -> Vec<Name> {
        let Some(graph) = self.graph_of(entity) else { return self.art_clips_of(entity) };
        let layers = self.project.layers_of(&graph).into_iter();
        let locations = layers.flat_map(|layer| layer.with_sub_graphs(&self.project));
        let states = locations
            .filter_map(|(location, _)| location.node(&self.project))
            .flat_map(|node| read::machine(node).states);
        let mut clips = Vec::new();
        for motion in states.filter_map(|state| state.motion) {
            clips.extend(motion.clips().into_iter().map(|clip| Name::from(normal_path(clip))));
        }
        let replacements = self.live.world().get::<Animator>(entity).into_iter().flat_map(|animator| &animator.clips);
        clips.extend(replacements.filter_map(|(_, clip)| self.asset_path(clip.id())));
        let mut seen = std::collections::HashSet::new();
        clips.retain(|clip| seen.insert(clip.clone()));
        clips
    }

    pub(super) fn source_of(&self, clip: &Name) -> Name {
        self.project.document(clip).and_then(|clip| clip.root().text_at("source")).unwrap_or(clip).clone()
    }

    /// Reads it again, and lets go of the selected keys that it no longer has.
    fn read_open_clip(&mut self, path: Option<Name>, tracks: Option<Rc<[Track]>>) {
        let open = path.and_then(|path| self.read_clip(&path, tracks));
        let has = |row: usize, time| open.as_ref().and_then(|open| open.tracks.get(row)?.key_at(time)).is_some();
        self.timeline.selection.retain(|(row, time)| has(*row, *time));
        self.timeline.is_recording &= open.is_some();
        self.timeline.open = open.map(Rc::new);
    }

    /// Shows a clip from its begin, as this entity plays it.
    pub(super) fn show_clip(&mut self, host: Option<Entity>, path: Option<Name>) {
        self.timeline.host = host.and_then(|host| self.live.world().id(host)).cloned();
        self.timeline.selection.clear();
        self.read_open_clip(path, None);
        let timeline = &mut self.timeline;
        (timeline.posed, timeline.view, timeline.is_recording) = (None, None, false);
        timeline.go_to(timeline.open.as_ref().map_or(Flicks::ZERO, |open| open.cues.played().0));
    }

    /// The same motion goes by another path from now on, as when it has been given a file.
    pub(super) fn rename_open_clip(&mut self, path: Name) {
        if self.timeline.open.as_ref().is_some_and(|open| open.path != path) {
            self.read_open_clip(Some(path), None);
        }
    }

    /// Brings the Timeline panel forward, with an entity that plays this clip, or else one that could.
    pub fn open_clip(&mut self, path: &Name) {
        self.wants_tabs.push(Tab::Timeline);
        if self.timeline.open.as_ref().is_some_and(|open| open.path == *path || open.file == *path) {
            return;
        }
        let (world, source) = (self.live.world(), self.source_of(path));
        let likely: Vec<_> = self.timeline_host().into_iter().chain(self.selected_entity()).collect();
        let mut others: Vec<_> = world.all::<Animator>().map(|(entity, _)| entity).collect();
        others.extend(world.entities().filter(|entity| world.art_of(*entity).is_some()));
        let mut kinds = std::collections::HashSet::new();
        others.retain(|entity| {
            kinds.insert((self.graph_of(*entity), world.art_of(*entity), world.rig_of(*entity).map(|rig| &rig.name)))
        });
        let candidates = || likely.iter().chain(&others).copied();
        let player = candidates().find(|entity| self.clips_played_by(*entity).contains(path));
        let host = player.or_else(|| candidates().find(|entity| self.art_clips_of(*entity).contains(&source)));
        self.show_clip(host.or(self.selected_entity()), Some(path.clone()));
        self.timeline.followed = (self.live.file().clone(), self.selected.clone());
    }

    /// As [`Session::open_clip`], unless the path is no clip's or the Clips panel is showing it.
    pub fn reveal_clip(&mut self, path: &Name) {
        let state = match self.graph.only().filter(|_| self.solo.is_some()) {
            Some(Part::State(state)) => self.graph.machine.states.get(state),
            _ => None,
        };
        let is_seen =
            state.and_then(|state| state.motion.as_ref()).is_some_and(|motion| motion.clips().contains(&path));
        if !is_seen && self.is_clip(&Dragged::Asset(path.clone())) {
            self.open_clip(path);
        }
    }

    /// The nearest Animator at or above the selected entity is the host. While recording, the clip stays open
    /// whatever is selected, so that any entity can be keyed in it.
    fn follow_selection(&mut self) {
        let Some(selected) = self.selected_entity().filter(|_| !self.timeline.is_recording) else { return };
        let world = self.live.world();
        let mut ancestry = std::iter::successors(Some(selected), |entity| world.parent(*entity));
        let host = ancestry.find(|entity| world.get::<Animator>(*entity).is_some());
        let stays = self.timeline.open.as_ref().is_some_and(|open| {
            let is_keyed = open.groups.iter().any(|group| group.id == self.selected);
            is_keyed || host.or(Some(selected)) == self.timeline_host()
        });
        if !stays {
            let clips = host.map(|host| self.clips_played_by(host)).unwrap_or_default();
            let is_keyed_here = |clip: &&Name| self.project.document(clip).is_some() && self.source_of(clip) == **clip;
            let clip = clips.iter().find(is_keyed_here).or(clips.first()).cloned();
            self.show_clip(host, clip);
        }
    }

    /// A model's clip, or the file that the host plays in its place. Undo and redo take that away and bring it back.
    fn as_played(&mut self, source: &Name) -> Name {
        let played = self.timeline_host().map(|host| self.clips_played_by(host)).unwrap_or_default();
        let stand_in = played.iter().find(|clip| !played.contains(source) && self.source_of(clip) == *source);
        stand_in.unwrap_or(source).clone()
    }

    /// After the documents and the live scene have changed.
    pub fn sync_timeline(&mut self, changes: &Changes) {
        let Some(old) = self.timeline.open.clone() else { return self.follow_selection() };
        let is_only = |file: &Name| changes.files.keys().all(|changed| changed == file);
        let (is_scene, is_clip) = (is_only(self.live.file()), is_only(&old.file));
        let is_file = self.project.kind_of(&old.path) == Some(FileKind::Clip);
        let path = match is_scene || (is_file && self.project.file_named(&old.path).is_some()) {
            true => old.path.clone(),
            false => self.as_played(old.cues.source.as_ref().unwrap_or(&old.path)),
        };
        self.read_open_clip(Some(path), is_scene.then(|| old.tracks.clone()));
        if self.timeline.open.is_none() {
            self.follow_selection();
        }
        self.pose_again(is_clip);
    }

    pub fn end_timeline_frame(&mut self, context: &egui::Context) {
        let is_visible = std::mem::take(&mut self.timeline.was_drawn) && self.running.play().is_none();
        let mut has_changed = std::mem::replace(&mut self.timeline.is_visible, is_visible) != is_visible;
        if !is_visible {
            (self.timeline.is_recording, self.timeline.is_hovered) = (false, false);
            self.timeline.pause();
        }
        let now = (self.live.file().clone(), self.selected.clone());
        let before = std::mem::replace(&mut self.timeline.followed, now.clone());
        if before.0 != now.0 {
            self.show_clip(None, None);
        }
        if before != now || self.graph.has_focus() {
            self.timeline.selection.clear();
        }
        if before != now {
            self.follow_selection();
            has_changed = true;
        }
        has_changed |= self.pose();
        has_changed.then(|| context.request_repaint());
    }
}
