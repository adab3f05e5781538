//! The editor's window. Panels read a [`Session`] and call its edits; none holds content of its own.

mod assets;
mod chrome;
mod commands;
mod debugger;
mod dialogs;
mod dock;
mod graph;
mod hierarchy;
mod inspector;
mod placing;
mod problems;
mod running;
mod session;
mod strip;
mod surface;
mod theme;
mod thumbnails;
mod time_bar;
mod timeline;
mod viewport;
mod widgets;

use dialogs::Dialog;
use dock::Panels;
use myrio_project::Project;
use myrio_runtime::Registry;
use session::Session;
use surface::Graphics;

pub fn open_window(project: Option<Project>, registry: &Registry) -> anyhow::Result<()> {
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1500.0, 940.0]).with_min_inner_size([900.0, 560.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|creation| Ok(Box::new(App::new(creation, project, registry)?)));
    eframe::run_native("Myriorama", options, create).map_err(|error| anyhow::anyhow!("the editor cannot open: {error}"))
}

pub struct App {
    registry: Registry,
    graphics: Graphics,
    open: Option<(Session, Panels)>,
    dialog: Option<Dialog>,
    may_close: bool,
    /// Commands from shortcuts, and whether each must wait a frame.
    queued: Vec<(commands::Command, bool)>,
    title: String,
}

impl App {
    pub fn new(
        creation: &eframe::CreationContext,
        project: Option<Project>,
        registry: &Registry,
    ) -> Result<Self, &'static str> {
        theme::install(&creation.egui_ctx);
        let graphics = Graphics::new(creation.wgpu_render_state.clone().ok_or("it needs wgpu")?);
        let mut app = Self {
            registry: registry.clone(),
            graphics,
            open: None,
            dialog: None,
            may_close: false,
            queued: Vec::new(),
            title: String::new(),
        };
        project.into_iter().for_each(|project| app.show_project(project));
        Ok(app)
    }

    pub fn project(&self) -> Option<&Project> {
        self.session().map(|session| &session.project)
    }

    /// The world that Play or the live preview is running.
    pub fn playing(&self) -> Option<&myrio_runtime::World> {
        Some(self.session()?.running.play()?.recording.world())
    }

    fn session(&self) -> Option<&Session> {
        self.open.as_ref().map(|(session, _)| session)
    }

    fn show_project(&mut self, project: Project) {
        let mut session = Session::new(project);
        session.say(format!("Opened {}", session.project.root().display()));
        self.open = Some((session, Panels::default()));
    }

    fn has_unsaved_work(&self) -> bool {
        self.project().is_some_and(|project| !project.unsaved().is_empty())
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
        if context.input(|input| input.viewport().close_requested()) && self.has_unsaved_work() && !self.may_close {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            context.send_viewport_cmd(egui::ViewportCommand::Focus);
            self.dialog = Some(Dialog::Unsaved(None));
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if self.dialog.is_none() {
            self.run_shortcuts(&context);
        }
        self.menu_bar(ui);
        match &mut self.open {
            Some((session, panels)) => {
                session.begin_frame(&context);
                chrome::status_bar(ui, session);
                panels.show(ui, session, &mut self.graphics);
                session.end_frame(&context);
            }
            None => self.welcome(ui),
        }
        self.show_dialog(&context);
        self.update_title(&context);
    }
}
