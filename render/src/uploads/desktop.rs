//! On the desktop, a picture is decoded at once, or by another thread if there are frames to keep up.

use crate::Gpu;
use crate::textures::Encoding;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage};
use std::cell::OnceCell;
use std::io::Cursor;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

type Job = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub(crate) struct Uploads {
    is_paced: bool,
    worker: OnceCell<(mpsc::Sender<Job>, JoinHandle<()>)>,
    /// Each job holds a copy until it is done.
    unfinished: Arc<()>,
}

/// A host may show a photograph that was taken sideways in place of a picture.
fn open(encoded: &[u8]) -> Option<(impl ImageDecoder, Orientation)> {
    let mut decoder = ImageReader::new(Cursor::new(encoded)).with_guessed_format().ok()?.into_decoder().ok()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Some((decoder, orientation))
}

fn size(encoded: &[u8]) -> Option<[u32; 2]> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let (decoder, orientation) = open(encoded)?;
    let (width, height) = decoder.dimensions();
    let is_sideways = matches!(orientation, Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH);
    Some(if is_sideways { [height, width] } else { [width, height] })
}

fn pixels(encoded: &[u8]) -> Option<RgbaImage> {
    let (decoder, orientation) = open(encoded)?;
    // A decoder that is used by itself does not hold to the reader's limit on memory.
    Limits::default().reserve(decoder.total_bytes()).ok()?;
    let mut picture = DynamicImage::from_decoder(decoder).ok()?;
    picture.apply_orientation(orientation);
    Some(picture.into_rgba8())
}

impl Uploads {
    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.unfinished) > 1
    }

    pub fn pace(&mut self, is_paced: bool) {
        self.is_paced = is_paced;
    }

    pub(super) fn decode(&self, gpu: &Gpu, encoded: &[u8], encoding: Encoding) -> Option<wgpu::TextureView> {
        if !self.is_paced {
            return Some(gpu.upload_picture(pixels(encoded)?, encoding));
        }
        let texture = gpu.image_texture(size(encoded)?, encoding, wgpu::TextureUsages::empty());
        let view = texture.create_view(&Default::default());
        let (gpu, encoded, unfinished) = (gpu.clone(), encoded.to_vec(), self.unfinished.clone());
        let job = move || {
            pixels(&encoded).into_iter().for_each(|picture| gpu.fill_levels(&texture, picture, encoding));
            drop(unfinished);
        };
        let (jobs, _) = self.worker.get_or_init(|| {
            let (jobs, line) = mpsc::channel::<Job>();
            (jobs, std::thread::spawn(move || line.into_iter().for_each(|job| job())))
        });
        jobs.send(Box::new(job)).ok().map(|()| view)
    }
}

impl Drop for Uploads {
    /// A driver may crash if the process ends while another thread is in it.
    fn drop(&mut self) {
        if let Some((jobs, worker)) = self.worker.take() {
            drop(jobs);
            _ = worker.join();
        }
    }
}
