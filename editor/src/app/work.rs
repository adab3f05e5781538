//! Slow work on another thread, with a line of progress.

use super::words::tr;
use crate::web::News;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;

#[derive(Clone, Default)]
enum Stage {
    #[default]
    Beginning,
    Packing(usize, usize),
    BuildingPlayer,
    LinkingPlayers,
}

#[derive(Default)]
pub struct Reporter {
    stage: Mutex<Stage>,
    /// A script that makes the web player large, and its line.
    takes_everything: OnceLock<(String, usize)>,
}

impl Reporter {
    fn reach(&self, stage: Stage) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }

    pub fn packing(&self, done: usize, total: usize) {
        self.reach(Stage::Packing(done, total));
    }

    pub fn tell(&self, news: News) {
        match news {
            News::Building(_) => self.reach(Stage::BuildingPlayer),
            News::Linking(_) => self.reach(Stage::LinkingPlayers),
            News::Needs(_) => {}
            News::TakesEverything(script, line) => _ = self.takes_everything.set((script.into(), line)),
        }
    }
}

pub struct Work<T> {
    reporter: Arc<Reporter>,
    thread: JoinHandle<anyhow::Result<T>>,
}

impl<T: Send + 'static> Work<T> {
    pub fn start(context: &egui::Context, work: impl FnOnce(&Reporter) -> anyhow::Result<T> + Send + 'static) -> Self {
        context.request_repaint();
        let reporter = Arc::<Reporter>::default();
        Self { reporter: reporter.clone(), thread: std::thread::spawn(move || work(&reporter)) }
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// What to know of the result.
    pub fn remark(&self) -> Option<String> {
        let (script, line) = self.reporter.takes_everything.get()?;
        Some(tr!(
            "Line {line} of {script} may add any component, so the player has every part and plugin. For a smaller download, name the component in quotes.",
            line,
            script
        ))
    }

    pub fn finish(self) -> Result<T, String> {
        self.thread.join().map_err(|_| tr("It stopped unexpectedly").to_owned())?.map_err(|error| format!("{error:#}"))
    }

    /// It keeps the window repainting, so that the end is noticed.
    pub fn show(&self, ui: &mut egui::Ui) {
        let (share, words) = match *self.reporter.stage.lock().unwrap_or_else(PoisonError::into_inner) {
            Stage::Beginning => (0.0, tr("Packing…").into()),
            Stage::Packing(done, total) => (done as f32 / total as f32, tr!("Packed {done} of {total}", done, total)),
            Stage::BuildingPlayer => (0.0, tr("Building the web player, which takes minutes the first time…").into()),
            Stage::LinkingPlayers => (0.0, tr("Fitting the web players to this game…").into()),
        };
        ui.add(egui::ProgressBar::new(share).desired_height(6.0));
        ui.horizontal(|ui| (ui.add(egui::Spinner::new().size(12.0)), ui.weak(words)));
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(100));
    }
}
