//! The canvas's entries in the Add menu.

use crate::app::session::Session;
use crate::app::widgets::{self, component_symbol};
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use glam::{DVec2, DVec3};
use myrio_project::Node;
use myrio_project::ops::component;
use myrio_runtime::canvas::{Anchor, AnchorFrame, Horizontal, Particles, Source, Vertical};
use myrio_runtime::components::{Blend, Sprite, Transform};
use myrio_runtime::{Color, Fields, Name};

/// As a file has it, without its defaults.
fn node<T: Fields>(part: T) -> Node {
    let (table, values) = (T::table(), (0..).map(|index| part.get(index)));
    let mut node = component(&table.name, []);
    for (field, value) in table.fields.iter().zip(values).filter(|(field, value)| field.default != *value) {
        node.set(&field.name, Some(Node::from_value(&value, &field.kind)));
    }
    node
}

fn rgb(hex: u32) -> Color {
    Color::from_bytes((hex << 8 | 0xff).to_be_bytes())
}

fn glow() -> Particles {
    Particles {
        rate: 10.0,
        prewarm: true,
        source: Source::Disc { radius: 24.0 },
        spread: 360.0,
        speed: 16.0,
        blend: Blend::Add,
        size: 130.0,
        end_size: 240.0,
        color: Color::from_bytes([0xff, 0xb0, 0x40, 0x50]),
        end_color: Color::from_bytes([0xff, 0x60, 0x20, 0x40]),
        fade_in: 0.4,
        fade_out: 0.6,
        ..Particles::default()
    }
}

fn snow(design: DVec2) -> Particles {
    Particles {
        prewarm: true,
        lifetime: 20.0,
        source: Source::Rectangle { size: DVec2::new((design.x * 1.2).round(), 0.0) },
        direction: -90.0,
        spread: 20.0,
        speed: (design.y * 0.16).round(),
        sway: 18.0,
        variety: 0.5,
        size: 22.0,
        end_size: 22.0,
        fade_out: 0.1,
        ..Particles::default()
    }
}

fn sparks() -> Particles {
    Particles {
        rate: 0.0,
        burst: 60,
        lifetime: 1.0,
        spread: 360.0,
        speed: 800.0,
        gravity: DVec2::new(0.0, -600.0),
        drag: 3.0,
        streak: 0.08,
        variety: 0.7,
        size: 22.0,
        end_size: 8.0,
        color: rgb(0xffd040),
        end_color: rgb(0xff4a10),
        ..Particles::default()
    }
}

impl Session {
    pub fn canvas_presets(&mut self, ui: &mut Ui, parent: Option<&Name>, centre: DVec3) {
        // In front of scenery, which is dropped at 0.
        let (design, centre) = (self.live.world().settings().design_size(), centre + DVec3::Z);
        let mut offer = |ui: &mut Ui, symbol: &str, name: &'static str, parts: Vec<Node>, position: DVec3| {
            if widgets::action(ui, symbol, name).clicked() {
                self.add_preset(name, parts, parent.cloned(), Transform { position, ..Transform::default() });
            }
        };
        let face = Sprite { size: DVec2::new(240.0, 88.0), color: rgb(0xe5483c), ..Sprite::default() };
        offer(ui, component_symbol("Button"), "Button", vec![node(face), component("Button", [])], centre);
        let menu = ui.menu_button(format!("{}  {}", component_symbol("Particles"), tr("Particles")), |ui| {
            let along_top =
                Anchor { to: AnchorFrame::Screen, horizontal: Horizontal::Stretch, vertical: Vertical::Top };
            let above = DVec3::new(design.x / 2.0, design.y + 20.0, centre.z);
            offer(ui, icon::SUN_DIM, "Glow", vec![node(glow())], centre);
            offer(ui, icon::SNOWFLAKE, "Snow", vec![node(snow(design)), node(along_top)], above);
            offer(ui, icon::CONFETTI, "Sparks", vec![node(sparks())], centre);
        });
        menu.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, tr("Particles")));
    }
}
