//! What the editor remembers between runs. None of it is in the project.

use super::dock::Docks;
use super::viewport::Snapping;
use super::{App, Language};
use myrio_runtime::Name;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const KEY: &str = "preferences";
const MOST_RECENT: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Recent {
    pub folder: PathBuf,
    pub name: String,
    /// The one in front is last.
    pub open_files: Vec<Name>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The latest first.
    pub recent: Vec<Recent>,
    pub docks: Docks,
    pub snapping: Snapping,
    /// `None` follows the system.
    pub language: Option<Language>,
    theme: egui::ThemePreference,
    zoom: Option<f32>,
}

impl Preferences {
    pub fn load(creation: &eframe::CreationContext) -> Self {
        let Some(mut preferences) = creation.storage.and_then(|storage| eframe::get_value::<Self>(storage, KEY)) else {
            return Self::default();
        };
        creation.egui_ctx.set_theme(preferences.theme);
        creation.egui_ctx.set_zoom_factor(preferences.zoom.filter(|zoom| (0.5..=4.0).contains(zoom)).unwrap_or(1.0));
        preferences.docks.repair();
        preferences
    }

    pub fn note_look(&mut self, context: &egui::Context) {
        (self.theme, self.zoom) = (context.options(|options| options.theme_preference), Some(context.zoom_factor()));
    }
}

impl App {
    /// Puts the open project first among the recent ones.
    pub(super) fn remember_project(&mut self) {
        let Some((session, _)) = &self.open else { return };
        let folder = session.project.full_root();
        let open_files = session.tabs.files.iter().chain([&session.tabs.front]).cloned().collect();
        let recent = &mut self.preferences.recent;
        // Only a path that is text can be stored.
        if folder.to_str().is_some() {
            recent.retain(|known| known.folder != folder);
            recent.insert(0, Recent { folder, name: session.project.settings().name.to_string(), open_files });
            recent.truncate(MOST_RECENT);
        }
        self.preferences.snapping = session.snapping;
    }

    pub(super) fn store_preferences(&mut self, storage: &mut dyn eframe::Storage) {
        self.remember_project();
        eframe::set_value(storage, KEY, &self.preferences);
    }
}
