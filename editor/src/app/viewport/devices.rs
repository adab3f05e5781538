//! The screens that a scene can be tried on.

use crate::app::inspector::pick;
use crate::app::session::Session;
use crate::app::widgets;
use crate::app::words::tr;
use egui::Ui;
use glam::Vec2Swizzles;
use myrio_runtime::Settings;
use myrio_runtime::canvas::Screen;

/// In CSS pixels.
const DEVICES: [(&str, Option<Screen>); 7] = [
    ("Design screen", None),
    ("Small phone", Some(Screen::new(375.0, 667.0))),
    ("Tall phone", Some(Screen { top: 47.0, bottom: 34.0, ..Screen::new(390.0, 844.0) })),
    ("Tablet", Some(Screen { top: 24.0, bottom: 20.0, ..Screen::new(820.0, 1180.0) })),
    ("Laptop", Some(Screen::new(1440.0, 900.0))),
    ("Desktop", Some(Screen::new(1920.0, 1080.0))),
    ("Ultrawide", Some(Screen::new(3440.0, 1440.0))),
];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Device {
    index: usize,
    is_turned: bool,
}

impl Device {
    pub fn name(self) -> &'static str {
        tr(DEVICES[self.index].0)
    }

    pub fn screen(self, settings: &Settings) -> Screen {
        let design = settings.design_size();
        let upright = DEVICES[self.index].1.unwrap_or(Screen::new(design.x, design.y));
        let size = upright.size.yx();
        match (self.is_turned, has_notch(&upright)) {
            (false, _) => upright,
            // A turned phone keeps both ends clear, whichever has the notch.
            (true, true) => Screen { size, left: upright.top, right: upright.top, top: 0.0, bottom: 21.0 },
            (true, false) => Screen { size, ..upright },
        }
    }

    /// Returns whether another was chosen.
    pub fn choose(&mut self, ui: &mut Ui) -> bool {
        let before = *self;
        let options = || DEVICES.iter().enumerate().map(|(index, (name, _))| (tr(name).into(), index)).collect();
        let (list, chosen) = widgets::of_width(ui, 130.0, |ui| pick(ui, self.name(), options));
        widgets::name_widget(&list, "Screen shape");
        self.index = chosen.unwrap_or(self.index);
        self.is_turned ^=
            widgets::icon_button(ui, egui_phosphor::regular::DEVICE_ROTATE, "Turn the screen", self.is_turned)
                .clicked();
        *self != before
    }
}

/// A thinner inset is a status bar.
pub fn has_notch(screen: &Screen) -> bool {
    screen.top.max(screen.left) > 30.0
}

impl Session {
    pub fn lay_out_for_device(&mut self) {
        self.live.set_screen(self.device.screen(self.live.world().settings()));
    }
}
