//! The Debugger panel: what the watched Animator has done, on a timeline that winds the whole scene back.

mod lanes;

use super::commands::Command;
use super::inspector::pick;
use super::running::Running;
use super::session::Session;
use super::theme::tokens;
use super::time_bar::{RULER, TimeBar};
use super::widgets::{self, icon_button};
use super::words::tr;
use egui::{PointerButton, Response, Ui};
use egui_phosphor::regular as icon;
use myrio_project::FileKind;
use myrio_runtime::Flicks;

pub struct Debugger {
    /// The seconds at the left edge, and how many are shown.
    from: f64,
    length: f64,
    scroll: f32,
    last_time: Flicks,
    test_name: String,
    invitation: String,
    refusal: Option<String>,
}

impl Default for Debugger {
    fn default() -> Self {
        let (from, scroll, last_time, test_name, invitation, refusal) = Default::default();
        Self { from, length: 10.0, scroll, last_time, test_name, invitation, refusal }
    }
}

impl Debugger {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::toolbar(ui, |ui| self.toolbar(ui, session));
        let Some(((_, (start, end)), now)) =
            session.running.timeline().zip(session.inspection.as_ref().map(|live| live.time))
        else {
            return widgets::empty(
                ui,
                "Press Play, or Live preview in the Graph panel. All that happens is recorded here, to scrub back through.",
            );
        };
        let has_moved = std::mem::replace(&mut self.last_time, now) != now && ui.ctx().dragged_id().is_none();
        if has_moved || now == end && !session.running.play().is_some_and(|play| play.is_paused) {
            self.from = self.from.clamp(now.seconds() - self.length * 0.9, now.seconds() - self.length * 0.02);
        }
        self.from = self.from.min(end.seconds()).max(start.seconds() - self.length * 0.02);
        let (bar, response) = TimeBar::allocate(ui, "Recording", self.from, self.from + self.length);
        let height = lanes::paint(ui, session, &bar, self.scroll, response.hover_pos());
        bar.paint_playhead(ui, now.seconds());
        self.navigate(ui, &bar, &response, height);
        if response.hovered() {
            session.hint = "Drag to wind the scene back; change a variable there to play on differently. Ctrl and the wheel zoom; the right button pans.";
        }
        let is_primary = response.dragged_by(PointerButton::Primary) || response.clicked();
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_primary) {
            session.seek(Flicks::from_seconds((bar.seconds(pointer.x) * 1000.0).round() / 1000.0));
            ui.ctx().request_repaint();
        }
    }

    fn navigate(&mut self, ui: &Ui, bar: &TimeBar, response: &Response, height: f32) {
        let (zoom, wheel) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
        let dragged = if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            response.drag_delta()
        } else {
            egui::Vec2::ZERO
        };
        if let Some(pointer) = response.hover_pos() {
            let (anchor, length) = (bar.seconds(pointer.x), (self.length / f64::from(zoom)).clamp(0.05, 1e5));
            (self.from, self.length) = (anchor - (anchor - self.from) * length / self.length, length);
            self.from -= self.length * f64::from((wheel.x + dragged.x) / bar.rect.width());
            self.scroll -= wheel.y + dragged.y;
        }
        let room = bar.rect.height() - RULER;
        self.scroll = self.scroll.min(height - room).max(0.0);
        if height > room {
            let thumb = bar.rect.top() + RULER + room * self.scroll / height;
            ui.painter().vline(bar.rect.right() - 3.0, thumb..=thumb + room * room / height, (3.0, tokens(ui).hover));
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session) {
        if let Some((is_paused, (start, end))) =
            session.running.play().map(|play| (play.is_paused, play.recording.span()))
        {
            icon_button(ui, icon::SKIP_BACK, "Go to the start", false).clicked().then(|| session.seek(start));
            icon_button(ui, icon::CARET_LEFT, "Back one tick", false).clicked().then(|| session.run(Command::StepBack));
            let (symbol, name) = if is_paused { (icon::PLAY, "Play on") } else { (icon::PAUSE, "Pause here") };
            icon_button(ui, symbol, name, false).clicked().then(|| session.run(Command::Pause));
            icon_button(ui, icon::CARET_RIGHT, "On one tick", false).clicked().then(|| session.run(Command::Step));
            icon_button(ui, icon::SKIP_FORWARD, "Go to the end", false).clicked().then(|| session.seek(end));
            if icon_button(ui, icon::ARROWS_OUT_LINE_HORIZONTAL, "Show the whole recording", false).clicked() {
                (self.from, self.length) = (f64::MIN, (end - start).seconds().max(1.0) * 1.15);
            }
            ui.separator();
        }
        if let Some(live) = session.live_graph() {
            let name =
                live.players.iter().find(|(id, _)| Some(id) == live.entity.as_ref()).map_or("", |(_, name)| name);
            let options = || live.players.iter().map(|(id, name)| (name.to_string(), id.clone())).collect();
            let ((list, chosen), time) = (widgets::of_width(ui, 130.0, |ui| pick(ui, name, options)), live.time);
            widgets::name_field(&list, "Watched entity");
            session.watched = chosen.or(session.watched.take());
            ui.weak(format!("{:.3} s", time.seconds()));
            session.is_before_an_edit().then(|| ui.colored_label(tokens(ui).warning, tr("Before the latest edit")));
        } else if session.inspection.is_some() {
            ui.weak(tr("Nothing here plays the open graph."));
        }
        widgets::right_side(ui, |ui| match session.running {
            Running::Attached(_) => {
                widgets::action(ui, icon::PLUGS, "Detach").clicked().then(|| session.running = Running::Nothing);
                if widgets::action(ui, icon::UPLOAD_SIMPLE, "Push all graphs")
                    .on_hover_text(tr("For a game that was exported before the latest edits"))
                    .clicked()
                {
                    session.push_edits(session.files_of(|kind| kind == FileKind::Graph).into_iter().collect());
                }
            }
            Running::Game(_) => self.test_menu(ui, session),
            _ => self.attach_menu(ui, session),
        });
    }

    fn test_menu(&mut self, ui: &mut Ui, session: &mut Session) {
        let button = widgets::action(ui, icon::CHECK_SQUARE, "Save as test");
        let advice = "Keeps the inputs and events up to this moment, for myrio test to replay.";
        if widgets::prompt(&button, advice, &mut self.test_name, "Name", "Make test", None) {
            let name = std::mem::take(&mut self.test_name);
            session.save_as_test(if name.trim().is_empty() { "recording" } else { &name });
            egui::Popup::close_all(ui.ctx());
        }
    }

    fn attach_menu(&mut self, ui: &mut Ui, session: &mut Session) {
        let button = widgets::action(ui, icon::PLUGS_CONNECTED, "Attach to a game");
        // The click that chose it from a menu would close it again.
        if !ui.input(|input| input.pointer.any_click()) && std::mem::take(&mut session.wants_attach) {
            egui::Popup::open_id(ui.ctx(), egui::Popup::default_response_id(&button));
        }
        let advice = "Start the game with myrio play --attach, and paste what it prints.";
        if widgets::prompt(
            &button,
            advice,
            &mut self.invitation,
            "127.0.0.1:PORT/TOKEN",
            "Attach",
            self.refusal.as_deref(),
        ) {
            self.refusal = session.attach(&self.invitation, ui.ctx()).err().map(|error| error.to_string());
            if self.refusal.is_none() {
                self.invitation.clear();
                egui::Popup::close_all(ui.ctx());
            }
        }
    }
}
