//! The Size panel: what each bundle and asset costs on each tier.

use super::session::Session;
use super::theme::{GAP, tokens};
use super::widgets;
use super::words::tr;
use super::work::Work;
use crate::sizes::{BundleCost, Figures, Report, texts};
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use myrio_project::Error;
use myrio_project::export::Checked;
use myrio_runtime::components::Tier;

const COLUMN: f32 = 92.0;

#[derive(Default)]
pub struct SizePanel {
    work: Option<Work<Report>>,
    report: Option<Result<Report, String>>,
    /// The project's, when it was measured.
    revision: u64,
    tier: Tier,
}

/// The figures are at the right, and the name takes what is left.
fn row(ui: &mut Ui, cells: [RichText; 4], name: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        widgets::right_side(ui, |ui| {
            for cell in cells.into_iter().rev() {
                let size = egui::vec2(COLUMN, ui.available_height());
                ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.set_min_width(COLUMN);
                    ui.label(cell);
                });
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), name);
        });
    });
}

/// A figure of nothing is left blank.
fn cells(figures: Figures) -> [RichText; 4] {
    let texts = texts(figures);
    std::array::from_fn(|index| RichText::new(if figures[index] == 0.0 { "" } else { &texts[index] }))
}

impl SizePanel {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.report = self.work.take_if(|work| work.is_done()).map(Work::finish).or(self.report.take());
        widgets::toolbar(ui, |ui| {
            if ui.add_enabled_ui(self.work.is_none(), |ui| widgets::action(ui, icon::SCALES, "Measure")).inner.clicked()
            {
                self.measure(ui.ctx(), session);
            }
            ui.separator();
            for (tier, label) in [(Tier::High, "High"), (Tier::Middle, "Middle"), (Tier::Low, "Low")] {
                ui.selectable_value(&mut self.tier, tier, tr(label));
            }
            if self.report.is_some() && self.revision != session.revision {
                ui.weak(tr("The project has changed since"));
            }
        });
        egui::Frame::new().inner_margin(GAP).show(ui, |ui| match (&self.work, &self.report) {
            (Some(work), _) => work.show(ui),
            (_, Some(Ok(report))) => self.table(ui, session, report),
            (_, Some(Err(cause))) => _ = ui.colored_label(tokens(ui).error, cause),
            _ => {
                widgets::empty(ui, "Measure packs the project, and plays each scene for a minute to see what it costs.")
            }
        });
    }

    fn measure(&mut self, context: &egui::Context, session: &mut Session) {
        self.revision = session.revision;
        match Checked::new(&session.project, &mut session.compiler) {
            Ok(checked) => {
                self.work = Some(Work::start(context, move |reporter| {
                    let packed = checked.pack(None, &|done, total| reporter.packing(done, total));
                    Ok(Report::new(&checked, &packed, Report::USUAL_SECONDS)?)
                }));
            }
            Err(Error::Faults(_)) => {
                self.report = Some(Err(tr("The project has errors. See the Problems panel.").into()))
            }
            Err(error) => self.report = Some(Err(error.to_string())),
        }
    }

    fn table(&self, ui: &mut Ui, session: &mut Session, report: &Report) {
        let headings = ["Download", "GPU memory", "Triangles", "Draw calls"];
        row(ui, headings.map(|heading| RichText::new(tr(heading)).weak()), |_| {});
        let costs = report.bundles.iter().filter(|cost| cost.tier == self.tier);
        let rows = costs
            .flat_map(|cost| [None].into_iter().chain(cost.assets.iter().map(Some)).map(move |asset| (cost, asset)));
        let rows: Vec<_> = rows.collect();
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            rows.len(),
            |ui, range| {
                for (cost, asset) in &rows[range] {
                    let Some(asset) = asset else {
                        bundle_row(ui, cost);
                        continue;
                    };
                    row(ui, cells(asset.figures), |ui| {
                        ui.add_space(GAP * 2.0);
                        if ui.add(egui::Label::new(&*asset.path).truncate().sense(egui::Sense::click())).clicked() {
                            session.inspected = session.project.file_named(&asset.path).cloned();
                        }
                        if let Some([pixels, needed]) =
                            asset.oversized.map(|sizes| sizes.map(|[x, y]| format!("{x} × {y}")))
                        {
                            let words = tr!("{pixels}, but never shown larger than {needed}", pixels, needed);
                            ui.add(egui::Label::new(RichText::new(words).color(tokens(ui).warning)).truncate());
                        }
                    });
                }
            },
        );
    }
}

fn bundle_row(ui: &mut Ui, cost: &BundleCost) {
    let (excesses, figures, error) = (cost.excesses(), texts(cost.figures), tokens(ui).error);
    let cell = |index: usize| match excesses[index] {
        Some(budget) => RichText::new(format!("{} > {budget}", figures[index])).color(error),
        None => RichText::new(&figures[index]).strong(),
    };
    row(ui, std::array::from_fn(cell), |ui| {
        ui.strong(format!("{}  {}", icon::PACKAGE, cost.bundle));
        cost.first_kb.map(|first| ui.weak(tr!("{size} kB before its first frame", size = format!("{first:.1}"))));
    });
}
