//! A clip's events, ranges and markers, its length and its window. Those of a clip in an art file go in a clip file
//! that has it as its source.

use super::graph::{actions_node, walk};
use super::key_text::{put_in_clip, time_node};
use super::title_of;
use crate::{Document, Error, FileKind, Node, Project, Result, read};
use myrio_runtime::asset::{Clip, normal_path};
use myrio_runtime::{Flicks, Name, place};

fn cue(times: &[Flicks], name: &Name, actions: Option<Node>) -> Node {
    let times = times.iter().map(|time| time_node(*time));
    Node::Tuple(None, times.chain([name.into()]).chain(actions).collect())
}

fn window_node((begin, end): (Flicks, Flicks)) -> Node {
    Node::Tuple(None, vec![time_node(begin), time_node(end)])
}

/// Gives a clip a window, and takes out the events, ranges and markers whose first and last times it does not `keep`.
fn cut_to(root: &mut Node, window: (Flicks, Flicks), keeps: impl Fn(Flicks, Flicks) -> bool) {
    put_in_clip(root, "window", Some(window_node(window)));
    for list in ["events", "ranges", "markers"] {
        let is_kept = |cue: &&Node| {
            let mut times = cue.items().iter().map_while(Node::number).map(Flicks::from_seconds);
            times.next().is_none_or(|first| keeps(first, times.next().unwrap_or(first)))
        };
        let kept: Vec<_> = root.items_at(list).iter().filter(is_kept).cloned().collect();
        root.set(list, (!kept.is_empty()).then_some(Node::List(kept)));
    }
}

impl Project {
    /// The clip file that holds the cues of `clip`: itself, or for a clip in a model, one that plays all of it.
    pub fn cue_file(&self, clip: &str) -> Option<&Name> {
        let clip = normal_path(clip);
        let holds = |(file, _): &(&Name, FileKind)| {
            let whole = self.document(file).map(Document::root).filter(|root| root.get("window").is_none());
            let source = whole.and_then(|root| root.text_at("source"));
            ***file == *clip || source.is_some_and(|source| normal_path(source) == clip)
        };
        self.files().filter(|(_, kind)| *kind == FileKind::Clip).find(holds).map(|(file, _)| file)
    }

    /// Makes every graph play `file` in place of `clip`.
    fn repoint(&mut self, label: &str, clip: &str, file: &Name) {
        let is_old = |path: &Node| path.text().is_some_and(|path| normal_path(path) == normal_path(clip));
        for graph in self.files_of_kind(FileKind::Graph) {
            self.update(label, &graph, place![], |root| {
                walk(root, &mut |node| {
                    if node.name().is_some_and(|name| &**name == "Clip") && node.items().first().is_some_and(is_old) {
                        *node = Node::call("Clip", file);
                    }
                });
            });
        }
    }

    /// Gives `edit` the file of `clip`. For a clip in a model one is made if need be, and graphs then play that.
    pub fn edit_clip<T>(&mut self, label: &str, clip: &Name, edit: impl FnOnce(&mut Self, &Name) -> T) -> (Name, T) {
        let file = self.cue_file(clip).cloned().unwrap_or_else(|| {
            let document = Document::new(FileKind::Clip, [("source", clip.into())]);
            self.add_document(label, "clips/", title_of(clip), document)
        });
        // Before the graphs, since undo shows the first file that a step changed.
        let result = edit(self, &file);
        if self.kind_of(clip) != Some(FileKind::Clip) {
            self.repoint(label, clip, &file);
        }
        (file, result)
    }

    /// For a clip file without a source.
    pub fn set_clip_length(&mut self, file: &Name, length: Flicks) {
        self.update("Set clip length", file, place![], |root| put_in_clip(root, "length", Some(time_node(length))));
    }

    /// Makes a clip of a model play only a stretch of it, or with `None` all. Returns the clip file that says so.
    pub fn trim_clip(&mut self, clip: &Name, window: Option<(Flicks, Flicks)>) -> Name {
        const LABEL: &str = "Trim clip";
        let trim = |root: &mut Node| put_in_clip(root, "window", window.map(window_node));
        self.edit_clip(LABEL, clip, |project, file| project.update(LABEL, file, place![], trim)).0
    }

    /// Ends a clip of a model, which plays from `begin` to `end`, at `time`. Returns its file, and a new one for the rest.
    pub fn split_clip(&mut self, clip: &Name, (begin, end): (Flicks, Flicks), time: Flicks) -> Result<[Name; 2]> {
        const LABEL: &str = "Split clip";
        if !(begin < time && time < end) {
            return Err(Error::Refused("a clip can be split only between its begin and its end".into()));
        }
        let (first, whole) = self.edit_clip(LABEL, clip, |project, file| {
            let whole = project.document(file).cloned();
            project.update(LABEL, file, place![], |root| cut_to(root, (begin, time), |first, _| first < time));
            whole
        });
        let mut rest = whole.ok_or_else(|| Error::Refused(format!("{first} cannot be edited")))?;
        cut_to(&mut rest.root, (time, end), |first, last| first >= time || last > time);
        let folder = &first[..first.rfind('/').map_or(0, |slash| slash + 1)];
        let rest = Document::parse(&first, FileKind::Clip, rest.text().as_bytes());
        let second =
            self.add_document(LABEL, folder, title_of(&first), rest.map_err(|fault| Error::Faults(vec![*fault]))?);
        Ok([first, second])
    }

    /// Gives `clip` the events, ranges and markers of `new`. Returns the clip file that has them.
    pub fn set_cues(&mut self, clip: &Name, new: &Clip) -> Name {
        const LABEL: &str = "Edit clip events";
        self.edit_clip(LABEL, clip, |project, file| project.write_cues(LABEL, file, new)).0
    }

    fn write_cues(&mut self, label: &str, file: &Name, new: &Clip) {
        let old = self.document(file).map(|document| read::clip(file, document).0).unwrap_or_default();
        let actions = |actions: &[_]| (!actions.is_empty()).then(|| actions_node(actions));
        let events = new.events.iter().map(|event| cue(&[event.time], &event.name, actions(&event.actions)));
        let lists: [(_, _, Vec<_>); 3] = [
            ("events", old.events != new.events, events.collect()),
            (
                "ranges",
                old.ranges != new.ranges,
                new.ranges.iter().map(|(begin, end, name)| cue(&[*begin, *end], name, None)).collect(),
            ),
            (
                "markers",
                old.markers != new.markers,
                new.markers.iter().map(|(time, name)| cue(&[*time], name, None)).collect(),
            ),
        ];
        self.update(label, file, place![], |root| {
            for (key, _, items) in lists.into_iter().filter(|(_, has_changed, _)| *has_changed) {
                // A length that is not written follows the last event, and moving that must not change it.
                if old.source.is_none() && root.get("length").is_none() {
                    put_in_clip(root, "length", Some(time_node(old.length)));
                }
                put_in_clip(root, key, (!items.is_empty()).then_some(Node::List(items)));
            }
        });
    }
}
