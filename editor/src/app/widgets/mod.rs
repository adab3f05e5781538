//! Small widgets that every panel shares.

mod row;

pub use row::Row;

use super::reader_names::label_contents;
use super::theme::{self, CORNER, GAP, ROW, tokens};
use super::words::{Words, tr};
use egui::accesskit::Role;
use egui::{Align, Align2, Button, Layout, Rect, Response, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;
use myrio_runtime::Name;
use std::{cell::RefCell, ops::RangeInclusive, rc::Rc};

/// What is being dragged from one panel to another.
#[derive(Clone, PartialEq)]
pub enum Dragged {
    Entity(Name),
    /// A file, a folder, or a clip inside a file.
    Asset(Name),
}

/// Gives a painted widget a name that tests and screen readers can find.
pub fn name_widget(response: &Response, name: impl Words) {
    let role = response.ctx.accesskit_node_builder(response.id, |node| node.role());
    match role {
        Some(Role::TextInput | Role::SpinButton | Role::ComboBox | Role::CheckBox) => name_field(response, name),
        _ => response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name.words())),
    }
}

/// Names all the room that `ui` has.
pub fn name_area(ui: &Ui, name: &str) {
    ui.interact(ui.max_rect(), ui.id().with("area"), Sense::empty())
        .widget_info(|| WidgetInfo::labeled(WidgetType::Panel, true, name));
}

/// The same for a text field, which keeps its role and its text.
pub fn name_field(response: &Response, name: impl Words) {
    name_field_by_id(&response.ctx, response.id, name);
}

/// For a [`finished_text`], which gives no response.
pub fn name_field_by_id(context: &egui::Context, id: egui::Id, name: impl Words) {
    context.accesskit_node_builder(id, |node| node.set_label(name.words()));
}

pub fn icon_button(ui: &mut Ui, symbol: &str, name: impl Words, is_on: bool) -> Response {
    let button = Button::selectable(is_on, RichText::new(symbol).font(theme::icon_font())).min_size(vec2(ROW, 22.0));
    let response = ui.add(button).on_hover_text(name.words());
    name_widget(&response, name);
    response
}

/// A button with an icon and a label, named by the label alone.
pub fn action(ui: &mut Ui, symbol: &str, label: impl Words) -> Response {
    let response = ui.button(format!("{symbol}  {}", label.words()));
    name_widget(&response, label);
    response
}

pub fn menu(ui: &mut Ui, symbol: &str, label: impl Words, contents: impl FnOnce(&mut Ui)) {
    egui::Popup::menu(&action(ui, symbol, label)).show(contents);
}

pub fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::Frame::new().inner_margin(egui::Margin::symmetric(6, 4)).show(ui, |ui| ui.horizontal(contents));
}

pub fn right_side<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// Says what to do next, in a panel with nothing to show.
pub fn empty(ui: &mut Ui, advice: impl Words) {
    ui.add_space((ui.available_height() * 0.25).min(48.0));
    egui::Frame::new().inner_margin(GAP * 2.0).show(ui, |ui| ui.vertical_centered(|ui| ui.weak(advice.words())));
}

/// A label in the aligned left column, and an editor for the rest of the line. Returns the label's response too.
pub fn property<T>(
    ui: &mut Ui,
    label: impl Words,
    tip: impl Words,
    is_marked: bool,
    editor: impl FnOnce(&mut Ui) -> T,
) -> (Response, T) {
    let (label, tip) = (label.words(), tip.words());
    let shown = ui.push_id(label, |ui| {
        ui.horizontal_top(|ui| {
            let sense = if label.is_empty() { Sense::hover() } else { Sense::CLICK };
            let (rect, response) =
                ui.allocate_exact_size(vec2((ui.available_width() * 0.3).clamp(70.0, 130.0), 22.0), sense);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, label));
            let color = if is_marked { tokens(ui).text } else { tokens(ui).weak };
            let mut text = egui::text::LayoutJob::simple_singleline(label.into(), theme::font(), color);
            text.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
            let galley = ui.painter().layout_job(text);
            let tip = if galley.elided { tr!("{label}. {tip}", label, tip) } else { tip.into() };
            ui.painter().galley(Align2::LEFT_CENTER.anchor_size(rect.left_center(), galley.size()).min, galley, color);
            let response = if tip.is_empty() { response } else { response.on_hover_text(tip) };
            let edited = ui.vertical(|ui| {
                label_contents(ui, &response);
                editor(ui)
            });
            (response, edited.inner)
        })
    });
    shown.inner.inner
}

/// A text field that gives its text only when typing ends, for names that other things follow.
pub fn finished_text(ui: &mut Ui, id: egui::Id, current: &str, width: f32) -> Option<String> {
    let mut text = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id)))
        .unwrap_or_else(|| current.into());
    let response =
        ui.add_sized([width, 22.0], egui::TextEdit::singleline(&mut text).id(id).vertical_align(Align::Center));
    let is_done = response.lost_focus() && text != current && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    is_done.then_some(text)
}

/// Focuses a [`finished_text`] with all of its text selected.
pub fn begin_typing(context: &egui::Context, id: egui::Id, current: &str) {
    let mut state = egui::text_edit::TextEditState::default();
    let ends = [0, current.chars().count()].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
    state.store(context, id);
    context.data_mut(|data| data.insert_temp(id, current.to_owned()));
    context.memory_mut(|memory| memory.request_focus(id));
}

pub fn text_field(ui: &mut Ui, text: &mut String, hint: &'static str, width: f32) -> Response {
    ui.add_sized([width, 22.0], egui::TextEdit::singleline(text).hint_text(tr(hint)).vertical_align(Align::Center))
}

/// It grows with its lines up to a height, and then scrolls.
pub fn text_box(ui: &mut Ui, text: &mut String) -> Response {
    let edit = egui::TextEdit::multiline(text).desired_rows(2).desired_width(f32::INFINITY);
    egui::ScrollArea::vertical().max_height(160.0).min_scrolled_height(160.0).show(ui, |ui| ui.add(edit)).inner
}

/// Chinese input methods type digits and punctuation at full width.
pub fn typed_number(text: &str) -> Option<f64> {
    let narrow = |letter| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        '。' => '.',
        '−' => '-',
        other => other,
    };
    let text: String = text.trim().chars().map(narrow).collect();
    text.trim_end_matches('%').parse().ok().filter(|number: &f64| number.is_finite())
}

/// Showing a number never changes it, even if it is out of range, and nor does leaving its rounded text as it was.
/// It is shown times `scale`.
fn scaled_number(value: &mut f64, range: RangeInclusive<f64>, speed: f64, scale: f64) -> egui::DragValue<'_> {
    let shown = Rc::new(RefCell::new(String::new()));
    let was_shown = shown.clone();
    let short = move |number: f64, decimals: RangeInclusive<usize>| {
        let text = format!("{:.*}", *decimals.end(), number * scale + 0.0);
        let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text };
        shown.replace(text.clone());
        text
    };
    let typed = move |text: &str| Some(typed_number(text).filter(|_| text.trim() != *was_shown.borrow())? / scale);
    let drag = egui::DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false);
    drag.speed(speed).max_decimals(3).custom_formatter(short).custom_parser(typed)
}

pub fn number(value: &mut f64, range: RangeInclusive<f64>, speed: f64) -> egui::DragValue<'_> {
    scaled_number(value, range, speed, 1.0)
}

/// Shown and typed as a percentage.
pub fn fraction_of_clip(value: &mut f64, range: RangeInclusive<f64>) -> egui::DragValue<'_> {
    scaled_number(value, range, 0.005, 100.0).suffix(tr("% of the clip"))
}

pub fn fill(ui: &mut Ui, widget: impl egui::Widget) -> Response {
    ui.add_sized([ui.available_width(), 22.0], widget)
}

/// Gives a widget that fills its line a line of this width.
pub fn of_width<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui_with_layout(vec2(width, 22.0), Layout::left_to_right(Align::Center), contents).inner
}

/// One line, filled from the right: first the buttons, then what takes the rest.
pub fn with_buttons<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        contents(ui)
    };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 22.0), Layout::right_to_left(Align::Min), row).inner
}

/// A popup under `button` that asks for one line of text. Returns whether it was given.
pub fn prompt(
    button: &Response,
    advice: &'static str,
    text: &mut String,
    hint: &'static str,
    verb: &'static str,
    refusal: Option<&str>,
) -> bool {
    let popup =
        egui::Popup::from_toggle_button_response(button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let contents = |ui: &mut Ui| {
        ui.set_width(360.0);
        ui.weak(advice.words());
        refusal.into_iter().for_each(|refusal| _ = ui.colored_label(tokens(ui).error, refusal));
        with_buttons(ui, |ui| {
            let is_clicked = ui.button(tr(verb)).clicked();
            let field = text_field(ui, text, hint, ui.available_width() - GAP / 2.0);
            (!field.has_focus() && !field.lost_focus()).then(|| field.request_focus());
            is_clicked || (field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)))
        })
    };
    popup.show(contents).is_some_and(|shown| shown.inner)
}

/// The first of 1, 2, 5, 10, 20… times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1e-9).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|step| *step >= least).unwrap_or(10.0 * power)
}

/// `Ease in` for `EaseIn`.
pub fn spaced(word: &str) -> String {
    let letter = |(index, letter): (usize, char)| {
        if index > 0 && letter.is_uppercase() { format!(" {}", letter.to_lowercase()) } else { letter.into() }
    };
    word.char_indices().map(letter).collect()
}

/// `Carry actor` for `carry_actor`.
pub fn sentence_case(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect::<String>().replace('_', " ")
}

pub fn component_symbol(name: &str) -> &'static str {
    match name {
        "Transform" => icon::ARROWS_OUT_CARDINAL,
        "Sprite" => icon::IMAGE,
        "Flipbook" => icon::FILM_STRIP,
        "Lottie" => icon::BEZIER_CURVE,
        "Text" => icon::TEXT_T,
        "Model" => icon::CUBE,
        "Camera" => icon::VIDEO_CAMERA,
        "Light" => icon::SUN,
        "Animator" => icon::FLOW_ARROW,
        "Terrain" => icon::MOUNTAINS,
        "Block" => icon::RECTANGLE_DASHED,
        "Detector" => icon::FLAG,
        "Parallax" => icon::WIND,
        "Body" => icon::BASKETBALL,
        "Collider" => icon::CUBE_TRANSPARENT,
        "Gravity" => icon::ARROW_FAT_LINES_DOWN,
        "Zone" => icon::BOUNDING_BOX,
        "Draggable" => icon::HAND_GRABBING,
        "Effect" => icon::MAGIC_WAND,
        "Mount" => icon::DEVICES,
        "Visibility" => icon::EYE,
        "Layer" => icon::STACK,
        "Group" => icon::SELECTION_ALL,
        "Shape" => icon::SHAPES,
        "Material" => icon::PAINT_BRUSH,
        "Environment" => icon::SUN_HORIZON,
        "Fog" => icon::CLOUD_FOG,
        "PlanarShadow" => icon::CIRCLE_HALF,
        "Attachment" | "Skeleton" => icon::BONE,
        "Anchor" => icon::ANCHOR_SIMPLE,
        "Follow" => icon::CHAT_CENTERED,
        "NineSlice" => icon::GRID_NINE,
        "Tiling" => icon::CHECKERBOARD,
        "Tappable" => icon::HAND_TAP,
        "Button" => icon::CURSOR_CLICK,
        "Particles" => icon::SPARKLE,
        _ if name.ends_with("Shader") => icon::SPARKLE,
        _ => icon::CODE,
    }
}

/// What is let go over `rect` in this frame. While something that it `accepts` hovers, it is outlined.
pub fn drop_target(ui: &Ui, rect: Rect, accepts: impl Fn(&Dragged) -> bool) -> Option<Dragged> {
    let is_over = ui
        .input(|input| input.pointer.interact_pos())
        .is_some_and(|pointer| rect.intersect(ui.clip_rect()).contains(pointer));
    let dragged = egui::DragAndDrop::payload::<Dragged>(ui.ctx()).filter(|dragged| is_over && accepts(dragged))?;
    ui.painter().rect_stroke(rect, CORNER, (1.5, tokens(ui).accent), egui::StrokeKind::Inside);
    ui.input(|input| input.pointer.any_released()).then(|| egui::DragAndDrop::clear_payload(ui.ctx()))?;
    Some(Dragged::clone(&dragged))
}

/// Lets a row be dragged, with its label following the pointer.
pub fn drag_source(response: &Response, label: &str, dragged: impl FnOnce() -> Dragged) {
    if response.drag_started_by(egui::PointerButton::Primary) {
        egui::DragAndDrop::set_payload(&response.ctx, dragged());
    }
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        let area = egui::Area::new("dragged".into())
            .order(egui::Order::Tooltip)
            .fixed_pos(pointer + vec2(14.0, 10.0))
            .interactable(false);
        area.show(&response.ctx, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| ui.add(egui::Label::new(label).extend()))
        });
    }
}

pub fn distance_to_line(point: egui::Pos2, line: &[egui::Pos2]) -> f32 {
    let to_segment = |ends: &[egui::Pos2]| {
        let along = ends[1] - ends[0];
        point.distance(ends[0] + along * ((point - ends[0]).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0))
    };
    line.windows(2).map(to_segment).fold(f32::INFINITY, f32::min)
}
