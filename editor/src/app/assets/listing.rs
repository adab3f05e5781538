//! Which files and folders the browser shows.

use crate::app::session::Session;
use myrio_project::FileKind;
use myrio_runtime::{Entity, Name, asset::Asset, skeleton::Skeleton};
use std::collections::HashSet;

#[derive(Clone)]
pub struct Item {
    pub path: Name,
    pub label: String,
    /// `None` for a folder.
    pub kind: Option<FileKind>,
    pub depth: usize,
}

/// With its last slash, or empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

impl Session {
    /// Folder by folder, with a folder's own files before its folders.
    pub fn files_of(&self, is_wanted: impl Fn(FileKind) -> bool) -> Vec<Name> {
        let mut files: Vec<_> =
            self.project.files().filter(|(_, kind)| is_wanted(*kind)).map(|(path, _)| path.clone()).collect();
        files.sort_by_cached_key(|path| {
            (folder_of(path).to_lowercase().replace('/', "\0"), folder_of(path).to_owned(), path.to_lowercase())
        });
        files
    }

    /// The paths of the clips inside a model.
    pub fn clips_in(&mut self, model: &Name) -> Vec<Name> {
        let clips = self.compiler.asset(&self.project, model).ok().and_then(Asset::clips);
        let model = model.trim_end_matches('#');
        clips.unwrap_or_default().iter().map(|clip| format!("{model}#{clip}").into()).collect()
    }

    /// The paths of the clips in the art that an entity shows. Of a skeleton file, only its own rig's.
    pub fn art_clips_of(&mut self, entity: Entity) -> Vec<Name> {
        let world = self.live.world();
        let Some(path) = world.art_of(entity).and_then(|art| world.assets().path(art)).cloned() else {
            return Vec::new();
        };
        let Some((file, rig)) = world.get::<Skeleton>(entity).and_then(|skeleton| skeleton.art(world.assets())) else {
            return self.clips_in(&path);
        };
        let prefix = file.clip_prefix(rig);
        file.rigs[rig].animations.iter().map(|clip| format!("{path}#{prefix}{}", clip.name).into()).collect()
    }
}

/// Every folder, open or not, and the clips of the models among `opened`. A search lists the clips that it finds.
pub fn tree(session: &mut Session, search: &str, opened: &HashSet<Name>) -> Vec<Item> {
    let search = search.to_lowercase();
    let has_words = |text: &str| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let (mut items, mut last_folder, is_searching) = (Vec::new(), String::new(), !search.trim().is_empty());
    for path in session.files_of(|kind| kind != FileKind::Settings) {
        let (folder, kind) = (folder_of(&path), session.project.kind_of(&path));
        let shows_clips = kind.is_some_and(FileKind::has_clips)
            && (opened.contains(&path) || (is_searching && session.compiler.is_ready(&session.project, &path)));
        let mut clips = if shows_clips { session.clips_in(&path) } else { Vec::new() };
        clips.retain(|clip| has_words(&clip[path.len()..]) || (opened.contains(&path) && has_words(clip)));
        if clips.is_empty()
            && !has_words(&path)
            && !(kind == Some(FileKind::Clip) && has_words(session.clip_title(&path)))
        {
            continue;
        }
        for (depth, (end, _)) in
            folder.match_indices('/').enumerate().filter(|(_, (end, _))| !last_folder.starts_with(&folder[..=*end]))
        {
            items.push(Item {
                path: folder[..end].into(),
                label: folder[folder_of(&folder[..end]).len()..end].into(),
                kind: None,
                depth,
            });
        }
        last_folder = folder.into();
        let (name, depth) = (&path[folder.len()..], folder.matches('/').count());
        items.push(Item { path: path.clone(), label: name.strip_suffix(".ron").unwrap_or(name).into(), kind, depth });
        let item = |clip: Name| Item {
            label: clip[path.len() + 1..].into(),
            path: clip,
            kind: Some(FileKind::Clip),
            depth: depth + 1,
        };
        items.extend(clips.into_iter().map(item));
    }
    items
}
