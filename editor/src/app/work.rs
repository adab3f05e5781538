//! Slow work on another thread, with a line of progress.

use super::words::tr;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

#[derive(Clone, Default)]
enum Stage {
    #[default]
    Beginning,
    Packing(usize, usize),
    BuildingPlayer,
}

pub struct Reporter {
    stage: Arc<Mutex<Stage>>,
}

impl Reporter {
    fn reach(&self, stage: Stage) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }

    pub fn packing(&self, done: usize, total: usize) {
        self.reach(Stage::Packing(done, total));
    }

    pub fn building_player(&self) {
        self.reach(Stage::BuildingPlayer);
    }
}

pub struct Work<T> {
    stage: Arc<Mutex<Stage>>,
    thread: JoinHandle<anyhow::Result<T>>,
}

impl<T: Send + 'static> Work<T> {
    pub fn start(context: &egui::Context, work: impl FnOnce(&Reporter) -> anyhow::Result<T> + Send + 'static) -> Self {
        context.request_repaint();
        let reporter = Reporter { stage: Arc::default() };
        Self { stage: reporter.stage.clone(), thread: std::thread::spawn(move || work(&reporter)) }
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<T, String> {
        self.thread.join().map_err(|_| tr("It stopped unexpectedly").to_owned())?.map_err(|error| format!("{error:#}"))
    }

    /// It keeps the window repainting, so that the end is noticed.
    pub fn show(&self, ui: &mut egui::Ui) {
        let (share, words) = match *self.stage.lock().unwrap_or_else(PoisonError::into_inner) {
            Stage::Beginning => (0.0, tr("Packing…").into()),
            Stage::Packing(done, total) => (done as f32 / total as f32, tr!("Packed {done} of {total}", done, total)),
            Stage::BuildingPlayer => (0.0, tr("Building the web player, which takes minutes the first time…").into()),
        };
        ui.add(egui::ProgressBar::new(share).desired_height(6.0));
        ui.weak(words);
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(100));
    }
}
