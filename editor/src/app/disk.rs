//! Following the project's folder: files that other programs change, and art as it is imported.

use super::composition::is_composing;
use super::session::Session;
use super::words::tr;
use notify::Watcher;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A program that is writing a file gets this long to finish.
const SETTLING: Duration = Duration::from_millis(40);
/// While frames are drawn anyway. Some file systems report nothing.
const SECONDS_BETWEEN_LOOKS: f64 = 1.5;

pub struct DiskWatch {
    _watcher: Option<notify::RecommendedWatcher>,
    has_news: Arc<AtomicBool>,
    next_look: f64,
    /// How many files have been read since importing last began.
    imported: usize,
}

impl DiskWatch {
    pub fn new(root: &Path, context: &egui::Context) -> Self {
        let (has_news, root) = (Arc::new(AtomicBool::new(false)), root.canonicalize().unwrap_or(root.to_owned()));
        let (flag, context, watched) = (has_news.clone(), context.clone(), root.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &std::path::PathBuf| {
                let mut names = path.strip_prefix(&watched).unwrap_or(path).iter().map(|name| name.to_string_lossy());
                !names.any(|name| name.starts_with('.') || name == "target" || name == "node_modules")
            };
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                flag.store(true, Ordering::Relaxed);
                context.request_repaint();
            }
        };
        let mut _watcher = notify::recommended_watcher(on_event).ok();
        _watcher.iter_mut().for_each(|watcher| _ = watcher.watch(&root, notify::RecursiveMode::Recursive));
        Self { _watcher, has_news, next_look: 0.0, imported: 0 }
    }
}

impl Session {
    pub(super) fn follow_disk(&mut self, context: &egui::Context) {
        let now = context.input(|input| input.time);
        if self.disk.has_news.swap(false, Ordering::Relaxed) {
            self.disk.next_look = self.disk.next_look.min(now + SETTLING.as_secs_f64());
        }
        if now >= self.disk.next_look && !self.project.has_open_step() && !is_composing(context) {
            self.disk.next_look = now + SECONDS_BETWEEN_LOOKS;
            self.store_code();
            self.project.refresh();
            self.follow_branch();
        } else if self.disk.next_look <= now + SETTLING.as_secs_f64() {
            context.request_repaint_after(SETTLING);
        }
        let imported = self.compiler.take_imported();
        self.disk.imported = if self.compiler.importing().is_empty() { 0 } else { self.disk.imported + imported.len() };
        imported.iter().for_each(|file| self.project.announce(file));
    }

    /// While art is being read: how many files are done, and how many there are.
    pub fn import_progress(&self) -> Option<(usize, usize)> {
        let left = self.compiler.importing().len();
        (left > 0).then_some((self.disk.imported, self.disk.imported + left))
    }

    pub fn import(&mut self, source: &Path) {
        if let Some(path) = self.attempt(|session| session.project.copy_in(source)) {
            self.say(match source.canonicalize().is_ok_and(|source| source.starts_with(self.project.full_root())) {
                true => tr!("{path} is in the project already", path),
                false => tr!("Imported {path}", path),
            });
            self.wants_tabs.push(super::dock::Tab::Assets);
        }
    }
}
