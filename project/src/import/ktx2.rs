//! KTX2 textures with Basis Universal data. They become PNG, which every player decodes.

use super::{Unusable, picture};
use basisu::{DecodeFlags, TargetFormat, Transcoder};
use glam::UVec2;
use image::RgbaImage;
use myrio_runtime::asset::ImageAsset;

pub(super) struct Ktx2<'a> {
    transcoder: Transcoder<'a>,
    size: UVec2,
}

impl<'a> Ktx2<'a> {
    pub const MAGIC: &'static [u8] = b"\xABKTX 20\xBB";

    /// Reads the header, and unpacks no pixels yet.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unusable> {
        /// Where the level index gives the unpacked length of the largest level.
        const UNPACKED_LENGTH: usize = 96;
        let transcoder = Transcoder::new(bytes).map_err(|_| "it is not a whole KTX2 texture of ETC1S or UASTC data")?;
        let size = UVec2::from(transcoder.base_dimensions());
        picture::check_size(size.as_dvec2())?;
        if transcoder.layer_count() > 1 || transcoder.face_count() > 1 {
            return Err("the KTX2 texture is an array or a cube, and a material needs a flat one".into());
        }
        // The transcoder sets aside this much on the file's word. A block of 4 × 4 pixels takes 16 bytes.
        let claimed = bytes.get(UNPACKED_LENGTH..).and_then(<[u8]>::first_chunk).copied().map_or(0, u64::from_le_bytes);
        if claimed > u64::from(size.x.div_ceil(4) * size.y.div_ceil(4)) * 16 {
            return Err("the KTX2 texture claims more data than its size needs".into());
        }
        Ok(Self { transcoder, size })
    }

    pub fn unpacked_bytes(&self) -> u64 {
        self.size.as_u64vec2().element_product() * 4
    }

    pub fn unpack(&self) -> Result<ImageAsset, Unusable> {
        let pixels = self.transcoder.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).ok();
        let picture = pixels.and_then(|pixels| RgbaImage::from_raw(self.size.x, self.size.y, pixels));
        let picture = picture.ok_or("the KTX2 texture is damaged, or is not ETC1S or UASTC")?;
        Ok(ImageAsset::new(self.size.as_dvec2(), picture::to_png(&picture.into())?))
    }
}
