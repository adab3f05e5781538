//! Shows and edits what is selected: an entity or a part of a graph, or else the project's settings.

mod actions;
mod bundles;
mod cue;
mod detector;
mod entity;
mod layer;
mod link;
pub mod material;
mod overrides;
mod project;
mod skeleton;
mod state;
pub mod table;
mod value;

use super::graph::Detail;
use super::problems;
use super::session::Session;
use super::theme::{GAP, tokens};
use super::widgets::{self, Dragged, property};
use super::words::{Words, tr, tr_in};
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use myrio_project::ops::{Comment, Part};
use myrio_runtime::Name;
use myrio_runtime::graph::ANY_STATE;

/// `blend_space` draws that of the open blend tree, which goes at the top.
pub fn show(ui: &mut Ui, session: &mut Session, blend_space: impl FnOnce(&mut Ui, &mut Session)) {
    let view = &session.graph;
    // Text that is being typed belongs to one thing, and must not be taken for the next one's.
    let subject = egui::Id::new((
        &view.location,
        &view.selection,
        format!("{:?}", view.detail),
        session.selected.as_ref().filter(|_| !view.has_focus()),
        session.also_selected.len(),
    ));
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(GAP).show(ui, |ui| {
            if session.graph.tree_of.is_some() && session.graph.detail.is_none() {
                ui.push_id("blend space", |ui| blend_space(ui, session));
                session.sync();
            }
            ui.scope_builder(egui::UiBuilder::new().id(subject), |ui| selection(ui, session));
        });
    });
}

fn selection(ui: &mut Ui, session: &mut Session) {
    match (session.graph.detail.clone(), &session.graph.selection.clone()[..], session.selected.clone()) {
        (Some(Detail::Layer), ..) => layer::show(ui, session),
        (Some(Detail::Cue(clip, cue)), ..) => cue::show(ui, session, &clip, cue),
        (_, [Part::State(index)], _) => state::show(ui, session, *index),
        (_, [Part::Link(index)], _) => link::show(ui, session, *index),
        (_, [Part::Comment(index)], _) => comment(ui, session, *index),
        (_, [Part::AnyState], _) => {
            heading(ui, icon::ASTERISK, "Any state", "", |_| {});
            ui.weak(tr("Its links leave every state here, and are tried before the states' own."));
            link::links_from(ui, session, ANY_STATE);
        }
        (_, [], Some(id)) => entity::show(ui, session, &id),
        (_, [], None) => project::settings(ui, session),
        (_, several, _) => {
            let advice = tr("Drag one to move them all, or drag from one's dot for a link that leaves them all.");
            widgets::empty(ui, &tr!("{count} selected. {advice}", count = several.len(), advice));
        }
    }
}

fn comment(ui: &mut Ui, session: &mut Session, index: usize) {
    let Some(old) = session.graph.layout.comments.get(index).cloned() else { return };
    heading(ui, icon::NOTE, "Comment", "Dragging its title moves the states in it too.", |_| {});
    let mut text = old.text.to_string();
    let field = ui.add(
        egui::TextEdit::multiline(&mut text)
            .desired_width(f32::INFINITY)
            .hint_text(tr("What this part of the graph is for")),
    );
    std::mem::take(&mut session.wants_rename).then(|| field.request_focus());
    field.changed().then(|| session.graph_edits().set_comment(index, &Comment { text: text.into(), ..old }));
}

/// Returns the new name once it has been typed.
fn name_field(ui: &mut Ui, session: &mut Session, name: &str, tip: &'static str) -> Option<String> {
    let (_, typed) = property(ui, "Name", tip, true, |ui| {
        std::mem::take(&mut session.wants_rename).then(|| widgets::begin_typing(ui.ctx(), ui.id().with("name"), name));
        widgets::finished_text(ui, ui.id().with("name"), name, ui.available_width())
    });
    typed
}

fn list_problems(ui: &mut Ui, session: &Session, list: &str, index: usize) {
    let location = &session.graph.location;
    session
        .checker
        .within(&location.file, &location.place_of(list, index))
        .take(20)
        .for_each(|fault| problems::inline(ui, fault));
}

/// Returns the choice, if one was made. It is no clip only if that `may_be_none`.
pub fn pick_clip(
    ui: &mut Ui,
    session: &mut Session,
    current: Option<&Name>,
    may_be_none: bool,
) -> Option<Option<Name>> {
    let title = current.map_or(tr("None"), |clip| session.clip_title(clip)).to_owned();
    let options = || {
        let clips = session.clips();
        let is_shared = |title: &str| clips.iter().filter(|other| session.clip_title(other) == title).count() > 1;
        let label =
            |clip: &Name| Some(session.clip_title(clip)).filter(|title| !is_shared(title)).unwrap_or(clip).to_owned();
        may_be_none
            .then(|| (tr("None").to_owned(), None))
            .into_iter()
            .chain(clips.iter().map(|clip| (label(clip), Some(clip.clone()))))
            .collect()
    };
    let (response, chosen) = pick(ui, &title, options);
    match widgets::drop_target(ui, response.rect, |dragged| session.is_clip(dragged)) {
        Some(Dragged::Asset(clip)) => Some(Some(session.playable(&clip))),
        _ => chosen,
    }
}

/// A Number or Boolean of the open graph. `nothing` is what no variable is called.
pub fn pick_variable(ui: &mut Ui, session: &Session, name: &mut Name, nothing: &str) -> egui::Response {
    let options = || [vec![(nothing.to_owned(), Name::default())], named(session.graph.amounts())].concat();
    let (list, chosen) = pick(ui, if name.is_empty() { nothing } else { name }, options);
    chosen.into_iter().for_each(|chosen| *name = chosen);
    list
}

/// What a word of the graph file, such as `EaseIn`, is called.
fn word_label(word: &str) -> String {
    tr_in("option", &widgets::spaced(word)).into()
}

fn pick_word<T: Copy + PartialEq>(ui: &mut Ui, words: &[(&str, T)], value: &mut T) {
    let current = words.iter().find(|(_, known)| known == value).map_or("", |(word, _)| word);
    let options = || words.iter().map(|(word, value)| (word_label(word), *value)).collect();
    pick(ui, &word_label(current), options).1.into_iter().for_each(|chosen| *value = chosen);
}

/// A section's title, with `extras` at its right.
pub fn heading(ui: &mut Ui, symbol: &str, title: impl Words, tip: impl Words, extras: impl FnOnce(&mut Ui)) {
    let (title, tip) = (title.words(), tip.words());
    ui.add_space(GAP / 2.0);
    egui::Frame::new().fill(tokens(ui).bar).corner_radius(4).inner_margin(egui::Margin::symmetric(6, 1)).show(
        ui,
        |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(symbol).font(super::theme::icon_font()).color(tokens(ui).accent));
                let title = ui.label(title);
                (!tip.is_empty()).then(|| title.on_hover_text(tip));
                widgets::right_side(ui, extras);
            });
        },
    );
}

/// A drop-down that fills the line. The options are listed only while it is open.
pub fn pick<T>(ui: &mut Ui, current: &str, options: impl FnOnce() -> Vec<(String, T)>) -> (egui::Response, Option<T>) {
    /// Fewer are seen at a glance.
    const FEWEST_SEARCHED: usize = 13;
    let id = ui.next_auto_id();
    let list = |ui: &mut Ui| {
        let (mut options, mut is_entered) = (options(), false);
        if options.len() >= FEWEST_SEARCHED {
            let mut words: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            let field =
                ui.add(egui::TextEdit::singleline(&mut words).hint_text(tr("Search")).desired_width(ui.min_size().x));
            is_entered = !words.is_empty() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            field.request_focus();
            options.retain(|(label, _)| {
                words.split_whitespace().all(|word| label.to_lowercase().contains(&word.to_lowercase()))
            });
            ui.data_mut(|data| data.insert_temp(id, words));
        }
        let is_chosen = |(row, (label, _)): &(usize, (String, T))| {
            ui.selectable_label(label == current, label).clicked() || is_entered && *row == 0
        };
        let chosen = options.into_iter().enumerate().filter(is_chosen).last().map(|(_, option)| option);
        chosen.is_some().then(|| ui.close());
        chosen
    };
    let shown = egui::ComboBox::from_id_salt(id)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .height(320.0)
        .width(ui.available_width())
        .truncate()
        .selected_text(current)
        .show_ui(ui, list);
    shown.inner.is_none().then(|| ui.data_mut(|data| data.remove::<String>(id)));
    (shown.response, shown.inner.flatten().map(|(_, option)| option))
}

pub fn named(names: impl IntoIterator<Item = Name>) -> Vec<(String, Name)> {
    names.into_iter().map(|name| (name.to_string(), name)).collect()
}
