//! A clip's selected event, range or marker.

use super::actions::{self, Owner};
use super::{heading, name_field};
use crate::app::graph::Cue;
use crate::app::problems;
use crate::app::session::Session;
use crate::app::widgets::{self, property};
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_runtime::{Flicks, Name, place};

pub fn show(ui: &mut Ui, session: &mut Session, path: &Name, cue: Cue) {
    let Some(old) = session.cues_of(path) else { return };
    let mut clip = old.clone();
    let (list, row, title, tip, name, times) = match cue {
        Cue::Event(row) if let Some(event) = clip.events.get_mut(row) => (
            "events",
            row,
            "Clip event",
            "Scripts and the host hear it by this name.",
            &mut event.name,
            vec![("Time", &mut event.time)],
        ),
        Cue::Range(row) if let Some((begin, end, name)) = clip.ranges.get_mut(row) => (
            "ranges",
            row,
            "Event range",
            "It reports begin and end, and ends early if the state is left.",
            name,
            vec![("Begin", begin), ("End", end)],
        ),
        Cue::Marker(row) if let Some((time, name)) = clip.markers.get_mut(row) => (
            "markers",
            row,
            "Marker",
            "Clips in a blend keep markers of the same name, such as footfalls, in step.",
            name,
            vec![("Time", time)],
        ),
        _ => return session.graph.detail = None,
    };
    heading(
        ui,
        icon::FILM_STRIP,
        &tr!("{title} of {clip}", title = tr(title), clip = session.clip_title(path)),
        tip,
        |_| {},
    );
    name_field(ui, session, name, tip).into_iter().for_each(|typed| *name = typed.trim().into());
    for (label, time) in times {
        let mut seconds = time.seconds();
        let field = widgets::number(&mut seconds, 0.0..=old.length.seconds(), 0.002).suffix(" s");
        if property(ui, label, "", true, |ui| widgets::fill(ui, field).changed()).1 {
            *time = Flicks::from_seconds(seconds);
        }
    }
    if let Cue::Event(row) = cue {
        actions::show(ui, session, "Actions", Owner::Graph, &mut clip.events[row].actions);
    }
    session.checker.within(&session.playable(path), &place![list, row]).for_each(|fault| problems::inline(ui, fault));
    (clip != old).then(|| session.edit_cues(path, |cues| *cues = clip));
}
