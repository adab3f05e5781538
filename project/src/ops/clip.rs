//! A clip's events, ranges and markers. Those of a clip in an art file go in a clip file that has it as its source.

use super::graph::{actions_node, walk};
use super::title_of;
use crate::{Document, FileKind, Node, Project, read};
use myrio_runtime::asset::{Clip, normal_path};
use myrio_runtime::{Flicks, Name, place};

fn cue(times: &[Flicks], name: &Name, actions: Option<Node>) -> Node {
    let times = times.iter().map(|time| Node::Number(time.seconds()));
    Node::Tuple(None, times.chain([name.into()]).chain(actions).collect())
}

impl Project {
    /// The clip file that holds the cues of `clip`: itself, or for a clip in a model, one with that source.
    pub fn cue_file(&self, clip: &str) -> Option<&Name> {
        let clip = normal_path(clip);
        let holds = |(file, _): &(&Name, FileKind)| {
            let source = self.document(file).and_then(|document| document.root().text_at("source"));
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

    /// Gives `clip` the events, ranges and markers of `new`. Returns the clip file that has them.
    pub fn set_cues(&mut self, clip: &Name, new: &Clip) -> Name {
        const LABEL: &str = "Edit clip events";
        let file = self.cue_file(clip).cloned().unwrap_or_else(|| {
            let document = Document::new(FileKind::Clip, [("source", clip.into())]);
            self.add_document(LABEL, "clips/", title_of(clip), document)
        });
        if self.kind_of(clip) != Some(FileKind::Clip) {
            self.repoint(LABEL, clip, &file);
        }
        let old = self.document(&file).map(|document| read::clip(&file, document).0).unwrap_or_default();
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
        self.update(LABEL, &file, place![], |root| {
            for (key, _, items) in lists.into_iter().filter(|(_, has_changed, _)| *has_changed) {
                // A length that is not written follows the last event, and moving that must not change it.
                if old.source.is_none() && root.get("length").is_none() {
                    root.set("length", Some(old.length.seconds().into()));
                }
                root.set(key, (!items.is_empty()).then_some(Node::List(items)));
            }
        });
        file
    }
}
