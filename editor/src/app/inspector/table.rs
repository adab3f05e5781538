//! A data table: its cells in a grid, and beside them the settings of a column or the items of one cell.

use super::value::ValueEditor;
use super::{heading, pick};
use crate::app::problems;
use crate::app::session::Session;
use crate::app::theme::{GAP, ROW, tokens};
use crate::app::widgets::{self, action, icon_button, property};
use crate::app::words::{tr, tr_in};
use egui::{Align, Button, Frame, Layout, Panel, Rect, Response, Sense, Ui, UiBuilder, pos2, vec2};
use egui_phosphor::regular as icon;
use myrio_project::ops::{DataEdits, title_of};
use myrio_project::read::column_kinds;
use myrio_runtime::{Field, Kind, Name, Table, Value, place};
use std::ops::Range;

const LINE: f32 = ROW + 2.0;
const NUMBER_WIDTH: f32 = 52.0;

/// What the side pane shows.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Column(usize),
    Cell { row: usize, column: usize },
}

#[derive(Clone, Copy, PartialEq)]
enum Held {
    Row(usize),
    Column(usize),
}

struct Sheet<'a> {
    session: &'a mut Session,
    file: &'a Name,
    columns: Vec<Field>,
    detail: Option<Detail>,
}

pub fn show(ui: &mut Ui, session: &mut Session, file: &Name) {
    if session.project.document(file).is_none() {
        let failure = session.project.failure(file).map(ToString::to_string);
        return widgets::empty(ui, &failure.unwrap_or_else(|| tr!("There is no {file}.", file)));
    }
    ui.push_id(file, |ui| {
        let memory = ui.id().with("detail");
        let mut sheet =
            Sheet { session, file, columns: Vec::new(), detail: ui.data(|data| data.get_temp(memory)).flatten() };
        let has_added = sheet.toolbar(ui);
        sheet.columns = sheet.edits().columns();
        sheet.side_pane(ui);
        sheet.columns = sheet.edits().columns();
        sheet.grid(ui, has_added);
        ui.data_mut(|data| data.insert_temp(memory, sheet.detail));
    });
}

fn width_of(kind: &Kind) -> f32 {
    match kind {
        Kind::Bool | Kind::Integer | Kind::Number => 104.0,
        Kind::Choice(_) | Kind::Vec2 => 128.0,
        _ => 176.0,
    }
}

fn within(ui: &mut Ui, rect: Rect, key: impl std::hash::Hash + std::fmt::Debug) -> Ui {
    // By key alone, so that a field keeps its focus while rows scroll past.
    let builder = UiBuilder::new().id(ui.id().with(key)).max_rect(rect.shrink(2.0));
    let mut inside = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    inside.shrink_clip_rect(rect);
    inside
}

/// A row's number or a column's name, which can be dragged onto another. Also returns what was dropped on it.
fn handle(ui: &mut Ui, text: &str, name: &String, held: Held, is_selected: bool) -> (Response, Option<Held>) {
    let response =
        widgets::fill(ui, Button::selectable(is_selected, text).truncate().sense(Sense::CLICK | Sense::DRAG));
    widgets::name_widget(&response, name);
    response.dnd_set_drag_payload(held);
    let fits = |other: &Held| std::mem::discriminant(other) == std::mem::discriminant(&held);
    if response.dnd_hover_payload::<Held>().is_some_and(|other| fits(&other)) {
        ui.painter().rect_stroke(response.rect, 4, (1.5, tokens(ui).accent), egui::StrokeKind::Inside);
    }
    let dropped = response.dnd_release_payload::<Held>().map(|other| *other).filter(fits);
    (response, dropped)
}

fn offers(ui: &mut Ui, is_possible: bool, symbol: &str, label: &'static str) -> bool {
    ui.add_enabled_ui(is_possible, |ui| action(ui, symbol, label)).inner.clicked()
}

impl Sheet<'_> {
    fn edits(&mut self) -> DataEdits<'_> {
        DataEdits { project: &mut self.session.project, file: self.file }
    }

    fn attempt(&mut self, edit: impl FnOnce(&mut DataEdits) -> myrio_project::Result<()>) {
        self.session.attempt(|session| edit(&mut DataEdits { project: &mut session.project, file: self.file }));
    }

    /// Returns whether a row was added.
    fn toolbar(&mut self, ui: &mut Ui) -> bool {
        let (count, mut has_added) = (self.edits().row_count(), false);
        widgets::toolbar(ui, |ui| {
            ui.label(title_of(self.file));
            has_added = action(ui, icon::PLUS, "Add row").clicked();
            if action(ui, icon::PLUS, "Add column").clicked() {
                self.detail = Some(Detail::Column(self.edits().add_column()));
            }
            ui.weak(tr!("Rows: {count}", count));
        });
        has_added.then(|| self.edits().add_row(count));
        self.session.checker.within(self.file, &place![]).take(3).for_each(|fault| problems::inline(ui, fault));
        has_added
    }

    fn grid(&mut self, ui: &mut Ui, shows_end: bool) {
        let mut edges = vec![NUMBER_WIDTH];
        self.columns.iter().for_each(|column| edges.push(edges[edges.len() - 1] + width_of(&column.kind)));
        egui::ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, seen| {
            let count = self.edits().row_count();
            let (_, whole) = ui.allocate_space(vec2(edges[edges.len() - 1], LINE * (count + 1) as f32));
            if shows_end {
                ui.scroll_to_rect(Rect::from_min_size(whole.left_bottom(), vec2(1.0, 1.0)), None);
            }
            let first = edges.partition_point(|edge| *edge <= seen.left()).saturating_sub(1);
            let columns = first..edges.partition_point(|edge| *edge < seen.right()).min(self.columns.len());
            let cell = |column: usize, top: f32| {
                Rect::from_min_max(pos2(edges[column], top), pos2(edges[column + 1], top + LINE))
                    .translate(whole.min.to_vec2())
            };
            let header = Rect::from_min_size(whole.min + seen.min.to_vec2(), vec2(seen.width(), LINE));
            let mut body = ui.new_child(UiBuilder::new().id_salt("rows"));
            body.shrink_clip_rect(Rect::everything_below(header.bottom()));
            let rows = (seen.top() / LINE) as usize..((seen.bottom() / LINE) as usize).min(count);
            self.rows(&mut body, whole, rows, columns.clone(), cell);
            ui.painter().rect_filled(header, 0, tokens(ui).bar);
            columns.for_each(|column| self.header(&mut within(ui, cell(column, seen.top()), column), column));
            if count == 0 {
                widgets::empty(ui, "Add a row. Click a column's name to rename it or change its kind.");
            }
        });
    }

    fn rows(
        &mut self,
        ui: &mut Ui,
        whole: Rect,
        rows: Range<usize>,
        columns: Range<usize>,
        cell: impl Fn(usize, f32) -> Rect,
    ) {
        for row in rows {
            let top = LINE * (row + 1) as f32;
            let number = Rect::from_min_size(whole.min + vec2(0.0, top), vec2(NUMBER_WIDTH, LINE));
            ui.painter().hline(whole.x_range(), number.bottom(), (1.0, tokens(ui).line));
            self.row_number(&mut within(ui, number, row), row);
            columns
                .clone()
                .for_each(|column| self.cell(&mut within(ui, cell(column, top), (row, column)), row, column));
        }
    }

    fn header(&mut self, ui: &mut Ui, index: usize) {
        let (column, own) = (&self.columns[index], Some(Detail::Column(index)));
        let (response, dropped) = handle(
            ui,
            &column.name,
            &tr!("Column {name}", name = column.name),
            Held::Column(index),
            self.detail == own,
        );
        let tip =
            if column.doc.is_empty() { tr("Click to change the column, or drag to move it") } else { &column.doc };
        if response.on_hover_text(tip).clicked() {
            self.detail = own.filter(|_| self.detail != own);
        }
        if let Some(Held::Column(from)) = dropped {
            self.edits().move_column(from, index);
            self.detail = None;
        }
    }

    fn row_number(&mut self, ui: &mut Ui, row: usize) {
        let (response, dropped) =
            handle(ui, &(row + 1).to_string(), &tr!("Row {number}", number = row + 1), Held::Row(row), false);
        let revision = |sheet: &Self| sheet.session.project.document(sheet.file).map(|document| document.revision());
        let before = revision(self);
        let mut edits = self.edits();
        if let Some(Held::Row(from)) = dropped {
            edits.move_row(from, row);
        }
        egui::Popup::menu(&response.on_hover_text(tr("Drag to move the row, or click for more"))).show(|ui| {
            offers(ui, true, icon::PLUS, "Insert row above").then(|| edits.add_row(row));
            offers(ui, true, icon::COPY, "Duplicate row").then(|| edits.duplicate_row(row));
            offers(ui, row > 0, icon::ARROW_UP, "Move row up").then(|| edits.move_row(row, row - 1));
            offers(ui, row + 1 < edits.row_count(), icon::ARROW_DOWN, "Move row down")
                .then(|| edits.move_row(row, row + 1));
            offers(ui, true, icon::TRASH, "Remove row").then(|| edits.remove_row(row));
        });
        // The open cell may be another row's now.
        self.detail = self.detail.filter(|detail| revision(self) == before || matches!(detail, Detail::Column(_)));
    }

    fn cell(&mut self, ui: &mut Ui, row: usize, column: usize) {
        let field = self.columns[column].clone();
        let name = tr!("{name} of row {number}", name = field.name, number = row + 1);
        if !matches!(field.kind, Kind::List(_) | Kind::Record(_)) {
            let area = ui.interact(ui.max_rect(), ui.id().with("cell"), Sense::hover());
            area.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &name));
            if field.kind == Kind::Bool {
                ui.add_space((ui.available_width() - ui.spacing().icon_width) / 2.0);
            }
            return self.edit_cell(ui, row, column);
        }
        let own = Some(Detail::Cell { row, column });
        let summary = match self.edits().cell(row, &field) {
            Value::List(items) => tr!("Items: {count}", count = items.len()),
            record => record.to_string(),
        };
        let response = widgets::fill(ui, Button::new(summary).selected(self.detail == own).truncate());
        widgets::name_widget(&response, &name);
        self.detail = if response.clicked() { own } else { self.detail };
    }

    fn edit_cell(&mut self, ui: &mut Ui, row: usize, column: usize) {
        let field = self.columns[column].clone();
        let old = self.edits().cell(row, &field);
        let mut value = old.clone();
        ValueEditor { session: self.session, field: &field }.edit(ui, &field.kind, &mut value);
        if value != old {
            self.attempt(|edits| edits.set_cell(row, column, value));
        }
    }

    fn side_pane(&mut self, ui: &mut Ui) {
        let (rows, columns) = (self.edits().row_count(), self.columns.len());
        self.detail = self.detail.filter(|detail| match *detail {
            Detail::Column(column) => column < columns,
            Detail::Cell { row, column } => row < rows && column < columns,
        });
        let Some(detail) = self.detail else { return };
        let pane = Panel::right(ui.id().with("pane"))
            .default_size(300.0)
            .min_size(240.0)
            .frame(Frame::new().inner_margin(GAP));
        pane.show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match detail {
                Detail::Column(column) => _ = ui.push_id(column, |ui| self.column_settings(ui, column)),
                Detail::Cell { row, column } => {
                    let title = tr!("{name} of row {number}", name = self.columns[column].name, number = row + 1);
                    heading(ui, icon::LIST_BULLETS, &title, "", |ui| self.close_button(ui));
                    ui.push_id((row, column), |ui| self.edit_cell(ui, row, column));
                }
            });
        });
    }

    fn close_button(&mut self, ui: &mut Ui) {
        self.detail = self.detail.filter(|_| !icon_button(ui, icon::X, "Close details", false).clicked());
    }

    fn column_settings(&mut self, ui: &mut Ui, index: usize) {
        let mut moves_to = None;
        heading(ui, icon::COLUMNS, "Column", "", |ui| {
            self.close_button(ui);
            if icon_button(ui, icon::TRASH, "Remove column", false).clicked() {
                self.attempt(|edits| edits.remove_column(index));
                self.detail = None;
            }
            let later = Some(index + 1).filter(|later| *later < self.columns.len());
            for (symbol, label, to) in [
                (icon::ARROW_RIGHT, "Move column right", later),
                (icon::ARROW_LEFT, "Move column left", index.checked_sub(1)),
            ] {
                if ui.add_enabled_ui(to.is_some(), |ui| icon_button(ui, symbol, label, false)).inner.clicked() {
                    moves_to = to;
                }
            }
        });
        let mut column = self.columns[index].clone();
        describe_field(ui, self.session, &mut column);
        if column != self.columns[index] {
            self.attempt(|edits| edits.set_column(index, column));
        }
        if let Some(to) = moves_to {
            self.edits().move_column(index, to);
            self.detail = Some(Detail::Column(to));
        }
    }
}

fn typed(ui: &mut Ui, label: &'static str, tip: &'static str, current: &str) -> Option<String> {
    let field = |ui: &mut Ui| widgets::finished_text(ui, ui.id().with("text"), current, ui.available_width());
    property(ui, label, tip, true, field).1.map(|text| text.trim().to_owned())
}

fn describe_field(ui: &mut Ui, session: &mut Session, field: &mut Field) {
    let name = typed(ui, "Name", "Scripts read a cell by this name.", &field.name);
    name.into_iter().for_each(|name| field.name = name.replace(' ', "_").into());
    let (mut item, mut is_list) = match &field.kind {
        Kind::List(item) => (Kind::clone(item), true),
        other => (other.clone(), false),
    };
    choose_kind(ui, &mut item);
    property(ui, "List", "Whether a cell holds any number of these.", true, |ui| ui.checkbox(&mut is_list, ""));
    if matches!(item, Kind::Number | Kind::Integer | Kind::Vec2 | Kind::Vec3) {
        for (label, bound) in [("Least", &mut field.min), ("Most", &mut field.max)] {
            let current = bound.map(|bound| bound.to_string()).unwrap_or_default();
            if let Some(text) = typed(ui, label, "Leave it empty for no bound.", &current) {
                *bound =
                    text.parse().ok().filter(|bound: &f64| bound.is_finite()).or(bound.filter(|_| !text.is_empty()));
            }
        }
        typed(ui, "Unit", "", &field.unit).into_iter().for_each(|unit| field.unit = unit);
    }
    typed(ui, "Tooltip", "", &field.doc).into_iter().for_each(|doc| field.doc = doc);
    let mut default = field.default.clone();
    property(ui, "Default", "For the cells that were never set.", true, |ui| {
        ValueEditor { session, field }.edit(ui, &field.kind, &mut default)
    });
    (field.default, field.kind) = (default, if is_list { Kind::List(item.into()) } else { item });
}

fn choice_of<'a>(names: impl Iterator<Item = &'a str>) -> Kind {
    Kind::Choice(names.map(|name| Table { name: name.into(), doc: String::new(), fields: Vec::new() }).collect())
}

fn choose_kind(ui: &mut Ui, kind: &mut Kind) {
    let kinds = || column_kinds().into_iter().chain([("Choice", choice_of(["First", "Second"].into_iter()))]);
    let current = match kind {
        Kind::Choice(_) => "Choice",
        Kind::Record(_) => "Record",
        Kind::List(_) => "List",
        _ => kinds().find(|(_, known)| known == kind).map_or("Unknown", |(word, _)| word),
    };
    let options = || kinds().map(|(word, kind)| (tr_in("kind", word).to_owned(), (word, kind))).collect();
    let tip = "Cells that cannot be converted go back to the default.";
    if let Some((_, chosen)) = property(ui, "Kind", tip, true, |ui| pick(ui, tr_in("kind", current), options).1)
        .1
        .filter(|(word, _)| *word != current)
    {
        *kind = chosen;
    }
    let Kind::Choice(options) = kind else { return };
    let listed = options.iter().map(|option| &*option.name).collect::<Vec<_>>().join(", ");
    let Some(text) = typed(ui, "Options", "With commas between them.", &listed) else { return };
    let names: Vec<_> = text.split([',', '，', '、']).map(str::trim).filter(|name| !name.is_empty()).collect();
    if !names.is_empty() {
        *kind = choice_of(names.into_iter());
    }
}
