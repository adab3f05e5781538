//! The Host panel stands in for the page: it sets a run up from a scenario, sends events and lists the replies.

mod exchange;
mod schedule;

use super::inspector::{heading, named, pick};
use super::problems;
use super::session::Session;
use super::theme::GAP;
use super::widgets::{self, icon_button, property};
use super::words::{tr, tr_in};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::ops::title_of;
use myrio_project::read::{self, Inputs};
use myrio_project::{FileKind, Node, Project};
use myrio_runtime::components::Tier;
use myrio_runtime::{Name, place};

/// It is chosen as a project opens.
const USUAL_SCENARIO: &str = "scenarios/default.inputs.ron";

#[derive(Default)]
pub struct Host {
    /// What Play and the Terrain panel begin with.
    pub scenario: Option<Name>,
    new_name: String,
    has_new_item: bool,
    message: String,
    value: String,
}

impl Host {
    pub fn of(project: &Project) -> Self {
        Self { scenario: project.file_named(USUAL_SCENARIO).cloned(), ..Self::default() }
    }
}

impl Session {
    pub fn scenario(&self) -> Inputs {
        let file = self.host.scenario.as_ref();
        file.and_then(|file| Some(read::inputs(file, self.project.document(file)?).0)).unwrap_or_default()
    }

    pub fn choose_scenario(&mut self, file: Option<Name>) {
        self.host.scenario = file;
        self.terrain.time = self.scenario().scenario.schedule.map_or(0.0, |run| (run.now - run.start).max(0.0));
    }

    fn edit_scenario(&mut self, change: impl FnOnce(&mut Node)) {
        if let Some(file) = self.host.scenario.clone() {
            self.project.update("Edit scenario", &file, place![], change);
        }
    }

    /// The keys of a map in every Terrain that the project has.
    fn terrain_names(&self, field: &str) -> Vec<Name> {
        let files = self.files_of(FileKind::has_entities);
        let entities =
            files.iter().filter_map(|file| self.project.document(file)).flat_map(|document| document.entities());
        let maps = entities.filter_map(|(_, entity)| entity.at(&place!["components", "Terrain", field]));
        let names: std::collections::BTreeSet<_> = maps.flat_map(Node::entries).map(|(name, _)| name.clone()).collect();
        names.into_iter().collect()
    }
}

pub fn pick_scenario(ui: &mut Ui, session: &mut Session) {
    let options = || {
        let files = session.files_of(|kind| kind == FileKind::Inputs).into_iter();
        [(tr("No scenario").to_owned(), None)]
            .into_iter()
            .chain(files.map(|file| (title_of(&file).into(), Some(file))))
            .collect()
    };
    let (list, chosen) = pick(ui, session.host.scenario.as_deref().map_or(tr("No scenario"), title_of), options);
    widgets::name_widget(&list, "Scenario");
    chosen.into_iter().for_each(|file| session.choose_scenario(file));
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    session.host.scenario.take_if(|file| session.project.file_named(file).is_none());
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(GAP).show(ui, |ui| {
            widgets::with_buttons(ui, |ui| {
                let (button, advice) =
                    (icon_button(ui, icon::PLUS, "New scenario", false), "It begins as a copy of the chosen one.");
                if widgets::prompt(&button, advice, &mut session.host.new_name, "Name", "Create", None) {
                    let name = Some(std::mem::take(&mut session.host.new_name)).filter(|name| !name.trim().is_empty());
                    let file = session
                        .project
                        .new_scenario(name.as_deref().unwrap_or("default"), session.host.scenario.as_ref());
                    session.choose_scenario(Some(file));
                    egui::Popup::close_all(ui.ctx());
                }
                pick_scenario(ui, session);
            });
            exchange::show(ui, session);
            match session.host.scenario.clone() {
                Some(file) => _ = ui.push_id(&file, |ui| scenario(ui, session, &file)),
                None => widgets::empty(
                    ui,
                    "A scenario says what the page would: the theme, the tier, and a schedule. Press + to make one.",
                ),
            }
        });
    });
}

fn scenario(ui: &mut Ui, session: &mut Session, file: &Name) {
    session.checker.within(file, &[]).take(10).for_each(|fault| problems::inline(ui, fault));
    if session.project.document(file).is_none() {
        return;
    }
    let Inputs { scenario, seed, .. } = session.scenario();
    heading(ui, icon::BROWSER, "The page", "Play begins with these.", |_| {});
    let own = tr("The Terrain's own");
    let themes = || [vec![(own.to_owned(), Name::default())], named(session.terrain_names("themes"))].concat();
    if let (_, Some(theme)) =
        property(ui, "Theme", "", true, |ui| pick(ui, scenario.theme.as_deref().unwrap_or(own), themes).1)
    {
        session.edit_scenario(|root| root.set("theme", (!theme.is_empty()).then_some(Node::Text(theme))));
    }
    let mut helps = scenario.friend.unwrap_or(false);
    if property(ui, "Friend helps", "Conditions read it as `friend`.", true, |ui| ui.checkbox(&mut helps, ""))
        .1
        .changed()
    {
        session.edit_scenario(|root| root.set("friend", Some(helps.into())));
    }
    let tiers = || Tier::ALL.iter().map(|(word, _)| (tr_in("field", word).into(), *word)).collect();
    let tier = tr_in("field", Tier::ALL[scenario.tier.unwrap_or_default() as usize].0);
    if let (_, Some(word)) =
        property(ui, "Tier", "Mounts take the prefab of this tier.", true, |ui| pick(ui, tier, tiers).1)
    {
        session.edit_scenario(|root| root.set("tier", Some(Node::Word(word.into()))));
    }
    let mut seed = seed as f64;
    let edit_seed =
        |ui: &mut Ui| widgets::fill(ui, widgets::number(&mut seed, 0.0..=u32::MAX.into(), 0.1).max_decimals(0));
    if property(ui, "Seed", "For random themes, clips and scripts.", true, edit_seed).1.changed() {
        session.edit_scenario(|root| root.set("seed", Some(seed.round().into())));
    }
    failures(ui, session, &scenario.fail);
    schedule::show(ui, session);
}

fn failures(ui: &mut Ui, session: &mut Session, failing: &[Name]) {
    property(ui, "Fails to load", "Play goes on without these.", true, |ui| {
        for (index, path) in failing.iter().enumerate() {
            widgets::with_buttons(ui, |ui| {
                if icon_button(ui, icon::X, &tr!("Remove {name}", name = path), false).clicked() {
                    session.edit_scenario(|root| root.list_mut("fail").retain(|known| known.text() != Some(path)));
                }
                ui.push_id(index, |ui| ui.horizontal(|ui| ui.add(egui::Label::new(&**path).truncate())));
            });
        }
        let files = || {
            let assets = session.compiler.compile(&session.project).bundle.assets;
            let is_loaded = |file: &Name| assets.contains_key(file) || assets.contains_key(&*format!("{file}#"));
            let files = session.files_of(|kind| kind.is_art() || kind == FileKind::Prefab).into_iter();
            named(files.filter(|file| is_loaded(file) && !failing.contains(file)))
        };
        if let (_, Some(path)) = pick(ui, tr("Add a file"), files) {
            session.edit_scenario(|root| root.list_mut("fail").push(Node::Text(path)));
        }
    });
}
