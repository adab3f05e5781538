//! How one layer or sub-graph is drawn: states as boxes, links as arrows, comments behind them.

use super::{GraphView, arrows, lettering::Lettering};
use crate::app::problems::symbol_and_color;
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::words::tr;
use egui::{Align2, Color32, FontId, Pos2, Rect, StrokeKind, Ui, Vec2, pos2, vec2};
use egui_phosphor::regular as icon;
use glam::DVec2;
use myrio_project::ops::{Comment, Part, first_of_path, title_of};
use myrio_runtime::Step;
use myrio_runtime::graph::{ANY_STATE, LinkDef, Mix, MotionDef, Repeat, StateDef, SubGraph};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::ops::RangeInclusive;

pub const STATE: Vec2 = vec2(150.0, 44.0);
/// Among more boxes, going round them would cost too much, and help little.
const MOST_OBSTACLES: usize = 100;
/// Below it, boxes have no words or dots, and links no heads.
pub const FAR_ZOOM: f32 = 0.2;
/// Below it, a box has room only for its name.
const NAMES_ONLY_ZOOM: f32 = 0.7;
/// The sizes of words on the canvas, which grow as it is zoomed out.
const NAME: RangeInclusive<f32> = 13.0..=22.0;
const REMARK: RangeInclusive<f32> = 11.0..=16.0;
const ANY: Vec2 = vec2(96.0, 30.0);

pub fn to_canvas(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

pub fn snapped(point: Pos2) -> DVec2 {
    (DVec2::new(point.x.into(), point.y.into()) / 10.0).round() * 10.0
}

pub fn comment_rect(comment: &Comment) -> Rect {
    Rect::from_min_size(to_canvas(comment.position), to_canvas(comment.size).to_vec2())
}

/// The any-state box, then each state's.
pub fn boxes(view: &GraphView) -> Vec<(Part, Rect)> {
    let states = view.layout.states.iter().enumerate();
    let states = states.map(|(index, centre)| (Part::State(index), Rect::from_center_size(to_canvas(*centre), STATE)));
    let any = (!view.layout.states.is_empty())
        .then(|| (Part::AnyState, Rect::from_center_size(to_canvas(view.layout.any), ANY)));
    any.into_iter().chain(states).collect()
}

/// One arrow of a link, which has one for each state that it leaves.
pub struct Arrow {
    pub link: usize,
    pub line: Vec<Pos2>,
    lane: usize,
    is_first: bool,
}

pub struct Diagram {
    pub boxes: Vec<(Part, Rect)>,
    pub arrows: Vec<Arrow>,
    /// The colour of the worst problem of each part that has one.
    problems: FxHashMap<Part, Color32>,
    /// Where the links' words have been painted.
    captions: RefCell<Vec<(usize, Rect)>>,
}

fn caption(link: &LinkDef, zoom: f32) -> String {
    let inner = |path: &str| path.split_once('/').map(|(_, inner)| inner.to_owned());
    let short = if link.when.chars().count() > 26 {
        format!("{}…", link.when.chars().take(25).collect::<String>())
    } else {
        link.when.clone()
    };
    let words = [
        link.from.iter().find_map(|from| inner(from)).map(|inner| tr!("from {inner}", inner)),
        inner(&link.to).map(|inner| tr!("to {inner}", inner)),
        (!short.is_empty()).then_some(short),
        link.at.or(link.end_with_clip.then_some(1.0)).map(|at| {
            if at == 1.0 { tr("at end").into() } else { tr!("at {percent}%", percent = format!("{:.0}", at * 100.0)) }
        }),
    ];
    words.into_iter().flatten().filter(|_| zoom > 0.45).collect::<Vec<_>>().join(", ")
}

fn detail(session: &Session, state: &StateDef) -> (&'static str, String) {
    let repeat = if let Repeat::Times(times) = state.repeat {
        if times == 1 { tr("once").into() } else { tr!("{times} times", times) }
    } else {
        tr("loops").into()
    };
    match (&state.sub_graph, &state.motion) {
        (Some(SubGraph::File(path)), _) => (icon::CARDS, format!("{}.graph", title_of(path))),
        (Some(SubGraph::Inline(inner)), _) => (icon::CARDS, tr!("sub-graph of {count}", count = inner.states.len())),
        (_, Some(MotionDef::Clip(clip))) if session.clip_title(clip) == &*state.name => ("", repeat),
        (_, Some(MotionDef::Clip(clip))) => ("", format!("{} · {repeat}", session.clip_title(clip))),
        (_, Some(motion @ MotionDef::Mix(mix, _))) => {
            let (symbol, label) = mix_words(mix);
            (symbol, tr!("{blend} of {count}", blend = tr(label), count = motion.clips().len()))
        }
        (_, None) => ("", tr("no clip").into()),
    }
}

pub fn mix_words(mix: &Mix) -> (&'static str, &'static str) {
    match mix {
        Mix::Blend1d { .. } => (icon::SLIDERS_HORIZONTAL, "1D blend"),
        Mix::Blend2d { .. } => (icon::CROSSHAIR, "2D blend"),
        Mix::Direct => (icon::FADERS, "Direct blend"),
        Mix::Random => (icon::SHUFFLE, "Random choice"),
    }
}

impl Diagram {
    pub fn new(ui: &Ui, session: &Session) -> Self {
        let (view, boxes) = (&session.graph, boxes(&session.graph));
        let names = [ANY_STATE].into_iter().chain(view.machine.states.iter().map(|state| &*state.name));
        let rects: FxHashMap<_, _> = names.zip(boxes.iter().map(|(_, rect)| *rect)).collect();
        let obstacles = if boxes.len() <= MOST_OBSTACLES { &boxes[..] } else { &[] };
        let (mut lanes, mut arrows) = (FxHashMap::default(), Vec::new());
        for (index, link) in view.machine.links.iter().enumerate() {
            for (nth, from) in link.from.iter().enumerate() {
                let ends = (first_of_path(from), first_of_path(&link.to));
                let (Some(from), Some(to)) = (rects.get(ends.0), rects.get(ends.1)) else { continue };
                let lane = *lanes.entry(ends).and_modify(|lane| *lane += 1).or_insert(0);
                arrows.push(Arrow {
                    link: index,
                    line: arrows::route(*from, *to, lane, obstacles.iter().map(|(_, rect)| *rect)),
                    lane,
                    is_first: nth == 0,
                });
            }
        }
        let mut problems = FxHashMap::default();
        // Errors are listed first.
        for fault in session.checker.within(&view.location.file, &view.location.place) {
            if let [Step::Key(list), Step::Index(index), ..] = &fault.place[view.location.place.len()..] {
                let part = if &**list == "links" { Part::Link(*index) } else { Part::State(*index) };
                problems.entry(part).or_insert(symbol_and_color(ui, fault).1);
            }
        }
        Self { boxes, arrows, problems, captions: RefCell::default() }
    }

    pub fn link_at(&self, pointer: Pos2) -> Option<usize> {
        let distances =
            self.arrows.iter().map(|arrow| (arrow.link, crate::app::widgets::distance_to_line(pointer, &arrow.line)));
        distances
            .filter(|(_, distance)| *distance < 8.0)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(link, _)| link)
            .or_else(|| Some(self.captions.borrow().iter().find(|(_, words)| words.contains(pointer))?.0))
    }

    pub fn paint_comment(ui: &Ui, comment: &Comment, is_selected: bool) {
        let (tokens, rect) = (tokens(ui), comment_rect(comment));
        let stroke = if is_selected { (2.0, tokens.accent) } else { (1.0, tokens.warning.gamma_multiply(0.35)) };
        ui.painter().rect(rect, 6, tokens.warning.gamma_multiply(0.07), stroke, StrokeKind::Inside);
        let text = ui.painter().layout(
            comment.text.to_string(),
            FontId::proportional(13.0),
            tokens.warning,
            rect.width() - 20.0,
        );
        ui.painter().with_clip_rect(rect.shrink(2.0)).galley(rect.min + vec2(10.0, 6.0), text, tokens.warning);
        ui.painter().line_segment([rect.max - vec2(11.0, 4.0), rect.max - vec2(4.0, 11.0)], (1.0, tokens.weak));
    }

    pub fn paint_links(&self, ui: &Ui, session: &Session, hovered: Option<usize>, zoom: f32) {
        let (tokens, view, status, path) = (tokens(ui), &session.graph, session.layer_status(), session.graph.path());
        let lettering = Lettering { painter: ui.painter().clone(), zoom };
        let is_here = |id: &myrio_runtime::graph::LinkId, row| id.row == row && id.sub_graph == path;
        for Arrow { link: index, line, lane, is_first } in
            self.arrows.iter().filter(|arrow| ui.is_rect_visible(Rect::from_points(&arrow.line).expand(40.0)))
        {
            let fading =
                status.filter(|status| status.current.weight < 1.0 && status.link.iter().any(|id| is_here(id, *index)));
            let (width, color) = match self.problems.get(&Part::Link(*index)) {
                _ if fading.is_some() => (3.0, tokens.live),
                _ if view.selection.contains(&Part::Link(*index)) => (2.5, tokens.accent),
                _ if status.is_some_and(|status| status.route.iter().any(|id| is_here(id, *index))) => {
                    (1.5, tokens.live)
                }
                Some(color) => (2.0, *color),
                None => (1.5, if hovered == Some(*index) { tokens.text } else { tokens.weak }),
            };
            if let (&[from, to], true) = (&line[..], zoom < FAR_ZOOM) {
                ui.painter().line_segment([from, to], (width, color));
                continue;
            }
            arrows::paint(ui.painter(), line, width, color);
            if let Some(status) = fading {
                ui.painter().circle_filled(arrows::point_along(line, status.current.weight as f32), 5.0, color);
            }
            let words = caption(&view.machine.links[*index], zoom);
            if *is_first && !words.is_empty() {
                let anchor = |size: Vec2| {
                    let (at, align) = arrows::caption_place(line, size.x);
                    (at + vec2(0.0, -4.0 * *lane as f32), align)
                };
                let rect = lettering.write_by(anchor, &words, REMARK, color);
                self.captions.borrow_mut().push((*index, rect));
            }
        }
    }

    pub fn paint_box(&self, ui: &Ui, session: &Session, (part, rect): (Part, Rect), is_hovered: bool, zoom: f32) {
        let (tokens, painter, view) = (tokens(ui), ui.painter(), &session.graph);
        let outline = view.selection.contains(&part).then_some(tokens.accent).or(self.problems.get(&part).copied());
        let lettering = Lettering { painter: painter.clone(), zoom };
        let Part::State(index) = part else {
            painter.rect(
                rect,
                15,
                tokens.panel,
                outline.map_or((1.0, tokens.detector), |color| (2.0, color)),
                StrokeKind::Inside,
            );
            lettering.write((rect.center(), Align2::CENTER_CENTER), tr("Any state"), 12.5..=18.0, tokens.text);
            return;
        };
        let state = &view.machine.states[index];
        let playing = session
            .layer_status()
            .into_iter()
            .flat_map(|status| [&status.current].into_iter().chain(status.outgoing.iter().rev()));
        let is_it = |path: &str| {
            path.strip_prefix(&*view.full_name(&state.name))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let playing: Vec<_> = playing.filter(|playing| is_it(&playing.name)).collect();
        let weight: f64 = playing.iter().map(|playing| playing.weight).sum();
        let fill =
            (if is_hovered { tokens.hover } else { tokens.control }).lerp_to_gamma(tokens.live, weight as f32 * 0.3);
        if state.sub_graph.is_some() {
            painter.rect(rect.translate(vec2(4.0, 4.0)), 6, tokens.panel, (1.0, tokens.line), StrokeKind::Inside);
        }
        painter.rect(rect, 6, fill, outline.map_or((1.0, tokens.line), |color| (2.0, color)), StrokeKind::Inside);
        if let Some(playing) = playing.first() {
            let left = rect.left_bottom() + vec2(6.0, -4.0);
            painter.line_segment(
                [left, left + vec2((rect.width() - 12.0) * playing.progress as f32, 0.0)],
                (2.5, tokens.live),
            );
        }
        if *first_of_path(&view.machine.start) == *state.name || (view.machine.start.is_empty() && index == 0) {
            lettering.write(
                (rect.left_top() + vec2(4.0, -2.0), Align2::LEFT_BOTTOM),
                tr("Start"),
                REMARK,
                tokens.warning,
            );
        }
        if zoom < FAR_ZOOM {
            return;
        }
        let inside = Lettering { painter: painter.with_clip_rect(rect.shrink2(vec2(6.0, 0.0))), zoom };
        let from_left = |down: f32| (rect.left_center() + vec2(10.0, down), Align2::LEFT_CENTER);
        if zoom < NAMES_ONLY_ZOOM {
            inside.write(from_left(0.0), &state.name, NAME, tokens.text);
            return;
        }
        let (symbol, mut words) = detail(session, state);
        if let Some(inner) = playing.first().filter(|_| state.sub_graph.is_some()) {
            words = inner.name[view.full_name(&state.name).len()..].trim_start_matches('/').into();
        }
        let has_actions = !state.on_enter.is_empty() || !state.on_exit.is_empty();
        let symbols = format!("{}{symbol}", if has_actions { icon::LIGHTNING } else { "" });
        inside.write((rect.right_center() + vec2(-10.0, -8.0), Align2::RIGHT_CENTER), &symbols, NAME, tokens.weak);
        inside.write(from_left(-8.0), &state.name, NAME, tokens.text);
        inside.write(from_left(8.0), &words, 11.0..=12.0, tokens.weak);
    }
}
