//! A state's clip on a time bar, with its events, ranges and markers.

use super::{CueLanes, LANES, Transport};
use crate::app::inspector::pick;
use crate::app::session::Session;
use crate::app::time_bar::TimeBar;
use crate::app::widgets::{self, icon_button};
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_runtime::Flicks;
use myrio_runtime::graph::{MachineDef, MotionDef, Repeat, StateDef};

#[derive(Default)]
pub struct ClipStrip {
    /// Which of a blend's clips is shown.
    chosen: usize,
    transport: Transport,
    cues: CueLanes,
}

fn to_the_millisecond(seconds: f64) -> Flicks {
    Flicks::from_seconds((seconds * 1000.0).round() / 1000.0)
}

impl ClipStrip {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, state: usize) -> Option<()> {
        let machine = session.graph.machine.clone();
        let clips = machine.states.get(state)?.motion.as_ref()?.clips();
        let path = *clips.get(self.chosen).or(clips.first())?;
        let old = session.cues_of(path)?;
        let mut clip = old.clone();
        widgets::toolbar(ui, |ui| {
            session.graph.strip_leads |= self.transport.button(ui);
            let options =
                || clips.iter().enumerate().map(|(index, clip)| (session.clip_title(clip).to_owned(), index)).collect();
            let (list, chosen) = widgets::of_width(ui, 170.0, |ui| pick(ui, session.clip_title(path), options));
            widgets::name_field(&list, "Shown clip");
            if let Some(chosen) = chosen {
                (self.chosen, session.graph.strip_leads, session.graph.detail) = (chosen, true, None);
            }
            ui.separator();
            for (lane, (_, label)) in LANES.into_iter().enumerate() {
                if widgets::action(ui, icon::PLUS, label).clicked() {
                    self.cues.to_add = Some((lane, self.transport.seconds));
                }
            }
            if icon_button(ui, icon::DIAMONDS_FOUR, "Open in the timeline", false).clicked() {
                session.open_clip(path);
            }
            widgets::right_side(ui, |ui| {
                ui.weak(tr!(
                    "{seconds} of {length} s",
                    seconds = format!("{:.3}", self.transport.seconds),
                    length = format!("{:.3}", clip.length.seconds())
                ))
            });
        });
        let length = clip.length.seconds();
        let (bar, scrubbed) = TimeBar::allocate(ui, "Clip strip", -length * 0.02, (length * 1.06).max(0.05));
        let played = (clip.played().0.seconds(), clip.played().1.seconds());
        self.cues.lay_out(ui, &bar, &scrubbed, [true; 3]);
        bar.shade_outside(ui, played);
        if scrubbed.hovered() {
            session.hint =
                "Drag to scrub. Double-click a lane to add to it. Drag an event, range or marker to move it.";
        }
        session.graph.strip_leads |= scrubbed.interact_pointer_pos().is_some();
        if let Some(time) = self.cues.edit(ui, session, &bar, (path, &mut clip), &to_the_millisecond) {
            (self.transport, session.graph.strip_leads) = (Transport::paused_at(time), true);
        }
        (clip != old).then(|| session.edit_cues(path, |cues| *cues = clip));
        let states = vec![StateDef {
            name: "Clip".into(),
            motion: Some(MotionDef::Clip(path.clone())),
            repeat: Repeat::Times(1),
            ..StateDef::default()
        }];
        let leads = session.graph.tree_of.is_none() || session.graph.strip_leads;
        let solo = leads.then(|| session.solo(MachineDef { states, ..MachineDef::default() })).flatten();
        self.transport.follow(ui, &bar, &scrubbed, played, solo.map(|(solo, _)| solo));
        Some(())
    }
}
