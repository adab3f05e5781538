use super::theme::tokens;
use super::words::tr;
use super::{
    assets, code, console, debugger, game, graph, hierarchy, history, host, inspector, problems, session::Session,
    strip, surface::Graphics, terrain, timeline, viewport,
};
use egui::Ui;
use egui_dock::{DockArea, DockState, NodeIndex};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Hierarchy,
    Assets,
    Viewport,
    Graph,
    Timeline,
    Clips,
    Debugger,
    Problems,
    Console,
    Inspector,
    Game,
    Code,
    Table,
    History,
    Terrain,
    Host,
    Size,
    Profiler,
}

impl Tab {
    pub fn title(self) -> &'static str {
        match self {
            Self::Hierarchy => "Hierarchy",
            Self::Assets => "Assets",
            Self::Viewport => "Viewport",
            Self::Graph => "Graph",
            Self::Timeline => "Timeline",
            Self::Clips => "Clips",
            Self::Debugger => "Debugger",
            Self::Problems => "Problems",
            Self::Console => "Console",
            Self::Inspector => "Inspector",
            Self::Game => "Game",
            Self::Table => "Table",
            Self::Code => "Code",
            Self::History => "History",
            Self::Terrain => "Terrain",
            Self::Host => "Host",
            Self::Size => "Size",
            Self::Profiler => "Profiler",
        }
    }
}

/// An arrangement of the panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workspace {
    Scene,
    Animate,
}

#[derive(Default)]
pub struct Panels {
    hierarchy: hierarchy::Hierarchy,
    assets: assets::Browser,
    details: assets::Details,
    viewport: viewport::Viewport,
    game: game::GameView,
    graph: graph::GraphPanel,
    strips: strip::Strips,
    timeline: timeline::TimelinePanel,
    debugger: debugger::Debugger,
    console: console::Console,
    terrain: terrain::TerrainPanel,
    size: super::size::SizePanel,
    profiler: super::profiler::Profiler,
}

/// By workspace.
#[derive(Serialize, Deserialize)]
pub struct Docks([DockState<Tab>; 2]);

const LOWER_TABS: &[Tab] = &[Tab::Terrain, Tab::Debugger, Tab::Problems, Tab::Console, Tab::Size, Tab::Profiler];

fn scene_dock() -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::Viewport, Tab::Game, Tab::Code, Tab::Table]);
    let tree = dock.main_surface_mut();
    let [rest, _] = tree.split_right(NodeIndex::root(), 0.78, vec![Tab::Inspector, Tab::Host, Tab::History]);
    let [centre, left] = tree.split_left(rest, 0.21, vec![Tab::Hierarchy]);
    tree.split_below(left, 0.42, vec![Tab::Assets]);
    tree.split_below(centre, 0.56, [&[Tab::Graph, Tab::Timeline, Tab::Clips], LOWER_TABS].concat());
    dock
}

fn animate_dock() -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::Graph, Tab::Code, Tab::Table]);
    let tree = dock.main_surface_mut();
    let [rest, _] = tree.split_right(NodeIndex::root(), 0.8, vec![Tab::Inspector, Tab::Host, Tab::History]);
    let [centre, left] = tree.split_left(rest, 0.27, vec![Tab::Viewport, Tab::Game]);
    tree.split_below(left, 0.48, vec![Tab::Assets, Tab::Hierarchy]);
    tree.split_below(centre, 0.7, [&[Tab::Clips, Tab::Timeline], LOWER_TABS].concat());
    dock
}

impl Default for Docks {
    fn default() -> Self {
        Self([scene_dock(), animate_dock()])
    }
}

impl Docks {
    /// A stored layout that lacks a panel gives way to the standard one.
    pub fn repair(&mut self) {
        for (dock, standard) in self.0.iter_mut().zip(Self::default().0) {
            if standard.iter_all_tabs().any(|(_, tab)| dock.find_tab(tab).is_none()) {
                *dock = standard;
            }
        }
    }
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, docks: &mut Docks, session: &mut Session, graphics: &mut Graphics) {
        let dock = &mut docks.0[session.workspace as usize];
        let leaf_of = |tab| dock.find_tab(&tab).map(|path| path.node_path());
        let kept = [leaf_of(Tab::Graph), leaf_of(Tab::Profiler).filter(|_| self.profiler.was_shown)];
        for tab in std::mem::take(&mut session.wants_tabs) {
            // The debugger comes forward as play begins, but not over the graph that it explains, nor the profiler.
            let path =
                dock.find_tab(&tab).filter(|path| tab != Tab::Debugger || !kept.contains(&Some(path.node_path())));
            path.into_iter().for_each(|path| _ = dock.set_active_tab(path));
        }
        let area = DockArea::new(dock).id(egui::Id::new(("dock", session.workspace as usize)));
        let area = area.style(style(ui)).show_close_buttons(false).tab_context_menus(false);
        let area = area.show_leaf_close_all_buttons(false).show_leaf_collapse_buttons(false);
        area.show_inside(ui, &mut Viewer { states: self, session, graphics });
        self.profiler.end_frame(session);
    }
}

fn style(ui: &Ui) -> egui_dock::Style {
    let (tokens, mut style) = (tokens(ui), egui_dock::Style::from_egui(ui.style()));
    style.main_surface_border_stroke = egui::Stroke::NONE;
    (style.tab_bar.bg_fill, style.tab_bar.hline_color, style.tab_bar.height) = (tokens.bar, tokens.bar, 26.0);
    style.tab_bar.corner_radius = 0.into();
    let separator = &mut style.separator;
    (separator.width, separator.extra, separator.color_idle) = (2.0, 120.0, tokens.well);
    (separator.color_hovered, separator.color_dragged) = (tokens.accent, tokens.accent);
    let tab = &mut style.tab;
    (tab.tab_body.inner_margin, tab.tab_body.stroke, tab.tab_body.corner_radius) =
        (0.into(), egui::Stroke::NONE, 0.into());
    for look in [
        &mut tab.active,
        &mut tab.focused,
        &mut tab.hovered,
        &mut tab.active_with_kb_focus,
        &mut tab.focused_with_kb_focus,
    ] {
        (look.bg_fill, look.outline_color, look.text_color) = (tokens.panel, tokens.panel, tokens.text);
    }
    (tab.inactive.bg_fill, tab.inactive.outline_color, tab.inactive.text_color) = (tokens.bar, tokens.bar, tokens.weak);
    style
}

struct Viewer<'a> {
    states: &'a mut Panels,
    session: &'a mut Session,
    graphics: &'a mut Graphics,
}

impl egui_dock::TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::new(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        tr(tab.title()).into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let Self { states, session, graphics } = self;
        // An earlier panel may have edited in this frame.
        if session.sync() {
            ui.ctx().request_repaint();
        }
        super::widgets::name_area(ui, &tr!("{name} panel", name = tr(tab.title())));
        match tab {
            Tab::Hierarchy => states.hierarchy.show(ui, session),
            Tab::Assets => states.assets.show(ui, session, graphics),
            Tab::Viewport => states.viewport.show(ui, session, graphics),
            Tab::Graph => states.graph.show(ui, session),
            Tab::Timeline => states.timeline.show(ui, session),
            Tab::Clips => states.strips.show(ui, session),
            Tab::Debugger => states.debugger.show(ui, session),
            Tab::Problems => problems::show(ui, session),
            Tab::Console => states.console.show(ui, session),
            Tab::Game => states.game.show(ui, session, graphics),
            Tab::Table => match session.tabs.table.clone() {
                Some(file) => inspector::table::show(ui, session, &file),
                None => super::widgets::empty(ui, "Choose New > Data table in Assets, for a list of levels or prizes."),
            },
            Tab::Terrain => states.terrain.show(ui, session, graphics),
            Tab::Size => states.size.show(ui, session),
            Tab::Profiler => states.profiler.show(ui, session),
            Tab::Host => host::show(ui, session),
            Tab::Code => code::show(ui, session),
            Tab::History => history::show(ui, session),
            Tab::Inspector if let Some(path) = session.inspected.clone() => {
                states.details.show(ui, session, graphics, &path)
            }
            Tab::Inspector => inspector::show(ui, session, |ui, session| states.graph.show_blend_space(ui, session)),
        }
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        super::widgets::name_widget(response, &tr!("{name} tab", name = tr(tab.title())));
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
