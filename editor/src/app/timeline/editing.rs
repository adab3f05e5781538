//! Edits to the open clip, and making a clip for an entity.

use crate::app::session::Session;
use crate::app::words::tr;
use myrio_project::Result;
use myrio_project::ops::{KeyEdits, KeySet};
use myrio_runtime::asset::Key;
use myrio_runtime::components::Animator;
use myrio_runtime::{Flicks, Name};

impl Session {
    /// Gives an entity a new clip, with the Animator, graph and state that play it, and opens the clip.
    pub(super) fn add_clip(&mut self, id: &Name, name: &str) {
        let Some(entity) = self.live.world().find_by_id(id) else { return };
        let (graph, is_animated) = (self.graph_of(entity), self.live.world().get::<Animator>(entity).is_some());
        let model_clips = if graph.is_none() && is_animated { self.art_clips_of(entity) } else { Vec::new() };
        let needs_link = graph.as_ref().is_some_and(|graph| !self.project.states_of(graph).is_empty());
        let title = self.live.world().name(entity).cloned().unwrap_or_default();
        let graph = graph.or_else(|| self.attempt(|session| session.edits().give_graph(id, &title, &model_clips)));
        let Some(graph) = graph else { return self.project.cancel() };
        let clip = self.edits().add_clip(&graph, name, !model_clips.is_empty());
        self.sync();
        self.select(Some(id.clone()));
        self.show_clip(self.live.world().find_by_id(id), Some(clip.clone()));
        self.say(match needs_link {
            true => tr!("Made {clip} and a state for it. Link that state in the Graph panel for it to play", clip),
            false => tr!("Made {clip}, which {title} now plays", clip, title),
        });
    }

    /// An Animator without a graph plays its model's clips as they are in the art file, so edits need one to show.
    pub(super) fn give_host_a_graph(&mut self) {
        let world = self.live.world();
        let is_bare = |host: &_| world.get::<Animator>(*host).is_some_and(|animator| animator.graph.id().is_none());
        let Some((host, id)) = self.timeline_host().filter(is_bare).zip(self.timeline.host.clone()) else { return };
        let (name, clips) = (world.name(host).cloned().unwrap_or_default(), self.art_clips_of(host));
        if self.timeline.open.as_ref().is_some_and(|open| clips.contains(&open.path)) {
            self.attempt(|session| session.edits().give_graph(&id, &name, &clips));
            self.sync();
        }
    }

    /// A refusal is shown in the status bar.
    pub(super) fn edit_keys<T>(&mut self, edit: impl FnOnce(&mut KeyEdits) -> Result<T>) -> Option<T> {
        self.give_host_a_graph();
        let (path, registry) = (self.timeline.open.as_ref()?.path.clone(), self.live.world().registry());
        let (file, result) =
            self.project.edit_clip("Set key", &path, |project, file| edit(&mut KeyEdits { project, registry, file }));
        self.rename_open_clip(file);
        self.attempt(|_| result)
    }

    /// They are selected wherever they end up.
    pub(super) fn change_keys(&mut self, label: &str, keys: &KeySet, change: impl Fn(usize, &mut Key)) {
        if let Some(changed) = self.edit_keys(|edits| edits.change(label, keys, change)) {
            self.timeline.selection = changed;
            self.sync();
        }
    }

    /// Gives each of these tracks a key with the value that it has there already.
    pub(super) fn insert_keys(&mut self, rows: &[usize], time: Flicks) {
        let Some(open) = self.timeline.open.clone() else { return };
        for row in rows.iter().filter(|row| open.tracks[**row].key_at(time).is_none()) {
            if let Some(value) = open.value_at(*row, time) {
                self.set_key(open.tracks[*row].entity.as_ref(), &open.tracks[*row].field, time, value);
            }
        }
    }

    /// Keys these tracks at the playhead or, if all have a key there, deletes those.
    pub(super) fn toggle_keys(&mut self, rows: &[usize]) {
        self.timeline.pause();
        let (Some(open), time) = (self.timeline.open.clone(), self.timeline.time()) else { return };
        match open.keys_in(rows.iter().copied(), time, time) {
            here if here.len() == rows.len() => self.delete_keys(&here),
            _ => self.insert_keys(rows, time),
        }
    }

    pub(super) fn delete_keys(&mut self, keys: &KeySet) {
        if !keys.is_empty() && self.edit_keys(|edits| edits.delete(keys)).is_some() {
            // Rows may have gone, and those after them moved up.
            self.timeline.selection.clear();
        }
    }

    /// For a clip of a model this trims it. Any other begins at 0.
    pub(super) fn set_played(&mut self, begin: Flicks, end: Flicks) {
        let Some(open) = self.timeline.open.clone().filter(|open| open.cues.played() != (begin, end)) else { return };
        if open.cues.source.is_none() {
            return self.project.set_clip_length(&open.file, end);
        }
        self.give_host_a_graph();
        let window = Some((begin, end)).filter(|window| *window != (Flicks::ZERO, open.cues.length));
        let file = self.project.trim_clip(&open.path, window);
        self.rename_open_clip(file);
    }

    pub(super) fn split_at_playhead(&mut self) {
        self.timeline.pause();
        let (Some(open), time) = (self.timeline.open.clone(), self.timeline.time()) else { return };
        self.give_host_a_graph();
        if let Some([first, second]) =
            self.attempt(|session| session.project.split_clip(&open.path, open.cues.played(), time))
        {
            self.rename_open_clip(first);
            self.say(tr!("The rest is now {second}. Drag it from Assets onto a graph to play it", second));
        }
    }
}
