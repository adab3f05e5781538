//! The list of a graph's layers.

use super::Detail;
use crate::app::session::Session;
use crate::app::theme::{self, tokens};
use crate::app::widgets::{self, Row, icon_button};
use crate::app::words::tr;
use egui::{Align2, Ui, vec2};
use egui_phosphor::regular as icon;

fn open(session: &mut Session, layer: usize) {
    session.sync();
    session.graph.go(&session.project, layer, Vec::new());
    session.graph.detail = Some(Detail::Layer);
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        ui.weak(tr("Layers"));
        if widgets::right_side(ui, |ui| icon_button(ui, icon::PLUS, "Add layer", false).clicked()) {
            let layer = session.layer_edits(|edits| edits.add_layer());
            open(session, layer);
            session.wants_rename = true;
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, layer) in session.graph.root.clone().layers.iter().enumerate() {
            let row = Row {
                is_selected: index == session.graph.layer,
                is_flush: true,
                ..Row::new(icon::STACK_SIMPLE, &layer.name)
            }
            .show(ui, ("layer", index));
            let live = session.live_graph().and_then(|live| live.layers.iter().find(|status| status.layer == index));
            let weight = live.map_or(layer.weight, |status| status.weight);
            if weight < 1.0 {
                let (place, text) =
                    (row.response.rect.right_center() - vec2(8.0, 0.0), format!("{:.0}%", weight * 100.0));
                ui.painter().text(place, Align2::RIGHT_CENTER, text, theme::small_font(), tokens(ui).weak);
            }
            row.response.clicked().then(|| open(session, index));
        }
    });
}
