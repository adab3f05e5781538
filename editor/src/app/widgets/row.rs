//! One line of a tree or list.

use super::name_widget;
use crate::app::theme::{self, CORNER, ROW, tokens};
use crate::app::words::{Verbatim, tr};
use egui::{Align2, Color32, Rect, Response, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

pub struct Row<'a> {
    pub symbol: &'a str,
    pub label: &'a str,
    pub depth: usize,
    /// `None` for a row without children.
    pub is_open: Option<bool>,
    pub is_selected: bool,
    /// Leaves no room for a caret, in a list that has no children.
    pub is_flush: bool,
    pub is_faint: bool,
    pub tint: Option<Color32>,
    /// Lets a long label take several lines, which end this far from the right.
    pub wrap_margin: Option<f32>,
}

pub struct ShownRow {
    pub response: Response,
    pub symbol_rect: Rect,
    pub toggled: bool,
}

impl<'a> Row<'a> {
    pub fn new(symbol: &'a str, label: &'a str) -> Self {
        Self {
            symbol,
            label,
            depth: 0,
            is_open: None,
            is_selected: false,
            is_flush: false,
            is_faint: false,
            tint: None,
            wrap_margin: None,
        }
    }

    pub fn show(self, ui: &mut Ui, key: impl std::hash::Hash + std::fmt::Debug) -> ShownRow {
        let width = ui.available_width();
        let indent = if self.is_flush { -12.0 } else { 4.0 } + (self.depth as f32 * 14.0).min(width * 0.6);
        let color = if self.is_faint { tokens(ui).weak } else { tokens(ui).text };
        let room = self.wrap_margin.map_or(f32::INFINITY, |margin| width - indent - 41.0 - margin);
        let mut text = egui::text::LayoutJob::simple(self.label.into(), theme::font(), color, room);
        text.wrap.max_rows = if self.wrap_margin.is_some() { 6 } else { 1 };
        let text = ui.painter().layout_job(text);
        let line_height = text.size().y / text.rows.len().max(1) as f32;
        let (_, rect) = ui.allocate_space(vec2(width, ROW + (text.size().y - line_height).round()));
        let response = ui.interact(rect, ui.id().with(key), Sense::CLICK | Sense::DRAG);
        name_widget(&response, Verbatim(self.label));
        let (tokens, painter) = (tokens(ui), ui.painter_at(rect));
        if self.is_selected || response.hovered() {
            painter.rect_filled(
                rect.shrink2(vec2(3.0, 1.0)),
                CORNER,
                if self.is_selected { tokens.selected } else { tokens.control },
            );
        }
        let cell = |offset: f32| Rect::from_center_size(rect.min + vec2(indent + offset, ROW / 2.0), vec2(18.0, 18.0));
        let toggled = self.is_open.is_some_and(|is_open| {
            let caret = if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
            painter.text(cell(9.0).center(), Align2::CENTER_CENTER, caret, theme::font(), tokens.weak);
            let toggle = ui.interact(cell(9.0), response.id.with("toggle"), Sense::CLICK);
            name_widget(&toggle, &tr!("Expand {name}", name = self.label));
            toggle.clicked()
        });
        painter.text(
            cell(27.0).center(),
            Align2::CENTER_CENTER,
            self.symbol,
            theme::icon_font(),
            self.tint.unwrap_or(tokens.weak),
        );
        painter.galley(cell(41.0).center() - vec2(0.0, line_height / 2.0), text, color);
        ShownRow { response, symbol_rect: cell(27.0), toggled }
    }
}
