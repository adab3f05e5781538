use super::export::{checked, show_progress};
use super::seconds;
use crate::sizes::{Figures, Report, texts};
use anyhow::{Result, ensure};
use myrio_project::export::Budgets;
use myrio_runtime::Registry;
use serde_json::{Value as Json, json};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if a bundle is over a budget of the project's.")]
pub struct Size {
    /// The project's folder
    project: PathBuf,
    /// How long to play each scene, to find its busiest frame and how large its pictures appear
    #[arg(long, value_name = "S", default_value_t = Report::USUAL_SECONDS, value_parser = seconds)]
    seconds: f64,
    /// Lists each bundle's assets too
    #[arg(long)]
    assets: bool,
    /// One JSON object a line, for each bundle and tier, with its assets
    #[arg(long)]
    json: bool,
}

fn object(mut named: Json, figures: Figures) -> Json {
    Budgets::FIELDS.into_iter().zip(figures).for_each(|(field, figure)| named[field] = figure.into());
    named
}

impl Size {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let checked = checked(&self.project, registry)?;
        let report = Report::new(&checked, &checked.pack(None, &show_progress), self.seconds)?;
        // A reader that stops early must not turn an excess into success.
        _ = if self.json { print_json(&report) } else { self.print(&report) };
        let mut excesses = 0;
        for cost in &report.bundles {
            for (index, budget) in cost.excesses().into_iter().enumerate().filter_map(|(index, it)| Some((index, it?)))
            {
                let (field, figure) = (Budgets::FIELDS[index], &texts(cost.figures)[index]);
                eprintln!("{}, {:?}: {figure} is over the budget `{field}: {budget}`", cost.bundle, cost.tier);
                excesses += 1;
            }
        }
        ensure!(excesses == 0, "over budget: {excesses}");
        Ok(())
    }

    fn print(&self, report: &Report) -> std::io::Result<()> {
        let mut out = std::io::stdout().lock();
        let mut row = |first: &str, [download, gpu, triangles, calls]: [String; 4], name: &str| {
            writeln!(out, "{first:>12}{download:>12}{gpu:>12}{triangles:>11}{calls:>12}  {name}")
        };
        row("First frame", ["Download", "GPU memory", "Triangles", "Draw calls"].map(String::from), "Bundle")?;
        for cost in &report.bundles {
            let first = cost.first_kb.map_or(String::new(), |kilobytes| format!("{kilobytes:.1} kB"));
            row(&first, texts(cost.figures), &format!("{}, {:?}", cost.bundle, cost.tier))?;
            for asset in cost.assets.iter().filter(|asset| self.assets || asset.oversized.is_some()) {
                let note = asset.oversized.map_or(String::new(), |[[width, height], [needed_width, needed_height]]| {
                    format!(" is {width} × {height}, and never shown larger than {needed_width} × {needed_height}")
                });
                row("", texts(asset.figures), &format!("  {}{note}", asset.path))?;
            }
        }
        Ok(())
    }
}

fn print_json(report: &Report) -> std::io::Result<()> {
    report.bundles.iter().try_for_each(|cost| {
        let assets = cost.assets.iter().map(|asset| {
            object(
                json!({ "path": asset.path, "needs_only": asset.oversized.map(|[_, needed]| needed) }),
                asset.figures,
            )
        });
        let mut line =
            object(json!({ "bundle": cost.bundle, "tier": cost.tier, "first_frame_kb": cost.first_kb }), cost.figures);
        line["assets"] = assets.collect();
        writeln!(std::io::stdout(), "{line}")
    })
}
