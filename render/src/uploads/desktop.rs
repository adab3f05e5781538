//! On the desktop, a picture is decoded at once, or by another thread if there are frames to keep up.
//!
//! That thread never touches the GPU: wgpu can deadlock if one thread writes a texture while another draws with it.

use super::DECODED_AHEAD;
use crate::Gpu;
use crate::textures::{Encoding, mip_levels};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::mpsc;

/// What a frame copies while something is on show.
const PIXELS_A_FRAME: u32 = 1 << 20;
/// What the smallest copy costs, as so many pixels.
const PIXELS_FOR_A_COPY: u32 = 1 << 13;

#[derive(Default)]
pub(crate) struct Uploads {
    is_paced: bool,
    line: RefCell<Option<Line>>,
}

/// The pictures that are on their way to one device. They are decoded and copied in the order that they came.
struct Line {
    gpu: Gpu,
    encoded: mpsc::Sender<(Vec<u8>, Encoding)>,
    /// Each one's mip levels. A picture that cannot be read has none.
    decoded: mpsc::Receiver<Vec<RgbaImage>>,
    waiting: VecDeque<wgpu::Texture>,
    /// The first one's levels, and the level and row that are next.
    copying: Option<(Vec<RgbaImage>, u32, u32)>,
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
        self.line.borrow().as_ref().is_some_and(|line| !line.waiting.is_empty())
    }

    pub fn pace(&mut self, is_paced: bool) {
        self.is_paced = is_paced;
        let Some(line) = self.line.get_mut() else { return };
        let mut allowance = PIXELS_A_FRAME;
        while allowance > 0
            && let Some(cost) = line.copy_some(allowance, is_paced)
        {
            allowance = allowance.saturating_sub(if is_paced { cost } else { 0 });
        }
    }

    pub(super) fn decode(&self, gpu: &Gpu, encoded: &[u8], encoding: Encoding) -> Option<wgpu::TextureView> {
        if !self.is_paced {
            return Some(gpu.upload_picture(pixels(encoded)?, encoding));
        }
        let texture = gpu.image_texture(size(encoded)?, encoding, wgpu::TextureUsages::empty());
        let mut line = self.line.borrow_mut();
        let line = line.get_or_insert_with(|| Line::new(gpu));
        line.encoded.send((encoded.to_vec(), encoding)).ok()?;
        Some(line.waiting.push_back_mut(texture).create_view(&Default::default()))
    }
}

impl Line {
    fn new(gpu: &Gpu) -> Self {
        let (encoded, jobs) = mpsc::channel::<(Vec<u8>, _)>();
        let ((results, decoded), longest_side) = (mpsc::sync_channel(DECODED_AHEAD), gpu.longest_side());
        std::thread::spawn(move || {
            jobs.into_iter().try_for_each(|(bytes, encoding)| {
                let levels = pixels(&bytes).into_iter().flat_map(|picture| mip_levels(picture, encoding, longest_side));
                results.send(levels.collect())
            })
        });
        Self { gpu: gpu.clone(), encoded, decoded, waiting: VecDeque::new(), copying: None }
    }

    /// Copies about so many pixels of one level, and returns what that cost. `None` if there is nothing to copy.
    fn copy_some(&mut self, allowance: u32, is_paced: bool) -> Option<u32> {
        let texture = self.waiting.front()?;
        let (levels, level, y) = match &mut self.copying {
            Some(begun) => begun,
            none => {
                let levels = match is_paced.then(|| self.decoded.try_recv()) {
                    Some(Err(mpsc::TryRecvError::Empty)) => return None,
                    Some(ready) => ready.ok(),
                    None => self.decoded.recv().ok(),
                };
                none.insert((levels.unwrap_or_default(), 0, 0))
            }
        };
        let Some(picture) = levels.get(*level as usize) else {
            self.waiting.pop_front();
            self.copying = None;
            return Some(0);
        };
        let (width, row_bytes) = (picture.width(), picture.width() as usize * 4);
        let height = allowance.div_ceil(width).min(picture.height() - *y);
        let strip = &picture.as_raw()[*y as usize * row_bytes..][..height as usize * row_bytes];
        self.gpu.write(texture, *level, *y, [width, height], strip);
        (*level, *y) = if *y + height < picture.height() { (*level, *y + height) } else { (*level + 1, 0) };
        Some((width * height).max(PIXELS_FOR_A_COPY))
    }
}
