//! The editor's window. Panels read a `Session` and call its edits; none holds content of its own.

mod align;
mod assets;
mod chrome;
mod code;
mod commands;
mod composition;
mod console;
mod debugger;
mod dialogs;
mod disk;
mod dock;
mod game;
mod graph;
mod hierarchy;
mod history;
mod host;
mod inspector;
mod palette;
mod placing;
mod preferences;
mod problems;
mod profiler;
mod reader_names;
mod running;
mod safety;
mod selection;
mod session;
mod size;
mod start;
mod strip;
mod surface;
mod tabs;
mod terrain;
mod theme;
mod thumbnails;
mod time_bar;
mod timeline;
mod viewport;
mod widgets;
mod words;
mod work;

pub use words::{Language, take_untranslated};

use crate::UserFolders;
use dialogs::Dialog;
use dock::Panels;
use myrio_project::{Project, recovery::Leftover};
use myrio_runtime::Registry;
use session::Session;
use std::{collections::HashMap, path::PathBuf};
use surface::Graphics;
use words::tr;

pub(crate) const NAME: &str = "Myriorama";

/// Runs the editor until it is closed. With no project, it opens the one that a crash left edits in, if any.
pub fn open_window(project: Option<Project>, registry: &Registry) -> anyhow::Result<()> {
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1500.0, 940.0]).with_min_inner_size([900.0, 560.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let (folders, mut loss) = (UserFolders::of_system(), None);
    let interrupted = || Project::open(&Leftover::latest_project(folders.unsaved.as_ref()?)?, registry).ok();
    let project = project.or_else(interrupted);
    let create: eframe::AppCreator = Box::new(|creation| {
        let mut app = App::on_system_in(Language::of_system(), creation, project, registry, folders)?;
        app.welcome(&creation.egui_ctx);
        loss = Some(app.graphics.loss.clone());
        Ok(Box::new(app))
    });
    eframe::run_native(NAME, options, create).map_err(|error| anyhow::anyhow!("the editor cannot open: {error}"))?;
    if let Some(cause) = loss.as_ref().and_then(|loss| loss.get()) {
        anyhow::bail!("the graphics device was lost ({cause}); start the editor again to get your unsaved edits back");
    }
    Ok(())
}

/// The whole editor, as an [`eframe::App`].
pub struct App {
    registry: Registry,
    graphics: Graphics,
    open: Option<(Session, Panels)>,
    dialog: Option<Dialog>,
    palette: Option<palette::Palette>,
    preferences: preferences::Preferences,
    folders: UserFolders,
    /// The address of each export that is being served.
    served: HashMap<PathBuf, String>,
    samples: Vec<crate::installation::Sample>,
    may_close: bool,
    /// It holds until the user chooses one.
    system_language: Language,
    /// Commands from shortcuts, and whether each must wait a frame.
    queued: Vec<(commands::Command, bool)>,
    title: String,
}

impl App {
    /// The system is taken to be in English.
    pub fn new(
        creation: &eframe::CreationContext,
        project: Option<Project>,
        registry: &Registry,
        folders: UserFolders,
    ) -> Result<Self, &'static str> {
        Self::on_system_in(Language::English, creation, project, registry, folders)
    }

    fn on_system_in(
        system_language: Language,
        creation: &eframe::CreationContext,
        project: Option<Project>,
        registry: &Registry,
        folders: UserFolders,
    ) -> Result<Self, &'static str> {
        theme::install(&creation.egui_ctx);
        creation.egui_ctx.add_plugin(composition::Composition::default());
        creation.egui_ctx.add_plugin(reader_names::ReaderNames);
        let graphics = Graphics::new(creation.wgpu_render_state.clone().ok_or("it needs wgpu")?, &creation.egui_ctx);
        let mut app = Self {
            registry: registry.clone(),
            graphics,
            open: None,
            dialog: None,
            palette: None,
            preferences: preferences::Preferences::load(creation),
            samples: start::samples(),
            folders,
            served: HashMap::new(),
            may_close: false,
            system_language,
            queued: Vec::new(),
            title: String::new(),
        };
        app.language().make_current();
        project.into_iter().for_each(|project| app.show_project(project, &creation.egui_ctx));
        Ok(app)
    }

    /// The one that the user chose, or else the system's.
    pub fn language(&self) -> Language {
        self.preferences.language.unwrap_or(self.system_language)
    }

    /// `None` on the start screen.
    pub fn project(&self) -> Option<&Project> {
        self.session().map(|session| &session.project)
    }

    /// The open scene or prefab, as the viewport shows it.
    pub fn scene(&self) -> Option<&myrio_runtime::World> {
        Some(self.session()?.live.world())
    }

    /// The world that Play or the live preview is running.
    pub fn playing(&self) -> Option<&myrio_runtime::World> {
        Some(self.session()?.running.play()?.recording.world())
    }

    /// The moment that the Terrain panel has the viewport show.
    pub fn terrain_moment(&self) -> Option<&myrio_runtime::World> {
        self.session()?.terrain.moment()
    }

    fn session(&self) -> Option<&Session> {
        self.open.as_ref().map(|(session, _)| session)
    }

    fn session_mut(&mut self) -> Option<&mut Session> {
        self.open.as_mut().map(|(session, _)| session)
    }

    /// Whether art is being read on other threads.
    pub fn is_importing(&self) -> bool {
        self.session().is_some_and(|session| session.import_progress().is_some())
    }

    /// Whether art is being imported, or the project checked.
    pub fn is_busy(&self) -> bool {
        self.is_importing() || self.session().is_some_and(|session| session.checker.is_busy())
    }

    fn show_project(&mut self, project: Project, context: &egui::Context) {
        self.remember_project();
        let (folder, mut session) =
            (project.root().canonicalize().ok(), Session::new(project, context, self.folders.imports.clone()));
        let recent = self.preferences.recent.iter().filter(|recent| Some(&recent.folder) == folder.as_ref());
        let mut files: Vec<_> = recent
            .flat_map(|recent| &recent.open_files)
            .filter(|file| session.project.file_named(file).is_some())
            .cloned()
            .collect();
        let front = files.pop().unwrap_or(session.live.file().clone());
        session.tabs.files = files;
        session.open(&front);
        session.snapping = self.preferences.snapping;
        session.say(tr!("Opened {name}", name = session.project.root().display()));
        session.begin_keeping(self.folders.unsaved.as_deref());
        self.open = Some((session, Panels::default()));
        self.remember_project();
    }

    fn has_unsaved_work(&self) -> bool {
        self.project().is_some_and(|project| !project.unsaved().is_empty())
            || self.session().is_some_and(|session| !session.tuned.is_empty())
    }

    fn update_title(&mut self, context: &egui::Context) {
        let mark = if self.has_unsaved_work() { " •" } else { "" };
        let title = self.session().map_or("Myriorama".into(), |session| {
            format!("{}{mark} — Myriorama", session.live.world().settings().name)
        });
        if self.title != title {
            context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// Runs while the window is hidden too, so that closing it from the task bar still asks.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if let Some(session) = self.session_mut() {
            session.keep_edits(context);
        }
        if self.graphics.loss.get().is_some() && !self.may_close {
            self.session_mut().into_iter().for_each(Session::keep_edits_now);
            self.may_close = true;
            context.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        if context.input(|input| input.viewport().close_requested()) && self.has_unsaved_work() && !self.may_close {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            context.send_viewport_cmd(egui::ViewportCommand::Focus);
            self.dialog = Some(Dialog::Unsaved(dialogs::Next::Quit));
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.graphics.loss.get().is_some() {
            return;
        }
        let context = ui.ctx().clone();
        self.language().make_current();
        if self.dialog.is_none() && self.palette.is_none() {
            self.run_shortcuts(&context);
        }
        self.menu_bar(ui);
        match &mut self.open {
            Some((session, panels)) => {
                session.begin_frame(&context);
                chrome::status_bar(ui, session);
                tabs::bar(ui, session);
                panels.show(ui, &mut self.preferences.docks, session, &mut self.graphics);
                session.end_frame(&context);
            }
            None => self.start_screen(ui),
        }
        self.show_palette(&context);
        self.show_dialog(&context);
        self.update_title(&context);
        self.preferences.note_look(&context);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.store_preferences(storage);
    }

    fn on_exit(&mut self) {
        self.session_mut().into_iter().for_each(Session::keep_edits_now);
    }

    /// It holds text that was half typed, and would outlive the project.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
