//! Above the keys: the clip, recording, the playhead, and what can be added.

use super::TimelinePanel;
use super::clip::OpenClip;
use crate::app::inspector::pick;
use crate::app::session::Session;
use crate::app::strip::LANES;
use crate::app::theme::tokens;
use crate::app::widgets::{self, component_symbol, icon_button};
use crate::app::words::{component_label, path_label, tr};
use egui::{Response, Ui};
use egui_phosphor::regular as icon;
use myrio_runtime::{Flicks, Name};

/// Returns the time that it is changed to.
pub fn time_field(ui: &mut Ui, name: &'static str, time: Flicks, latest: Flicks) -> Option<(Flicks, Response)> {
    let mut seconds = time.seconds();
    let response = ui.add_sized([64.0, 22.0], widgets::number(&mut seconds, 0.0..=latest.seconds(), 0.01).suffix(" s"));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::DragValue, true, tr(name)));
    let response = response.on_hover_text(tr(name));
    response.changed().then(|| (Flicks::from_seconds(seconds), response))
}

pub fn least_width(open: &OpenClip) -> f32 {
    match (&open.cues.source, open.pause > open.cues.played().0) {
        (None, _) => 620.0,
        (Some(_), false) => 745.0,
        (Some(_), true) => 855.0,
    }
}

impl TimelinePanel {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, open: &OpenClip) {
        ui.spacing_mut().item_spacing.x = 3.0;
        self.choose_clip(ui, session, open);
        ui.separator();
        ui.add_enabled_ui(session.timeline.posed.is_some(), |ui| record_button(ui, session));
        let timeline = &mut session.timeline;
        icon_button(ui, icon::CARET_LINE_LEFT, "Previous key", false).clicked().then(|| timeline.go_to_key(false));
        if timeline.transport.button(ui) && !timeline.transport.is_playing {
            timeline.go_to(timeline.grid.snap(timeline.transport.seconds));
        }
        icon_button(ui, icon::CARET_LINE_RIGHT, "Next key", false).clicked().then(|| timeline.go_to_key(true));
        if let Some((time, field)) = time_field(ui, "Playhead", timeline.time(), open.last_time()) {
            timeline.go_to(if field.dragged() { timeline.grid.snap(time.seconds()) } else { time });
        }
        ui.separator();
        widgets::menu(ui, icon::PLUS, "Add to clip", |ui| self.add_menu(ui, session));
        widgets::right_side(ui, |ui| played_fields(ui, session, open));
    }

    fn choose_clip(&mut self, ui: &mut Ui, session: &mut Session, open: &OpenClip) {
        let (title, host) = (session.clip_title(&open.path).to_owned(), session.timeline_host());
        let options = || {
            let mut clips = host.map(|host| session.clips_played_by(host)).unwrap_or_default();
            // Parts that were split off, which no state may play yet.
            let sources: Vec<_> = clips.iter().map(|clip| session.source_of(clip)).collect();
            let played: Vec<_> = clips.iter().map(|clip| session.playable(clip)).collect();
            let files = session.files_of(|kind| kind == myrio_project::FileKind::Clip).into_iter();
            clips.extend(files.filter(|file| !played.contains(file) && sources.contains(&session.source_of(file))));
            clips.into_iter().map(|clip| (session.clip_title(&clip).to_owned(), clip)).collect()
        };
        let (list, chosen) = widgets::of_width(ui, 130.0, |ui| pick(ui, &title, options));
        widgets::name_widget(&list.on_hover_text(&*open.file), "Open clip");
        if chosen.as_ref().is_some_and(|clip| *clip != open.path) {
            session.show_clip(host, chosen);
        }
        let button = ui.add_enabled_ui(host.is_some(), |ui| icon_button(ui, icon::FILE_PLUS, "New clip", false)).inner;
        let advice = "The clip gets a file in clips/, and a state in the graph.";
        if widgets::prompt(&button, advice, &mut self.new_name, "Name", "Make", None) {
            let name = std::mem::take(&mut self.new_name);
            let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Clip");
            session.timeline.host.clone().into_iter().for_each(|host| session.add_clip(&host, name));
            egui::Popup::close_all(ui.ctx());
        }
    }

    /// Events, and the fields of the selected entity.
    fn add_menu(&mut self, ui: &mut Ui, session: &mut Session) {
        let symbols = [icon::DIAMOND, icon::ARROWS_OUT_LINE_HORIZONTAL, icon::MAP_PIN_SIMPLE];
        for (lane, ((_, label), symbol)) in LANES.into_iter().zip(symbols).enumerate() {
            if widgets::action(ui, symbol, label).clicked() {
                self.cues.to_add = Some((lane, session.timeline.transport.seconds));
            }
        }
        let world = session.live.world();
        let entity = session.selected_entity().or(session.timeline_host());
        let Some((entity, id)) = entity.and_then(|entity| Some((entity, world.id(entity)?.clone()))) else { return };
        ui.separator();
        ui.weak(tr!("Fields of {name}", name = world.name(entity).unwrap_or(&Name::default())));
        let mut chosen = None;
        for table in world.components(entity).map(|component| world.registry().table(component)) {
            let fields = table.fields.iter().filter(|field| !field.hidden);
            let mut fields: Vec<_> =
                fields.map(|field| (&field.name, format!("{}.{}", table.name, field.name))).collect();
            fields.retain(|(_, path)| session.can_key(path));
            if !fields.is_empty() {
                let menu = ui.menu_button(
                    format!("{}  {}", component_symbol(&table.name), component_label(&table.name)),
                    |ui| {
                        for (name, path) in fields {
                            let button = ui.button(path_label(&table.name, name));
                            widgets::name_widget(&button, &tr!("Track of {path}", path));
                            chosen = button.clicked().then_some(path).or(chosen.take());
                        }
                    },
                );
                widgets::name_widget(&menu.response, &tr!("Fields of {name}", name = component_label(&table.name)));
            }
        }
        chosen.into_iter().for_each(|path| session.key_field(&id, &path, None));
    }
}

fn record_button(ui: &mut Ui, session: &mut Session) {
    let (tokens, is_on) = (tokens(ui), session.timeline.is_recording);
    let (fill, dot, text) = if is_on {
        (tokens.error, tokens.on_accent, tokens.on_accent)
    } else {
        (tokens.control, tokens.error, tokens.text)
    };
    let button = ui.add(
        egui::Button::new((
            egui::Atom::custom("dot".into(), egui::vec2(10.0, 10.0)),
            egui::RichText::new(tr("Record")).color(text),
        ))
        .fill(fill),
    );
    ui.painter().circle_filled(button.rect.left_center() + egui::vec2(11.0, 0.0), 4.5, dot);
    widgets::name_widget(&button, if is_on { "Stop recording" } else { "Record" });
    if button.on_hover_text(tr("While this is on, what you change gets a key at the playhead.")).clicked() {
        session.timeline.is_recording = !is_on;
        session.graph.select([]);
    }
}

/// From the right: the length or, for a clip of a model, its window and the ways to cut it.
fn played_fields(ui: &mut Ui, session: &mut Session, open: &OpenClip) {
    let ((begin, end), grid) = (open.cues.played(), session.timeline.grid);
    let settled = |(time, field): (Flicks, Response)| if field.dragged() { grid.snap(time.seconds()) } else { time };
    if open.cues.source.is_none() {
        let length = time_field(ui, "Clip length", end, open.last_time()).map(settled);
        length.into_iter().for_each(|length| session.set_played(begin, length));
        ui.weak(tr("Length"));
        return;
    }
    let new_end =
        time_field(ui, "Clip end", end, open.last_time()).map(settled).map_or(end, |end| end.min(open.last_time()));
    ui.weak(tr("End"));
    let new_begin = time_field(ui, "Clip begin", begin, open.last_time()).map_or(begin, settled);
    ui.weak(tr("Begin"));
    ui.separator();
    (new_begin < new_end && (new_begin, new_end) != (begin, end)).then(|| session.set_played(new_begin, new_end));
    let can_split = begin < session.timeline.time() && session.timeline.time() < end;
    let split =
        ui.add_enabled_ui(can_split, |ui| icon_button(ui, icon::SCISSORS, "Split at the playhead", false)).inner;
    split
        .on_disabled_hover_text(tr("Put the playhead inside the clip to split it there."))
        .clicked()
        .then(|| session.split_at_playhead());
    if begin < open.pause && open.pause < end {
        let tip = tr!(
            "Nothing moves for the first {seconds} s of this clip.",
            seconds = format!("{:.3}", open.pause.seconds())
        );
        if widgets::action(ui, icon::WARNING, "Trim the pause").on_hover_text(tip).clicked() {
            session.set_played(open.pause, end);
        }
    }
}
