use super::seconds;
use super::source::{ErrorLog, Source};
use crate::preview::ArtPreview;
use anyhow::{Context, Result};
use myrio_render::{Gpu, Renderer};
use myrio_runtime::{Bundle, Color, Flicks, Registry, Settings, canvas::Screen, draw::DrawList};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "PATH may also be one image or model, which is framed and lit, and plays its first clip.")]
pub struct Render {
    #[command(flatten)]
    source: Source,
    /// The PNG file to write
    #[arg(long, value_name = "PNG", value_parser = png_path)]
    out: PathBuf,
    /// Seconds of play before the frame
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = seconds)]
    time: f64,
    /// In pixels [default: the design screen]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
}

fn png_path(text: &str) -> Result<PathBuf, String> {
    let is_other_format = image::ImageFormat::from_path(text).is_ok_and(|format| format != image::ImageFormat::Png);
    if is_other_format { Err("the picture is a PNG, so name it *.png".into()) } else { Ok(text.into()) }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| *side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "expected WxH, as in 750x1000".into())
}

impl Render {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (path, time, mut list) = (&self.source.path, Flicks::from_seconds(self.time), DrawList::default());
        let aspect = |[width, height]: [u32; 2]| f64::from(width) / f64::from(height);
        let is_art = path.is_file() && !path.ends_with(Settings::FILE) && !path.ends_with(Bundle::MANIFEST);
        let mut errors = ErrorLog::default();
        let (world, size, viewport, backdrop) = if is_art {
            let (assets, warnings) = myrio_project::import::lone_file(path)?;
            warnings.iter().for_each(|warning| eprintln!("{warning}"));
            let preview = ArtPreview::new(assets, None, time);
            let size = self.size.unwrap_or(preview.natural_size());
            list.pixels_high = size[1];
            list.build_from(&preview.world, &preview.viewpoint(aspect(size)), aspect(size));
            (preview.world, size, None, Color::from_bytes([0x50, 0x54, 0x5c, 0xff]))
        } else {
            let mut world = self.source.world(registry)?;
            if let Some([width, height]) = self.size {
                world.set_screen(Screen::new(width.into(), height.into()))?;
            }
            errors.report_all(world.step(time));
            let size = self.size.unwrap_or(world.screen().size.round().as_uvec2().into());
            let viewport = list.build_fitted(&world, size);
            (world, size, viewport, Color([0.0, 0.0, 0.0, 1.0]))
        };
        let gpu = Gpu::headless()?;
        let target = gpu.target(size)?;
        let mut renderer = Renderer::new(&gpu, myrio_render::FORMAT);
        renderer.set_viewport(viewport);
        renderer.draw(&list, world.assets(), backdrop, &target.create_view(&Default::default()));
        let picture = gpu.read(&target)?;
        let write = || {
            self.out.parent().map(std::fs::create_dir_all).transpose()?;
            picture.save_with_format(&self.out, image::ImageFormat::Png)
        };
        write().with_context(|| self.out.display().to_string())?;
        errors.finish()
    }
}
