//! Atlases for a project that has not been exported. Without them, a crowded scene could take a draw call for each sprite.

use crate::import::pack::{Layout, Region};
use glam::{UVec2, Vec2};
use myrio_runtime::Name;
use myrio_runtime::asset::{Asset, AssetType, AtlasPlace, ImageAsset};
use std::collections::BTreeMap;
use std::sync::Arc;

/// In world units. Few larger sprites fit on a screen.
const LONGEST_PACKED_SIDE: f64 = 256.0;
/// Among more pictures, new ones get atlases of their own, since packing them all again would stall the editor.
const MOST_PACKED_AGAIN: usize = 200;

/// Each small picture that has been met, as it was imported and as it is with its place in an atlas.
#[derive(Default)]
pub(super) struct SmallPictures(BTreeMap<Name, (Arc<ImageAsset>, Asset)>);

impl SmallPictures {
    /// Gives the small pictures among them their places. They keep their own pixels too.
    pub fn pack(&mut self, assets: &mut BTreeMap<Name, Asset>) {
        let mut has_news = false;
        for (path, asset) in assets.iter() {
            let is_small = |image: &&Arc<ImageAsset>| image.size.max_element() <= LONGEST_PACKED_SIDE;
            match ImageAsset::within(asset).filter(is_small).filter(|image| !image.encoded.is_empty()) {
                Some(image) if self.0.get(path).is_some_and(|(known, _)| Arc::ptr_eq(known, image)) => {}
                Some(image) => {
                    self.0.insert(path.clone(), (image.clone(), asset.clone()));
                    has_news = true;
                }
                None => _ = self.0.remove(path),
            }
        }
        has_news.then(|| self.lay_out());
        for (path, (_, packed)) in &self.0 {
            assets.get_mut(path).into_iter().for_each(|asset| asset.clone_from(packed));
        }
    }

    fn lay_out(&mut self) {
        let packs_all = self.0.len() <= MOST_PACKED_AGAIN;
        let is_new = |asset: &Asset| ImageAsset::within(asset).is_some_and(|image| image.packed.is_none());
        let chosen = Vec::from_iter(self.0.values_mut().filter(|(_, asset)| packs_all || is_new(asset)));
        let decode = |(image, _): &(Arc<ImageAsset>, _)| image::load_from_memory(&image.encoded).unwrap_or_default();
        let pictures = Vec::from_iter(chosen.iter().map(|known| decode(known).into_rgba8()));
        let regions = Vec::from_iter(pictures.iter().enumerate().map(|(image, picture)| Region {
            image,
            top_left: UVec2::ZERO,
            size: picture.dimensions().into(),
            is_turned: false,
        }));
        let layout = Layout::new(regions.iter().copied());
        let atlases = Vec::from_iter(layout.sizes.iter().enumerate().map(|(page, size)| {
            let encoded = crate::import::picture::to_png(&layout.page(page, &pictures).into()).ok()?;
            Some(Arc::new(ImageAsset::new(size.as_dvec2(), encoded)))
        }));
        for ((image, asset), region) in chosen.into_iter().zip(&regions) {
            let (page, uv) = layout.place(region);
            let packed = atlases[page].clone().map(|atlas| (atlas, AtlasPlace { area: (Vec2::ZERO, Vec2::ONE), uv }));
            *asset = ImageAsset { packed, ..ImageAsset::clone(image) }.into();
        }
    }
}
