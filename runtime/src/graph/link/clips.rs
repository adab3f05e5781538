//! Clips: which one a path stands for, and its events, ranges, markers and tracks.

use super::Linker;
use crate::asset::{AssetId, Clip, Handle, SkeletonAsset};
use crate::graph::RootMotion;
use crate::graph::keys::{FieldChannel, Keys, link_track};
use crate::graph::linked::{LinkedClip, Origin};
use crate::{Flicks, Name, Refusal, place};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The clips that one Animator plays in place of its graph's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ClipSet {
    /// By a clip's path or name.
    pub replacements: Vec<(Name, AssetId)>,
    /// Art whose clips replace those of the same names.
    pub model: Option<Art>,
}

/// A file with clips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Art {
    pub file: AssetId,
    /// If it is a skeleton.
    pub rig: Option<usize>,
}

/// `Walk` for `Fox.glb#Walk`, and for `clips/Walk.clip.ron`.
pub(crate) fn clip_name(path: &str) -> &str {
    let file_name = || path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(path);
    path.split_once('#').map_or_else(file_name, |(_, name)| name)
}

/// A clip file's times were `written` for its source's length, and stretch with a clip that replaces the source.
#[derive(Clone, Copy)]
struct Timing {
    written: Flicks,
    whole: Flicks,
    window: Option<(Flicks, Flicks)>,
}

impl Timing {
    fn played(self, time: Flicks) -> Flicks {
        let since = time - self.window.map_or(Flicks::ZERO, |(begin, _)| begin);
        Flicks((i128::from(since.0) * i128::from(self.whole.0) / i128::from(self.written.0.max(1))) as i64)
    }
}

type Loaded<'a> = (&'a Name, &'a Arc<Clip>);

impl<'a> Linker<'a> {
    fn replacement(&mut self, (path, clip): Loaded<'a>) -> Option<Loaded<'a>> {
        // A window of a clip is not that clip, and goes by its own name alone.
        let paths = [path].into_iter().chain(clip.source.iter().filter(|_| clip.window.is_none()));
        let names: Vec<Name> = paths.flat_map(|path| [path.clone(), clip_name(path).into()]).collect();
        self.graph.clip_names.extend(names.clone());
        let (_, id) = self.clip_set.replacements.iter().find(|(name, _)| names.contains(name))?;
        self.assets.load(self.assets.path(*id)?).ok()
    }

    fn namesake(&self, path: &str) -> Option<Loaded<'a>> {
        let (Art { file, rig }, (_, name)) = (self.clip_set.model?, path.split_once('#')?);
        let skeleton = self.assets.get(Handle::<SkeletonAsset>::new(file)).zip(rig);
        let prefix = skeleton.map(|(skeleton, rig)| skeleton.clip_prefix(rig)).unwrap_or_default();
        self.assets.load(&format!("{}#{prefix}{name}", self.assets.path(file)?)).ok()
    }

    fn source(&mut self, path: &Name, clip: &Clip) -> Option<Loaded<'a>> {
        let found = self.assets.load::<Clip>(clip.source.as_ref()?).and_then(|source| match source.0.contains('#') {
            true => Ok(source),
            false => Err(Refusal::new("bad-value", "a source is a clip inside a model, such as \"Fox.glb#Walk\"")),
        });
        self.accept(found, || Origin { file: path.clone(), place: place!["source"] })
    }

    pub(super) fn clip(&mut self, path: &str, root_motion: RootMotion, origin: &Origin) -> Option<usize> {
        let named = self.accept(self.assets.load::<Clip>(path), || origin.clone())?;
        let replaced = self.replacement(named);
        let (path, clip) = replaced.unwrap_or(named);
        if let Some(known) = self.clip_by_path.get(&(path.clone(), root_motion)) {
            return Some(*known);
        }
        let source = self.source(path, clip).unwrap_or((path, clip));
        let played = self.namesake(source.0).filter(|_| replaced.is_none()).unwrap_or(source);
        let [written, whole] = [source, played].map(|(_, clip)| clip.length.max(Flicks::ZERO));
        let timing = Timing { written, whole, window: self.window(path, clip, written) };
        let fraction = |time: Flicks| time.0 as f64 / written.0 as f64;
        let mut linked = LinkedClip {
            path: played.0.clone(),
            joints: played.1.clone(),
            root_motion,
            origin: origin.clone(),
            length: timing.window.map_or(whole, |(_, end)| timing.played(end)),
            window: timing.window.map(|(begin, end)| (path.clone(), [begin, end].map(fraction))),
            events: Vec::new(),
            ranges: Vec::new(),
            markers: Vec::new(),
            tracks: self.tracks(path, clip),
        };
        if source.0 != path {
            let mut own = self.tracks(source.0, source.1);
            own.retain(|(channel, _)| linked.tracks.iter().all(|(keyed, _)| keyed != channel));
            linked.tracks.extend(own);
        }
        if written != whole || timing.window.is_some() {
            let stretch = whole.0 as f64 / written.0.max(1) as f64;
            linked.tracks.iter_mut().for_each(|(_, keys)| keys.retime(stretch, |time| timing.played(time)));
        }
        if !Arc::ptr_eq(played.1, clip) {
            self.add_art_events(&mut linked, played.1, timing);
        }
        if Arc::ptr_eq(played.1, clip) || !Arc::ptr_eq(source.1, clip) {
            self.add_cues(&mut linked, path, clip, timing);
        }
        self.clip_by_path.insert((path.clone(), root_motion), self.graph.clips.len());
        self.graph.clips.push(linked);
        Some(self.graph.clips.len() - 1)
    }

    fn window(&mut self, path: &Name, clip: &Clip, length: Flicks) -> Option<(Flicks, Flicks)> {
        let window = clip.window.filter(|_| clip.source.is_some() && length > Flicks::ZERO)?;
        let fitting = Clip { length, window: Some(window), ..Clip::default() }.played();
        if fitting != window {
            let message =
                format!("the window must end after it begins, and within its source's {} s", length.seconds());
            self.refuse("bad-value", &Origin { file: path.clone(), place: place!["window"] }, message);
        }
        Some(fitting)
    }

    /// Those that an art file gives the clip which plays as another's source, or in another's place.
    fn add_art_events(&mut self, linked: &mut LinkedClip, art: &Clip, timing: Timing) {
        let begin = Flicks::ZERO - timing.played(Flicks::ZERO);
        for event in art.events.iter().filter(|event| (begin..=begin + linked.length).contains(&event.time)) {
            let actions = self.actions(&event.actions, || linked.origin.clone());
            linked.events.push((event.time - begin, event.name.clone(), actions));
        }
    }

    /// Those outside the window are left out, and a range that crosses its edge is cut there.
    fn add_cues(&mut self, linked: &mut LinkedClip, path: &Name, clip: &Clip, timing: Timing) {
        let (here, length) =
            (|list: &str, row: usize| Origin { file: path.clone(), place: place![list, row] }, linked.length);
        let place = |linker: &mut Self, time: Flicks, name: &Name, origin: &Origin| {
            if !(Flicks::ZERO..=timing.written).contains(&time) {
                linker.refuse("bad-value", origin, format!("\"{name}\" at {} s is outside the clip", time.seconds()));
                return None;
            }
            Some(timing.played(time))
        };
        for (row, event) in clip.events.iter().enumerate() {
            let actions = self.actions(&event.actions, || here("events", row).then(2));
            let time = place(self, event.time, &event.name, &here("events", row));
            let time = time.filter(|time| (Flicks::ZERO..=length).contains(time));
            linked.events.extend(time.map(|time| (time, event.name.clone(), actions)));
        }
        for (row, (begin, end, name)) in clip.ranges.iter().enumerate() {
            let origin = here("ranges", row);
            let Some((begin, end)) = place(self, *begin, name, &origin).zip(place(self, *end, name, &origin)) else {
                continue;
            };
            if begin >= end {
                self.refuse("bad-value", &origin, format!("the range \"{name}\" must end after it begins"));
            } else if linked.ranges.iter().any(|other| other.2 == *name && other.0 < end && begin < other.1) {
                self.refuse("bad-value", &origin, format!("two ranges named \"{name}\" overlap"));
            } else if begin < length && end > Flicks::ZERO {
                linked.ranges.push((begin.max(Flicks::ZERO), end.min(length), name.clone()));
            }
        }
        for (row, (time, name)) in clip.markers.iter().enumerate() {
            let origin = here("markers", row);
            let is_played = |time: &Flicks| timing.window.is_none() || (Flicks::ZERO..length).contains(time);
            let time = place(self, *time, name, &origin).filter(is_played);
            // A marker on the last frame of a loop is on its first.
            let Some(time) = time.and_then(|time| time.0.checked_rem(length.0)) else { continue };
            match linked.markers.binary_search_by_key(&time, |(time, _)| time.0) {
                Ok(_) => self.refuse("bad-value", &origin, format!("\"{name}\" is at the same time as another marker")),
                Err(index) => linked.markers.insert(index, (Flicks(time), name.clone())),
            }
        }
    }

    fn tracks(&mut self, path: &Name, clip: &Clip) -> Vec<(usize, Keys)> {
        let (mut all, mut rows) = (Vec::new(), rustc_hash::FxHashMap::default());
        for (row, track) in clip.tracks.iter().enumerate() {
            let origin = || Origin { file: path.clone(), place: place!["tracks", row] };
            let linked = self.accept(link_track(track, self.registry, self.assets), origin);
            for (address, keys) in linked.unwrap_or_default() {
                let channels = &mut self.graph.channels;
                let channel = *self.channel_by_target.entry((track.entity.clone(), address)).or_insert_with(|| {
                    channels.push(FieldChannel { entity: track.entity.clone(), address, origin: (path.clone(), row) });
                    channels.len() - 1
                });
                all.push((channel, keys));
                let earliest = *rows.entry(channel).or_insert(all.len() - 1);
                if earliest < all.len() - 1 {
                    all.swap_remove(earliest);
                    self.refuse("duplicate", &origin(), format!("an earlier track keys {} too", track.field));
                }
            }
        }
        all
    }
}
