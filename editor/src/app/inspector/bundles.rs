//! The project's named bundles, and the pictures that are optional.

use super::{heading, named, pick, pick_word};
use crate::app::session::Session;
use crate::app::theme::{CORNER, tokens};
use crate::app::widgets::{self, icon_button, property};
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::export::{BundlePlan, Plan};
use myrio_project::{FileKind, Node};
use myrio_runtime::{Name, WhenHidden};
use std::collections::BTreeSet;

fn list_of(paths: &[Name]) -> Node {
    Node::List(paths.iter().map(Node::from).collect())
}

/// Files and folders. Returns the list if it was changed.
fn places(ui: &mut Ui, session: &Session, paths: &[Name], is_wanted: fn(FileKind) -> bool) -> Option<Node> {
    let mut changed = None;
    for (row, path) in paths.iter().enumerate() {
        widgets::with_buttons(ui, |ui| {
            if icon_button(ui, icon::X, "Remove", false).clicked() {
                changed = Some([&paths[..row], &paths[row + 1..]].concat());
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(&**path).truncate())
            });
        });
    }
    let options = || {
        let files = session.files_of(is_wanted);
        let folders = files.iter().flat_map(|file| file.match_indices('/').map(|(end, _)| Name::from(&file[..end])));
        named(BTreeSet::from_iter(folders.chain(files.iter().cloned()).filter(|place| !paths.contains(place))))
    };
    let added = pick(ui, tr("Add a file or folder"), options).1.map(|place| [paths, &[place]].concat());
    changed.or(added).map(|paths| list_of(&paths))
}

/// `node` is the bundle's own entry. Returns whether it stays.
fn bundle(ui: &mut Ui, session: &Session, plan: &Plan, planned: &BundlePlan, (name, node): &mut (Name, Node)) -> bool {
    let (_, stays) = property(ui, "Name", "What the host and Go to a scene call it.", true, |ui| {
        widgets::with_buttons(ui, |ui| {
            let stays = !icon_button(ui, icon::TRASH, "Remove", false).clicked();
            let typed = widgets::finished_text(ui, ui.id().with("name"), name, ui.available_width());
            let is_free = |new: &Name| !new.is_empty() && plan.bundles.iter().all(|(taken, _)| taken != new);
            typed.map(|typed| Name::from(typed.trim())).filter(is_free).into_iter().for_each(|new| *name = new);
            stays
        })
    });
    property(ui, "Scene", "Without one, it adds its files to the scene that plays.", true, |ui| {
        let scenes = session.files_of(|kind| kind == FileKind::Scene).into_iter().map(|it| (it.to_string(), Some(it)));
        let options = || [(tr("None").into(), None)].into_iter().chain(scenes).collect();
        let chosen = pick(ui, planned.scene.as_deref().unwrap_or(tr("None")), options).1;
        chosen.into_iter().for_each(|scene| node.set("scene", scene.map(Node::Text)));
    });
    property(ui, "When hidden", "", true, |ui| {
        when_hidden(ui, planned.when_hidden).into_iter().for_each(|word| node.set("when_hidden", Some(word)));
    });
    property(ui, "Include", "Files that only the host names, or a script by a path that it computes.", true, |ui| {
        let changed = places(ui, session, &planned.include, |kind| kind.is_art() || kind == FileKind::Prefab);
        changed.into_iter().for_each(|list| node.set("include", Some(list).filter(|list| !list.items().is_empty())));
    });
    stays
}

/// The word for a policy that has just been chosen.
pub(super) fn when_hidden(ui: &mut Ui, old: WhenHidden) -> Option<Node> {
    let mut policy = old;
    pick_word(ui, &WhenHidden::WORDS, &mut policy);
    let chosen = WhenHidden::WORDS.iter().find(|(_, known)| *known == policy && policy != old);
    chosen.map(|(word, _)| Node::Word((*word).into()))
}

/// `root` is that of the project's file.
pub(super) fn show(ui: &mut Ui, session: &Session, plan: &Plan, root: &Node, changes: &mut Vec<(&'static str, Node)>) {
    property(ui, "Optional", "Pictures that play neither waits for nor needs.", true, |ui| {
        let is_picture =
            |kind| !matches!(kind, FileKind::Model | FileKind::Font | FileKind::Sound) && FileKind::is_art(kind);
        changes.extend(places(ui, session, &plan.optional, is_picture).map(|list| ("optional", list)));
    });
    let old = root.get("bundles").map_or(&[][..], Node::entries);
    let (mut entries, mut is_added) = (old.to_vec(), false);
    let tip = "Each is loaded on its own. Until one is named here, every scene is a bundle.";
    heading(ui, icon::PACKAGE, "Bundles", tip, |ui| {
        is_added = icon_button(ui, icon::PLUS, "Add a bundle", false).clicked()
    });
    entries.retain_mut(|entry| {
        let Some((name, planned)) = plan.bundles.iter().find(|(name, _)| *name == entry.0) else { return true };
        let frame = egui::Frame::new().stroke((1.0, tokens(ui).line)).corner_radius(CORNER).inner_margin(4);
        ui.push_id(name, |ui| frame.show(ui, |ui| bundle(ui, session, plan, planned, entry)).inner).inner
    });
    if is_added && !plan.is_declared {
        let with_scene = |(name, it): &(Name, BundlePlan)| {
            Some((name.clone(), Node::record(None, [("scene", it.scene.as_ref()?.into())])))
        };
        entries.extend(plan.bundles.iter().filter_map(with_scene));
    }
    let mut names = (1..).map(|number| Name::from(format!("bundle{number}")));
    let free = names.find(|name| entries.iter().all(|(taken, _)| taken != name)).filter(|_| is_added);
    entries.extend(free.map(|name| (name, Node::record(None, [("include", list_of(&[]))]))));
    changes.extend((entries != old).then_some(("bundles", Node::Map(entries))));
}
