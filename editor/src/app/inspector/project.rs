//! The project's own settings, which the inspector shows while nothing is selected.

use super::{bundles, heading, named, pick, pick_word};
use crate::app::session::Session;
use crate::app::widgets::{self, property};
use crate::app::{problems, words::tr};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::{FileKind, Node};
use myrio_runtime::components::Tier;
use myrio_runtime::{Name, Settings, canvas::Fit, limits, place};

pub(super) fn settings(ui: &mut Ui, session: &mut Session) {
    let (old, file) = (session.project.settings(), Name::from(Settings::FILE));
    session.tuning_banner(ui);
    heading(ui, icon::GEAR, "Project", "", |_| {});
    session.checker.within(&file, &[]).for_each(|fault| problems::inline(ui, fault));
    let mut changes = Vec::new();
    property(ui, "Name", "The title of the game's window.", true, |ui| {
        changes.extend(
            widgets::finished_text(ui, ui.id().with("name"), &old.name, ui.available_width())
                .map(|name| ("name", Node::from(&*name))),
        );
    });
    property(ui, "Screen", "The design screen's width and height.", true, |ui| {
        let mut size = [old.screen.0, old.screen.1].map(f64::from);
        let changed = ui.columns(2, |columns| {
            let edit = |(ui, side): (&mut Ui, &mut f64)| {
                widgets::fill(ui, widgets::number(side, 1.0..=limits::IMAGE_SIDE.into(), 1.0)).changed()
            };
            columns.iter_mut().zip(&mut size).map(edit).fold(false, |any, changed| any | changed)
        });
        changes.extend(changed.then(|| ("screen", Node::vector(&size.map(f64::round)))));
    });
    property(ui, "Fit", "What a screen of another shape shows. Try shapes in the Game panel.", true, |ui| {
        let mut fit = old.fit;
        pick_word(ui, &Fit::WORDS, &mut fit);
        let chosen = Fit::WORDS.iter().find(|(_, known)| *known == fit && fit != old.fit);
        changes.extend(chosen.map(|(word, _)| ("fit", Node::Word((*word).into()))));
    });
    property(ui, "Start scene", "The scene that the game plays.", true, |ui| {
        changes.extend(
            pick(ui, &old.start, || named(session.files_of(|kind| kind == FileKind::Scene)))
                .1
                .map(|start| ("start", Node::Text(start))),
        );
    });
    property(ui, "Tick rate", "How often a second scripts update.", true, |ui| {
        let mut rate = f64::from(old.tick_rate);
        changes.extend(
            widgets::fill(ui, widgets::number(&mut rate, 1.0..=1000.0, 1.0).suffix(" Hz"))
                .changed()
                .then(|| ("tick_rate", rate.round().into())),
        );
    });
    export_settings(ui, session, &old, &mut changes);
    let names = |bundles: &Node| Vec::from_iter(bundles.entries().iter().map(|(name, _)| name.clone()));
    let before = session.project.document(&file).and_then(|document| document.root().get("bundles").map(names));
    let after = changes.iter().find(|(key, _)| *key == "bundles").map(|(_, bundles)| names(bundles));
    let both = before.zip(after).filter(|(before, after)| before.len() == after.len());
    for (from, to) in
        both.into_iter().flat_map(|(before, after)| before.into_iter().zip(after)).filter(|(from, to)| from != to)
    {
        session.project.follow_bundle("Edit project", &from, &to);
    }
    changes.into_iter().for_each(|(key, value)| {
        session.project.update("Edit project", &file, place![], |root| root.set(key, Some(value)))
    });
    widgets::empty(ui, "Select an entity, a state or a link to edit it here.");
}

fn export_settings(ui: &mut Ui, session: &Session, old: &Settings, changes: &mut Vec<(&'static str, Node)>) {
    let (plan, root) =
        (session.project.plan(), session.project.document(Settings::FILE).map(|document| document.root()));
    heading(ui, icon::HOURGLASS, "Loading", "", |_| {});
    property(
        ui,
        "Cover",
        "The scene that hides a change of scene. It has the states Start, Loop and End.",
        true,
        |ui| {
            let scenes =
                || [(tr("None").into(), Name::default())].into_iter().chain(named(old.scenes.clone())).collect();
            let chosen = pick(ui, if old.cover.is_empty() { tr("None") } else { &old.cover }, scenes).1;
            changes.extend(chosen.filter(|cover| *cover != old.cover).map(|cover| ("cover", Node::Text(cover))));
        },
    );
    property(
        ui,
        "When hidden",
        "What a scene does about the time that passes while its page is out of sight.",
        true,
        |ui| changes.extend(bundles::when_hidden(ui, plan.when_hidden).map(|word| ("when_hidden", word))),
    );
    root.into_iter().for_each(|root| bundles::show(ui, session, &plan, root, changes));
    let mut number = |ui: &mut Ui, (group, key), label, tip, mut value: f64, range, write: fn(f64) -> Option<f64>| {
        if property(ui, label, tip, true, |ui| widgets::fill(ui, widgets::number(&mut value, range, 1.0)).changed()).1 {
            let mut node = root.and_then(|root| root.get(group)).cloned().unwrap_or(Node::record(None, []));
            node.set(key, write(value.round()).map(Node::from));
            changes.push((group, node));
        }
    };
    heading(ui, icon::IMAGE, "Exported pictures", "", |_| {});
    let tiers = [("high", "High tier, %"), ("middle", "Middle tier, %"), ("low", "Low tier, %")];
    for ((key, label), scale) in tiers.into_iter().zip(plan.texture_scales) {
        let tip = "The size of pictures on devices of this tier.";
        number(ui, ("textures", key), label, tip, (scale * 100.0).round(), 5.0..=100.0, |percent| {
            Some(percent / 100.0)
        });
    }
    let (unless_zero, quality) = (|value: f64| (value > 0.0).then_some(value), plan.quality.map_or(0.0, f64::from));
    let tip = "Of lossy WebP, from 1 to 100. At 0, every pixel is kept.";
    number(ui, ("textures", "quality"), "Quality", tip, quality, 0.0..=100.0, unless_zero);
    let (mut askers, tip) =
        (Vec::new(), "These tiers get ASTC on a GPU that reads it: a quarter of the memory, and a larger download.");
    property(ui, "ASTC", tip, true, |ui| {
        for (word, tier) in Tier::ALL {
            let mut asks = plan.gpu_compressed.contains(&tier);
            ui.checkbox(&mut asks, super::word_label(word));
            askers.extend(asks.then_some((word, tier)));
        }
    });
    heading(ui, icon::SCALES, "Budgets", "", |_| {});
    let labels = ["Download, kB", "GPU, MB", "Triangles", "Draw calls"];
    for ((key, label), budget) in myrio_project::export::Budgets::FIELDS.into_iter().zip(labels).zip(plan.budgets.0) {
        let tip = "A budget for each bundle, which the Size panel holds it to. 0 is none.";
        number(ui, ("budgets", key), label, tip, budget.unwrap_or(0.0), 0.0..=1e9, unless_zero);
    }
    if !askers.iter().map(|(_, tier)| tier).eq(&plan.gpu_compressed) {
        let words = Vec::from_iter(askers.into_iter().map(|(word, _)| Node::Word(word.into())));
        let mut node = root.and_then(|root| root.get("textures")).cloned().unwrap_or(Node::record(None, []));
        node.set("gpu_compressed", (!words.is_empty()).then_some(Node::List(words)));
        changes.push(("textures", node));
    }
}
