//! Pictures that a GPU reads as they are: ASTC, in blocks of 4 × 4 pixels, with every mip level.

use crate::limits;

const MAGIC: &[u8] = b"ASTC";

/// What an [`ImageAsset`](super::ImageAsset) may hold in place of a picture file. A sprite's is premultiplied.
#[derive(Clone, Copy)]
pub struct Astc<'a> {
    /// In pixels. Each is a whole number of blocks.
    pub size: [u32; 2],
    deflated: &'a [u8],
}

impl<'a> Astc<'a> {
    /// In pixels.
    pub const BLOCK_SIDE: u32 = 4;
    /// The same for every block, whatever it shows.
    pub const BLOCK_BYTES: usize = 16;

    /// The size of each mip level, from the largest.
    pub fn levels(size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        (0..=size[0].max(size[1]).ilog2()).map(move |level| size.map(|side| (side >> level).max(1)))
    }

    /// What a mip level of this many pixels takes, in whole blocks.
    pub fn bytes_of(level: [u32; 2]) -> usize {
        level.map(|side| side.div_ceil(Self::BLOCK_SIDE) as usize).iter().product::<usize>() * Self::BLOCK_BYTES
    }

    /// `blocks` are those of all the levels, one after another.
    pub fn write([width, height]: [u32; 2], blocks: &[u8]) -> Vec<u8> {
        [MAGIC, &width.to_le_bytes(), &height.to_le_bytes(), &miniz_oxide::deflate::compress_to_vec(blocks, 6)].concat()
    }

    /// `None` for any other kind of picture.
    pub fn read(encoded: &'a [u8]) -> Option<Self> {
        let (width, rest) = encoded.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (height, deflated) = rest.split_first_chunk()?;
        let size = [*width, *height].map(u32::from_le_bytes);
        let is_sound = |side: &u32| (1..=limits::IMAGE_SIDE).contains(side) && side.is_multiple_of(Self::BLOCK_SIDE);
        size.iter().all(is_sound).then_some(Self { size, deflated })
    }

    /// What all of its levels take once they are inflated.
    pub fn gpu_bytes(&self) -> usize {
        Self::levels(self.size).map(Self::bytes_of).sum()
    }

    /// `None` if they are damaged.
    pub fn blocks(&self) -> Option<Vec<u8>> {
        let blocks = miniz_oxide::inflate::decompress_to_vec_with_limit(self.deflated, self.gpu_bytes()).ok()?;
        (blocks.len() == self.gpu_bytes()).then_some(blocks)
    }
}
