//! Small copies of images, for telling whether a click hits a clear pixel.

use image::RgbaImage;
use myrio_runtime::asset::ImageAsset;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

pub struct Thumbnail {
    source: Weak<ImageAsset>,
    pub pixels: RgbaImage,
}

#[derive(Default)]
pub struct Thumbnails(HashMap<usize, Thumbnail>);

impl Thumbnails {
    pub fn get(&mut self, image: &Arc<ImageAsset>) -> &Thumbnail {
        let key = Arc::as_ptr(image).addr();
        if !self.0.contains_key(&key) {
            self.0.retain(|_, thumbnail| thumbnail.source.strong_count() > 0);
        }
        self.0.entry(key).or_insert_with(|| {
            let picture = image::load_from_memory(&image.encoded)
                .unwrap_or_else(|_| RgbaImage::new(1, 1).into())
                .thumbnail(192, 192);
            Thumbnail { source: Arc::downgrade(image), pixels: picture.into_rgba8() }
        })
    }
}
