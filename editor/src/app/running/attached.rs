//! A game in another process, which can be watched and edited but not wound back.

use super::Running;
use crate::app::session::Session;
use crate::app::words::tr;
use myrio_attach::{Attachment, Inspection, Watch};
use myrio_runtime::recording::Timeline;
use myrio_runtime::{Flicks, Note};

const TIMELINE_BYTES: usize = 64 << 20;

pub struct Attached {
    pub link: Attachment,
    pub timeline: Timeline,
    pub span: (Flicks, Flicks),
    latest: Option<Inspection>,
}

impl Attached {
    /// The game tells only of changes, so an entity's lanes begin with what it is doing when it is first seen.
    fn begin_lanes(&mut self, inspection: &Inspection) {
        let Some(id) = &inspection.entity else { return };
        let is_blank = |layer: usize| self.timeline.lanes(id).is_none_or(|lanes| !lanes.layers.contains_key(&layer));
        let blank = inspection.layers.iter().filter(|status| is_blank(status.layer));
        let note = |status: &myrio_runtime::graph::LayerStatus| Note::Entered {
            layer: status.layer,
            state: status.current.name.clone(),
            fade: None,
        };
        self.timeline.add(blank.map(|status| (inspection.time, id.clone(), note(status))).collect(), &[]);
    }
}

impl Session {
    pub fn attach(&mut self, invitation: &str, context: &egui::Context) -> std::io::Result<()> {
        let context = context.clone();
        let link = Attachment::connect(invitation, move || context.request_repaint())?;
        let (timeline, span, latest) = Default::default();
        self.begin(Running::Attached(Attached { link, timeline, span, latest }.into()));
        self.say(tr("Attached. Edits to graphs and clips are pushed to the game as you make them"));
        Ok(())
    }

    pub(super) fn listen(&mut self, watch: Watch) -> Option<Inspection> {
        let Running::Attached(attached) = &mut self.running else { return None };
        attached.link.watch(watch);
        let Some(reports) = attached.link.receive() else {
            self.running = Running::Nothing;
            self.warn(tr("The game has gone"));
            return None;
        };
        let (mut events, mut complaints) = (Vec::new(), Vec::new());
        for report in reports {
            let now = report.inspection.time;
            if attached.latest.is_none() || now < attached.span.1 {
                (attached.timeline, attached.span.0) = (Timeline::default(), now);
            }
            attached.timeline.add(report.notes, &report.events);
            attached.begin_lanes(&report.inspection);
            if attached.timeline.bytes() > TIMELINE_BYTES {
                attached.span.0 = attached.span.0 + Flicks((now - attached.span.0).0 / 4);
                attached.timeline.forget_before(attached.span.0);
            }
            (attached.span.1, attached.latest) = (now, Some(report.inspection));
            events.extend(report.events);
            complaints.extend(report.complaints);
        }
        let latest = attached.latest.clone();
        self.log_events(events);
        complaints.into_iter().for_each(|complaint| self.warn(tr!("The game says: {complaint}", complaint)));
        latest
    }
}
