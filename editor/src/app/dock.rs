use super::theme::tokens;
use super::{assets, graph, hierarchy, inspector, problems, session::Session, surface::Graphics, viewport};
use egui::Ui;
use egui_dock::{DockArea, DockState, NodeIndex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    Hierarchy,
    Assets,
    Viewport,
    Graph,
    Problems,
    Events,
    Inspector,
}

#[derive(Default)]
struct PanelStates {
    hierarchy: hierarchy::Hierarchy,
    assets: assets::AssetList,
    viewport: viewport::Viewport,
    graph: graph::GraphPanel,
}

pub struct Panels {
    dock: DockState<Tab>,
    states: PanelStates,
}

impl Default for Panels {
    fn default() -> Self {
        let mut dock = DockState::new(vec![Tab::Viewport]);
        let tree = dock.main_surface_mut();
        let [rest, _] = tree.split_right(NodeIndex::root(), 0.78, vec![Tab::Inspector]);
        let [centre, left] = tree.split_left(rest, 0.21, vec![Tab::Hierarchy]);
        tree.split_below(left, 0.42, vec![Tab::Assets]);
        tree.split_below(centre, 0.56, vec![Tab::Graph, Tab::Problems, Tab::Events]);
        Self { dock, states: PanelStates::default() }
    }
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics) {
        if let Some(path) = session.wants_tab.take().and_then(|tab| self.dock.find_tab(&tab)) {
            _ = self.dock.set_active_tab(path);
        }
        let area = DockArea::new(&mut self.dock).style(style(ui)).show_close_buttons(false).tab_context_menus(false);
        let area = area.show_leaf_close_all_buttons(false).show_leaf_collapse_buttons(false);
        area.show_inside(ui, &mut Viewer { states: &mut self.states, session, graphics });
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
    states: &'a mut PanelStates,
    session: &'a mut Session,
    graphics: &'a mut Graphics,
}

impl egui_dock::TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::new(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        format!("{tab:?}").into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let Self { states, session, graphics } = self;
        // An earlier panel may have edited in this frame.
        if session.sync() {
            ui.ctx().request_repaint();
        }
        match tab {
            Tab::Hierarchy => states.hierarchy.show(ui, session),
            Tab::Assets => states.assets.show(ui, session),
            Tab::Viewport => states.viewport.show(ui, session, graphics),
            Tab::Graph => states.graph.show(ui, session, graphics),
            Tab::Problems => problems::show(ui, session),
            Tab::Events => problems::show_events(ui, session),
            Tab::Inspector => inspector::show(ui, session),
        }
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
